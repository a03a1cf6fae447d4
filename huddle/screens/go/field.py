"""The board in play: aiming, placing and marking, and stones that land and leave."""

from collections.abc import Mapping
from functools import lru_cache

from games.game import Seat
from games.go.board import EMPTY_ROWS, POINTS, Rows, coordinates
from games.go.model import NAMES, OTHER, Mark, Place, Spot, View, name_of
from huddle.input.intents import Button, Hand
from huddle.screens.go.goban import Goban, stones_in
from huddle.screens.table import Table
from huddle.ui.box import Box, Point, between
from huddle.ui.motion import ease_out, shake
from huddle.ui.theme import INK, PINK, YELLOW
from huddle.ui.ui import Ui

_SPOTS = {name_of(spot): spot for spot in map(coordinates, POINTS)}


@lru_cache(maxsize=1)
def _points(origin: Point, pitch: float, board: Rows, dead: tuple[Spot, ...]) -> list[tuple[Spot, Box, str]]:
    """Each with its target's box and label."""
    return [
        (
            (x, y),
            Box.around((origin[0] + x * pitch, origin[1] + y * pitch), pitch * 0.9),
            f"{name}, {'dead ' * ((x, y) in dead)}{NAMES.get(board[y][x], 'empty')}",
        )
        for name, (x, y) in _SPOTS.items()
    ]


class Field:
    def __init__(self) -> None:
        self.aim: Spot | None = None  # a stone that a finger has put down and not yet confirmed
        self._confirming = False
        self._rows: Rows | None = None
        self._moves = 0
        self._taken: list[tuple[Spot, str]] = []
        self._refused: tuple[Spot, float] | None = None
        self._accepted: tuple[Seat, ...] = ()
        self._typed = ""

    def refuse(self, ui: Ui, spot: Spot) -> None:
        self._refused = spot, ui.motion.now

    def choose(self, table: Table[View], hand: Hand, spot: Spot) -> None:
        view = table.view
        if view.phase == "marking":
            if view.board[spot[1]][spot[0]] != ".":
                table.act(hand, Mark(*spot, dead=spot not in view.dead))
        elif table.act(hand, Place(*spot)):
            self.aim = None

    def draw(self, ui: Ui, table: Table[View], box: Box, trays: Mapping[str, Point]) -> None:
        """Captured stones fly to `trays`, which has a point for each capturing colour."""
        view, goban = table.view, Goban(ui, box, lettered=ui.form == "wide")
        self._notice_changes(ui, table)
        goban.draw_wood()
        self._take_focus(ui, table, goban)
        if table.live and table.hands:
            self._take_pointer(ui, table, goban)
        if self.aim:
            goban.draw_crosshair(self.aim, ui.theme.accent)
        age = ui.motion.age("moved", len(view.moves), entering=False)
        self._draw_stones(ui, view, goban, age)
        if view.territory:
            before = ui.motion.previous("territory", view.territory, EMPTY_ROWS)
            goban.draw_territory(view.board, view.territory, before, ui.motion.age("owned", view.territory))
        elif view.ko and view.phase == "playing":
            ui.outline(Box.around(goban.at(view.ko), goban.pitch * 0.44), INK, 4, goban.pitch * 0.06)
        if table.live and view.phase == "playing":
            self._draw_ghost(ui, table, goban)
        for index, (spot, colour) in enumerate(self._taken):
            gone = ease_out(ui.motion.span(age, 300, 90 + min(index, 8) * 25))
            at = between(goban.at(spot), trays[OTHER[colour]], gone)
            goban.draw_stone(at, colour, 6 * (1 - gone), 1 - gone / 2)

    def _notice_changes(self, ui: Ui, table: Table[View]) -> None:
        view = table.view
        if len(view.moves) < self._moves:  # the host refused a move that was already on show
            self._taken = []
        elif self._rows and len(view.moves) > self._moves:
            self._taken = [((x, y), was) for (x, y), was in stones_in(self._rows) if view.board[y][x] == "."]
            ui.sound("capture" if self._taken else "stone" if view.last else "tap")
            mover = NAMES[OTHER[view.colour]]
            ui.announce(f"{mover}: {name_of(view.last)}" + f", taking {len(self._taken)}" * bool(self._taken))
        self._rows, self._moves = view.board, len(view.moves)
        if ui.motion.changed("marks", (view.phase, view.edits)) and view.phase == "marking":
            ui.sound("stone" if view.edits else "reveal")
            for seat in set(self._accepted).difference(view.accepted):
                table.effects.toast(ui, f"{table.name(seat)} must accept again", YELLOW)
                if hand := table.hand_of(seat):
                    ui.buzz(hand, "turn")
        self._accepted = view.accepted
        if self.aim and (view.phase != "playing" or not table.hand_of(view.turn)):
            self.aim = None

    def _take_focus(self, ui: Ui, table: Table[View], goban: Goban) -> None:
        view = table.view
        playing = table.hands if table.live else []
        for spot, cell, label in _points(goban.at((0, 0)), goban.pitch, view.board, view.dead):
            key = "point", spot
            hand = ui.target(key, cell, label, radius=cell.w / 2, pointable=False, default=spot == (4, 4))
            if hand and hand in playing:
                self.choose(table, hand, spot)
        for hand in playing:
            ui.hints[Button.CONFIRM] = "Dead or alive" if view.phase == "marking" else "Place"
            # A typed point is only aimed at, since a stone cannot be taken back.
            if typed := ui.typed(hand):
                self._typed = (self._typed + typed.text.upper())[-2:]
                if self._typed in _SPOTS:
                    ui.set_focus(hand, ("point", _SPOTS[self._typed]))

    def _take_pointer(self, ui: Ui, table: Table[View], goban: Goban) -> None:
        ui.target("goban", goban.box, "", focusable=False, drags=True)
        if not (drag := ui.drag("goban")) or drag.hand not in table.hands:
            return
        view, spot = table.view, goban.nearest(drag.at)
        if drag.hand.device == "touch" and view.phase == "playing" and drag.hand.seat == view.turn:
            if drag.began:
                self._confirming = True
            if spot != self.aim:
                self._confirming = False
                self.aim = spot if spot and view.board[spot[1]][spot[0]] == "." else None
                if self.aim:
                    ui.buzz(drag.hand, "tap")
            if not self._confirming:
                return
        if drag.ended and spot and spot == goban.nearest(drag.start):
            self.choose(table, drag.hand, spot)

    @staticmethod
    def _draw_stones(ui: Ui, view: View, goban: Goban, age: float) -> None:
        for spot, colour in stones_in(view.board):
            if view.territory:
                faded = ui.motion.ease(("dead", spot), spot in view.dead, 180, start=0)
                goban.draw_stone(goban.at(spot), colour, 1 - 0.55 * faded, 1 - 0.12 * faded)
            elif spot == view.last:
                landed = ease_out(ui.motion.span(age, 150))
                at = goban.at((spot[0], spot[1] - 0.25 * (1 - landed)))
                goban.draw_stone(at, colour, 0.5 + landed, 1.3 - 0.3 * landed)
                goban.draw_last(at, colour, landed)
            else:
                goban.draw_stone(goban.at(spot), colour)

    def _draw_ghost(self, ui: Ui, table: Table[View], goban: Goban) -> None:
        """The stone that would be played, or the one just refused."""
        view, hand = table.view, table.hand_of(table.view.turn)
        if self._refused and (age := ui.motion.now - self._refused[1]) < 400:
            ui.motion.wake_in(400 - age)
            x, y = self._refused[0]
            at = goban.at((x + 0.12 * shake(ui.motion.span(age, 300)), y))
            ui.disc(at, goban.pitch * 0.96, PINK, goban.pitch * 0.12)
            return
        if hand is None:
            return
        spot = self.aim
        if hand.device == "mouse":
            spot = goban.nearest(ui.mouse) if ui.hovered("goban") else None
        elif not hand.points:
            spot = next((spot for spot in _SPOTS.values() if ui.focus(hand) == ("point", spot)), None)
        if spot and view.board[spot[1]][spot[0]] == "." and spot != view.ko:
            goban.draw_stone(goban.at(spot), view.colour, 0.75 if self.aim else 0.5)
