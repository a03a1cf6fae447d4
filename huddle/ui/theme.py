"""Colours: the toys' own, which never change, and twenty themes for all around them."""

import colorsys
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
INK: Colour = (34, 24, 68)  # reads on every toy colour
CREAM: Colour = (255, 240, 214)
PINK: Colour = (255, 107, 139)
GREEN: Colour = (61, 220, 151)
BLUE: Colour = (76, 194, 255)
YELLOW: Colour = (255, 201, 60)
LILAC: Colour = (184, 146, 255)
ORANGE: Colour = (255, 148, 82)
TAN: Colour = (230, 180, 106)
PLAYER_COLOURS = (
    PINK,
    GREEN,
    BLUE,
    YELLOW,
    LILAC,
    ORANGE,
    (64, 224, 216),
    (255, 150, 225),
    (186, 226, 74),
    TAN,
)
MEDALS: tuple[Colour, ...] = (YELLOW, (203, 208, 226), (224, 152, 100))

# Yaru's accents, each with the hue and saturation of the room that it stands in.
ACCENTS: dict[str, tuple[Colour, int, float]] = {
    "orange": ((233, 84, 32), 256, 0.54),
    "bark": ((120, 120, 89), 40, 0.26),
    "sage": ((101, 123, 105), 140, 0.2),
    "olive": ((75, 133, 1), 100, 0.42),
    "viridian": ((3, 135, 91), 164, 0.62),
    "prussian green": ((48, 130, 128), 188, 0.56),
    "blue": ((0, 115, 229), 220, 0.6),
    "purple": ((119, 100, 216), 264, 0.46),
    "magenta": ((179, 76, 179), 296, 0.46),
    "red": ((218, 52, 80), 338, 0.5),
}
CONTRAST = 4.5


@dataclass(frozen=True, eq=False)
class Theme:
    dark: bool
    glow: Colour  # the middle of the backdrop
    edge: Colour  # its corners
    panel: Colour
    raised: Colour  # a plain button, or a row on a panel
    well: Colour  # a tray or a text field
    text: Colour
    dim: Colour
    accent: Colour  # white reads on it

    def legible(self, colour: Colour) -> Colour:
        """`colour` as text on any of this theme's surfaces."""
        return readable(colour, self.hardest)

    @cached_property
    def hardest(self) -> Colour:
        """The surface that is nearest to the text in brightness."""
        grounds = self.glow, self.edge, self.panel, self.raised, self.well
        return min(grounds, key=lambda ground: contrast(ground, self.text))

    @cached_property
    def gold(self) -> Colour:
        """For what stands out. No yellow reads on a light ground, so there it is the accent."""
        return self.legible(YELLOW if self.dark else self.accent)

    @cached_property
    def good(self) -> Colour:
        return self.legible(GREEN)

    @cached_property
    def bad(self) -> Colour:
        return self.legible(PINK)


@lru_cache(maxsize=512)
def mix(a: Colour, b: Colour, amount: float) -> Colour:
    return (
        round(a[0] + (b[0] - a[0]) * amount),
        round(a[1] + (b[1] - a[1]) * amount),
        round(a[2] + (b[2] - a[2]) * amount),
    )


def _hls(hue: float, lightness: float, saturation: float) -> Colour:
    r, g, b = colorsys.hls_to_rgb(hue, lightness, saturation)
    return round(r * 255), round(g * 255), round(b * 255)


def _luminance(colour: Colour) -> float:
    r, g, b = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)


def contrast(a: Colour, b: Colour) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def readable(colour: Colour, on: Colour) -> Colour:
    """The nearest shade of `colour` that has enough contrast with `on`."""
    limit = WHITE if contrast(WHITE, on) > contrast((0, 0, 0), on) else (0, 0, 0)
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in colour))
    # By lightness, since a pastel mixed with black turns to mud.
    shades = (
        _hls(hue, lightness + (limit[0] / 255 - lightness) * step / 100, saturation) for step in range(100)
    )
    return next((shade for shade in shades if contrast(shade, on) >= CONTRAST), limit)


@lru_cache(maxsize=512)
def lettering(on: Colour) -> Colour:
    return max(WHITE, INK, key=lambda colour: contrast(colour, on))


@cache
def theme(accent: str = "orange", dark: bool = True) -> Theme:
    colour, hue, saturation = ACCENTS[accent]

    def tone(lightness: float, vividness: float = 1) -> Colour:
        return _hls(hue / 360, lightness, min(1, saturation * vividness))

    button = readable(colour, WHITE)
    if dark:
        depth = 1 if 210 < hue < 350 else 0.72  # greens and yellows look lighter than they are
        raised = tone(0.33 * depth, 0.68)
        dim = readable(tone(0.78, 0.85), raised)
        glow, panel = tone(0.255 * depth, 1.05), tone(0.225 * depth, 0.8)
        return Theme(True, glow, tone(0.085), panel, raised, tone(0.11), (255, 248, 240), dim, button)
    vivid = 1 if 210 < hue < 350 else 0.6  # or a pale green would glare
    well, edge = tone(0.85, 0.9 * vivid), tone(0.87, 1.2 * vivid)
    dim = readable(readable(tone(0.4, 0.6), well), edge)
    return Theme(
        False, tone(0.95, 1.5 * vivid), edge, WHITE, tone(0.91, 1.1 * vivid), well, tone(0.17), dim, button
    )
