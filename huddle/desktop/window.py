"""The window: fullscreen or not, on a chosen monitor, and drawn at the display's own pixels."""

import os

import pygame
from pygame import Event, Rect, Surface

from huddle.desktop import patches
from huddle.errors import Fatal

SMALLEST = (360, 360)
_ON_MONITOR = 0x2FFF0000  # SDL's position that means "centred", plus the monitor's index
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches a smaller picture
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # the TV stays up while the laptop is used
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_IME_SHOW_UI": "1",
}


class Window:
    def __init__(self, size: tuple[int, int] | None, fullscreen: bool, monitor: int) -> None:
        for hint, value in _HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            pygame.display.init()
            # With no display, SDL quietly picks a driver that shows nothing.
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            monitor = monitor if 0 <= monitor < self.monitors else 0
            whole = pygame.display.get_desktop_sizes()[monitor]
            self._windowed_size = size or (whole[0] * 2 // 3, whole[1] * 2 // 3)
            self._window = pygame.Window(
                "Huddle",
                whole if fullscreen else self._windowed_size,
                _ON_MONITOR | monitor,
                fullscreen_desktop=fullscreen,
                resizable=True,
                allow_high_dpi=True,
            )
        except pygame.error as error:
            raise Fatal(f"Huddle cannot open a window ({error}), but `huddle pipe` needs none.") from None
        self._window.minimum_size = SMALLEST
        self.fullscreen, self._monitor = fullscreen, monitor

    @property
    def monitors(self) -> int:
        return pygame.display.get_num_displays()

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to a unit of the desktop, which macOS and Wayland measure windows and pointers in."""
        return self.surface.width / self._window.size[0]

    def place(self, fullscreen: bool, monitor: int) -> None:
        monitor = monitor if 0 <= monitor < self.monitors else 0
        if (fullscreen, monitor) == (self.fullscreen, self._monitor):
            return
        window = self._window
        if not self.fullscreen:
            self._windowed_size = window.size
        window.set_windowed()
        window.size = pygame.display.get_desktop_sizes()[monitor] if fullscreen else self._windowed_size
        window.position = _ON_MONITOR | monitor
        if fullscreen:
            window.set_fullscreen(desktop=True)
        self.fullscreen, self._monitor = fullscreen, monitor

    def to_pixels(self, event: Event) -> None:
        if event.type in _MOUSE and (density := self.density) != 1:
            event.pos = event.pos[0] * density, event.pos[1] * density

    def type_at(self, field: Rect) -> None:
        """Where an input method shows its candidates."""
        density = self.density
        pygame.key.set_text_input_rect([n / density for n in field])

    def set_icon(self, icon: Surface) -> None:
        self._window.set_icon(icon)

    def show(self, changed: list[Rect]) -> None:
        patches.show(self._window, changed)
