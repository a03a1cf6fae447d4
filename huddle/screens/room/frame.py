"""What surrounds every screen of a room: its buttons, the hints, the code and the latest chat."""

from typing import TYPE_CHECKING, Any

from huddle.input.intents import Button
from huddle.screens import hints, parts
from huddle.screens.room import invite
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.theme import PINK
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

CHAT_SHOWN_MS = 9000
_BUTTONS_WIDTH = 3 * TARGET + 12


def _split(ui: Ui) -> tuple[Box, Box]:
    """The bar, and the page."""
    if ui.form == "wide":
        return ui.box.inset(34, 0).cut_top(26)[1].cut_bottom(12)[1].cut_bottom(TARGET, 10)
    if ui.form == "low":
        return ui.box.inset(8).cut_right(TARGET, 8)
    return ui.box.inset(12, 10).cut_top(TARGET, 10)


def page(ui: Ui) -> Box:
    return _split(ui)[1]


def buttons(ui: Ui, table: Table[Any], screen: "RoomScreen") -> None:
    """They have shortcuts, so the focus passes them by."""
    bar, dialogs = _split(ui)[0], screen.dialogs
    if ui.form == "low":
        cells = bar.cut_top(_BUTTONS_WIDTH)[0].rows(3, 6)[::-1]
    else:
        cells = bar.cut_right(_BUTTONS_WIDTH)[0].columns(3, 6)
    for cell, (name, icon, label, shortcut) in zip(
        cells,
        (
            ("how to", "help", "How to play", Button.HELP),
            ("chat", "chat", "Chat", Button.CHAT),
            ("menu", "menu", "Menu", Button.MENU),
        ),
        strict=True,
    ):
        if widgets.icon_button(ui, icon, label, cell, ("bar", name), False) or ui.pressed(
            shortcut, hint=label
        ):
            dialogs.open(name)
    if (hand := ui.peek_button(Button.BACK)) and hand.device == "keys":
        ui.pressed(Button.BACK)
        dialogs.open("menu")
    if table.room.public.chat_length > dialogs.chat.read:
        ui.disc((cells[1].right - 5, cells[1].y + 5), 13, PINK)
    free = screen.knocks.button(
        ui, table, (bar.cut_top if ui.form == "low" else bar.cut_right)(_BUTTONS_WIDTH, 8)[1]
    )
    if ui.form == "stacked":
        _draw_title(ui, table, screen, free)


def footer(ui: Ui, table: Table[Any], screen: "RoomScreen") -> None:
    if ui.form != "wide":
        return
    room, bar = table.room.public, screen.knocks.split(ui, _split(ui)[0].cut_right(_BUTTONS_WIDTH, 16)[1])[1]
    ui.hints.setdefault(Button.CONFIRM, "Choose")
    age = ui.motion.age("latest chat", room.chat_length, entering=False)
    text, colour = "", ui.theme.dim
    if table.session.status.phase == "reconnecting":
        text, colour = invite.describe(table.session.status)[0], ui.theme.gold
    elif room.chat and age < CHAT_SHOWN_MS and not screen.dialogs.showing("chat"):
        ui.motion.wake_in(CHAT_SHOWN_MS - age)
        text, colour = f"{room.chat[-1].name}: {room.chat[-1].text}", ui.theme.text
    elif screen.code and table.room.phase != "lobby" and not room.code_hidden:
        text = f"Join: {screen.code.upper()}"
    note, bar = bar.cut_right(min(ui.measure(text, 15), bar.w * 0.55), 12)
    ui.text(text, note, 15, colour, "right")
    hints.draw(ui, bar, ui.hints)


def _draw_title(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    if table.room.phase == "lobby":
        invite.draw_brief(ui, table, screen, box)
        return
    title, under = box.rows((26, 18))
    ui.title(table.room.rules.title, title, 24)
    if table.session.status.phase == "reconnecting":
        ui.text(invite.describe(table.session.status)[0], under, 14, ui.theme.gold)
    else:
        ui.text(parts.subtitle(table), under, 14, ui.theme.dim)
