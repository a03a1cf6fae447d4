"""A player's plate: who they are, what they have taken, and their clock or score."""

from dataclasses import dataclass
from typing import Any

from games.game import Seat
from huddle.screens import parts
from huddle.screens.duel import Figure
from huddle.screens.table import Table
from huddle.ui.box import Box, Point
from huddle.ui.theme import GREEN, INK, Colour
from huddle.ui.ui import Ui

_MOST_SHOWN = 24


@dataclass(frozen=True)
class Plate:
    seat: Seat
    side: str  # the letter of their figure
    caption: str
    active: bool
    spoils: str  # a letter for each figure taken
    tray: Colour  # which those show up on
    tally: str = ""  # written after them
    meter: str = ""
    lit: Colour | None = None  # the meter's colour, when it calls for attention
    ticked: bool = False


def draw_plate(ui: Ui, table: Table[Any], box: Box, plate: Plate, figure: Figure, badge: Figure) -> Point:
    """`badge` draws a figure so that it shows on any colour. Returns where captures land."""
    roomy = box.h > 100
    ui.slab(box, ui.theme.panel, 18 if roomy else 15)
    if plate.active:
        ui.outline(box, ui.theme.legible(table.colour(plate.seat)), 18 if roomy else 15, 2.5)
    inside = box.inset(10) if roomy else box.inset(6, 5)
    if plate.meter:
        meter, inside = inside.cut_bottom(44, 6) if roomy else inside.cut_right(min(76, box.w * 0.3), 5)
        _draw_meter(ui, meter, plate)
    if roomy:
        tray, inside = inside.cut_bottom(36, 8)
        ui.slab(tray, ui.theme.well, 11)
        if not plate.spoils:
            ui.text("No captures yet", tray, 14, ui.theme.dim, "centre")
    portrait, words = inside.cut_left(inside.h, 10 if roomy else 8)
    parts.avatar(ui, table, plate.seat, portrait)
    size = portrait.h * 0.5
    badge(ui, plate.side, (portrait.right - size * 0.28, portrait.bottom - size * 0.4), size)
    name, under = words.centred(words.w, 44).rows(2)
    ui.text(table.name(plate.seat), name, 18 if roomy else 16)
    if roomy or not plate.spoils:
        ui.text(plate.caption, under, 14, ui.theme.dim)
    tray = tray if roomy else under
    if plate.spoils:
        _draw_spoils(ui, tray, plate, figure)
    if tick := ui.motion.ease(("ticked", plate.side), plate.ticked, 260):
        ui.disc((portrait.x + 5, portrait.y + 5), 24 * tick, GREEN)
        ui.icon("check", (portrait.x + 5, portrait.y + 5), max(2, 16 * tick), INK)
    return tray.x + tray.h / 2, tray.cy


def _draw_meter(ui: Ui, box: Box, plate: Plate) -> None:
    ui.slab(box, plate.lit or ui.theme.well, 11)
    ink = INK if plate.lit else ui.theme.text
    ui.title(plate.meter, box.inset(4, 0), 30 if box.w > 100 else 23, ink, "centre")


def _draw_spoils(ui: Ui, box: Box, plate: Plate, figure: Figure) -> None:
    """They overlap as the tray fills."""
    shown, size = plate.spoils[-_MOST_SHOWN:], box.h * 0.86
    room = box.w - box.h - 4 - (ui.measure(plate.tally, 14) + 12 if plate.tally else 0)
    reach = min(room, size * 0.7 * (len(shown) - 1))
    reach = min(room, ui.motion.ease(("tray", plate.side), reach))
    tray, rest = box.cut_left(box.h + 4 + reach, 5)
    ui.slab(tray, plate.tray, box.h * 0.3)
    for index, letter in enumerate(shown):
        figure(ui, letter, (tray.x + 2 + box.h / 2 + reach * index / max(1, len(shown) - 1), tray.cy), size)
    ui.text(plate.tally, rest, 14, ui.theme.dim)
