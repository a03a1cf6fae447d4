"""The room menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from huddle.input.intents import Hand
from huddle.room import actions
from huddle.screens import preferences
from huddle.screens.room import interruptions
from huddle.screens.room.me import Me
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

Entry = tuple[str, str, Callable[[Hand], object]]  # label, icon, what it does


_PERSON = "M12 3.5a4 4 0 1 0 .1 0zM4.5 21q1-6 7.5-6t7.5 6"
_PEOPLE = "M9 4a3.5 3.5 0 1 0 .1 0zM2.5 20q1-5.5 6.5-5.5t6.5 5.5M16.5 4.5q4 3 0 6.5M19 15q2 1.5 2.5 5"
_TV = "M3 5h18v12H3zM8 21h8"


def _entries(ui: Ui, table: Table[Any], screen: "RoomScreen") -> list[Entry]:
    room, dialogs, tv = table.room, screen.dialogs, screen.app.tv

    def opens(name: str) -> Callable[[Hand], None]:
        return lambda _: dialogs.open(name)

    def pause(hand: Hand) -> None:
        if table.act(hand, actions.Pause()):
            dialogs.close()

    def own(hand: Hand) -> None:
        if hand in table.seated:
            dialogs.open("me", Me(table, hand))
        else:
            screen.seats.sit(hand)
            dialogs.close()

    offer = interruptions.offer(ui, table, screen)
    entries: list[Entry] = [*([offer] if offer else []), *screen.knocks.menu_entries()]
    if table.live and room.moderates:
        entries.append(("Pause", "pause", pause))
    if room.phase == "playing" and room.moderates:
        entries.append(("End the round", "flag", opens("end round")))
    if room.phase != "playing":
        entries.append(("Party night", "crown", opens("night")))
    seated = any(hand in table.seated for hand in ui.hands if hand is dialogs.opener)
    entries += [
        ("Name and face" if seated else "Take a seat", _PERSON, own),
        ("Players", _PEOPLE, opens("players")),
    ]
    if room.phase != "playing" and any(h.seat and table.player(h.seat).ready for h in table.seated):
        entries.append(("Not ready", "undo", lambda hand: table.act(hand, actions.Ready(False))))
    if screen.code:
        entries.append(("Invite friends", "plus", opens("invite")))
    if screen.code and room.moderates:
        locked, hidden = room.public.locked, room.public.code_hidden
        entries += [
            (
                f"{'Unlock' if locked else 'Lock'} the room",
                "lock",
                lambda h: table.act(h, actions.Lock(not locked)),
            ),
            (
                f"{'Show' if hidden else 'Hide'} the code",
                "eye",
                lambda h: table.act(h, actions.HideCode(not hidden)),
            ),
        ]
    entries.append((f"TV mode: {'on' if tv else 'off'}", _TV, lambda _: screen.seats.set_tv(not tv)))
    return [*entries, ("Settings", "options", opens("settings")), ("Leave the room", "back", opens("leave"))]


def draw_menu(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    *entries, settings, leave = _entries(ui, table, screen)
    rows: list[Entry | preferences.Row] = [*entries, *preferences.SOUND, settings, leave]
    with widgets.sheet(ui, "Menu", len(rows)) as (shown, cells):
        for row, cell in zip(rows, cells, strict=True):
            label, icon, effect = row
            if not callable(effect):
                preferences.draw_row(ui, screen.app, (label, icon, effect), cell)
            # By its icon, which stays the same while a label or a place changes under the focus.
            elif hand := widgets.button(ui, label, cell, key=("menu", icon), icon=icon):
                effect(hand)
    return not shown.closed
