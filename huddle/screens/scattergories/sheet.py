"""The paper on which this device's answers stand."""

import math

from games.scattergories.model import View
from huddle.screens import parts
from huddle.screens.scattergories import pieces
from huddle.screens.scattergories.pieces import DOTS, PENCIL, RULED, SLIP
from huddle.screens.scattergories.writing import Writing
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.theme import CREAM, GREEN, INK, PINK, YELLOW, readable
from huddle.ui.typeset import SMALLEST_TEXT
from huddle.ui.ui import Ui

_GAP = 7
_MOST_SLIPS = 200


def paper(ui: Ui, box: Box) -> Box:
    ui.slab(box, CREAM, 18, 5)
    return box.cut_bottom(5)[1].inset(14 if ui.form == "wide" else 9)


def _rule(ui: Ui, box: Box, content: Box, pitch: float) -> None:
    """The paper's lines, which scroll with what is written on them."""
    first = box.y + (content.y - box.y - _GAP / 2 - 1) % pitch
    for line in range(math.ceil((box.bottom - first - 2) / pitch)):
        ui.fill(Box(box.x, first + line * pitch, box.w, 2), RULED)


class Slips:
    """A Words sheet, newest first."""

    def __init__(self) -> None:
        self._laid_for: object = None
        self._slips: list[tuple[str, Box]] = []

    def draw(self, ui: Ui, view: View, box: Box, hidden: bool) -> None:
        box = paper(ui, box)
        arrived = ease_out(ui.motion.progress("slip", len(view.answers), 200, entering=False))
        size = 22 if ui.form == "wide" else 18
        pitch = size * 1.85 + _GAP
        if not view.answers:
            words = "Your words go here. Only those that nobody else thinks of will score."
            ui.paragraph(words, box.cut_top(pitch)[0].inset(6, 0), 17, PENCIL, middle=True)
            _rule(ui, box, box, pitch)
            return
        if self._laid_for != (wanted := (view.answers, hidden, box.w, ui.scale, ui.text_scale)):
            texts = [DOTS if hidden else word.upper() for word in reversed(view.answers)]
            widths = [ui.measure(text, size, "display") + 22 for text in texts]
            places = widgets.flow(Box(0, 0, box.w, 0), widths, pitch - _GAP, _GAP)
            self._laid_for, self._slips = wanted, list(zip(texts, places, strict=True))
        with widgets.scrolling(ui, "slips", box, self._slips[-1][1].bottom) as content:
            _rule(ui, box, content, pitch)
            for index, (text, place) in enumerate(self._slips):
                slip = place.moved(content.x, content.y - (0 if index else 24 * (1 - arrived)))
                if slip.y > box.bottom:
                    break
                if slip.bottom > box.y:
                    ui.slab(slip, SLIP if index else YELLOW, 10, 2)
                    ui.title(text, slip.cut_bottom(2)[1].inset(8, 0), size, INK, "centre")


def draw_face_down(ui: Ui, table: Table[View], box: Box) -> None:
    """For watchers of Words: the letter, and for each word a blank slip in its writer's colour."""
    view, upright = table.view, box.h > box.w
    letter, box = box.cut_top(box.h * 0.3, 14) if upright else box.cut_left(min(box.h, box.w * 0.4), 20)
    tile = letter.square()
    widgets.tile(ui, "", tile, YELLOW)
    ui.title(view.letter, tile.cut_bottom(tile.h * 0.065)[1], tile.h * 0.85, INK, "centre")
    ui.panel(box)
    title, box = box.inset(14, 10).cut_top(32, 8)
    counts = {seat: view.counts[seat] for seat in view.captains.values()}
    total = sum(counts.values())
    ui.title(f"{parts.plural(total, 'word')} so far" if total else "No words yet", title, 24)

    def draw() -> None:
        across = max(4, math.ceil(math.sqrt(min(total, _MOST_SLIPS) * box.w / box.h / 2)))
        cells = box.grid(
            across, max(math.ceil(min(total, _MOST_SLIPS) / across), int(2 * across * box.h / box.w)), 5
        )
        # Each writer's first, then each one's second, so that a crowded table still shows everyone.
        rounds = range(min(_MOST_SLIPS, max(counts.values())))
        writers = [seat for nth in rounds for seat, count in counts.items() if count > nth]
        for seat, cell in zip(sorted(writers[:_MOST_SLIPS]), cells, strict=False):
            ui.slab(cell, table.colour(seat), cell.h * 0.25, cell.h * 0.08)

    ui.reuse("face down", (counts, box, table.company), draw)


def draw_categories(ui: Ui, table: Table[View], writing: Writing, box: Box) -> None:
    view = table.own(table.hand) if table.hand else table.view
    # Over an answer, a category has only one line.
    longest = max(ui.measure(category, SMALLEST_TEXT / ui.text_scale) for category in view.categories)
    least = (max(250, longest + 56), 50) if table.hand else (250, 44)
    pads = any(hand.device == "pad" for hand in table.hands)
    with pieces.cells(ui, "categories", paper(ui, box), len(view.categories), least, 84) as cells:
        for index, cell in enumerate(cells):
            category, answer = view.categories[index], view.answers[index] if view.answers else ""
            written = writing.draft(index) or answer
            shown = DOTS if written and writing.hidden else written
            if table.hands:
                label = f"{category}: {shown}" if shown else category
                hand = ui.target(("category", index), cell, label, radius=12, focusable=pads)
                if hand and hand in table.hands:
                    writing.turn_to(ui, table, hand, index)
            _draw_row(ui, table, writing, index, cell, shown, answered=written == answer != "")


def _draw_row(
    ui: Ui, table: Table[View], writing: Writing, index: int, box: Box, text: str, *, answered: bool
) -> None:
    here = [hand for hand in table.hands if writing.pen(table, hand).category == index]
    ground = YELLOW if here else SLIP if ui.hovered(("category", index)) else RULED
    ui.slab(box, ground, 12)
    badge, words = box.inset(9, 2).cut_left(28, 9)
    ticked = ui.motion.progress(("ticked", index), answered, 200, entering=False)
    if here and len(table.hands) > 1:
        ui.disc(badge.centre, 36, INK)
        parts.avatar(ui, table, here[0].seat or "", badge.inset(2))
    elif text:
        ui.disc(badge.centre, 28 if not answered else 14 + 14 * ease_out(ticked), GREEN if answered else PINK)
        ui.icon("check" if answered else "close", badge.centre, 16, INK)
    else:
        ui.disc(badge.centre, 28, INK)
        ui.title(str(index + 1), badge.square(), 16, CREAM, "centre")
    category = table.view.categories[index]
    if text:
        caption, line = words.centred(words.w, 52).rows((19, 27))
        ui.text(category, caption, 15, readable(PENCIL, ground))
        ui.title(text, line, 22, INK)
    else:
        ui.paragraph(category, words, 20 if ui.form == "wide" else 17, INK, middle=True)
