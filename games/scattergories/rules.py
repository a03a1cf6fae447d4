"""The rules of Scattergories: write in secret, then reveal. Only answers that nobody else gave score."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from games.chance import Chance
from games.game import (
    Action,
    Choice,
    CustomList,
    Feat,
    Game,
    Level,
    Memory,
    Move,
    Refusal,
    Result,
    Seat,
    check_range,
    places,
    seconds_choice,
)
from games.scattergories import bank, bot
from games.scattergories.answers import checked_answer, checked_word, compared, essence, judged
from games.scattergories.model import (
    LETTERS,
    MAX_CATEGORY,
    Abstain,
    Answer,
    Done,
    Erase,
    Next,
    Options,
    State,
    Submit,
    View,
    Vote,
)


class Scattergories(Game[State, View, Options]):
    key = "scattergories"
    title = "Scattergories"
    blurb = "One letter, and a race to think of what nobody else will."
    how_to = (
        "Everyone gets the same letter. Write words that start with it, or one answer for each category.",
        "Answers stay hidden until time is up. Any that two players gave cancel out.",
        "Every other answer scores 1. In Categories, the table can vote an answer down.",
    )
    minutes = 3

    state_type = State
    options_type = Options
    settings = (
        Choice("mode", "Mode", (("words", "Words"), ("categories", "Categories"))),
        seconds_choice(60, 120, 180, 300),
        Choice("count", "Categories", ((5, "5"), (8, "8"), (12, "12"))),
        CustomList("categories", "Your own categories", MAX_CATEGORY, (("mode", "categories"),)),
    )
    actions = (Submit, Erase, Done, Vote, Next, Abstain)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        chance, used = Chance(seed), dict(memory)
        (letter,), used["letters"] = _draw(LETTERS, 1, memory.get("letters", ()), chance)
        categories: tuple[str, ...] = ()
        if options.mode == "categories":
            pool = tuple(dict.fromkeys(map(str.strip, options.categories))) or bank.categories()
            categories, used["categories"] = _draw(pool, options.count, memory.get("categories", ()), chance)
        return State(
            mode=options.mode,
            seconds=options.seconds,
            letter=letter,
            categories=categories,
            captains={seat: seat for seat in seats},
            sheets=dict.fromkeys(seats, ("",) * len(categories)),
            points=dict.fromkeys(seats, 0),
            used=used,
            deadline=options.seconds * 1000,
        )

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        seat = state.captains[seat]
        if state.mode == "words":
            return _add_word(state, seat, action)
        if isinstance(action, Submit | Erase | Done):
            return _settle(_write(state, seat, action), now)
        if state.phase != "review":
            raise Refusal("invalid", "The answers have not been revealed yet")
        return _settle(_review(state, seat, action), now)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            mode=state.mode,
            phase=state.phase,
            letter=state.letter,
            categories=state.categories,
            captains=state.captains,
            answers=state.sheets[state.captains[seat]] if seat in state.captains else (),
            counts={writer: _count(state, captain) for writer, captain in state.captains.items()},
            revealed=state.revealed,
            done=state.done,
            judges=_judges(state),
            seconds=_page_seconds(state.revealed[-1]) if state.phase == "review" else state.seconds,
            deadline=state.deadline,
            points=state.points,
            result=self.result(state),
        )

    def points(self, state: State) -> dict[Seat, int]:
        return state.points

    def result(self, state: State) -> Result | None:
        return Result(state.reason, places(state.points)) if state.phase == "over" else None

    def stop(self, state: State, now: int) -> State:
        while state.phase != "over":
            state = _turn_page(state, now)
        return replace(state, reason="ended early")

    def deadline(self, state: State) -> int | None:
        return state.deadline

    def expire(self, state: State, now: int) -> State:
        return _turn_page(state, now)

    def join(self, state: State, seat: Seat, now: int) -> State | None:
        if state.phase != "write":
            return None
        blank = ("",) * len(state.categories)
        return replace(
            state,
            captains=state.captains | {seat: seat},
            sheets=state.sheets | {seat: blank},
            points=state.points | {seat: 0},
        )

    def share_screens(self, state: State, screens: dict[Seat, str]) -> State:
        """Players at one screen cannot hide their answers from each other, so they are a team."""
        first: dict[str, Seat] = {}
        captains = {seat: first.setdefault(screens[seat], seat) for seat in state.captains}
        return replace(state, captains=captains, sheets={seat: state.sheets[seat] for seat in first.values()})

    def attend(self, state: State, away: tuple[Seat, ...], now: int) -> State:
        # Nothing moves on here: a phone that drops for a moment must not cost its player the round.
        return replace(state, away=away)

    def remember(self, state: State) -> Memory:
        return state.used

    def feats(self, state: State) -> Iterator[Feat]:
        verdicts = Counter((answer.seat, answer.verdict) for page in state.revealed for answer in page)
        for (seat, verdict), count in verdicts.items():
            if verdict == "unique" and count >= 2:
                yield Feat("One of a kind", seat, count, f"Gave {count} answers that nobody else did")
            elif verdict == "shared" and count >= 2:
                yield Feat("Great minds", seat, count, f"Had {count} answers cancel out in one round")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        return bot.cue(view, seat)

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        return bot.think(view, seat, level, chance)


def _draw(
    pool: tuple[str, ...], count: int, used: tuple[str, ...], chance: Chance
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Up to `count` of `pool`, and what is used after that. Nothing repeats until the pool runs out."""
    seen = set(used)
    drawn = tuple(sorted(chance.shuffled(pool), key=seen.__contains__)[:count])
    return drawn, (*used, *drawn) if seen.isdisjoint(drawn) else drawn


def _count(state: State, captain: Seat) -> int:
    sheet = state.sheets[captain]
    return len(sheet) - (sheet.count("") if state.categories else 0)


def _add_word(state: State, seat: Seat, action: Action) -> State:
    if not isinstance(action, Submit) or action.category is not None:
        raise Refusal("invalid", "This round has no categories: just give words")
    sheet = state.sheets[seat]
    word = checked_word(action.word, state.letter, sheet)
    return replace(state, sheets=state.sheets | {seat: (*sheet, word)})


def _write(state: State, seat: Seat, action: Submit | Erase | Done) -> State:
    if state.phase != "write":
        raise Refusal("late", "Pencils are down")
    if isinstance(action, Done):
        return replace(state, done=_including(state.done, seat, action.done))
    if action.category is None:
        raise Refusal("invalid", "Say which category the answer is for")
    check_range("category", action.category, 0, len(state.categories) - 1)
    sheet = list(state.sheets[seat])
    sheet[action.category] = ""
    if isinstance(action, Submit):
        sheet[action.category] = checked_answer(action.word, state.letter, sheet)
    return replace(state, sheets=state.sheets | {seat: tuple(sheet)})


def _review(state: State, seat: Seat, action: Action) -> State:
    if isinstance(action, Vote | Next) and action.category != len(state.revealed) - 1:
        raise Refusal("late", "That category is not the one on show")
    state = replace(state, abstaining=_including(state.abstaining, seat, isinstance(action, Abstain)))
    page = state.revealed[-1]
    if isinstance(action, Vote):
        page = _vote(page, seat, action)
    elif isinstance(action, Next):
        state = replace(state, done=_including(state.done, seat, True))
    judges = _judges(state)
    return replace(state, revealed=(*state.revealed[:-1], tuple(judged(answer, judges) for answer in page)))


def _vote(page: tuple[Answer, ...], seat: Seat, vote: Vote) -> tuple[Answer, ...]:
    target = next((answer for answer in page if answer.seat == vote.author), None)
    if target is None:
        raise Refusal("invalid", "That player gave no answer here")
    if target.seat == seat:
        raise Refusal("invalid", "You cannot vote on your own answer")
    if target.verdict == "shared":
        raise Refusal("invalid", "That answer has already cancelled out")
    voted = replace(target, against=_including(target.against, seat, vote.down))
    return tuple(voted if answer is target else answer for answer in page)


def _including(seats: tuple[Seat, ...], seat: Seat, included: bool) -> tuple[Seat, ...]:
    others = tuple(other for other in seats if other != seat)
    return (*others, seat) if included else others


def _judges(state: State) -> tuple[Seat, ...]:
    here = {captain for seat, captain in state.captains.items() if seat not in state.away}
    return tuple(seat for seat in state.sheets if seat in here and seat not in state.abstaining)


def _settle(state: State, now: int) -> State:
    """Move on early once all are done. A sheet waits for its writer to reconnect, but a vote does not."""
    awaited = _judges(state) if state.phase == "review" else tuple(state.sheets)
    return _turn_page(state, now) if awaited and all(seat in state.done for seat in awaited) else state


def _page_seconds(page: tuple[Answer, ...]) -> int:
    return min(8 + 2 * len(page), 30) if page else 3


def _turn_page(state: State, now: int) -> State:
    """Score the page on show, if any, and show the next."""
    if state.mode == "words":
        page = compared([(seat, word, word) for seat, sheet in state.sheets.items() for word in sheet])
        return _finish(_score(replace(state, revealed=(page,))))
    if state.phase == "review":
        state = _score(state)
    index = len(state.revealed)
    if index == len(state.categories):
        return _finish(state)
    given = [(seat, sheet[index]) for seat, sheet in state.sheets.items() if sheet[index]]
    page = compared([(seat, text, essence(text)) for seat, text in given])
    deadline = now + _page_seconds(page) * 1000
    return replace(state, phase="review", revealed=(*state.revealed, page), done=(), deadline=deadline)


def _score(state: State) -> State:
    won = Counter(answer.seat for answer in state.revealed[-1] if answer.verdict == "unique")
    points = {seat: state.points[seat] + won[captain] for seat, captain in state.captains.items()}
    return replace(state, points=points)


def _finish(state: State) -> State:
    return replace(state, phase="over", deadline=None, done=())
