"""Go's play screen."""

from datetime import date
from functools import lru_cache

from games.game import Action
from games.go import sgf
from games.go.board import PASS, Board, Rows, point_at
from games.go.model import COLOURS, OTHER, Accept, Pass, Place, Resign, Resume, Spot, View, name_of
from huddle.input.intents import Button, Hand
from huddle.screens.duel import page
from huddle.screens.duel.news import draw_news
from huddle.screens.duel.plate import draw_plate
from huddle.screens.duel.record import Record, Replay, draw_moves
from huddle.screens.duel.resignation import Resignation
from huddle.screens.go import words
from huddle.screens.go.field import Field
from huddle.screens.go.goban import LINES, Goban, draw_badge, draw_stone
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN, PINK, TAN
from huddle.ui.ui import Ui
from net.machine import Rejection

_ART = (".BW.", "BW.W", ".BW.")
_STEPS = (
    ("..B.W", ".B.W.", "..BW.", "....."),
    ("..B..", ".BWB.", ".....", "....."),
    ("..BW.",) * 2 + (".BW..",) * 2,
)
_OWNERS = ("BBBWW",) * 2 + ("BBWWW",) * 2


class GoScreen(PlayScreen[View]):
    colour = TAN
    linger = 1500
    recap_title = "The board"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._field, self._replay, self._resignation = Field(), Replay(), Resignation(Resign())

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        _diagram(ui, box, _ART)

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        goban = _diagram(ui, box, _STEPS[step])
        if step == 1:
            goban.draw_stone(goban.at((2, 2)), "B", 0.55)
            ui.icon("close", goban.at((2, 1)), goban.pitch * 0.6, PINK)
        elif step == 2:
            goban.draw_territory(_STEPS[step], _OWNERS)

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        if isinstance(action, Place):
            self._field.refuse(ui, (action.x, action.y))
        return False

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        places = page.arrange(ui, table, box, metered=view.area is not None)
        near = "W" if table.hands and table.hands[0].seat != view.players["B"] else "B"
        trays = {}
        for colour, place in (OTHER[near], places.far), (near, places.near):
            plate = words.plate(table, colour, roomy=ui.form == "wide")
            trays[colour] = draw_plate(ui, table, place, plate, draw_stone, draw_badge)
        draw_moves(ui, places.moves, _record(view.moves))
        self._field.draw(ui, table, places.board, trays)
        draw_news(ui, places.news, words.news(table), draw_badge, words.subject(view))
        self._draw_controls(ui, table, places.controls)
        self._resignation.ask(ui, table)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view, record = table.view, _record(table.view.moves)
        frame = self._replay.draw(ui, box, record, [words.score(view, colour) for colour in COLOURS])
        goban, moves = Goban(ui, frame.board), view.moves[: 2 * frame.played]
        goban.draw_wood()
        if moves == view.moves and view.territory:
            goban.draw_stones(view.board, view.dead)
            goban.draw_territory(view.board, view.territory)
        else:
            rows, last = _position(moves)
            goban.draw_stones(rows)
            if last:
                goban.draw_last(goban.at(last), rows[last[1]][last[0]])
        _offer_record(ui, table, frame.save)

    def _draw_controls(self, ui: Ui, table: Table[View], box: Box) -> None:
        if not table.hands:
            _offer_record(ui, table, box)
            return
        view, aim = table.view, self._field.aim
        main, second, save = page.buttons(box, (4,), (3, 3))
        if view.phase == "marking":
            due = any(hand.seat not in view.accepted for hand in table.hands)
            _offer(ui, table, Accept(view.edits), main, "Accept" if due else "Accepted", due)
            if (hand := widgets.button(ui, "Play on", second, icon="undo", size=15)) and hand in table.hands:
                table.act(hand, Resume())
        elif aim:
            label = f"Place {name_of(aim)}"
            if hand := widgets.button(ui, label, main, key="place", colour=GREEN, icon="check"):
                self._field.choose(table, hand, aim)
            if widgets.button(ui, "Cancel", second, size=15):
                self._field.aim = None
        else:
            _offer(ui, table, Pass(), main, "Pass", table.hand_of(view.turn) is not None)
            self._resignation.offer(ui, table, second)
        _offer_record(ui, table, save)


def _offer(ui: Ui, table: Table[View], action: Action, box: Box, label: str, enabled: bool) -> None:
    """The main button, which also has a shortcut."""
    colour = ui.theme.accent if table.view.passes else None
    hand = widgets.button(ui, label, box, key=action.type, colour=colour, enabled=enabled)
    if enabled and (hand := hand or ui.pressed(Button.ACTION, hint=label)) and hand in table.hands:
        table.act(hand, action)


@lru_cache(maxsize=1)
def _record(moves: str) -> Record:
    return Record([name_of(spot) for spot in sgf.spots_in(moves)], "BW", draw_badge, paired=False)


@lru_cache(maxsize=1)
def _position(moves: str) -> tuple[Rows, Spot | None]:
    """The board after `moves`, and the last of them."""
    board, spot = Board(), None
    for spot in sgf.spots_in(moves):
        board.play(point_at(*spot) if spot else PASS)
    return board.rows(), spot


def _diagram(ui: Ui, box: Box, rows: tuple[str, ...]) -> Goban:
    goban = Goban(ui, box.inset(3), len(rows[0]), len(rows))
    ui.slab(goban.box.inset(-3), LINES, goban.pitch * 0.42 + 3)
    goban.draw_wood()
    goban.draw_stones(rows)
    return goban


def _offer_record(ui: Ui, table: Table[View], box: Box) -> None:
    if widgets.button(ui, "Save SGF", box, icon="save", size=15):
        view, today = table.view, date.today().isoformat()
        names = {seat: table.name(seat) for seat in view.players.values()}
        table.save(f"go-{today}.sgf", sgf.record(view, names, today).encode())
