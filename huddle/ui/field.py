"""A line of text that any device can fill in."""

import sys
from collections.abc import Hashable

from games.text import UNPRINTABLE
from huddle.input.intents import Button, Hand, Press, Step, Type
from huddle.ui import editor
from huddle.ui.box import Box
from huddle.ui.motion import shake
from huddle.ui.theme import mix
from huddle.ui.ui import Ui

BLINK_MS = 550


class Field:
    def __init__(
        self, label: str, limit: int, text: str = "", *, upper: bool = False, key: Hashable = None
    ) -> None:
        self.label, self.limit, self.upper = label, limit, upper
        self.key = ("field", label if key is None else key)
        self.text, self.caret, self.selection = text, len(text), (0, 0)
        self.secret = False  # drawn as dots, for a shared screen
        self._refusals = 0

    def set(self, text: str = "") -> None:
        self.text, self.caret, self.selection = text, len(text), (0, 0)

    def insert(self, text: str) -> None:
        start, end = (
            sorted(self.selection) if self.selection[0] != self.selection[1] else (self.caret, self.caret)
        )
        self._accept(self.text[:start] + text + self.text[end:], start + len(text), (0, 0))

    def refuse(self) -> None:
        """Shake, and keep the text."""
        self._refusals += 1

    def draw(
        self,
        ui: Ui,
        box: Box,
        *,
        size: float = 18,
        default: bool = False,
        greedy: bool = False,
        only: Hand | None = None,
    ) -> Hand | None:
        """The hand that submitted it. A greedy field takes the focus as soon as someone types."""
        typist = ui.hands[0]
        if greedy and only in (None, typist) and (typed := ui.peek(Type)) and typed.text.strip():
            ui.set_focus(typist, self.key)
        active = ui.reaches(typist) and ui.focus(typist) == self.key and typist.device != "pad"
        submitted = self._edit(ui, typist) if active else None
        spoken = self._shown if self.secret else self.text
        opener = ui.target(self.key, box, f"{self.label}: {spoken}", default=default, only=only)
        if opener and opener.device in ("pad", "touch"):
            self.open_keyboard(ui, opener)
        elif opener and ui.mouse:
            self._place_caret(ui, box.inset(14, 0), size, ui.mouse[0])
        box = box.moved(6 * shake(ui.motion.progress(self.key, self._refusals, 300, entering=False)), 0)
        self.paint(ui, box, size, active or ui.keyboards.is_open(self))
        return submitted or ui.keyboards.attend(self, box)

    def open_keyboard(self, ui: Ui, hand: Hand) -> None:
        ui.keyboards.open(hand, self)

    def paint(self, ui: Ui, box: Box, size: float, active: bool) -> None:
        theme, room, shown = ui.theme, box.inset(14, 0), self._shown
        ui.slab(box, theme.well, 14)
        ui.outline(box, theme.gold if active else theme.raised, 14, 2)
        draft = ui.hands[0].composing if active and not self.secret else ""
        caret, shown = self.caret + len(draft), shown[: self.caret] + draft + shown[self.caret :]
        if not shown:
            ui.text(self.label, room.moved(3 * active, 0), min(size, 17), theme.dim)
        x = self._origin(ui, room, size, draft)
        start, end = (x + ui.measure(shown[:index], size) for index in sorted(self.selection))
        with ui.clipped(room.inset(-3, 0)):
            if active and start < end:
                ui.fill(
                    Box(start, box.cy - size * 0.7, end - start, size * 1.4),
                    mix(theme.well, theme.accent, 0.6),
                )
            ui.text(shown, Box(x, box.y, ui.measure(shown, size) + 2, box.h), size)
            if draft:
                at = x + ui.measure(shown[: self.caret], size)
                ui.fill(Box(at, box.cy + size * 0.62, ui.measure(draft, size), 2), theme.gold)
            if active:
                age = ui.motion.age((self.key, "caret"), (self.text, self.caret))
                # It stops blinking in the end, so that an idle screen is still.
                if age < 10 * BLINK_MS:
                    ui.motion.wake_in(BLINK_MS - age % BLINK_MS)
                if age >= 10 * BLINK_MS or age // BLINK_MS % 2 == 0:
                    at = x + ui.measure(shown[:caret], size)
                    ui.fill(Box(at - 1, box.cy - size * 0.62, 2, size * 1.24), theme.gold)

    @property
    def _shown(self) -> str:
        if self.secret:
            return "•" * len(self.text)
        return "".join(c.upper() if c.isascii() else c for c in self.text) if self.upper else self.text

    def _origin(self, ui: Ui, room: Box, size: float, draft: str = "") -> float:
        """Long text slides left to keep the caret in view."""
        return room.x - max(0, ui.measure(self._shown[: self.caret] + draft, size) - room.w)

    def _place_caret(self, ui: Ui, room: Box, size: float, x: float) -> None:
        x -= self._origin(ui, room, size)
        self.caret = min(
            range(len(self.text) + 1), key=lambda index: abs(ui.measure(self._shown[:index], size) - x)
        )
        self.selection = (0, 0)

    def _edit(self, ui: Ui, hand: Hand) -> Hand | None:
        if ui.pressed(Button.CONFIRM, hand):
            return hand
        step, press, key = ui.peek(Step, hand), ui.peek(Press, hand), None
        if typed := ui.take(Type, hand):
            if typed.text:
                self.insert(typed.text)
            else:
                key = typed.key
        elif step and step.dx and 0 <= self.caret + step.dx <= len(self.text) and ui.take(Step):
            key = step.key
        elif press and ui.pressed(Button.ERASE):
            key = press.key
        if key and sys.platform != "emscripten":  # where the page's own field does the editing
            self._accept(*editor.edit(self.text, self.caret, self.selection, key))
        return None

    def _accept(self, text: str, caret: int, selection: tuple[int, int]) -> None:
        if len(text) > self.limit:
            self.refuse()
        else:
            self.text, self.caret, self.selection = UNPRINTABLE.sub(" ", text), caret, selection
