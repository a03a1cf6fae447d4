"""The line that says what the buttons do, in the terms of the device last used."""

from huddle.input.intents import NAMES, Button, Hand
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


def name(button: Button, hand: Hand) -> str:
    return NAMES[button][hand.device != "pad"]


def draw(ui: Ui, box: Box, hints: dict[Button, str]) -> float:
    """As many as fit. Returns the width used."""
    hand = next((hand for hand in ui.hands if hand.device == "pad"), ui.hands[0])
    x = box.x
    for button in NAMES if not hand.points else ():
        if button not in hints or not (key := name(button, hand)):
            continue
        cap = Box(x, box.cy - 12, widgets.keycap_width(ui, key), 24)
        label = Box(cap.right + 6, box.y, ui.measure(hints[button], 14), box.h)
        if label.right > box.right:
            break
        widgets.keycap(ui, key, cap, rounded=hand.device == "pad")
        ui.text(hints[button], label, 14, ui.theme.dim)
        x = label.right + 16
    return x - box.x
