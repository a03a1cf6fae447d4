"""Four means of playing, with the same few methods. Each sends only its own device's real events.

A name is a target's key or label. A place is a name, or (x, y) in points, as floats.
"""

from contextlib import contextmanager

import pygame

from huddle.input.controls import KEYS
from huddle.input.intents import NAMES, Button
from huddle.ui.keyboard import PAGES
from tests.gamepad import Gamepad
from tests.routes import named


class Means:
    name = ""
    points = False  # whether it has `line`; if not, it has `go_to`, `step`, `button` and `holding`

    def __init__(self, stand):
        self.stand = stand

    @property
    def hand(self):
        return self.stand.ui.hands[0]

    def can_press(self, name):
        return any(named(target, name) for target in self.stand.ui.reachable(self.hand))

    def fill(self, field, text):
        """Enter text in a field and submit it."""
        self.press(field)
        self.type(text)
        self.submit()

    def shortcut(self, button, name):
        """For a control that the focus passes by: its button, or a press on it."""
        self.press(name) if self.points else self.button(button)

    @contextmanager
    def peeking(self):
        """Show this player's secret on a shared screen."""
        if self.points:
            if self.can_press("Show my secret"):
                self.press("Show my secret")
            yield
        else:
            with self.holding(Button.PEEK):
                yield


class _Pointing(Means):
    points = True

    def press(self, name):
        """Scrolls to it first, if need be."""
        for _ in range(40):
            target = self.stand.target(name)
            if target.visible.contains(target.box.centre):
                return self.line(name)
            lists = [t.box for t in self.stand.ui.reachable(self.hand) if t.drags]
            box = next(box for box in reversed(lists) if box.x <= target.box.cx <= box.right)
            end = (float(box.cx), box.cy + box.h * (0.4 if target.box.cy < box.cy else -0.4))
            self.line((float(box.cx), float(box.cy)), *[end] * 12)
        raise AssertionError(f"{name!r} never scrolled into view")


class _Typing:
    def type(self, text):
        self.stand.type(text)

    def submit(self):
        self.stand.key("RETURN")


class _OnScreenTyping:
    def type(self, text):
        """On the on-screen keyboard, which a press on a field opens."""
        for letter in text:
            for _ in PAGES:
                if letter == " " or self.can_press(letter):
                    break
                self.shortcut(Button.PREVIOUS, "Shift")
            self.shortcut(Button.HELP, "Space") if letter == " " else self.press(letter)

    def submit(self):
        self.shortcut(Button.MENU, (self.hand, "Done"))
        self.stand.tick()


class Mouse(_Typing, _Pointing):
    """With a keyboard for text only."""

    name = "mouse"

    def line(self, *places):
        self.stand.drag(*places)


class Touch(_OnScreenTyping, _Pointing):
    name = "touch"

    def line(self, *places):
        self.stand.swipe(*places)


class Keys(_Typing, Means):
    name = "keys"

    def go_to(self, name):
        self.stand.go_to(name)

    def step(self, direction):
        self.stand.key(direction.upper())

    def press(self, name):
        self.go_to(name)
        self.button(Button.CONFIRM)

    def fill(self, field, text):
        self.go_to(field)
        self.type(text)
        self.submit()

    def button(self, button):
        with self.holding(button):
            pass

    @contextmanager
    def holding(self, button):
        key = next(key for key, meaning in KEYS.items() if meaning is button)
        self.stand.send(pygame.KEYDOWN, key=key, mod=0, unicode="")
        yield
        self.stand.send(pygame.KEYUP, key=key, mod=0)


class Pad(_OnScreenTyping, Means):
    """Plugs in a gamepad of its own. All but the first must press Start, `button(Button.MENU)`, to join."""

    name = "pad"

    def __init__(self, stand):
        super().__init__(stand)
        self.pad = Gamepad(stand)
        self.go_to, self.press, self.stick = self.pad.go_to, self.pad.choose, self.pad.stick
        self.step = self.pad.press

    @property
    def hand(self):
        return self.pad.hand or super().hand

    def button(self, button):
        with self.holding(button):
            pass

    @contextmanager
    def holding(self, button):
        self.pad.hold(NAMES[button][0], True)
        yield
        self.pad.hold(NAMES[button][0], False)


MEANS = (Mouse, Touch, Keys, Pad)
