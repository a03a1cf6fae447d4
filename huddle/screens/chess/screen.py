"""The play screen of chess."""

import math
from datetime import date

from games.chess.model import OTHER, Answer, OfferKind, Play, Propose, Resign, Side, View
from games.game import Action
from huddle.input.intents import Button, Hand
from huddle.screens.chess import words
from huddle.screens.chess.board import SLIDE_MS, Board, draw_badge, draw_piece, last_move, pieces_of
from huddle.screens.chess.mover import Mover
from huddle.screens.duel import page
from huddle.screens.duel.news import draw_news
from huddle.screens.duel.plate import draw_plate
from huddle.screens.duel.record import Record, Replay, draw_moves
from huddle.screens.duel.resignation import Resignation
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, shake
from huddle.ui.theme import GREEN, LILAC, YELLOW
from huddle.ui.ui import Ui
from net.machine import Rejection

_EQUALS = "M5 9h14M5 15h14"
_FLIP = "M8 20V5L4 9M16 4v15l4-4"


class ChessScreen(PlayScreen[View]):
    colour = LILAC
    linger = 1800
    recap_title = "The game"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._mover, self._replay, self._resignation = Mover(), Replay(), Resignation(Resign())
        self._turned = False
        self._refused_at = -math.inf
        self._plies: int | None = None

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        size = min(box.h * 1.05, box.w * 0.66)
        draw_piece(ui, "n", (box.cx + size * 0.33, box.cy + size * 0.02), size * 0.92)
        draw_piece(ui, "K", (box.cx - size * 0.3, box.cy), size)

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        board = Board(ui, box, files="abcd", ranks="678")
        pieces = ({"b6": "N", "c8": "r"}, {"a8": "k", "d8": "R"}, {"a8": "k", "b7": "Q", "c6": "K"})[step]
        board.draw_squares({("b6", "d8", "b7")[step]: YELLOW if step else GREEN})
        if step:
            board.draw_check("a8")
        else:
            board.draw_targets(("a8", "c8", "d7"), pieces)
        board.draw_pieces(pieces)

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        if isinstance(action, Play):
            self._refused_at = ui.motion.now
        return False

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view, near = table.view, self._near_side(table)
        places = page.arrange(ui, table, box, metered=view.clock is not None)
        for side, place in (OTHER[near], places.far), (near, places.near):
            draw_plate(ui, table, place, words.plate(ui, table, side), draw_piece, draw_badge)
        self._react(ui, table)
        draw_news(ui, places.news, words.news(table), draw_badge, words.KINGS[view.winner or view.side])
        draw_moves(ui, places.moves, _record(view))
        board = Board(ui, places.board, near == "black", lettered=ui.form == "wide")
        self._mover.take_input(ui, table, board)
        self._draw_controls(ui, table, places.controls)
        self._draw_board(ui, view, board)
        self._mover.draw_promotion(ui, table)
        self._resignation.ask(ui, table)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        frame = self._replay.draw(ui, box, _record(view), words.scores(view))
        board, fen = Board(ui, frame.board, self._near_side(table) == "black"), view.fens[frame.played]
        board.draw_squares(last_move(view.uci[: frame.played]))
        if frame.played and view.moves[frame.played - 1][-1] in "+#":
            board.draw_check(_king_to_move(fen))
        board.draw_position("replay", fen)
        if widgets.button(ui, "Save PGN", frame.save, icon="save", size=15):
            _save(table)

    def _near_side(self, table: Table[View]) -> Side:
        black = bool(table.hands) and table.hands[0].seat != table.view.white
        return "black" if black != self._turned else "white"

    def _draw_board(self, ui: Ui, view: View, board: Board) -> None:
        mover, pieces, king = self._mover, pieces_of(view.fen), _king_to_move(view.fen)
        tints, targets, picked = last_move(view.uci), mover.targets(view), mover.picked
        if picked:
            tints[picked] = GREEN
        if mover.carried and (under := board.square_at(mover.carried)) and under in targets:
            tints[under] = GREEN
        board.draw_squares(tints)
        if view.check:
            board.draw_check(king, ui.motion.progress("check", view.fen))
        raised = ui.motion.progress("picked", picked, 130, entering=False)
        board.draw_targets(targets, pieces, raised)
        mated = king if view.check and view.moves[-1].endswith("#") else None
        dropped = mover.dropped if view.uci and view.uci[-1][2:4] == mover.dropped else None
        board.draw_position("position", view.fen, (picked, mated), dropped)
        if mated:
            fallen = ease_out(ui.motion.progress("mated", ms=300, delay=SLIDE_MS + 150))
            draw_piece(ui, pieces[mated], board.cells[mated].centre, board.size, degrees=75 * fallen)
        if picked and mover.carried:
            draw_piece(ui, pieces[picked], board.cells[picked].centre, board.size, 0.25)
            draw_piece(ui, pieces[picked], mover.carried, board.size * 1.3)
        elif picked:
            sway = shake(ui.motion.span(ui.motion.now - self._refused_at, 300))
            cell = board.cells[picked].moved(board.size * 0.12 * sway, -board.size * 0.08 * raised)
            draw_piece(ui, pieces[picked], cell.centre, board.size * 1.1)

    def _draw_controls(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        if view.offer and (hand := words.asked(table, view.offer)):
            _draw_answers(ui, table, box, hand, view.offer.kind)
            return
        if table.hands:
            takeback, draw, resign, flip, save = page.buttons(box, (2, 1.5), (1.6, 1, 1))
            _propose(ui, table, takeback, "takeback", "undo", bool(view.moves))
            _propose(ui, table, draw, "draw", _EQUALS, True)
            self._resignation.offer(ui, table, resign)
        else:
            flip, save = box.columns(2, 6)
        if widgets.button(ui, "Flip", flip, icon=_FLIP, show_label=not table.hands, size=15):
            self._turned = not self._turned
        if widgets.button(ui, "Save PGN", save, icon="save", show_label=not table.hands, size=15):
            _save(table)

    def _react(self, ui: Ui, table: Table[View]) -> None:
        view = table.view
        before, self._plies = self._plies, len(view.moves)
        if before is not None and self._plies > before:
            ui.sound("capture" if "x" in view.moves[-1] else "piece")
            ui.announce(words.spoken(view))
            if view.check:
                ui.sound("reveal")
        elif before is not None and self._plies < before:
            ui.sound("piece")
            table.effects.toast(ui, "Move taken back")
        if ui.motion.changed("offer", view.offer) and (hand := words.asked(table, view.offer)):
            ui.sound("turn")
            ui.buzz(hand, "turn")
        if ui.motion.changed("declined", view.declined) and view.declined:
            table.effects.toast(ui, f"{view.declined[-1].kind.title()} declined")


def _record(view: View) -> Record:
    return Record(view.moves, "Pp", draw_badge, paired=True)


def _king_to_move(fen: str) -> str:
    king = "K" if " w " in fen else "k"
    return next(square for square, letter in pieces_of(fen).items() if letter == king)


def _propose(ui: Ui, table: Table[View], box: Box, kind: OfferKind, icon: str, possible: bool) -> None:
    enabled = table.live and possible and not table.view.offer
    hand = widgets.button(ui, kind.title(), box, icon=icon, enabled=enabled, size=15)
    if hand and hand in table.hands:
        table.act(hand, Propose(kind))


def _draw_answers(ui: Ui, table: Table[View], box: Box, hand: Hand, kind: OfferKind) -> None:
    accept, decline = page.buttons(box, (3,), (2,))
    label = "Accept draw" if kind == "draw" else "Allow takeback"
    if widgets.button(ui, label, accept, colour=YELLOW, only=hand) or ui.pressed(Button.ACTION, hand, label):
        table.act(hand, Answer(accept=True))
    if widgets.button(ui, "Decline", decline, only=hand) or ui.pressed(Button.BACK, hand, "Decline"):
        table.act(hand, Answer(accept=False))


def _save(table: Table[View]) -> None:
    # The library's PGN module brings in its engine driver, which play itself never needs.
    from games.chess.pgn import pgn

    view, today = table.view, date.today()
    names = {seat: table.name(seat) for seat in (view.white, view.black)}
    table.save(f"chess-{today}.pgn", pgn(view, names, f"{today:%Y.%m.%d}").encode())
