"""Where gamepads' keyboards go, so that they never cover the drawing."""

from games.sketchit.state import View
from huddle.input.intents import Hand
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.ui import Ui

_NARROWEST, _LOWEST, _HIGHEST, _WIDEST = 204, 130, 182, 420  # of one keyboard
_GAP = 4
_LEAST_CANVAS = 150


def _typists(table: Table[View]) -> list[Hand]:
    return [hand for hand in table.hands if hand.device == "pad" and hand.seat != table.view.drawer]


def _grid(ui: Ui, count: int) -> tuple[int, int]:
    """Keyboards across and down on a small screen."""
    if ui.form == "low":
        down = min(count, 2 if count <= 4 else 3)
        return -(-count // down), down
    across = 1 if count <= 2 else 2
    return across, -(-count // across)


def canvas_at_most(ui: Ui, table: Table[View], corner: Box) -> float:
    """On a small screen, the side of a canvas that starts where `corner` does and leaves them room."""
    if not (count := len(_typists(table))):
        return max(ui.box.w, ui.box.h)
    across, down = _grid(ui, count)
    if ui.form == "low":
        return max(_LEAST_CANVAS, ui.box.w - corner.x - across * (_NARROWEST + _GAP) - _GAP)
    return max(_LEAST_CANVAS, ui.box.h - corner.y - down * (_LOWEST + _GAP) - _GAP)


def beside(ui: Ui, table: Table[View], canvas: Box) -> None:
    """On a wide screen, on either side of the drawing."""
    hands = _typists(table)
    down, width = -(-len(hands) // 2), min(_WIDEST, canvas.x - 14)
    for index, hand in enumerate(hands):
        column = Box(canvas.right + 8 if index % 2 else canvas.x - 8 - width, canvas.y, width, canvas.h)
        rows = column.cut_bottom(min(column.h, _HIGHEST * down))[0].rows(down, 6)
        ui.keyboards.places[hand] = rows[-1 - index // 2]


def after(ui: Ui, table: Table[View], side: Box) -> None:
    """On a small screen, from the top left of `side` to the screen's far corner."""
    if hands := _typists(table):
        left = side.x - _GAP if ui.form == "low" else _GAP
        dock = Box(left, side.y - _GAP, ui.box.w - left - _GAP, ui.box.h - side.y)
        across, down = _grid(ui, len(hands))
        cells = dock.cut_bottom(min(dock.h, _HIGHEST * down))[0].grid(across, down, _GAP)
        ui.keyboards.places.update(zip(hands, cells, strict=False))
