"""How long the best Word Tiles play takes to find: `python -m tools.bench.tiles [FIRST_SEED]`."""

import gc
import sys
import time
from collections.abc import Iterator
from statistics import median

from games import words
from games.chance import Chance
from games.tiles import GAME, moves
from games.tiles.actions import Options
from games.tiles.board import Board
from games.tiles.pieces import BLANK, EMPTY, RACK
from tools.matches import think

GAMES = 12
CROWDED = 30  # tiles on the board
TARGET_MS = 200


def positions(first_seed: int) -> Iterator[tuple[Board, str]]:
    """Every crowded board of some games between bots, with the full rack that had to play on it."""
    for seed in range(first_seed, first_seed + GAMES):
        chance = Chance(seed)
        state = GAME.setup(("a", "b"), Options(bonus=True), seed, {})
        while state.turn:
            rack = state.racks[state.turn]
            if len(rack) == RACK and sum(tile != EMPTY for tile in "".join(state.board.rows)) >= CROWDED:
                yield state.board, rack
            move = think(GAME, GAME.view(state, state.turn), state.turn, "hard", chance)
            assert move
            state = GAME.apply(state, state.turn, move.action, 0)


def search_ms(board: Board, rack: str) -> float:
    """CPU time to read the word list afresh, find every play and pick the best."""
    for function in vars(words).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
    gc.collect()
    started = time.process_time()
    max((play for batch in moves.plays(board, rack) for play in batch), default=None)
    return (time.process_time() - started) * 1000


def rows(first_seed: int = 7000) -> list[tuple[str, str, str, str]]:
    crowded = list(positions(first_seed))
    figures = []
    for blanks, name in enumerate(("no blank", "one blank", "two blanks")):
        times = [search_ms(board, BLANK * blanks + rack[blanks:]) for board, rack in crowded]
        measure = f"Word Tiles: best play, {name}, slowest of {len(times)} crowded boards"
        figures.append((measure, f"{max(times):.0f} ms (median {median(times):.0f})", "", f"{TARGET_MS} ms"))
    return figures


if __name__ == "__main__":
    for row in rows(*map(int, sys.argv[1:])):
        print(*row, sep=" | ")
