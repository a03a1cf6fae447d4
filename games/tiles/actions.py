"""What a Word Tiles player can do, and the options of a round."""

import re
from dataclasses import dataclass

from games.game import Action, Refusal, check_range, check_seconds
from games.tiles.board import Square, Tile
from games.tiles.pieces import RACK, SIZE


@dataclass(frozen=True)
class Options:
    bonus: bool = False
    blanks: bool = False
    seconds: int = 0  # for a turn; 0 is no limit

    def __post_init__(self) -> None:
        if self.seconds:
            check_seconds(self.seconds)


@dataclass(frozen=True)
class Lay(Action):
    type = "wtMove"
    tiles: tuple[Tile, ...]
    blanks: tuple[Square, ...] = ()

    def __post_init__(self) -> None:
        check_range("The number of tiles", len(self.tiles), 1, RACK)
        for x, y, letter in self.tiles:
            check_range("x", x, 0, SIZE - 1)
            check_range("y", y, 0, SIZE - 1)
            if not re.fullmatch("[A-Za-z]", letter):
                raise Refusal("invalid", "A tile is one letter from A to Z")
        squares = {(x, y) for x, y, _ in self.tiles}
        if len(squares) < len(self.tiles):
            raise Refusal("invalid", "Two tiles cannot share a square")
        if len(squares.intersection(self.blanks)) < len(self.blanks):
            raise Refusal("invalid", "Each blank must be a different square of the play")


@dataclass(frozen=True)
class Pass(Action):
    type = "wtPass"


@dataclass(frozen=True)
class _OnRack(Action):
    letters: str

    def __post_init__(self) -> None:
        check_range("The number of tiles", len(self.letters), 1, RACK)
        if not re.fullmatch("[A-Za-z?]+", self.letters):
            raise Refusal("invalid", "Tiles are letters from A to Z, or ? for a blank")


@dataclass(frozen=True)
class Exchange(_OnRack):
    type = "wtExchange"


@dataclass(frozen=True)
class Arrange(_OnRack):
    """Put the whole rack in this order, on turn or off."""

    type = "wtArrange"
