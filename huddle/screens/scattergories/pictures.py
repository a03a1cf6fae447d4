"""The pictures on Scattergories' card and in its how-to."""

from huddle.screens.scattergories import pieces
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN, INK, PINK, WHITE
from huddle.ui.ui import Ui

_EXAMPLES = (
    (("SNAIL", ""), ("SPAIN", ""), ("SOUP", "")),
    (("SNAIL", "out"), ("SNAIL", "out"), ("SLOTH", "")),
    (("SLOTH", "+1"), ("SQUID", "+1"), ("SOFA", "out")),
)


def draw(ui: Ui, box: Box) -> None:
    paper = box.cut_right(box.w * 0.72)[0]
    ui.slab(paper, WHITE, box.h * 0.12, box.h * 0.04)
    for index, row in enumerate(paper.inset(paper.w * 0.12, box.h * 0.14).rows(3)):
        line = row.cut_left(row.w * 0.32)[1].centred(row.w, box.h * 0.09)
        ui.slab(line.cut_left(line.w * (1, 0.7, 0.85)[index])[0], (GREEN, PINK, GREEN)[index], line.h / 2)
    widgets.tile(ui, "S", Box.around((box.x + box.h * 0.32, box.cy), box.h * 0.64), PINK)


def illustrate(ui: Ui, box: Box, step: int) -> None:
    if step == 0:
        letter, box = box.cut_left(box.w * 0.32, 5)
        widgets.tile(ui, "S", letter.square(), PINK)
    for (word, mark), row in zip(_EXAMPLES[step], box.rows(3, 4), strict=True):
        ui.slab(row, WHITE, 9, 2)
        row = row.cut_bottom(2)[1].inset(8, 0)
        covered = ui.title(word, row, min(20, row.h * 0.65), INK)
        pieces.strike(ui, covered, mark == "out")
        if mark == "+1":
            ui.title(mark, row, 16, INK, "right")
