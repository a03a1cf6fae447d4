"""Anti-aliased sprites at their real pixel size."""

import io
import math
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Surface

from huddle.ui.cache import sprite
from huddle.ui.theme import Colour, mix


def blank(w: int, h: int, colour: Colour = (0, 0, 0)) -> Surface:
    surface = Surface((max(1, w), max(1, h)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@sprite
def disc(size: int, colour: Colour, stroke: int = 0) -> Surface:
    def circle(r: float) -> str:
        return f"M{size / 2 - r} {size / 2}a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0z"

    size = max(1, size)
    path = circle(size / 2) + (circle(size / 2 - stroke) if 0 < 2 * stroke < size else "")
    return tinted(svg(drawing(f'<path d="{path}" fill-rule="evenodd"/>', size, size), size, size), colour)


def tinted(black: Surface, colour: Colour) -> Surface:
    """Its clear pixels have the colour too, so that pieces join and scale with no dark fringe."""
    surface = blank(*black.size, colour)
    surface.blit(black, special_flags=pygame.BLEND_RGBA_MAX)
    return surface


def _stroked(path: str, w: int, h: int, width: int, colour: Colour) -> Surface:
    body = f'<path d="{path}" fill="none" stroke="#000" stroke-width="{width}"/>'
    return tinted(_rasterized(drawing(body, w, h), w, h), colour)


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


def _slab(w: int, h: int, radius: int, colour: Colour, lip: int) -> Surface:
    surface = _rounded(w, h, radius, lip_colour(colour) if lip else colour)
    if lip:
        surface.blit(_rounded(w, h - lip, radius, colour))
    return surface


@sprite
def slab_end(w: int, radius: int, colour: Colour, lip: int, low: bool) -> Surface:
    whole = _slab(w, 2 * radius + lip, radius, colour, lip)
    return whole.subsurface(0, radius * low, w, radius + lip * low).copy()


slab = sprite(_slab)
outline = sprite(_rounded)


@sprite
def outline_end(w: int, radius: int, colour: Colour, stroke: int, low: bool) -> Surface:
    return _rounded(w, 2 * radius, radius, colour, stroke).subsurface(0, radius * low, w, radius).copy()


@sprite
def capsule(dx: int, dy: int, width: int, colour: Colour) -> Surface:
    """A line with round ends, in the middle of its sprite."""
    w, h = abs(dx) + width + 2, abs(dy) + width + 2
    return _stroked(f"M{(w - dx) / 2} {(h - dy) / 2}l{dx or 0.1} {dy}", w, h, width, colour)


@lru_cache(maxsize=8)
def arc(size: int, stroke: int, turns: float, colour: Colour) -> Surface:
    """Clockwise from the top, with round ends. A timer never comes back to a value, so few are kept."""
    # Cut from a kept ring, which is several times as quick as rasterizing each step. The ends hide the cuts.
    surface, reach = disc(size, colour, stroke).copy(), (size - stroke) / 2
    if turns < 1:
        gone = [math.tau * (turns + (1 - turns) * step / 6) for step in range(7)]
        rim = [(size * (0.5 + math.sin(angle)), size * (0.5 - math.cos(angle))) for angle in gone]
        pygame.draw.polygon(surface, (*colour, 0), [(size / 2, size / 2), *rim])
    for angle in (0, turns * math.tau):
        at = round(reach * (1 + math.sin(angle))), round(reach * (1 - math.cos(angle)))
        surface.blit(disc(stroke, colour), at, special_flags=pygame.BLEND_RGBA_MAX)
    return surface


def _rasterized(source: str, w: int, h: int) -> Surface:
    """Only for our own drawings: players' text never goes into SVG."""
    size = max(1, w), max(1, h)
    if sys.platform == "emscripten":  # where pygame reads from paths only
        path = Path(tempfile.gettempdir(), "sprite.svg")
        path.write_text(source, "utf-8")
        return pygame.image.load_sized_svg(path, size).convert_alpha()
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert_alpha()


svg = sprite(_rasterized)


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
        # rotozoom smooths only between pixels, so an edge needs clear ones beyond it.
        padded = blank(surface.width + 4, surface.height + 4)
        padded.blit(surface, (2, 2), special_flags=pygame.BLEND_RGBA_MAX)
        return pygame.transform.rotozoom(padded, degrees, scale)
    return pygame.transform.smoothscale_by(surface, scale)


def backdrop(size: tuple[int, int], glow: Colour, edge: Colour) -> Surface:
    """A pool of light from above."""
    stops = (
        f'<stop offset="{at / 8}" stop-color="{css(mix(glow, edge, (at / 8) ** 0.85))}"/>' for at in range(9)
    )
    pool = (
        '<radialGradient id="pool" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="72" '
        f'gradientTransform="translate(48 24) scale(1.06 1)">{"".join(stops)}</radialGradient>'
        '<rect x="-1" y="-1" width="98" height="98" fill="url(#pool)"/>'
    )
    return pygame.transform.smoothscale(_rasterized(drawing(pool, 96, 96), 96, 96).convert(), size)
