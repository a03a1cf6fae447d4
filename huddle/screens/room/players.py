"""The dialogs that list the players and add a bot."""

from typing import TYPE_CHECKING, Any

from games.game import LEVELS
from huddle.room import actions
from huddle.room.seating import seat_id
from huddle.room.state import Player
from huddle.screens import parts
from huddle.screens.room.me import Me
from huddle.screens.room.roster import caption
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def _detail(table: Table[Any], player: Player) -> str:
    owner = player.device is not None and player.device == table.room.public.owner
    ready = player.device is not None and player.ready and player.connected
    return " · ".join(filter(None, (caption(table, player), "owner" * owner, "ready" * ready)))


def draw_bots(ui: Ui, table: Table[Any]) -> bool:
    with widgets.sheet(ui, "Add a bot", len(LEVELS)) as (shown, cells):
        for level, cell in zip(LEVELS, cells, strict=True):
            if hand := widgets.button(ui, level.capitalize(), cell, default=level == "medium"):
                table.act(hand, actions.AddBot(level))
                return False
    return not shown.closed


def draw_list(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    room = table.room
    watchers = [device for device in room.public.watchers if device not in (room.device, room.public.opener)]
    title = "Players" + (f" · {len(watchers)} watching" if watchers else "")
    listed = watchers if room.moderates else []
    with widgets.sheet(ui, title, max(1, len(room.players) + len(listed)), key="players") as (shown, cells):
        if not (room.players or listed):
            ui.text("Nobody has taken a seat yet", cells[0], 16, ui.theme.dim, "centre")
        for number, (device, cell) in enumerate(zip(listed, cells[len(room.players) :], strict=False), 1):
            corner, card = cell.cut_right(48, 6)
            ui.slab(card, ui.theme.raised, 14)
            ui.icon("eye", (card.x + 25, card.cy), 24, ui.theme.dim)
            ui.text(f"Watcher {number}", card.cut_left(49)[1], 16, ui.theme.dim)
            if widgets.icon_button(ui, "close", f"Remove watcher {number}", corner, device):
                screen.dialogs.open("remove", seat_id(device, 0))
        for player, cell in zip(list(room.players.values()), cells, strict=False):
            mine = table.hand_of(player.id)
            spared = player.device in (room.device, *room.public.banned)
            removable = player.device is None or (room.moderates and not spared)
            corner, card = cell.cut_right(48 * bool(removable or mine), 6 * bool(removable or mine))
            if ui.painting and not ui.hidden(card):
                parts.player_card(ui, table, player.id, card, detail=_detail(table, player), on_panel=True)
            if mine and widgets.icon_button(ui, "options", f"Change {player.name}", corner, player.id):
                screen.dialogs.open("me", Me(table, mine))
            elif removable and (
                hand := widgets.icon_button(ui, "close", f"Remove {player.name}", corner, player.id)
            ):
                if player.device:
                    screen.dialogs.open("remove", player.id)
                else:
                    table.act(hand, actions.RemoveBot(player.id))
    return not shown.closed
