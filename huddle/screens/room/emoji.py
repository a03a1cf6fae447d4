"""The reactions' pictures. The bundled emoji font has only outlines."""

from huddle.room.actions import Emoji
from huddle.ui import shapes
from huddle.ui.theme import BLUE, GREEN, INK, LILAC, ORANGE, PINK, YELLOW

_INK, _BLUE, _GREEN, _LILAC, _ORANGE, _PINK, _YELLOW = map(
    shapes.css, (INK, BLUE, GREEN, LILAC, ORANGE, PINK, YELLOW)
)
_HEAD = f'<circle cx="50" cy="52" r="45" fill="#d99a12"/><circle cx="50" cy="48" r="45" fill="{_YELLOW}"/>'


def _filled(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def _stroked(path: str, colour: str = _INK, width: float = 6) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


_PICTURES: dict[Emoji, str] = {
    "laugh": _HEAD
    + _stroked("M24 39q9-13 18 0M58 39q9-13 18 0")
    + _filled("M25 52h50a25 28 0 0 1-50 0z", _INK)
    + _filled("M37 73q13-12 26 0-13 10-26 0z", _PINK)
    + _filled("M20 42q-19 6-18 18a8.5 8.5 0 0 0 16 2zM80 42q19 6 18 18a8.5 8.5 0 0 1-16 2z", _BLUE),
    "love": _filled("M50 26C64 2 97 12 96 42 95 66 72 84 50 96 28 84 5 66 4 42 3 12 36 2 50 26z", "#d63c62")
    + _filled("M50 22C64-2 97 8 96 38 95 61 72 79 50 90 28 79 5 61 4 38 3 8 36-2 50 22z", _PINK)
    + _stroked("M17 35q1-13 13-14", "#fff"),
    "wow": _HEAD
    + "".join(_dot(x, 39, 11, "#fff") + _dot(x, 39, 5.5, _INK) for x in (33, 67))
    + _stroked("M24 22q7-6 15-4M76 22q-7-6-15-4", width=4.5)
    + f'<ellipse cx="50" cy="70" rx="10" ry="13" fill="{_INK}"/>',
    "cry": _HEAD
    + _filled("M22 44h14v50a7 7 0 0 1-14-3zM78 44H64v50a7 7 0 0 0 14-3z", _BLUE)
    + _stroked("M19 41q10 7 21-2M81 41q-10 7-21-2")
    + _filled("M39 76a11 17 0 0 1 22 0q-11 3-22 0z", _INK),
    "fire": _filled("M47 2q31 15 28 42 7-3 9-11 24 58-34 65Q-4 92 20 32q3 10 9 12Q48 28 47 2z", "#f0582e")
    + _filled("M51 32q16 12 14 30 6-1 9-6 8 38-24 42-33-3-22-38 4 5 9 6 14-13 14-34z", _ORANGE)
    + _filled("M51 60q27 33-1 38-24-4 1-38z", _YELLOW),
    "party": _filled("M28 34 66 72 11 95q-9 2-6-7z", _LILAC)
    + _stroked("M24 55l21 21M16 73l11 11", _YELLOW, 7)
    + _stroked("M44 36q13-12 4-28", _PINK)
    + _stroked("M65 56q13-11 28-2", _BLUE)
    + _stroked("M57 44q5-13 15-13t12-15", _GREEN)
    + _dot(68, 12, 5, _YELLOW)
    + _dot(90, 36, 5, _ORANGE)
    + _dot(26, 16, 5, _BLUE)
    + _dot(84, 76, 5, _PINK),
}
PICTURES = {name: shapes.drawing(body) for name, body in _PICTURES.items()}
LABELS: dict[Emoji, str] = {
    "laugh": "Ha ha",
    "love": "Love it",
    "wow": "Wow",
    "cry": "Oh no",
    "fire": "On fire",
    "party": "Hooray",
}
