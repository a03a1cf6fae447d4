"""The pictures on the game's card and in its how-to."""

from games.tiles.pieces import EMPTY
from huddle.screens.tiles import board
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import CREAM, INK, YELLOW
from huddle.ui.ui import Ui


def _draw_rows(ui: Ui, box: Box, rows: tuple[str, ...]) -> None:
    """Capitals are tiles that have just been laid."""
    across, down = len(rows[0]), len(rows)
    pitch = min(box.w / across, box.h / down)
    cells = box.centred(pitch * across, pitch * down).grid(across, down)
    for letter, cell in zip("".join(rows), cells, strict=True):
        cell = cell.inset(pitch * 0.04)
        if letter.isalpha():
            board.draw_tile(ui, letter.upper(), cell, YELLOW if letter.isupper() else CREAM)
        elif letter == EMPTY:
            ui.slab(cell, INK, cell.w * 0.19, alpha=0.14)
        else:
            board.draw_square(ui, letter, cell)


def draw(ui: Ui, box: Box) -> None:
    _draw_rows(ui, box, (".W..", "tIle", ".N.."))


def illustrate(ui: Ui, box: Box, step: int) -> None:
    if step == 0:
        _draw_rows(ui, box, ("..T.", "CA*.", "...."))
    elif step == 1:
        _draw_rows(ui, box, (".H..", "cats", ".T.."))
    else:
        bonus, word = box.cut_bottom(box.h / 3, 2)
        _draw_rows(ui, word, ("JUKE", "BOX."))
        widgets.chip(ui, "+50", bonus.centred(64, 28), INK)
