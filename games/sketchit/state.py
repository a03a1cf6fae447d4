"""SketchIt's options, state and view, and the actions that are not drawing."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from games.folding import folded
from games.game import Action, Refusal, Result, Seat, check_range, check_seconds
from games.sketchit.canvas import Canvas, Stroke
from games.sketchit.rope import Items
from games.sketchit.secret import Verdict
from games.text import checked

MAX_WORDS = 1_000
MAX_WORD_LENGTH = 40
MAX_GUESS_LENGTH = 100

Phase = Literal["picking", "drawing", "reveal", "over"]


@dataclass(frozen=True)
class Options:
    seconds: int = 90
    each: int = 1  # turns for each player
    turns: int = 8  # at most, in all
    words: tuple[str, ...] = ()  # in place of the word bank

    def __post_init__(self) -> None:
        check_seconds(self.seconds)
        check_range("each", self.each, 1, 20)
        check_range("turns", self.turns, 1, 100)
        check_range("The number of words", len(self.words), 0, MAX_WORDS)
        for word in self.words:
            if not folded(checked(word, "A word", MAX_WORD_LENGTH)):
                raise Refusal("invalid", f"“{word.strip()}” has no letters to guess")


@dataclass(frozen=True)
class Pick(Action):
    type: ClassVar[str] = "sketchPick"
    index: int


@dataclass(frozen=True)
class Guess(Action):
    type: ClassVar[str] = "sketchGuess"
    text: str

    def __post_init__(self) -> None:
        checked(self.text, "A guess", MAX_GUESS_LENGTH)


@dataclass(frozen=True)
class Done(Action):
    """Finish a drawing early, when practising alone."""

    type: ClassVar[str] = "sketchDone"


@dataclass(frozen=True)
class Attempt:
    number: int  # counts this seat's guesses in the turn
    seat: Seat
    verdict: Verdict
    text: str  # empty when right


@dataclass(frozen=True)
class Turn:
    number: int  # from 1
    drawer: Seat
    choices: tuple[str, ...]
    phase: Phase
    starts: int  # the phase's times, moved later by every pause
    ends: int
    word: str | None = None
    hints: tuple[int, ...] = ()  # positions in the word, of which the first `hinted` are shown
    hinted: int = 0
    gains: dict[Seat, int] = field(default_factory=dict)  # of the drawer and all who have guessed it
    tries: dict[Seat, int] = field(default_factory=dict)
    attempts: tuple[Attempt, ...] = ()
    paused_at: int | None = None


@dataclass(frozen=True)
class State:
    options: Options
    seed: int
    scores: dict[Seat, int]
    queue: tuple[Seat, ...]  # the turns to come
    drawn: tuple[Seat, ...]  # who has drawn since everyone last had
    offered: tuple[str, ...]
    turn: Turn
    canvas: Canvas = field(default_factory=Canvas)
    away: tuple[Seat, ...] = ()
    quickest: dict[Seat, int] = field(default_factory=dict)  # each guesser's best time, in ms
    understood: dict[Seat, int] = field(default_factory=dict)  # right guesses at each drawer's pictures
    result: Result | None = None


@dataclass(frozen=True)
class View:
    phase: Phase
    number: int
    turns: int
    drawer: Seat
    practice: bool
    starts: int
    ends: int
    paused_at: int | None
    choices: tuple[str, ...] | None
    word: str | None
    hint: str | None
    strokes: Items[Stroke]
    stroke_count: int
    next_id: int
    can_undo: bool
    guesses: tuple[Attempt, ...]
    gains: dict[Seat, int]
    points: dict[Seat, int]
    result: Result | None
