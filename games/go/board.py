"""Stones, chains, liberties, captures and ko: the one board under the rules, the guess and the bots.

A point is an index into a grid with a rim around it. A set of points is an int with two bits for each, the
same spacing as `Board.cells`, so that a 3×3 neighbourhood is one shift and one mask.
"""

from collections.abc import Iterable, Iterator

Rows = tuple[str, ...]

SIZE = 9
EMPTY, BLACK, WHITE, RIM = range(4)
BOTH = BLACK + WHITE  # BOTH - colour is the other colour
LETTERS = ".BW"
PASS = 0  # on the rim, so it also stands for "no point"

ROW = SIZE + 1
GRID = ROW * (SIZE + 2) + 1


def point_at(x: int, y: int) -> int:
    return (y + 1) * ROW + x + 1


def coordinates(point: int) -> tuple[int, int]:
    return point % ROW - 1, point // ROW - 1


POINTS = tuple(point_at(x, y) for y in range(SIZE) for x in range(SIZE))
BIT = tuple(1 << 2 * point for point in range(GRID))
BESIDE = tuple((point - ROW, point - 1, point + 1, point + ROW) for point in range(GRID))
EVERYWHERE = sum(BIT[point] for point in POINTS)
EMPTY_ROWS = ("." * SIZE,) * SIZE
_BARE = [EMPTY if bit & EVERYWHERE else RIM for bit in BIT]
_BARE_CELLS = (sum(BIT) - EVERYWHERE) * RIM


def set_of(points: Iterable[int]) -> int:
    return sum(BIT[point] for point in points)


def members(points: int) -> Iterator[int]:
    while points:
        point = points.bit_length() >> 1
        points ^= BIT[point]
        yield point


def grown(points: int) -> int:
    """`points` and those beside them."""
    return (points | points << 2 | points >> 2 | points << 2 * ROW | points >> 2 * ROW) & EVERYWHERE


def _flood(start: int, within: int) -> int:
    while (wider := start | grown(start) & within) != start:
        start = wider
    return start


def drawn(black: int, white: int) -> Rows:
    text = "".join("B" if BIT[point] & black else "W" if BIT[point] & white else "." for point in POINTS)
    return tuple(text[start : start + SIZE] for start in range(0, len(text), SIZE))


class Board:
    __slots__ = ("ataris", "cells", "chains", "colours", "empty", "heads", "ko", "last", "liberties", "turn")

    def __init__(self, rows: Rows = EMPTY_ROWS, turn: int = BLACK, ko: int = PASS, last: int = PASS) -> None:
        self.colours = _BARE[:]
        self.cells = _BARE_CELLS  # `colours` again, packed
        self.empty = list(POINTS)
        # Each stone names its chain's head, and the chain's stones and liberties are kept at the head.
        self.heads = [PASS] * GRID
        self.chains: list[tuple[int, ...]] = [()] * GRID
        self.liberties = [0] * GRID
        # By colour, stones that were put in atari. They may since have escaped or been taken.
        self.ataris: tuple[list[int], ...] = ([], [], [])
        for point, letter in zip(POINTS, "".join(rows), strict=True):
            if letter != ".":
                self.turn = LETTERS.index(letter)
                self.play(point)
        self.turn, self.ko, self.last = turn, ko, last

    def copy(self) -> "Board":
        twin = Board.__new__(Board)
        twin.colours, twin.cells, twin.empty = self.colours[:], self.cells, self.empty[:]
        twin.heads, twin.chains, twin.liberties = self.heads[:], self.chains[:], self.liberties[:]
        twin.ataris = ([], self.ataris[BLACK][:], self.ataris[WHITE][:])
        twin.turn, twin.ko, twin.last = self.turn, self.ko, self.last
        return twin

    def stones(self) -> tuple[int, int]:
        """Black's and White's."""
        return self.cells & EVERYWHERE, self.cells >> 1 & EVERYWHERE

    def rows(self) -> Rows:
        return drawn(*self.stones())

    def chain(self, stone: int) -> tuple[int, ...]:
        return self.chains[self.heads[stone]]

    def all_chains(self) -> list[tuple[int, ...]]:
        return [self.chains[point] for point in POINTS if self.colours[point] and self.heads[point] == point]

    def areas(self, dead: int = 0) -> tuple[int, int]:
        """Black's and White's: living stones, and the space that only they border."""
        black, white = (stones & ~dead for stones in self.stones())
        space = EVERYWHERE ^ black ^ white
        black, white = _flood(black, space), _flood(white, space)
        return black & ~white, white & ~black

    def breath(self, point: int) -> int:
        """How many liberties the mover's stone would have at an empty point. 0 is suicide.

        A capture counts as two, however many it frees.
        """
        colours, mover, free = self.colours, self.turn, 0
        for near in BESIDE[point]:
            colour = colours[near]
            if not colour:
                free |= BIT[near]
            elif colour == mover:
                free |= self.liberties[self.heads[near]]
            elif colour != RIM and self.liberties[self.heads[near]] == BIT[point]:
                return 2
        return (free & ~BIT[point]).bit_count()

    def play(self, point: int) -> tuple[int, ...]:
        """Make a legal move, or PASS. Returns the stones that it takes."""
        mover = self.turn
        self.turn = other = BOTH - mover
        self.last, self.ko = point, PASS
        if not point:
            return ()
        colours, heads, chains, liberties = self.colours, self.heads, self.chains, self.liberties
        bit = BIT[point]
        colours[point] = mover
        self.cells |= bit * mover
        self.empty.remove(point)
        head = heads[point] = point
        chains[point] = (point,)
        free = 0
        taken: tuple[int, ...] = ()
        for near in BESIDE[point]:
            colour = colours[near]
            if not colour:
                free |= BIT[near]
            elif colour == other:
                rival = heads[near]
                if liberties[rival] & bit:
                    left = liberties[rival] = liberties[rival] ^ bit
                    if not left:
                        taken += chains[rival]
                    elif left.bit_count() == 1:
                        self.ataris[other].append(near)
            elif colour == mover and (friend := heads[near]) != head:
                free |= liberties[friend]
                for stone in chains[head]:
                    heads[stone] = friend
                chains[friend] += chains[head]
                head = friend
        free = liberties[head] = free & ~bit
        if taken:
            self._lift(taken, other)
            if len(taken) == 1 and not free and head == point:
                self.ko = taken[0]
        if liberties[head].bit_count() == 1:
            self.ataris[mover].append(point)
        return taken

    def _lift(self, stones: tuple[int, ...], colour: int) -> None:
        colours, heads, liberties, taker = self.colours, self.heads, self.liberties, BOTH - colour
        self.empty += stones
        for stone in stones:
            colours[stone] = EMPTY
            self.cells ^= BIT[stone] * colour
            for near in BESIDE[stone]:
                if colours[near] == taker:
                    liberties[heads[near]] |= BIT[stone]
