"""Dice, and the paths through them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from games.boggle.board import Path
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import overshoot
from huddle.ui.theme import CREAM, INK, Colour
from huddle.ui.ui import Ui

_DROP_MS, _APART_MS = 260, 22
_DEAL_MS = _DROP_MS + 15 * _APART_MS


def cells(box: Box, across: int = 4, down: int = 4) -> list[Box]:
    pitch = min(box.w / across, box.h / down)
    gap = pitch * 0.13
    return box.centred(pitch * across - gap, pitch * down - gap).grid(across, down, gap)


def sunk(ui: Ui, box: Box) -> list[Box]:
    """Draws the tray, and returns the places of its dice."""
    ui.slab(box, ui.theme.well, box.w * 0.07)
    return cells(box.inset(box.w * 0.022))


def draw_dice(
    ui: Ui,
    boxes: list[Box],
    faces: Sequence[str],
    paths: Sequence[tuple[Path, Colour]] = (),
    age: float = 1e9,
) -> None:
    """`age` is the time since the deal, through which the dice drop in."""
    inputs = boxes, faces, paths, min(age, _DEAL_MS)
    ui.reuse(("dice", boxes[0]), inputs, lambda: _draw_dice(ui, boxes, faces, paths, age))


def _draw_dice(
    ui: Ui, boxes: list[Box], faces: Sequence[str], paths: Sequence[tuple[Path, Colour]], age: float
) -> None:
    lit: dict[int, list[Colour]] = defaultdict(list)
    for path, colour in paths:
        for die in path:
            lit[die].append(colour)
        for a, b in pairwise(path):
            ui.line(boxes[a].centre, boxes[b].centre, boxes[a].w * 0.24, colour)
    for die, (face, box) in enumerate(zip(faces, boxes, strict=True)):
        landed = ui.motion.span(age, _DROP_MS, die * 7 % 16 * _APART_MS)
        if landed:
            box = box.moved(
                box.w * 0.2 * (1 - landed) * (die % 3 - 1), -box.h * 0.5 * (1 - overshoot(landed))
            )
            colour, *others = lit[die] or [CREAM]
            widgets.tile(ui, face.capitalize(), box, colour)
            # Players who share a screen may share a die.
            for index, other in enumerate(others):
                at = box.x + box.w * (0.17 + 0.11 * index), box.y + box.h * 0.13
                ui.disc(at, box.w * 0.15, INK)
                ui.disc(at, box.w * 0.11, other)
