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

    # By x and width for a step sideways, and by y and height for one up or down.
    along, across = (0, 1) if dx else (1, 0)
    start, length, side, breadth = origin[along], origin[along + 2], origin[across], origin[across + 2]

    def cost(target: Target) -> float | None:
        box = target.box
        gap = box[along] - (start + length) if (dx or dy) > 0 else start - (box[along] + box[along + 2])
        if gap < -min(box[along + 2], length) / 2:
            return None
        edge, width = box[across], box[across + 2]
        apart = max(edge - (side + breadth), side - (edge + width))
        offset = edge + width / 2 - (side + breadth / 2)
        return gap + abs(offset) / 20 + (0 if apart < -1 else 150 + 3 * apart)

    costs = [(value, index) for index, target in enumerate(candidates) if (value := cost(target)) is not None]
    return candidates[min(costs)[1]] if costs else None
