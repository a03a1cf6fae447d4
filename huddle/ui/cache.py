"""Sprites are drawn once and kept, within one budget of memory for all of them."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from pygame import Surface

Maker = TypeVar("Maker", bound=Callable[..., object])
_STAMP = 4000  # what a list of sprites counts as, in pixels


class _Generations:
    """When the young generation fills, the old one is dropped; what is still in use moves back up."""

    def __init__(self) -> None:
        self.young: dict[Hashable, object] = {}
        self.old: dict[Hashable, object] = {}
        self.pixels = self.edition = 0
        self.budget = 4_000_000

    def add(self, key: Hashable, made: object) -> None:
        if self.pixels > self.budget:
            self.young, self.old, self.pixels = {}, self.young, 0
        self.young[key] = made
        self.pixels += made.width * made.height + 200 if isinstance(made, Surface) else _STAMP


_kept = _Generations()


def fit_budget(window: tuple[int, int]) -> None:
    _kept.budget = max(2_000_000, window[0] * window[1] * 5 // 4)  # the busiest screens use a window of them


def edition() -> int:
    """Changes whenever sprites made earlier may be wrong."""
    return _kept.edition


def forget_sprites() -> None:
    _kept.edition += 1
    _kept.young, _kept.old, _kept.pixels = {}, {}, 0


def sprite(make: Maker) -> Maker:
    """Cache a function of hashable, positional arguments. Nobody may draw on what it returns."""

    @wraps(make)
    def cached(*args: Any) -> object:
        key = (make, args)
        made = _kept.young.get(key)
        if made is None:
            made = _kept.old.get(key) or make(*args)
            _kept.add(key, made)
        return made

    return cast(Maker, cached)
