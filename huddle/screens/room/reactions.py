"""Emoji that float up every screen, and the tray that sends them."""

import math
from dataclasses import dataclass
from typing import Any

from huddle.input.intents import Button, Hand, Type
from huddle.room.actions import EMOJI, React
from huddle.room.state import Reaction
from huddle.screens import parts
from huddle.screens.room.emoji import LABELS, PICTURES
from huddle.screens.table import Table
from huddle.ui import shapes, widgets
from huddle.ui.box import Box, Point
from huddle.ui.motion import ease_out, overshoot
from huddle.ui.ui import Ui

FLOAT_MS = 2400
MOST_FLOATING = 16
TRAY_STAYS_MS = 1500  # after a reaction, for another
_CELL = 50
_LANES = 7


@dataclass(frozen=True)
class Floating:
    reaction: Reaction
    born: float


def draw_row(ui: Ui, table: Table[Any], box: Box, only: Hand | None = None) -> bool:
    """True if one was pressed. Past the rate limit a press does nothing, which needs no telling."""
    sent = False
    for emoji, cell in zip(EMOJI, box.columns(len(EMOJI), 4), strict=True):
        key = ("react", emoji, only)
        if hand := ui.target(key, cell, LABELS[emoji], only=only):
            table.session.act(hand.seat if hand in table.seated else None, React(emoji))
            ui.sound("pop")
            ui.buzz(hand, "tap")
            sent = True
        ui.svg(PICTURES[emoji], widgets.pressable(ui, key, cell, ui.theme.raised).centred(32, 32))
    return sent


class Reactions:
    def __init__(self) -> None:
        self.floating: list[Floating] = []
        self._seen: int | None = None
        self._trays: dict[Hand, float] = {}  # when each closes

    def open(self, ui: Ui, hand: Hand) -> None:
        self._trays[hand] = math.inf
        ui.motion.wake_in()

    def draw_trays(self, ui: Ui, table: Table[Any], corner: Point) -> None:
        """Each hand has its own, so the others play on. `corner` is the first one's top right."""
        now, width, height = ui.motion.now, len(EMOJI) * (_CELL + 4) + 8, _CELL + 12
        self._trays = {hand: closes for hand, closes in self._trays.items() if closes > now}
        for index, (hand, closes) in enumerate(list(self._trays.items())):
            shift = index * (height + 6) * (-1 if ui.form == "wide" else 1)
            box = Box(corner[0] - width, corner[1] + shift, width, height)
            with ui.layer(("reactions", hand), hand):
                outside = ui.target(("off reactions", hand), ui.box, "", focusable=False, only=hand)
                ui.slab(box, ui.theme.panel, 19)
                ui.outline(box, hand.colour or ui.theme.dim, 19, 2)
                if draw_row(ui, table, box.inset(6), hand):
                    self._trays[hand] = closes = now + TRAY_STAYS_MS
                shut = ui.pressed(Button.BACK, hand, "Close") or ui.pressed(Button.REACT, hand)
                if outside or shut or ui.peek(Type, hand):
                    self._trays[hand] = closes = now
            ui.motion.wake_in(closes - now)

    def draw(self, ui: Ui, table: Table[Any]) -> None:
        self._listen(ui, table)
        now, size = ui.motion.now, 56 if ui.form == "wide" else 28 if table.live else 44
        self.floating = [each for each in self.floating if now < each.born + FLOAT_MS]
        # In play they keep to the edge, so that nobody can hide a board behind them.
        span = ui.box.w * (0.45 if not table.live else 0.16 if ui.form == "wide" else 0)
        for each in self.floating:
            reaction, age = each.reaction, now - each.born
            x = ui.box.right - size * 0.8 - span * (reaction.number * 3 % _LANES) / _LANES
            if ui.motion.reduced:
                y, alpha, zoom = ui.box.bottom - 100 - size * (reaction.number % 5), 1.0, 1.0
                ui.motion.wake_in(FLOAT_MS - age)
            else:
                x += 10 * math.sin(age / 260 + reaction.number)
                y = (
                    ui.box.bottom
                    - 70
                    - ui.box.h * 0.55 * (0.5 * ease_out(age / FLOAT_MS) + age / FLOAT_MS / 2)
                )
                alpha, zoom = (FLOAT_MS - age) / 400, overshoot(min(1, age / 220))
                ui.motion.wake_in()
            ui.image(shapes.svg(PICTURES[reaction.emoji], ui.px(size), ui.px(size)), (x, y), alpha, zoom)
            if reaction.seat in table.room.players and alpha > 0.5 and zoom > 0.9:
                badge = Box.around((x - size * 0.42, y + size * 0.42), size * 0.42)
                ui.disc(badge.centre, badge.w + 5, ui.theme.panel)
                parts.avatar(ui, table, reaction.seat, badge)

    def _listen(self, ui: Ui, table: Table[Any]) -> None:
        """To the confirmed room: a predicted reaction could get another number, and float twice."""
        reactions = table.session.confirmed.reactions if table.session.confirmed else ()
        for reaction in reactions:
            wanted = len(self.floating) < MOST_FLOATING or table.hand_of(reaction.seat)
            if wanted and self._seen is not None and reaction.number > self._seen:
                self.floating.append(Floating(reaction, ui.motion.now))
                if not table.live and reaction.seat in table.room.players:
                    ui.announce(f"{table.name(reaction.seat)}: {LABELS[reaction.emoji]}")
        self._seen = reactions[-1].number if reactions else 0
