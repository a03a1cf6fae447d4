"""Animation by the clock. State lives under a key for as long as a screen keeps asking for it."""

import math
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def overshoot(t: float) -> float:
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def pulse(t: float) -> float:
    """0, up to 1, and back."""
    return math.sin(math.pi * t) if 0 < t < 1 else 0


def shake(t: float) -> float:
    return math.sin(t * 5 * math.pi) * (1 - t)


class Motion:
    def __init__(self) -> None:
        self.now = 0.0  # ms
        self.reduced = False
        self.due = 0.0  # when the screen next changes by itself
        self._kept: dict[Hashable, Any] = {}
        self._asked: dict[Hashable, Any] = {}

    def begin(self, now: float) -> None:
        self.now, self.due = now, math.inf
        self._kept, self._asked = self._asked, {}

    def wake_in(self, ms: float = 0) -> None:
        """Nothing is drawn again until input, news from the room, or this."""
        self.due = min(self.due, self.now + ms)

    def recall(self, key: Hashable, default: Any = None) -> Any:
        return self._asked[key] if key in self._asked else self._kept.get(key, default)

    def keep(self, key: Hashable, value: Any) -> None:
        self._asked[key] = value

    def record(self, draw: Callable[[], object], *, still: bool) -> tuple[dict[Hashable, Any], float]:
        """The state that `draw` asks for, and when it next changes by itself. Hand both to `resume`."""
        before = self._asked, self.due, self.reduced
        self._asked, self.due, self.reduced = {}, math.inf, self.reduced or still
        try:
            draw()
            return self._asked, self.due
        finally:
            self._asked, self.due, self.reduced = before

    def resume(self, state: dict[Hashable, Any], due: float) -> None:
        self._asked.update(state)
        self.due = min(self.due, due)

    def changed(self, key: Hashable, value: object) -> bool:
        """True on the one pass where `value` is not what it was. The first sight of a key is no change."""
        before = self.recall(("changed", key), value)
        self.keep(("changed", key), value)
        return bool(before != value)

    def previous(self, key: Hashable, value: T, first: T) -> T:
        """What `value` was before it last changed, for animating from."""
        before: T
        before, shown = self.recall(("previous", key), (first, first))
        before = before if shown == value else shown
        self.keep(("previous", key), (before, value))
        return before

    def age(self, key: Hashable, value: object = None, *, entering: bool = True) -> float:
        """Milliseconds since `value` changed, or since the key first appeared if that counts."""
        before, since = self.recall(("age", key)) or (value, self.now if entering else -math.inf)
        since = since if before == value else self.now
        self.keep(("age", key), (value, since))
        return float(self.now - since)

    def progress(
        self, key: Hashable, value: object = None, ms: float = 220, delay: float = 0, *, entering: bool = True
    ) -> float:
        """From 0 to 1, evenly, as `age` grows."""
        return self.span(self.age(key, value, entering=entering), ms, delay)

    def span(self, age: float, ms: float, delay: float = 0) -> float:
        """How far an animation that starts at `delay` has come at `age`."""
        if self.reduced or age >= delay + ms:
            return 1
        self.wake_in(max(0, delay - age))
        return max(0, age - delay) / ms

    def ease(self, key: Hashable, target: float, ms: float = 220, start: float | None = None) -> float:
        """A value that glides after `target`."""
        origin, goal, since = self.recall(("ease", key)) or (
            target if start is None else start,
            target,
            self.now,
        )
        value: float = (
            goal if origin == goal else origin + (goal - origin) * ease_out(self.span(self.now - since, ms))
        )
        if goal != target:
            origin, goal, since = value, target, self.now
            self.wake_in()
        self.keep(("ease", key), (origin, goal, since))
        return target if self.reduced else value
