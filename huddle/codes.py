"""Room codes: making one that strangers cannot guess, and noticing a typed one that they could."""

import math
import re
import secrets
from functools import cache, lru_cache
from pathlib import Path

from games import words

MAX_LENGTH = 64
SAFE_BITS = 40
WORDS_IN_A_CODE = 4

_RUNS = ("abcdefghijklmnopqrstuvwxyz", "01234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")


@cache
def code_words() -> tuple[str, ...]:
    """No word starts another, so different draws stay different codes once the spaces are gone."""
    return tuple(Path(__file__).with_name("code_words.txt").read_text("ascii").split())


def generate() -> str:
    return " ".join(secrets.SystemRandom().sample(code_words(), WORDS_IN_A_CODE))


@lru_cache(maxsize=1)  # A screen asks every frame.
def guessable(code: str) -> bool:
    """Whether someone trying words, years and keyboard runs would reach `code` sooner than a generated one.

    It is an estimate, and knows no names and no language but English.
    """
    text = re.sub(r"[\s-]", "", code).lower()[:MAX_LENGTH]
    return not _looks_generated(text) and _bits(text) < SAFE_BITS


def _looks_generated(text: str) -> bool:
    rest = text.upper()
    drawn = set()
    while word := next(filter(rest.startswith, code_words()), ""):
        drawn.add(word)
        rest = rest.removeprefix(word)
    return len(drawn) >= WORDS_IN_A_CODE


def _bits(text: str) -> float:
    """The cost of guessing `text`, cut into pieces in the way that suits the guesser best."""
    best = [0.0]
    for end in range(1, len(text) + 1):
        best.append(min(best[start] + _piece_bits(text[start:end], text[:start]) for start in range(end)))
    return best[-1]


def _piece_bits(piece: str, before: str) -> float:
    if len(piece) == 1:
        # Most letters outside ASCII spell words that the list does not know, so they count for less.
        return math.log2(26) if piece.isascii() and not piece.isdigit() else math.log2(10)
    if piece in before + piece[:-1]:
        return 5  # A repeat, which may overlap what it repeats.
    if re.fullmatch(r"(19|20)\d\d", piece) or any(piece in run or piece in run[::-1] for run in _RUNS):
        return 7
    if words.is_word(piece):
        # People choose words far less evenly than dice do.
        return 6 + words.commonness(piece) / 10
    return math.inf
