"""Finds every legal play, in one walk of the word list's trie.

The rows and the columns are laid end to end as lines of cells, so that a set of cells is an int. Each stem
carries the cells where its next letter could go, and so is tried everywhere on the board at once. A play
covers an anchor: an empty square beside a tile. A blank stands in only for a letter that the rack lacks,
where it costs least.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import prod
from string import ascii_lowercase
from typing import NamedTuple

from games.tiles.board import ACROSS, DOWN, Board, Square, Tile
from games.tiles.pieces import BLANK, CENTRE, FULL_RACK_BONUS, RACK, SIZE, VALUES
from games.words import FORKS, following, is_word, next_letters

_SLICE = 50  # stems between yields: a millisecond at first, while each span has yet to be priced
_VALUES = {letter.lower(): value for letter, value in VALUES.items()}

Places = tuple[tuple[int, Square], ...]  # the index in a word, and the square, of each new tile


class Found(NamedTuple):
    points: int
    word: str
    kept: str  # what stays on the rack, in lower case and sorted
    places: Places

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple((x, y, self.word[index].upper()) for index, (x, y) in self.places)


class _Cell(NamedTuple):
    """A square, as a word that runs along `step` meets it."""

    square: Square
    step: Square
    tile: str = ""
    fits: str = ""  # the letters that may be laid here
    crosses: bool = False  # whether one would make a word the other way too
    value: int = 0  # of the tile, or else of that word's tiles


class _Price(NamedTuple):
    """How any word on a span of cells scores."""

    fixed: int
    weights: list[tuple[int, int]]  # how often a new letter counts, and its index, least first
    places: Places


def plays(board: Board, rack: str) -> Iterator[list[Found]]:
    """Each play once, in batches of about a millisecond's work."""
    cells: list[_Cell] = []
    for step in (ACROSS, DOWN):
        for line in range(SIZE):
            cells += [_cell(board, (i, line) if step == ACROSS else (line, i), step) for i in range(SIZE)]
            cells.append(_Cell((-1, -1), step))  # the edge, where nothing fits
            yield []
    yield from _walk(board, cells, "".join(sorted(rack.lower())))


def _walk(board: Board, cells: list[_Cell], rack: str) -> Iterator[list[Found]]:
    """Two blanks can make 70,000 stems, so this is one loop with few calls."""
    fits = {c: _set_of(c in cell.fits for cell in cells) for c in ascii_lowercase}
    yield []
    holds = {c: _set_of(c == cell.tile for cell in cells) for c in ascii_lowercase}
    yield []
    taken = sum(holds.values())
    starts, ends = _limits(cells, taken)
    price_of, ways_of = cache(partial(_price, board, cells)), cache(partial(_ways, fits))
    # The start of a word, what is left of the rack, the letters that blanks stand for, the word's branch,
    # and the cells for its next letter.
    stems = [("", rack, "", following(""), starts)]
    while stems:
        found = []
        for _ in range(_SLICE):
            if not stems:
                break
            word, kept, wild, branch, ahead = stems.pop()
            length = len(word)
            whole = ahead & ends[length] if branch[0].isdigit() else 0
            while whole:
                end = whole.bit_length() - 1
                whole ^= 1 << end
                if price := price_of(end, length):
                    (points, weights, places), free = price, wild
                    for weight, index in weights:
                        if (letter := word[index]) in free:
                            free = free.replace(letter, "", 1)
                        else:
                            points += weight * _VALUES[letter]
                    found.append(Found(points, word, kept, places))
            ways, tiles = ways_of(kept), ahead & taken
            for fork in branch.split(FORKS[length]):
                if (letter := fork[0]) in ways:
                    open_to, left, blank = ways[letter]
                    if laid := ahead & open_to:
                        stems.append((word + letter, left, wild + blank, fork[1:], laid << 1))
                if tiles and (met := tiles & holds.get(letter, 0)):
                    stems.append((word + letter, kept, wild, fork[1:], met << 1))
        yield found


def _set_of(flags: Iterable[object]) -> int:
    return sum(1 << at for at, flag in enumerate(flags) if flag)


def _limits(cells: list[_Cell], taken: int) -> tuple[int, list[int]]:
    """The cells where a play's word may start and, for each length, those that it may stop short of."""
    empty = _set_of(cell.fits for cell in cells)
    anchors = empty & (taken << 1 | taken >> 1 | _set_of(c.crosses or c.square == CENTRE for c in cells))
    near, ends = anchors, [0]
    for _ in range(RACK - 1):
        near |= near >> 1 & empty
    for length in range(1, SIZE + 1):
        ends.append(ends[-1] | anchors << length & ~taken)
    return (near | taken) & ~(taken << 1), ends


def _ways(fits: dict[str, int], rack: str) -> dict[str, tuple[int, str, str]]:
    """For each letter that the rack can lay: where it fits, the tiles left, and the letter if a blank."""
    wild = {c: (fits[c], rack.replace(BLANK, "", 1), c) for c in fits} if BLANK in rack else {}
    return wild | {c: (fits[c], rack.replace(c, "", 1), "") for c in rack if c != BLANK}


def _cell(board: Board, square: Square, step: Square) -> _Cell:
    if board.taken(*square):
        return _Cell(square, step, board.spell([square]), value=board.value(*square))
    run = board.run(*square, DOWN if step == ACROSS else ACROSS)
    if len(run) == 1:
        return _Cell(square, step, fits=ascii_lowercase)
    before, after = run[: run.index(square)], run[run.index(square) + 1 :]
    start, end = board.spell(before), board.spell(after)
    fits = "".join(c for c in next_letters(start) if is_word(start + c + end))
    return _Cell(square, step, "", fits, True, sum(board.value(*other) for other in before + after))


def _price(board: Board, cells: list[_Cell], end: int, length: int) -> _Price | None:
    """None for a lone tile that the rows have found already."""
    span = cells[end - length : end]
    new = {index: cell for index, cell in enumerate(span) if not cell.tile}
    if len(new) == 1 and all(cell.step == DOWN and cell.crosses for cell in new.values()):
        return None
    factor = prod(board.multipliers(*cell.square)[1] for cell in new.values())
    fixed = factor * sum(cell.value for cell in span if cell.tile)
    fixed += FULL_RACK_BONUS if len(new) == RACK else 0
    weights = []
    for index, cell in new.items():
        letter, word = board.multipliers(*cell.square)
        fixed += word * cell.value
        weights.append((letter * (factor + word * cell.crosses), index))
    return _Price(fixed, sorted(weights), tuple((index, cell.square) for index, cell in new.items()))
