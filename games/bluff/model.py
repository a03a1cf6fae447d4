"""Bluff War's data: its options, actions, state and view, and what may be claimed."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from games.game import Action, Result, Seat, check_range, check_seconds, next_seat

ACE = 14
VALUES = range(2, ACE + 1)
COPIES = 4
HAND = 5
BELIEFS = 3  # with 2, an honest leader gets the last word, and wins three duels in four
# How long the screen takes to stage a reveal. The rules never wait for it, but the next turn's timer does.
REVEAL_MS = 2800

Phase = Literal["play", "respond", "over"]


def claims_over(standing: int | None) -> range:
    """The values that beat the standing claim. An ace answers an ace."""
    return VALUES if standing is None else range(min(standing + 1, ACE), ACE + 1)


def next_alive(seats: tuple[Seat, ...], hp: dict[Seat, int], seat: Seat) -> Seat:
    return next_seat(tuple(other for other in seats if hp[other] or other == seat), seat)


def card_name(value: int) -> str:
    """With its article: "a 7", "an 8", "a queen"."""
    return {8: "an 8", 11: "a jack", 12: "a queen", 13: "a king", ACE: "an ace"}.get(value, f"a {value}")


@dataclass(frozen=True)
class Options:
    seconds: int = 20  # for each decision
    hp: int = 6

    def __post_init__(self) -> None:
        check_seconds(self.seconds)
        check_range("hp", self.hp, 1, 10)


@dataclass(frozen=True)
class PlayCard(Action):
    type: ClassVar[str] = "playCard"
    card: int
    claim: int

    def __post_init__(self) -> None:
        check_range("card", self.card, VALUES[0], ACE)
        check_range("claim", self.claim, VALUES[0], ACE)


@dataclass(frozen=True)
class Believe(Action):
    type: ClassVar[str] = "believe"


@dataclass(frozen=True)
class Challenge(Action):
    type: ClassVar[str] = "challenge"


@dataclass(frozen=True)
class Claim:
    seat: Seat
    value: int


@dataclass(frozen=True)
class Battle:
    """A finished battle. The last claim was challenged, and each before it believed by the next claimant."""

    claims: tuple[Claim, ...]
    challenger: Seat
    card: int

    @property
    def lied(self) -> bool:
        return self.card != self.claims[-1].value

    @property
    def loser(self) -> Seat:
        return self.claims[-1].seat if self.lied else self.challenger

    @property
    def stakes(self) -> int:
        return len(self.claims)


@dataclass(frozen=True)
class State:
    seats: tuple[Seat, ...]
    options: Options
    seed: int
    hp: dict[Seat, int]
    hands: dict[Seat, tuple[int, ...]]
    beliefs: dict[Seat, int]  # how many each has left in this battle
    turn: Seat | None
    phase: Phase
    deadline: int | None
    claims: tuple[Claim, ...] = ()
    face_down: int | None = None
    battles: tuple[Battle, ...] = ()
    out: tuple[Seat, ...] = ()  # in the order they fell

    @property
    def claim(self) -> int | None:
        return self.claims[-1].value if self.claims else None

    @property
    def stakes(self) -> int:
        return 1 + sum(BELIEFS - left for left in self.beliefs.values())


@dataclass(frozen=True)
class View:
    seats: tuple[Seat, ...]
    hand: tuple[int, ...]
    hp: dict[Seat, int]
    full_hp: int
    cards: dict[Seat, int]
    beliefs: dict[Seat, int]
    claim: int | None
    claims: tuple[Claim, ...]
    stakes: int
    turn: Seat | None
    phase: Phase
    seconds: int
    deadline: int | None
    battles: tuple[Battle, ...]
    points: dict[Seat, int]
    result: Result | None
