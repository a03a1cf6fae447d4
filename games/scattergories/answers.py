"""Which answers may be written down, and what each is worth beside the others."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from games import words
from games.folding import folded
from games.game import Refusal, Seat
from games.scattergories.model import MAX_ANSWER, MAX_WORDS, SHORTEST_WORD, Answer
from games.text import checked

_ARTICLE = re.compile(r"^(?:the|an?) +", re.ASCII | re.IGNORECASE)


def essence(answer: str) -> str:
    """What is compared: "The Lion King" begins with L, and is the same answer as "lion-king"."""
    return folded(_ARTICLE.sub("", answer))


def checked_word(text: str, letter: str, given: tuple[str, ...]) -> str:
    word = words.normalized(checked(text, "A word", MAX_ANSWER))
    if not word.startswith(letter.lower()):
        raise Refusal("invalid", f"Words must start with {letter}")
    if len(word) < SHORTEST_WORD:
        raise Refusal("invalid", f"Words need at least {SHORTEST_WORD} letters")
    if not words.is_word(word):
        raise Refusal("invalid", f"{word.upper()} is not a word")
    if word in given:
        raise Refusal("taken", f"You already have {word.upper()}")
    if len(given) >= MAX_WORDS:
        raise Refusal("invalid", f"A sheet holds at most {MAX_WORDS:,} words")
    return word


def checked_answer(text: str, letter: str, others: Iterable[str]) -> str:
    answer = checked(text, "An answer", MAX_ANSWER)
    core = essence(answer)
    if not core.startswith(letter.lower()):
        aside = ", not counting “the” or “a”" if _ARTICLE.match(answer) else ""
        raise Refusal("invalid", f"Answers must start with {letter}{aside}")
    if len(core) < 2:
        raise Refusal("invalid", "An answer needs more than its first letter")
    if core in map(essence, others):
        raise Refusal("taken", "You gave that answer for another category")
    return answer


def compared(given: list[tuple[Seat, str, str]]) -> tuple[Answer, ...]:
    """A page of the reveal from (seat, text, essence), in alphabetical order so that duplicates meet."""
    times = Counter(core for _, _, core in given)
    return tuple(
        Answer(seat, text, "unique" if times[core] == 1 else "shared")
        for seat, text, core in sorted(given, key=lambda entry: entry[2])
    )


def votes_needed(author: Seat, judges: tuple[Seat, ...]) -> int:
    """More than half of the other judges."""
    return (len(judges) - (author in judges)) // 2 + 1


def judged(answer: Answer, judges: tuple[Seat, ...]) -> Answer:
    if answer.verdict == "shared":
        return answer
    # A vote outlasts its voter's connection, so those who cast one always count.
    panel = (*judges, *(voter for voter in answer.against if voter not in judges))
    rejected = len(answer.against) >= votes_needed(answer.seat, panel)
    return replace(answer, verdict="rejected" if rejected else "unique")
