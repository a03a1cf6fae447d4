"""The room's dialogs, stacked so that closing one goes back to the one before."""

from typing import TYPE_CHECKING, Any

from games.game import CustomList
from huddle.input.intents import Drop
from huddle.room import actions
from huddle.screens import preferences
from huddle.screens.room import interruptions, invite, menu, options, roster
from huddle.screens.room.chat import ChatBox
from huddle.screens.room.custom_list import CustomListDialog
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


class Dialogs:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._stack: list[tuple[str, Any]] = []
        self.chat = ChatBox()

    def open(self, name: str, subject: object = None) -> None:
        self._stack.append((name, subject))
        self._screen.app.ui.motion.wake_in()

    def close(self) -> None:
        self._stack.clear()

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
        if setting and table.room.phase != "playing":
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
                return options.draw_how_to(ui, table)
            case "options":
                return options.draw_options(ui, table, screen)
            case "players":
                return roster.draw_list(ui, table, screen)
            case "bots":
                return roster.draw_bots(ui, table)
            case "stalled":
                return interruptions.draw_stalled(ui, table)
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
        if name == "remove" and subject not in table.room.players:
            return False
        title, text, yes = {
            "leave": ("Leave the room?", "The others play on without you.", "Leave"),
            "end round": ("End the round?", "It is scored as it stands, for everyone.", "End it"),
            "remove": ("Remove this player?", "They cannot come back, and the room is locked.", "Remove"),
        }[name]
        answer = widgets.confirm(ui, title, text, yes)
        if answer and answer[1]:
            self.close()
            if name == "leave":
                self._screen.app.leave()
            else:
                table.act(answer[0], actions.Remove(subject) if name == "remove" else actions.EndRound())
        return answer is None
