from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chance import Chance
from games.folding import folded
from games.game import Refusal
from games.sketchit import GAME
from games.sketchit.canvas import MAX_POINTS, MAX_STROKES, Canvas, Clear, Draw, Undo
from games.sketchit.secret import bank, judge
from games.sketchit.state import Done, Guess, Options, Pick, State
from net.schema import dumps, structure, unstructure
from tests.games.scripts import sketchit as script


def deal(seats="abc", memory=None, seed=1, **options):
    return GAME.setup(tuple(seats), Options(**options), seed, memory or {})


def drawing(word="ice cream", seats="abc", **options):
    return GAME.apply(deal(seats, words=(word,), **options), "a", Pick(0), 0)


def line(number, *pts):
    return Draw(number, 0, 10, pts or ((1, 2), (3, 4)))


def refusal(state, seat, action):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, seat, action, 1)
    return caught.value


def timed_out(state):
    """Every state from here to the end, when nobody does anything."""
    states = [state]
    while (due := GAME.deadline(states[-1])) is not None:
        states.append(GAME.expire(states[-1], due))
    return states


def offers(states):
    return [state.turn for state in states if state.turn.phase == "picking"]


def test_the_bank_is_large_and_has_no_two_words_alike():
    assert len({folded(word) for word in bank()}) == len(bank()) >= 600
    assert deal(words=bank()).options.words == bank()


def test_spaces_hyphens_and_case_do_not_matter():
    state = drawing()
    assert GAME.view(state, "b").hint == "___ _____"
    state = GAME.apply(state, "b", Guess("icecream"), 1_000)
    assert (GAME.view(state, "b").word, GAME.view(state, "c").word) == ("ice cream", None)
    state = GAME.apply(state, "c", Guess(" Ice-Cream "), 45_000)
    assert GAME.points(state) == {"a": 49 + 34, "b": 99, "c": 68}
    assert GAME.view(state, None).phase == "reveal"


@pytest.mark.parametrize(
    ("guess", "word", "verdict"),
    [
        ("PINATA", "piñata", "right"),
        ("小 猫", "小猫", "right"),
        ("snails", "snail", "close"),
        ("snial", "snail", "close"),
        ("sail", "snail", "close"),
        ("is it a snail?", "snail", "close"),
        ("two ants?", "ant", "close"),
        ("elefant", "elephant", "close"),
        ("plant", "ant", "wrong"),
        ("tail", "snail", "wrong"),
        ("?", "ox", "wrong"),
    ],
)
def test_verdicts(guess, word, verdict):
    assert judge(guess, word) == verdict


def test_a_near_miss_is_told_to_that_guesser_only():
    state = GAME.apply(GAME.apply(drawing(), "b", Guess("ice crem"), 1), "b", Guess("cone"), 2)
    assert [(g.verdict, g.text) for g in GAME.view(state, "b").guesses] == [
        ("close", "ice crem"),
        ("wrong", "cone"),
    ]
    for seat in ("a", "c", None):
        assert [guess.text for guess in GAME.view(state, seat).guesses] == ["cone"]


@pytest.mark.parametrize("text", ["ICE CREAM!", "i c e c r e a m", "maerc eci", "cream", "it's an icecrem"])
def test_those_who_know_cannot_leak_the_word(text):
    state = GAME.apply(drawing(), "b", Guess("ice cream"), 1)
    for seat in "ab":
        with pytest.raises(Refusal):
            GAME.hear(state, seat, text)
        assert GAME.hear(state, seat, "good luck") is None
        assert refusal(state, seat, Guess(text)).message == "You already know the word"


def test_the_choices_are_secret_in_chat_and_the_word_is_free_after_the_turn():
    state = deal()
    with pytest.raises(Refusal):
        GAME.hear(state, "a", state.turn.choices[2])
    assert GAME.hear(GAME.expire(drawing(), 90_000), "a", "ice cream") is None


def test_the_word_typed_in_chat_is_a_guess():
    assert GAME.hear(drawing(), "b", "Ice cream") == Guess("Ice cream")
    assert GAME.hear(drawing(), "b", "hello") is None
    with pytest.raises(Refusal):
        GAME.hear(drawing(), "watcher", "ice cream")


def test_letters_are_revealed_but_never_most_of_them():
    states = [state for state in timed_out(drawing(turns=1)) if state.turn.phase == "drawing"]
    hints = [GAME.view(state, "b").hint for state in states]
    assert [hint.count("_") for hint in hints] == [8, 7, 6, 5]
    assert all(shown in ("_", letter) for shown, letter in zip(hints[-1], "ice cream", strict=True))


def test_the_clock_stops_while_every_guesser_is_away():
    state = GAME.attend(drawing(), ("b",), 5_000)
    assert GAME.deadline(state) == 36_000
    state = GAME.attend(state, ("b", "c"), 10_000)
    assert (GAME.deadline(state), GAME.view(state, "a").paused_at) == (None, 10_000)
    assert GAME.waiting_on(state) == ("b", "c")
    state = GAME.attend(state, ("b",), 210_000)
    assert (GAME.view(state, "a").ends, GAME.deadline(state)) == (290_000, 236_000)


def test_guessers_who_never_return_can_be_skipped():
    state = GAME.attend(drawing(), ("b", "c"), 1)
    assert GAME.result(timed_out(GAME.skip(state, "b", 2))[-1])


def test_a_turn_does_not_wait_for_a_guesser_who_left():
    state = GAME.apply(drawing(), "b", Guess("ice cream"), 1)
    assert GAME.attend(state, ("c",), 2).turn.phase == "reveal"


def test_a_drawer_who_is_away_goes_last_and_then_forfeits():
    states = timed_out(GAME.attend(deal(), ("b",), 0))
    assert [turn.drawer for turn in offers(states)] == ["a", "c", "b"]
    assert {state.turn.drawer for state in states if state.turn.word} == {"a", "c"}
    assert GAME.result(states[-1])


def test_a_late_joiner_has_the_same_canvas_after_each_step():
    state = drawing()
    steps = [(line(0), [0]), (line(1), [0, 1]), (Undo(), [0]), (Clear(), []), (line(2), [2])]
    for action, ids in steps:
        state = GAME.apply(state, "a", action, 1)
        late = GAME.join(structure(unstructure(state), State), "d", 1)
        assert [stroke.id for stroke in GAME.view(late, "d").strokes] == ids
        assert GAME.view(late, "d").strokes == GAME.view(state, "a").strokes
    assert GAME.points(GAME.apply(late, "d", Guess("ice cream"), 2))["d"] > 0
    assert GAME.view(late, "d").turns == 4


def test_a_repeated_id_extends_its_stroke():
    canvas = Canvas().drawn(line(7, (1, 1))).drawn(line(3, (5, 5))).drawn(line(7, (2, 2)))
    assert [(stroke.id, stroke.pts) for stroke in canvas.strokes] == [(7, ((1, 1), (2, 2))), (3, ((5, 5),))]
    with pytest.raises(Refusal):
        canvas.drawn(replace(line(7, (3, 3)), pressure=(50,)))


def test_undo_brings_back_a_cleared_drawing():
    canvas = Canvas().drawn(line(0)).drawn(line(1))
    assert canvas.cleared().cleared().undone() == canvas
    with pytest.raises(Refusal):
        canvas.cleared().drawn(line(2)).undone().undone()


def test_a_full_canvas_refuses_more_and_is_still_a_modest_snapshot():
    state = drawing()
    for number in range(MAX_STROKES):
        state = GAME.apply(state, "a", line(number, *[(999, 999)] * (MAX_POINTS // MAX_STROKES)), 1)
    assert refusal(state, "a", line(0, (1, 1))).reason == "full"
    assert len(dumps(unstructure(state))) < 500_000
    brief = GAME.abridge(GAME.view(state, "b"))
    assert (len(brief.strokes), brief.stroke_count) == (50, MAX_STROKES)
    state = GAME.apply(GAME.apply(state, "a", Undo(), 1), "a", line(MAX_STROKES), 1)
    assert refusal(state, "a", line(MAX_STROKES + 1)).reason == "full"


@pytest.mark.parametrize(
    "fields",
    [
        {"id": -1},
        {"color": 15},
        {"color": -1},
        {"width": 0},
        {"width": 101},
        {"pts": ()},
        {"pts": ((0, 1001),)},
        {"pts": ((-1, 0),)},
        {"pressure": (1,)},
        {"pressure": (1, 101)},
    ],
)
def test_strokes_out_of_range_are_refused(fields):
    with pytest.raises(Refusal):
        replace(line(0), **fields)


def test_actions_out_of_turn_are_refused():
    assert refusal(deal(), "b", Pick(0)).who == "a"
    assert refusal(deal(), "a", Pick(-1)).message == "index must be from 0 to 2"
    assert refusal(deal(), "a", line(0)).message == "Pick a word first"
    assert refusal(deal(), "b", Guess("cat")).who == "a"
    assert refusal(drawing(), "a", Pick(0)).message == "The word is already picked"
    assert refusal(drawing(), "a", Done()).message == "The others are still guessing"
    assert {refusal(drawing(), "b", action).reason for action in (line(0), Undo(), Clear())} == {"turn"}
    assert refusal(GAME.expire(drawing(), 90_000), "b", Guess("ice cream")).reason == "late"


def test_the_last_word_is_shown_before_the_scores():
    *_, reveal, over = timed_out(drawing(turns=1))
    assert (GAME.view(reveal, "b").word, GAME.result(reveal)) == ("ice cream", None)
    assert GAME.deadline(reveal) == 95_000
    assert GAME.result(over).places == {"a": 1, "b": 1, "c": 1}


def test_a_short_list_is_reshuffled():
    words = tuple(f"word {letter}" for letter in "abcdefghij")
    turns = offers(timed_out(deal("abcd", words=words, each=5, turns=20)))
    assert len(turns) == 20
    assert len({word for turn in turns[:3] for word in turn.choices}) == 9
    assert {word for turn in turns[:4] for word in turn.choices} == set(words)
    for before, after in pairwise(turns):
        assert len({*before.choices, *after.choices}) == 6


def test_no_word_is_offered_twice_in_a_night():
    memory, offered = {}, []
    for seed in range(25):
        states = timed_out(deal("abcdefgh", memory, seed))
        memory = GAME.remember(states[-1])
        offered += [word for turn in offers(states) for word in turn.choices]
    assert len(set(offered)) == len(offered) == 600


def test_the_next_game_starts_with_those_who_have_not_drawn():
    memory, orders = {}, []
    for _ in range(3):
        states = timed_out(deal("abcdefghij", memory))
        memory = GAME.remember(states[-1])
        orders.append("".join(turn.drawer for turn in offers(states)))
    assert orders == ["abcdefgh", "ijabcdef", "ghijabcd"]


def test_alone_it_is_practice():
    state = drawing(seats="a")
    assert GAME.view(state, "a").practice
    assert GAME.result(timed_out(GAME.apply(state, "a", Done(), 1))[-1]).places == {"a": 1}


@pytest.mark.parametrize("words", [("x" * 41,), (" ",), ("?!",), ("a\nb",), ("cat",) * 1001])
def test_bad_custom_words_are_refused(words):
    with pytest.raises(Refusal):
        Options(words=words)


def test_custom_words_keep_their_accents_and_lose_their_repeats():
    state = deal(words=("creme brulee", " Crème brûlée "))
    assert GAME.view(state, "a").choices == ("Crème brûlée",)
    assert GAME.view(GAME.apply(state, "a", Pick(0), 0), "b").hint == "_____ ______"


@given(st.integers(0, 1 << 53))
def test_no_view_shows_the_word_to_one_who_may_not_know(seed):
    chance, now = Chance(seed), 0
    state = GAME.setup(tuple("abcd"), structure(script.OPTIONS, Options), seed, {})
    while not GAME.result(state):
        turn, now = state.turn, now + 1_000
        if turn.phase != "reveal":
            for seat in ("a", "b", "c", "d", None):
                if seat != turn.drawer and seat not in turn.gains:
                    seen = dumps(unstructure(replace(GAME.view(state, seat), strokes=())))
                    assert not any(dumps(w) in seen for w in ([turn.word] if turn.word else turn.choices))
        seat = chance.choice("abcd")
        if GAME.deadline(state) <= now:
            state = GAME.expire(state, now)
        elif actions := script.actions(GAME.view(state, seat), seat, chance):
            state = GAME.apply(state, seat, actions[0], now)
