"""Go's options, actions, state and view."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from games.game import Action, Result, Seat, check_range
from games.go.board import (
    BLACK,
    EMPTY_ROWS,
    LETTERS,
    PASS,
    SIZE,
    Board,
    Rows,
    coordinates,
    members,
    point_at,
    set_of,
)

Colour = Literal["B", "W"]
Phase = Literal["playing", "marking", "over"]
Spot = tuple[int, int]  # x and y, from the top left

COLOURS: tuple[Colour, Colour] = ("B", "W")
NAMES = {"B": "Black", "W": "White"}
OTHER: dict[str, Colour] = {"B": "W", "W": "B"}
COLUMNS = "ABCDEFGHJ"  # by custom there is no I
# Simple ko allows endless cycles, and a loser could resume for ever.
MAX_MOVES = 600
MAX_RESUMES = 3


@dataclass(frozen=True)
class Options:
    komi_halves: Literal[0, 15] = 15


@dataclass(frozen=True)
class _AtPoint(Action):
    x: int
    y: int

    def __post_init__(self) -> None:
        check_range("x", self.x, 0, SIZE - 1)
        check_range("y", self.y, 0, SIZE - 1)


@dataclass(frozen=True)
class Place(_AtPoint):
    type = "goMove"


@dataclass(frozen=True)
class Pass(Action):
    type = "goPass"


@dataclass(frozen=True)
class Resign(Action):
    type = "goResign"


@dataclass(frozen=True)
class Mark(_AtPoint):
    """Not a toggle, so that two players who tap the same chain at once do not undo each other."""

    type = "goMark"
    dead: bool = True


@dataclass(frozen=True)
class Accept(Action):
    type = "goAccept"
    edits: int | None = None  # the view's, so that a change still on its way is not accepted unseen


@dataclass(frozen=True)
class Resume(Action):
    type = "goResume"


@dataclass(frozen=True)
class Position:
    """What the state and the view share. Go has no secrets."""

    players: dict[str, Seat]  # by colour; alone, one seat has both
    komi_halves: int
    captures: dict[str, int]  # by the colour that took them
    board: Rows = EMPTY_ROWS
    phase: Phase = "playing"
    colour: Colour = "B"  # to move
    ko: Spot | None = None
    last: Spot | None = None
    moves: str = ""  # two letters each, as in SGF
    passes: int = 0  # in a row
    resumes: int = 0
    dead: tuple[Spot, ...] = ()
    edits: int = 0  # changes to the marks since they were guessed
    accepted: tuple[Seat, ...] = ()
    outcome: str | None = None  # as in SGF: "B+3.5", "W+R", "0" or "Void"
    result: Result | None = None

    def as_board(self) -> Board:
        ko, last = (point_at(*spot) if spot else PASS for spot in (self.ko, self.last))
        return Board(self.board, LETTERS.index(self.colour), ko, last)

    def lead_halves(self, black: int, white: int, colour: int = BLACK) -> int:
        """How far `colour` is ahead after komi, given both areas as sets of points."""
        lead = 2 * (black.bit_count() - white.bit_count()) - self.komi_halves
        return lead if colour == BLACK else -lead


@dataclass(frozen=True, kw_only=True)
class View(Position):
    turn: Seat | None
    points: dict[Seat, int]
    # Whose area each point is, and the totals before komi, while marking and after a count.
    territory: Rows | None
    area: dict[str, int] | None


def spots(points: int) -> tuple[Spot, ...]:
    return tuple(sorted(map(coordinates, members(points))))


def points_of(some: tuple[Spot, ...]) -> int:
    return set_of(point_at(*spot) for spot in some)


def in_points(halves: int) -> str:
    return f"{halves // 2}.5" if halves % 2 else str(halves // 2)


@cache  # the list of moves asks for them all after each
def name_of(spot: Spot | None) -> str:
    """As players say it, from A1 at the bottom left."""
    return f"{COLUMNS[spot[0]]}{SIZE - spot[1]}" if spot else "pass"
