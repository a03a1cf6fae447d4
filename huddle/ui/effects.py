"""Confetti and toasts, which float over whatever screen asked for them."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

from huddle.ui import shapes
from huddle.ui.box import Box, Point
from huddle.ui.motion import ease_out
from huddle.ui.stage import Item
from huddle.ui.theme import CREAM, INK, PLAYER_COLOURS, Colour
from huddle.ui.ui import Ui

MOST_FLAKES = 110
TOAST_MS = 2800
_FADE_MS = 200
_TUMBLE = (3, 6, 10, 6)  # a flake's height as it turns
_COLOURS = PLAYER_COLOURS[:6]


class Flake(NamedTuple):
    born: float
    life: float
    at: Point
    velocity: Point  # points per ms, which the air takes away
    fall: float
    spin: float
    colour: Colour


@dataclass
class Toast:
    text: str
    colour: Colour
    born: float = math.inf  # until it is first drawn, since an idle screen's clock stands still


class Effects:
    def __init__(self) -> None:
        self._flakes: list[Flake] = []
        self._toasts: list[Toast] = []

    def burst(self, ui: Ui, at: Point, count: int = 18) -> None:
        for _ in range(count):
            angle, speed = random.uniform(-math.pi, 0), random.uniform(0.1, 0.42)
            self._add(ui, 0, 850, at, (math.cos(angle) * speed, math.sin(angle) * speed), 0.07)

    def shower(self, ui: Ui) -> None:
        for _ in range(90):
            at, fall = (random.uniform(0, ui.box.w), -10.0), random.uniform(0.2, 0.36)
            self._add(ui, random.uniform(0, 1500), ui.box.h / fall, at, (random.uniform(-0.3, 0.3), 0), fall)

    def toast(self, ui: Ui, text: str, colour: Colour = CREAM) -> None:
        others = [toast for toast in self._toasts if toast.text != text]
        self._toasts = [*others[-1:], Toast(text, colour)]
        ui.announce(text)
        ui.motion.wake_in()

    @property
    def falling(self) -> bool:
        return bool(self._flakes)

    def confetti(self, scale: float, now: float) -> list[Item]:
        """It is no part of a pass, so that it can fall over a screen that stands still."""
        if not self._flakes:
            return []
        self._flakes = [flake for flake in self._flakes if now < flake.born + flake.life]
        w, radius, heights = round(7 * scale), round(2 * scale), [max(2, round(h * scale)) for h in _TUMBLE]
        sprites = {colour: [shapes.slab(w, h, radius, colour, 0) for h in heights] for colour in _COLOURS}
        items: list[Item] = []
        for born, life, (x, y), (dx, dy), fall, spin, colour in self._flakes:
            if (age := now - born) >= 0:
                thrown, turn = 260 * (1 - math.exp(-age / 260)), int(age * spin) % len(heights)
                x += dx * thrown + 7 * math.sin(age * spin / 2)
                y += dy * thrown + fall * age
                area = round(x * scale - w / 2), round(y * scale - heights[turn] / 2), w, heights[turn]
                alpha = 255 if life - age >= _FADE_MS else round(255 * (life - age) / _FADE_MS)
                items.append((sprites[colour][turn], area, alpha, None))
        return items

    def draw_toasts(self, ui: Ui) -> None:
        if not ui.painting:
            return
        now = ui.motion.now
        self._toasts = [toast for toast in self._toasts if now < toast.born + _stay(toast)]
        top = 10.0
        for toast in self._toasts:
            toast.born = min(toast.born, now)
            ui.motion.wake_in(toast.born + _stay(toast) - now)
            width = min(ui.measure(toast.text, 16) + 40, ui.box.w - 20, 620)
            height = len(ui.lines(toast.text, width - 32)) * ui.leading() + 20
            entered = ease_out(ui.motion.span(now - toast.born, 160))
            box = Box(ui.box.cx - width / 2, top - 40 * (1 - entered), width, height)
            ui.slab(box, toast.colour, 18, 3)
            ui.paragraph(toast.text, box.inset(16, 9).moved(0, -1), 16, INK, "centre", middle=True)
            top += height + 6

    def _add(self, ui: Ui, delay: float, life: float, at: Point, velocity: Point, fall: float) -> None:
        if not ui.motion.reduced and len(self._flakes) < MOST_FLAKES:
            spin, colour = random.uniform(0.008, 0.018), random.choice(_COLOURS)
            self._flakes.append(Flake(ui.motion.now + delay, life, at, velocity, fall, spin, colour))


def _stay(toast: Toast) -> float:
    return max(TOAST_MS, 60 * len(toast.text))
