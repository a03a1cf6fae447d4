"""The time as the driver last told it, the next wake-up, and rationing by time."""

from dataclasses import dataclass

NEVER = 1 << 62
LONG_AGO = -NEVER


@dataclass(slots=True)
class Clock:
    """Monotonic milliseconds. Every tick starts with no wake-up, and whoever still waits asks again."""

    now: int
    wake: int = LONG_AGO
    offset: int = 0  # of the room clock from this one

    @property
    def room(self) -> int:
        return self.now + self.offset

    def due(self, at: int) -> bool:
        """Whether `at` has come. If not, there will be a tick when it does."""
        if at <= self.now:
            return True
        self.wake_at(at)
        return False

    def wake_at(self, at: int) -> None:
        if at < self.wake:
            self.wake = at

    def wake_in(self, ms: int) -> int:
        self.wake_at(self.now + ms)
        return self.now + ms

    def stir(self) -> None:
        """Tick as soon as the present input has been dealt with."""
        self.wake = LONG_AGO


@dataclass(slots=True)
class Ration:
    """So many in any one second."""

    per_second: int
    _left: int = 0
    _refill: int = LONG_AGO

    def take(self, now: int, cost: int = 1) -> bool:
        if now >= self._refill:
            self._left, self._refill = self.per_second, now + 1000
        self._left -= cost
        return self._left >= 0
