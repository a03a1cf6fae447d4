"""A sheet of paper on the screen."""

from collections.abc import Sequence

from games.sketchit.canvas import Stroke
from huddle.screens.sketchit.paper import Paper
from huddle.ui.box import Box
from huddle.ui.theme import WHITE
from huddle.ui.ui import Ui

_FRAME_SHARE = 0.0015  # seconds: a whole drawing, as for a latecomer, arrives over several frames


def mount(ui: Ui, box: Box) -> Box:
    """Draw the board in a square box, and return the part that takes ink, clear of its round corners."""
    radius = min(20, box.w * 0.07)
    lip = radius / 4
    ui.slab(box, WHITE, radius, lip)
    return box.inset(radius * 0.3 + lip / 2).moved(0, -lip / 2)


class Easel:
    def __init__(self) -> None:
        self._paper = Paper(1)

    def clear(self) -> None:
        """Let go of the paper's megabytes."""
        if self._paper.surface.width > 1:
            self._paper = Paper(1)

    def show(self, ui: Ui, sheet: Box, strokes: Sequence[Stroke]) -> None:
        if self._paper.surface.width != ui.px(sheet.w):
            self._paper = Paper(ui.px(sheet.w))
        if not self._paper.show(strokes, _FRAME_SHARE):
            ui.motion.wake_in()
        ui.image(self._paper.surface, sheet.centre)
        if self._paper.changed:
            ui.repaint(Box(*(n / ui.scale for n in self._paper.changed)).moved(sheet.x, sheet.y).inset(-1))
