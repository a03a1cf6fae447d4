"""Layout is cutting boxes from boxes. Lengths are points: 1 px on a plain phone, 1.75 px on a 1080p TV."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
_new = tuple.__new__  # twice as quick as calling the class, and a pass makes hundreds


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(centre: Point, w: float, h: float | None = None) -> "Box":
        h = w if h is None else h
        return _new(Box, (centre[0] - w / 2, centre[1] - h / 2, w, h))

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.w and 0 <= point[1] - self.y < self.h

    def moved(self, dx: float, dy: float) -> "Box":
        return _new(Box, (self.x + dx, self.y + dy, self.w, self.h))

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return _new(Box, (self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy))

    def centred(self, w: float, h: float) -> "Box":
        """At most so big, in the middle."""
        x, y, across, down = self
        w, h = min(w, across), min(h, down)
        return _new(Box, (x + across / 2 - w / 2, y + down / 2 - h / 2, w, h))

    def square(self) -> "Box":
        return Box.around(self.centre, min(self.w, self.h))

    def overlap(self, other: "Box") -> "Box":
        (x, y, w, h), (left, top, across, down) = self, other
        right, bottom, x, y = min(x + w, left + across), min(y + h, top + down), max(x, left), max(y, top)
        return _new(Box, (x, y, max(0, right - x), max(0, bottom - y)))

    def cut_top(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The piece cut off and the rest, as with the other three."""
        x, y, w, h = self
        return _new(Box, (x, y, w, size)), _new(Box, (x, y + size + gap, w, h - size - gap))

    def cut_bottom(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _new(Box, (x, y + h - size, w, size)), _new(Box, (x, y, w, h - size - gap))

    def cut_left(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _new(Box, (x, y, size, h)), _new(Box, (x + size + gap, y, w - size - gap, h))

    def cut_right(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _new(Box, (x + w - size, y, size, h)), _new(Box, (x, y, w - size - gap, h))

    def columns(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        return [_new(Box, (x, self.y, w, self.h)) for x, w in _divide(self.x, self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        return [_new(Box, (self.x, y, self.w, h)) for y, h in _divide(self.y, self.h, shares, gap)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Row by row."""
        across = _divide(self.x, self.w, columns, gap)
        return [_new(Box, (x, y, w, h)) for y, h in _divide(self.y, self.h, rows, gap) for x, w in across]


def _divide(
    start: float, length: float, shares: int | Sequence[float], gap: float
) -> list[tuple[float, float]]:
    shares = [1] * shares if isinstance(shares, int) else shares
    unit = (length - gap * (len(shares) - 1)) / (sum(shares) or 1)
    spans = []
    for share in shares:
        spans.append((start, share * unit))
        start += share * unit + gap
    return spans
