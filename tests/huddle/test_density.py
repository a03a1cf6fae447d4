"""On macOS and Wayland a scaled display gives a window more pixels than its pointer has positions."""

from contextlib import closing

import pygame
import pytest

from huddle.app import App
from huddle.desktop.options import Options
from huddle.desktop.platform import Desktop
from huddle.desktop.store import Store
from huddle.desktop.window import Window


@pytest.mark.parametrize("scale", [1.5, 2])
def test_every_pixel_is_drawn_and_a_click_in_the_far_corner_lands(tmp_path, monkeypatch, scale):
    options = Options((), None, True, False, tmp_path)
    pygame.display.init()
    pixels = pygame.display.set_mode((int(1280 * scale), int(720 * scale)))
    monkeypatch.setattr(Window, "surface", pixels)
    monkeypatch.setattr(Window, "show", lambda *_: None)
    with closing(Desktop(options, Store(options), (1280, 720), True)) as desktop:
        app = App(desktop)
        app.frame([], 0)
        assert (app.ui.box.w * app.ui.scale, app.ui.box.h * app.ui.scale) == pytest.approx(pixels.size)
        (corner,) = (target.box for target in app.ui.targets if target.label == "Settings")
        at = [n * app.ui.scale / scale for n in corner.centre]
        assert 1100 < at[0] < 1280 and 600 < at[1] < 720
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        app.frame([pygame.Event(kind, pos=at, button=1) for kind in kinds], 20)
        assert "Volume" in [line.text for line in app.ui.written]
        desktop.frame._window.destroy()
