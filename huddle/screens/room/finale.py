"""The closing podium, and the night's awards."""

from typing import TYPE_CHECKING, Any

from games.game import Feat, places
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import parts
from huddle.screens.room import panes, podium, readiness
from huddle.screens.room.podium import Standing
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

_FIRST_AWARD_MS, _AWARD_EVERY_MS = 900, 280


def draw(ui: Ui, table: Table[Any], page: Box) -> Box:
    """Returns the place for the controls."""
    room = table.room
    most = 1 + room.rounds_played  # more than anyone's golds, which only break a tie
    ranks = places({seat: p.night * most + p.medals[0] for seat, p in room.players.items()})
    standings = [
        Standing(seat, ranks[seat], room.players[seat].night, "".join(podium.medals(table, seat)[:1]))
        for seat in sorted(ranks, key=ranks.__getitem__)
    ]
    headline = (len(standings) > 1 and podium.winners(table, standings, " the night")) or "What a night!"
    reason = f"{parts.plural(room.rounds_played, 'round')} played"
    told = [f"{feat.title}: {table.name(feat.seat)}. {feat.story}." for feat in room.awards]
    podium.celebrate(ui, table, standings, " ".join([headline, *told]))
    controls, boxes = panes.arrange(ui, page, ["Podium", "Awards"], ((0, 43), (1, 57)))
    if 0 in boxes:
        podium.draw(ui, table, boxes[0], headline, reason, standings)
    if 1 in boxes:
        _draw_awards(ui, table, panes.titled(ui, boxes[1], "Tonight's awards"))
    return controls


def draw_controls(ui: Ui, table: Table[Any], screen: "RoomScreen", controls: Box) -> None:
    room = table.room
    if room.public.deal_at is not None:
        controls, onward = controls.columns((5, 6), 10)
        readiness.button(ui, table, onward, "again", "", "")
    elif room.moderates:
        afresh, controls = controls.columns((5, 6), 10)
        if widgets.button(ui, "New night", afresh):
            screen.dialogs.open("new night")
    colour = ui.theme.accent if room.public.deal_at is None else None
    hand = widgets.button(ui, "Keep playing", controls, colour=colour, default=True)
    if hand := hand or ui.pressed(Button.ACTION, hint="Keep playing"):
        screen.bookmark.catch_up(ui)
        if room.public.finale:
            table.act(hand, actions.Choose())


def _draw_awards(ui: Ui, table: Table[Any], box: Box) -> None:
    awards = table.room.awards
    if not awards:
        words = "No awards yet. They go to long words, quick guesses, lies caught and more."
        ui.paragraph(words, box.centred(300, 140), 17, ui.theme.dim, "centre", middle=True)
        return
    across = 2 if box.w > 500 and len(awards) > 4 else 1
    rows = -(-len(awards) // across)
    width = (box.w - 8 * (across - 1)) / across - 78
    lines = max(len(ui.lines(feat.story, width, 14)) for feat in awards)
    needed = 60 + lines * ui.leading(14)
    height = max(needed, min(needed + 22, (box.h + 8) / rows - 8))
    age = ui.motion.age("awards")
    with widgets.scrolling(ui, "awards", box, rows * (height + 8) - 8) as content:
        cells = content.cut_top(rows * (height + 8) - 8)[0].grid(across, rows, 8)
        for index, (feat, cell) in enumerate(zip(awards, cells, strict=False)):
            delay = _FIRST_AWARD_MS * (ui.form != "stacked") + _AWARD_EVERY_MS * min(index, 10)
            entered = ui.motion.span(age, 240, delay)
            if ui.motion.changed(("award", index), entered > 0):
                ui.sound("success", index % 6)
            if entered and not ui.hidden(cell):
                cell = cell.moved(0, 24 * (1 - ease_out(entered)))
                ui.stamp(_draw_award, cell, feat, parts.likeness(table, feat.seat), needed)


def _draw_award(ui: Ui, box: Box, feat: Feat, who: parts.Likeness, height: float) -> None:
    ui.slab(box, ui.theme.raised, 16)
    portrait, words = box.centred(box.w, height).inset(10, 7).cut_left(48, 10)
    who.draw(ui, portrait.square())
    title, words = words.cut_top(25)
    name, story = words.cut_top(21)
    ui.title(feat.title, title, 21, ui.theme.gold)
    ui.text(who.name, name, 16)
    ui.paragraph(feat.story, story, 14, ui.theme.dim)
