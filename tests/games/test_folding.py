import hashlib
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.folding import folded


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" Ice-Cream ", "icecream"),
        ("Crème Brûlée!", "cremebrulee"),
        ("cre\u0300me", "creme"),
        ("jack-o’-lantern", "jackolantern"),
        ("STRAẞE", "strasse"),
        ("Straße", "strasse"),
        ("Łódź", "lodz"),
        ("SMØRREBRØD", "smorrebrod"),
        ("İstanbul", "istanbul"),
        ("ＣＡＴ", "cat"),
        ("c\u200bat", "cat"),
        ("ΓΆΤΟΣ", "γατοσ"),
        ("小 明", "小明"),
        ("R2-D2", "r2d2"),
        ("❤\ufe0f", "❤"),
        ("?!", ""),
    ],
)
def test_spelling_is_ignored(typed, plain):
    assert folded(typed) == plain


@pytest.mark.parametrize(("one", "other"), [("かき", "かぎ"), ("कल", "कुल"), ("🐈", "🐕")])
def test_different_words_stay_different(one, other):
    assert folded(one) != folded(other)


@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert folded(folded(text)) == folded(text)


def test_every_python_folds_every_character_alike():
    everything = folded("".join(map(chr, range(sys.maxunicode + 1))))
    assert hashlib.sha256(everything.encode(errors="surrogatepass")).hexdigest()[:16] == "d5f4c250dba31854"
