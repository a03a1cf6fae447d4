"""Paints a list of sprites, but only where it differs from the list before."""

import sys
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from huddle.ui.theme import Colour

Area: TypeAlias = tuple[int, int, int, int]
# What to paint (a sprite, or a colour to fill with), where, how opaque, and within which bounds.
Item: TypeAlias = tuple[Surface | Colour, Area, int, Area | None]

SHADE = -1  # in place of an opacity: multiply what is below by the colour
_NEAR = 40
_COST_OF_A_PATCH, _WORTH_CUTTING = 6_000, 40_000  # pixels
# pygame blends fastest where it has SIMD, and SDL in the browser, where it has none.
BLEND = pygame.BLEND_ALPHA_SDL2 if sys.platform == "emscripten" else 0

if sys.platform == "emscripten":
    from huddle.browser.pixels import fade as _faded_elsewhere
    from huddle.browser.pixels import shade as _shade
else:

    def _shade(window: Surface, colour: Colour, area: Rect) -> None:
        window.fill(colour, area, pygame.BLEND_RGB_MULT)

    def _faded_elsewhere(window: Surface, sprite: Surface, at: tuple[int, int], alpha: int) -> bool:
        return False


class Stage:
    def __init__(self) -> None:
        self._items: list[Item] = []
        self._places: dict[Item, int] = {}  # of those items in their list
        self._backdrop: Surface | None = None
        self._covered: list[tuple[Surface, Rect]] = []  # what lies under the floating items

    def paint(
        self,
        window: Surface,
        backdrop: Surface,
        items: list[Item],
        damage: list[Area],
        floating: Sequence[Item] = (),
    ) -> list[Rect]:
        """Returns the parts of `window` that changed.

        `floating` are small things that move over all the rest. What they cover is put back, not repainted.
        """
        bounds, patches = window.get_rect(), []
        window.blits(self._covered, False)
        if backdrop is not self._backdrop or damage or items != self._items:
            patches = self._patch(window, backdrop, items, damage)
        before = [bounds.clip(area) for _, area in self._covered]
        after = [area for item in floating if (area := bounds.clip(item[1]))]
        self._covered = [(window.subsurface(area).copy(), area) for area in after]
        _repaint(window, bounds, floating)
        return patches + _trails(before, after)

    def _patch(self, window: Surface, backdrop: Surface, items: list[Item], damage: list[Area]) -> list[Rect]:
        self._items = items
        places, bounds = dict(zip(items, count())), window.get_rect()
        if len(places) < len(items):  # the same thing twice in one place: the upper one will do
            items = sorted(places, key=places.__getitem__)
            places = dict(zip(items, count()))
        if backdrop is self._backdrop:
            changed = [
                bounds.clip(area).clip(clip or area) for _, area, _, clip in _changes(self._places, places)
            ]
            patches = _merged(changed + [bounds.clip(area) for area in damage])
        else:
            patches = [bounds]
        self._places, self._backdrop = places, backdrop
        areas = [Rect(item[1]) for item in items]
        for patch in patches:
            _paint(window, backdrop, patch, items, areas)
        window.set_clip(None)
        return patches


def _changes(before: dict[Item, int], after: dict[Item, int]) -> list[Item]:
    """What has come, what has gone, and what now covers something that used to cover it."""
    changed, highest = [], -1
    for item in after:
        place = before.pop(item, -1)
        if place > highest:
            highest = place
        else:
            changed.append(item)
    return [*changed, *before]


def _paint(window: Surface, backdrop: Surface, patch: Rect, items: list[Item], areas: list[Rect]) -> None:
    """Nothing is painted that a large plain fill would hide."""
    touching = [items[index] for index in patch.collidelistall(areas)]
    for index in reversed(range(len(touching))):
        what, area, alpha, clip = touching[index]
        if type(what) is tuple and alpha == 255:
            inside = patch.clip(area).clip(clip or area)
            if inside == patch or _pixels(inside) > _WORTH_CUTTING:
                _repaint(window, inside, touching[index:])
                for rest in _around(inside, patch):
                    _paint(window, backdrop, rest, items, areas)
                return
    window.set_clip(patch)
    window.blit(backdrop, patch, patch)
    _repaint(window, patch, touching)


def _around(hole: Rect, whole: Rect) -> Iterator[Rect]:
    above = Rect(whole.x, whole.y, whole.w, hole.y - whole.y)
    below = Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom)
    left = Rect(whole.x, hole.y, hole.x - whole.x, hole.h)
    right = Rect(hole.right, hole.y, whole.right - hole.right, hole.h)
    return filter(None, (above, below, left, right))


def _repaint(window: Surface, patch: Rect, items: Sequence[Item]) -> None:
    window.set_clip(patch)
    clipped = None
    for what, area, alpha, clip in items:
        if clip != clipped:
            clipped = clip
            window.set_clip(patch.clip(clip) if clip else patch)
        if isinstance(what, tuple):
            (_shade if alpha == SHADE else Surface.fill)(window, what, window.get_clip().clip(area))
        elif alpha == 255:
            window.blit(what, area, None, BLEND)
        elif not _faded_elsewhere(window, what, area[:2], alpha):
            what.set_alpha(alpha)
            window.blit(what, area, None, BLEND)
            what.set_alpha(255)


def _merged(rects: list[Rect]) -> list[Rect]:
    """Joined or cut where that saves work. They may still overlap a little, since each is painted whole."""
    patches: list[Rect] = []
    waiting = sorted(filter(None, rects), key=_pixels)
    while waiting:
        rect = waiting.pop()
        for index in rect.inflate(_NEAR, _NEAR).collidelistall(patches):
            patch = patches[index]
            if patch.contains(rect):
                break
            if _pixels(both := patch.union(rect)) <= _pixels(patch) + _pixels(rect) + _COST_OF_A_PATCH:
                patches[index] = both
                break
            if _pixels(shared := patch.clip(rect)) > _COST_OF_A_PATCH:
                waiting += _around(shared, rect)
                break
        else:
            patches.append(rect)
    return patches


def _pixels(rect: Rect) -> int:
    return rect.w * rect.h


def _trails(before: list[Rect], after: list[Rect]) -> list[Rect]:
    """Where things were and where they are, as one rectangle for each that has not gone far."""
    for rect in after:
        if (index := rect.collidelist(before)) >= 0:
            before[index].union_ip(rect)
        else:
            before.append(rect.copy())
    return before
