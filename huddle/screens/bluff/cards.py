"""Bluff War's cards and hearts, as sprites."""

import pygame
from pygame import Surface

from games.bluff.model import ACE
from huddle.ui import shapes, typeset
from huddle.ui.box import Point
from huddle.ui.cache import sprite
from huddle.ui.theme import CREAM, INK, LILAC, YELLOW, Colour, mix
from huddle.ui.ui import Ui

ASPECT = 0.72
_RED: Colour = (206, 42, 84)
_BACK: Colour = (104, 70, 208)

HEART = "M50 92C20 70 4 52 4 32 4 6 38 0 50 26 62 0 96 6 96 32 96 52 80 70 50 92z"
_DIAMOND = "M50 2Q66 30 90 50 66 70 50 98 34 70 10 50 34 30 50 2z"
_SPADE = (
    "M50 2C72 24 95 38 95 58 95 80 66 86 55 70Q57 88 67 98H33Q43 88 45 70C34 86 5 80 5 58 5 38 28 24 50 2z"
)
_CLUB = "M33 38A22 22 0 1 1 67 38 22 22 0 1 1 55 70Q57 88 67 98H33Q43 88 45 70A22 22 0 1 1 33 38z"
# Suits count for nothing, so each value keeps one.
_SUITS = ((_DIAMOND, _RED), (_CLUB, INK), (_SPADE, INK), (HEART, _RED))
_MASK = (
    "M50 62C38 50 22 50 12 56 12 76 22 84 33 84 42 84 45 77 50 77S58 84 67 84"
    "C78 84 88 76 88 56 78 50 62 50 50 62zM23 65Q34 60 41 70 29 76 23 65zM77 65Q66 60 59 70 71 76 77 65z"
)


def rank(value: int) -> str:
    return {11: "J", 12: "Q", 13: "K", ACE: "A"}.get(value, str(value))


def _shape(path: str, colour: Colour, size: int) -> Surface:
    return shapes.svg(shapes.drawing(f'<path d="{path}" fill="{shapes.css(colour)}"/>'), size, size)


@sprite
def _card(value: int | None, h: int, colour: Colour) -> Surface:
    w, lip = round(h * ASPECT), max(2, round(h * 0.035))
    card = shapes.slab(w, h, round(h * 0.1), colour if value else _BACK, lip).copy()

    def stamp(mark: Surface, x: float, y: float) -> None:
        card.blit(mark, mark.get_rect(center=(round(w * x), round((h - lip) * y))))

    if value is None:
        line = shapes.css(mix(_BACK, LILAC, 0.7))
        art = (
            f'<rect x="8" y="8" width="84" height="118" rx="8" fill="none" stroke="{line}" stroke-width="3"/>'
            f'<path d="M50 20l7 9-7 9-7-9zM50 96l7 9-7 9-7-9z" fill="{line}"/>'
            f'<path d="{_MASK}" fill-rule="evenodd" fill="{shapes.css(YELLOW)}"/>'
        )
        stamp(shapes.svg(shapes.drawing(art, 100, 134), w, h - lip), 0.5, 0.5)
    else:
        suit, ink = _SUITS[value % 4]
        stamp(typeset.render(rank(value), "display", max(1, round(h * 0.46)), ink), 0.5, 0.5)
        for x, y in ((0.21, 0.15), (0.79, 0.85)):
            stamp(_shape(suit, ink, round(h * 0.15)), x, y)
    return card


@sprite
def _narrowed(card: Surface, twelfths: int) -> Surface:
    return pygame.transform.smoothscale(card, (max(1, card.width * twelfths // 12), card.height))


def card(
    ui: Ui,
    value: int | None,
    centre: Point,
    height: float,
    *,
    colour: Colour = CREAM,
    turned: float = 1,
    degrees: float = 0,
    alpha: float = 1,
) -> None:
    """None is face down. `turned` runs from 0, showing the back, to 1, showing the face."""
    face = _card(value if turned >= 0.5 else None, ui.px(height), colour)
    if 0 < turned < 1:
        face = _narrowed(face, round(abs(turned - 0.5) * 24))
    ui.image(face, centre, alpha, degrees=degrees)


def heart(ui: Ui, centre: Point, size: float, colour: Colour, zoom: float = 1, alpha: float = 1) -> None:
    ui.image(_shape(HEART, colour, ui.px(size)), centre, alpha, zoom)
