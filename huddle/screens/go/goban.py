"""The wooden board and what lies on it, at any size."""

from collections.abc import Collection, Iterator, Sequence

from pygame import Surface

from games.go.board import SIZE
from games.go.model import COLUMNS, OTHER, Spot
from huddle.ui import shapes
from huddle.ui.box import Box, Point
from huddle.ui.cache import sprite
from huddle.ui.motion import overshoot
from huddle.ui.theme import INK, TAN, Colour, mix
from huddle.ui.ui import Ui

WOOD = mix(TAN, (255, 226, 160), 0.45)
LINES = mix(WOOD, (84, 44, 20), 0.72)
_STARS = ((2, 2), (6, 2), (4, 4), (2, 6), (6, 6))
FLAT: dict[str, Colour] = {"B": (40, 34, 60), "W": (255, 252, 246)}
# The lit side, the shaded side, the lip, and how bright the glint is.
_SHADES = {"B": ("#5b5378", "#231d36", "#110d1f", 0.3), "W": ("#ffffff", "#efe8e0", "#b9aca6", 1)}


@sprite
def stone(colour: str, size: int) -> Surface:
    lit, shaded, lip, glint = _SHADES[colour]
    body = (
        '<defs><radialGradient id="light" gradientUnits="userSpaceOnUse" cx="36" cy="28" r="56">'
        f'<stop offset="0" stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/>'
        "</radialGradient></defs>"
        '<circle cx="50" cy="53.5" r="46" fill="#3c1e0a" opacity="0.25"/>'
        f'<circle cx="50" cy="50" r="46" fill="{lip}"/>'
        '<ellipse cx="50" cy="47.5" rx="45" ry="43.5" fill="url(#light)"/>'
        f'<path d="M21 37a32 32 0 0 1 17-18" fill="none" stroke="#fff" stroke-width="6" opacity="{glint}"/>'
    )
    return shapes.svg(shapes.drawing(body), size, size)


def _claim(colour: str, size: int) -> Surface:
    return shapes.slab(size, size, round(size * 0.28), FLAT[colour], round(size * 0.12))


def draw_stone(ui: Ui, colour: str, centre: Point, size: float) -> None:
    ui.image(stone(colour, ui.px(size)), centre)


def draw_badge(ui: Ui, colour: str, centre: Point, size: float) -> None:
    """A stone on a scrap of wood, so that both colours show in every theme."""
    ui.disc(centre, size, WOOD)
    draw_stone(ui, colour, centre, size * 0.84)


def stones_in(rows: Sequence[str]) -> Iterator[tuple[Spot, str]]:
    return (((x, y), colour) for y, row in enumerate(rows) for x, colour in enumerate(row) if colour != ".")


class Goban:
    """A board of `across` by `down` points, as large as fits in the middle of `box`."""

    def __init__(self, ui: Ui, box: Box, across: int = SIZE, down: int = SIZE, *, lettered: bool = False):
        self._ui, self._across, self._down, self._lettered = ui, across, down, lettered
        rim = 1.1 if lettered else 0.24
        # In whole pixels, so that the lines are evenly spaced and sharp.
        self.pitch = (
            max(1, int(min(box.w / (across + rim), box.h / (down + rim + 0.1)) * ui.scale)) / ui.scale
        )
        self.box = box.centred(self.pitch * (across + rim), self.pitch * (down + rim + 0.1))
        margin = self.pitch * (1 + rim) / 2
        self._origin = ui.px(self.box.x + margin) / ui.scale, ui.px(self.box.y + margin) / ui.scale

    def at(self, spot: tuple[float, float]) -> Point:
        return self._origin[0] + spot[0] * self.pitch, self._origin[1] + spot[1] * self.pitch

    def nearest(self, point: Point | None) -> Spot | None:
        if point is None or not self.box.contains(point):
            return None
        x, y = (round((point[axis] - self._origin[axis]) / self.pitch) for axis in (0, 1))
        return min(self._across - 1, max(0, x)), min(self._down - 1, max(0, y))

    def draw_wood(self) -> None:
        inputs = self.pitch, self._across, self._down, self._lettered
        self._ui.reuse(("wood", self.box), inputs, self._paint_wood)

    def _paint_wood(self) -> None:
        ui, pitch = self._ui, self.pitch
        ui.slab(self.box, WOOD, pitch * 0.42, pitch * 0.13)
        for x in range(self._across):
            self._rule((x, 0), (x, self._down - 1), LINES, 0.03)
        for y in range(self._down):
            self._rule((0, y), (self._across - 1, y), LINES, 0.03)
        for spot in _STARS if self._down == SIZE else ():
            ui.disc(self.at(spot), pitch * 0.19, LINES)
        for index, letter in enumerate(COLUMNS if self._lettered else ""):
            for text, beside in (letter, (index, -0.75)), (str(SIZE - index), (-0.75, index)):
                ui.text(text, Box.around(self.at(beside), pitch * 0.5), 14, mix(LINES, INK, 0.5), "centre")

    def draw_crosshair(self, spot: Spot, colour: Colour) -> None:
        """Shows which point is meant while a finger hides it."""
        self._rule((spot[0], 0), (spot[0], self._down - 1), colour, 0.08)
        self._rule((0, spot[1]), (self._across - 1, spot[1]), colour, 0.08)

    def draw_stone(self, at: Point, colour: str, alpha: float = 1, zoom: float = 1) -> None:
        self._ui.image(stone(colour, self._ui.px(self.pitch * 1.03)), at, alpha, zoom)

    def draw_stones(self, rows: Sequence[str], dead: Collection[Spot] = ()) -> None:
        for spot, colour in stones_in(rows):
            self.draw_stone(self.at(spot), colour, 0.45 if spot in dead else 1)

    def draw_last(self, at: Point, colour: str, alpha: float = 1) -> None:
        ring = mix(FLAT[OTHER[colour]], FLAT[colour], 0.1)
        self._ui.disc(at, self.pitch * 0.42, ring, self.pitch * 0.07, alpha)

    def draw_territory(
        self, rows: Sequence[str], territory: Sequence[str], before: Sequence[str] = (), age: float = 0
    ) -> None:
        """A square on each point that is owned but not stood on. Those not owned `before` pop in."""
        ui = self._ui
        for (x, y), owner in stones_in(territory):
            if owner != rows[y][x]:
                new = before and before[y][x] != owner
                grown = overshoot(ui.motion.span(age, 200, 14 * (x + y))) if new else 1
                ui.image(_claim(owner, ui.px(self.pitch * 0.36)), self.at((x, y)), zoom=round(grown * 8) / 8)

    def _rule(self, start: Spot, end: Spot, colour: Colour, weight: float) -> None:
        (left, top), (right, bottom) = self.at(start), self.at(end)
        pixel = 1 / self._ui.scale
        width = max(1, self._ui.px(self.pitch * weight))
        back = width // 2 * pixel
        self._ui.fill(
            Box(left - back, top - back, right - left + width * pixel, bottom - top + width * pixel), colour
        )
