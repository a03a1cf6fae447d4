"""What comes up by itself: a pause, a player who is holding everyone up, a free place in the round."""

from typing import TYPE_CHECKING, Any

from games.game import Action
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import YELLOW
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen") -> None:
    room = table.room
    if room.paused or room.public.restored:
        _draw_pause(ui, table, screen)
        return
    if not table.live:
        return
    if overdue := overdue_seat(ui, table):
        _offer(ui, screen, f"Waiting for {table.name(overdue)}", "stalled")
    elif any(table.session.view(hand.seat).admits_latecomers for hand in table.seated):
        hand = widgets.button(ui, "Join in", _perch(ui, 150), colour=ui.theme.accent, default=True)
        if hand:
            table.act(hand, actions.Ready())


def overdue_seat(ui: Ui, table: Table[Any]) -> str | None:
    for seat, due in table.room.stalls_at.items():
        if table.hand_of(seat) is None or len(table.seated) > 1:
            if due <= table.clock:
                return seat
            ui.motion.wake_in(due - table.clock)
    return None


def draw_stalled(ui: Ui, table: Table[Any]) -> bool:
    if (seat := overdue_seat(ui, table)) is None:
        return False
    choices: list[tuple[str, Action]] = [("Skip this turn", actions.Skip(seat))]
    if table.room.rules.has_bots:
        choices.append(("Let a bot play for them", actions.HandToBot(seat)))
    choices.append(("End the round", actions.EndRound()))
    with widgets.sheet(ui, f"Go on without {table.name(seat)}?", len(choices)) as (shown, cells):
        for (label, action), cell in zip(choices, cells, strict=True):
            if (hand := widgets.button(ui, label, cell)) and table.act(hand, action):
                return False
    return not shown.closed


def _perch(ui: Ui, width: float) -> Box:
    """Over the bar, where no game draws."""
    if ui.form == "stacked":
        return Box(12, 10, min(width, ui.box.w - 176), 44)
    return Box(ui.box.cx - width / 2, ui.box.bottom - (56 if ui.form == "wide" else 50), width, 44)


def _offer(ui: Ui, screen: "RoomScreen", label: str, dialog: str) -> None:
    if widgets.button(ui, label, _perch(ui, 280), key=dialog, colour=YELLOW, size=14):
        screen.dialogs.open(dialog)


def _draw_pause(ui: Ui, table: Table[Any], screen: "RoomScreen") -> None:
    restored = table.room.public.restored
    title = "Welcome back" if restored else "Paused"
    text = (
        "The room is as you left it. Give the others a moment to return."
        if restored
        else "The clock is stopped."
    )
    with widgets.dialog(ui, title, 360, 116, closable=False) as shown:
        buttons, words = shown.body.cut_bottom(52, 8)
        ui.paragraph(text, words, 16, ui.theme.dim)
        left, right = buttons.columns((1, 2), 8)
        if widgets.button(ui, "Menu", left) or ui.pressed(Button.MENU):
            screen.dialogs.open("menu")
        if hand := widgets.button(ui, "Continue", right, colour=ui.theme.accent, default=True):
            table.act(hand, actions.Resume())
