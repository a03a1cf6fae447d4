"""A game of chess between seats: turns, the clock, offers and the result. The moves are the referee's."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from games.chance import Chance
from games.chess.model import (
    OTHER,
    STOPPED,
    Answer,
    Clock,
    Ending,
    Offer,
    Options,
    Play,
    Propose,
    Resign,
    Side,
    State,
    View,
)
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

# The referee and the bot are imported where they are used: the library builds its attack tables on import,
# and the lobby should not wait for that.


class Chess(Game[State, View, Options]):
    key = "chess"
    title = "Chess"
    blurb = "The classic duel, with a clock if you dare."
    how_to = (
        "Pick a piece to see where it can go, then pick a square.",
        "Attack the other king to give check. Yours must never stay in check.",
        "Leave their king no way out, and it is checkmate.",
    )
    minutes = 15
    max_seats = 2
    counts_wins = True

    state_type = State
    options_type = Options
    settings = (
        Choice("seconds", "Clock", ((0, "Off"), (180, "3 min"), (300, "5 min"), (600, "10 min"))),
        Choice("increment", "Added per move", ((0, "None"), (2, "2 s"), (5, "5 s"), (10, "10 s"))),
    )
    actions = (Play, Resign, Propose, Answer)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        from games.chess.referee import opening

        allowance = options.seconds * 1000
        clock = Clock(allowance, allowance, 0) if allowance else None
        return State(seats[0], seats[-1], options, opening(), clock)

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        match action:
            case Play():
                return _play(state, seat, action, now)
            case Propose(kind):
                return _propose(state, Offer(kind, seat), now)
            case Answer(accept):
                return _answer(state, seat, accept, now)
            case _:
                return _end(state, Ending("resignation", OTHER[_side_of(state, seat)]), now)

    def view(self, state: State, seat: Seat | None) -> View:
        record, ending = state.record, state.ending
        return View(
            fen=record.fens[-1],
            turn=None if ending else state.seat(record.side),
            result=self.result(state),
            white=state.white,
            black=state.black,
            side=record.side,
            winner=ending.winner if ending else None,
            check=bool(record.san) and record.san[-1][-1] in "+#",
            legal=() if ending else record.legal,
            moves=record.san,
            uci=record.uci,
            fens=record.fens,
            captured=record.taken.replace(" ", ""),
            offer=state.offer,
            declined=state.declined,
            clock=state.clock,
            options=state.options,
        )

    def abridge(self, view: View) -> View:
        return replace(view, fens=view.fens[-1:])

    def points(self, state: State) -> dict[Seat, int]:
        points = {state.white: 0, state.black: 0}
        if state.ending and state.ending.winner and state.white != state.black:
            points[state.seat(state.ending.winner)] = 1
        return points

    def result(self, state: State) -> Result | None:
        return Result(state.ending.reason, places(self.points(state))) if state.ending else None

    def stop(self, state: State, now: int) -> State:
        return _end(state, Ending(STOPPED), now)

    def deadline(self, state: State) -> int | None:
        if state.clock is None or state.ending:
            return None
        return state.clock.since + state.clock.left(state.record.side)

    def expire(self, state: State, now: int) -> State:
        from games.chess.referee import can_mate

        other = OTHER[state.record.side]
        if can_mate(state.record, other):
            return _end(state, Ending("timeout", other), now)
        return _end(state, Ending("timeout against insufficient material"), now)

    def waiting_on(self, state: State) -> tuple[Seat, ...]:
        return () if state.ending else (state.seat(state.record.side),)

    def feats(self, state: State) -> Iterator[Feat]:
        ending, moves = state.ending, (len(state.record.uci) + 1) // 2
        if state.white == state.black:
            return
        if ending and ending.winner and ending.reason == "checkmate":
            yield Feat("Swift mate", state.seat(ending.winner), -moves, f"Gave checkmate in {moves} moves")
        for ply, seat in enumerate((state.white, state.black)):
            if (count := len(state.record.taken[ply::2].replace(" ", ""))) >= 3:
                yield Feat("Collector", seat, count, f"Took {count} pieces in one game of chess")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        asked = view.offer is not None and view.offer.by != seat
        return (view.fen, view.offer) if asked or view.turn == seat else None

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        from games.chess.bot import think

        return think(view, seat, level, chance)


def _side_of(state: State, seat: Seat) -> Side:
    """A player who has both sides is the side to move."""
    side = state.record.side
    return side if state.seat(side) == seat else OTHER[side]


def _charged(state: State, now: int, bonus: int = 0) -> Clock | None:
    """The clock once the side to move has paid for its time until `now`."""
    if (clock := state.clock) is None:
        return None
    left = max(0, clock.left(state.record.side) - (now - clock.since)) + bonus
    return Clock(left, clock.black, now) if state.record.side == "white" else Clock(clock.white, left, now)


def _end(state: State, ending: Ending, now: int) -> State:
    return replace(state, ending=ending, clock=_charged(state, now), offer=None)


def _play(state: State, seat: Seat, play: Play, now: int) -> State:
    from games.chess.referee import advance

    check_turn(seat, state.seat(state.record.side))
    record, ending = advance(state.record, play)
    # One may offer a draw and then move. Any other offer lapses.
    offer = state.offer if state.offer == Offer("draw", seat) and not ending else None
    clock = _charged(state, now, state.options.increment * 1000)
    return replace(state, record=record, ending=ending, clock=clock, offer=offer, declined=())


def _plies_back(state: State, seat: Seat) -> int:
    """How many moves a takeback undoes: the seat's last one, and any reply."""
    return 1 if state.seat(OTHER[state.record.side]) == seat else 2


def _propose(state: State, offer: Offer, now: int) -> State:
    if offer.kind == "takeback" and _plies_back(state, offer.by) > len(state.record.uci):
        raise Refusal("invalid", "You have no move to take back")
    standing = state.offer
    both_want_draw = standing and standing.by != offer.by and standing.kind == offer.kind == "draw"
    if both_want_draw or state.white == state.black:
        return _grant(state, offer, now)
    if standing:
        whose = "Your" if standing.by == offer.by else "{who}'s"
        raise Refusal("invalid", f"{whose} offer is waiting for an answer", standing.by)
    if offer in state.declined:
        raise Refusal("invalid", "That was declined. You can ask again after the next move")
    return replace(state, offer=offer)


def _answer(state: State, seat: Seat, accept: bool, now: int) -> State:
    offer = state.offer
    if offer is None or offer.by == seat:
        raise Refusal("invalid", "There is no offer for you to answer")
    if accept:
        return _grant(state, offer, now)
    return replace(state, offer=None, declined=(*state.declined, offer))


def _grant(state: State, offer: Offer, now: int) -> State:
    from games.chess.referee import rewind

    if offer.kind == "draw":
        return _end(state, Ending("agreement"), now)
    record = rewind(state.record, _plies_back(state, offer.by))
    return replace(state, record=record, clock=_charged(state, now), offer=None, declined=())
