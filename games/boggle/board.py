"""The tray of sixteen dice, numbered by rows, and the words that run through it."""

from collections.abc import Iterator
from functools import lru_cache

from games import words
from games.chance import Chance

Board = tuple[str, ...]
Path = tuple[int, ...]

SIDE = 4
SHORTEST = 3
# A Q stands for the face that reads Qu.
DICE = (
    *("aaciot", "abilty", "abjmoq", "acdemp", "acelrs", "adenvz", "ahmors", "biforx"),
    *("denosw", "dknotu", "eefhiy", "egkluy", "egintv", "ehinps", "elpstu", "gilruw"),
)
ENOUGH_COMMON_WORDS = 40

NEIGHBOURS = tuple(
    tuple(
        other
        for other in range(SIDE * SIDE)
        if other != die and abs(other // SIDE - die // SIDE) <= 1 and abs(other % SIDE - die % SIDE) <= 1
    )
    for die in range(SIDE * SIDE)
)


def score(word: str) -> int:
    return {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


def deal(chance: Chance) -> Board:
    while True:
        board = tuple(chance.choice(die).replace("q", "qu") for die in chance.shuffled(DICE))
        if sum(words.commonness(word) <= words.COMMON for word in solve(board)) >= ENOUGH_COMMON_WORDS:
            return board


def trace(board: Board, word: str, path: Path = ()) -> Path | None:
    """Some path that spells `word`, continuing `path`."""
    if not word:
        return path
    for die in NEIGHBOURS[path[-1]] if path else range(len(board)):
        if die not in path and word.startswith(board[die]):
            found = trace(board, word[len(board[die]) :], (*path, die))
            if found:
                return found
    return None


@lru_cache(maxsize=4)
def solve(board: Board) -> dict[str, Path]:
    """Every word on the board, with a path for each."""
    return dict(found for die in range(len(board)) for found in _explore(board, board[die], (die,)))


def _explore(board: Board, prefix: str, path: Path) -> Iterator[tuple[str, Path]]:
    if len(prefix) >= SHORTEST and words.is_word(prefix):
        yield prefix, path
    following = words.next_letters(prefix)
    for die in NEIGHBOURS[path[-1]]:
        if board[die][0] in following and die not in path:
            yield from _explore(board, prefix + board[die], (*path, die))
