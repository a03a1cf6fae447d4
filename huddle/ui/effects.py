"""Confetti and toasts, which float over whatever screen asked for them."""

import math
import random
from dataclasses import dataclass

from huddle.ui import shapes
from huddle.ui.box import Box, Point
from huddle.ui.motion import ease_out
from huddle.ui.theme import CREAM, INK, PLAYER_COLOURS, Colour
from huddle.ui.ui import Ui

MOST_FLAKES = 110
TOAST_MS = 2800


@dataclass(frozen=True)
class Flake:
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

    def draw(self, ui: Ui) -> None:
        if not ui.painting:
            return
        now = ui.motion.now
        if self._flakes:
            self._flakes = [flake for flake in self._flakes if now < flake.born + flake.life]
            ui.motion.wake_in()
        width, heights = ui.px(7), [max(2, ui.px(h)) for h in (3, 6, 10, 6)]
        for flake in self._flakes:
            if (age := now - flake.born) >= 0:
                thrown = 260 * (1 - math.exp(-age / 260))
                x = flake.at[0] + flake.velocity[0] * thrown + 7 * math.sin(age * flake.spin / 2)
                y = flake.at[1] + flake.velocity[1] * thrown + flake.fall * age
                sprite = shapes.slab(width, heights[int(age * flake.spin) % 4], ui.px(2), flake.colour, 0)
                ui.image(sprite, (x, y), (flake.life - age) / 200)
        self._toasts = [toast for toast in self._toasts if now < toast.born + _stay(toast)]
        top = 10.0
        for toast in self._toasts:
            toast.born = min(toast.born, now)
            ui.motion.wake_in(toast.born + _stay(toast) - now)
            width_ = min(ui.measure(toast.text, 16) + 40, ui.box.w - 20, 620)
            height = len(ui.lines(toast.text, width_ - 32)) * ui.leading() + 20
            entered = ease_out(ui.motion.span(now - toast.born, 160))
            box = Box(ui.box.cx - width_ / 2, top - 40 * (1 - entered), width_, height)
            ui.slab(box, toast.colour, 18, 3)
            ui.paragraph(toast.text, box.inset(16, 9).moved(0, -1), 16, INK, "centre", middle=True)
            top += height + 6

    def _add(self, ui: Ui, delay: float, life: float, at: Point, velocity: Point, fall: float) -> None:
        if not ui.motion.reduced and len(self._flakes) < MOST_FLAKES:
            spin, colour = random.uniform(0.008, 0.018), random.choice(PLAYER_COLOURS[:6])
            self._flakes.append(Flake(ui.motion.now + delay, life, at, velocity, fall, spin, colour))
            ui.motion.wake_in()


def _stay(toast: Toast) -> float:
    return max(TOAST_MS, 60 * len(toast.text))
