"""The drawing: strokes on a square of paper, and the actions that change them."""

from dataclasses import dataclass, replace
from typing import ClassVar

from games.game import Action, Refusal, check_range
from games.sketchit.rope import Items, spliced

SIDE = 1000
ERASER = 14  # the colours come before it
FULL_PRESSURE = 100
# Ninety seconds at 240 points a second is 21,600 points; at 10 taps a second, 900 strokes.
MAX_POINTS = 30_000
MAX_STROKES = 3_000

Point = tuple[int, int]


@dataclass(frozen=True)
class Stroke:
    id: int
    color: int
    width: int
    pts: Items[Point]
    pressure: Items[int] = ()  # one for each point, or none

    def extended(self, more: "Stroke") -> "Stroke":
        if bool(self.pressure) != bool(more.pressure):
            raise Refusal("invalid", "A stroke has pressure for all of its points or for none")
        pts = spliced(self.pts, len(self.pts), more.pts)
        pressure = self.pressure and spliced(self.pressure, len(self.pressure), more.pressure)
        return Stroke(self.id, self.color, self.width, pts, pressure)


@dataclass(frozen=True)
class Draw(Stroke, Action):
    """Begin a stroke, or extend the one with this id in the colour and width that it began with."""

    type: ClassVar[str] = "sketchStroke"

    def __post_init__(self) -> None:
        check_range("id", self.id, 0, 1 << 52)
        check_range("color", self.color, 0, ERASER)
        check_range("width", self.width, 1, 100)
        check_range("The number of points", len(self.pts), 1, MAX_POINTS)
        for x, y in self.pts:
            check_range("x", x, 0, SIDE)
            check_range("y", y, 0, SIDE)
        if self.pressure and len(self.pressure) != len(self.pts):
            raise Refusal("invalid", "pressure must have one value for each point")
        for pressure in self.pressure:
            check_range("pressure", pressure, 0, FULL_PRESSURE)


@dataclass(frozen=True)
class Undo(Action):
    type: ClassVar[str] = "sketchUndo"


@dataclass(frozen=True)
class Clear(Action):
    type: ClassVar[str] = "sketchClear"


@dataclass(frozen=True)
class Canvas:
    strokes: Items[Stroke] = ()
    point_count: int = 0
    next_id: int = 0  # above every id used so far
    wiped: Items[Stroke] = ()  # what Clear took, kept for Undo until the next stroke

    def drawn(self, draw: Draw) -> "Canvas":
        strokes, at = self.strokes, self._index(draw.id)
        if at is None:
            begun = Stroke(draw.id, draw.color, draw.width, draw.pts, draw.pressure)
            strokes = spliced(strokes, len(strokes), (begun,))
        else:
            strokes = spliced(strokes, at, (strokes[at].extended(draw), *strokes[at + 1 :]))
        point_count = self.point_count + len(draw.pts)
        if point_count > MAX_POINTS or len(strokes) > MAX_STROKES:
            raise Refusal("full", "The canvas is full. Undo or clear to draw more")
        return Canvas(strokes, point_count, max(self.next_id, draw.id + 1))

    def undone(self) -> "Canvas":
        if self.strokes:
            rest = spliced(self.strokes, len(self.strokes) - 1)
            return Canvas(rest, self.point_count - len(self.strokes[-1].pts), self.next_id)
        if self.wiped:
            return Canvas(self.wiped, sum(len(stroke.pts) for stroke in self.wiped), self.next_id)
        raise Refusal("invalid", "There is nothing to undo")

    def cleared(self) -> "Canvas":
        return replace(self, strokes=(), point_count=0, wiped=self.strokes or self.wiped)

    def _index(self, stroke_id: int) -> int | None:
        if stroke_id < self.next_id:
            for back, stroke in enumerate(reversed(self.strokes), 1):
                if stroke.id == stroke_id:
                    return len(self.strokes) - back
        return None
