"""Sprites are drawn once and kept, within one budget of memory for all of them."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from pygame import Surface

Maker = TypeVar("Maker", bound=Callable[..., Surface])


class _Generations:
    """When the young generation fills, the old one is dropped; what is still in use moves back up."""

    def __init__(self) -> None:
        self.young: dict[Hashable, Surface] = {}
        self.old: dict[Hashable, Surface] = {}
        self.pixels = self.edition = 0
        self.budget = 4_000_000

    def add(self, key: Hashable, surface: Surface) -> None:
        if self.pixels > self.budget:
            self.young, self.old, self.pixels = {}, self.young, 0
        self.young[key] = surface
        self.pixels += surface.width * surface.height + 200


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
    def cached(*args: Any) -> Surface:
        key = (make, args)
        surface = _kept.young.get(key)
        if surface is None:
            surface = _kept.old.get(key) or make(*args)
            _kept.add(key, surface)
        return surface

    return cast(Maker, cached)
