"""The room's dialogs, stacked so that closing one goes back to the one before."""

from typing import TYPE_CHECKING, Any

from games.game import CustomList
from huddle.input.intents import Drop, Hand
from huddle.room import actions
from huddle.screens import preferences
from huddle.screens.room import how_to, interruptions, invite, menu, night, options, players
from huddle.screens.room.chat import ChatBox
from huddle.screens.room.custom_list import CustomListDialog
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

_LEAVING = (
    "You are the last one here, so the night's scores go with you.",
    "The others play on without you.",
)


class Dialogs:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._stack: list[tuple[str, Any]] = []
        self.chat = ChatBox()
        self.opener: Hand = screen.app.ui.hands[0]  # who last asked for the menu

    def open(self, name: str, subject: object = None) -> None:
        self._stack.append((name, subject))
        self._screen.app.ui.motion.wake_in()

    def close(self) -> None:
        self._stack.clear()

    @property
    def any_open(self) -> bool:
        return bool(self._stack)

    def showing(self, name: str) -> bool:
        return bool(self._stack) and self._stack[-1][0] == name

    def draw(self, ui: Ui, table: Table[Any]) -> None:
        if not self.showing("custom list") and (drop := ui.dropped()):
            self._take_file(ui, table, drop)
        if self._stack:
            top = self._stack[-1]
            if not self._draw(ui, table, *top) and top in self._stack:
                self._stack.remove(top)
                ui.motion.wake_in()

    def _take_file(self, ui: Ui, table: Table[Any], drop: Drop) -> None:
        setting = next((s for s in table.room.rules.settings if isinstance(s, CustomList)), None)
        # On the results the picker may already hold another game, whose options these are not.
        if setting and table.room.phase != "playing" and table.room.rules.key == table.room.public.choice:
            self.open("custom list", CustomListDialog(setting, drop.path))
        else:
            table.effects.toast(
                ui, "To use your own list, pick SketchIt or Scattergories in the lobby first."
            )

    def _draw(self, ui: Ui, table: Table[Any], name: str, subject: Any) -> bool:
        """False once it is closed."""
        screen = self._screen
        match name:
            case "menu":
                return menu.draw_menu(ui, table, screen)
            case "chat":
                return self.chat.draw(ui, table)
            case "how to":
                return how_to.draw(ui, table)
            case "options":
                return options.draw(ui, table, screen)
            case "players":
                return players.draw_list(ui, table, screen)
            case "bots":
                return players.draw_bots(ui, table)
            case "stalled":
                return interruptions.draw_stalled(ui, table, screen)
            case "night":
                return table.room.phase != "playing" and night.draw_dialog(ui, table, screen)
            case "settings":
                return preferences.draw(ui, screen.app)
            case "me" | "custom list" | "knock":
                return bool(subject.draw(ui, table, screen))
            case "invite":
                with widgets.dialog(
                    ui, "Invite friends", *((560, 260) if ui.form == "low" else (330, 430))
                ) as shown:
                    invite.draw(ui, table, screen, shown.body)
                return not shown.closed
        return self._confirm(ui, table, name, subject)

    def _confirm(self, ui: Ui, table: Table[Any], name: str, subject: Any) -> bool:
        room = table.room
        if name == "end round" and room.phase != "playing":
            return False
        whom = room.players[subject].name if subject in room.players else "this watcher"
        others = len(room.public.present) > 1
        ending = "It ends now" if room.rules.counts_wins else "It is scored as it stands"
        title, text, yes = {
            "leave": ("Leave the room?", _LEAVING[others], "Leave"),
            "end round": ("End the round?", f"{ending}, for everyone.", "End it"),
            "remove": (f"Remove {whom}?", "They cannot come back, and the room is locked.", "Remove"),
            "new night": ("Start a new night?", "All scores, medals and awards go back to nothing.", "Start"),
        }[name]
        answer = widgets.confirm(ui, title, text, yes)
        if answer and answer[1]:
            self.close()
            if name == "leave":
                self._screen.app.leave()
            elif name == "remove":
                table.act(answer[0], actions.Remove(subject))
            elif name == "new night":
                self._screen.bookmark.catch_up(ui)
                table.act(answer[0], actions.NewNight())
            else:
                table.act(answer[0], actions.EndRound())
        return answer is None
