"""What the parts of Scattergories' screen share: the paper, teams' names and crossed-out answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from games.game import Seat
from games.scattergories.model import Answer, View
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import CREAM, INK, PINK, TAN, WHITE, Colour, mix, readable
from huddle.ui.ui import Ui

DOTS = "•••••"  # a hidden answer, whatever its length
RULED = mix(CREAM, TAN, 0.3)  # a line of the paper
SLIP = mix(CREAM, WHITE, 0.75)
PENCIL = readable(mix(INK, CREAM, 0.4), RULED)


class Word(NamedTuple):
    """An answer with all who gave it."""

    text: str
    seats: tuple[Seat, ...]

    @property
    def cancelled(self) -> bool:
        return len(self.seats) > 1


def grouped(page: Sequence[Answer]) -> list[Word]:
    givers: dict[str, list[Seat]] = {}
    for answer in page:
        givers.setdefault(answer.text, []).append(answer.seat)
    return [Word(text.upper(), tuple(seats)) for text, seats in givers.items()]


def in_team(view: View, seat: Seat) -> bool:
    return list(view.captains.values()).count(view.captains[seat]) > 1


def team_name(table: Table[View], captain: Seat) -> str:
    return f"Team {table.name(captain)}" if in_team(table.view, captain) else table.name(captain)


def our_captain(table: Table[View]) -> Seat | None:
    return table.view.captains.get(table.hand.seat or "") if table.hand else None


def strike(ui: Ui, text: Box, drawn: float = 1, colour: Colour = PINK) -> None:
    if drawn > 0:
        ui.fill(Box(text.x - 3, text.cy - 1, (text.w + 6) * drawn, 2), colour)


@contextmanager
def cells(
    ui: Ui, key: str, box: Box, count: int, least: tuple[float, float], tallest: float, gap: float = 6
) -> Iterator[list[Box]]:
    """`count` cells down as few columns as will hold them, scrolling if they must be less than `least`."""
    most = max(1, int((box.w + gap) // (least[0] + gap)))
    down_at_most = max(1, int((box.h + gap) // (least[1] + gap)))
    across = min(most, max(1, -(-count // down_at_most)))
    down = max(1, -(-count // across))
    height = max(least[1], min(tallest, (box.h + gap) / down - gap)) * down + gap * (down - 1)
    with widgets.scrolling(ui, key, box, int(height)) as content:
        columns = content.cut_top(height)[0].columns(across, gap)
        yield [cell for column in columns for cell in column.rows(down, gap)][:count]
