"""One player's tiles while they think: which lie on the board, which is in hand, and where the next goes."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from games.game import Refusal
from games.tiles.actions import Lay
from games.tiles.board import ACROSS, DOWN, Board, Play, Square, judge, without
from games.tiles.pieces import BLANK, CENTRE, SIZE

Mode = Literal["lay", "swap", "pass"]


@dataclass(eq=False)
class Piece:
    letter: str
    face: str  # what it reads: a blank's is chosen when it is laid
    marked: bool = False  # to be swapped


def spelling(pieces: list[Piece]) -> str:
    return "".join(piece.letter for piece in pieces)


@dataclass
class Draft:
    board: Board = field(default_factory=Board)
    pieces: list[Piece] = field(default_factory=list)  # in the rack's order, laid or not
    laid: dict[Piece, Square] = field(default_factory=dict)  # oldest first
    held: Piece | None = None
    cursor: Square = CENTRE
    heading: Square = ACROSS
    aiming: bool = False  # whether a tile that is chosen goes straight to the cursor
    mode: Mode = "lay"

    @property
    def rack(self) -> str:
        return spelling(self.pieces)

    @property
    def unnamed(self) -> Piece | None:
        """A blank on the board that stands for no letter yet."""
        return next((piece for piece in self.laid if piece.face == BLANK), None)

    @property
    def action(self) -> Lay:
        blanks = tuple(square for piece, square in self.laid.items() if piece.letter == BLANK)
        return Lay(tuple((*square, piece.face) for piece, square in self.laid.items()), blanks)

    @property
    def verdict(self) -> Play | str | None:
        """The play on the board, or why it is not one."""
        return _verdict(self.board, self.rack, self.action) if self.laid and not self.unnamed else None

    @property
    def vacancy(self) -> Square | None:
        """The first free square from the cursor on."""
        x, y = self.cursor
        while self.letter_at((x, y)):
            x, y = x + self.heading[0], y + self.heading[1]
        return (x, y) if max(x, y) < SIZE else None

    def at(self, square: Square) -> Piece | None:
        return next((piece for piece, where in self.laid.items() if where == square), None)

    def letter_at(self, square: Square) -> str:
        if self.board.taken(*square):
            return self.board.rows[square[1]][square[0]]
        return piece.face if (piece := self.at(square)) else ""

    def follow(self, board: Board, rack: str) -> None:
        """Keep up with the room. Only a tile whose square has been taken comes back."""
        self.board = board
        if rack != self.rack:
            old, self.pieces = self.pieces, []
            for letter in rack:
                same = (piece for piece in old if piece.letter == letter and piece not in self.pieces)
                self.pieces.append(next(same, None) or Piece(letter, letter))
            self.held = None
        for piece, square in list(self.laid.items()):
            if piece not in self.pieces or board.taken(*square):
                self.take_back(piece)

    def aim(self, square: Square) -> None:
        """Across, unless the tiles that are laid say otherwise."""
        self.cursor, self.aiming, self.held = square, True, None
        self.heading = DOWN if {x for x, _ in self.laid.values()} == {square[0]} else ACROSS

    def put(self, piece: Piece, square: Square) -> None:
        """A tile of ours that lies there changes places with it."""
        if (other := self.at(square)) and other is not piece:
            if piece in self.laid:
                self.laid[other] = self.laid[piece]
            else:
                self.take_back(other)
        self.laid[piece], self.held = square, None

    def put_next(self, piece: Piece) -> None:
        if (square := self.vacancy) is None:
            raise Refusal("invalid", "There is no more room in that line")
        self.put(piece, square)
        self._step_past(square)

    def type(self, letter: str) -> None:
        """A word may be typed whole, or without the letters that are already on the board."""
        if self.letter_at(self.cursor) == letter:
            self._step_past(self.cursor)
        else:
            piece = self._spare(letter)
            self.put_next(piece)
            piece.face = letter
        self.aiming = True

    def restore(self, lay: Lay) -> None:
        """Lay a refused play out again, as far as the rack and the board still allow."""
        self.recall()
        for x, y, face in lay.tiles:
            letter = BLANK if (x, y) in lay.blanks else face
            piece = next((p for p in self.pieces if p.letter == letter and p not in self.laid), None)
            if piece and not self.board.taken(x, y):
                self.laid[piece], piece.face = (x, y), face

    def take_back(self, piece: Piece) -> None:
        self.laid.pop(piece, None)
        piece.face = piece.letter

    def undo(self) -> None:
        piece = next(reversed(self.laid))
        self.cursor = self.laid[piece]
        self.take_back(piece)

    def recall(self) -> None:
        for piece in self.pieces:
            self.take_back(piece)
            piece.marked = False
        self.held, self.aiming, self.mode = None, False, "lay"

    def part_with(self, gone: list[Piece]) -> None:
        """So that a new tile with the same letter is seen to arrive."""
        self.recall()
        self.pieces = [piece for piece in self.pieces if piece not in gone]

    def turn(self) -> None:
        self.heading = DOWN if self.heading == ACROSS else ACROSS

    def reordered(self, piece: Piece, slot: int) -> list[Piece]:
        others = [other for other in self.pieces if other is not piece]
        return [*others[:slot], piece, *others[slot:]]

    def _spare(self, letter: str) -> Piece:
        spare = {piece.letter: piece for piece in reversed(self.pieces) if piece not in self.laid}
        if letter not in spare and BLANK not in spare:
            without(self.rack, letter * (self.rack.count(letter) + 1))  # which says what is lacking
        return spare.get(letter) or spare[BLANK]

    def _step_past(self, square: Square) -> None:
        self.cursor = min(SIZE - 1, square[0] + self.heading[0]), min(SIZE - 1, square[1] + self.heading[1])


@lru_cache(maxsize=4)
def _verdict(board: Board, rack: str, lay: Lay) -> Play | str:
    try:
        return judge(board, rack, lay.tiles, lay.blanks)
    except Refusal as refusal:
        return refusal.message
