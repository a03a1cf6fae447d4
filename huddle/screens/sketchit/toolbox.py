"""The drawer's colours, brushes and eraser, and the undo and clear buttons."""

from games.game import Action
from games.sketchit.canvas import ERASER, Clear, Undo
from games.sketchit.state import View
from huddle.input.intents import Button, Hand
from huddle.screens.sketchit.paper import INKS
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.theme import INK, Colour, lettering
from huddle.ui.ui import Ui

BRUSHES = {"Fine brush": 7, "Medium brush": 15, "Thick brush": 32, "Huge brush": 70}
_WIDTHS = tuple(BRUSHES.values())
_RUBBER = "M9 20l-5.5-5.5L14 4l7 7-9 9zM8.5 9.5l7 7M12 20h9"


def height(width: float) -> float:
    return 3 * TARGET + 8 if width >= 7 * TARGET else 5 * TARGET + 14


class Toolbox:
    def __init__(self) -> None:
        self.color, self._brush = 0, 1

    @property
    def width(self) -> int:
        return min(100, 2 * _WIDTHS[self._brush]) if self.color == ERASER else _WIDTHS[self._brush]

    def draw(self, ui: Ui, view: View, hand: Hand, box: Box) -> Action | None:
        """The action asked for, if any."""
        if box.w >= 7 * TARGET:
            row, palette = box.cut_bottom(TARGET, 4)
            swatches = palette.grid(7, 2)
            *brushes, eraser, undo, clear = row.columns(7, min(6, (box.w - 7 * TARGET) / 6))
        else:
            rows, palette = box.cut_bottom(2 * TARGET + 6, 6)
            *swatches, eraser = palette.grid(5, 3)
            eraser, (upper, lower) = eraser.centred(TARGET, TARGET), rows.rows(2, 6)
            brushes, (undo, clear) = upper.columns(4, 6), lower.columns(2, 6)
        self._take_shortcuts(ui, hand)
        for color, ((name, ink), cell) in enumerate(zip(INKS.items(), swatches, strict=True)):
            self._draw_swatch(ui, hand, cell, color, name, ink)
        for brush, (name, cell) in enumerate(zip(BRUSHES, brushes, strict=True)):
            self._draw_brush(ui, hand, cell, brush, name)
        chosen = ui.theme.text if self.color == ERASER else None
        if widgets.button(ui, "Eraser", eraser, icon=_RUBBER, show_label=False, colour=chosen, only=hand):
            self.color = 0 if chosen else ERASER
        labelled = undo.w > 80
        asks = (
            (Undo(), "Undo", "undo", undo, view.can_undo),
            (Clear(), "Clear", "bin", clear, bool(view.strokes)),
        )
        asked = None
        for action, label, icon, cell, enabled in asks:
            if widgets.button(ui, label, cell, icon=icon, show_label=labelled, enabled=enabled, only=hand):
                asked = action
        shortcut = Button.BACK if hand.device == "pad" else Button.ERASE
        return Undo() if ui.pressed(shortcut, hand, "Undo") and view.can_undo else asked

    def _take_shortcuts(self, ui: Ui, hand: Hand) -> None:
        before = self.color, self._brush
        if ui.pressed(Button.NEXT, hand, "Colour"):
            self.color = (self.color + 1) % (ERASER + 1)
        if ui.pressed(Button.PREVIOUS, hand):
            self.color = (self.color - 1) % (ERASER + 1)
        if ui.pressed(Button.ACTION, hand, "Size"):
            self._brush = (self._brush + 1) % len(BRUSHES)
        if before != (self.color, self._brush):
            ui.sound("tap")

    def _draw_swatch(self, ui: Ui, hand: Hand, cell: Box, color: int, name: str, ink: Colour) -> None:
        key = ("ink", color)
        if ui.target(key, cell, name, radius=TARGET / 2, only=hand):
            self.color = color
            ui.sound("tap")
        chosen = color == self.color
        size = ui.motion.ease(key, 34 if chosen else 39 if ui.hovered(key) else 36, 120)
        if chosen:
            ui.disc(cell.centre, TARGET, ui.theme.text, 2.5)
        ui.disc(cell.centre, size, ink)
        if ink == INK and ui.theme.dark:
            ui.disc(cell.centre, size, ui.theme.dim, 1.5)
        if chosen:
            ui.icon("check", cell.centre, 16, lettering(ink))

    def _draw_brush(self, ui: Ui, hand: Hand, cell: Box, brush: int, name: str) -> None:
        if ui.target(name, cell, name, only=hand):
            self._brush = brush
            ui.sound("tap")
        colour = ui.theme.text if brush == self._brush else ui.theme.raised
        ui.disc(widgets.pressable(ui, name, cell, colour).centre, 6 + 7 * brush, lettering(colour))
