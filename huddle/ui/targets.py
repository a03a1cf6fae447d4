"""Things that can be pointed at or focused, and the way from one to the next."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from huddle.input.intents import Hand
from huddle.ui.box import Box, Point


@dataclass(slots=True)
class Target:
    key: Hashable
    box: Box
    label: str  # what a screen reader says
    layer: Hashable
    radius: float
    visible: Box  # what scrolling leaves of the box
    default: bool = False
    focusable: bool = True
    pointable: bool = True
    drags: bool = False
    only: Hand | None = None
    sideways: bool = False


@dataclass
class Drag:
    """A pointer that went down on a target. `trail` holds its positions and pressures since the last pass."""

    hand: Hand
    key: Hashable
    start: Point
    at: Point
    trail: list[tuple[Point, float | None]] = field(default_factory=list)
    began: bool = True
    ended: bool = False
    strayed: bool = False  # too far to be a tap
    scroller: Hashable | None = None  # a list under it, which takes over if it strays

    SLOP = 9


def step_from(here: Target, dx: int, dy: int, targets: list[Target]) -> Target:
    """Where a step takes the focus. Rows that keep left and right for themselves lead up and down in turn."""
    if here.sideways:
        return targets[min(len(targets) - 1, max(0, targets.index(here) + dy))]
    return neighbour(here.box, dx, dy, targets) or here


def neighbour(origin: Box, dx: int, dy: int, candidates: list[Target]) -> Target | None:
    """The nearest target that way, much preferring those in line."""

    def cost(target: Target) -> float | None:
        box = target.box
        if dx:
            gap = box.x - origin.right if dx > 0 else origin.x - box.right
            apart, offset = max(box.y - origin.bottom, origin.y - box.bottom), box.cy - origin.cy
            depth = min(box.w, origin.w)
        else:
            gap = box.y - origin.bottom if dy > 0 else origin.y - box.bottom
            apart, offset = max(box.x - origin.right, origin.x - box.right), box.cx - origin.cx
            depth = min(box.h, origin.h)
        if gap < -depth / 2:
            return None
        return gap + abs(offset) / 20 + (0 if apart < -1 else 150 + 3 * apart)

    costs = [(value, index) for index, target in enumerate(candidates) if (value := cost(target)) is not None]
    return candidates[min(costs)[1]] if costs else None
