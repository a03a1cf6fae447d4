"""The on-screen keyboard, for gamepads and for touch screens with none of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from huddle.input.intents import NAMES, Button, Hand, Step, Type
from huddle.ui import widgets
from huddle.ui.box import Box

if TYPE_CHECKING:
    from huddle.ui.field import Field
    from huddle.ui.ui import Ui

PAGES = (
    ("qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"),
    ("QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM!.?"),
    ("1234567890", "éèáñöüçß@&", "🎉😂👍❤🔥😮#+:)"),
)
_SPACE_BAR = "M4 11v5h16v-5"


class Keyboards:
    """A hand's keyboard stays open while its field is drawn. The browser puts the phone's in its place."""

    def __init__(self) -> None:
        self._open: dict[Hand, Field] = {}
        self._pages: dict[Hand, int] = {}
        self._drawn: dict[Field, Box] = {}
        self._done: dict[Field, Hand] = {}
        self.places: dict[Hand, Box] = {}  # set on each pass by a screen whose middle must stay in view

    def open(self, hand: Hand, field: Field) -> None:
        self._open[hand], self._pages[hand] = field, 0
        field.set(field.text)

    def is_open(self, field: Field) -> bool:
        return field in self._open.values()

    def attend(self, field: Field, box: Box) -> Hand | None:
        """A field says that it is on screen, and learns who has submitted it."""
        self._drawn[field] = box
        return self._done.pop(field, None)

    def draw(self, ui: Ui) -> None:
        self._open = {hand: field for hand, field in self._open.items() if field in self._drawn}
        self._drawn, places, self.places = {}, self.places, {}
        if not self._open:
            return
        across = min(len(self._open), 3)
        down = -(-len(self._open) // across)
        dock = ui.box.inset(6).cut_bottom(min(ui.box.h - 12, 268 * down))[0].centred(560 * across, ui.box.h)
        for (hand, field), box in zip(list(self._open.items()), dock.grid(across, down, 8), strict=False):
            with ui.layer(("keyboard", hand), hand):
                self._draw_one(ui, hand, field, places.get(hand, box))

    def _draw_one(self, ui: Ui, hand: Hand, field: Field, box: Box) -> None:
        outside = ui.target(("off keyboard", hand), ui.box, "", focusable=False, only=hand)
        ui.target(("on keyboard", hand), box, "", focusable=False, only=hand)
        ui.slab(box, hand.colour or ui.theme.dim, 20)
        ui.slab(box.inset(2), ui.theme.edge if ui.theme.dark else ui.theme.panel, 18)
        line, *rows, last = box.inset(8).rows(5, 4)
        field.paint(ui, line, 18, True)
        page, gap = PAGES[self._pages[hand]], 4 if box.w > 240 else 1
        for y, (letters, row) in enumerate(zip(page, rows, strict=True)):
            for x, (letter, cell) in enumerate(zip(letters, row.columns(len(letters), gap), strict=True)):
                middle = (x, y) == (4, 1)
                if widgets.button(ui, letter, cell, key=(hand, x, y), default=middle, only=hand, size=21):
                    field.insert(letter)
        self._wrap_around(ui, hand)

        def control(cell: Box, label: str, shortcut: Button, icon: str | None = None) -> bool:
            colour = ui.theme.accent if shortcut is Button.MENU else None
            cap = NAMES[shortcut][0] if hand.device == "pad" else ""
            key = hand, label
            tapped = widgets.button(ui, label, cell, key=key, icon=icon, colour=colour, only=hand, cap=cap)
            return bool(ui.pressed(shortcut, hand, label) or tapped)

        more, space, erase, done = last.columns((2.2, 3, 2.2, 2.6), 4)
        if control(more, "Shift", Button.PREVIOUS, "shift"):
            self._pages[hand] = (self._pages[hand] + 1) % len(PAGES)
        if control(space, "Space", Button.HELP, _SPACE_BAR if space.w < 70 else None):
            field.insert(" ")
        if control(erase, "Erase", Button.ACTION, "erase") or ui.pressed(Button.ERASE, hand):
            field.set(field.text[:-1])
        if typed := ui.take(Type, hand):
            field.insert(typed.text)
        if control(done, "Done", Button.MENU, "check"):
            self._done[field] = hand
        if field in self._done or outside or ui.pressed(Button.BACK, hand, "Close") or hand.device == "keys":
            del self._open[hand]
            ui.motion.wake_in()

    @staticmethod
    def _wrap_around(ui: Ui, hand: Hand) -> None:
        """Off one side and in at the other, so that no letter is more than six steps away."""
        match ui.peek(Step, hand), ui.focus(hand):
            case Step(dx=dx), (_, int(x), int(y)) if dx and ui.take(Step):
                ui.set_focus(hand, (hand, (x + dx) % 10, y))
