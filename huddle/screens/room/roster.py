"""Who is in the room: a strip of faces in the lobby, and the full list behind it."""

from typing import TYPE_CHECKING, Any

from games.game import LEVELS
from huddle.room import actions
from huddle.room.state import Player
from huddle.screens import parts
from huddle.screens.room.menu import Me
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import overshoot
from huddle.ui.theme import GREEN, INK
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def _caption(table: Table[Any], player: Player) -> str:
    if not player.connected:
        return "away"
    if player.device is None and not player.night:
        return f"{player.bot} bot"
    return parts.plural(player.night, "pt") if player.night else "you" * bool(table.hand_of(player.id))


def draw_faces(ui: Ui, table: Table[Any], box: Box) -> None:
    """As large as the crowd allows, with names while there is room for them."""
    players = sorted(table.room.players.values(), key=lambda player: not player.connected)
    if not players:
        ui.paragraph(
            "Nobody yet. Press Start on a gamepad to join.", box, 17, ui.theme.dim, "centre", middle=True
        )
        return
    layouts = [(-(-len(players) // down), down) for down in range(1, 7)]
    across, down = max(layouts, key=lambda layout: min(box.w / layout[0], box.h / layout[1], 110))
    cells = box.cut_left(min(box.w, across * 112))[0].grid(across, down, 2)
    for player, cell in zip(players, cells, strict=False):
        lines = 0 if cell.w < 56 or cell.h < 54 else 1 if cell.h < 84 else 2
        words, portrait = cell.centred(cell.w, 108).cut_bottom(19 * lines, 1)
        arrived = overshoot(ui.motion.progress(("arrived", player.id), ms=260))
        portrait = portrait.centred(64, 64).square().moved(0, 14 * (1 - arrived))
        parts.avatar(ui, table, player.id, portrait)
        if player.ready and player.connected:
            size, at = (
                max(14, portrait.w * 0.34),
                (portrait.right - portrait.w * 0.08, portrait.y + portrait.h * 0.14),
            )
            ui.disc(at, size + 4, ui.theme.panel)
            ui.disc(at, size, GREEN)
            ui.icon("check", at, size * 0.68, INK)
        for line, text, colour in zip(
            words.rows(lines), (player.name, _caption(table, player)), (None, ui.theme.dim), strict=False
        ):
            ui.text(text, line, 14 if colour else 16, colour, "centre")


def draw_strip(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    ui.panel(box)
    if ui.form == "low":
        adding, faces = box.inset(8).cut_bottom(44, 6)
    else:
        adding, faces = box.inset(10).cut_right(110 if ui.form == "wide" else 52, 8)
        adding = adding.centred(adding.w, 50)
    if ui.target("players", faces, parts.plural(len(table.room.players), "player")):
        screen.dialogs.open("players")
    draw_faces(ui, table, faces)
    if widgets.button(ui, "Add a bot", adding, icon="plus", size=15):
        screen.dialogs.open("bots")


def draw_bots(ui: Ui, table: Table[Any]) -> bool:
    with widgets.sheet(ui, "Add a bot", len(LEVELS)) as (shown, cells):
        for level, cell in zip(LEVELS, cells, strict=True):
            if hand := widgets.button(ui, level.capitalize(), cell, default=level == "medium"):
                table.act(hand, actions.AddBot(level))
                return False
    return not shown.closed


def draw_list(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    room = table.room
    watching = len(set(room.public.present) - {player.device for player in room.players.values()})
    title = "Players" + (f" · {watching} watching" if watching else "")
    with widgets.sheet(ui, title, len(room.players), key="players") as (shown, cells):
        for player, cell in zip(list(room.players.values()), cells, strict=True):
            mine = table.hand_of(player.id)
            owner = "owner" if player.device and player.device == room.public.owner else ""
            detail = " · ".join(filter(None, (_caption(table, player), owner, "ready" * player.ready)))
            removable = player.device is None or (room.moderates and not mine)
            corner, card = cell.cut_right(48 * bool(removable or mine), 6 * bool(removable or mine))
            parts.player_card(ui, table, player.id, card, detail=detail, on_panel=True)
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
