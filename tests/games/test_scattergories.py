from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import words
from games.chance import Chance
from games.game import LEVELS, Refusal
from games.scattergories import GAME, bank
from games.scattergories.answers import checked_answer
from games.scattergories.model import (
    LETTERS,
    MAX_WORDS,
    Abstain,
    Done,
    Erase,
    Next,
    Options,
    Submit,
    Vote,
)
from net.schema import dumps, structure, unstructure
from tests.games.scripts import scattergories as script
from tools.matches import play


def deal(seats="abc", **options):
    return replace(GAME.setup(tuple(seats), Options(**options), 1, {}), letter="S")


def after(state, *moves):
    for seat, action in moves:
        state = GAME.apply(state, seat, action, 0)
    return state


def expired(state):
    return GAME.expire(state, state.deadline)


def review(seats="abc", **answers):
    state = deal(seats, mode="categories", count=2)
    return expired(after(state, *((seat, Submit(text, 0)) for seat, text in answers.items())))


def verdicts(state):
    return {answer.seat: answer.verdict for answer in state.revealed[-1]}


def test_shared_words_cancel_and_the_rest_score_one():
    given = [("a", "sun"), ("b", " SUN "), ("a", "sea"), ("a", "strawberries"), ("b", "sky")]
    state = after(deal(), *((seat, Submit(word)) for seat, word in given))
    assert GAME.points(state) == {"a": 0, "b": 0, "c": 0}
    assert GAME.deadline(state) == 180_000
    state = expired(state)
    assert GAME.points(state) == {"a": 2, "b": 1, "c": 0}
    assert GAME.result(state).places == {"a": 1, "b": 2, "c": 3}


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Submit("moon"), "start with S"),
        (Submit("so"), "at least 3"),
        (Submit("srin"), "SRIN is not a word"),
        (Submit("s\u212ay"), "not a word"),
        (Submit("ſun"), "start with S"),
        (Submit("Sun"), "already have SUN"),
        (Submit(" "), "empty"),
        (Submit("s" * 41), "at most 40"),
        (Submit("sea", 0), "no categories"),
        (Done(), "no categories"),
    ],
)
def test_refused_words(action, message):
    with pytest.raises(Refusal, match=message):
        after(deal(), ("a", Submit("sun")), ("a", action))


def test_a_sheet_has_a_limit():
    known = [word for word in words.starting_with("s") if len(word) > 2]
    state = replace(deal("a"), sheets={"a": tuple(known[: MAX_WORDS - 1])})
    state = after(state, ("a", Submit(known[-1])))
    with pytest.raises(Refusal, match="at most 1,000"):
        after(state, ("a", Submit(known[-2])))


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Submit("The Matrix", 1), "start with S, not counting"),
        (Submit("s.", 1), "more than its first letter"),
        (Submit("a SEA-lion", 1), "another category"),
        (Submit("sun\x00", 1), "printable"),
        (Submit("sun"), "which category"),
        (Submit("sun", -1), "from 0 to 7"),
        (Erase(8), "from 0 to 7"),
        (Next(-1), "not been revealed"),
    ],
)
def test_refused_answers(action, message):
    with pytest.raises(Refusal, match=message):
        after(deal(mode="categories"), ("a", Submit("Sea lion", 0)), ("a", action))


def test_an_answer_can_be_respelled_and_erased():
    state = after(
        deal(mode="categories", count=2), ("a", Submit("sea lion", 1)), ("a", Submit("Sea Lion", 1))
    )
    assert GAME.view(state, "a").answers == ("", "Sea Lion")
    assert GAME.view(after(state, ("a", Erase(1))), "b").counts["a"] == 0


def test_duplicates_ignore_case_accents_punctuation_and_articles():
    state = review(a="The São-Paulo", b="sao paulo!", c="Seoul")
    assert verdicts(state) == {"a": "shared", "b": "shared", "c": "unique"}


def test_it_takes_most_of_the_others_to_reject_an_answer():
    state = after(review("abcd", a="Sofa"), ("b", Vote(0, "a")), ("b", Vote(0, "a")))
    assert verdicts(state) == {"a": "unique"}
    state = after(state, ("c", Vote(0, "a")))
    assert verdicts(state) == {"a": "rejected"}
    assert GAME.points(expired(state))["a"] == 0
    assert GAME.points(expired(after(state, ("c", Vote(0, "a", down=False)))))["a"] == 1


def test_those_who_abstain_or_are_away_neither_outvote_nor_delay_the_rest():
    state = GAME.attend(after(review("abcd", a="Sofa"), ("c", Abstain())), ("d",), 0)
    state = after(state, ("b", Vote(0, "a")))
    assert verdicts(state) == {"a": "rejected"}
    assert len(after(state, ("a", Next(0))).revealed) == 1
    assert len(after(state, ("a", Next(0)), ("b", Next(0))).revealed) == 2


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Vote(0, "a"), "your own"),
        (Vote(0, "b"), "cancelled"),
        (Vote(0, "nobody"), "no answer"),
        (Vote(1, "b"), "not the one on show"),
        (Next(1), "not the one on show"),
        (Submit("sun", 1), "Pencils are down"),
    ],
)
def test_refused_in_the_reveal(action, message):
    with pytest.raises(Refusal, match=message):
        after(review(a="Sofa", b="sun", c="sun"), ("a", action))


def test_the_reveal_starts_once_every_pencil_is_down():
    state = after(deal("ab", mode="categories"), ("a", Done()), ("a", Done(False)), ("b", Done()))
    assert state.phase == "write"
    assert after(state, ("a", Done())).phase == "review"


def test_stopping_scores_the_pages_not_yet_shown():
    state = after(deal(mode="categories"), ("a", Submit("sun", 0)), ("a", Submit("sea", 7)))
    assert GAME.points(GAME.stop(state, 0))["a"] == GAME.points(GAME.stop(expired(state), 0))["a"] == 2


def test_latecomers_write_but_do_not_join_the_reveal():
    state = after(GAME.join(deal("a"), "late", 5), ("late", Submit("sun")))
    assert GAME.points(expired(state)) == {"a": 0, "late": 1}
    assert GAME.join(review(), "late", 5) is None


def test_letters_and_categories_repeat_only_when_they_run_out():
    memory, letters, categories = {}, [], []
    for seed in range(30):
        state = GAME.setup(("a",), Options(mode="categories", count=5), seed, memory)
        memory = GAME.remember(state)
        letters.append(state.letter)
        categories += state.categories
    assert "".join(sorted(letters[:23])) == "ABCDEFGHIJKLMNOPRSTUVWY"
    assert len(set(letters[23:])) == 7
    assert len(set(categories)) == 150


def test_custom_categories_replace_the_list():
    assert sorted(deal(mode="categories", categories=("Ours", "Mine", "Ours ")).categories) == [
        "Mine",
        "Ours",
    ]
    for bad in (("x" * 61,), ("",), ("a\nb",), tuple(map(str, range(1001)))):
        with pytest.raises(Refusal):
            Options(categories=bad)


def test_every_banked_answer_is_legal_and_every_category_covers_most_letters():
    assert Options(categories=bank.categories())
    for category in bank.categories():
        for answer in bank.answers(category):
            assert checked_answer(answer, answer[0].upper(), ()) == answer
        assert sum(bool(bank.starting_with(category, letter)) for letter in LETTERS) >= 15, category


@given(st.integers(0, 2**32), st.sampled_from([script.OPTIONS, script.CATEGORIES]))
def test_no_view_depends_on_an_unrevealed_answer(seed, options):
    chance = Chance(seed)
    state = GAME.setup(tuple("abc"), structure(options, Options), seed, {})
    while not GAME.result(state):
        shown = len(state.revealed)
        masked = {
            seat: sheet[:shown] + tuple(text and "?" for text in sheet[shown:])
            for seat, sheet in state.sheets.items()
        }
        assert GAME.view(state, None) == GAME.view(replace(state, sheets=masked), None)
        assert "?" not in dumps(
            unstructure(GAME.view(replace(state, sheets=masked | {"a": state.sheets["a"]}), "a"))
        )
        seat = chance.choice("abc")
        action = chance.choice(script.actions(GAME.view(state, seat), seat, chance))
        try:
            state = GAME.apply(state, seat, action, 0) if chance.below(12) else expired(state)
        except Refusal:
            continue


def test_better_bots_find_more_words_and_all_are_common():
    state = play(GAME, Options(seconds=90), {level: level for level in LEVELS}, 3)
    assert 0 < state.points["easy"] < state.points["medium"] < state.points["hard"]
    assert all(words.commonness(word) <= words.COMMON for sheet in state.sheets.values() for word in sheet)


@pytest.mark.parametrize("seed", range(5))
def test_bots_answer_from_the_bank(seed):
    state = play(GAME, Options(mode="categories", count=12), {level: level for level in LEVELS}, seed)
    assert any(state.sheets["hard"])
    for sheet in state.sheets.values():
        assert all(
            text in ("", *bank.answers(name)) for name, text in zip(state.categories, sheet, strict=True)
        )


def test_bots_leave_unknown_categories_blank():
    state = play(GAME, Options(mode="categories", categories=("Our teachers",)), {"a": "hard"}, 1)
    assert state.sheets == {"a": ("",)}


def teamed(state, **screens):
    return GAME.share_screens(state, {seat: screens.get(seat, seat) for seat in state.captains})


def test_one_screen_s_players_share_a_sheet_and_its_points():
    state = teamed(deal(), a="tv", c="tv")
    state = after(
        state, ("a", Submit("sun")), ("c", Submit("sea")), ("c", Submit("sky")), ("b", Submit("sky"))
    )
    with pytest.raises(Refusal, match="already have"):
        after(state, ("c", Submit("sun")))
    state = teamed(GAME.join(state, "late", 0), a="tv", c="tv", late="tv")
    assert GAME.view(state, "late").answers == ("sun", "sea", "sky")
    assert GAME.view(state, "b").answers == ("sky",)
    assert GAME.points(expired(state)) == {"a": 2, "b": 0, "c": 2, "late": 2}


def test_a_team_has_one_vote_for_as_long_as_any_member_is_here():
    state = teamed(deal("abcd", mode="categories"), a="tv", b="tv")
    state = after(
        state, ("b", Submit("sun", 0)), ("c", Submit("sofa", 0)), *((seat, Done()) for seat in "bcd")
    )
    state = after(GAME.attend(state, ("a",), 0), ("a", Vote(0, "c")), ("b", Vote(0, "c")))
    assert GAME.view(state, None).judges == ("a", "c", "d")
    assert verdicts(state) == {"a": "unique", "c": "unique"}
    with pytest.raises(Refusal, match="your own"):
        after(state, ("b", Vote(0, "a")))


@given(st.integers(0, 2**32), st.text("xyz", min_size=4, max_size=4))
def test_with_any_teams_a_refusal_changes_nothing_and_the_log_replays(seed, screens):
    chance, log = Chance(seed), []
    first = GAME.setup(tuple("abcd"), structure(script.CATEGORIES, Options), seed, {})
    state = first = teamed(first, **dict(zip("abcd", screens, strict=True)))

    def step(state, move):
        return after(state, move) if move else expired(state)

    while not GAME.result(state):
        seat, before = chance.choice("abcd"), dumps(unstructure(state))
        action = chance.choice(script.actions(GAME.view(state, seat), seat, chance))
        move = (seat, action) if chance.below(20) else None
        try:
            state = step(state, move)
            log.append(move)
        except Refusal:
            assert dumps(unstructure(state)) == before
    for move in log:
        first = step(structure(unstructure(first), GAME.state_type), move)
    assert first == state
    assert len(set(zip(screens, state.points.values(), strict=True))) == len(set(screens))
