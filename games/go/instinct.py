"""How good each move looks at a glance: what the search starts from, and all that the easy bot has."""

from collections.abc import Iterable

from games.go.board import BESIDE, BIT, BOTH, EMPTY, GRID, RIM, SIZE, Board, coordinates, grown, members
from games.go.playout import rescues, stones_joined
from games.go.shapes import URGENT, shape_at

_LINE = tuple(min(min(n + 1, SIZE - n) for n in coordinates(point)) for point in range(GRID))
_LONELY = {1: -30, 2: -15, 3: 8, 4: 12, 5: 12}  # by line, with no stone nearby
_LONGEST_LADDER = 16


def _is_caught(board: Board, stone: int, depth: int = _LONGEST_LADDER) -> bool:
    """Whether the mover's chain, now in atari, dies in a ladder."""
    return depth > 0 and not any(_escapes(board, stone, point, depth) for point in rescues(board, stone)[:2])


def _escapes(board: Board, stone: int, point: int, depth: int = _LONGEST_LADDER) -> bool:
    after = board.copy()
    after.play(point)
    free = after.liberties[after.heads[stone]]
    if free.bit_count() != 2:
        return free.bit_count() > 2
    return not any(_catches(after, stone, chase, depth - 1) for chase in members(free))


def _catches(board: Board, stone: int, point: int, depth: int = _LONGEST_LADDER) -> bool:
    if point == board.ko or not board.breath(point):
        return False
    after = board.copy()
    after.play(point)
    return _is_caught(after, stone, depth)


def _tactics(board: Board) -> list[int]:
    """What each point does for the chains that are short of liberties."""
    worth = [0] * GRID
    for chain in board.all_chains():
        stone, weight = chain[0], 15 if len(chain) == 1 else 30
        free = board.liberties[board.heads[stone]]
        if free.bit_count() > 2:
            continue
        if board.colours[stone] == BOTH - board.turn:
            for point in members(free):
                worth[point] += weight if free.bit_count() == 1 or _catches(board, stone, point) else 4
        elif free.bit_count() == 1:
            for point in set(rescues(board, stone)):
                worth[point] += weight if _escapes(board, stone, point) else -weight
        else:
            for point in members(free):
                worth[point] += weight // 3 * (board.breath(point) > 2)
    return worth


def appeal(board: Board, moves: Iterable[int]) -> list[int]:
    """For each move, about how many won playouts it looks worth; lost ones if negative."""
    black, white = board.stones()
    crowded = grown(grown(black | white))
    touching = grown(BIT[board.last]) if board.last else 0
    nearby = grown(touching)
    tactics = _tactics(board)
    found = []
    for point in moves:
        bit, worth = BIT[point], tactics[point]
        if board.breath(point) == 1:
            worth -= 10 * min(stones_joined(board, point), 3)
        else:
            worth += 10 * (shape_at(board.cells, point, board.turn) == URGENT)
            worth += 12 if bit & touching else 10 if bit & nearby else 0
        if not bit & crowded:
            worth += _LONELY[_LINE[point]]
        elif _LINE[point] == 1 and all(board.colours[near] in (EMPTY, RIM) for near in BESIDE[point]):
            worth -= 10
        found.append(worth)
    return found
