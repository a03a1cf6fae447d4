"""Finds every legal play, by the method of Appel and Jacobson.

A play covers an anchor: an empty square beside a tile. Its word grows forwards through the word list's trie,
from a stem that ends on its first anchor. Each stem that the rack can spell is worked out once, and tried on
every anchor with room for it. A blank stands in only for a letter that the rack lacks, where it costs least.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import prod
from string import ascii_lowercase
from typing import NamedTuple

from games.tiles.board import ACROSS, DOWN, Board, Square, Tile
from games.tiles.pieces import BLANK, CENTRE, FULL_RACK_BONUS, RACK, SIZE, VALUES
from games.words import branches, is_word, next_letters

_SLICE = 250  # steps between yields: about a millisecond
_VALUES = {letter.lower(): value for letter, value in VALUES.items()}

Places = tuple[tuple[int, Square], ...]  # the index in a word, and the square, of each new tile
# The start of a word, what is left of the rack, the letters that blanks stand for, and the word's branch.
Stem = tuple[str, str, str, str]


class Found(NamedTuple):
    points: int
    word: str
    kept: str  # what stays on the rack, in lower case and sorted
    places: Places

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple((x, y, self.word[index].upper()) for index, (x, y) in self.places)


def plays(board: Board, rack: str) -> Iterator[list[Found]]:
    """Each play once, in batches of about a millisecond's work."""
    anchors: list[_Gap] = []
    for step in (ACROSS, DOWN):
        for number in range(SIZE):
            anchors += [gap for gap in _gaps(board, step, number) if gap.anchor and gap.fits]
            yield []
    steps = _walk(anchors, "".join(sorted(rack.lower())))
    while batch := list(islice(steps, _SLICE)):
        yield list(filter(None, batch))


def _walk(anchors: list["_Gap"], rack: str) -> Iterator[Found | None]:
    """Yields at every step: the play that it completes, if any."""
    for growing in _starts(anchors, rack):
        yield None
        while growing:
            # The stem's last letter lies on the gap.
            gap, (word, kept, wild, branch) = growing.pop()
            for letter in gap.tail:
                branch = branches(word).get(letter, "") if letter in branch else ""
                word += letter
            if kept and gap.next and branch and not branch.isdigit():
                growing += gap.next.filled(word, kept, wild)
            if not branch[:1].isdigit() or not (price := gap.prices.get(len(word)) or gap.price(len(word))):
                yield None
                continue
            points, weights, places = price
            for weight, index in weights:
                if word[index] in wild:
                    wild = wild.replace(word[index], "", 1)
                else:
                    points += weight * _VALUES[word[index]]
            yield Found(points, word, kept, places)


def _starts(anchors: list["_Gap"], rack: str) -> Iterator[list[tuple["_Gap", Stem]]]:
    """The ways to put a first tile on an anchor: after the tiles before it, or after others from the rack."""
    yield from (gap.filled(gap.head, rack, "") for gap in anchors if gap.head)
    roomy = [[gap for gap in anchors if not gap.head and gap.room >= before] for before in range(RACK + 1)]
    takers = [{c: [gap for gap in gaps if c in gap.fits] for c in ascii_lowercase} for gaps in roomy]
    # Depth first, so that the word list's small cache holds the branch being walked.
    stems = _longer("", rack, "", ascii_lowercase)
    while stems:
        word, kept, wild, branch = stem = stems.pop()
        yield [(gap, stem) for gap in takers[len(word) - 1][word[-1]] if gap.follows in branch]
        if roomy[len(word)]:
            stems += _longer(word, kept, wild, ascii_lowercase)


def _longer(word: str, rack: str, wild: str, fits: str) -> list[Stem]:
    """The stem with each letter that it can take next."""
    if BLANK not in rack:
        return [
            (word + c, rack.replace(c, "", 1), wild, branch)
            for c, branch in branches(word).items()
            if c in rack and c in fits
        ]
    # A blank sorts first.
    return [
        (word + c, rack.replace(c, "", 1), wild, branch)
        if c in rack
        else (word + c, rack[1:], wild + c, branch)
        for c, branch in branches(word).items()
        if c in fits
    ]


class _Price(NamedTuple):
    """How any word on a span of squares scores."""

    fixed: int
    weights: list[tuple[int, int]]  # how often a new letter counts, and its index, least first
    places: Places


class _Gap:
    """An empty square, as a word that runs along `step` meets it."""

    def __init__(self, board: Board, square: Square, step: Square, previous: "_Gap | None") -> None:
        self.board, self.square, self.step = board, square, step
        self.next: _Gap | None = None
        self.line: dict[Square, _Gap] = previous.line if previous else {}
        self.line[square] = self
        self.prices: dict[int, _Price] = {}

        self.head, self.tail = map(board.spell, _around(board, square, step))
        self.follows = self.tail[:1]
        above, below = _around(board, square, DOWN if step == ACROSS else ACROSS)
        self.crosses = bool(above or below)
        self.cross_value = sum(board.value(*other) for other in above + below)
        self.fits = ascii_lowercase
        if self.crosses:
            start, end = board.spell(above), board.spell(below)
            self.fits = "".join(c for c in next_letters(start) if is_word(start + c + end))

        self.anchor = bool(self.head or self.tail or self.crosses or square == CENTRE)
        # How many squares just before this one touch nothing.
        self.room: int = previous.room + 1 if previous and not previous.anchor else 0

    def filled(self, word: str, rack: str, wild: str) -> list[tuple["_Gap", Stem]]:
        """The stem with each letter that it can put here."""
        # A branch that holds the next tile's letter nowhere is not worth unpacking.
        return [(self, stem) for stem in _longer(word, rack, wild, self.fits) if self.follows in stem[3]]

    def price(self, length: int) -> _Price | None:
        """For words that end with this gap's tail. None for a lone tile that the rows have found already."""
        (x, y), (dx, dy), end = self.square, self.step, len(self.tail) + 1
        span = [(x + n * dx, y + n * dy) for n in range(end - length, end)]
        new = [(index, self.line[square]) for index, square in enumerate(span) if square in self.line]
        if len(new) == 1 and self.step == DOWN and self.crosses:
            return None
        factor = prod(self.board.multipliers(*gap.square)[1] for _, gap in new)
        fixed = factor * sum(self.board.value(*square) for square in span if square not in self.line)
        fixed += FULL_RACK_BONUS if len(new) == RACK else 0
        weights = []
        for index, gap in new:
            letter, word = self.board.multipliers(*gap.square)
            fixed += word * gap.cross_value
            weights.append((letter * (factor + word * gap.crosses), index))
        self.prices[length] = _Price(fixed, sorted(weights), tuple((index, gap.square) for index, gap in new))
        return self.prices[length]


def _gaps(board: Board, step: Square, number: int) -> list[_Gap]:
    """The empty squares of a row or a column, each linked to the next."""
    gaps: list[_Gap] = []
    for i in range(SIZE):
        square = (i, number) if step == ACROSS else (number, i)
        if not board.taken(*square):
            gaps.append(_Gap(board, square, step, gaps[-1] if gaps else None))
    for gap, following in pairwise(gaps):
        gap.next = following if following.fits else None
    return gaps


def _around(board: Board, square: Square, step: Square) -> tuple[list[Square], list[Square]]:
    """The tiles just before a square, and just after it."""
    run = board.run(*square, step)
    here = run.index(square)
    return run[:here], run[here + 1 :]
