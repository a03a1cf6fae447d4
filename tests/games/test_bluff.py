from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bluff import GAME
from games.bluff.model import (
    ACE,
    BELIEFS,
    COPIES,
    HAND,
    REVEAL_MS,
    Battle,
    Believe,
    Challenge,
    Claim,
    Options,
    PlayCard,
)
from games.bluff.reading import Reading
from games.chance import Chance
from games.game import LEVELS, Refusal
from tests.games.scripts import bluff as script
from tools.matches import think
from tools.matches.bluff import DOUBTING, PLAYING, habit, share

CARDS = (2, 5, 9, 13, ACE)


def deal(seats="ab", **hp):
    state = GAME.setup(tuple(seats), Options(hp=5), 1, {})
    return replace(state, hands=dict.fromkeys(seats, CARDS), hp=state.hp | hp)


def after(state, *actions):
    for action in actions:
        state = GAME.apply(state, state.turn, action, 1000)
    return state


def test_the_deal():
    view = GAME.view(GAME.setup(("a", "b"), Options(), 1, {}), "a")
    assert (len(view.hand), view.hp, view.stakes) == (5, {"a": 6, "b": 6}, 1)
    assert (view.claim, view.turn, view.phase) == (None, "a", "play")


def test_believing_raises_the_stakes_and_gives_the_play():
    view = GAME.view(after(deal(), PlayCard(5, 7), Believe()), "a")
    assert (view.stakes, view.claim, view.turn, view.phase) == (2, 7, "b", "play")
    assert 5 not in view.hand


@pytest.mark.parametrize(("card", "hp", "leader"), [(9, {"a": 3, "b": 5}, "a"), (5, {"a": 5, "b": 3}, "b")])
def test_the_liar_or_the_wrong_challenger_pays_and_leads(card, hp, leader):
    state = after(deal(), PlayCard(5, 5), Believe(), PlayCard(card, 9), Challenge())
    assert (state.hp, state.turn, state.stakes, state.claim) == (hp, leader, 1, None)
    assert state.battles[-1].card == card
    assert [len(hand) for hand in state.hands.values()] == [HAND, HAND]
    assert state.deadline == 1000 + REVEAL_MS + 20_000


@pytest.mark.parametrize(
    ("before", "seat", "action", "message"),
    [
        ((), "a", PlayCard(8, 8), "do not hold an 8"),
        ((), "b", PlayCard(5, 5), "turn"),
        ((), "a", Believe(), "no claim"),
        ((), "a", Challenge(), "no claim"),
        ((PlayCard(5, 5),), "a", Challenge(), "turn"),
        ((PlayCard(5, 5),), "b", PlayCard(9, 9), "Believe or challenge"),
        ((PlayCard(5, 5), Believe()), "b", Challenge(), "no claim"),
        ((PlayCard(5, 5), Believe()), "b", PlayCard(5, 5), "Claim a 6 or better"),
        ((PlayCard(5, ACE), Believe()), "b", PlayCard(13, 13), "Claim an ace$"),
    ],
)
def test_a_refused_move_changes_nothing(before, seat, action, message):
    state = after(deal(), *before)
    with pytest.raises(Refusal, match=message):
        GAME.apply(state, seat, action, 0)
    assert state == after(deal(), *before)


@pytest.mark.parametrize(("card", "claim"), [(1, 5), (5, 15), (5, -1)])
def test_values_run_from_two_to_ace(card, claim):
    with pytest.raises(Refusal, match="from 2 to 14"):
        PlayCard(card, claim)


def test_an_ace_answers_an_ace_until_belief_runs_out():
    state = deal()
    for _ in range(2 * BELIEFS):
        state = after(state, PlayCard(state.hands[state.turn][0], ACE), Believe())
    state = after(state, PlayCard(ACE, ACE))
    with pytest.raises(Refusal, match="no belief left"):
        after(state, Believe())
    state = after(state, Challenge())
    assert (state.hp, GAME.points(state)) == ({"a": 5, "b": 0}, {"a": 1, "b": 0})


def test_the_fallen_are_passed_over_and_placed_in_order():
    state = after(deal("abc", a=1, b=1), PlayCard(5, 9), Challenge())
    assert (state.turn, state.hands["a"], GAME.result(state)) == ("b", (), None)
    card = state.hands["b"][0]
    state = after(state, PlayCard(card, 3 if card == 2 else 2), Challenge())
    assert GAME.result(state).places == {"c": 1, "b": 2, "a": 3}


def test_stopping_ranks_by_health():
    state = GAME.stop(deal("abc", b=2), 0)
    assert GAME.result(state).places == {"a": 1, "b": 3, "c": 1}
    assert not any(GAME.points(state).values())


def test_the_timer_plays_the_lowest_honest_card_and_then_challenges():
    state = GAME.expire(after(deal(), PlayCard(5, 6), Believe()), 0)
    assert (state.face_down, state.claim) == (9, 9)
    assert GAME.expire(state, 0).hp == {"a": 3, "b": 5}


def states(seed, players):
    chance = Chance(seed)
    state = GAME.setup(tuple("abcdefgh"[:players]), Options(hp=3), seed, {})
    while state.turn:
        yield state
        action = chance.choice(script.actions(GAME.view(state, state.turn), state.turn, chance))
        try:
            state = after(state, action)
        except Refusal:
            state = GAME.expire(state, 0)


@given(st.integers(0, 2**32), st.integers(2, 8))
def test_no_view_depends_on_another_hand_or_the_face_down_card(seed, players):
    for state in states(seed, players):
        held = [card for hand in state.hands.values() for card in hand]
        assert max(map(held.count, held)) <= COPIES
        for seat in (None, state.turn, "a"):
            hands = {
                other: hand if other == seat else (0,) * len(hand) for other, hand in state.hands.items()
            }
            assert GAME.view(state, seat) == GAME.view(replace(state, hands=hands, face_down=0, seed=0), seat)


@given(st.integers(0, 2**32), st.integers(2, 4), st.sampled_from(LEVELS))
def test_a_bot_can_take_over_anywhere_with_a_legal_move_in_time(seed, players, level):
    for state in states(seed, players):
        move = think(GAME, GAME.view(state, state.turn), state.turn, level, Chance(seed))
        assert move.after < 1800
        assert after(state, move.action) != state


def test_a_rival_caught_lying_is_trusted_less():
    def honesty(card):
        battles = (Battle((Claim("b", 9),), "a", card),) * 3
        odds = Reading(replace(GAME.view(deal(), "a"), battles=battles), "b").claims(None)
        assert sum(map(sum, odds.values())) == pytest.approx(1)
        return sum(honest for honest, _ in odds.values())

    assert honesty(2) < 0.3 < 0.8 < honesty(9)


@pytest.mark.parametrize("playing", ["lowest honest card", "highest honest card"])
def test_hard_beats_the_strongest_habits(playing):
    chance = Chance(1)
    assert share("hard", habit(PLAYING[playing], DOUBTING["when unable to beat"], chance), 200, chance) >= 55
