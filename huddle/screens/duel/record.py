"""The moves of a game: listed during play, and stepped through in the results."""

from collections.abc import Sequence
from typing import NamedTuple

from huddle.input.intents import Button
from huddle.screens import lists
from huddle.screens.duel import Figure
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.theme import INK, YELLOW, mix
from huddle.ui.ui import Ui

_ROW = 28


class Record(NamedTuple):
    moves: Sequence[str]
    sides: str  # the letters of the two figures, the first to move first
    badge: Figure
    paired: bool  # whether a move and its reply share a number

    def number(self, ply: int) -> int:
        return ply // 2 + 1 if self.paired else ply + 1

    def numbered(self, ply: int) -> str:
        return f"{self.number(ply)}{'…' if self.paired and ply % 2 else '.'} {self.moves[ply]}"


def draw_moves(ui: Ui, box: Box, record: Record) -> None:
    """A list that scrolls where the box has the height, and else the last few moves on one line."""
    if box.h < 32:
        return
    ui.slab(box, ui.theme.panel, min(18, box.h / 3))
    listed = box.h >= 2 * _ROW + 16
    box = box.inset(12, 8 * listed)
    if box.h > 200:
        title, box = box.cut_top(32, 4)
        ui.title("Moves", title.inset(2, 0), 19)
    if not record.moves:
        ui.text("No moves yet", box, 15, ui.theme.dim, "centre")
    elif listed:
        _draw_list(ui, box, record)
    else:
        _draw_latest(ui, box, record)


def _draw_list(ui: Ui, box: Box, record: Record) -> None:
    rows, pitch = (len(record.moves) + 1) // 2, box.h / (box.h // _ROW)
    with lists.scrolled(ui, "moves", box, rows, pitch, from_end=True) as in_sight:
        for row, line in in_sight:
            pair, last = tuple(record.moves[2 * row : 2 * row + 2]), row == rows - 1
            badge = None if record.paired else record.badge
            ui.stamp(_draw_row, line, record.number(2 * row), pair, row % 2 == 1, last, badge, record.sides)


def _draw_row(
    ui: Ui,
    line: Box,
    number: int,
    moves: tuple[str, ...],
    striped: bool,
    last: bool,
    badge: Figure | None,
    sides: str,
) -> None:
    if striped:
        ui.slab(line, mix(ui.theme.panel, ui.theme.raised, 0.4), 9)
    margin, pair = line.cut_left(34, 4)
    ui.text(f"{number}.", margin, 14, ui.theme.dim, "right")
    for index, (move, cell) in enumerate(zip(moves, pair.columns(2), strict=False)):
        latest = last and index == len(moves) - 1
        if latest:
            ui.slab(cell.inset(0, 1), YELLOW, 9)
        words = cell.inset(6, 0)
        if badge:
            mark, words = words.cut_left(18, 5)
            badge(ui, sides[index], mark.centre, 18)
        ui.text(move, words, 16, INK if latest else None)


def _draw_latest(ui: Ui, box: Box, record: Record) -> None:
    for ply in reversed(range(len(record.moves))):
        text = record.moves[ply] if record.paired and ply % 2 else record.numbered(ply)
        if (width := ui.measure(text, 15)) > box.w:
            break
        cell, box = box.cut_right(width, 10)
        ui.text(text, cell, 15, ui.theme.gold if ply == len(record.moves) - 1 else None)


class Frame(NamedTuple):
    board: Box
    played: int  # how many of the moves to show on it
    save: Box


class Replay:
    def __init__(self) -> None:
        self._back = 0

    def draw(self, ui: Ui, box: Box, record: Record, scores: Sequence[str]) -> Frame:
        """The arrows and each side's score. The game fills in the rest."""
        if box.w > box.h * 1.1:
            board, side = box.cut_left(min(box.h, box.w - 104), 8)
            save, side = side.centred(side.w, 200).cut_bottom(TARGET, 6)
            steps, side = side.cut_bottom(TARGET, 2)
            caption, side = side.cut_bottom(30, 4)
            totals = side.rows(2, 4)
        else:
            below, board = box.centred(box.w, box.w + 104).cut_bottom(2 * TARGET + 8, 8)
            steps, last = below.rows(2, 8)
            caption = steps.inset(56, 0)
            *totals, save = last.columns((3, 3, 4), 6)
        width = min(52, steps.w / 2 - 3)
        for step, icon, label, shortcut, cell in (
            (1, "back", "Previous move", Button.PREVIOUS, steps.cut_left(width)[0]),
            (-1, "next", "Next move", Button.NEXT, steps.cut_right(width)[0]),
        ):
            if widgets.icon_button(ui, icon, label, cell) or ui.pressed(shortcut):
                # On from the end is the start, so that a game can be watched through.
                self._back = (self._back + step) % (len(record.moves) + 1)
        played = len(record.moves) - self._back
        words = record.numbered(played - 1) if played else "The start"
        ui.text(words, caption, 18, align="centre")
        if ui.motion.changed("replayed", played):
            ui.announce(words)
        for letter, score, cell in zip(record.sides, scores, totals, strict=True):
            ui.slab(cell, ui.theme.well, 12)
            mark, number = cell.inset(6, 0).cut_left(24, 2)
            record.badge(ui, letter, mark.centre, 24)
            ui.title(score, number, 20, align="centre")
        return Frame(board.square(), played, save)
