"""SketchIt's rules: who may do what, and who may know what."""

from collections.abc import Iterator
from dataclasses import replace

from games.folding import folded
from games.game import (
    Action,
    Choice,
    CustomList,
    Feat,
    Game,
    Memory,
    Refusal,
    Result,
    Seat,
    check_range,
    check_turn,
    seconds_choice,
)
from games.sketchit import secret, turns
from games.sketchit.canvas import Clear, Draw, Undo
from games.sketchit.state import Done, Guess, Options, Pick, State, Turn, View

STROKES_IN_A_LINE = 50


class SketchIt(Game[State, View, Options]):
    key = "sketchit"
    title = "SketchIt"
    blurb = "Draw a secret word while the others race to guess it."
    how_to = (
        "Pick one of three secret words and draw it.",
        "Everyone else types guesses as the ink appears.",
        "Guess early to score more. The artist scores too.",
    )
    minutes = 8
    has_bots = False

    state_type = State
    options_type = Options
    settings = (
        seconds_choice(45, 60, 90, 120, 180),
        Choice("each", "Turns each", ((1, "1"), (2, "2"), (3, "3"))),
        Choice("turns", "Turns at most", ((4, "4"), (8, "8"), (16, "16"), (32, "32"))),
        CustomList("words", "Your own words"),
    )
    actions = (Pick, Draw, Undo, Clear, Guess, Done)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        words = tuple({folded(word): word.strip() for word in options.words}.values())
        drawn = memory.get("drawn", ())
        state = State(
            options=replace(options, words=words),
            seed=seed,
            scores=dict.fromkeys(seats, 0),
            queue=tuple(sorted(seats, key=lambda seat: seat in drawn)) * options.each,
            drawn=drawn,
            offered=memory.get("offered", ()),
            turn=Turn(0, seats[0], (), "reveal", 0, 0),
        )
        return turns.next_turn(state, 0)

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        turn = state.turn
        if not turns.live(turn):
            raise Refusal("late", "That turn is over")
        if isinstance(action, Guess):
            return turns.settled(self._guess(state, seat, action.text, now), now)
        check_turn(seat, turn.drawer)
        if turn.phase == "picking":
            if not isinstance(action, Pick):
                raise Refusal("invalid", "Pick a word first")
            check_range("index", action.index, 0, len(turn.choices) - 1)
            return turns.settled(turns.picked(state, action.index, now), now)
        match action:
            case Draw():
                return replace(state, canvas=state.canvas.drawn(action))
            case Undo():
                return replace(state, canvas=state.canvas.undone())
            case Clear():
                return replace(state, canvas=state.canvas.cleared())
            case Done() if turns.guessers(state):
                raise Refusal("invalid", "The others are still guessing")
            case Done():
                return turns.ended(state, now)
        raise Refusal("invalid", "The word is already picked")

    def _guess(self, state: State, seat: Seat, text: str, now: int) -> State:
        turn = state.turn
        if turns.knows(turn, seat):
            raise Refusal("invalid", "You already know the word")
        if turn.phase == "picking":
            raise Refusal("turn", "{who} is still picking a word", turn.drawer)
        return turns.guessed(state, seat, text, now if turn.paused_at is None else turn.paused_at)

    def view(self, state: State, seat: Seat | None) -> View:
        turn, canvas = state.turn, state.canvas
        return View(
            phase=turn.phase,
            number=turn.number,
            turns=min(state.options.turns, turn.number + len(state.queue)),
            drawer=turn.drawer,
            practice=len(state.scores) == 1,
            starts=turn.starts,
            ends=turn.ends,
            paused_at=turn.paused_at,
            choices=turn.choices if seat == turn.drawer and turn.phase == "picking" else None,
            word=turn.word if turns.knows(turn, seat) else None,
            hint=turn.word and secret.blanks(turn.word, turn.hints[: turn.hinted]),
            strokes=canvas.strokes,
            stroke_count=len(canvas.strokes),
            next_id=canvas.next_id,
            can_undo=bool(canvas.strokes or canvas.wiped),
            guesses=tuple(tried for tried in turn.attempts if tried.verdict != "close" or tried.seat == seat),
            gains=turn.gains,
            points=state.scores,
            result=state.result,
        )

    def abridge(self, view: View) -> View:
        return replace(view, strokes=view.strokes[-STROKES_IN_A_LINE:])

    def points(self, state: State) -> dict[Seat, int]:
        return state.scores

    def result(self, state: State) -> Result | None:
        return state.result

    def stop(self, state: State, now: int) -> State:
        return turns.finished(state, "ended early")

    def deadline(self, state: State) -> int | None:
        turn = state.turn
        if state.result or turn.paused_at is not None:
            return None
        if turn.phase == "drawing" and turn.hinted < len(turn.hints):
            return turns.hint_times(turn)[turn.hinted]
        return turn.ends

    def expire(self, state: State, now: int) -> State:
        turn = state.turn
        if turn.phase == "reveal":
            state = turns.next_turn(state, now)
        elif turn.phase == "picking" and turn.drawer not in state.away:
            state = turns.picked(state, 0, now)
        elif now >= turn.ends:
            state = turns.ended(state, now)
        else:
            state = replace(state, turn=replace(turn, hinted=sum(at <= now for at in turns.hint_times(turn))))
        return turns.settled(state, now)

    def join(self, state: State, seat: Seat, now: int) -> State | None:
        if len(state.scores) >= self.max_seats:
            return None
        return turns.settled(replace(state, scores=state.scores | {seat: 0}, queue=(*state.queue, seat)), now)

    def attend(self, state: State, away: tuple[Seat, ...], now: int) -> State:
        return turns.settled(replace(state, away=away), now)

    def waiting_on(self, state: State) -> tuple[Seat, ...]:
        turn = state.turn
        if turn.paused_at is not None:
            return tuple(turns.guessers(state))
        idle = turn.drawer in state.away or not state.canvas.next_id
        return (turn.drawer,) if turns.live(turn) and idle else ()

    def skip(self, state: State, seat: Seat, now: int) -> State:
        return turns.settled(turns.ended(state, now), now)

    def hear(self, state: State, seat: Seat, text: str) -> Action | None:
        turn = state.turn
        if not turns.live(turn):
            return None
        if turns.knows(turn, seat):
            spoils = any(secret.leaks(text, word) for word in ((turn.word,) if turn.word else turn.choices))
        else:
            spoils = turn.word is not None and secret.judge(text, turn.word) != "wrong"
            if spoils and seat in state.scores:
                return Guess(text)
        if spoils:
            raise Refusal("secret", "That would give the word away")
        return None

    def feats(self, state: State) -> Iterator[Feat]:
        for seat, ms in state.quickest.items():
            yield Feat("Mind reader", seat, -ms, f"Guessed a drawing in {ms // 1000}.{ms // 100 % 10} s")
        for seat, count in state.understood.items():
            if count >= 2:
                yield Feat("Old master", seat, count, f"Drew {count} right guesses in one game")

    def remember(self, state: State) -> Memory:
        return {"drawn": state.drawn, "offered": state.offered}
