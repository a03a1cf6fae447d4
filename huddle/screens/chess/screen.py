"""The play screen of chess: its layouts, its buttons and its replay."""

from datetime import date

from games.chess.model import OTHER, Answer, Offer, OfferKind, Propose, Resign, Side, View
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.chess import panels
from huddle.screens.chess.board import Board, draw_piece, last_move, pieces_of
from huddle.screens.chess.mover import Mover
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN, LILAC, YELLOW
from huddle.ui.ui import Ui

_EQUALS = "M5 9h14M5 15h14"
_FLIP = "M8 20V5L4 9M16 4v15l4-4"


class ChessScreen(PlayScreen[View]):
    colour = LILAC
    linger = 1800
    recap_title = "The game"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._mover = Mover()
        self._turned = False
        self._resigning: Hand | None = None
        self._plies_back = 0

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        size = min(box.h * 1.05, box.w * 0.66)
        draw_piece(ui, "n", (box.cx + size * 0.33, box.cy + size * 0.02), size * 0.92)
        draw_piece(ui, "K", (box.cx - size * 0.3, box.cy), size)

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        board = Board(ui, box.inset(3), files="abcd", ranks="678")
        ui.slab(board.box.inset(-3), ui.theme.well, board.size * 0.2 + 3)
        pieces = ({"b6": "N", "c8": "r"}, {"a8": "k", "d8": "R"}, {"a8": "k", "b7": "Q", "c6": "K"})[step]
        board.draw_squares({("b6", "d8", "b7")[step]: YELLOW if step else GREEN})
        if step:
            board.draw_check("a8")
        else:
            board.draw_targets(("a8", "c8", "d7"), pieces)
        board.draw_pieces(pieces)

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view, near = table.view, self._near_side(table)
        if ui.form == "wide":
            left, middle, right = parts.columns(ui, box, 215)
            left, height = parts.heading(ui, table, left), 128 if view.clock else 72
            far_card, left = left.cut_top(height)
            near_card, status = left.cut_bottom(height)
            controls, moves = right.cut_bottom(100, 12)
        elif ui.form == "low":
            # The board spills into the margin so that its squares are big enough for a finger.
            middle, side = box.cut_left(box.h, 14)
            middle = middle.inset(-7)
            far_card, side = side.cut_top(50, 5)
            near_card, side = side.cut_bottom(50, 5)
            controls, side = side.cut_bottom(94, 2)
            status, moves = side.cut_bottom(40)
        else:
            controls, rest = box.cut_bottom(48, 2)
            far_card, rest = rest.cut_top(50, 5)
            middle, rest = rest.cut_top(min(box.w + 22, rest.h - 85), 5)
            middle = middle.inset(-11, 0)
            near_card, rest = rest.cut_top(50, 2)
            status, moves = rest.cut_top(min(rest.h, 36), 2)
            moves = moves.cut_bottom(8)[1]
        self._draw_board(ui, table, middle.square(), near)
        panels.draw_player(ui, table, OTHER[near], far_card)
        panels.draw_player(ui, table, near, near_card)
        text, urgent = _status(table)
        parts.status(ui, text, status, urgent=urgent, size=22 if ui.form == "wide" else 18)
        if moves.h >= 32:
            panels.draw_moves(ui, view, moves)
        self._draw_controls(ui, table, controls)
        self._react(ui, table)
        self._mover.draw_promotion(ui, table)
        self._confirm_resignation(ui, table)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        if box.w > box.h * 1.1:
            area, side = box.cut_left(min(box.h, box.w - 104), 8)
            caption, steps, save = side.centred(side.w, 150).rows(3, 6)
        else:
            area, side = box.centred(box.w, box.w + 110).cut_bottom(102, 8)[::-1]
            steps, save = side.rows(2, 8)
            caption = steps.inset(56, 0)
        width = min(52, steps.w / 2 - 4)
        back, forward = steps.cut_left(width)[0], steps.cut_right(width)[0]
        if widgets.icon_button(ui, "back", "Previous move", back) or ui.pressed(Button.PREVIOUS):
            self._plies_back = min(len(view.moves), self._plies_back + 1)
        if widgets.icon_button(ui, "next", "Next move", forward) or ui.pressed(Button.NEXT):
            self._plies_back = max(0, self._plies_back - 1)
        ply = len(view.moves) - self._plies_back
        ui.text(panels.numbered(view.moves, ply - 1) if ply else "The start", caption, 18, align="centre")
        board = Board(ui, area.inset(3), self._near_side(table) == "black")
        ui.slab(board.box.inset(-3), ui.theme.well, board.size * 0.2 + 3)
        board.draw_squares(last_move(view.uci[:ply]))
        board.draw_position("replay", view.fens[ply])
        if widgets.button(ui, "Save PGN", save, icon="save"):
            _save(table)

    def _near_side(self, table: Table[View]) -> Side:
        black = bool(table.hands) and table.hands[0].seat != table.view.white
        return "black" if black != self._turned else "white"

    def _draw_board(self, ui: Ui, table: Table[View], box: Box, near: Side) -> None:
        view, mover, rim = table.view, self._mover, 12 if ui.form == "wide" else 3
        board, pieces = Board(ui, box.inset(rim), near == "black"), pieces_of(view.fen)
        mover.take_input(ui, table, board)
        ui.slab(board.box.inset(-rim), ui.theme.well, board.size * 0.2 + rim)
        tints, targets = last_move(view.uci), mover.targets(view)
        if mover.picked:
            tints[mover.picked] = GREEN
        if mover.carried and (under := board.square_at(mover.carried)) and under in targets:
            tints[under] = GREEN
        board.draw_squares(tints)
        if view.check:
            king = "K" if view.side == "white" else "k"
            board.draw_check(next(square for square, letter in pieces.items() if letter == king))
        board.draw_targets(targets, pieces)
        if ui.form == "wide":
            board.draw_coordinates()
        lifted = mover.picked if mover.carried else None
        dropped = mover.dropped if view.uci and view.uci[-1][2:4] == mover.dropped else None
        board.draw_position("position", view.fen, lifted, dropped)
        if lifted and mover.carried:
            draw_piece(ui, pieces[lifted], board.cells[lifted].centre, board.size, 0.25)
            draw_piece(ui, pieces[lifted], mover.carried, board.size * 1.3)

    def _draw_controls(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        if view.offer and (asked := _asked(table, view.offer)):
            decline, accept = box.cut_bottom(48)[0].columns(2, 8)
            if widgets.button(ui, "Decline", decline, only=asked):
                table.act(asked, Answer(accept=False))
            accepted = widgets.button(ui, "Accept", accept, colour=ui.theme.accent, only=asked)
            if accepted or ui.pressed(Button.ACTION, asked, "Accept"):
                table.act(asked, Answer(accept=True))
            return
        if not table.hands:
            flip, save = box.cut_bottom(48)[0].columns(2, 8)
        elif box.h > 90:
            upper, lower = box.rows(2, 6)
            (takeback, draw), (resign, flip, save) = upper.columns(2, 6), lower.columns((2.2, 1, 1), 6)
        else:
            takeback, draw, resign, flip, save = box.columns((2, 1.4, 1.55, 1, 1), 5)
        if widgets.button(ui, "Flip", flip, icon=_FLIP, show_label=not table.hands, size=15):
            self._turned = not self._turned
        if widgets.button(ui, "Save PGN", save, icon="save", show_label=not table.hands, size=15):
            _save(table)
        if not table.hands:
            return
        offers: dict[OfferKind, tuple[Box, str, bool]] = {
            "takeback": (takeback, "undo", bool(view.moves)),
            "draw": (draw, _EQUALS, True),
        }
        for kind, (cell, icon, possible) in offers.items():
            enabled = table.live and possible and not view.offer
            hand = widgets.button(ui, kind.title(), cell, icon=icon, enabled=enabled, size=15)
            if hand and hand in table.hands:
                table.act(hand, Propose(kind))
        if (hand := widgets.button(ui, "Resign", resign, icon="flag", enabled=table.live, size=15)) and (
            hand in table.hands
        ):
            self._resigning = hand

    def _confirm_resignation(self, ui: Ui, table: Table[View]) -> None:
        if not (self._resigning and table.live):
            return
        answer = widgets.confirm(ui, "Resign?", "The other side will win this game.", "Resign", "Play on")
        if answer and answer[0] is self._resigning:
            if answer[1]:
                table.act(self._resigning, Resign())
            self._resigning = None

    @staticmethod
    def _react(ui: Ui, table: Table[View]) -> None:
        view = table.view
        plies = ui.motion.recall("plies", len(view.moves))
        ui.motion.keep("plies", len(view.moves))
        if len(view.moves) > plies:
            ui.sound("capture" if "x" in view.moves[-1] else "piece")
            ui.announce(panels.numbered(view.moves, len(view.moves) - 1))
            if view.check:
                ui.sound("reveal")
        elif len(view.moves) < plies:
            ui.sound("piece")
            table.effects.toast(ui, "Move taken back")
        if ui.motion.changed("offer", view.offer) and view.offer and (asked := _asked(table, view.offer)):
            ui.sound("turn")
            ui.buzz(asked, "turn")
        if ui.motion.changed("declined", view.declined) and view.declined:
            table.effects.toast(ui, f"{view.declined[-1].kind.title()} declined")


def _asked(table: Table[View], offer: Offer) -> Hand | None:
    """The player on this device who has to answer, if any."""
    return next((hand for hand in table.hands if hand.seat != offer.by), None)


def _status(table: Table[View]) -> tuple[str, bool]:
    """What is going on, and whether it calls for attention here."""
    view = table.view
    if view.result:
        return view.result.reason.capitalize(), True
    if offer := view.offer:
        if _asked(table, offer):
            return "A draw?" if offer.kind == "draw" else "Allow a takeback?", True
        return "Draw offered" if offer.kind == "draw" else "Takeback requested", False
    ours = table.hand_of(view.turn) is not None
    alone = ours and view.white != view.black and len(table.hands) == 1
    text = "Your move" if alone else f"{view.side.title()} to move"
    return f"Check! {text}" if view.check else text, ours


def _save(table: Table[View]) -> None:
    # The library's PGN module brings in its engine driver, which play itself never needs.
    from games.chess.pgn import pgn

    view, today = table.view, date.today()
    names = {seat: table.name(seat) for seat in (view.white, view.black)}
    table.save(f"chess-{today}.pgn", pgn(view, names, f"{today:%Y.%m.%d}").encode())
