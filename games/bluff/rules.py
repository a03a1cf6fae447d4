"""The rules of Bluff War: play a card face down, claim a value, and be believed or challenged."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from games.bluff import bot
from games.bluff.model import (
    BELIEFS,
    COPIES,
    HAND,
    REVEAL_MS,
    VALUES,
    Battle,
    Believe,
    Challenge,
    Claim,
    Options,
    Phase,
    PlayCard,
    State,
    View,
    card_name,
    claims_over,
    next_alive,
)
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
    seconds_choice,
)


class BluffWar(Game[State, View, Options]):
    key = "bluff"
    title = "Bluff War"
    blurb = "A fast duel of lies. Keep a straight face, or call theirs."
    how_to = (
        "Play a card face down and claim a value that beats the last claim. You may lie.",
        "The next player believes you, which raises the stakes, or challenges.",
        "The liar, or the wrong challenger, loses the stakes in HP. The last one standing wins.",
    )
    minutes = 3
    min_seats = 2
    max_seats = 8
    counts_wins = True

    state_type = State
    options_type = Options
    settings = (
        Choice("hp", "Health", ((4, "4 HP"), (6, "6 HP"), (8, "8 HP"))),
        seconds_choice(10, 20, 40, label="Each move"),
    )
    actions = (PlayCard, Believe, Challenge)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        table = State(seats, options, seed, dict.fromkeys(seats, options.hp), {}, {}, None, "play", None)
        return _deal(table, seats[0], 0)

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        check_turn(seat, state.turn)
        if isinstance(action, PlayCard):
            return _play(state, seat, action, now)
        if state.phase != "respond":
            raise Refusal("invalid", "There is no claim to answer: play a card")
        return _believe(state, seat, now) if isinstance(action, Believe) else _challenge(state, seat, now)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            seats=state.seats,
            hand=state.hands.get(seat or "", ()),
            hp=state.hp,
            full_hp=state.options.hp,
            cards={holder: len(hand) for holder, hand in state.hands.items()},
            beliefs=state.beliefs,
            claim=state.claim,
            claims=state.claims,
            stakes=state.stakes,
            turn=state.turn,
            phase=state.phase,
            seconds=state.options.seconds,
            deadline=state.deadline,
            battles=state.battles,
            points=self.points(state),
            result=self.result(state),
        )

    def points(self, state: State) -> dict[Seat, int]:
        return {seat: int(_decided(state) and state.hp[seat] > 0) for seat in state.seats}

    def result(self, state: State) -> Result | None:
        if state.phase != "over":
            return None
        fallen = {seat: order - len(state.out) for order, seat in enumerate(state.out)}
        return Result("last one standing" if _decided(state) else "ended early", places(state.hp | fallen))

    def stop(self, state: State, now: int) -> State:
        return _over(state)

    def deadline(self, state: State) -> int | None:
        return state.deadline

    def expire(self, state: State, now: int) -> State:
        return self.skip(state, state.turn, now) if state.turn else state

    def waiting_on(self, state: State) -> tuple[Seat, ...]:
        return (state.turn,) if state.turn else ()

    def skip(self, state: State, seat: Seat, now: int) -> State:
        """Make the plainest move, and only one, so that an absent player holds the table up once a turn."""
        if state.phase == "respond":
            return _challenge(state, seat, now)
        hand, allowed = state.hands[seat], claims_over(state.claim)
        card = next((card for card in hand if card in allowed), hand[0])
        return _play(state, seat, PlayCard(card, max(card, allowed[0])), now)

    def feats(self, state: State) -> Iterator[Feat]:
        for seat in state.seats:
            caught = sum(battle.lied and battle.challenger == seat for battle in state.battles)
            lies = sum(battle.lied and battle.loser == seat for battle in state.battles)
            if caught >= 2:
                yield Feat("Lie detector", seat, caught, f"Caught {caught} lies in one game")
            if lies >= 2:
                yield Feat("Pinocchio", seat, lies, f"Was caught lying {lies} times in one game")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        return (len(view.battles), view.stakes, view.phase) if view.turn == seat else None

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        return bot.think(view, seat, level, chance)


def _decided(state: State) -> bool:
    return len(state.out) == len(state.seats) - 1


def _over(state: State) -> State:
    return replace(state, turn=None, phase="over", deadline=None)


def _await(state: State, seat: Seat, phase: Phase, now: int) -> State:
    return replace(state, turn=seat, phase=phase, deadline=now + state.options.seconds * 1000)


def _deal(state: State, leader: Seat, now: int) -> State:
    chance = Chance(state.seed)
    deck = chance.shuffled([*VALUES] * COPIES)
    hands = {
        seat: tuple(sorted(deck[index * HAND : (index + 1) * HAND])) if state.hp[seat] else ()
        for index, seat in enumerate(state.seats)
    }
    beliefs = dict.fromkeys(state.seats, BELIEFS)
    dealt = replace(state, seed=chance.seed(), hands=hands, beliefs=beliefs, claims=(), face_down=None)
    return _await(dealt, leader, "play", now)


def _play(state: State, seat: Seat, play: PlayCard, now: int) -> State:
    hand, allowed = list(state.hands[seat]), claims_over(state.claim)
    if state.phase != "play":
        raise Refusal("invalid", "Believe or challenge the claim first")
    if play.card not in hand:
        raise Refusal("invalid", f"You do not hold {card_name(play.card)}")
    if play.claim not in allowed:
        raise Refusal("invalid", f"Claim {card_name(allowed[0])}{' or better' if allowed[1:] else ''}")
    hand.remove(play.card)
    played = replace(
        state,
        hands=state.hands | {seat: tuple(hand)},
        claims=(*state.claims, Claim(seat, play.claim)),
        face_down=play.card,
    )
    return _await(played, next_alive(state.seats, state.hp, seat), "respond", now)


def _believe(state: State, seat: Seat, now: int) -> State:
    if not state.beliefs[seat]:
        raise Refusal("invalid", "You have no belief left in this battle: challenge")
    return _await(replace(state, beliefs=state.beliefs | {seat: state.beliefs[seat] - 1}), seat, "play", now)


def _challenge(state: State, seat: Seat, now: int) -> State:
    assert state.face_down is not None
    battle = Battle(state.claims, seat, state.face_down)
    loser = battle.loser
    left = max(0, state.hp[loser] - battle.stakes)
    hit = replace(
        state,
        hp=state.hp | {loser: left},
        battles=(*state.battles, battle),
        out=state.out if left else (*state.out, loser),
    )
    if _decided(hit):
        return _over(hit)
    return _deal(hit, loser if left else next_alive(hit.seats, hit.hp, loser), now + REVEAL_MS)
