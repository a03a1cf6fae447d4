"""Go's play screen."""

from datetime import date

from games.game import Action
from games.go import sgf
from games.go.model import COLOURS, Accept, Pass, Place, Resign, Resume, View, name_of
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.go import panels, words
from huddle.screens.go.field import Field
from huddle.screens.go.goban import Goban
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.painter import TARGET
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
        self._field = Field()
        self._resigning: Hand | None = None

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
        if ui.form == "stacked":
            players, rest = box.cut_top(58, 6)
            controls, rest = rest.cut_bottom(52, 6)
            news, board = rest.centred(rest.w, rest.w + 96).cut_top(min(96, max(68, rest.h - rest.w)))
            cards = players.columns(2, 8)
            for colour, card in zip(COLOURS, cards, strict=True):
                panels.player(ui, table, colour, card)
            trays = [card.centre for card in cards]
            buttons = controls.columns((2, 3, 2), 8)
        else:
            wide = ui.form == "wide"
            left, board, right = parts.columns(ui, box, 215 if wide else 140)
            trays = _draw_sides(ui, table, parts.heading(ui, table, left))
            controls, right = right.cut_bottom(110 if wide else 104, 12 if wide else 4)
            main, lesser = controls.cut_top(controls.h - TARGET - 10, 8)
            second, save = lesser.columns((3, 2) if wide else (5, 3), 8)
            buttons = [second, main, save]
            news = right
            if wide:
                news, listing = right.cut_top(116, 10)
                panels.moves(ui, table.view, listing)
        _draw_news(ui, table, news)
        self._draw_buttons(ui, table, *buttons)
        self._field.draw(ui, table, board, dict(zip(COLOURS, trays, strict=True)))
        self._ask_to_resign(ui, table)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        if box.w > box.h * 1.2:
            board, rest = box.cut_left(min(box.h, box.w - 130), 8)
        else:
            board, rest = box.centred(box.w, box.w + 134).cut_top(min(box.w, box.h - 134), 8)
        goban = Goban(ui, board)
        goban.draw_wood()
        goban.draw_stones(view.board, view.dead)
        goban.draw_territory(view.board, view.territory or ())
        save, rest = rest.cut_bottom(TARGET + 2, 8)
        for colour, row in zip(COLOURS, rest.centred(rest.w, 72).rows(2, 4), strict=True):
            mark, row = row.cut_left(26, 6)
            panels.token(ui, colour, mark.centre, 26)
            figure = words.total(view, colour)
            total, name = row.cut_right(ui.measure(figure, 22, "display"), 4)
            ui.text(table.name(view.players[colour]), name, 17)
            ui.title(figure, total, 22, ui.theme.gold if panels.has_won(view, colour) else None, "right")
        _offer_record(ui, table, save, "Save as SGF")

    def _draw_buttons(self, ui: Ui, table: Table[View], second: Box, main: Box, save: Box) -> None:
        view, aim = table.view, self._field.aim
        _offer_record(ui, table, save, "Save")
        if not (table.hands and table.live):
            return
        if view.phase == "marking":
            due = any(hand.seat not in view.accepted for hand in table.hands)
            self._offer(ui, table, Accept(view.edits), main, "Accept" if due else "Accepted", due)
            if hand := widgets.button(ui, "Play on", second, key="second", icon="undo"):
                table.act(hand, Resume())
            return
        if aim:
            if hand := widgets.button(
                ui, f"Place {name_of(aim)}", main, key="place", colour=GREEN, icon="check"
            ):
                self._field.choose(table, hand, aim)
            if widgets.button(ui, "Cancel", second):
                self._field.aim = None
            return
        self._offer(ui, table, Pass(), main, "Pass", table.hand_of(view.turn) is not None)
        hand = widgets.button(ui, "Resign", second, key="second", icon="flag")
        if hand in table.hands:
            self._resigning = hand

    @staticmethod
    def _offer(ui: Ui, table: Table[View], action: Action, box: Box, label: str, enabled: bool) -> None:
        """The main button, which also has a shortcut."""
        colour = ui.theme.accent if table.view.passes else None
        hand = widgets.button(ui, label, box, key=action.type, colour=colour, enabled=enabled)
        if enabled and (hand := hand or ui.pressed(Button.ACTION, hint=label)) and hand in table.hands:
            table.act(hand, action)

    def _ask_to_resign(self, ui: Ui, table: Table[View]) -> None:
        hand = self._resigning
        if hand is None or hand.seat is None or not table.live:
            self._resigning = None
        elif answer := widgets.confirm(
            ui, "Resign?", f"{table.name(hand.seat)} will lose this game.", "Resign"
        ):
            # On a shared screen, nobody resigns for someone else.
            if answer == (hand, True):
                table.act(hand, Resign())
            self._resigning = None


def _diagram(ui: Ui, box: Box, rows: tuple[str, ...]) -> Goban:
    goban = Goban(ui, box, len(rows[0]), len(rows))
    goban.draw_wood()
    goban.draw_stones(rows)
    return goban


def _draw_sides(ui: Ui, table: Table[View], box: Box) -> list[Point]:
    """Each player above the stones that they have taken. Returns where those trays are."""
    height, trays = 72 if ui.form == "wide" else 56, []
    for colour, side in zip(COLOURS, box.cut_top(2 * (height + 50) + 22)[0].rows(2, 22), strict=True):
        card, tray = side.cut_top(height, 6)
        panels.player(ui, table, colour, card)
        panels.prisoners(ui, table.view, colour, tray)
        trays.append(tray.centre)
    return trays


def _draw_news(ui: Ui, table: Table[View], box: Box) -> None:
    view = table.view
    line, rest = box.cut_top(30 if box.h < 90 else 40)
    urgent = view.area is not None or table.hand_of(view.turn) is not None
    parts.status(ui, words.headline(table), line, urgent=urgent, size=24)
    advice = words.advice(table)
    pressing = view.phase == "playing" and (view.passes or view.resumes)
    ui.paragraph(advice, rest, 15, ui.theme.text if pressing else ui.theme.dim, "centre")


def _offer_record(ui: Ui, table: Table[View], box: Box, label: str) -> None:
    if widgets.button(ui, label, box, icon="save"):
        view, today = table.view, date.today().isoformat()
        names = {seat: table.name(seat) for seat in view.players.values()}
        table.save(f"go-{today}.sgf", sgf.record(view, names, today).encode())
