"""The room menu, and a player's own name, face and seat."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from games.game import Refusal
from huddle.input.intents import Hand
from huddle.room import actions
from huddle.room.limits import FACES, MAX_NAME
from huddle.screens import parts, preferences
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.theme import PINK
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

Entry = tuple[str, str, Callable[[Hand], object]]  # label, icon, what it does


def _entries(table: Table[Any], screen: "RoomScreen") -> list[Entry]:
    room, dialogs, app, first = table.room, screen.dialogs, screen.app, screen.app.ui.hands[0]

    def opens(name: str) -> Callable[[Hand], None]:
        return lambda _: dialogs.open(name)

    def pause(hand: Hand) -> None:
        if table.act(hand, actions.Pause()):
            dialogs.close()

    def toggle_tv(_: Hand) -> None:
        app.tv = not app.tv
        if first.seat and app.tv and first.device != "pad":
            screen.stand(first)
        elif not app.tv and first not in table.seated:
            screen.sit(first)

    entries: list[Entry] = [("Players", "crown", opens("players"))]
    if first not in table.seated:
        entries.append(("Take a seat", "plus", lambda _: screen.sit(first)))
    if table.live and room.moderates:
        entries += [("Pause", "pause", pause), ("End the round", "flag", opens("end round"))]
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
    entries.append((f"TV mode: {'on' if app.tv else 'off'}", "M3 5h18v12H3zM8 21h8", toggle_tv))
    entries += [("Settings", "options", opens("settings")), ("Leave the room", "back", opens("leave"))]
    return entries + screen.knocks.menu_entries()


def draw_menu(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    entries = _entries(table, screen)
    with widgets.sheet(ui, "Menu", len(entries) + len(preferences.SOUND)) as (shown, cells):
        for row, cell in zip(preferences.SOUND, cells, strict=False):
            preferences.draw_row(ui, screen.app, row, cell)
        for index, ((label, icon, effect), cell) in enumerate(
            zip(entries, cells[-len(entries) :], strict=True)
        ):
            if hand := widgets.button(ui, label, cell, key=("menu", index), icon=icon):
                effect(hand)
    return not shown.closed


class Me:
    """Rename, change face, or give up the seat."""

    def __init__(self, table: Table[Any], hand: Hand) -> None:
        self._hand = hand
        self._name = Field("Your name", MAX_NAME, table.name(hand.seat) if hand.seat else "")

    def draw(self, ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
        hand = self._hand
        if hand.seat is None or hand not in table.seated:
            return False
        player = table.player(hand.seat)
        with widgets.dialog(ui, "You", 380, 246) as shown:
            stage, entry, buttons = shown.body.rows((130, 50, 50), 8)
            parts.avatar(ui, table, player.id, stage.square())
            for step, icon, label in ((-1, "back", "Previous face"), (1, "next", "Next face")):
                if widgets.icon_button(ui, icon, label, Box.around((stage.cx + 110 * step, stage.cy), 46)):
                    self._rename(ui, table, player.name, (player.face + step) % FACES)
            submitted = self._name.draw(ui, entry, default=True)
            watch, unready, done = buttons.columns(3, 6)
            if widgets.button(ui, "Just watch", watch, size=15):
                screen.stand(hand)
            if widgets.button(ui, "Not ready", unready, enabled=player.ready, size=15):
                table.act(hand, actions.Ready(False))
            if widgets.button(ui, "Done", done, colour=ui.theme.accent) or submitted:
                return not self._rename(ui, table, self._name.text, player.face)
        return not shown.closed

    def _rename(self, ui: Ui, table: Table[Any], name: str, face: int) -> bool:
        try:
            action = actions.Rename(name, face)
        except Refusal as refusal:
            table.effects.toast(ui, refusal.message, PINK)
            return False
        if self._hand.slot == 0:
            table.app.settings.name, table.app.settings.face = name.strip(), face
            table.app.platform.settings_changed()
        return table.act(self._hand, action)
