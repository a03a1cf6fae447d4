"""The course of a game: moves, two passes, agreeing on the dead stones, and the count."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from games.chance import Chance
from games.game import (
    Action,
    Choice,
    Feat,
    Game,
    Level,
    Memory,
    Move,
    Refusal,
    Result,
    Seat,
    check_turn,
    places,
)
from games.go import bot, sgf
from games.go.board import PASS, Board, coordinates, drawn, point_at, set_of
from games.go.model import (
    COLOURS,
    MAX_MOVES,
    MAX_RESUMES,
    OTHER,
    Accept,
    Colour,
    Mark,
    Options,
    Pass,
    Place,
    Position,
    Resign,
    Resume,
    Spot,
    View,
    in_points,
    points_of,
    spots,
)
from games.go.playout import guess_dead, rehearse_guess

_RESIGNATION, _STOPPED = "resignation", "ended early"


class Go(Game[Position, View, Options]):
    key = "go"
    title = "Go"
    blurb = "Surround more of the board than your rival."
    how_to = (
        "Take turns placing a stone where the lines cross. Wall off as much of the board as you can.",
        "Stones with no empty point beside them are captured.",
        "Pass when nothing is left to gain. Your stones and the space they surround are your score.",
    )
    minutes = 15
    max_seats = 2
    counts_wins = True

    state_type = Position
    options_type = Options
    settings = (Choice("komi_halves", "Komi", ((15, "7.5"), (0, "0"))),)
    actions = (Place, Pass, Resign, Mark, Accept, Resume)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> Position:
        return Position({"B": seats[0], "W": seats[-1]}, options.komi_halves, {"B": 0, "W": 0})

    def apply(self, state: Position, seat: Seat, action: Action, now: int) -> Position:
        if isinstance(action, Resign):
            loser = state.colour if state.players[state.colour] == seat else OTHER[state.colour]
            winner = OTHER[loser]
            return _ended(replace(state, dead=()), winner, f"{winner}+R", _RESIGNATION)
        if isinstance(action, Pass) and state.phase == "marking":
            action = Accept()  # so that passing whenever it is your turn always ends a game
        if isinstance(action, Place | Pass):
            if state.phase != "playing":
                raise Refusal("invalid", "Play has ended: accept the count, or resume")
            check_turn(seat, state.players[state.colour])
            return _moved(state, (action.x, action.y) if isinstance(action, Place) else None)
        if state.phase != "marking":
            raise Refusal("invalid", "The game is still being played")
        if isinstance(action, Mark):
            return _marked(state, action)
        if isinstance(action, Accept):
            return _accepted(state, seat, action)
        return replace(
            state, phase="playing", passes=0, resumes=state.resumes + 1, dead=(), edits=0, accepted=()
        )

    def view(self, state: Position, seat: Seat | None) -> View:
        territory = area = None
        if state.phase == "marking" or (state.result and state.result.reason not in (_RESIGNATION, _STOPPED)):
            black, white = _areas(state)
            territory, area = drawn(black, white), {"B": black.bit_count(), "W": white.bit_count()}
        turn = next(iter(self.waiting_on(state)), None)
        return View(**vars(state), turn=turn, points=self.points(state), territory=territory, area=area)

    def points(self, state: Position) -> dict[Seat, int]:
        ranks = state.result.places if state.result else {}
        decided = len(set(ranks.values())) > 1
        return {seat: int(decided and ranks[seat] == 1) for seat in _seats(state)}

    def result(self, state: Position) -> Result | None:
        return state.result

    def stop(self, state: Position, now: int) -> Position:
        return _ended(replace(state, dead=()), None, "Void", _STOPPED)

    def waiting_on(self, state: Position) -> tuple[Seat, ...]:
        if state.phase == "marking":
            return tuple(seat for seat in _seats(state) if seat not in state.accepted)
        return () if state.result else (state.players[state.colour],)

    def skip(self, state: Position, seat: Seat, now: int) -> Position:
        return self.apply(state, seat, Accept() if state.phase == "marking" else Pass(), now)

    def rehearse(self, state: Position) -> Iterator[None] | None:
        return rehearse_guess(state.board) if state.passes == 1 else None

    def feats(self, state: Position) -> Iterator[Feat]:
        areas = self.view(state, None).area or {}
        for colour, seat in state.players.items() if len(_seats(state)) > 1 else ():
            if (taken := state.captures[colour]) >= 2:
                yield Feat("Stone thief", seat, taken, f"Captured {taken} stones in one game of Go")
            if (area := areas.get(colour, 0)) > 1:
                yield Feat("Landlord", seat, area, f"Held {area} points of the Go board")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        return (len(view.moves), view.phase, view.edits) if seat in self.waiting_on(view) else None

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        return bot.review(view, seat, chance) if view.phase == "marking" else bot.move(view, level, chance)


def check_legal(board: Board, point: int) -> None:
    if board.colours[point]:
        raise Refusal("occupied", "There is a stone there already")
    if point == board.ko:
        raise Refusal("ko", "Ko: play elsewhere before you take back")
    if not board.breath(point):
        raise Refusal("suicide", "Suicide: that stone would have no liberties")


def _seats(state: Position) -> tuple[Seat, ...]:
    return tuple(dict.fromkeys(state.players[colour] for colour in COLOURS))


def _areas(state: Position) -> tuple[int, int]:
    return state.as_board().areas(points_of(state.dead))


def _moved(state: Position, spot: Spot | None) -> Position:
    board = state.as_board()
    if spot:
        check_legal(board, point_at(*spot))
    taken = board.play(point_at(*spot) if spot else PASS)
    state = replace(
        state,
        board=board.rows(),
        colour=OTHER[state.colour],
        captures={**state.captures, state.colour: state.captures[state.colour] + len(taken)},
        ko=coordinates(board.ko) if board.ko else None,
        last=spot,
        moves=state.moves + sgf.letters(spot),
        passes=0 if spot else state.passes + 1,
    )
    if len(state.moves) == 2 * MAX_MOVES:
        return _counted(replace(state, dead=spots(guess_dead(state.board))))
    if state.passes < 2:
        return state
    if state.resumes == MAX_RESUMES:
        return _counted(state)
    return replace(state, phase="marking", dead=spots(guess_dead(state.board)))


def _marked(state: Position, mark: Mark) -> Position:
    board, point = state.as_board(), point_at(mark.x, mark.y)
    if not board.colours[point]:
        raise Refusal("invalid", "There is no stone there")
    chain, before = set_of(board.chain(point)), points_of(state.dead)
    dead = before | chain if mark.dead else before & ~chain
    return state if dead == before else replace(state, dead=spots(dead), edits=state.edits + 1, accepted=())


def _accepted(state: Position, seat: Seat, accept: Accept) -> Position:
    if accept.edits not in (None, state.edits):
        raise Refusal("changed", "The marks have just changed: look again")
    if seat in state.accepted:
        raise Refusal("invalid", "You have accepted already")
    state = replace(state, accepted=(*state.accepted, seat))
    return _counted(state) if len(state.accepted) == len(_seats(state)) else state


def _counted(state: Position) -> Position:
    lead = state.lead_halves(*_areas(state))
    if not lead:
        return _ended(state, None, "0", "equal area")
    winner: Colour = "B" if lead > 0 else "W"
    margin = in_points(abs(lead))
    return _ended(state, winner, f"{winner}+{margin}", f"{margin} point{'s' * (margin != '1')} ahead")


def _ended(state: Position, winner: Colour | None, outcome: str, reason: str) -> Position:
    ranks = places(
        {seat: int(winner is not None and state.players[winner] == seat) for seat in _seats(state)}
    )
    return replace(state, phase="over", outcome=outcome, result=Result(reason, ranks))
