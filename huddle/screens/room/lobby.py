"""The game picker, who is here, and the way in."""

from typing import TYPE_CHECKING, Any

from games import registry as games
from games.registry import AnyGame
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import registry
from huddle.screens.logo import logo
from huddle.screens.room import invite, readiness, roster
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.theme import INK
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

GO = "go on"


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen", page: Box) -> None:
    if ui.form == "wide":
        side, page = page.cut_left(min(330, page.w * 0.275), 22)
        head, side = side.cut_top(54, 16)
        logo(ui, head)
        ui.panel(side)
        invite.draw(ui, table, screen, side.inset(16))
        people, shelf = page.cut_bottom(128, 16)
        about = _draw_shelf(ui, table, shelf, 4, 13)
        ui.panel(about)
        controls, about = about.inset(11).cut_bottom(46, 4)
    elif ui.form == "low":
        side, shelf = page.cut_left(max(190, page.w * 0.28), 10)
        head, side = side.cut_top(44, 6)
        invite.draw_brief(ui, table, screen, head)
        controls, people = side.cut_bottom(50, 8)
        about = _draw_shelf(ui, table, shelf, 4, 8)
    else:
        controls, page = page.cut_bottom(56, 10)
        people, shelf = page.cut_bottom(min(150, max(104, page.h * 0.2)), 12)
        about = _draw_shelf(ui, table, shelf, 3, 9)
    if ui.form != "wide":
        ui.panel(about)
        about = about.inset(10, 8)
    _draw_about(ui, table.room.rules, about)
    options, go = controls.cut_left(46 if ui.form != "stacked" else 56, 7)
    if widgets.icon_button(ui, "options", "Options", options) or ui.pressed(Button.ACTION, hint="Options"):
        screen.dialogs.open("options")
    readiness.button(ui, table, go, GO, "Ready!", "Play")
    roster.draw_strip(ui, table, screen, people)


def facts(rules: AnyGame) -> str:
    return f"1–{rules.max_seats} · {rules.minutes} min"


def _draw_shelf(ui: Ui, table: Table[Any], box: Box, across: int, gap: float) -> Box:
    """Returns the place that the cards leave free."""
    cells = box.grid(across, len(games.KEYS) // across + 1, gap)
    for index, (key, cell) in enumerate(zip(games.KEYS, cells, strict=False)):
        rules, look, chosen = games.game(key), registry.screen(key), key == table.room.public.choice
        if hand := ui.target(("card", key), cell, rules.title, radius=18, default=chosen):
            ui.sound("pop")
            ui.set_focus(hand, GO)
            if not chosen:
                table.act(hand, actions.Choose(key))
        cell = cell.moved(0, 16 * (1 - ease_out(ui.motion.progress("shelf", ms=220, delay=25 * index))))
        face = widgets.pressable(ui, ("card", key), cell, look.colour, 18, 5)
        words, picture = face.inset(6, 8).cut_bottom(46 if face.h > 135 else 38 if face.h > 112 else 20, 2)
        width = min(picture.w * 0.82, picture.h * 1.2)
        look.art(ui, picture.centred(width, width * 0.75))
        title, under = words.cut_top(words.h - 18 * (words.h > 20))
        ui.title(rules.title, title, 24 if face.w > 150 else 18, INK, "centre")
        if under.h:
            ui.text(facts(rules), under, 14, INK, "centre")
        if chosen:
            badge = cell.x + 16, cell.y + 16
            ui.outline(cell.inset(-3), ui.theme.text, 21, 4)
            ui.disc(badge, 22, INK)
            ui.icon("check", badge, 14, look.colour)
    free = cells[len(games.KEYS)]
    return Box(free.x, free.y, box.right - free.x, free.h)


def _draw_about(ui: Ui, rules: AnyGame, box: Box) -> None:
    title, words = box.cut_top(26, 2)
    ui.title(rules.title, title, 22)
    ui.paragraph(rules.blurb, words, 15, ui.theme.dim)
