"""Text to sprites, in pixels. Any string is safe here, and is only ever text."""

import importlib.util
import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from string import digits
from typing import Literal

import pygame
from pygame import Font, Surface

from games.text import UNPRINTABLE
from huddle.ui import shapes
from huddle.ui.cache import forget_sprites, sprite
from huddle.ui.theme import Colour

Face = Literal["display", "text"]

FONTS = Path(__file__).parent / "fonts"
_DISPLAY, _TEXT, _EMOJI = "LilitaOne.ttf", "Nunito-ExtraBold.ttf", "NotoEmoji-Bold.ttf"
# Which of pygame_gui's fonts to try, by where a character is in Unicode. The big ones load only when needed.
_NOTO = (
    (range(0x0590, 0x0600), "NotoSansHebrew-Bold.ttf"),
    (range(0x0600, 0x0780), "NotoSansArabic-Bold.ttf"),
    (range(0x10A0, 0x1100), "NotoSansGeorgian-Bold.ttf"),
    (range(0x3130, 0x3190), "NotoSansKR-Bold.ttf"),
    (range(0xAC00, 0xD7B0), "NotoSansKR-Bold.ttf"),
    (range(0x2E80, 0xFFF0), "NotoSansSC-Bold.otf"),
    (range(0x2E80, 0xFFF0), "NotoSansJP-Bold.otf"),
    (range(0x0080, 0x2E80), "NotoSans-Bold.ttf"),
)
_RIGHT_TO_LEFT = {"NotoSansHebrew-Bold.ttf": "Hebr", "NotoSansArabic-Bold.ttf": "Arab"}
_GLUE = re.compile("[\u0300-\u036f\u200c\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060-\u2064]")
ABSENT: dict[str, None] = {}  # the fonts that text has missed, in order. A browser fetches them.
_OPEN: dict[str, dict[int, Font]] = {}  # by name and size, the last used last
_SIZES_OPEN = 14
SMALLEST_TEXT = 14  # points: 24 px on a 1080p TV
CAP_HEIGHT = 0.71
LINE = 1.4  # a sprite's height, with the capitals in the middle of it


def font_path(name: str) -> Path | None:
    if (FONTS / name).exists():
        return FONTS / name
    package = importlib.util.find_spec("pygame_gui")
    path = Path(package.origin).parent / "data" / name if package and package.origin else None
    if path and path.exists():
        return path
    ABSENT[name] = None
    return None


def forget() -> None:
    """A font has come that was absent, so text may now look different."""
    ABSENT.clear()
    forget_sprites()
    for remembered in (_font_for, width, fit, wrap, setting):
        remembered.cache_clear()


def _font(name: str, size: int) -> Font:
    """Good until the next call. Opening takes ten times as long as resizing, so a few serve all sizes."""
    fonts = _OPEN.setdefault(name, {})
    if size in fonts:
        font = fonts.pop(size)
    elif len(fonts) >= _SIZES_OPEN:
        font = fonts.pop(next(iter(fonts)))
        font.point_size = size
    else:
        font = _open(name, size)
    fonts[size] = font
    return font


def _open(name: str, size: int) -> Font:
    font = Font(font_path(name), size)
    if script := _RIGHT_TO_LEFT.get(name):
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _probe(name: str, character: str) -> bytes:
    # After a space, since text of no width cannot be rendered.
    return pygame.image.tobytes(_font(name, 20).render(" " + character, True, "white"), "RGBA")


@cache
def _missing(name: str) -> bytes:
    return _probe(name, "\U0010fffd")


@lru_cache(maxsize=4096)
def _font_for(character: str, first: str) -> str | None:
    if character.isascii():
        return first
    fallbacks = [name for block, name in _NOTO if ord(character) in block]
    for name in (first, _TEXT, _EMOJI, *fallbacks):
        if font_path(name) and _probe(name, character) != _missing(name):
            return name
    return None


def _runs(text: str, face: Face) -> list[tuple[str, str]]:
    """Pieces of `text` from left to right, each with the font that has its characters."""
    first = _DISPLAY if face == "display" else _TEXT
    if text.isascii() and text.isprintable():
        return [(first, text)]
    marked: list[tuple[str, str]] = []
    for character in unicodedata.normalize("NFC", _INVISIBLE.sub("", UNPRINTABLE.sub(" ", text))):
        before = marked[-1][0] if marked else None
        if before and (_GLUE.match(character) or (character == " " and before in _RIGHT_TO_LEFT)):
            marked.append((before, character))
        else:
            name = _font_for(character, first)
            marked.append((name, character) if name else (first, "?"))
    return [(name, "".join(c for _, c in run)) for name, run in groupby(marked, key=lambda pair: pair[0])]


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    return sum(_font(name, size).size(run)[0] for name, run in _runs(text, face))


@sprite
def render(text: str, face: Face, size: int, colour: Colour) -> Surface:
    surface = shapes.blank(width(text, face, size), round(size * LINE), colour)
    x, baseline = 0, round(size * (LINE + CAP_HEIGHT) / 2)
    for name, run in _runs(text, face):
        font = _font(name, size)
        if advance := font.size(run)[0]:
            glyphs = font.render(run, True, colour)
            surface.blit(glyphs, (x, baseline - font.get_ascent()), special_flags=pygame.BLEND_RGBA_MAX)
            x += advance
    return surface


def _longest_fit(text: str, face: Face, size: int, room: int, suffix: str = "") -> int:
    if width(text + suffix, face, size) <= room:
        return len(text)
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle] + suffix, face, size) <= room else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def fit(text: str, face: Face, size: int, smallest: int, room: int) -> tuple[str, int]:
    """Shrink to fit the room, and past the smallest size cut the end off."""
    while (natural := width(text, face, size)) > room and size > smallest:
        size = max(smallest, min(size - 1, size * room // natural))
    if natural > room:
        # A number at the end stays if it can, since that is what tells two players of one name apart.
        tail = "…" + text[len(text.rstrip(digits)) :][-2:]
        tail = tail if _longest_fit(text, face, size, room, tail) > 1 else "…"
        text = text[: _longest_fit(text, face, size, room, tail)].rstrip() + tail
    return text, size


@lru_cache(maxsize=1024)
def wrap(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    lines = []
    while text:
        end = max(1, _longest_fit(text, face, size, room))
        if end < len(text) and (space := text.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return tuple(lines)


@lru_cache(maxsize=256)
def pixels(size: float, scale: float, text_scale: float) -> int:
    """The larger-text setting enlarges reading sizes and leaves headlines be."""
    return max(1, round((size if size > 24 else min(24, size * text_scale)) * scale))


@lru_cache(maxsize=2048)
def setting(
    text: str, face: Face, size: float, w: float, h: float, scale: float, text_scale: float
) -> tuple[str, int, int]:
    """What is left of the text, its size and its width, in pixels."""
    smallest = max(1, round(min(size, SMALLEST_TEXT) * scale))
    wanted = max(smallest, min(pixels(size, scale, text_scale), round(h * scale)))
    shown, fitted = fit(text, face, wanted, smallest, round(w * scale))
    return shown, fitted, max(1, width(shown, face, fitted))
