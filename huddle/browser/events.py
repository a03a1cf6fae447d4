"""The page's input, as the pygame events that a desktop would get."""

import pygame
from pygame import Event

_KEYS = {
    "Enter": pygame.K_RETURN,
    "Escape": pygame.K_ESCAPE,
    "Backspace": pygame.K_BACKSPACE,
    "Delete": pygame.K_DELETE,
    "Tab": pygame.K_TAB,
    "PageUp": pygame.K_PAGEUP,
    "PageDown": pygame.K_PAGEDOWN,
    **{f"Arrow{way}": getattr(pygame, f"K_{way.upper()}") for way in ("Left", "Right", "Up", "Down")},
    **{f"F{number}": getattr(pygame, f"K_F{number}") for number in (1, 2, 3, 4, 10)},
}
_FINGER = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}
_MOUSE = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}
_PADS = (
    pygame.JOYDEVICEADDED,
    pygame.JOYDEVICEREMOVED,
    pygame.JOYAXISMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
)


def pointer(size: tuple[int, int], phase: str, x: float, y: float, finger: int | None, force: float) -> Event:
    """`x` and `y` are in pixels."""
    if finger is None:
        return Event(_MOUSE[phase], pos=(x, y), button=pygame.BUTTON_LEFT)
    return Event(_FINGER[phase], x=x / size[0], y=y / size[1], finger_id=finger, pressure=force)


def key(name: str, down: bool, shift: bool = False) -> list[Event]:
    if name in _KEYS:
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        return [Event(kind, key=_KEYS[name], mod=pygame.KMOD_SHIFT * shift, unicode="")]
    return [Event(pygame.TEXTINPUT, text=name)] if down and len(name) == 1 else []


def from_pads() -> list[Event]:
    """Gamepads are all that SDL reads for itself."""
    return [event for event in pygame.event.get() if event.type in _PADS]
