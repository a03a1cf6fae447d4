"""The word that one player is putting together, by taps, a swipe or keys."""

import math
from dataclasses import dataclass

from games.boggle.board import NEIGHBOURS, Board, Path, trace
from games.boggle.rules import LONGEST
from huddle.ui.box import Box, Point

# A swipe must pass this near the middle of a die, in die widths, so that a diagonal can graze its neighbours.
SWIPE_REACH = 0.42


@dataclass
class Spelling:
    word: str = ""
    path: Path = ()
    # Why it was refused. The word stays to be mended, but anything else starts afresh.
    refusal: str = ""
    swiped: bool = False

    def clear(self) -> None:
        self.word, self.path, self.refusal = "", (), ""

    def type(self, board: Board, letters: str) -> None:
        self._spell(board, (("" if self.refusal else self.word) + letters)[:LONGEST])

    def undo(self, board: Board) -> None:
        if self.path and self.word == "".join(board[die] for die in self.path):
            self._follow(board, self.path[:-1])
        else:
            self._spell(board, self.word[:-1])

    def press(self, board: Board, die: int) -> None:
        path = () if self.refusal else self.path
        if die in path:
            self._follow(board, path[: path.index(die) + 1])
        else:
            self._follow(board, (*path, die) if path and die in NEIGHBOURS[path[-1]] else (die,))

    def sweep(self, board: Board, cells: list[Box], start: Point, end: Point) -> None:
        """Follow a finger, which on a quick swipe may cross a whole die between two reports."""
        steps = max(1, math.ceil(math.dist(start, end) / (cells[0].w / 6)))
        for step in range(1, steps + 1):
            at = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            for die in NEIGHBOURS[self.path[-1]] if self.path else ():
                if math.dist(at, cells[die].centre) < cells[die].w * SWIPE_REACH:
                    if self.path[-2:-1] == (die,):
                        self._follow(board, self.path[:-1])
                    elif die not in self.path:
                        self._follow(board, (*self.path, die))
                    self.swiped = True

    def _follow(self, board: Board, path: Path) -> None:
        self.word, self.path, self.refusal = "".join(board[die] for die in path), path, ""

    def _spell(self, board: Board, word: str) -> None:
        # A Q that is waiting for its U already lights the die.
        path = trace(board, word + "u" * word.endswith("q"))
        self.word, self.path, self.refusal = word, path or (), ""
