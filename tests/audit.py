"""What is wrong with a stand's current frame. Let it settle first: `stand.wait(1000)`."""

from collections import Counter
from itertools import combinations

import numpy as np
import pygame
from pygame import Rect

from huddle.ui import shapes
from huddle.ui.painter import TARGET
from huddle.ui.stage import SHADE
from huddle.ui.theme import CONTRAST, contrast, mix
from huddle.ui.ui import is_scroller
from tests.routes import paths

SIZES = ((360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1280, 720), (1920, 1080), (3840, 2160))
LONG_NAMES = tuple(f"Wolfgang Mwamb{index:02}" for index in range(32))
TV_TEXT = 24  # pixels at 1080p
# A board's cells and a keyboard's keys come by the dozen and cannot all be 44 across: they get WCAG's least.
GRID, LEAST_TARGET = 30, 24


def audit(stand, may_cut=()):
    """An ellipsis is allowed in text that holds a name, a chat line or any of `may_cut`."""
    found = faults(stand, may_cut)
    assert not found, f"at {stand.platform.surface.size}:\n" + "\n".join(found)


def faults(stand, may_cut=()):
    return [*text_faults(stand, may_cut), *target_faults(stand), *contrast_faults(stand)]


def text_faults(stand, may_cut=()):
    ui, screen = stand.ui, stand.platform.surface.get_rect()
    words = {line.order for line in ui.written}
    solids = [(index, Rect(item[1])) for index, item in enumerate(ui.items) if index not in words]
    slides = [Rect(ui.area(t.box)) for t in ui.targets if is_scroller(t.key) or _is_field(t.key)]
    shown = []
    for line in _uppermost(ui):
        ink = ui.items[line.order][0].get_bounding_rect(64).move(line.area[:2])
        seen = ink.clip(line.clip or ink)
        if not seen:
            continue
        shown.append((line, seen))
        if not screen.contains(seen):
            yield f"{line.text!r} runs off the screen"
        if not seen.inflate(2, 2).contains(ink) and seen.collidelist(slides) < 0:
            yield f"{line.text!r} is clipped"
        if line.text != line.whole and not _may_cut(stand, line.whole, may_cut):
            yield f"{line.whole!r} is cut to {line.text!r}"
        if ui.form == "wide" and screen.h >= 1080 and line.size < TV_TEXT * ui.scale / 1.75:
            yield f"{line.text!r} is only {line.size} px, too small for a TV"
        under = [area for index, area in solids if index < line.order and _covers(ui, index, seen.center)]
        if under and (seen.left < under[-1].left - 1 or seen.right > under[-1].right + 1):
            yield f"{line.text!r} overflows what it is written on"
    for (lower, a), (upper, b) in combinations(shown, 2):
        both = a.clip(b)
        if min(both.size) > 1 and not any(
            _covers(ui, index, both.center) for index, _ in solids if lower.order < index < upper.order
        ):
            yield f"{lower.text!r} and {upper.text!r} overlap"


def target_faults(stand):
    ui, hand = stand.ui, stand.ui.hands[0]
    targets = ui.reachable(hand)
    yield from (
        f"{key!r} is the key of {n} targets" for key, n in Counter(t.key for t in targets).items() if n > 1
    )
    controls = [t for t in targets if t.label and not is_scroller(t.key)]
    alike = Counter((round(t.box.w), round(t.box.h)) for t in controls)
    for target in controls:
        w, h = round(target.box.w), round(target.box.h)
        least = LEAST_TARGET if ui.form == "wide" or alike[w, h] >= GRID else TARGET
        if target.pointable and min(w, h) < least:
            yield f"the target {target.label!r} is only {w} by {h}"
        seen, inside = target.visible, target.visible.overlap(ui.box)
        if seen.w and seen.h and (inside.w < seen.w - 1 or inside.h < seen.h - 1):
            yield f"the target {target.label!r} runs off the screen"
    for a, b in combinations([t for t in controls if t.pointable], 2):
        both = a.visible.overlap(b.visible)
        nested = both.w >= b.visible.w - 1 and both.h >= b.visible.h - 1 and a.box != b.box
        if both.w > 1 and both.h > 1 and not nested:
            yield f"the targets {a.label!r} and {b.label!r} overlap"
    walked = {target.key for target, _ in paths(ui, hand)}
    yield from (f"arrows cannot reach {t.label!r}" for t in targets if t.focusable and t.key not in walked)


def contrast_faults(stand):
    """Paints the frame again, and compares each line of text with the pixels that its letters land on."""
    ui = stand.ui
    canvas = shapes.backdrop(stand.platform.surface.size, ui.theme.glow, ui.theme.edge)
    lines = {line.order: line for line in _uppermost(ui)}
    for index, (what, area, alpha, clip) in enumerate(ui.items):
        canvas.set_clip(clip)
        seen = canvas.get_clip().clip(area)
        if isinstance(what, tuple):
            canvas.fill(what, seen, pygame.BLEND_RGB_MULT if alpha == SHADE else 0)
            continue
        if seen and (line := lines.get(index)):
            letters = pygame.surfarray.array_alpha(what.subsurface(seen.move(-area[0], -area[1]))) > 127
            below = pygame.surfarray.array3d(canvas.subsurface(seen))[letters]
            brightness = below @ np.array((0.2126, 0.7152, 0.0722))
            extremes = below[[brightness.argmin(), brightness.argmax()]].tolist() if len(below) else ()
            for ground in map(tuple, extremes):
                if (ratio := contrast(mix(ground, line.colour, alpha / 255), ground)) < CONTRAST:
                    yield f"{line.text!r} in {line.colour} on {ground} has a contrast of {ratio:.2f}"
                    break
        what.set_alpha(alpha)
        canvas.blit(what, area)
        what.set_alpha(255)


def _uppermost(ui):
    """The lines that no dialog has dimmed."""
    dimmed = [
        i for i, (_, area, alpha, _) in enumerate(ui.items) if alpha == SHADE and area == ui.area(ui.box)
    ]
    return [line for line in ui.written if line.order > max(dimmed, default=-1)]


def _covers(ui, index, point):
    what, area, alpha, clip = ui.items[index]
    if alpha != 255 or not Rect(area).clip(clip or area).collidepoint(point):
        return False
    return isinstance(what, tuple) or what.get_at((point[0] - area[0], point[1] - area[1])).a == 255


def _is_field(key):
    return isinstance(key, tuple) and key[0] == "field"


def _may_cut(stand, text, allowed):
    room = stand.app.room and stand.app.room.session.room
    names = [player.name for player in room.players.values()] if room else []
    said = [line.text for line in room.chat] if room else []
    return any(theirs.casefold() in text.casefold() for theirs in (*names, *said, *allowed))
