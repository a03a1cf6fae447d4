"""Two blends that take pygame, in WebAssembly, many times what they take the page."""

from pygame import Rect, Surface

from huddle.ui.theme import Colour
from net.browser.page import call

_WORTH_A_CALL = 5000  # pixels


def shade(window: Surface, colour: Colour, area: Rect) -> None:
    call("stage.shade", window._pixels_address, window.width, tuple(area), colour)


def fade(window: Surface, sprite: Surface, at: tuple[int, int], alpha: int) -> bool:
    """False if pygame had better do it."""
    area = window.get_clip().clip(at, sprite.size)
    if area.w * area.h < _WORTH_A_CALL or not sprite.get_masks()[3]:
        return False
    pitch = sprite.get_pitch()
    corner = sprite._pixels_address + (area.y - at[1]) * pitch + (area.x - at[0]) * 4
    red_at = sprite.get_shifts()[0]
    call("stage.fade", window._pixels_address, window.width, tuple(area), corner, pitch // 4, red_at, alpha)
    return True
