"""What stands beside the board: the players with their clocks and spoils, and the list of moves."""

import math

from games.chess.model import Side, View
from huddle.screens import parts
from huddle.screens.chess.board import DARK, LIGHT, draw_piece, pieces_of
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN, INK, PINK, YELLOW
from huddle.ui.ui import Ui

_WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
_ROW = 28


def draw_player(ui: Ui, table: Table[View], side: Side, box: Box) -> None:
    """One row where the box is low, with the clock at its end. Otherwise the clock has a row of its own."""
    view = table.view
    seat, to_move = view.white if side == "white" else view.black, view.side == side and not view.result
    if view.clock:
        clock, box = box.cut_bottom(48, 8) if box.h > 100 else box.cut_right(min(84, box.w * 0.3), 6)
        _draw_clock(ui, table, side, clock, to_move)
    ui.slab(box, ui.theme.panel, 15)
    if to_move:
        ui.outline(box, ui.theme.legible(table.colour(seat)), 15, 2.5)
    pad = 10 if box.h > 60 else 4
    portrait, rest = box.inset(max(7, pad), pad).cut_left(min(48, box.h - 2 * pad - 4), 8)
    parts.avatar(ui, table, seat, portrait)
    name, spoils = rest.centred(rest.w, 48).rows(2, 1)
    ui.text(table.name(seat), name, 18 if box.h > 60 else 16)
    _draw_spoils(ui, view, side, spoils)


def _draw_clock(ui: Ui, table: Table[View], side: Side, box: Box, running: bool) -> None:
    clock = table.view.clock
    assert clock is not None
    left = max(0, clock.left(side) - running * max(0, table.clock - clock.since))
    seconds = math.ceil(left / 1000)
    ui.slab(box, (PINK if seconds <= 10 else GREEN) if running else ui.theme.panel, 15, 3 * running)
    figure, colour = f"{seconds // 60}:{seconds % 60:02}", INK if running else ui.theme.dim
    ui.title(figure, box.inset(5, 0), 32 if box.w > 100 else 24, colour, "centre")
    if running and table.live and left:
        ui.motion.wake_in((left - 1) % 1000 + 1)
        if ui.motion.changed(("clock", side), seconds) and seconds <= 5:
            ui.sound("tick", 5 - seconds)


def _draw_spoils(ui: Ui, view: View, side: Side, box: Box) -> None:
    """The pieces that `side` has taken, and by how many pawns it leads."""
    white = side == "white"
    taken = sorted(
        (letter for letter in view.captured if letter.isupper() != white),
        key=lambda letter: "pnbrq".index(letter.lower()),
    )
    if not taken:
        ui.text(side.title(), box, 14, ui.theme.dim)
        return
    letters = pieces_of(view.fen).values()
    lead = sum(_WORTH[letter.lower()] * (1 if letter.isupper() == white else -1) for letter in letters)
    step = min(box.h * 0.66, (box.w - box.h - 6 - 32 * (lead > 0)) / max(1, len(taken) - 1))
    tray, rest = box.cut_left(box.h + 6 + step * (len(taken) - 1), 4)
    ui.slab(tray, LIGHT if white else DARK, 7)
    for index, letter in enumerate(taken):
        draw_piece(ui, letter, (tray.x + 3 + box.h / 2 + index * step, tray.cy), box.h)
    if lead > 0:
        ui.text(f"+{lead}", rest, 14, ui.theme.dim)


def draw_moves(ui: Ui, view: View, box: Box) -> None:
    """A list that scrolls where the box has the height, and else the last few moves on one line."""
    ui.panel(box)
    if box.h < 2 * _ROW + 16:
        _draw_latest(ui, view, box.inset(14, 0))
        return
    box = box.inset(12, 8)
    if box.h > 200:
        title, box = box.cut_top(32, 2)
        ui.title("Moves", title.inset(2, 0), 19)
    if not view.moves:
        ui.text("No moves yet", box, 16, ui.theme.dim, "centre")
    rows = (len(view.moves) + 1) // 2
    box = box.cut_top(box.h // _ROW * _ROW)[0]
    with widgets.scrolling(ui, "moves", box, rows * _ROW, from_end=True) as content:
        first = int((box.y - content.y + 0.5) // _ROW)
        for row in range(first, min(rows, math.ceil((box.bottom - content.y - 0.5) / _ROW))):
            number, pair = Box(box.x, content.y + row * _ROW, box.w, _ROW).cut_left(32, 6)
            ui.text(f"{row + 1}.", number, 14, ui.theme.dim, "right")
            for ply, cell in zip(range(2 * row, len(view.moves)), pair.columns(2, 2), strict=False):
                latest = ply == len(view.moves) - 1
                if latest:
                    ui.slab(cell.inset(0, 1), YELLOW, 9)
                ui.text(view.moves[ply], cell.inset(7, 0), 16, INK if latest else None)


def numbered(moves: tuple[str, ...], ply: int) -> str:
    return f"{ply // 2 + 1}{'…' if ply % 2 else '.'} {moves[ply]}"


def _draw_latest(ui: Ui, view: View, box: Box) -> None:
    if not view.moves:
        ui.text("No moves yet", box, 15, ui.theme.dim, "centre")
    for ply in reversed(range(len(view.moves))):
        text = view.moves[ply] if ply % 2 else numbered(view.moves, ply)
        if (width := ui.measure(text, 15)) > box.w:
            break
        cell, box = box.cut_right(width, 9)
        ui.text(text, cell, 15, ui.theme.gold if ply == len(view.moves) - 1 else None)
