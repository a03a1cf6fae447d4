"""The line that says what the buttons do, in the terms of the device last used."""

from huddle.input.intents import NAMES, Button, Hand
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


def name(button: Button, hand: Hand) -> str:
    return NAMES[button][hand.device != "pad"]


def draw(ui: Ui, box: Box, hints: dict[Button, str], *, grounded: bool = False) -> None:
    """As many as fit. Over a dialog's shade they need a ground of their own."""
    hand = next((hand for hand in ui.hands if hand.device == "pad"), ui.hands[0])
    x, shown = box.x, []
    for button in NAMES if ui.painting and not hand.points else ():
        if (hint := hints.get(button)) is None or not (key := name(button, hand)):
            continue
        width = widgets.keycap_width(ui, key) + 6 + ui.measure(hint, 14)
        if x + width > box.right:
            break
        shown.append((Box(x, box.y, width, box.h), key, hint))
        x += width + 16
    if shown and grounded:
        ui.slab(Box(box.x - 10, box.y + 3, x - box.x + 4, box.h - 6), ui.theme.panel, 19)
    for place, key, hint in shown:
        ui.stamp(_draw_one, place, key, hint, hand.device == "pad")


def _draw_one(ui: Ui, box: Box, key: str, hint: str, rounded: bool) -> None:
    cap, label = box.cut_left(widgets.keycap_width(ui, key), 6)
    widgets.keycap(ui, key, cap.centred(cap.w, 24), rounded)
    ui.text(hint, label, 14, ui.theme.dim)
