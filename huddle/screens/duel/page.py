"""Where everything stands around the board."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from huddle.screens import parts
from huddle.screens.duel.news import NEWS_HEIGHT
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.ui import Ui

_BUTTON, _GAP = 47, 6
_PLATE = 50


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
    needed = NEWS_HEIGHT + (6 if rest.w > 320 else 24)
    news, moves = rest.cut_top(rest.h if rest.h < needed + 38 else needed)
    return Page(board, far, near, news, moves.cut_bottom(_GAP)[1], controls)


def buttons(box: Box, upper: Sequence[float], lower: Sequence[float]) -> list[Box]:
    """Cells with these shares of the width, in two rows if there is the height."""
    if box.h < 2 * _BUTTON:
        return box.columns((*upper, *lower), 5)
    first, second = box.rows(2, _GAP)
    return first.columns(upper, _GAP) + second.columns(lower, _GAP)
