"""The pictures on SketchIt's card and in its how-to, in the game's own ink."""

import math
from functools import cache

from pygame import Surface

from games.sketchit.canvas import Stroke
from huddle.screens.sketchit.easel import mount
from huddle.screens.sketchit.paper import Paper
from huddle.ui.box import Box
from huddle.ui.cache import sprite
from huddle.ui.theme import CREAM, GREEN, INK, YELLOW, Colour
from huddle.ui.ui import Ui


@cache
def snail() -> tuple[Stroke, ...]:
    turns = [(20 + 6 * step, step / 3) for step in range(41)]
    shell = [(round(400 + r * math.sin(angle)), round(470 + r * math.cos(angle))) for r, angle in turns]
    body = [(600, 660), (665, 560), (690, 450), (740, 395), (810, 390), (870, 440), (895, 550), (865, 680)]
    body += [(780, 775), (640, 810), (480, 795), (330, 815), (190, 800), (80, 815)]
    lines = [
        (2, 84, shell),
        (0, 84, body),
        (0, 70, [(745, 380), (705, 210)]),
        (0, 70, [(825, 385), (890, 225)]),
    ]
    return tuple(
        Stroke(number, color, width, tuple(line)) for number, (color, width, line) in enumerate(lines)
    )


@sprite
def _picture(side: int) -> Surface:
    paper = Paper(side)
    paper.show(snail())
    return paper.surface


def draw(ui: Ui, box: Box) -> None:
    sheet = mount(ui, box.square())
    ui.image(_picture(ui.px(sheet.w)), sheet.centre)


def draw_words(ui: Ui, box: Box, words: tuple[tuple[str, Colour], ...]) -> None:
    for (word, colour), row in zip(words, box.rows(len(words), 4), strict=True):
        ui.slab(row, colour, 9, 2)
        ui.title(word, row.inset(5, 0), min(20, row.h * 0.6), INK, "centre")


def illustrate(ui: Ui, box: Box, step: int) -> None:
    if step == 0:
        draw_words(ui, box, (("ROCKET", CREAM), ("SNAIL", YELLOW), ("PIZZA", CREAM)))
    elif step == 1:
        draw(ui, box)
    else:
        draw_words(ui, box, (("lollipop?", CREAM), ("hurricane?", CREAM), ("snail! +92", GREEN)))
