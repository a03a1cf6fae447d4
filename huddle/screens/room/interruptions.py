"""What comes up by itself: a pause, a player who is holding everyone up, a free place in the round."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from games.game import Action, Seat
from huddle.input.intents import Button, Hand
from huddle.room import actions
from huddle.screens.room import roster
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

_HOURGLASS = "M6 3h12M6 21h12M7 3q0 6 5 9-5 3-5 9M17 3q0 6-5 9 5 3 5 9"


class Offer(NamedTuple):
    label: str
    icon: str
    take: Callable[[Hand], object]


def offer(ui: Ui, table: Table[Any], screen: "RoomScreen") -> Offer | None:
    if not table.live:
        return None
    if seat := _overdue(ui, table):
        return Offer(f"Waiting for {table.name(seat)}", _HOURGLASS, lambda _: screen.dialogs.open("stalled"))
    late = [hand for hand in table.seated if table.session.view(hand.seat).admits_latecomers]
    if not late:
        return None

    def join(hand: Hand) -> None:
        if table.act(hand if hand in late else late[0], actions.Ready()):
            screen.dialogs.close()

    return Offer("Join in", "play", join)


def _overdue(ui: Ui, table: Table[Any]) -> Seat | None:
    for seat, due in table.room.stalls_at.items():
        if table.hand_of(seat) is None or len(table.seated) > 1:
            if due <= table.clock:
                return seat
            ui.motion.wake_in(due - table.clock)
    return None


def draw_stalled(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    if (seat := _overdue(ui, table)) is None:
        return False
    choices: list[tuple[str, Action]] = []
    if table.room.can_skip(seat):
        choices.append(("Skip this turn", actions.Skip(seat)))
    if table.room.rules.has_bots and not table.player(seat).bot:
        choices.append(("Let a bot play for them", actions.HandToBot(seat)))
    choices.append(("End the round", actions.EndRound()))
    with widgets.sheet(ui, f"Go on without {table.name(seat)}?", len(choices) + 1) as (shown, cells):
        for (label, action), cell in zip(choices, cells, strict=False):
            if (hand := widgets.button(ui, label, cell)) and table.act(hand, action):
                screen.dialogs.close()
        waits = widgets.button(ui, "Keep waiting", cells[-1], colour=ui.theme.accent)
    return not (waits or shown.closed)


def draw_pause(ui: Ui, table: Table[Any], screen: "RoomScreen") -> None:
    restored = table.room.public.restored
    if not (table.room.paused or restored):
        return
    title = "Welcome back" if restored else "Paused"
    text = "The clock is stopped. Anyone can continue."
    if restored:
        text = "The room is as you left it. Give the others a moment to return."
    with widgets.dialog(ui, title, 440, 220, closable=False) as shown:
        buttons, body = shown.body.cut_bottom(52, 10)
        words, faces = body.cut_top(44, 4)
        ui.paragraph(text, words, 16, ui.theme.dim)
        roster.draw_faces(ui, table, faces, centred=True)
        left, right = buttons.columns((1, 2), 8)
        hand = widgets.button(ui, "Menu", left) or ui.pressed(Button.MENU, hint="Menu")
        if hand and hand not in screen.seats.joining:
            screen.dialogs.opener = hand
            screen.dialogs.open("menu")
        if hand := widgets.button(ui, "Continue", right, colour=ui.theme.accent, default=True):
            table.act(hand, actions.Resume())
