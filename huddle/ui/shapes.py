"""Anti-aliased sprites at their real pixel size."""

import io
import math
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from huddle.ui.cache import sprite
from huddle.ui.theme import Colour, mix

Field = NDArray[np.floating]


def blank(w: int, h: int, colour: Colour = (0, 0, 0)) -> Surface:
    surface = Surface((max(1, w), max(1, h)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


def stencil(coverage: Field, colour: Colour) -> Surface:
    """`colour` wherever `coverage`, indexed [x, y], is above 0; opaque from 1."""
    surface = blank(coverage.shape[0], coverage.shape[1], colour)
    pygame.surfarray.pixels_alpha(surface)[:] = coverage.clip(0, 1) * 255
    return surface


def _offsets(size: int) -> tuple[Field, Field]:
    line = np.arange(size, dtype=np.float32) - np.float32((size - 1) / 2)
    return line[:, None], line[None, :]


@sprite
def disc(size: int, colour: Colour, stroke: int = 0) -> Surface:
    inside = size / 2 + 0.5 - np.hypot(*_offsets(max(1, size)))
    return stencil(np.minimum(inside, stroke + 1 - inside) if stroke else inside, colour)


def _rounded(w: int, h: int, radius: int, colour: Colour, stroke: int = 0) -> Surface:
    """Put together from a disc's quarters, so that a new size costs next to nothing."""
    surface, r = blank(w, h, colour), max(0, min(radius, w // 2, h // 2))
    if stroke:
        across, down = w - 2 * r, h - 2 * r
        strips = [(r, 0, across, stroke), (r, h - stroke, across, stroke)]
        strips += [(0, r, stroke, down), (w - stroke, r, stroke, down)]
    else:
        strips = [(r, 0, w - 2 * r, h), (0, r, w, h - 2 * r)]
    for strip in strips:
        surface.fill(colour, strip)
    corners = disc(2 * r, colour, stroke)
    for right in (0, 1):
        for low in (0, 1):
            at = (right * (w - r), low * (h - r))
            surface.blit(corners, at, (right * r, low * r, r, r), pygame.BLEND_RGBA_MAX)
    return surface


def lip_colour(colour: Colour) -> Colour:
    return mix(colour, (20, 10, 40), 0.38)


@sprite
def slab(w: int, h: int, radius: int, colour: Colour, lip: int) -> Surface:
    surface = _rounded(w, h, radius, lip_colour(colour) if lip else colour)
    if lip:
        surface.blit(_rounded(w, h - lip, radius, colour))
    return surface


outline = sprite(_rounded)


@sprite
def outline_end(w: int, radius: int, colour: Colour, stroke: int, low: bool) -> Surface:
    return _rounded(w, 2 * radius, radius, colour, stroke).subsurface(0, radius * low, w, radius).copy()


@sprite
def capsule(dx: int, dy: int, width: int, colour: Colour) -> Surface:
    """A line with round ends, in the middle of its sprite."""
    x = _offsets(abs(dx) + width + 2)[0] + np.float32(dx / 2)
    y = _offsets(abs(dy) + width + 2)[1] + np.float32(dy / 2)
    along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    return stencil(width / 2 + 0.5 - np.hypot(x - along * dx, y - along * dy), colour)


@lru_cache(maxsize=4)
def _dial(size: int, stroke: int) -> tuple[NDArray[np.uint8], Field]:
    x, y = _offsets(size)
    ring = pygame.surfarray.array_alpha(disc(size, (0, 0, 0), stroke))
    return ring, np.asfortranarray((np.arctan2(x, -y) / np.float32(math.tau)) % 1)


@lru_cache(maxsize=8)
def arc(size: int, stroke: int, turns: float, colour: Colour) -> Surface:
    """Clockwise from the top, with round ends. A timer never comes back to a value, so few are kept."""
    ring, angles = _dial(size, stroke)
    surface = blank(size, size, colour)
    pygame.surfarray.pixels_alpha(surface)[:] = ring * (angles <= turns)
    reach = (size - stroke) / 2
    for angle in (0, turns * math.tau):
        at = round(reach * (1 + math.sin(angle))), round(reach * (1 - math.cos(angle)))
        surface.blit(disc(stroke, colour), at, special_flags=pygame.BLEND_RGBA_MAX)
    return surface


@sprite
def svg(source: str, w: int, h: int) -> Surface:
    """Only for our own drawings: players' text never goes into SVG."""
    size = max(1, w), max(1, h)
    if sys.platform == "emscripten":  # where pygame reads from paths only
        path = Path(tempfile.gettempdir(), "sprite.svg")
        path.write_text(source, "utf-8")
        return pygame.image.load_sized_svg(path, size).convert_alpha()
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert_alpha()


def drawing(body: str, w: int = 100, h: int = 100) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="0 0 {w} {h}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{body}</g></svg>'
    )


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@sprite
def transformed(surface: Surface, scale: float, degrees: int) -> Surface:
    if degrees:
        return pygame.transform.rotozoom(surface, degrees, scale)
    return pygame.transform.smoothscale_by(surface, scale)


def backdrop(size: tuple[int, int], glow: Colour, edge: Colour) -> Surface:
    """A pool of light from above."""
    x, y = np.linspace(-1, 1, 96)[:, None], np.linspace(-0.45, 1.35, 96)[None, :]
    fade = (np.hypot(x * 0.85, y) / 1.35).clip(0, 1)[..., None] ** 0.85
    small = pygame.surfarray.make_surface(
        (np.array(glow) * (1 - fade) + np.array(edge) * fade).astype(np.uint8)
    )
    return pygame.transform.smoothscale(small.convert(), size)
