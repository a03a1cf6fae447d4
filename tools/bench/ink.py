"""SketchIt's ink: stroke outlines against PyPI's perfect-freehand, and the cost of one more point."""

import math
from collections.abc import Callable
from time import process_time

import numpy as np
from perfect_freehand import get_stroke

from games.sketchit.canvas import MAX_POINTS, MAX_STROKES, Canvas, Draw, Point
from huddle.screens.sketchit.freehand import outline
from huddle.screens.sketchit.paper import Paper

WIDTH = 16
PIXELS = 900  # the canvas at 1080p
ADDED = 200
REPEATS = 7


def scribble(count: int, phase: float = 0) -> tuple[Point, ...]:
    """A looping line that speeds up and slows down, with about 10 units between points."""
    times = (phase + step / 60 for step in range(count))
    return tuple(
        (
            round(500 + 330 * math.sin(1.3 * t) + 90 * math.sin(5.1 * t)),
            round(500 + 330 * math.cos(0.9 * t) + 90 * math.sin(4.3 * t)),
        )
        for t in times
    )


def polygon(pts: tuple[Point, ...]) -> np.ndarray:
    """The peer's result is a polygon. Huddle paints from the discs, but pays here for both edges too."""
    centres, radii = outline(pts, WIDTH)
    ahead = centres[2:] - centres[:-2]
    aside = ahead * 1j * (radii[1:-1] / (abs(ahead) + 1e-9))
    middle = centres[1:-1]
    return np.concatenate((centres[:1], middle + aside, centres[-1:], (middle - aside)[::-1]))


def _micros(work: Callable[[], object], times: int) -> float:
    start = process_time()
    for _ in range(times):
        work()
    return (process_time() - start) / times * 1e6


def _outlines(count: int) -> tuple[float, float]:
    pts, times = scribble(count), 10_000 // count
    ours = peer = math.inf
    for _ in range(REPEATS):
        ours = min(ours, _micros(lambda: polygon(pts), times * 10))
        peer = min(peer, _micros(lambda: get_stroke(pts, size=WIDTH, last=True), times))
    return ours, peer


class _Drawing:
    """A canvas of `strokes` strokes of `points` points, and its paper."""

    def __init__(self, strokes: int, points: int) -> None:
        self.start, self.paper = Canvas(), Paper(PIXELS)
        for number in range(strokes):
            self.start = self.start.drawn(Draw(number, number % 14, WIDTH, scribble(points, number)))
        self.paper.show(self.start.strokes)

    def point_cost(self, stroke_id: int) -> float:
        """Microseconds for the rules to take one point and the paper to show it."""
        line = scribble(2 * ADDED, 1)
        self.canvas = self.start.drawn(Draw(stroke_id, 0, WIDTH, line[:ADDED]))
        self.paper.show(self.canvas.strokes)
        points = iter(line[ADDED:])

        def add() -> None:
            self.canvas = self.canvas.drawn(Draw(stroke_id, 0, WIDTH, (next(points),)))
            self.paper.show(self.canvas.strokes)

        return _micros(add, ADDED)


def rows() -> list[tuple[str, str, str, str]]:
    """(measure, ours, peer, target), in CPU time, each the best of several runs taken in turn."""
    table = []
    for count in (100, 1_000, 5_000):
        ours, peer = _outlines(count)
        figure = f"{ours:,.0f} µs ({peer / ours:.1f} times as fast)"
        table.append((f"Stroke outline, {count:,} points", figure, f"{peer:,.0f} µs", "10 times as fast"))
    room = MAX_POINTS - 2 * ADDED
    drawings = {
        "on an empty canvas": (_Drawing(0, 0), 0),
        "on a full canvas": (_Drawing(MAX_STROKES - 1, room // MAX_STROKES), MAX_STROKES),
        "in the longest stroke": (_Drawing(1, room), 0),
    }
    costs = [[drawing.point_cost(stroke) for drawing, stroke in drawings.values()] for _ in range(3)]
    best = np.min(costs, axis=0)
    for where, cost in zip(drawings, best, strict=True):
        figure = f"{cost:,.0f} µs ({cost / best[0]:.2f} of empty)"
        table.append((f"A new point {where}", figure, "", "the same on any canvas"))
    return table


if __name__ == "__main__":
    for row in rows():
        print("{:36}{:34}{:12}{}".format(*row))
