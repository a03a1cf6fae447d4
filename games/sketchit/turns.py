"""How a turn moves from picking to drawing to the reveal, and on to the next drawer."""

from dataclasses import replace

from games.chance import Chance
from games.game import Result, Seat, places
from games.sketchit import secret
from games.sketchit.canvas import Canvas
from games.sketchit.state import Attempt, State, Turn

PICK_MS = 15_000
REVEAL_MS = 5_000
KEPT_ATTEMPTS = 30


def guessers(state: State) -> list[Seat]:
    return [seat for seat in state.scores if seat != state.turn.drawer]


def live(turn: Turn) -> bool:
    return turn.phase in ("picking", "drawing")


def knows(turn: Turn, seat: Seat | None) -> bool:
    return seat == turn.drawer or seat in turn.gains or not live(turn)


def next_turn(state: State, now: int) -> State:
    """Offer words to the first in the queue who is here. With no turns left, the game is over."""
    if not state.queue or state.turn.number >= state.options.turns:
        return finished(state, "everyone has drawn" if not state.queue else "that was the last turn")
    at = next((at for at, seat in enumerate(state.queue) if seat not in state.away), 0)
    drawer, chance = state.queue[at], Chance(state.seed)
    choices, offered = secret.offer(state.options.words or secret.bank(), state.offered, chance)
    ends = now + min(PICK_MS, state.options.seconds * 1000)
    drawn = tuple(seat for seat in state.scores if seat == drawer or seat in state.drawn)
    return replace(
        state,
        seed=chance.seed(),
        queue=state.queue[:at] + state.queue[at + 1 :],
        drawn=drawn if len(drawn) < len(state.scores) else (),
        offered=offered,
        turn=Turn(state.turn.number + 1, drawer, choices, "picking", now, ends),
        canvas=Canvas(),
    )


def picked(state: State, index: int, now: int) -> State:
    word, chance = state.turn.choices[index], Chance(state.seed)
    ends = now + state.options.seconds * 1000
    hints = secret.hint_order(word, chance)
    turn = replace(state.turn, phase="drawing", starts=now, ends=ends, word=word, hints=hints, paused_at=None)
    return replace(state, seed=chance.seed(), turn=turn)


def hint_times(turn: Turn) -> list[int]:
    """Spread from 40% of the way through the turn to 90%."""
    span, count = turn.ends - turn.starts, len(turn.hints)
    return [turn.starts + span * (4 * count + 5 * hint) // (10 * count) for hint in range(count)]


def guessed(state: State, seat: Seat, text: str, now: int) -> State:
    turn = state.turn
    verdict = secret.judge(text, turn.word or "")
    number = turn.tries.get(seat, 0) + 1
    attempt = Attempt(number, seat, verdict, "" if verdict == "right" else text.strip())
    attempts = (*turn.attempts, attempt)[-KEPT_ATTEMPTS:]
    turn = replace(turn, attempts=attempts, tries=turn.tries | {seat: number})
    if verdict != "right":
        return replace(state, turn=turn)
    # The drawer ends up with about the average of what the guessers score.
    earned = 40 + 60 * max(0, turn.ends - now) // (turn.ends - turn.starts) - len(turn.gains)
    awards = {seat: earned, turn.drawer: max(1, earned // len(guessers(state)))}
    turn = replace(turn, gains=_added(turn.gains, awards))
    took = now - turn.starts
    return replace(
        state,
        turn=turn,
        scores=_added(state.scores, awards),
        quickest=state.quickest | {seat: min(took, state.quickest.get(seat, took))},
        understood=_added(state.understood, {turn.drawer: 1}),
    )


def _added(points: dict[Seat, int], more: dict[Seat, int]) -> dict[Seat, int]:
    return points | {seat: points.get(seat, 0) + gain for seat, gain in more.items()}


def ended(state: State, now: int) -> State:
    """Show the word. If none was picked, go on without anyone who is still away."""
    if state.turn.phase == "picking":
        queue = tuple(seat for seat in state.queue if seat not in state.away)
        return next_turn(replace(state, queue=queue), now)
    turn = replace(state.turn, phase="reveal", starts=now, ends=now + REVEAL_MS, paused_at=None)
    return replace(state, turn=turn)


def finished(state: State, reason: str) -> State:
    turn = replace(state.turn, phase="over", paused_at=None)
    return replace(state, turn=turn, result=Result(reason, places(state.scores)))


def settled(state: State, now: int) -> State:
    """Stop the clock while no guesser is here, and end the turn once all who are here have the word."""
    turn, others = state.turn, guessers(state)
    if not live(turn) or not others:
        return state
    here = [seat for seat in others if seat not in state.away]
    if not here:
        return state if turn.paused_at is not None else replace(state, turn=replace(turn, paused_at=now))
    if all(seat in turn.gains for seat in here):
        return ended(state, now)
    if turn.paused_at is None:
        return state
    lost = now - turn.paused_at
    return replace(
        state, turn=replace(turn, starts=turn.starts + lost, ends=turn.ends + lost, paused_at=None)
    )
