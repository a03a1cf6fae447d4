"""Drawing the board, and pieces that slide from one position to the next."""

import math
import re
from collections.abc import Container, Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import chess
import chess.svg

from huddle.ui import shapes
from huddle.ui.box import Box, Point, between
from huddle.ui.motion import ease_out, overshoot
from huddle.ui.theme import CREAM, INK, PINK, WHITE, YELLOW, Colour, mix
from huddle.ui.ui import Ui

LIGHT, DARK = CREAM, (167, 136, 226)
_FRAME, _TARGET = (92, 66, 164), (16, 140, 98)
_COLOURS = {name: LIGHT if sum(map(ord, name)) % 2 else DARK for name in chess.SQUARE_NAMES}
SLIDE_MS = 200

Pieces = Mapping[str, str]  # square to FEN letter


@lru_cache(maxsize=8)
def pieces_of(fen: str) -> Pieces:
    placed = chess.BaseBoard(fen.split()[0]).piece_map()
    return {chess.square_name(square): piece.symbol() for square, piece in placed.items()}


@cache
def name_of(letter: str) -> str:
    piece = chess.Piece.from_symbol(letter)
    return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"


@cache
def _drawing(letter: str) -> str:
    """The library's piece, with Huddle's ink for its black."""
    return shapes.drawing(re.sub(r"#000(000)?\b", shapes.css(INK), chess.svg.PIECES[letter]), 45, 45)


def draw_piece(ui: Ui, letter: str, centre: Point, size: float, alpha: float = 1, degrees: float = 0) -> None:
    ui.image(shapes.svg(_drawing(letter), ui.px(size), ui.px(size)), centre, alpha, degrees=degrees)


def draw_badge(ui: Ui, letter: str, centre: Point, size: float) -> None:
    """A piece on a round square, so that both colours show in every theme."""
    ui.disc(centre, size, DARK if letter.isupper() else LIGHT)
    draw_piece(ui, letter, (centre[0], centre[1] - size * 0.03), size * 0.84)


@lru_cache(maxsize=4)
def _layout(box: Box, flipped: bool, files: str, ranks: str) -> dict[str, Box]:
    names = [file + rank for rank in ranks[::-1] for file in files]
    return dict(zip(names[::-1] if flipped else names, box.grid(len(files), len(ranks)), strict=True))


class Trip(NamedTuple):
    letter: str
    start: str | None  # None for a piece that comes back
    end: str | None  # None for one that is taken


@lru_cache(maxsize=4)
def trips(before: str, after: str) -> tuple[Trip, ...]:
    """How the pieces get from one position to another, be it by a move, castling or a takeback."""
    old, new = pieces_of(before), pieces_of(after)
    left = {square: letter for square, letter in old.items() if new.get(square) != letter}
    arrivals = []
    for square, letter in new.items():
        if old.get(square) != letter:
            starts = [start for start in left if left[start] == letter]
            if not starts and square[1] in "18":
                starts = [start for start in left if left[start] == ("P" if letter.isupper() else "p")]
            start = starts[0] if starts else None
            left.pop(start or "", None)
            arrivals.append(Trip(letter, start, square))
    return (*(Trip(letter, square, None) for square, letter in left.items()), *arrivals)


class Board:
    """A board as it lies in a box during one pass. The how-to shows just a corner of one."""

    def __init__(
        self,
        ui: Ui,
        box: Box,
        flipped: bool = False,
        *,
        lettered: bool = False,
        files: str = "abcdefgh",
        ranks: str = "12345678",
    ) -> None:
        self._ui, self._flipped, self._lettered, self._across = ui, flipped, lettered, len(files)
        self._rim, self._lip = (21, 6) if lettered else (3, 0)
        box = box.inset(self._rim).cut_bottom(self._lip)[1]
        # Whole pixels to a square, so that all are the same size.
        self.size = math.floor(min(box.w / len(files), box.h / len(ranks)) * ui.scale) / ui.scale
        self.box = Box.around(box.centre, self.size * len(files), self.size * len(ranks))
        self.cells = _layout(self.box, flipped, files, ranks)

    def square_at(self, point: Point) -> str | None:
        return next((square for square, cell in self.cells.items() if cell.contains(point)), None)

    def draw_squares(self, tints: Mapping[str, Colour]) -> None:
        inputs = dict(tints), self._flipped, self._lettered, self._across
        self._ui.reuse(("squares", self.box), inputs, lambda: self._paint_squares(tints))

    def _paint_squares(self, tints: Mapping[str, Colour]) -> None:
        ui, across, count = self._ui, self._across, len(self.cells)
        radius, (x, y, w, h) = self.size * 0.16, self.box.inset(-self._rim)
        ui.slab(Box(x, y, w, h + self._lip), _FRAME, radius + self._rim * 0.7, self._lip)
        if self._lettered:
            self._draw_coordinates()
        for index, (square, cell) in enumerate(self.cells.items()):
            colour = _COLOURS[square]
            if square in tints:
                colour = mix(colour, tints[square], 0.62 if colour is LIGHT else 0.78)
            if index in (0, across - 1, count - across, count - 1):
                ui.slab(cell, colour, radius)
                ui.fill((cell.cut_left if index % across else cell.cut_right)(cell.w / 2)[0], colour)
                ui.fill((cell.cut_bottom if index < across else cell.cut_top)(cell.h / 2)[0], colour)
            else:
                ui.fill(cell, colour)

    def _draw_coordinates(self) -> None:
        ui, rim, squares = self._ui, self._rim, list(self.cells.items())
        for square, cell in squares[::8]:
            ui.text(square[1], Box(cell.x - rim, cell.y, rim, cell.h), 14, CREAM, "centre")
        for square, cell in squares[-8:]:
            ui.text(square[0], Box(cell.x, cell.bottom, cell.w, rim), 14, CREAM, "centre")

    def draw_targets(self, squares: Iterable[str], pieces: Pieces, grown: float = 1) -> None:
        for square in squares:
            size, stroke = (0.96, 0.09) if square in pieces else (0.3 * overshoot(grown), 0)
            if grown:
                self._ui.disc(self.cells[square].centre, self.size * size, _TARGET, self.size * stroke, grown)

    def draw_check(self, square: str, grown: float = 1) -> None:
        size = self.size * (0.5 + 0.46 * overshoot(grown))
        self._ui.disc(self.cells[square].centre, size, PINK)
        self._ui.disc(self.cells[square].centre, size, WHITE, self.size * 0.05)

    def draw_pieces(self, pieces: Pieces, without: Container[str | None] = (), age: float = math.inf) -> None:
        """They are set down from left to right as `age` grows."""
        ui, left, width = self._ui, self.box.x, self.box.w
        for square, letter in pieces.items():
            if square not in without:
                x, y = self.cells[square].centre
                landed = 1 if age > 300 else ease_out(ui.motion.span(age, 180, 120 * (x - left) / width))
                draw_piece(ui, letter, (x, y - self.size * 0.3 * (1 - landed)), self.size, landed)

    def draw_position(
        self, key: Hashable, fen: str, without: Container[str | None] = (), dropped: str | None = None
    ) -> None:
        """Pieces slide here from the position last drawn under `key`, but for one `dropped` into place."""
        ui = self._ui
        before = ui.motion.previous(key, fen, fen)
        along = ease_out(ui.motion.progress(key, fen, SLIDE_MS, entering=False))
        moving = trips(before, fen) if along < 1 else ()
        resting = dict(pieces_of(fen))
        for trip in moving:
            resting.pop(trip.end or "", None)
        self.draw_pieces(resting, without, ui.motion.age((key, "set up"), self._flipped))
        for letter, start, end in moving:
            a, b = self.cells[start or end or ""], self.cells[end or start or ""]
            t = 1 if end == dropped else along
            alpha = along if start is None else 1 - along if end is None else 1
            draw_piece(ui, letter, between(a.centre, b.centre, t), self.size, alpha)


def last_move(uci: tuple[str, ...]) -> dict[str, Colour]:
    return dict.fromkeys((uci[-1][:2], uci[-1][2:4]), YELLOW) if uci else {}
