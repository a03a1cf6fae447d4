"""Gamepads: which hand holds which, their buttons and sticks, and rumble."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pygame
from pygame import Event

from huddle.input.intents import Button, Hand, Intent, Press, Release, Step

MAX_PLAYERS = 8
DEAD_ZONE = 0.22
STEP_AT = 0.55
REPEAT_AFTER, REPEAT_EVERY = 320, 110  # ms

Direction = tuple[int, int]
_FACE = {0: Button.CONFIRM, 1: Button.BACK, 2: Button.ACTION, 3: Button.HELP}
_CROSS = ((0, -1), (0, 1), (-1, 0), (1, 0))

if sys.platform == "emscripten":
    # The browser has joysticks only, in the W3C's standard layout.
    _ADDED, _REMOVED, _AXIS = pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED, pygame.JOYAXISMOTION
    _DOWN, _UP, _AXIS_RANGE = pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, 1
    _BUTTONS = _FACE | {4: Button.PREVIOUS, 5: Button.NEXT, 6: Button.PEEK, 7: Button.PEEK}
    _BUTTONS |= {8: Button.CHAT, 9: Button.MENU, 10: Button.REACT, 11: Button.REACT}
    _DPAD = dict(enumerate(_CROSS, 12))
    _start, _open = pygame.joystick.init, pygame.Joystick
else:
    from pygame._sdl2 import controller

    _ADDED, _REMOVED = pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED
    _DOWN, _UP = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    _AXIS, _AXIS_RANGE = pygame.CONTROLLERAXISMOTION, 32768
    _BUTTONS = _FACE | {4: Button.CHAT, 6: Button.MENU, 9: Button.PREVIOUS, 10: Button.NEXT}
    _BUTTONS |= {7: Button.REACT, 8: Button.REACT}
    _DPAD = dict(enumerate(_CROSS, 11))
    _start, _open = controller.init, controller.Controller


@dataclass
class Pad:
    device: Any
    model: str
    hand: Hand | None = None
    axes: dict[int, float] = field(default_factory=dict)
    heading: Direction | None = None
    tilted: bool = False  # the heading is the stick's, and not the cross's
    repeat_at: float = 0


class Pads:
    """A pad gets a hand of its own by pressing Start. A lone pad may instead share the keyboard's."""

    def __init__(self, hands: list[Hand]) -> None:
        _start()
        self._hands = hands
        self._pads: dict[int, Pad] = {}
        self._unplugged: list[Pad] = []
        self.in_room = False
        self.keyboard_in_use = False  # or the mouse, or the touch screen
        self.news: list[str] = []  # for the players; the app empties it

    def hand_of(self, instance: int) -> Hand | None:
        return self._pads[instance].hand

    def holds(self, hand: Hand) -> bool:
        return hand in self._held

    def forget_unplugged(self) -> None:
        """Between rooms, so that nobody gives a seat to a pad that has gone."""
        gone, self._unplugged = [pad.hand for pad in self._unplugged], []
        self._hands[1:] = [hand for hand in self._hands[1:] if hand not in gone]

    def rumble(self, hand: Hand, low: float, high: float, ms: int) -> None:
        for pad in self._pads.values():
            if pad.hand is hand:
                pad.device.rumble(low, high, ms)

    def translate(self, event: Event, now: float) -> Iterator[Intent]:
        if event.type == _ADDED:
            self._plug(event.device_index)
        elif event.type == _REMOVED:
            self._unplug(event.instance_id)
        elif event.type in (_DOWN, _UP, _AXIS) and (pad := self._pads.get(event.instance_id)):
            if pad.hand is None and event.type == _DOWN and not self._claim(pad, _BUTTONS.get(event.button)):
                return
            tilted = event.type == _AXIS and event.axis < 2 and abs(event.value / _AXIS_RANGE) > STEP_AT
            if pad.hand is None and tilted and not self._held:
                self._claim(pad, None)
            if pad.hand is None:
                return
            if event.type == _AXIS:
                yield from self._axis(pad, pad.hand, event.axis, event.value / _AXIS_RANGE)
            elif event.button in _DPAD:
                direction = _DPAD[event.button]
                if event.type == _DOWN or pad.heading == direction:
                    yield from self._head(pad, pad.hand, direction if event.type == _DOWN else None, now)
            elif event.button in _BUTTONS:
                yield from _button(pad.hand, _BUTTONS[event.button], event.type == _DOWN)

    def repeats(self, now: float) -> Iterator[Intent]:
        """After a frame's events, since a stick's two axes are reported one at a time."""
        for pad in self._pads.values():
            if pad.hand:
                yield from self._stick(pad, pad.hand, now)
            if pad.hand and pad.heading and now >= pad.repeat_at:
                pad.repeat_at = now + REPEAT_EVERY
                yield Step(pad.hand, *pad.heading)

    def _plug(self, index: int) -> None:
        try:
            joystick, device = pygame.Joystick(index), _open(index)
        except pygame.error:  # pulled out again before we got here
            return
        if joystick.get_instance_id() not in self._pads:
            # Pads have no serial number here, so one of the same model is taken to be the one that left.
            before = next((pad for pad in self._unplugged if pad.model == joystick.get_guid()), None)
            if before:
                self._unplugged.remove(before)
            self._pads[joystick.get_instance_id()] = Pad(
                device, joystick.get_guid(), before.hand if before else None
            )

    def _unplug(self, instance: int) -> None:
        if (pad := self._pads.pop(instance, None)) and pad.hand:
            pad.hand.held.clear()
            pad.hand.stick = (0, 0)
            self._unplugged.append(pad)
            if pad.hand.seat and pad.hand.device == "pad":
                self.news.append("A gamepad was disconnected. Its seat is kept until it is back.")

    @property
    def _held(self) -> list[Hand]:
        return [pad.hand for pad in self._pads.values() if pad.hand]

    def _claim(self, pad: Pad, button: Button | None) -> bool:
        """Give the pad a hand if it may have one. True if the press should also count as itself."""
        first, held = self._hands[0], self._held
        slot = min(set(range(MAX_PLAYERS + 1)) - {hand.slot for hand in self._hands})
        beside_keyboard = button is Button.MENU and self.keyboard_in_use and first.seat and slot < MAX_PLAYERS
        if held and button is not Button.MENU:
            self.news.append("Press Start to join")
        elif self._unplugged:
            pad.hand = self._unplugged.pop(0).hand
            return button is not Button.MENU
        elif first not in held and not beside_keyboard:
            pad.hand = first
        elif slot < MAX_PLAYERS:
            pad.hand = Hand(slot, "pad")
            self._hands.append(pad.hand)
            if not self.in_room:
                self.news.append(f"Player {len(self._hands)} is in")
            return self.in_room
        else:
            self.news.append(f"One screen has room for {MAX_PLAYERS} players. Others can join from a phone.")
        return True

    def _axis(self, pad: Pad, hand: Hand, axis: int, value: float) -> Iterator[Intent]:
        pad.axes[axis] = value
        if axis in (4, 5):
            yield from _button(hand, Button.PEEK, max(pad.axes.get(4, 0), pad.axes.get(5, 0)) > 0.4)

    def _stick(self, pad: Pad, hand: Hand, now: float) -> Iterator[Intent]:
        before, x, y = hand.stick, pad.axes.get(0, 0), pad.axes.get(1, 0)
        hand.stick = (x, y) if x * x + y * y > DEAD_ZONE**2 else (0, 0)
        if hand.stick != before:
            if max(abs(x), abs(y)) > STEP_AT:
                # It leans to the way it was going, or a stick held on a diagonal would stutter.
                lean = 1 if pad.heading is None else 2 if pad.heading[0] else 0.5
                heading = ((x > 0) - (x < 0), 0) if abs(x) * lean > abs(y) else (0, (y > 0) - (y < 0))
                pad.tilted = True
                yield from self._head(pad, hand, heading, now)
            elif pad.tilted and max(abs(x), abs(y)) < STEP_AT - 0.15:
                pad.heading, pad.tilted = None, False

    @staticmethod
    def _head(pad: Pad, hand: Hand, heading: Direction | None, now: float) -> Iterator[Intent]:
        if heading != pad.heading:
            pad.heading, pad.repeat_at = heading, now + REPEAT_AFTER
            if heading:
                hand.device = "pad"
                yield Step(hand, *heading)


def _button(hand: Hand, button: Button, down: bool) -> Iterator[Intent]:
    if down and button not in hand.held:
        hand.device = "pad"
        hand.held.add(button)
        yield Press(hand, button)
    elif not down and button in hand.held:
        hand.held.discard(button)
        yield Release(hand, button)
