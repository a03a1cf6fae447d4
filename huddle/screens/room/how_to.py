"""A game's rules in three pictures."""

from typing import Any

from huddle.screens import registry
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


def draw(ui: Ui, table: Table[Any]) -> bool:
    rules = table.room.rules
    upright = ui.form == "stacked"
    with widgets.dialog(ui, f"How to play {rules.title}", *((400, 540) if upright else (800, 380))) as shown:
        done, body = shown.body.cut_bottom(48, 10) if ui.form != "low" else (None, shown.body)
        for step, cell in enumerate(body.rows(3, 10) if upright else body.columns(3, 16)):
            picture, words = (
                cell.cut_left(cell.w * 0.4, 12)
                if upright
                else cell.cut_top(cell.h * (0.6 if done else 0.52), 10)
            )
            ui.stamp(_draw_picture, picture, rules.key, step)
            ui.paragraph(rules.how_to[step], words, 19 if ui.form == "wide" else 17, middle=upright)
        if done and widgets.button(ui, "Got it", done.centred(220, 48), colour=ui.theme.accent):
            return False
    return not shown.closed


def _draw_picture(ui: Ui, box: Box, key: str, step: int) -> None:
    look, width = registry.screen(key), min(box.w - 14, (box.h - 18) / 0.75)
    ui.slab(box, look.colour, 16, 4)
    look.illustrate(ui, box.centred(width, width * 0.75).moved(0, -2), step)
