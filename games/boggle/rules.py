"""Boggle: everyone hunts the same tray at once, and the first to claim a word keeps it."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from games import words
from games.boggle import bot
from games.boggle.board import SHORTEST, SIDE, Board, Path, deal, score, solve, trace
from games.chance import Chance
from games.game import (
    Action,
    Feat,
    Game,
    Level,
    Memory,
    Move,
    Refusal,
    Result,
    Seat,
    check_seconds,
    places,
    seconds_choice,
)

LONGEST = 17  # every die, one of them Qu
MISSED_SHOWN = 10


@dataclass(frozen=True)
class Options:
    seconds: int = 180

    def __post_init__(self) -> None:
        check_seconds(self.seconds)


@dataclass(frozen=True)
class Claim(Action):
    type: ClassVar[str] = "claim"
    word: str


@dataclass(frozen=True)
class State:
    board: Board
    ends_at: int
    found: dict[str, Seat]
    points: dict[Seat, int]
    result: Result | None = None


@dataclass(frozen=True)
class Missed:
    word: str
    path: Path


@dataclass(frozen=True)
class View:
    board: tuple[tuple[str, ...], ...]
    ends_at: int
    found: dict[str, Seat]  # in the order of finding
    points: dict[Seat, int]
    missed: tuple[Missed, ...]
    result: Result | None

    @property
    def dice(self) -> Board:
        return tuple(face.lower() for row in self.board for face in row)


class Boggle(Game[State, View, Options]):
    key = "boggle"
    title = "Boggle"
    blurb = "Chain touching letters into words before anyone else does."
    how_to = (
        "Trace three or more touching dice, in any direction. Each die counts once in a word.",
        "The first to claim a word keeps it, so be quick.",
        "Long words pay: 3 or 4 letters score 1, then 2, 3, 5, and 11 for eight or more.",
    )
    minutes = 3
    state_type = State
    options_type = Options
    settings = (seconds_choice(60, 90, 120, 180, 300),)
    actions = (Claim,)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        return State(deal(Chance(seed)), options.seconds * 1000, {}, dict.fromkeys(seats, 0))

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        assert isinstance(action, Claim)
        word = words.normalized(action.word)
        if len(word) > LONGEST or not (word.isascii() and word.isalpha()):
            raise Refusal("invalid", "That is not on the board")
        if len(word) < SHORTEST:
            raise Refusal("invalid", f"Words need {SHORTEST} letters or more")
        if finder := state.found.get(word):
            raise Refusal(
                "taken", "You already have that" if finder == seat else "{who} found that first", finder
            )
        if not trace(state.board, word):
            raise Refusal("invalid", f"{word.upper()} is not on the board")
        if not words.is_word(word):
            raise Refusal("invalid", f"{word.upper()} is not a word")
        points = {**state.points, seat: state.points[seat] + score(word)}
        return replace(state, found={**state.found, word: seat}, points=points)

    def view(self, state: State, seat: Seat | None) -> View:
        faces = [face.capitalize() for face in state.board]
        rows = tuple(tuple(faces[start : start + SIDE]) for start in range(0, len(faces), SIDE))
        missed = _best_missed(state) if state.result else ()
        return View(rows, state.ends_at, state.found, state.points, missed, state.result)

    def points(self, state: State) -> dict[Seat, int]:
        return state.points

    def result(self, state: State) -> Result | None:
        return state.result

    def deadline(self, state: State) -> int | None:
        return None if state.result else state.ends_at

    def expire(self, state: State, now: int) -> State:
        return replace(state, result=Result("time is up", places(state.points)))

    def stop(self, state: State, now: int) -> State:
        return replace(state, result=Result("ended early", places(state.points)))

    def join(self, state: State, seat: Seat, now: int) -> State:
        return replace(state, points={**state.points, seat: 0})

    def feats(self, state: State) -> Iterator[Feat]:
        for word, seat in state.found.items():
            if len(word) >= 5 and words.commonness(word) != words.CRUDE:
                yield Feat("Wordsmith", seat, len(word), f"Found {word.upper()} in Boggle")
        for seat, count in Counter(state.found.values()).items():
            if count >= 3:
                yield Feat("Word hunter", seat, count, f"Found {count} words on one Boggle board")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        return None if view.result else view.board

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        if spotted := bot.spot(view.dice, view.found, level, view.ends_at, chance):
            word, after = spotted
            yield Move(Claim(word), after)


def _best_missed(state: State) -> tuple[Missed, ...]:
    paths = solve(state.board)
    left = [word for word in paths if word not in state.found and words.commonness(word) < words.CRUDE]
    left.sort(
        key=lambda word: (words.commonness(word) > words.COMMON, -len(word), words.commonness(word), word)
    )
    return tuple(Missed(word, paths[word]) for word in left[:MISSED_SHOWN])
