"""Huddle's own categories, and the answers that bots know for them.

Each line of categories.txt is `Category: answer, answer`. `+Other` stands for all of another's answers.
"""

from functools import cache
from importlib.resources import files


@cache
def _lines() -> dict[str, str]:
    text = files(__package__).joinpath("categories.txt").read_text(encoding="utf-8")
    return dict(line.split(": ") for line in text.splitlines())


def categories() -> tuple[str, ...]:
    return tuple(_lines())


def answers(category: str) -> list[str]:
    """Nothing for a category that is not Huddle's."""
    listed = _lines()[category].split(", ") if category in _lines() else []
    return [found for entry in listed for found in (answers(entry[1:]) if entry[0] == "+" else [entry])]


def starting_with(category: str, letter: str) -> list[str]:
    return [answer for answer in answers(category) if answer[0].upper() == letter]
