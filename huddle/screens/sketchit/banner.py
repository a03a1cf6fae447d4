"""The line above the canvas: who is drawing, and the word or its blanks."""

from games.sketchit.state import View
from huddle.input.intents import Hand
from huddle.screens import parts
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, pulse
from huddle.ui.painter import Align
from huddle.ui.ui import Ui

_NARROWEST_BLANK = 14


def draw(ui: Ui, table: Table[View], box: Box) -> None:
    view, align = table.view, _alignment(ui)
    word = view.word
    label, line = box.cut_top(20)
    ui.text(_label(ui, table, label.w), label, 15, ui.theme.dim, align)
    if word:
        hop = pulse(ui.motion.progress("word", view.phase, 260))
        if ui.measure(word.upper(), 16, "display") > line.w:
            ui.paragraph(word, line, 14, ui.theme.gold, align, middle=True)
        else:
            ui.title(word.upper(), line.moved(0, -4 * hop), 34, ui.theme.gold, align)
    elif view.hint:
        _draw_blanks(ui, view.hint, line)
    else:
        ui.title("Get ready!", line, 30, align=align)


def draw_secret(ui: Ui, table: Table[View], hand: Hand, box: Box) -> None:
    """The drawer's reminder, on a screen that guessers share."""
    if parts.uncovered(ui, table, hand, box):
        ui.panel(box)
        word = (table.own(hand).word or "").upper()
        ui.paragraph(word, box.inset(10, 4), 26, ui.theme.gold, "centre", "display", middle=True)


def _alignment(ui: Ui) -> Align:
    return "centre" if ui.form == "wide" else "left"


def _label(ui: Ui, table: Table[View], width: float) -> str:
    view = table.view
    if view.phase in ("reveal", "over"):
        return "The word was" if view.word else "Game over"
    if view.phase == "picking":
        return f"Turn {view.number} of {view.turns}"
    if table.hand_of(view.drawer) and not table.shared:
        return "You are drawing"
    lengths = ", ".join(str(len(part)) for part in (view.hint or "").replace("-", " ").split())
    drawing = f"{table.name(view.drawer)} is drawing"
    full = f"{drawing} ({lengths} letters)"
    return full if ui.measure(full, 15) <= width else f"{drawing} ({lengths})"


def _draw_blanks(ui: Ui, hint: str, box: Box) -> None:
    pitch = min(30, box.w / len(hint))
    if pitch < _NARROWEST_BLANK:
        ui.paragraph(hint.upper().replace("_", "•"), box, 14, align=_alignment(ui), middle=True)
        return
    row = box.centred(pitch * len(hint), box.h) if ui.form == "wide" else box.cut_left(pitch * len(hint))[0]
    for at, (character, cell) in enumerate(zip(hint, row.columns(len(hint)), strict=True)):
        rule, above = cell.cut_bottom(2)[1].cut_bottom(4)
        if character == "_" or character.isalnum():
            ui.slab(rule.inset(pitch * 0.1, 0), ui.theme.text, 2)
        landed = ease_out(ui.motion.progress(("hint", at), character, 260, entering=False))
        if character not in "_ ":
            place = above.inset(-3, 0).moved(0, -12 * (1 - landed))
            ui.text(character.upper(), place, pitch * 0.95, ui.theme.gold, "centre", "display", landed)
