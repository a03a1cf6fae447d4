"""Every answer of the round, for the results."""

from typing import NamedTuple

from games.game import Seat
from games.scattergories.model import View
from huddle.screens import lists, parts
from huddle.screens.scattergories import pieces
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.ui import Ui

_PITCH = 32
_MOST_FACES = 4


class Line(NamedTuple):
    text: str
    seats: tuple[Seat, ...] = ()  # none in a heading
    scored: bool = False


def lines(view: View) -> list[Line]:
    found: list[Line] = []
    if view.mode == "words":
        words = sorted(pieces.grouped(view.revealed[0]), key=lambda word: -len(word.text))
        for heading, cancelled in (("Cancelled", True), ("Scored", False)):
            if some := [Line(*word, not cancelled) for word in words if word.cancelled == cancelled]:
                found += [Line(f"{heading}: {len(some):,}"), *some]
    for category, page in zip(view.categories, view.revealed, strict=False):
        if page:
            found += [Line(category), *(Line(a.text, (a.seat,), a.verdict == "unique") for a in page)]
    return found


def draw(ui: Ui, table: Table[View], box: Box, listed: list[Line]) -> None:
    if not listed:
        ui.text("Nobody wrote a thing", box, 18, ui.theme.dim, "centre")
    with lists.scrolled(ui, "answers", box, len(listed), _PITCH) as rows:
        for index, row in rows:
            line = listed[index]
            if not line.seats:
                ui.title(line.text, row, 18, ui.theme.gold)
                continue
            if line.scored:
                point, row = row.cut_right(26, 4)
                ui.title("+1", point, 18, ui.theme.good, "right")
            for seat in line.seats[:_MOST_FACES]:
                portrait, row = row.cut_left(24, 3)
                parts.avatar(ui, table, seat, portrait)
            covered = ui.text(line.text, row.cut_left(6)[1], 17, None if line.scored else ui.theme.dim)
            pieces.strike(ui, covered, not line.scored, ui.theme.bad)
