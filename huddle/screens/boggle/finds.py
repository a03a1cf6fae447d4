"""The words found so far, and afterwards the best that nobody found."""

from itertools import islice

from games.boggle.board import score, solve
from games.boggle.rules import View
from huddle.screens import parts
from huddle.screens.boggle import tray
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.theme import INK, YELLOW
from huddle.ui.ui import Ui

_WORTH = (("3 or 4 letters", 1), ("5 letters", 2), ("6 letters", 3), ("7 letters", 5), ("8 or more", 11))


def draw_feed(ui: Ui, table: Table[View], box: Box) -> None:
    """The newest first. Until there is one, what words are worth."""
    found = table.view.found
    ui.panel(box)
    box = box.inset(14 if box.w > 160 else 9, 10 if box.h > 80 else 3)
    if box.h >= 92:
        title, box = box.cut_top(28, 2)
        covered = ui.title("Just found" if found else "Points", title, 19)
        hidden = len(solve(table.view.dice))
        tally = f"{len(found)} of {hidden}" if found else f"{hidden} words"
        if ui.measure(tally, 14) < title.right - covered.right - 8:
            ui.text(tally, title, 14, ui.theme.dim, "right")
    across, down = 2 if box.w >= 290 else 1, max(1, int(box.h // (38 if ui.form == "wide" else 31)))
    cells = [cell for column in box.columns(across, 22) for cell in column.rows(down)]
    if not found:
        rows = box.rows(down) if down >= len(_WORTH) else cells
        for (length, points), cell in zip(_WORTH, rows, strict=False):
            figure, cell = cell.cut_right(ui.measure(f"+{points}", 20, "display"), 2)
            ui.text(length, cell, 16, ui.theme.dim)
            ui.title(f"+{points}", figure, 20, align="right")
    slide = min(1, len(found) - ui.motion.ease("feed", len(found))) * cells[0].h
    with ui.clipped(box):
        for (word, seat), cell in zip(islice(reversed(found.items()), len(cells)), cells, strict=False):
            ui.stamp(_draw_find, cell.moved(0, -slide), word, parts.likeness(table, seat))


def _draw_find(ui: Ui, box: Box, word: str, finder: parts.Likeness) -> None:
    portrait, row = box.cut_left(26, 7)
    finder.draw(ui, portrait)
    # A long word needs the whole of a narrow row.
    if ui.measure(word.upper(), 14) < row.w - 34:
        figure, row = row.cut_right(34)
        ui.title(f"+{score(word)}", figure, 20, ui.theme.legible(finder.colour), "right")
    ui.text(word.upper(), row, 18)


def draw_missed(ui: Ui, view: View, box: Box, chosen: int) -> int:
    """Returns the index of the word whose path shows."""
    if not view.missed:
        ui.paragraph("None. You found them all!", box, 18, ui.theme.dim, "centre", middle=True)
        return chosen
    if box.w > box.h * 1.2:
        board, listing = box.cut_left(min(box.h, box.w - 140), 8)
    else:
        board, listing = box.cut_top(min(box.w, max(box.h * 0.45, box.h - 250)), 8)
    across = max(1, int(listing.w // 135))
    missed = view.missed[: across * max(1, int((listing.h + 5) // 49))]
    down = -(-len(missed) // across)
    cells = listing.centred(listing.w, 54 * down - 5).grid(across, down, 5)
    for index, entry in enumerate(missed):
        key = ("missed", index)
        focused = any(ui.focus(hand) == key for hand in ui.hands)
        if ui.target(key, cells[index], entry.word) or ui.hovered(key) or focused:
            chosen = index
    for index, entry in enumerate(missed):
        ui.stamp(_draw_word, cells[index], entry.word, index == chosen)
    path = view.missed[chosen].path
    drawn = 1 + int(len(path) * ui.motion.progress("missed", chosen, 70 * len(path)))
    tray.draw_dice(ui, tray.sunk(ui, board.square()), view.dice, [(path[:drawn], YELLOW)])
    return chosen


def _draw_word(ui: Ui, box: Box, word: str, lit: bool) -> None:
    ui.slab(box, YELLOW if lit else ui.theme.raised, 12)
    points, letters = box.inset(10, 0).cut_right(22)
    ui.text(word.upper(), letters, 16, INK if lit else None)
    ui.title(str(score(word)), points, 18, INK if lit else ui.theme.dim, "right")
