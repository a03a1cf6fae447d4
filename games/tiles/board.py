"""The board, and `judge`: whether tiles may be laid on it and what they score.

The rules and the screen's preview both call `judge`, so they cannot disagree.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod

from games import words
from games.game import Refusal
from games.tiles.pieces import (
    BLANK,
    BONUS_SQUARES,
    CENTRE,
    EMPTY,
    FULL_RACK_BONUS,
    MULTIPLIERS,
    PLAIN_SQUARES,
    RACK,
    SIZE,
    VALUES,
)

Square = tuple[int, int]
Tile = tuple[int, int, str]
ACROSS, DOWN = (1, 0), (0, 1)


@dataclass(frozen=True)
class Play:
    tiles: tuple[Tile, ...]  # in reading order
    blanks: tuple[Square, ...]
    words: tuple[str, ...]  # the longest first
    points: int

    @property
    def spent(self) -> str:
        """The tiles as they stood on the rack."""
        return "".join(BLANK if (x, y) in self.blanks else letter for x, y, letter in self.tiles)


@dataclass(frozen=True)
class Board:
    bonus: bool = False
    rows: tuple[str, ...] = (EMPTY * SIZE,) * SIZE
    blanks: tuple[Square, ...] = ()

    @property
    def squares(self) -> tuple[str, ...]:
        return BONUS_SQUARES if self.bonus else PLAIN_SQUARES

    @property
    def bare(self) -> bool:
        return not self.taken(*CENTRE)

    def taken(self, x: int, y: int) -> bool:
        return 0 <= x < SIZE and 0 <= y < SIZE and self.rows[y][x] != EMPTY

    def value(self, x: int, y: int) -> int:
        return 0 if (x, y) in self.blanks else VALUES[self.rows[y][x]]

    def multipliers(self, x: int, y: int) -> tuple[int, int]:
        """For a tile laid here now, and for the words through it."""
        return MULTIPLIERS[self.squares[y][x]]

    def run(self, x: int, y: int, step: Square) -> list[Square]:
        """A square and the tiles that adjoin it without a gap, along ACROSS or DOWN."""
        dx, dy = step
        back = ahead = 0
        while self.taken(x - (back + 1) * dx, y - (back + 1) * dy):
            back += 1
        while self.taken(x + (ahead + 1) * dx, y + (ahead + 1) * dy):
            ahead += 1
        return [(x + n * dx, y + n * dy) for n in range(-back, ahead + 1)]

    def spell(self, run: Iterable[Square]) -> str:
        return "".join(self.rows[y][x] for x, y in run).lower()

    def after(self, tiles: Iterable[Tile], blanks: Iterable[Square] = ()) -> "Board":
        rows = list(self.rows)
        for x, y, letter in tiles:
            rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
        return replace(self, rows=tuple(rows), blanks=(*self.blanks, *blanks))


def judge(board: Board, rack: str, tiles: Sequence[Tile], blanks: Sequence[Square] = ()) -> Play:
    """The play that `tiles` make, or Refusal. They are letters on squares of the board, one to a square.

    The squares in `blanks` take a blank. So does any letter that the rack lacks, where that costs least.
    """
    letters = {(x, y): letter.upper() for x, y, letter in sorted(tiles)}
    laid = tuple((x, y, letter) for (x, y), letter in letters.items())
    after = board.after(laid)
    runs = _runs(board, after, list(letters))

    # How many times each new tile's value counts, over all the words it is in.
    weights = dict.fromkeys(letters, 0)
    points = FULL_RACK_BONUS if len(laid) == RACK else 0
    for run in runs:
        factor = prod(board.multipliers(*square)[1] for square in run if square in letters)
        for square in run:
            if square in letters:
                weights[square] += factor * board.multipliers(*square)[0]
            else:
                points += factor * board.value(*square)
    free = _place_blanks(rack, letters, blanks, weights)
    points += sum(VALUES[letters[square]] * weights[square] for square in letters if square not in free)

    formed = tuple(sorted(map(after.spell, runs), key=len, reverse=True))
    for word in formed:
        if not words.is_word(word):
            raise Refusal("invalid", f"{word.upper()} is not a word")
    return Play(laid, free, formed, points)


def without(rack: str, letters: str) -> str:
    """What is left of a rack, in its order, or Refusal if it does not hold `letters`."""
    left = rack
    for letter in letters:
        if letter not in left:
            name = "blank" if letter == BLANK else letter
            count = rack.count(letter)
            raise Refusal("invalid", f"You have only {count} {name}" if count else f"You have no {name}")
        left = left.replace(letter, "", 1)
    return left


def _runs(board: Board, after: Board, squares: list[Square]) -> list[list[Square]]:
    """The squares of every word that new tiles on `squares` would form, if they lie as a play must."""
    if any(board.taken(*square) for square in squares):
        raise Refusal("invalid", "That square already has a tile")
    columns, rows = ({square[axis] for square in squares} for axis in (0, 1))
    if len(columns) > 1 and len(rows) > 1:
        raise Refusal("invalid", "Keep to one row or column")
    along, other = (ACROSS, DOWN) if len(rows) == 1 else (DOWN, ACROSS)
    line = after.run(*squares[0], along)
    if squares[-1] not in line:
        raise Refusal("invalid", "Leave no gaps in the word")
    runs = [run for run in (line, *(after.run(*square, other) for square in squares)) if len(run) > 1]
    if board.bare:
        if CENTRE not in squares:
            raise Refusal("invalid", "The first word must cover the star")
        if not runs:
            raise Refusal("invalid", "A word needs at least two letters")
    elif not any(board.taken(*square) for run in runs for square in run):
        raise Refusal("invalid", "Your word must touch a tile on the board")
    return runs


def _place_blanks(
    rack: str, letters: Mapping[Square, str], named: Sequence[Square], weights: Mapping[Square, int]
) -> tuple[Square, ...]:
    left = Counter(without(rack, BLANK * len(named)))
    blanks = list(named)
    for square in sorted(letters, key=weights.__getitem__, reverse=True):
        if square in named:
            continue
        tile = BLANK if left[BLANK] and not left[letters[square]] else letters[square]
        left[tile] -= 1
        if tile == BLANK:
            blanks.append(square)
    without(rack, "".join(BLANK if square in blanks else letter for square, letter in letters.items()))
    return tuple(sorted(blanks))
