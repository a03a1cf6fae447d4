"""Typing goes through real <input> elements laid over the fields: a phone opens its keyboard for no less."""

import itertools
from collections.abc import Hashable

from games.text import UNPRINTABLE
from huddle.input.intents import Hand
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.keyboard import Keyboards
from huddle.ui.ui import Ui
from net.browser.page import call


class NativeKeyboard(Keyboards):
    """Gamepads keep the on-screen one."""

    def __init__(self, ui: Ui) -> None:
        super().__init__()
        self._ui = ui
        self._fields: dict[Hashable, Field] = {}
        self._numbers: dict[Hashable, int] = {}
        self._count = itertools.count(1)
        self._seen: dict[Hashable, Field] = {}
        self._focus_on: Field | None = None
        self._summoned = False
        self._told: object = None

    def open(self, hand: Hand, field: Field) -> None:
        if hand.device == "pad":
            super().open(hand, field)
        else:
            self._ui.set_focus(hand, field.key)
            self._summoned = True

    def attend(self, field: Field, box: Box) -> Hand | None:
        self._seen[field.key] = field
        if field is self._focus_on:
            self._focus_on = None
            self._ui.set_focus(self._ui.hands[0], field.key)
        return super().attend(field, box)

    def draw(self, ui: Ui) -> None:
        self._fields, self._seen = self._seen, {}
        super().draw(ui)

    def hear(self, number: int, happening: str, text: str) -> None:
        """The page says that a field was focused, edited or submitted."""
        field = next((self._fields.get(key) for key, known in self._numbers.items() if known == number), None)
        if field is None:
            return
        if len(text) > field.limit:
            field.refuse()
        elif happening != "focus":
            field.set(UNPRINTABLE.sub(" ", text))
        if happening == "submit":
            self._done[field] = self._ui.hands[0]
        self._focus_on, self._told = field, None
        self._ui.motion.wake_in()

    def tell(self) -> None:
        """After each frame."""
        ui, hand = self._ui, self._ui.hands[0]
        shown = [t for t in ui.reachable(hand) if t.key in self._fields] if self._fields else []
        self._numbers = {t.key: self._numbers.get(t.key) or next(self._count) for t in shown}
        focused = ui.focused(hand) if shown and hand.device != "pad" else None
        fields = [
            {
                "id": self._numbers[target.key],
                "label": field.label,
                "text": field.text,
                "upper": field.upper,
                "secret": field.secret,
                "area": ui.area(target.visible),
                "active": target is focused,
            }
            for target in shown
            if (field := self._fields[target.key])
        ]
        # A finger must ask for the keyboard, or it would cover every screen that starts in a field.
        state = fields, self._summoned or hand.device != "touch"
        if state != self._told:
            call("fields.show", *state)
        self._told, self._summoned = state, False
