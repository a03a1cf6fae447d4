"""A real SDL controller with no hardware behind it, whose presses arrive as real events."""

import ctypes
from functools import cache
from pathlib import Path

import pygame

from tests.routes import route

BUTTONS = {"A": 0, "B": 1, "X": 2, "Y": 3, "Select": 4, "Start": 6, "LS": 7, "LB": 9, "RB": 10}
BUTTONS |= {"up": 11, "down": 12, "left": 13, "right": 14}
_GAME_CONTROLLER = 1
PLUGGED = []


_Rumble = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *(
            (name, ctypes.c_uint16)
            for name in ("version", "type", "axes", "buttons", "hats", "vendor", "product", "_")
        ),
        *((name, ctypes.c_uint32) for name in ("button_mask", "axis_mask")),
        *((name, ctypes.c_void_p) for name in ("name", "userdata", "update", "set_player_index")),
        ("rumble", _Rumble),
        *((name, ctypes.c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


@cache
def _sdl():
    """The copy that pygame has loaded, wherever its wheel keeps it on this system."""
    package = Path(pygame.__file__).parent
    patterns = ("../pygame_ce.libs/libSDL2-2*", ".dylibs/libSDL2-2*", "SDL2.dll")
    sdl = ctypes.CDLL(str(next(path for pattern in patterns for path in package.glob(pattern))))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    return sdl


def unplug_all():
    for pad in list(PLUGGED):
        pad.unplug()


class Gamepad:
    """Plugged in at once. Every pad is unplugged after each test."""

    def __init__(self, stand):
        self.stand = stand
        self.rumbles = []  # the strengths that SDL has set its motor to
        self._motor = _Rumble(self._rumble)
        self.plug()

    def plug(self):
        description = _Description(1, _GAME_CONTROLLER, 6, 15, rumble=self._motor)
        index = _sdl().SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self._handle = ctypes.c_void_p(_sdl().SDL_JoystickOpen(index))
        self.instance = _sdl().SDL_JoystickInstanceID(self._handle)
        for trigger in (4, 5):
            _sdl().SDL_JoystickSetVirtualAxis(self._handle, trigger, -32768)
        PLUGGED.append(self)
        self.stand.tick(2)

    def _rumble(self, _, low, high):
        if low:
            self.rumbles.append(low / 65535)
        return 0

    def unplug(self):
        sdl = _sdl()
        ids = [sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl.SDL_NumJoysticks())]
        sdl.SDL_JoystickDetachVirtual(ids.index(self.instance))
        PLUGGED.remove(self)

    @property
    def hand(self):
        return self.stand.app.controls.pads.hand_of(self.instance)

    def set(self, button, down):
        _sdl().SDL_JoystickSetVirtualButton(self._handle, BUTTONS[button], int(down))

    def hold(self, button, down):
        if button == "RT":
            return self.trigger(down)
        self.set(button, down)
        return self.stand.tick()

    def press(self, *buttons):
        for button in buttons:
            self.hold(button, True)
            self.hold(button, False)

    def trigger(self, down):
        _sdl().SDL_JoystickSetVirtualAxis(self._handle, 5, 32767 if down else -32768)
        self.stand.tick()

    def stick(self, x, y):
        for axis, value in enumerate((x, y)):
            _sdl().SDL_JoystickSetVirtualAxis(self._handle, axis, int(value * 32767))
        self.stand.tick()

    def go_to(self, name):
        """Walk the focus to a target, by key or label, with the cross."""
        if self.hand is None:
            self.press("LB")
        route(self.stand.ui, self.hand, name, self.press)

    def choose(self, name):
        self.go_to(name)
        self.press("A")

    def write(self, text):
        """On the on-screen keyboard, which must be open."""
        for letter in text:
            self.press("Y") if letter == " " else self.choose(letter)
