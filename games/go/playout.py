"""Quick games played out by reflex, and what they say about who owns each point.

The dead-stone guess rests on these, so they are part of the rules: integers only, and the same everywhere.
"""

from collections.abc import Iterator
from functools import lru_cache

from games.chance import Chance
from games.go.board import (
    BESIDE,
    BIT,
    BLACK,
    BOTH,
    GRID,
    PASS,
    POINTS,
    ROW,
    WHITE,
    Board,
    Rows,
    grown,
    members,
    set_of,
)
from games.go.shapes import CORNER, EYE, SHAPES, URGENT, WINDOW, shape_at

_LONGEST = 200  # only a cycle of kos gets this far
_LARGEST_SACRIFICE = 5  # giving up more leaves room for two eyes, and would throw a seki away
_GUESS_PLAYOUTS = 40
_TOUCHING = tuple(grown(bit) & ~bit for bit in BIT)
_AROUND = tuple(
    tuple(
        (point + step, 2 * (point + step - CORNER))
        for step in (-CORNER, -ROW, 1 - ROW, -1, 1, ROW - 1, ROW, CORNER)
    )
    for point in range(GRID)
)


def rescues(board: Board, stone: int) -> list[int]:
    """The moves that get the mover's chain out of atari: taking a neighbour, or else running."""
    colours, heads, liberties, other = board.colours, board.heads, board.liberties, BOTH - board.turn
    moves = [
        point
        for own in board.chain(stone)
        for near in BESIDE[own]
        if colours[near] == other
        and (free := liberties[heads[near]]).bit_count() == 1
        and (point := free.bit_length() >> 1) != board.ko
    ]
    way_out = liberties[heads[stone]].bit_length() >> 1
    if not moves and way_out != board.ko and board.breath(way_out) > 1:
        moves.append(way_out)
    return moves


def stones_joined(board: Board, point: int) -> int:
    """The size of the chain that a move would make."""
    friends = {board.heads[near] for near in BESIDE[point] if board.colours[near] == board.turn}
    return 1 + sum(len(board.chains[head]) for head in friends)


def is_playable(board: Board, point: int) -> bool:
    """Legal, and neither the mover's own eye nor too great a sacrifice."""
    if point == board.ko or shape_at(board.cells, point, board.turn) == EYE:
        return False
    breath = board.breath(point)
    return breath > 1 or (breath == 1 and stones_joined(board, point) <= _LARGEST_SACRIFICE)


def _answer(board: Board, roll: int) -> int:
    """Save what the last move threatens, play a shape next to it, or capture. PASS if none of those apply."""
    colours, heads, liberties, mover = board.colours, board.heads, board.liberties, board.turn
    last = board.last
    # Each reflex fails now and then, or a position would always be misread the same way.
    if last and roll & 0xF00:
        if board.ataris[mover]:
            for near in BESIDE[last]:
                in_atari = colours[near] == mover and liberties[heads[near]].bit_count() == 1
                if in_atari and (moves := rescues(board, near)):
                    return moves[(roll >> 16) % len(moves)]
        free = liberties[heads[last]]
        if free.bit_count() == 1 and (point := free.bit_length() >> 1) != board.ko:
            return point
        cells, shapes = board.cells, SHAPES[mover]
        moves = [
            near
            for near, shift in _AROUND[last]
            if not colours[near] and shapes[cells >> shift & WINDOW] == URGENT
        ]
        while moves:
            point = moves.pop((roll >> 16) % len(moves))
            if point != board.ko and board.breath(point) > 1:
                return point
    prey = board.ataris[BOTH - mover]
    while prey and roll & 0x3000:
        stone = prey.pop()
        free = liberties[heads[stone]]
        in_atari = colours[stone] == BOTH - mover and free.bit_count() == 1
        if in_atari and (point := free.bit_length() >> 1) != board.ko:
            return point
    return PASS


def _centred(board: Board, point: int) -> int:
    """The middle of a three-point space instead of its end: that one move makes or kills two eyes."""
    space = ~(board.cells | board.cells >> 1)
    beside = _TOUCHING[point] & space
    if beside.bit_count() != 1:
        return point
    middle = beside.bit_length() >> 1
    beyond = _TOUCHING[middle] & space ^ BIT[point]
    is_three = beyond.bit_count() == 1 and _TOUCHING[beyond.bit_length() >> 1] & space == beside
    return middle if is_three else point


def _anywhere(board: Board, roll: int) -> int:
    """A random move. One into atari is the last resort, since that is how an eye is killed."""
    empty, cells, shapes = board.empty, board.cells, SHAPES[board.turn]
    sacrifice = PASS
    for untried in range(len(empty), 0, -1):
        index = (roll >> 12) % untried
        point = empty[index]
        if shapes[cells >> 2 * (point - CORNER) & WINDOW] != EYE and point != board.ko:
            breath = board.breath(point)
            if breath > 1:
                return _centred(board, point)
            if breath and not sacrifice and stones_joined(board, point) <= _LARGEST_SACRIFICE:
                sacrifice = point
        empty[index], empty[untried - 1] = empty[untried - 1], point
    return sacrifice


def _vital_point(space: tuple[int, ...]) -> int:
    """The point that decides whether the space left by a capture makes one eye or two, if there is one."""
    links = [sum(near in space for near in BESIDE[point]) for point in space]
    return space[links.index(max(links))] if links.count(max(links)) == 1 else PASS


def play_out(board: Board, chance: Chance) -> list[int]:
    """Play on `board` until both sides pass, and return the moves."""
    moves = []
    roll = chance.below(1 << 30)
    vital = passes = 0
    for _ in range(_LONGEST):
        roll = roll * 1103515245 + 12345 & 0x3FFFFFFF  # far cheaper than a draw from `chance`
        point = vital or _answer(board, roll) or _anywhere(board, roll)
        passes = 0 if point else passes + 1
        if passes == 2:
            break
        moves.append(point)
        taken = board.play(point)
        vital = _vital_point(taken) if 3 <= len(taken) <= _LARGEST_SACRIFICE else PASS
    return moves


def _ending(start: Board, number: int, chance: Chance) -> tuple[int, int]:
    """Black's area and White's after a playout. In those of odd number, the other colour moves first."""
    board = start.copy()
    if number % 2:
        board.play(PASS)
    play_out(board, chance)
    return board.areas()


class Survey:
    """How often each colour ends up with each point, the two taking turns to move first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._owned = {BLACK: [0] * GRID, WHITE: [0] * GRID}
        self._games = 0

    def add_playout(self, chance: Chance) -> None:
        self.add(_ending(self._board, self._games, chance))

    def add(self, areas: tuple[int, int]) -> None:
        self._games += 1
        for owned, area in zip(self._owned.values(), areas, strict=True):
            for point in members(area):
                owned[point] += 1

    def percent(self, colour: int, point: int) -> int:
        return 100 * self._owned[colour][point] // self._games

    def lead(self, colour: int) -> int:
        """In points, before komi."""
        return (sum(self._owned[colour]) - sum(self._owned[BOTH - colour])) // self._games

    def peril(self, chain: tuple[int, ...]) -> int:
        """The percentage of a chain that is lost."""
        other = BOTH - self._board.colours[chain[0]]
        return sum(self.percent(other, stone) for stone in chain) // len(chain)

    def dead(self) -> int:
        return sum(set_of(chain) for chain in self._board.all_chains() if self.peril(chain) > 60)

    def held_by(self, colour: int, percent: int) -> int:
        return sum(BIT[point] for point in POINTS if self.percent(colour, point) >= percent)


@lru_cache(maxsize=2 * _GUESS_PLAYOUTS)
def _guessed_ending(rows: Rows, number: int) -> tuple[int, int]:
    return _ending(_board_of(rows), number, Chance(number))


_board_of = lru_cache(maxsize=2)(Board)


def rehearse_guess(rows: Rows) -> Iterator[None]:
    """Run the guess's playouts one at a time, so that `guess_dead` finds them done."""
    for number in range(_GUESS_PLAYOUTS):
        _guessed_ending(rows, number)
        yield


def guess_dead(rows: Rows) -> int:
    """The stones that look dead, as a set of points."""
    survey = Survey(_board_of(rows))
    for number in range(_GUESS_PLAYOUTS):
        survey.add(_guessed_ending(rows, number))
    return survey.dead()
