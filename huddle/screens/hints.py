"""The line that says what the buttons do, in the terms of the device last used."""

from huddle.input.intents import Button, Hand
from huddle.ui.box import Box
from huddle.ui.theme import BLUE, CREAM, GREEN, INK, PINK, YELLOW
from huddle.ui.ui import Ui

# On a gamepad, and on a keyboard.
NAMES = {
    Button.CONFIRM: ("A", "Enter"),
    Button.ACTION: ("X", "F2"),
    Button.BACK: ("B", "Esc"),
    Button.ERASE: ("", "Backspace"),
    Button.PREVIOUS: ("LB", "PgUp"),
    Button.NEXT: ("RB", "PgDn"),
    Button.PEEK: ("RT", "F4"),
    Button.HELP: ("Y", "F1"),
    Button.CHAT: ("Select", "F3"),
    Button.MENU: ("Start", "F10"),
}
_COLOURS = {"A": GREEN, "X": BLUE, "Y": YELLOW, "B": PINK}


def name(button: Button, hand: Hand) -> str:
    return NAMES[button][hand.device != "pad"]


def draw(ui: Ui, box: Box, hints: dict[Button, str]) -> float:
    """As many as fit. Returns the width used."""
    hand = next((hand for hand in ui.hands if hand.device == "pad"), ui.hands[0])
    x = box.x
    for button in NAMES if not hand.points else ():
        if button not in hints or not (key := name(button, hand)):
            continue
        cap = Box(x, box.cy - 12, 24 if len(key) == 1 else ui.measure(key, 14) + 14, 24)
        label = Box(cap.right + 6, box.y, ui.measure(hints[button], 14), box.h)
        if label.right > box.right:
            break
        ui.slab(cap, _COLOURS.get(key, CREAM), 12 if hand.device == "pad" else 7)
        ui.text(key, cap, 14, INK, "centre")
        ui.text(hints[button], label, 14, ui.theme.dim)
        x = label.right + 16
    return x - box.x
