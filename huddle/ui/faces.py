"""A player's face: a shape and an expression, so that colour is never the only sign."""

import math

from pygame import Surface

from huddle.ui import shapes
from huddle.ui.cache import sprite
from huddle.ui.theme import INK, Colour


def _flower(petals: int, reach: float, size: float) -> str:
    angles = [petal * math.tau / petals for petal in range(petals)]
    return '<circle cx="50" cy="50" r="36"/>' + "".join(
        f'<circle cx="{50 + reach * math.sin(a):.1f}" cy="{50 - reach * math.cos(a):.1f}" r="{size}"/>'
        for a in angles
    )


_BODIES = (
    '<circle cx="50" cy="50" r="47"/>',
    '<rect x="6" y="6" width="88" height="88" rx="24"/>',
    _flower(7, 30, 19),
    '<path d="M7 50a43 45 0 0 1 86 0v40q-7 10-14 0-7-6-14 2t-15 0-15 0-14-2q-7 10-14 0z"/>',
    '<path d="M10 10q1-8 9-4l19 11q12-3 24 0l19-11q8-4 9 4l2 34q10 51-42 52Q-2 95 8 44z"/>',
    '<path d="M42 5q8-4 16 0l28 16q8 5 8 14v30q0 9-8 14L58 95q-8 4-16 0L14 79q-8-5-8-14V35q0-9 8-14z"/>',
    '<circle cx="50" cy="55" r="42"/><circle cx="19" cy="20" r="16"/><circle cx="81" cy="20" r="16"/>',
    '<path d="M50 2q44 26 44 58a44 37 0 0 1-88 0Q6 28 50 2z"/>',
    _flower(12, 37, 11.5),
    '<path d="M50 18C66-4 98 6 97 40 96 66 72 86 50 97 28 86 4 66 3 40 2 6 34-4 50 18z"/>',
    '<rect x="13" y="13" width="74" height="74" rx="20" transform="rotate(45 50 50)"/>',
    '<path d="M5 56a45 48 0 0 1 90 0v20q0 18-18 18H23Q5 94 5 76z"/>',
)
_ROBOT = (
    '<rect x="11" y="19" width="78" height="75" rx="18"/><rect x="47" y="6" width="6" height="16"/>'
    '<circle cx="50" cy="8" r="7"/><rect x="2" y="44" width="96" height="24" rx="6"/>'
)
_LINE = f'fill="none" stroke="{shapes.css(INK)}" stroke-width="4.5"'
_MOUTHS = (
    f'<path d="M39 66q11 11 22 0" {_LINE}/>',
    f'<path d="M38 64h24a12 13 0 0 1-24 0z" fill="{shapes.css(INK)}"/>',
    f'<path d="M41 69q12 6 20-4" {_LINE}/>',
    f'<ellipse cx="50" cy="70" rx="5.5" ry="6.5" fill="{shapes.css(INK)}"/>',
    f'<path d="M37 66q6.5 8 13 0 6.5 8 13 0" {_LINE}/>',
)
_EYES = "".join(
    f'<circle cx="{x}" cy="46" r="11.5" fill="#fff"/>'
    f'<circle cx="{x + 2}" cy="47" r="5.6" fill="{shapes.css(INK)}"/>'
    for x in (35, 65)
)
_ASLEEP = f'<path d="M26 47q9 8 18 0M56 47q9 8 18 0M44 70h12" {_LINE}/>'


@sprite
def face(index: int, colour: Colour, size: int, robot: bool = False, asleep: bool = False) -> Surface:
    """In layers, which a crowd of faces share, since rasterizing is most of the cost."""
    body = _ROBOT if robot else _BODIES[index % len(_BODIES)]
    mouth = f'<path d="M38 71h24" {_LINE}/>' if robot else _MOUTHS[index % len(_MOUTHS)]
    surface = shapes.tinted(shapes.svg(shapes.drawing(body), size, size), colour)
    for feature in (_ASLEEP,) if asleep else (_EYES, mouth):
        surface.blit(shapes.svg(shapes.drawing(feature), size, size))
    return surface
