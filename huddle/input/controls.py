"""pygame's events in, intents out."""

from collections.abc import Iterator

import pygame
from pygame import Event

from huddle.input.intents import (
    Button,
    Drop,
    Hand,
    Intent,
    Phase,
    Pointer,
    Press,
    Release,
    Scroll,
    Step,
    Type,
)
from huddle.input.pads import Pads

KEYS = {
    pygame.K_RETURN: Button.CONFIRM,
    pygame.K_KP_ENTER: Button.CONFIRM,
    pygame.K_ESCAPE: Button.BACK,
    pygame.K_BACKSPACE: Button.ERASE,
    pygame.K_TAB: Button.CYCLE,
    pygame.K_F1: Button.HELP,
    pygame.K_F2: Button.ACTION,
    pygame.K_F3: Button.CHAT,
    pygame.K_F4: Button.PEEK,
    pygame.K_F9: Button.REACT,
    pygame.K_F10: Button.MENU,
    pygame.K_PAGEUP: Button.PREVIOUS,
    pygame.K_PAGEDOWN: Button.NEXT,
}
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_REPEATING = (Button.ERASE, Button.CYCLE, Button.CYCLE_BACK)
_MOUSE: dict[int, Phase] = {
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONUP: "up",
}
_FINGER: dict[int, Phase] = {pygame.FINGERDOWN: "down", pygame.FINGERMOTION: "move", pygame.FINGERUP: "up"}
_USING = (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN, pygame.KEYDOWN, pygame.TEXTINPUT)


class Controls:
    def __init__(self) -> None:
        self.hands = [Hand(0)]
        self.pads = Pads(self.hands)

    def translate(self, events: list[Event], size: tuple[int, int], now: float) -> Iterator[Intent]:
        """Lazily, so that a hand's held buttons are those of the intent being handled."""
        for event in events:
            self.pads.keyboard_in_use |= event.type in _USING
            yield from self._translate(event, size, now)
        yield from self.pads.repeats(now)

    def _translate(self, event: Event, size: tuple[int, int], now: float) -> Iterator[Intent]:
        hand = self.hands[0]
        if event.type in _MOUSE:
            # SDL sends a mouse event for every finger too.
            if not getattr(event, "touch", False) and getattr(event, "button", 1) == pygame.BUTTON_LEFT:
                if event.type == pygame.MOUSEBUTTONDOWN:
                    hand.device = "mouse"
                yield Pointer(hand, _MOUSE[event.type], event.pos)
        elif event.type in _FINGER:
            hand.device = "touch"
            at = event.x * size[0], event.y * size[1]
            # Screens that cannot tell report 0 or 1.
            pressure = event.pressure if 0 < event.pressure < 1 else None
            yield Pointer(hand, _FINGER[event.type], at, event.finger_id, pressure)
        elif event.type == pygame.MOUSEWHEEL:
            yield Scroll(hand, -event.precise_y)
        elif event.type == pygame.TEXTINPUT:
            hand.device, hand.composing = "keys", ""
            yield Type(hand, event.text, event)
        elif event.type == pygame.TEXTEDITING:
            hand.composing = event.text
        elif event.type == pygame.WINDOWFOCUSLOST:
            hand.composing = ""
        elif event.type == pygame.KEYDOWN and not hand.composing:  # or the keys are the input method's
            yield from self._key_down(hand, event)
        elif event.type == pygame.KEYUP and event.key in KEYS:
            hand.held.discard(KEYS[event.key])
            yield Release(hand, KEYS[event.key])
        elif event.type == pygame.KEYUP and event.key in ARROWS:
            hand.arrows.discard(ARROWS[event.key])
        elif event.type == pygame.DROPFILE:
            yield Drop(hand, event.file)
        else:
            yield from self.pads.translate(event, now)

    @staticmethod
    def _key_down(hand: Hand, event: Event) -> Iterator[Intent]:
        if event.key in ARROWS:
            hand.device = "keys"
            hand.arrows.add(ARROWS[event.key])
            yield Step(hand, *ARROWS[event.key], event)
        elif button := KEYS.get(event.key):
            if button in _REPEATING or button not in hand.held:
                hand.device = "keys"
                hand.held.add(button)
                backwards = button is Button.CYCLE and event.mod & pygame.KMOD_SHIFT
                yield Press(hand, Button.CYCLE_BACK if backwards else button, event)
        elif event.key in (pygame.K_HOME, pygame.K_END, pygame.K_DELETE) or event.mod & (
            pygame.KMOD_CTRL | pygame.KMOD_META
        ):
            yield Type(hand, "", event)
