"""The rules of Word Tiles: turns, the bag and the end. What makes a play legal is in `board`."""

from dataclasses import dataclass, field, replace
from typing import Literal

from games.chance import Chance
from games.game import Action, Refusal, Result, Seat, check_turn, next_seat, places
from games.tiles.actions import Arrange, Exchange, Lay, Options
from games.tiles.board import Board, Play, Square, judge, without
from games.tiles.pieces import BLANK_TILES, LETTER_TILES, RACK, VALUES

MAX_SEATS = 12
HISTORY = 12
PASSES_TO_END = 2


@dataclass(frozen=True)
class Turn:
    seat: Seat
    kind: Literal["play", "exchange", "pass", "skip"]
    play: Play | None = None
    exchanged: int = 0


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    board: Board
    bag: str  # drawn from the front
    seed: int
    racks: dict[Seat, str]
    points: dict[Seat, int]
    leftover: dict[Seat, int]
    turn: Seat | None
    deadline: int | None
    turns: int = 0
    passes: int = 0  # in a row
    idle: int = 0  # turns since the last play
    history: tuple[Turn, ...] = ()
    best: dict[Seat, Play] = field(default_factory=dict)  # each seat's highest-scoring play
    result: Result | None = None


@dataclass(frozen=True)
class View:
    options: Options
    seats: tuple[Seat, ...]
    board: tuple[str, ...]
    blanks: tuple[Square, ...]
    squares: tuple[str, ...]
    rack: tuple[str, ...]
    held: dict[Seat, int]
    bag: int
    points: dict[Seat, int]
    leftover: dict[Seat, int]
    turn: Seat | None
    deadline: int | None
    turns: int
    passes: int
    idle: int
    history: tuple[Turn, ...]
    result: Result | None

    @property
    def position(self) -> Board:
        return Board(self.options.bonus, self.board, self.blanks)


def setup(seats: tuple[Seat, ...], options: Options, seed: int) -> State:
    chance = Chance(seed)
    bag = "".join(chance.shuffled(LETTER_TILES + (BLANK_TILES if options.blanks else "")))
    state = State(
        options, (), Board(options.bonus), bag, chance.seed(), {}, {}, {}, seats[0], _due(options, 0)
    )
    for seat in seats:
        state = _deal_in(state, seat)
    return state


def join(state: State, seat: Seat) -> State | None:
    """Until everyone has had a turn, a latecomer can go last and miss nothing."""
    if (
        state.result
        or state.turns >= len(state.seats)
        or len(state.seats) >= MAX_SEATS
        or len(state.bag) < RACK
    ):
        return None
    return _deal_in(state, seat)


def apply(state: State, seat: Seat, action: Action, now: int) -> State:
    if isinstance(action, Arrange):
        if without(state.racks[seat], action.letters.upper()):
            raise Refusal("invalid", "Name every tile on your rack")
        return replace(state, racks=state.racks | {seat: action.letters.upper()})
    check_turn(seat, state.turn)
    if isinstance(action, Lay):
        return _lay(state, seat, action, now)
    if isinstance(action, Exchange):
        return _exchange(state, seat, action.letters.upper(), now)
    return end_turn(state, Turn(seat, "pass"), now)


def end_turn(state: State, turn: Turn, now: int) -> State:
    state = replace(
        state,
        turn=next_seat(state.seats, turn.seat),
        deadline=_due(state.options, now),
        turns=state.turns + 1,
        passes=state.passes + 1 if turn.kind in ("pass", "skip") else 0,
        idle=0 if turn.play else state.idle + 1,
        history=(*state.history, turn)[-HISTORY:],
    )
    if not state.racks[turn.seat]:
        return finish(_count_leftovers(state), "last tile played")
    if state.passes >= PASSES_TO_END * len(state.seats):
        return finish(_count_leftovers(state), "everyone passed twice")
    return state


def finish(state: State, reason: str) -> State:
    return replace(state, turn=None, deadline=None, result=Result(reason, places(state.points)))


def view(state: State, seat: Seat | None) -> View:
    return View(
        options=state.options,
        seats=state.seats,
        board=state.board.rows,
        blanks=state.board.blanks,
        squares=state.board.squares,
        rack=tuple(state.racks[seat]) if seat in state.racks else (),
        held={other: len(state.racks[other]) for other in state.seats},
        bag=len(state.bag),
        points=state.points,
        leftover=state.leftover,
        turn=state.turn,
        deadline=state.deadline,
        turns=state.turns,
        passes=state.passes,
        idle=state.idle,
        history=state.history,
        result=state.result,
    )


def _due(options: Options, now: int) -> int | None:
    return now + 1000 * options.seconds if options.seconds else None


def _deal_in(state: State, seat: Seat) -> State:
    return _refill(
        replace(state, seats=(*state.seats, seat), points=state.points | {seat: 0}), seat, "", RACK
    )


def _refill(state: State, seat: Seat, kept: str, count: int) -> State:
    return replace(state, racks=state.racks | {seat: kept + state.bag[:count]}, bag=state.bag[count:])


def _lay(state: State, seat: Seat, action: Lay, now: int) -> State:
    rack = state.racks[seat]
    play = judge(state.board, rack, action.tiles, action.blanks)
    state = replace(
        _refill(state, seat, without(rack, play.spent), len(play.tiles)),
        board=state.board.after(play.tiles, play.blanks),
        points=state.points | {seat: state.points[seat] + play.points},
        best=state.best | {seat: max(state.best.get(seat, play), play, key=lambda play: play.points)},
    )
    return end_turn(state, Turn(seat, "play", play), now)


def _exchange(state: State, seat: Seat, letters: str, now: int) -> State:
    kept = without(state.racks[seat], letters)
    if len(letters) > len(state.bag):
        raise Refusal("invalid", f"The bag holds only {len(state.bag)}" if state.bag else "The bag is empty")
    # Draw first, so that nobody gets back what they gave up.
    state = _refill(state, seat, kept, len(letters))
    chance = Chance(state.seed)
    state = replace(state, bag="".join(chance.shuffled(state.bag + letters)), seed=chance.seed())
    return end_turn(state, Turn(seat, "exchange", exchanged=len(letters)), now)


def _count_leftovers(state: State) -> State:
    leftover = {seat: sum(VALUES[tile] for tile in state.racks[seat]) for seat in state.seats}
    return replace(
        state, leftover=leftover, points={seat: state.points[seat] - leftover[seat] for seat in leftover}
    )
