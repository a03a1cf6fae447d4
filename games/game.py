"""What a game is: pure functions over frozen dataclasses.

States, views, actions and options hold only int, bool, str, None, Literal, tuples, dicts with str keys and
other such dataclasses, so that they cross the network as JSON. A trailing underscore is dropped from a
field's name there (`from_`). `now` is milliseconds since the deal, not counting pauses.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from games.chance import Chance

Seat = str
Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
# What a game carries from one round of the night to its next, such as the words already used.
Memory = dict[str, tuple[str, ...]]

S = TypeVar("S")
V = TypeVar("V")
O = TypeVar("O")  # noqa: E741


class Refusal(Exception):
    """Why an action was not taken. The room writes the name of seat `who` over "{who}" in the message."""

    def __init__(self, reason: str, message: str, who: Seat | None = None) -> None:
        super().__init__(message)
        self.reason, self.message, self.who = reason, message, who


@dataclass(frozen=True)
class Action:
    """Something a player does. Raise Refusal from `__post_init__` for values that are never right."""

    type: ClassVar[str]


@dataclass(frozen=True)
class Result:
    reason: str
    places: dict[Seat, int]  # 1 is best, and ties share a place


@dataclass(frozen=True)
class Feat:
    """A claim to one of the night's awards. For each title, the room keeps the feat of highest merit."""

    title: str
    seat: Seat
    merit: int
    story: str  # what happened, such as "Found QUIETLY"


@dataclass(frozen=True)
class Move:
    """A bot's action, to be taken no sooner than `after` ms from when it began to think."""

    action: Action
    after: int = 0


@dataclass(frozen=True)
class Choice:
    """An option that the picker offers as a few labelled values."""

    field: str
    label: str
    values: tuple[tuple[int | str | bool, str], ...]


@dataclass(frozen=True)
class CustomList:
    """An option that the picker fills from a player's file. The field is a tuple of str."""

    field: str
    label: str
    longest: int = 40  # characters in an entry
    implies: tuple[tuple[str, str], ...] = ()  # other options, without which the list would go unused


class Game(ABC, Generic[S, V, O]):
    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    how_to: ClassVar[tuple[str, str, str]]
    minutes: ClassVar[int]
    max_seats: ClassVar[int] = 32
    min_seats: ClassVar[int] = 1  # the room adds bots to make up the number
    has_bots: ClassVar[bool] = True
    counts_wins: ClassVar[bool] = False  # its points are 1 for the winner and 0 for the rest

    state_type: ClassVar[type[Any]]
    options_type: ClassVar[type[Any]]  # every field has a default
    settings: ClassVar[tuple[Choice | CustomList, ...]] = ()
    actions: ClassVar[tuple[type[Action], ...]]

    @abstractmethod
    def setup(self, seats: tuple[Seat, ...], options: O, seed: int, memory: Memory) -> S:
        """Deal. The room has already rotated `seats`, so the first one moves first."""

    @abstractmethod
    def apply(self, state: S, seat: Seat, action: Action, now: int) -> S:
        """The next state, or Refusal. `seat` is in the round, and the round has no result yet."""

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> V:
        """All that `seat` may know, as a dataclass. None is a spectator or a shared screen."""

    @abstractmethod
    def points(self, state: S) -> dict[Seat, int]:
        """Every seat's points this round, as far as all may know them."""

    @abstractmethod
    def result(self, state: S) -> Result | None: ...

    @abstractmethod
    def stop(self, state: S, now: int) -> S:
        """End the round here because the players asked. The state returned has a result."""

    def deadline(self, state: S) -> int | None:
        """When `expire` is next due."""
        return None

    def expire(self, state: S, now: int) -> S:
        """The state once the deadline has passed. Its own deadline is later, or None."""
        return state

    def join(self, state: S, seat: Seat, now: int) -> S | None:
        """The state with a latecomer dealt in, or None where they must watch."""
        return None

    def share_screens(self, state: S, screens: dict[Seat, str]) -> S:
        """Told after the deal and after each `join` which screen every seat plays at."""
        return state

    def attend(self, state: S, away: tuple[Seat, ...], now: int) -> S:
        """Told which of the round's seats are disconnected, whenever that changes."""
        return state

    def waiting_on(self, state: S) -> tuple[Seat, ...]:
        """The seats that hold everyone up until they act. Empty where all play at once."""
        return ()

    def skip(self, state: S, seat: Seat, now: int) -> S:
        """Go on without `seat`, which is in `waiting_on` and has had its grace period."""
        raise Refusal("invalid", "A turn cannot be skipped in this game")

    def hear(self, state: S, seat: Seat, text: str) -> Action | None:
        """Screen a chat line: refuse it, return the action it amounts to, or None to let it through."""
        return None

    def rehearse(self, state: S) -> Iterator[None] | None:
        """Fill caches that a coming `apply` may need, in spare time. Yield about every millisecond."""
        return None

    def remember(self, state: S) -> Memory:
        return {}

    def feats(self, state: S) -> Iterator[Feat]:
        """What the players did in a finished round that may deserve an award."""
        return iter(())

    def abridge(self, view: V) -> V:
        """The view for a line of `huddle pipe`, where the whole would be too long to repeat."""
        return view

    def cue(self, view: V, seat: Seat) -> Hashable | None:
        """None while a bot in `seat` has nothing to do. When the value changes, the bot thinks afresh."""
        return None

    def think(self, view: V, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        """Yield about every millisecond: the best move so far, or None. The last Move yielded is played.

        Thinking is cut short after 1.6 s, so on a slow device a bot is weaker but never late.
        """
        return iter(())


def places(scores: Mapping[Seat, int]) -> dict[Seat, int]:
    """Rank by score, highest first."""
    return {seat: 1 + sum(other > score for other in scores.values()) for seat, score in scores.items()}


def seconds_choice(*seconds: int, label: str = "Time") -> Choice:
    return Choice("seconds", label, tuple((s, f"{s} s" if s % 60 else f"{s // 60} min") for s in seconds))


def check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal("invalid", f"{name} must be from {low} to {high}")


def check_seconds(seconds: int) -> None:
    check_range("seconds", seconds, 5, 3600)


def check_turn(seat: Seat, turn: Seat | None) -> None:
    if seat != turn:
        raise Refusal("turn", "It is {who}'s turn" if turn else "It is not your turn", turn)


def next_seat(seats: tuple[Seat, ...], seat: Seat) -> Seat:
    return seats[(seats.index(seat) + 1) % len(seats)]
