"""Scattergories' data: its options, actions, state and view."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from games.game import Action, Refusal, Result, Seat, check_range, check_seconds
from games.text import checked

LETTERS = tuple("ABCDEFGHIJKLMNOPRSTUVWY")
SHORTEST_WORD = 3
MAX_WORDS = 1000
MAX_ANSWER = 40
MAX_CATEGORY = 60
MAX_CUSTOM = 1000

Mode = Literal["words", "categories"]
Phase = Literal["write", "review", "over"]
Verdict = Literal["unique", "shared", "rejected"]


@dataclass(frozen=True)
class Options:
    mode: Mode = "words"
    seconds: int = 180
    count: int = 8  # categories in a round
    categories: tuple[str, ...] = ()  # the players' own, in place of Huddle's

    def __post_init__(self) -> None:
        check_seconds(self.seconds)
        check_range("count", self.count, 1, 12)
        if len(self.categories) > MAX_CUSTOM:
            raise Refusal("invalid", f"A list can hold at most {MAX_CUSTOM:,} categories")
        for category in self.categories:
            checked(category, "A category", MAX_CATEGORY)


@dataclass(frozen=True)
class Submit(Action):
    """Add a word, or set the answer to a category."""

    type: ClassVar[str] = "sgSubmit"
    word: str
    category: int | None = None


@dataclass(frozen=True)
class Erase(Action):
    type: ClassVar[str] = "sgErase"
    category: int


@dataclass(frozen=True)
class Done(Action):
    """Put the pencil down, or pick it up again. The reveal starts early once all are down."""

    type: ClassVar[str] = "sgDone"
    done: bool = True


@dataclass(frozen=True)
class Vote(Action):
    """Vote an answer down, or take the vote back. The category guards against a vote that arrives late."""

    type: ClassVar[str] = "sgVote"
    category: int
    author: Seat
    down: bool = True


@dataclass(frozen=True)
class Next(Action):
    """Be ready to leave this category of the reveal."""

    type: ClassVar[str] = "sgNext"
    category: int


@dataclass(frozen=True)
class Abstain(Action):
    """Leave the judging to the others, as bots do. A vote or a Next takes it back."""

    type: ClassVar[str] = "sgAbstain"


@dataclass(frozen=True)
class Answer:
    """A revealed answer."""

    seat: Seat
    text: str
    verdict: Verdict
    against: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class State:
    mode: Mode
    seconds: int
    letter: str
    categories: tuple[str, ...]
    # Each seat's captain: itself, or the first seat at the screen that it shares. A team writes, votes and is
    # named in the reveal as its captain, and every member gets its points.
    captains: dict[Seat, Seat]
    # Each captain's words in the order given, or its answer to each category with "" for a blank.
    sheets: dict[Seat, tuple[str, ...]]
    points: dict[Seat, int]
    used: dict[str, tuple[str, ...]]  # the night's letters and categories, this round's included
    deadline: int | None
    phase: Phase = "write"
    # A page for each category shown so far, of which the last is open to votes. Words make a single page.
    revealed: tuple[tuple[Answer, ...], ...] = ()
    done: tuple[Seat, ...] = ()  # with writing, or with the open page
    abstaining: tuple[Seat, ...] = ()
    away: tuple[Seat, ...] = ()
    reason: str = "most unique answers"


@dataclass(frozen=True)
class View:
    mode: Mode
    phase: Phase
    letter: str
    categories: tuple[str, ...]
    captains: dict[Seat, Seat]
    answers: tuple[str, ...]  # the viewer's own sheet
    counts: dict[Seat, int]
    revealed: tuple[tuple[Answer, ...], ...]
    done: tuple[Seat, ...]
    judges: tuple[Seat, ...]
    seconds: int  # the length of this phase, or of this page of the reveal
    deadline: int | None
    points: dict[Seat, int]
    result: Result | None
