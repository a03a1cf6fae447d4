"""Shows only the changed parts of a window. SDL can, but pygame offers it only for `display.set_mode`'s."""

import ctypes
import sys
from functools import cache
from itertools import chain

import pygame
from pygame import Rect


def show(window: pygame.Window, patches: list[Rect]) -> None:
    sdl = _sdl()
    handle = sdl and sdl.SDL_GetWindowFromID(window.id)
    rects = (ctypes.c_int * (4 * len(patches)))(*chain.from_iterable(patches))
    if not (sdl and handle) or sdl.SDL_UpdateWindowSurfaceRects(ctypes.c_void_p(handle), rects, len(patches)):
        window.flip()


@cache
def _sdl() -> ctypes.CDLL | None:
    """The copy that pygame has loaded. Windows knows it by name, and the others through what links to it."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl
