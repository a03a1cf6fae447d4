"""The drawer's hand: pointer positions in, a few small actions a second out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

from games.sketchit.canvas import Draw, Point, Stroke
from games.sketchit.rope import spliced

SEND_MS = 66
_SAMPLE_MS = 12  # so that a 1,000 Hz mouse draws the same line as a 60 Hz finger
_STILL = 2.5
_LEAP = 40  # a move this long is kept however soon it comes


class Pen:
    """`send` takes each action and says whether it was accepted. A refusal lifts the pen."""

    def __init__(self, send: Callable[[Draw], bool]) -> None:
        self._send = send
        self._stroke: Draw | None = None  # as it began
        self._unsent: list[tuple[Point, int]] = []
        self._at = ((0, 0), 0)
        self._kept = (0, 0)
        self._kept_at = self._sent_at = 0

    @property
    def down(self) -> bool:
        return self._stroke is not None

    def press(self, start: Draw, now: int) -> None:
        self._kept = start.pts[0]
        self._at = (self._kept, sum(start.pressure))
        self._kept_at = self._sent_at = now
        self._stroke = start if self._send(start) else None

    def move(self, point: Point, now: int, pressure: int | None = None) -> None:
        self._at = (point, self._at[1] if pressure is None else pressure)
        self._sample(now, _LEAP)

    def update(self, now: int) -> None:
        """Once a frame's moves are in, so that its ink reaches the latest of them."""
        if now - self._kept_at >= _SAMPLE_MS:
            self._sample(now, _STILL)
        if now - self._sent_at >= SEND_MS:
            self._flush(now)

    def lift(self, now: int) -> None:
        self._sample(now, _STILL)
        self._flush(now)
        self._stroke = None

    def over(self, strokes: Sequence[Stroke]) -> Sequence[Stroke]:
        """`strokes` with what has not been sent yet, so that the drawer never waits for ink."""
        more = self._more()
        if more is None or not strokes or strokes[-1].id != more.id:
            return strokes
        return spliced(strokes, len(strokes) - 1, (strokes[-1].extended(more),))

    def _sample(self, now: int, least: float) -> None:
        if self.down and dist(self._at[0], self._kept) >= least:
            self._unsent.append(self._at)
            self._kept, self._kept_at = self._at[0], now

    def _more(self) -> Draw | None:
        if self._stroke is None or not self._unsent:
            return None
        pts, pressure = zip(*self._unsent, strict=True)
        return replace(self._stroke, pts=pts, pressure=pressure if self._stroke.pressure else ())

    def _flush(self, now: int) -> None:
        if more := self._more():
            self._unsent, self._sent_at = [], now
            if not self._send(more):
                self._stroke = None
