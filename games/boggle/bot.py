"""A Boggle bot is a vocabulary and a pace."""

from collections.abc import Container
from dataclasses import dataclass

from games import words
from games.boggle.board import Board, solve
from games.chance import Chance
from games.game import Level


@dataclass(frozen=True)
class Skill:
    rarest: int
    longest: int
    glances: int  # it takes the longest of this many words
    ms_per_word: int
    fewest: int  # words in a round, however short it is


SKILLS: dict[Level, Skill] = {
    "easy": Skill(rarest=20, longest=4, glances=1, ms_per_word=20_000, fewest=3),
    "medium": Skill(rarest=words.COMMON, longest=6, glances=1, ms_per_word=10_000, fewest=4),
    "hard": Skill(rarest=50, longest=16, glances=3, ms_per_word=5_000, fewest=6),
}


def spot(
    board: Board, found: Container[str], level: Level, round_ms: int, chance: Chance
) -> tuple[str, int] | None:
    """A word to claim, and how long it takes to see it."""
    skill = SKILLS[level]
    known = [
        word
        for word in solve(board)
        if word not in found and len(word) <= skill.longest and words.commonness(word) <= skill.rarest
    ]
    if not known:
        return None
    word = max((chance.choice(known) for _ in range(skill.glances)), key=len)
    pause = chance.between(skill.ms_per_word // 2, skill.ms_per_word * 3 // 2) + 200 * len(word)
    return word, min(pause, pause * round_ms // (skill.fewest * skill.ms_per_word))
