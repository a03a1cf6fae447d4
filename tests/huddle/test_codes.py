import itertools
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import words
from huddle import codes

WORDS = codes.code_words()


def test_a_code_is_four_different_words_and_fresh():
    drawn = [codes.generate() for _ in range(200)]
    assert len(set(drawn)) == 200
    for code in drawn:
        assert re.fullmatch("[A-Z]{3,6}( [A-Z]{3,6}){3}", code)
        assert len(set(code.split())) == 4


def test_codes_hold_40_bits_without_their_spaces():
    assert not any(later.startswith(word) for word, later in itertools.pairwise(sorted(WORDS)))
    assert math.perm(len(WORDS), codes.WORDS_IN_A_CODE) >= 2**40


def test_code_words_are_short_known_and_polite():
    assert [w for w in WORDS if not 3 <= len(w) <= 6 or words.commonness(w.lower()) > 60] == []


@given(
    st.lists(st.sampled_from(WORDS), min_size=4, max_size=4, unique=True),
    st.sampled_from(["", " ", "-", " - "]),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_a_generated_code_is_never_guessable(drawn, gap, cased):
    assert not codes.guessable(cased(f" {gap.join(drawn)} "))


@pytest.mark.parametrize(
    "code",
    [
        "",
        "party",
        "Game Night",
        "friday-game-night",
        "Smith family 2027",
        "password123",
        "1234567890123456",
        "qwertyuiopasdfghjkl",
        "a" * 64,
        "TIGER " * 8,
        "TIGER APPLE ROBOT",
        "this is our room",
        "вечеринка",
    ],
)
def test_easy_codes_are_guessable(code):
    assert codes.guessable(code)


@pytest.mark.parametrize("code", ["x7kq-92mf-vz4p", "830571946275018", "quixotic marmot juggles 47 zithers"])
def test_hard_codes_are_not(code):
    assert not codes.guessable(code)


@given(st.text(max_size=5))
def test_any_five_characters_are_guessable(code):
    assert codes.guessable(code)
