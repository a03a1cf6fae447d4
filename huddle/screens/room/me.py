"""A player's own name, face, colour and seat."""

from typing import TYPE_CHECKING, Any

from huddle.input.intents import Hand
from huddle.room import actions
from huddle.room.limits import FACES, MAX_NAME
from huddle.screens import parts
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

_COLOURS = ("Pink", "Green", "Blue", "Yellow", "Lilac", "Orange", "Teal", "Rose", "Lime", "Tan")


class Me:
    def __init__(self, table: Table[Any], hand: Hand) -> None:
        self._hand = hand
        self._name = Field("Your name", MAX_NAME, table.name(hand.seat) if hand.seat else "")

    def draw(self, ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
        hand = self._hand
        if hand.seat is None or hand not in table.seated:
            return False
        player = table.player(hand.seat)
        with widgets.dialog(ui, "Name and face", 380, 290) as shown:
            controls, stage = shown.body.cut_bottom(160, 10)
            entry, colours, buttons = controls.rows(3, 8)
            parts.avatar(ui, table, player.id, stage.square())
            for step, icon, label in ((-1, "back", "Previous face"), (1, "next", "Next face")):
                if widgets.icon_button(ui, icon, label, Box.around((stage.cx + 110 * step, stage.cy), 46)):
                    face = (player.face + step) % FACES
                    if table.act(hand, actions.Rename(player.name, face)):
                        self._save(table, face=face)
            submitted = self._name.draw(ui, entry, default=True)
            if picked := widgets.picker(ui, "Colour", colours, list(enumerate(_COLOURS)), player.colour):
                table.act(hand, actions.Rename(player.name, colour=picked[1]))
            watch, done = buttons.columns(2, 8)
            if widgets.button(ui, "Just watch", watch, icon="eye", size=16):
                screen.seats.stand(hand)
                screen.dialogs.close()
            if widgets.button(ui, "Done", done, colour=ui.theme.accent) or submitted:
                if table.say(hand, actions.Rename, self._name.text):
                    self._save(table, name=self._name.text.strip())
                    screen.dialogs.close()
                else:
                    self._name.refuse()
        return not shown.closed

    def _save(self, table: Table[Any], **settings: object) -> None:
        """What is saved is the computer's own player, and not whoever picks up a gamepad at a TV."""
        if self._hand.slot == 0 and not table.app.tv:
            vars(table.app.settings).update(settings)
            table.app.platform.settings_changed()
