"""Where everything stands around the board, and the news and buttons that both games have."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from games.game import Action, Seat
from huddle.input.intents import Hand
from huddle.screens import parts
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.motion import overshoot
from huddle.ui.ui import Ui

T = TypeVar("T")
# Draws the piece or stone that a letter stands for, at a centre and a size.
Figure = Callable[[Ui, str, Point, float], None]

_BUTTON, _GAP = 47, 6
_PLATE, _NEWS = 50, 66


class Page(NamedTuple):
    board: Box
    far: Box  # the players' plates
    near: Box
    news: Box
    moves: Box  # may be too low to use
    controls: Box


def arrange(ui: Ui, table: Table[Any], box: Box, *, metered: bool) -> Page:
    """`metered` leaves the plates room for a clock or a score."""
    rows = 2 * _BUTTON + _GAP if table.hands else _BUTTON
    if ui.form == "wide":
        left, board, right = parts.columns(ui, box, 215)
        height = 162 if metered else 112
        far, left = parts.heading(ui, table, left).cut_top(height, 4)
        near, news = left.cut_bottom(height, 4)
        controls, moves = right.cut_bottom(rows, 12)
        return Page(board.square(), far, near, news, moves, controls)
    # On a phone the board spills into the margin, so that its cells are as big as they can be.
    if ui.form == "low":
        board, rest = box.cut_left(min(box.h, box.w - 210), 14)
        board = board.square().inset(-7)
        far, rest = rest.cut_top(_PLATE, _GAP)
        near, rest = rest.cut_bottom(_PLATE, _GAP)
        controls, rest = rest.cut_bottom(rows, 2)
    else:
        controls, rest = box.cut_bottom(_BUTTON, 2)
        far, rest = rest.cut_top(_PLATE, 5)
        board, rest = rest.cut_top(min(box.w + 22, rest.h - _PLATE - 47), 5)
        board = board.inset(-11, 0).square()
        near, rest = rest.cut_top(_PLATE, 2)
    needed = _NEWS + (6 if rest.w > 320 else 24)
    news, moves = rest.cut_top(rest.h if rest.h < needed + 38 else needed)
    return Page(board, far, near, news, moves.cut_bottom(_GAP)[1], controls)


def buttons(box: Box, upper: Sequence[float], lower: Sequence[float]) -> list[Box]:
    """Cells with these shares of the width, in two rows if there is the height."""
    if box.h < 2 * _BUTTON:
        return box.columns((*upper, *lower), 5)
    first, second = box.rows(2, _GAP)
    return first.columns(upper, _GAP) + second.columns(lower, _GAP)


def previous(ui: Ui, key: Hashable, value: T, first: T) -> T:
    """What `value` was before it last changed, for animating from."""
    before: T
    before, shown = ui.motion.recall(key, (first, first))
    before = before if shown == value else shown
    ui.motion.keep(key, (before, value))
    return before


class News(NamedTuple):
    headline: str
    advice: str = ""
    urgent: bool = False  # it is for someone at this screen
    vital: bool = False  # with room for only one of the two, show the advice


def to_move(table: Table[Any], turn: Seat | None, side: str) -> str:
    only_ours = [hand.seat for hand in table.hands] == [turn] and len(table.room.seats) > 1
    return "Your move" if only_ours else f"{side} to move"


def draw_news(ui: Ui, box: Box, news: News, figure: Figure, letter: str) -> None:
    """Under the figure of the side that it is about, where there is room."""
    if ui.motion.changed("advice", news.advice) and news.vital:
        ui.announce(news.advice)
    colour = ui.theme.text if news.vital else ui.theme.dim
    if box.h < _NEWS and news.vital:
        ui.paragraph(news.advice, box, 14, colour, "centre", middle=True)
        return
    lines = len(ui.lines(news.advice, box.w, 15)) if news.advice and box.h >= _NEWS else 0
    large = ui.form == "wide"
    title, portrait = 34 if large else 26, 76 if box.h >= 190 else 0
    mark, words = box.centred(box.w, portrait + title + lines * ui.leading(15)).cut_top(portrait)
    if portrait:
        grown = overshoot(ui.motion.progress("figure", letter, entering=False))
        figure(ui, letter, mark.centre, 4 * round(11 + 6 * grown))
    line, words = words.cut_top(title)
    parts.status(ui, news.headline, line, urgent=news.urgent, size=26 if large else 19)
    if lines:
        ui.paragraph(news.advice, words, 15, colour, "centre")


class Resignation:
    """The button, and the question that follows it."""

    def __init__(self, action: Action) -> None:
        self._action = action
        self._hand: Hand | None = None

    def offer(self, ui: Ui, table: Table[Any], box: Box) -> None:
        hand = widgets.button(ui, "Resign", box, icon="flag", enabled=table.live, size=15)
        if hand in table.hands:
            self._hand = hand

    def ask(self, ui: Ui, table: Table[Any]) -> None:
        hand = self._hand
        if hand is None or hand.seat is None or hand not in table.hands or not table.live:
            self._hand = None
            return
        loser = table.name(hand.seat) if len(table.room.seats) > 1 else "The side to move"
        if answer := widgets.confirm(ui, "Resign?", f"{loser} will lose this game.", "Resign", "Play on"):
            # On a shared screen, nobody resigns for someone else.
            if answer == (hand, True):
                table.act(hand, self._action)
            self._hand = None
