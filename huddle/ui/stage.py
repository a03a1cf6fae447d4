"""Paints a list of sprites, but only where it differs from the list before."""

import sys
from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from huddle.ui.theme import Colour

Area: TypeAlias = tuple[int, int, int, int]
# What to paint (a sprite, or a colour to fill with), where, how opaque, and within which bounds.
Item: TypeAlias = tuple[Surface | Colour, Area, int, Area | None]

SHADE = -1  # in place of an opacity: multiply what is below by the colour
_MOST_PATCHES = 160
_WORTH_CUTTING = 100_000  # pixels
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
        self._painted: dict[Item, int] = {}  # with their places in the list
        self._backdrop: Surface | None = None

    def paint(self, window: Surface, backdrop: Surface, items: list[Item], damage: list[Area]) -> list[Rect]:
        """Returns the parts of `window` that changed."""
        wanted, bounds = dict(zip(items, count())), window.get_rect()
        if len(wanted) < len(items):  # the same thing twice in one place: the upper one will do
            items = sorted(wanted, key=wanted.__getitem__)
            wanted = dict(zip(items, count()))
        if backdrop is self._backdrop:
            changed = [
                Rect(area).clip(clip or bounds) for _, area, _, clip in _changes(self._painted, wanted)
            ]
            patches = _merged(changed + [bounds.clip(area) for area in damage])
        else:
            patches = [bounds]
        self._painted, self._backdrop = wanted, backdrop
        areas = [Rect(item[1]) for item in items] if patches else []
        floors = [
            index
            for index, (what, (_, _, w, h), alpha, clip) in enumerate(items)
            if type(what) is tuple and alpha == 255 and not clip and w * h > _WORTH_CUTTING / 2
        ]
        for patch in patches:
            for part, floor in _parts(patch, floors, areas):
                window.set_clip(part)
                if floor < 0:
                    window.blit(backdrop, part, part)
                _repaint(
                    window, part, [items[index] for index in part.collidelistall(areas) if index >= floor]
                )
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


def _parts(patch: Rect, floors: list[int], areas: list[Rect]) -> Iterator[tuple[Rect, int]]:
    """The patch in pieces, each with the uppermost plain fill that hides all below it, or -1."""
    for floor in reversed(floors):
        inside = patch.clip(areas[floor])
        if inside == patch or inside.w * inside.h > _WORTH_CUTTING:
            yield inside, floor
            for rest in (
                Rect(patch.x, patch.y, patch.w, inside.y - patch.y),
                Rect(patch.x, inside.bottom, patch.w, patch.bottom - inside.bottom),
                Rect(patch.x, inside.y, inside.x - patch.x, inside.h),
                Rect(inside.right, inside.y, patch.right - inside.right, inside.h),
            ):
                yield from _parts(rest, floors, areas) if rest else ()
            return
    yield patch, -1


def _repaint(window: Surface, patch: Rect, items: list[Item]) -> None:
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
    """Patches that do not overlap. Many small ones cost more than one around them all."""
    patches: list[Rect] = []
    for rect in sorted(filter(None, rects), key=lambda rect: -rect.w):
        while (index := rect.collidelist(patches)) >= 0:
            if patches[index].contains(rect):
                break
            rect = rect.union(patches.pop(index))
        else:
            patches.append(rect)
    return [patches[0].unionall(patches)] if len(patches) > _MOST_PATCHES else patches
