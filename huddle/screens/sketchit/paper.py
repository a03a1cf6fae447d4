"""Strokes as pixels. Only what has changed is painted, so a new point costs the same on any canvas."""

from collections import deque
from collections.abc import Sequence
from math import inf
from time import perf_counter

import numpy as np
import pygame
from numpy.typing import NDArray

from games.sketchit.canvas import ERASER, SIDE, Stroke
from games.sketchit.rope import alike
from huddle.screens.sketchit.freehand import REACH, TIP, Outline, curve, outline
from huddle.ui.theme import INK, WHITE, YELLOW, Colour

INKS: dict[str, Colour] = {
    "Black": INK,
    "Red": (229, 48, 63),
    "Orange": (245, 124, 32),
    "Yellow": YELLOW,
    "Green": (31, 157, 85),
    "Blue": (37, 99, 235),
    "Purple": (139, 70, 217),
    "Grey": (154, 152, 171),
    "Pink": (255, 134, 179),
    "Brown": (138, 83, 48),
    "Peach": (246, 201, 160),
    "Lime": (143, 220, 74),
    "Sky": (92, 200, 255),
    "Teal": (23, 184, 166),
}
COLORS = (*INKS.values(), WHITE)

_LINKS_AT_ONCE = 24
_PIXELS_AT_ONCE = 1 << 15  # few enough to stay in the processor's cache
_UNDO_STEPS, _UNDO_SHEETS = 64, 2  # how much may be kept of what lay under the latest strokes

Cover = NDArray[np.uint8]


class Paper:
    def __init__(self, side: int) -> None:
        self.surface = pygame.Surface((side, side))
        self.surface.fill(WHITE)
        self.changed = pygame.Rect()  # what the last `show` painted over
        self._scale = side / SIDE
        self._strokes: Sequence[Stroke] = ()
        self._begun = 0  # how many of them; all but the last of those are finished
        self._patches: deque[tuple[pygame.Surface, pygame.Rect]] = deque()
        # The last stroke is kept apart from what is under it, and its tip, which may yet move, from its body.
        self._under = self.surface.copy()
        self._body: Cover = np.zeros((side, side), np.uint8)
        self._tip: Cover = np.zeros((side, side), np.uint8)
        self._open = False
        self._body_links = self._points = 0
        self._bounds = self._tip_bounds = pygame.Rect()

    def show(self, strokes: Sequence[Stroke], seconds: float = inf) -> bool:
        """Paint towards `strokes` for about that long at most. True once the surface shows them all."""
        stop, self.changed = perf_counter() + seconds, pygame.Rect()
        if strokes is not self._strokes:
            self._rewind(strokes)
        while True:
            if self._open and self._points < len((stroke := strokes[self._begun - 1]).pts):
                self._advance(stroke)
            elif self._begun < len(strokes):
                self._close()
                self._open, self._begun = True, self._begun + 1
                continue
            else:
                return True
            if perf_counter() > stop:
                return False

    def _rewind(self, strokes: Sequence[Stroke]) -> None:
        """Take off the paper whatever is not the beginning of `strokes`."""
        old, self._strokes = self._strokes, strokes
        kept = alike(old, strokes)
        wrong = self._begun - kept
        if wrong <= 0 or (
            wrong == 1 and self._open and kept < len(strokes) and _extends(strokes[kept], old[kept])
        ):
            return
        self._close()
        if wrong > len(self._patches):
            kept = 0
            self._patches.clear()
            for sheet in (self.surface, self._under):
                self.changed = sheet.fill(WHITE)
        else:
            for _ in range(wrong):
                patch = self._patches.pop()
                for sheet in (self.surface, self._under):
                    self.changed = _union(self.changed, sheet.blit(*patch))
        self._begun = kept

    def _close(self) -> None:
        if not self._open:
            return
        bounds = self._bounds
        self._patches.append((self._under.subsurface(bounds).copy(), bounds))
        while len(self._patches) > _UNDO_STEPS or (
            sum(rect.w * rect.h for _, rect in self._patches) > _UNDO_SHEETS * self._body.size
        ):
            self._patches.popleft()
        self._under.blit(self.surface, bounds, bounds)
        self._body[_slices(bounds)] = 0
        self._open = False
        self._body_links = self._points = 0
        self._bounds = self._tip_bounds = pygame.Rect()

    def _advance(self, stroke: Stroke) -> None:
        count, done = len(stroke.pts), self._body_links
        settled = count - 1 - TIP if count >= REACH else 0
        upto = min(settled, done + _LINKS_AT_ONCE)
        start = max(0, done - REACH)
        near = slice(start, upto + REACH)
        centres, radii = outline(tuple(stroke.pts[near]), stroke.width, tuple(stroke.pressure[near]))
        if stroke.color == ERASER:
            radii.fill(stroke.width / 2)
        shape = Outline(centres * self._scale, np.maximum(radii * self._scale, 0.6))
        spacing = max(6, stroke.width * self._scale / 4)

        changed, self._tip_bounds = self._tip_bounds, pygame.Rect()
        if upto > done:
            changed = _union(changed, _sweep(self._body, curve(shape, done - start, upto - start, spacing)))
            self._body_links = upto
        if upto == settled:
            self._tip_bounds = _sweep(self._tip, curve(shape, upto - start, count - 1 - start, spacing))
            changed = _union(changed, self._tip_bounds)
            self._points = count
        self._bounds = _union(self._bounds, changed)
        self._compose(changed, COLORS[stroke.color])

    def _compose(self, area: pygame.Rect, color: Colour) -> None:
        ink = pygame.Surface(area.size, pygame.SRCALPHA)
        ink.fill(color)
        window = _slices(area)
        np.maximum(self._body[window], self._tip[window], out=pygame.surfarray.pixels_alpha(ink).T)
        self._tip[window] = 0
        self.surface.blit(self._under, area, area)
        self.changed = _union(self.changed, self.surface.blit(ink, area))


def _extends(new: Stroke, old: Stroke) -> bool:
    latest = slice(max(0, len(old.pts) - REACH), len(old.pts))
    alike = (new.id, new.color, new.width, new.pts[0]) == (old.id, old.color, old.width, old.pts[0])
    return alike and new.pts[latest] == old.pts[latest] and new.pressure[latest] == old.pressure[latest]


def _union(one: pygame.Rect, other: pygame.Rect) -> pygame.Rect:
    return one.union(other) if one else other


def _slices(area: pygame.Rect) -> tuple[slice, slice]:
    return slice(area.top, area.bottom), slice(area.left, area.right)


def _sweep(cover: Cover, shape: Outline) -> pygame.Rect:
    """Raise `cover` to how much of each pixel the discs sweep, judged by its distance from their edge."""
    centres, radii = shape if len(shape.radii) > 1 else (shape.centres.repeat(2), shape.radii.repeat(2))
    starts, links = centres[:-1], centres[1:] - centres[:-1]
    # Each link is worked out in a square window, and all the windows have one size.
    size = min(len(cover), int(abs(links).max() + 2 * radii.max()) + 4)
    corners = np.clip((starts + links / 2).view(float) - (size - 1) / 2, 0, len(cover) - size).astype(int)
    lefts, tops = corners[0::2], corners[1::2]
    lengths, growths = abs(links), radii[1:] - radii[:-1]
    # Where the discs grow, the one that reaches deepest lies ahead of the nearest one.
    leans = growths / np.sqrt(np.maximum(lengths**2 - growths**2, 1e-6))
    table = [lefts - starts.real, tops - starts.imag, links.real, links.imag, radii[:-1], growths, leans]
    columns = np.array(table, np.float32)[:, :, None, None]
    pixels = np.arange(0.5, size, dtype=np.float32)
    batch = max(1, _PIXELS_AT_ONCE // size**2)
    for first in range(0, len(links), batch):
        some = slice(first, first + batch)
        left, top, dx, dy, radius, growth, lean = columns[:, some]
        x, y, squared = left + pixels, top + pixels[:, None], dx * dx + dy * dy + 1e-6
        ax, ay = dx / squared, dy / squared
        along = (x * ax + y * ay + abs(x * ay - y * ax) * lean).clip(0, 1)
        x, y = x - along * dx, y - along * dy
        depth = along * growth + (radius + 0.5) - np.sqrt(x * x + y * y)
        shades = (depth.clip(0, 1) * 255).astype(np.uint8)
        for column, row, shade in zip(lefts[some].tolist(), tops[some].tolist(), shades, strict=True):
            window = cover[row : row + size, column : column + size]
            np.maximum(window, shade, out=window)
    return pygame.Rect(int(lefts.min()), int(tops.min()), int(np.ptp(lefts)) + size, int(np.ptp(tops)) + size)
