"""A headline, three steps, and everyone else: for a round, and for the whole night."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from games.game import Seat
from huddle.screens import parts
from huddle.screens.room.roster import draw_tick
from huddle.screens.table import Table
from huddle.ui import shapes, widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.theme import INK, MEDALS, PINK, WHITE, YELLOW, Colour, mix
from huddle.ui.ui import Ui

CROWN = shapes.drawing(
    f'<path d="M16 78 8 32l24 18 18-30 18 30 24-18-8 46z" fill="{shapes.css(YELLOW)}" stroke="#d99a12" '
    f'stroke-width="7"/><circle cx="50" cy="60" r="7" fill="{shapes.css(PINK)}"/>'
)
_ROW = 38
_STEP_MS = 160


@dataclass(frozen=True)
class Standing:
    seat: Seat
    place: int
    points: int | None
    note: str = ""


def winners(table: Table[Any], standings: list[Standing], what: str = "") -> str:
    """Such as "Ann wins!" or "Ann and Bo win the night!". Empty if it is a draw."""
    names = [table.name(each.seat) for each in standings if each.place == 1]
    if len(names) == 1:
        return f"{names[0]} wins{what}!"
    return f"{names[0]} and {names[1]} win{what}!" if len(names) == 2 < len(standings) else ""


def medals(table: Table[Any], seat: Seat) -> list[str]:
    won = zip(table.player(seat).medals, ("gold", "silver", "bronze"), strict=True)
    return [f"{count} {name}" for count, name in won if count]


def celebrate(ui: Ui, table: Table[Any], standings: list[Standing], words: str) -> None:
    """Once, when it first shows."""
    key = ("celebrated", table.room.phase)
    if not ui.motion.recall(key):
        table.effects.shower(ui)
        ui.announce(words)
        ours = {hand: each.place for each in standings if (hand := table.hand_of(each.seat))}
        ui.sound("win" if 1 in ours.values() or not ours else "reveal")
        for hand in (hand for hand, place in ours.items() if place == 1):
            ui.buzz(hand, "win")
    ui.motion.keep(key, True)


def draw(ui: Ui, table: Table[Any], box: Box, headline: str, reason: str, standings: list[Standing]) -> None:
    """`standings` has the best first."""
    low, top, rest = box.h < 340, standings[:3], standings[3:]
    title, box = box.cut_top(36 if low else 56)
    line, box = box.cut_top(22, 4 if low else 10)
    if ours := [each for each in rest if table.hand_of(each.seat) and not table.shared]:
        reason += f" · you came {parts.ordinal(ours[0].place)}"
    below = None
    if rest and not low:
        rows = min(-(-len(rest) // 2), int((box.h - 250) // _ROW))
        below, box = box.cut_bottom(rows * _ROW - 4, 10) if rows > 0 else (None, box)
    ui.reuse("steps", (box, top, table.room.phase, table.company), lambda: _draw_steps(ui, table, box, top))
    ui.title(headline, title, 30 if low else 46, ui.theme.gold, "centre")
    ui.text(reason, line, 17, ui.theme.dim, "centre")
    if below and ui.motion.progress("places", ms=1, delay=_STEP_MS):  # they come up with third place
        _draw_rest(ui, table, rest, below)


@cache
def _rays(colour: Colour) -> str:
    def at(turn: float) -> str:
        return (
            f"{50 + 50 * math.cos(turn * math.tau / 24):.1f} {50 + 50 * math.sin(turn * math.tau / 24):.1f}"
        )

    stops = "".join(
        f'<stop offset="{offset}" stop-color="{shapes.css(colour)}" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0.2, 1), (1, 0))
    )
    wedges = "".join(f"M50 50L{at(turn - 0.5)}L{at(turn + 0.5)}z" for turn in range(0, 24, 2))
    return shapes.drawing(
        f'<defs><radialGradient id="g" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="50">{stops}'
        f'</radialGradient></defs><path d="{wedges}" fill="url(#g)"/>'
    )


def _draw_steps(ui: Ui, table: Table[Any], box: Box, top: list[Standing]) -> None:
    """They rise from third to first."""
    columns = box.centred(160 * len(top), box.h).columns(len(top), 8)
    head = min(136, box.h * 0.24, columns[0].w * 0.85) if top else 0
    tallest = min(box.h - head * 1.4 - 30, 270)
    for order, each in enumerate(top):
        column = columns[(1, 0, 2)[order] if len(top) == 3 else order]
        rank = min(each.place, 3) - 1
        height = max(50, tallest * (1, 0.76, 0.58)[rank])
        risen = ease_out(ui.motion.progress("podium", table.room.phase, 300, _STEP_MS * (len(top) - order)))
        if not risen:
            continue
        step = column.cut_bottom(height)[0].moved(0, height * (1 - risen))
        portrait = Box.around((step.cx, step.y - 28 - head / 2), head)
        if order == 0 and risen == 1:
            light = ui.theme.raised if ui.theme.dark else mix(YELLOW, WHITE, 0.45)
            ui.svg(_rays(light), Box.around(portrait.centre, min(box.w, head * 3.4)))
        with ui.clipped(column):
            ui.slab(step, MEDALS[rank], 16, 5)
            _letter_step(ui, each, step.inset(4, 6), large=tallest > 200)
        ui.text(table.name(each.seat), Box(step.x, step.y - 28, step.w, 26), 18, align="centre")
        parts.avatar(ui, table, each.seat, portrait)
        if each.place == 1:
            ui.svg(CROWN, Box.around((step.cx, portrait.y - head * 0.13), head * 0.5))
        if table.player(each.seat).device:
            draw_tick(ui, table.player(each.seat), portrait)


def _letter_step(ui: Ui, each: Standing, face: Box, *, large: bool) -> None:
    """The place, and under it as much as fits."""
    points = "" if each.points is None else parts.plural(each.points, "pt")
    lines = [(points, 26 if large else 16), (each.note, 16)]
    lines = [line for line in lines if line[0]][: int(face.h - 26) // 20]
    number, face = face.cut_top(min(76 if large else 60, face.h - 4 - sum(size + 4 for _, size in lines)))
    ui.title(str(each.place), number, 60 if large else 48, INK, "centre")
    for text, size in lines:
        line, face = face.cut_top(size + 4)
        ui.text(text, line, size, INK, "centre", "display" if size > 16 else "text")


def _draw_rest(ui: Ui, table: Table[Any], rest: list[Standing], box: Box) -> None:
    across = 1 if len(rest) * _ROW - 4 <= box.h else 2
    rows = -(-len(rest) // across)
    with widgets.scrolling(ui, "places", box, rows * _ROW - 4) as content:
        for each, cell in zip(rest, content.grid(across, rows, 4) if ui.painting else (), strict=False):
            if not ui.hidden(cell):
                place, card = cell.cut_left(22, 4)
                ui.text(str(each.place), place, 14, ui.theme.dim, "right")
                parts.player_card(ui, table, each.seat, card, "" if each.points is None else str(each.points))
