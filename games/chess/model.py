"""The options, actions, state and view of a game of chess."""

import re
from dataclasses import dataclass
from typing import Literal

from games.game import Action, Refusal, Result, Seat, check_range, check_seconds

Side = Literal["white", "black"]
OfferKind = Literal["draw", "takeback"]
Promotion = Literal["q", "r", "b", "n"]

OTHER: dict[Side, Side] = {"white": "black", "black": "white"}
STOPPED = "ended early"


@dataclass(frozen=True)
class Options:
    seconds: int = 0  # on each player's clock, or 0 for no clock
    increment: int = 0  # seconds added for each move made

    def __post_init__(self) -> None:
        if self.seconds:
            check_seconds(self.seconds)
        check_range("increment", self.increment, 0, 60)


@dataclass(frozen=True)
class Play(Action):
    type = "chessMove"
    from_: str
    to: str
    promotion: Promotion | None = None  # a queen, unless it says otherwise

    def __post_init__(self) -> None:
        if not all(re.fullmatch("[a-h][1-8]", square) for square in (self.from_, self.to)):
            raise Refusal("invalid", "Squares run from a1 to h8")


@dataclass(frozen=True)
class Resign(Action):
    type = "chessResign"


@dataclass(frozen=True)
class Propose(Action):
    type = "chessOffer"
    kind: OfferKind


@dataclass(frozen=True)
class Answer(Action):
    type = "chessAnswer"
    accept: bool


@dataclass(frozen=True)
class Offer:
    kind: OfferKind
    by: Seat


@dataclass(frozen=True)
class Record:
    """The game so far. Every position is kept, so that nothing ever has to be replayed."""

    fens: tuple[str, ...]  # one more than there are moves
    uci: tuple[str, ...]
    san: tuple[str, ...]
    taken: str  # for each move the FEN letter of the piece it took, or a space
    legal: tuple[str, ...]  # the moves that can come next

    @property
    def side(self) -> Side:
        return "black" if len(self.uci) % 2 else "white"


@dataclass(frozen=True)
class Clock:
    """Milliseconds left as of `since`, from when the side to move is being charged."""

    white: int
    black: int
    since: int

    def left(self, side: Side) -> int:
        return self.white if side == "white" else self.black


@dataclass(frozen=True)
class Ending:
    reason: str
    winner: Side | None = None


@dataclass(frozen=True)
class State:
    white: Seat
    black: Seat  # the same seat when one player takes both sides
    options: Options
    record: Record
    clock: Clock | None
    offer: Offer | None = None
    declined: tuple[Offer, ...] = ()  # since the last move
    ending: Ending | None = None

    def seat(self, side: Side) -> Seat:
        return self.white if side == "white" else self.black


@dataclass(frozen=True)
class View:
    fen: str
    turn: Seat | None
    result: Result | None
    white: Seat
    black: Seat
    side: Side  # to move
    winner: Side | None
    check: bool
    legal: tuple[str, ...]
    moves: tuple[str, ...]  # in standard notation
    uci: tuple[str, ...]
    fens: tuple[str, ...]
    captured: str
    offer: Offer | None
    declined: tuple[Offer, ...]
    clock: Clock | None
    options: Options


def play_of(uci: str) -> Play:
    """The action for a move such as `e2e4` or `a7a8q`."""
    promotions: dict[str, Promotion] = {"q": "q", "r": "r", "b": "b", "n": "n"}
    return Play(uci[:2], uci[2:4], promotions.get(uci[4:]))
