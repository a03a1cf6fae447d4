"""The secret word: choosing it, hinting at it, and judging what is said about it."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from games.chance import Chance
from games.folding import folded

CHOICES = 3
_REMEMBERED = 3_000
_SHOWN_IN_HINTS = " -'’.,&/!?"
_BREAKS = re.compile(r"[ -/:-@\[-`{-~]+")

Verdict = Literal["right", "close", "wrong"]


@cache
def bank() -> tuple[str, ...]:
    return tuple(files(__package__).joinpath("words.txt").read_text("utf-8").splitlines())


def offer(
    words: tuple[str, ...], offered: tuple[str, ...], chance: Chance
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The next choices, and `offered` with them added. No word returns until `words` has run out."""
    used, latest = set(offered), offered[-CHOICES:]
    deck = sorted(chance.shuffled(words), key=lambda word: (word in used, word in latest))
    choices = tuple(deck[:CHOICES])
    if used.intersection(choices):
        used.difference_update(words)
    return choices, (*(word for word in offered[-_REMEMBERED:] if word in used), *choices)


def hint_order(word: str, chance: Chance) -> tuple[int, ...]:
    """Which letters to give away, in order: two in five of them."""
    letters = [at for at, character in enumerate(word) if folded(character)]
    return tuple(chance.shuffled(letters)[: len(letters) * 2 // 5])


@lru_cache(maxsize=1)  # every view asks again
def blanks(word: str, shown: tuple[int, ...]) -> str:
    return "".join(
        character if at in shown or character in _SHOWN_IN_HINTS else "_" if folded(character) else ""
        for at, character in enumerate(word)
    )


def judge(text: str, word: str) -> Verdict:
    """A close guess would give the word away if it were shown: a slip of the finger, or "is it a cat"."""
    guess, answer = folded(text), folded(word)
    if guess == answer:
        return "right"
    # A short word turns up by chance inside others, as "ant" does in "plant".
    named = answer in guess if len(answer) > 4 else not {answer, answer + "s"}.isdisjoint(_parts(text))
    return "close" if named or _near(guess, answer) else "wrong"


def leaks(text: str, word: str) -> bool:
    """Whether `text` holds the word, however spaced, or backwards, misspelled or in part."""
    said, answer, parts = folded(text), folded(word), _parts(text)
    return (
        answer in said
        or answer[::-1] in said
        or _near(said, answer)
        or (len(answer) > 4 and any(_near(part, answer) for part in parts))
        or any(part in parts for part in _parts(word) if len(part) > 2)
    )


def _parts(text: str) -> list[str]:
    return [folded(part) for part in _BREAKS.split(text)]


def _near(guess: str, answer: str) -> bool:
    return _within(guess, answer, (len(answer) >= 3) + (len(answer) >= 8))


def _within(one: str, other: str, slips: int) -> bool:
    """Whether that many letters added, dropped, changed or swapped can turn one text into the other."""
    if one == other:
        return True
    if not slips or abs(len(one) - len(other)) > slips:
        return False
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    repairs = [(one[1:], other), (one, other[1:]), (one[1:], other[1:]), (one[1::-1] + one[2:], other)]
    return any(_within(*repair, slips - 1) for repair in repairs)
