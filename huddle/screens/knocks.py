"""Who is at the room's door. A knock is one more button on the bar, and never opens anything by itself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from huddle.nearby import Neighbourhood, printable
from huddle.room.limits import COLOURS, FACES
from huddle.screens.nearby import draw_check
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import shake
from huddle.ui.painter import TARGET
from huddle.ui.theme import PLAYER_COLOURS, YELLOW
from huddle.ui.ui import Ui
from net.knock import Caller

if TYPE_CHECKING:
    from huddle.screens.room.menu import Entry
    from huddle.screens.room.screen import RoomScreen

DOOR = "M6 21V3h12v18M3 21h18M14 12v1"
_LAPSE_MS = 500  # a caller who vanishes sends no word of it
_LABELLED_WIDTH = 230


def _name(caller: Caller) -> str:
    return printable(caller.name) or "Someone"


class Knocks:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._around = screen.app.platform.neighbourhood if screen.code else None
        self.callers: tuple[Caller, ...] = ()

    def listen(self, ui: Ui, table: Table[Any]) -> None:
        before, self.callers = self.callers, self._around.attend(table.room) if self._around else ()
        if self.callers:
            ui.motion.wake_in(_LAPSE_MS)
        if not table.live and (new := [caller for caller in self.callers if caller not in before]):
            ui.sound("piece")
            table.effects.toast(ui, f"{_name(new[-1])} is knocking", YELLOW)

    def open(self) -> None:
        if self._around and self.callers:
            self._screen.dialogs.open("knock", AtTheDoor(self._around, self.callers[0]))

    def menu_entries(self) -> "list[Entry]":
        return [("Answer the door", DOOR, lambda _: self.open())] if self.callers else []

    def split(self, ui: Ui, bar: Box) -> tuple[Box, Box]:
        """The button's place in what is free of the bar, and the rest."""
        if not self.callers:
            return bar, bar
        if ui.form == "low":
            return bar.cut_top(TARGET)
        return bar.cut_right(_LABELLED_WIDTH if ui.form == "wide" else TARGET, 10)

    def button(self, ui: Ui, table: Table[Any], bar: Box) -> Box:
        """Returns what is left of `bar`. In play the focus passes it by, and the menu has it too."""
        box, rest = self.split(ui, bar)
        if self.callers:
            several = len(self.callers) > 1
            label = (
                f"{len(self.callers)} are knocking" if several else f"{_name(self.callers[0])} is knocking"
            )
            if not table.live:
                box = box.moved(4 * shake(ui.motion.progress("door", self.callers[-1], 300)), 0)
            if widgets.button(
                ui, label, box, key="door", colour=YELLOW, icon=DOOR, focusable=not table.live, size=14
            ):
                self.open()
        return rest


@dataclass
class AtTheDoor:
    """About one caller only, so that a press cannot land on the next in line."""

    around: Neighbourhood
    caller: Caller

    def draw(self, ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
        caller, name = self.caller, _name(self.caller)
        if caller not in screen.knocks.callers:
            table.effects.toast(ui, f"{name} has stopped knocking")
            return False
        with widgets.dialog(ui, "Someone is knocking", 440, 226) as shown:
            buttons, rest = shown.body.cut_bottom(50, 14)
            check, rest = rest.cut_bottom(64, 10)
            portrait, words = rest.cut_left(64, 14)
            ui.face(caller.face % FACES, PLAYER_COLOURS[caller.face % FACES % COLOURS], portrait)
            title, words = words.cut_top(28)
            ui.title(name, title, 23, ui.theme.gold)
            ui.paragraph("Let them in only if their screen shows these same words.", words, 16, ui.theme.dim)
            draw_check(ui, caller.check, check)
            left, right = buttons.columns(2, 10)
            declined = widgets.button(ui, "Decline", left, default=True)
            admitted = widgets.button(ui, "Let them in", right, colour=ui.theme.accent)
        if admitted or declined:
            self.around.decide(caller, admitted is not None)
            screen.dialogs.close()
        return not shown.closed
