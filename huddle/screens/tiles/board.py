"""The board and its tiles, as pictures."""

from collections.abc import Container
from functools import lru_cache, partial

from pygame import Surface

from games.tiles.board import Board, Play, Square
from games.tiles.pieces import BLANK, EMPTY, SIZE, STAR, VALUES
from huddle.ui import shapes, widgets
from huddle.ui.box import Box, Point
from huddle.ui.cache import sprite
from huddle.ui.motion import ease_out, overshoot
from huddle.ui.theme import (
    BLUE,
    CREAM,
    GREEN,
    INK,
    LILAC,
    ORANGE,
    PINK,
    WHITE,
    YELLOW,
    Colour,
    Theme,
    mix,
    readable,
)
from huddle.ui.ui import Ui

SQUARES = [(x, y) for y in range(SIZE) for x in range(SIZE)]
# What a marked square reads, what a screen reader calls it, and its colour.
_MARKS = {
    "2": ("2L", "double letter", BLUE),
    "3": ("3L", "triple letter", LILAC),
    "D": ("2W", "double word", PINK),
    "T": ("3W", "triple word", ORANGE),
    STAR: ("", "star", YELLOW),
}
_LEAST_VALUED = 24  # pixels: a smaller tile has no room for its value
_STAR = "M50 20l9 20 22 2.5-16.5 15 4.5 21.5-19-11-19 11 4.5-21.5L19 42.5 41 40z"


class Grid:
    """Where the squares lie in a box: on whole pixels, so that all the gaps are alike."""

    def __init__(self, box: Box, scale: float) -> None:
        pitch = int(min(box.w, box.h) * scale / (SIZE + 0.24))
        gap = max(1, round(pitch * 0.07))
        self.pitch, self.side = pitch / scale, (pitch - gap) / scale
        self.frame = box.square()
        self._x, self._y = (round(n * scale - (pitch * SIZE - gap) / 2) / scale for n in box.centre)
        self.cells = {
            (x, y): Box(self._x + x * self.pitch, self._y + y * self.pitch, self.side, self.side)
            for x, y in SQUARES
        }

    def square_at(self, point: Point) -> Square | None:
        square = int((point[0] - self._x) // self.pitch), int((point[1] - self._y) // self.pitch)
        return square if square in self.cells else None

    def around(self, first: Square, last: Square) -> Box:
        a, b = self.cells[first], self.cells[last]
        return Box(a.x, a.y, b.right - a.x, b.bottom - a.y)


grid_in = lru_cache(maxsize=4)(Grid)


def felt(theme: Theme) -> tuple[Colour, Colour]:
    """A tray and an empty place on it, dark enough in any theme for cream tiles to stand out."""
    return (
        (theme.well, theme.panel)
        if theme.dark
        else (mix(theme.well, theme.dim, 0.5), mix(theme.well, theme.dim, 0.2))
    )


def _baked(canvas: Ui, size: int) -> Surface:
    surface = shapes.blank(size, size)
    for picture, area, *_ in canvas.items:
        if isinstance(picture, Surface):
            surface.blit(picture, area)
        else:
            surface.fill(picture, area)
    return surface


@sprite
def _tile(size: int, face: str, blank: bool, colour: Colour) -> Surface:
    """One sprite for each tile, as a full board has a hundred."""
    canvas, box = Ui([]), Box(0, 0, size, size)
    if blank or size < _LEAST_VALUED:
        widgets.tile(canvas, face.strip(BLANK), box, colour)
    else:
        # The letter stands aside, so that the value is large enough to read from a sofa.
        value = str(VALUES[face])
        widgets.tile(canvas, "", box, colour)
        canvas.title(face, Box(size * 0.06, 0, size * 0.66, size * 0.8), size * 0.56, INK, "centre")
        corner = Box(0, size * 0.54, size * 0.93, size * 0.38)
        canvas.text(value, corner, size * (0.35 if len(value) == 1 else 0.3), INK, "right")
    if blank:
        canvas.disc((size / 2, size * 0.47), size * 0.76, shapes.lip_colour(colour), size * 0.045)
    return _baked(canvas, size)


@sprite
def _square(size: int, mark: str, theme: Theme) -> Surface:
    canvas, box = Ui([]), Box(0, 0, size, size)
    text, _, hue = _MARKS.get(mark, ("", "", None))
    plain = felt(theme)[1]
    colour = mix(plain, hue, 0.4) if hue else plain
    if mark == STAR and not theme.dark:
        colour = theme.accent
    canvas.slab(box, colour, size * 0.19)
    if mark == STAR:
        gold = shapes.css(YELLOW if theme.dark else WHITE)
        canvas.svg(shapes.drawing(f'<path d="{_STAR}" fill="{gold}" stroke="{gold}" stroke-width="7"/>'), box)
    elif hue and size >= 20:
        canvas.title(text, box, size * 0.42, readable(hue, colour), "centre")
    return _baked(canvas, size)


def draw_tile(
    ui: Ui, face: str, box: Box, colour: Colour = CREAM, *, blank: bool = False, zoom: float = 1
) -> None:
    ui.image(_tile(ui.px(box.w), face, blank, colour), box.centre, zoom=zoom)


def draw_square(ui: Ui, mark: str, box: Box) -> None:
    ui.image(_square(ui.px(box.w), mark, ui.theme), box.centre)


def draw(
    ui: Ui, grid: Grid, board: Board, latest: Play | None = None, colour: Colour = CREAM, age: float = 1e9
) -> None:
    """The `latest` play is in `colour`, and its tiles drop in over the first moments of its `age`."""
    ui.slab(grid.frame, felt(ui.theme)[0], grid.pitch * 0.32)
    fresh = [(x, y) for x, y, _ in latest.tiles] if latest else []
    for y, (letters, marks) in enumerate(zip(board.rows, board.squares, strict=True)):
        for x in (x for x, row in fresh if row == y):
            letters = letters[:x] + EMPTY + letters[x + 1 :]
        look = grid, y, letters, marks, board.blanks
        ui.reuse(("tiles", grid, y), look, partial(_draw_row, ui, *look))
    for index, (x, y) in enumerate(fresh):
        if landed := ui.motion.span(age, 200, 45 * index):
            cell = grid.cells[x, y].moved(0, -grid.side * 0.5 * (1 - overshoot(landed)))
            draw_tile(ui, board.rows[y][x], cell, colour, blank=(x, y) in board.blanks)


def _draw_row(ui: Ui, grid: Grid, y: int, letters: str, marks: str, blanks: Container[Square]) -> None:
    size = ui.px(grid.side)
    for x, (letter, mark) in enumerate(zip(letters, marks, strict=True)):
        shown = (
            _square(size, mark, ui.theme) if letter == EMPTY else _tile(size, letter, (x, y) in blanks, CREAM)
        )
        ui.image(shown, grid.cells[x, y].centre)


def draw_score(ui: Ui, grid: Grid, board: Board, play: Play) -> None:
    """A ring round a play that is being laid, and what it would score."""
    after, first = board.after(play.tiles), play.tiles[0][:2]
    runs = [after.run(*first, step) for step in ((1, 0), (0, 1))]
    line = max((run for run in runs if play.tiles[-1][:2] in run), key=len)
    ring = grid.around(line[0], line[-1]).inset(-2.5)
    ui.outline(ring, ui.theme.good, grid.side * 0.19 + 2.5, 2.5)
    text = f"+{play.points}"
    width = ui.measure(text, 15) + 18
    # Beside the first letter, clear of where the next would go.
    (x, y), cell, slide = line[0], grid.cells[line[0]], 6 * ease_out(ui.motion.progress("score", play, 160))
    if y == line[-1][1]:
        at = min(cell.x - 3, grid.frame.right - width), cell.y - 17 - slide if y else cell.bottom - 7 + slide
    else:
        at = cell.x - width + 7 - slide if x > 1 else cell.right - 7 + slide, cell.cy - 12
    widgets.chip(ui, text, Box(*at, width, 24), GREEN)


def name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"


def label(board: Board, square: Square) -> str:
    x, y = square
    letter, mark = board.rows[y][x], board.squares[y][x]
    return f"{name(square)}: {letter if letter != EMPTY else _MARKS[mark][1] if mark in _MARKS else 'empty'}"
