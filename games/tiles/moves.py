"""Finds every legal play, by the method of Appel and Jacobson.

A play covers an anchor: an empty square beside a tile. Its word grows rightwards through the word list's
trie, from a stem that ends on its first anchor. The stems that a rack can spell are worked out once for all
anchors. A blank stands in only for a letter that the rack lacks, where it costs least, as in `judge`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import prod
from string import ascii_lowercase
from typing import NamedTuple

from games.tiles.board import ACROSS, DOWN, Board, Square, Tile
from games.tiles.pieces import BLANK, CENTRE, FULL_RACK_BONUS, RACK, SIZE, VALUES
from games.words import CRUDE, commonness, is_word, next_letters

_SLICE = 120  # steps between yields: about a millisecond
_VALUES = {letter.lower(): value for letter, value in VALUES.items()}

# The start of a word, what is left of the rack, and the letters that blanks stand for.
Stem = tuple[str, str, str]


class Found(NamedTuple):
    points: int
    word: str
    kept: str  # what stays on the rack, in lower case and in order of the alphabet
    places: tuple[tuple[int, Square], ...]  # the index in `word` and the square of each new tile

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple((x, y, self.word[index].upper()) for index, (x, y) in self.places)


def plays(board: Board, rack: str, rarest: int = CRUDE) -> Iterator[list[Found]]:
    """Each play once, in batches of about a millisecond's work. No word it forms is rarer than `rarest`."""

    def known(word: str) -> bool:
        return is_word(word) and commonness(word) <= rarest

    whole: Stem = ("", "".join(sorted(rack.lower())), "")
    stems = [[(whole, next_letters(""))]]  # by length, each with the letters that can follow it
    for step in (ACROSS, DOWN):
        for number in range(SIZE):
            line = _Line(board, step, number, known)
            yield []
            for anchor, room in line.anchors():
                fits, follows = line.fits[anchor], line.tails[anchor][:1]
                if head := line.heads[anchor]:
                    yield from line.grow(anchor, _longer((head, whole[1], ""), fits))
                    continue
                longest = min(room + 1, len(rack))
                while len(stems) <= longest:
                    yield from _add_length(stems)
                for spelled in stems[1 : longest + 1]:
                    starts = [stem for stem, more in spelled if follows in more and stem[0][-1] in fits]
                    yield from line.grow(anchor, starts)


def _longer(stem: Stem, fits: str = ascii_lowercase) -> list[Stem]:
    """The stem with each letter that it can take next."""
    word, rack, wild = stem
    if BLANK not in rack:
        return [
            (word + c, rack.replace(c, "", 1), wild) for c in next_letters(word) if c in rack and c in fits
        ]
    # A blank sorts first.
    return [
        (word + c, rack.replace(c, "", 1), wild) if c in rack else (word + c, rack[1:], wild + c)
        for c in next_letters(word)
        if c in fits
    ]


def _add_length(stems: list[list[tuple[Stem, str]]]) -> Iterator[list[Found]]:
    shorter = stems[-1]
    stems.append(spelled := [])
    due = _SLICE
    for count, (stem, _) in enumerate(shorter):
        spelled += [(longer, next_letters(longer[0])) for longer in _longer(stem)]
        if len(spelled) + count >= due:
            due = len(spelled) + count + _SLICE
            yield []


class _Line:
    """A row or a column, and what the tiles around each of its empty squares ask of it."""

    def __init__(self, board: Board, step: Square, number: int, known: Callable[[str], bool]) -> None:
        self.board, self.step, self.known = board, step, known
        self.squares = [(i, number) if step == ACROSS else (number, i) for i in range(SIZE)]
        self.heads, self.tails = [""] * SIZE, [""] * SIZE  # the tiles just before and just after
        self.fits = [ascii_lowercase] * SIZE
        self.crossing: dict[int, int] = {}  # the value of the tiles that a letter here would join sideways
        self.pricing = cache(self._pricing)
        for i, square in enumerate(self.squares):
            if board.taken(*square):
                self.fits[i] = ""
                continue
            self.heads[i], self.tails[i] = map(board.spell, self._around(square, step))
            before, after = self._around(square, DOWN if step == ACROSS else ACROSS)
            if before or after:
                head, tail = board.spell(before), board.spell(after)
                self.fits[i] = "".join(c for c in next_letters(head) if known(head + c + tail))
                self.crossing[i] = sum(board.value(*other) for other in before + after)

    def _around(self, square: Square, step: Square) -> tuple[list[Square], list[Square]]:
        run = self.board.run(*square, step)
        here = run.index(square)
        return run[:here], run[here + 1 :]

    def anchors(self) -> Iterator[tuple[int, int]]:
        """Each anchor that can take a tile, and how many squares before it touch nothing."""
        room = 0
        for i, square in enumerate(self.squares):
            if (
                self.board.taken(*square)
                or self.heads[i]
                or self.tails[i]
                or i in self.crossing
                or square == CENTRE
            ):
                if self.fits[i]:
                    yield i, room
                room = 0
            else:
                room += 1

    def grow(self, anchor: int, stems: list[Stem]) -> Iterator[list[Found]]:
        """Every play that begins with one of `stems`, whose last letters lie on `anchor`."""
        at, found, steps = anchor, [], 0
        while stems:
            tail = self.tails[at]
            end = at + 1 + len(tail)
            fits = self.fits[end] if end < SIZE else ""
            longer: list[Stem] = []
            for word, rack, wild in stems:
                if steps >= _SLICE:
                    yield found
                    found, steps = [], 0
                steps += 1
                if tail and tail[0] not in next_letters(word):
                    continue
                word += tail
                if self.known(word) and (priced := self.pricing(end - len(word), end)):
                    found.append(_scored(word, rack, wild, *priced))
                if rack and fits:
                    longer += _longer((word, rack, wild), fits)
            at, stems = end, longer
        yield found

    def _pricing(self, start: int, end: int) -> "_Pricing | None":
        """How any word on these squares scores. None for a lone tile that the rows have already found."""
        span = list(enumerate(self.squares))[start:end]
        new = {i: self.board.multipliers(*square) for i, square in span if not self.board.taken(*square)}
        if len(new) == 1 and self.step == DOWN and min(new) in self.crossing:
            return None
        factor = prod(word for _, word in new.values())
        fixed = factor * sum(self.board.value(*square) for i, square in span if i not in new)
        fixed += sum(self.crossing.get(i, 0) * word for i, (_, word) in new.items())
        fixed += FULL_RACK_BONUS if len(new) == RACK else 0
        weights = [
            (letter * (factor + word * (i in self.crossing)), i - start) for i, (letter, word) in new.items()
        ]
        return _Pricing(fixed, sorted(weights), tuple((i - start, self.squares[i]) for i in new))


class _Pricing(NamedTuple):
    fixed: int
    weights: list[tuple[int, int]]  # how often the letter at each index counts, least first
    places: tuple[tuple[int, Square], ...]


def _scored(
    word: str,
    kept: str,
    wild: str,
    points: int,
    weights: list[tuple[int, int]],
    places: tuple[tuple[int, Square], ...],
) -> Found:
    for weight, index in weights:
        if word[index] in wild:
            wild = wild.replace(word[index], "", 1)
        else:
            points += weight * _VALUES[word[index]]
    return Found(points, word, kept, places)
