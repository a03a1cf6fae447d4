import hashlib
import subprocess
import sys
from bisect import bisect_left
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import words
from tools import wordlist

DATA = Path(words.__file__).with_name("words.txt")
HASHES = {1: "b8188687c69fc541f8a16345de6993f421334db0644d60c2fda9e6860106533b"}


@pytest.fixture(scope="module")
def everything():
    return words.starting_with("")


def test_a_changed_list_needs_a_new_version():
    assert hashlib.sha256(DATA.read_text("ascii").encode()).hexdigest() == HASHES[words.VERSION]


def test_the_list_is_sorted_and_playable(everything):
    assert len(everything) > 280_000
    assert everything == sorted(set(everything))
    assert all(map(wordlist.PLAYABLE.fullmatch, everything))


@pytest.mark.parametrize(
    "word", ["zen", "bot", "bro", "pawn", "hell", "emoji", "cafe", "max", "color", "colour", "qi", "spices"]
)
def test_accepted(word):
    assert words.is_word(word)


@pytest.mark.parametrize(
    "text", ["frin", "kb", "lx", "qs", "hhd", "kcal", "a", "", "Cat", "cat1", "cat\n", "café", "a" * 10_000]
)
def test_refused(text):
    assert not words.is_word(text)
    assert words.commonness(text) == words.RARE


def test_commonness():
    assert [words.commonness(word) for word in ("the", "pawn", "zen", "bot")] == [10, 35, 80, words.RARE]
    assert words.commonness("cafe") <= words.COMMON < words.RARE < words.CRUDE


def test_no_slur_can_be_played_or_found(everything):
    slurs = wordlist.labelled("slurs")
    assert len(slurs) > 200
    assert slurs.isdisjoint(everything)
    assert not any(map(words.is_word, slurs))


def test_crude_words_are_valid_and_never_common():
    assert {words.commonness(word) for word in wordlist.labelled("crude")} == {words.CRUDE}
    assert words.commonness("crap") == words.CRUDE


@pytest.mark.parametrize("word", ["class", "cocktail", "butter", "raccoon", "spike", "grape", "title"])
def test_innocent_lookalikes_stay_common(word):
    assert words.commonness(word) <= words.COMMON


@given(data=st.data())
def test_the_trie_agrees_with_the_plain_list(everything, data):
    word = everything[data.draw(st.integers(0, len(everything) - 1))]
    prefix = word[: data.draw(st.integers(2, 16))] + data.draw(st.text("aesB1\né", max_size=1))
    expected = everything[bisect_left(everything, prefix) : bisect_left(everything, prefix + "~")]
    assert words.starting_with(prefix) == expected
    assert words.is_word(prefix) == (prefix in expected)
    assert words.next_letters(prefix) == "".join(sorted({w[len(prefix) :][:1] for w in expected}))


def test_the_ends_of_the_trie(everything):
    longest = max(everything, key=len)
    assert words.next_letters("") == "abcdefghijklmnopqrstuvwxyz"
    assert words.starting_with(longest) == [longest]
    assert words.next_letters(longest) == words.next_letters(longest + "s") == ""


def test_normalized_keeps_other_scripts_out():
    assert words.normalized(" \tZeN\n") == "zen"
    assert not words.is_word(words.normalized("\N{KELVIN SIGN}ing"))


def test_importing_reads_nothing():
    check = "from games import words; assert words._text.cache_info().misses == 0"
    subprocess.run([sys.executable, "-c", check], cwd=DATA.parents[2], check=True)


def test_the_generator_ranks_filters_and_encodes():
    sizes = {"cat": 10, "cats": 20, "cat's": 10, "café": 20, "kb": 70, "hhd": 70, "crap": 20}
    ranks = wordlist.ranked(["cafe", "qi", "a"], sizes)
    assert wordlist.front_coded(ranks) == "Acafe20\nCt10\nDs20\nBrap100\nAqi99\n"
