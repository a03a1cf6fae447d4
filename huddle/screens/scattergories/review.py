"""A category's page of the reveal: the answers turn over, duplicates cancel, and the table votes."""

from functools import partial

from games.scattergories.answers import votes_needed
from games.scattergories.model import Answer, Next, View, Vote
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.beats import reached, strikes
from huddle.screens.scattergories import pieces
from huddle.screens.scattergories.pieces import PENCIL
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, pulse, shake
from huddle.ui.theme import CREAM, GREEN, INK, PINK, mix
from huddle.ui.typeset import SMALLEST_TEXT
from huddle.ui.ui import Ui

_FIRST_MS, _TURNING_MS, _FLIP_MS, _CANCEL_MS = 450, 1300, 220, 450
_HOP_MS = 240
_THUMB_DOWN = "M17 14V4h4v10zM17 13l-4.5 8C10.5 21 10 19 10.5 15H3l2.5-11H17"


def _turns_at(index: int, count: int) -> float:
    return _FIRST_MS + index * min(300, _TURNING_MS / count)


def _judged_at(count: int) -> float:
    return _turns_at(count, count) + _CANCEL_MS if count else 0


def draw_page(ui: Ui, table: Table[View], box: Box, age: float) -> None:
    number, page = len(table.view.revealed) - 1, table.view.revealed[-1]
    if not page:
        ui.panel(box)
        ui.title("Nobody had one!", box.inset(12), 30, ui.theme.dim, "centre")
        return
    if strikes(ui, number, age, _judged_at(len(page))):
        ui.sound("hit" if any(answer.verdict == "shared" for answer in page) else "reveal")
        ui.announce(". ".join(_describe(table, answer) for answer in page))
    judged = reached(ui, age, _judged_at(len(page)))
    hop = pulse(ui.motion.span(age, _HOP_MS, _judged_at(len(page))))
    teams = table.view.captains, table.view.judges, table.hand, table.hands, table.company
    least = (240, 44) if ui.form == "wide" else (260, 48)
    with pieces.cells(ui, f"page {number}", box, len(page), least, 88) as cells:
        for index, (answer, cell) in enumerate(zip(page, cells, strict=True)):
            turns_at = _turns_at(index, len(page))
            if strikes(ui, (number, index), age, turns_at):
                ui.sound("card")
            turned = ui.motion.span(age, _FLIP_MS, turns_at) if reached(ui, age, turns_at) else 0
            if turned < 1:
                _draw_turning(ui, table, answer, cell, turned)
            else:
                shown = answer, cell, judged, hop if answer.verdict == "unique" else 0
                ui.reuse(("answer", index), (shown, number, teams), partial(_draw_answer, ui, table, *shown))


def draw_next(ui: Ui, table: Table[View], box: Box) -> None:
    view = table.view
    key = ("next", len(view.revealed))
    if pieces.our_captain(table) in view.done:
        label = f"Waiting for {sum(seat not in view.done for seat in view.judges)} more"
        ui.target(key, box, label)  # it keeps the focus, so that a second press is no vote
        ui.text(label, box, 16, ui.theme.dim, "centre")
        return
    label = "Next" if len(view.revealed) < len(view.categories) else "Finish"
    pressed = widgets.button(ui, label, box, key=key, colour=ui.theme.accent, icon="next", default=True)
    hand = pressed or ui.pressed(Button.ACTION, hint=label)
    # The Enter that was meant for the last answer, or a second press, must not skip a page unseen.
    if ui.motion.age(key) > _FIRST_MS * 2 and hand and hand in table.hands:
        table.act(hand, Next(len(view.revealed) - 1))


def _describe(table: Table[View], answer: Answer) -> str:
    verdict = {"unique": "1 point", "shared": "a duplicate", "rejected": "voted down"}[answer.verdict]
    return f"{pieces.team_name(table, answer.seat)}: {answer.text}, {verdict}"


def _draw_turning(ui: Ui, table: Table[View], answer: Answer, box: Box, turned: float) -> None:
    card = box.centred(box.w, max(4, box.h * round(abs(turned - 0.5) * 8) / 4))
    ui.slab(card, CREAM if turned > 0.5 else table.colour(answer.seat), 14, min(4, card.h / 4))
    if not turned:
        ui.title("?", card.cut_bottom(4)[1], 30, INK, "centre")


def _draw_answer(ui: Ui, table: Table[View], answer: Answer, box: Box, judged: bool, hop: float) -> None:
    key = ("answer", len(table.view.revealed), answer.seat)
    out, ours = judged and answer.verdict != "unique", pieces.our_captain(table)
    if judged and ours and ours != answer.seat and answer.verdict != "shared":
        label = f"{'Allow' if ours in answer.against else 'Vote down'} {answer.text}"
        if (hand := ui.target(key, box, label)) and hand in table.hands:
            _vote(ui, table, hand, answer)
    if ui.motion.changed(key, answer.verdict):
        ui.sound("hit" if out else "pop")
        ui.announce(_describe(table, answer))
    struck = ui.motion.progress(key, out, 260, entering=False)
    box = box.moved(5 * shake(struck) * out, 0)
    face = widgets.pressable(ui, key, box, ui.theme.panel if out else CREAM)
    ink, faint = (ui.theme.dim, ui.theme.dim) if out else (INK, PENCIL)
    roomy = face.w > 300
    portrait, words = face.inset(10 if roomy else 7, 2).cut_left(min(face.h - 16, 48 if roomy else 28), 8)
    parts.avatar(ui, table, answer.seat, portrait)
    least = SMALLEST_TEXT / ui.text_scale
    # A long answer needs the badge's place, and stands out without it by not being crossed out.
    if judged and (answer.against or len(ui.lines(answer.text, words.w - 46, least, "display")) <= 2):
        words = _draw_verdict(ui, table, answer, words, hop)
    rows = words.centred(words.w, 58).rows((33, 23))
    first, *rest = ui.lines(answer.text, words.w, least, "display")
    if rest:  # the answer matters more than the name, which the face tells anyway
        lines = zip((first, " ".join(rest)), words.centred(words.w, 40).rows(2), strict=True)
        written = [ui.title(text, row, least, ink) for text, row in lines]
    else:
        written = [ui.title(answer.text, rows[0], 30 if roomy else 20, ink)]
        ui.text(pieces.team_name(table, answer.seat), rows[1], 15, faint)
    for covered in written if out else ():
        pieces.strike(ui, covered, ease_out(struck), ui.theme.bad)


def _draw_verdict(ui: Ui, table: Table[View], answer: Answer, box: Box, hop: float) -> Box:
    """At the right of the box. Returns the rest."""
    roomy = box.w > 260
    if answer.verdict == "unique" and (roomy or not answer.against):
        badge, box = box.cut_right(40 if roomy else 30, 6)
        badge = badge.square().moved(0, -6 * hop)
        ui.disc(badge.centre, badge.w, GREEN)
        ui.title("+1", badge, 19 if roomy else 15, INK, "centre")
    elif answer.verdict == "shared" and roomy:
        word, box = box.cut_right(ui.measure("Duplicate", 16), 6)
        ui.text("Duplicate", word, 16, ui.theme.bad)
    if answer.against:
        needed = max(len(answer.against), votes_needed(answer.seat, table.view.judges))
        tally = f"{len(answer.against)}/{needed}"
        chip, box = box.cut_right(ui.measure(tally, 15) + 36 if box.w > 170 else 30, 4)
        chip = chip.centred(chip.w, 30)
        ui.slab(chip, PINK if pieces.our_captain(table) in answer.against else mix(PINK, CREAM, 0.5), 15)
        thumb, count = chip.inset(6, 0).cut_left(18, 4)
        ui.icon(_THUMB_DOWN, thumb.centre, 17, INK)
        ui.text(tally if count.w > 0 else "", count, 15, INK)
    return box


def _vote(ui: Ui, table: Table[View], hand: Hand, answer: Answer) -> None:
    down = pieces.our_captain(table) not in answer.against
    if table.act(hand, Vote(len(table.view.revealed) - 1, answer.seat, down)):
        ui.sound("tap")
        ui.buzz(hand, "tap")
