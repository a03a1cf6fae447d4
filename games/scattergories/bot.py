"""Scattergories' bots. They write at a person's pace, leave blank what they do not know, and never vote."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from games import words
from games.chance import Chance
from games.game import Level, Move, Seat
from games.scattergories import bank
from games.scattergories.answers import essence
from games.scattergories.model import MAX_WORDS, SHORTEST_WORD, Abstain, Done, Submit, View


class _Skill(NamedTuple):
    pause: int  # ms between words, on average
    longest: int  # letters
    rarest: int  # as `words.commonness`
    recall: int  # the percentage of known answers that come to mind


_SKILLS: dict[Level, _Skill] = {
    "easy": _Skill(13_000, 5, 10, 45),
    "medium": _Skill(7_000, 7, 20, 75),
    "hard": _Skill(4_000, 10, 35, 100),
}


def cue(view: View, seat: Seat) -> Hashable | None:
    if view.phase == "review":
        return "abstain" if seat in view.judges else None
    if view.phase == "over" or seat in view.done or view.counts[seat] >= MAX_WORDS:
        return None
    return view.counts[seat], bool(view.done)


def think(view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
    skill = _SKILLS[level]
    if view.phase == "review":
        yield Move(Abstain())
    elif view.mode == "words":
        yield from _think_of_word(view, skill, chance)
    else:
        yield _fill_in(view, skill, chance)


def _about(pause: int, chance: Chance) -> int:
    return chance.between(pause // 2, pause * 3 // 2)


def _think_of_word(view: View, skill: _Skill, chance: Chance) -> Iterator[Move | None]:
    given, known = set(view.answers), []
    letter = view.letter.lower()
    # Three letters at a time, since a whole letter's words take longer to unpack than a frame lasts.
    for pair in (letter + second for second in words.next_letters(letter)):
        for third in words.next_letters(pair):
            for word in words.starting_with(pair + third):
                fits = SHORTEST_WORD <= len(word) <= skill.longest
                if fits and word not in given and words.commonness(word) <= skill.rarest:
                    known.append(word)
            yield None
    if known:
        yield Move(Submit(chance.choice(known)), _about(min(skill.pause, view.seconds * 400), chance))


def _fill_in(view: View, skill: _Skill, chance: Chance) -> Move:
    """Work down the sheet, never going back. Once anyone has finished, hurry so as not to keep them."""
    share = view.seconds * 1000 // (2 * len(view.categories) + 2)
    pause = _about(min(600 if view.done else skill.pause, share), chance)
    given = {essence(answer) for answer in view.answers}
    start = max((index + 1 for index, answer in enumerate(view.answers) if answer), default=0)
    for index in range(start, len(view.categories)):
        known = bank.starting_with(view.categories[index], view.letter)
        fresh = [answer for answer in known if essence(answer) not in given]
        if fresh and chance.below(100) < skill.recall:
            return Move(Submit(chance.choice(fresh), index), pause)
    return Move(Done(), pause)
