"""Drawing with a mouse, a finger, a stylus, a stick or the arrow keys."""

import math
from weakref import proxy

import pygame

from games.sketchit.canvas import FULL_PRESSURE, SIDE, Draw, Point, Undo
from games.sketchit.state import View
from huddle.input.intents import Button, Hand, Step, Type
from huddle.screens.sketchit.paper import COLORS
from huddle.screens.sketchit.pen import Pen
from huddle.screens.sketchit.toolbox import Toolbox
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.targets import Drag
from huddle.ui.theme import INK, WHITE
from huddle.ui.ui import Ui

_SHEET = "sheet"
_STICK_SPEED = 0.65  # units a millisecond, at full tilt
_KEY_STEP = 12  # a tap on an arrow key; held for longer than _KEY_DELAY ms, it glides
_KEY_DELAY, _KEY_SPEED = 160, 0.35


class Artist:
    """One player's turn at the easel."""

    def __init__(self, table: Table[View], hand: Hand) -> None:
        self.hand = hand
        self._table: Table[View] = proxy(table)
        self._toolbox = Toolbox()
        self.pen = Pen(lambda draw: self._table.act(hand, draw))
        self._cursor = (SIDE / 2, SIDE / 2)
        self._then = table.now
        self._off_the_sheet = False
        self._gliding_from: int | None = None
        self._latched = False  # Space keeps the pen down with no key held

    def work(self, ui: Ui, table: Table[View], sheet: Box, tools: Box) -> None:
        # Weakly, or the cycle through the table would keep the screen's papers long after the round.
        self._table, hand, now = proxy(table), self.hand, table.now
        action = self._toolbox.draw(ui, table.view, hand, tools)
        if _asks_undo(ui.peek(Type, hand)) and ui.take(Type) and table.view.can_undo:
            action = Undo()
        if action:
            self.pen.lift(now)
            table.act(hand, action)
        spaced = ui.peek(Type, hand) is not None
        confirmed = ui.target(_SHEET, sheet, "Canvas", default=True, drags=True, only=hand)
        if drag := ui.drag(_SHEET):
            self._follow(drag, sheet, now)
        elif hand.points:
            self.pen.lift(now)
        else:
            self._steer(ui, now)
            self._lower(ui, now, pressed=confirmed is not None, latch=spaced)
        self._then = now
        if self.pen.down:
            self.pen.update(now)
            ui.motion.wake_in()

    def draw_cursor(self, ui: Ui, sheet: Box) -> None:
        scale = sheet.w / SIDE
        size = max(6, self._toolbox.width * scale)
        if not self.hand.points:
            at = sheet.x + self._cursor[0] * scale, sheet.y + self._cursor[1] * scale
            ui.disc(at, size, COLORS[self._toolbox.color])
            size += 10
        elif ui.mouse and ui.hovered(_SHEET):
            at = ui.mouse
        else:
            return
        ui.disc(at, size + 4, WHITE, 3)
        ui.disc(at, size + 2, INK, 1.2)

    def _press(self, point: Point, now: int, pressure: tuple[int, ...] = ()) -> None:
        tools, number = self._toolbox, self._table.own(self.hand).next_id
        self.pen.press(Draw(number, tools.color, tools.width, (point,), pressure), now)

    def _follow(self, drag: Drag, sheet: Box, now: int) -> None:
        """A line that runs off the sheet ends at its edge, and another begins where it comes back."""
        for index, (at, force) in enumerate(drag.trail):
            self._cursor = _clamped((at[0] - sheet.x) / sheet.w * SIDE, (at[1] - sheet.y) / sheet.h * SIDE)
            pressure = None if force is None else round(force * FULL_PRESSURE)
            if (drag.began and index == 0) or (self._off_the_sheet and sheet.contains(at)):
                self._press(self._point, now, () if pressure is None else (pressure,))
            else:
                self.pen.move(self._point, now, pressure)
            self._off_the_sheet = not sheet.contains(at)
            if self._off_the_sheet:
                self.pen.lift(now)
        if drag.ended:
            self.pen.lift(now)

    def _steer(self, ui: Ui, now: int) -> None:
        hand, elapsed = self.hand, min(50, now - self._then)
        step = ui.peek(Step, hand)
        if not hand.arrows:
            self._gliding_from = None
        if not ui.reaches(hand):
            return
        if tilt := math.hypot(*hand.stick):
            ui.take(Step, hand)
            ui.set_focus(hand, _SHEET)
            # A light tilt moves slowly, for detail.
            self._nudge(hand.stick, _STICK_SPEED * min(1, tilt) * elapsed)
        elif hand.arrows and ui.focus(hand) == _SHEET:
            dx, dy = (sum(axis) for axis in zip(*hand.arrows, strict=True))
            if self._gliding_from is None and step:
                # A fresh press against the edge is left to take the focus to the tools.
                if not self._nudge((dx, dy), _KEY_STEP) and not self.pen.down:
                    return
                self._gliding_from = now + _KEY_DELAY
            elif self._gliding_from is not None and now > self._gliding_from:
                self._nudge((dx, dy), _KEY_SPEED * elapsed / (math.hypot(dx, dy) or 1))
            ui.take(Step, hand)
            ui.motion.wake_in()

    def _nudge(self, heading: tuple[float, float], reach: float) -> bool:
        """False if the edge is in the way."""
        x, y = before = self._cursor
        self._cursor = _clamped(x + heading[0] * reach, y + heading[1] * reach)
        return self._cursor != before

    def _lower(self, ui: Ui, now: int, *, pressed: bool, latch: bool) -> None:
        on_sheet = ui.reaches(self.hand) and ui.focus(self.hand) == _SHEET
        if on_sheet:
            ui.hints[Button.CONFIRM] = "Hold to draw"
        if pressed:
            self._latched = latch and not self.pen.down
            if not self.pen.down:
                self._press(self._point, now)
        self.pen.move(self._point, now)
        if not (on_sheet and (self._latched or Button.CONFIRM in self.hand.held)):
            self.pen.lift(now)

    @property
    def _point(self) -> Point:
        return round(self._cursor[0]), round(self._cursor[1])


def _clamped(x: float, y: float) -> tuple[float, float]:
    return min(SIDE, max(0, x)), min(SIDE, max(0, y))


def _asks_undo(typed: Type | None) -> bool:
    """Ctrl+Z or Cmd+Z: a key comes without text only when one of those is held."""
    return bool(typed and not typed.text and typed.key and typed.key.key == pygame.K_z)
