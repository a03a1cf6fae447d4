"""Who is in the room: their faces, and the lobby's strip of them."""

from typing import TYPE_CHECKING, Any

from huddle.room.state import Player
from huddle.screens import parts
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import overshoot
from huddle.ui.theme import GREEN, INK
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

_ROBOT = "M7 8h10a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-7a3 3 0 0 1 3-3zM12 8V3M9 13.5v1M15 13.5v1"


def caption(table: Table[Any], player: Player) -> str:
    if not player.connected:
        return "away"
    if player.device is None and not player.night:
        return f"{player.bot} bot"
    return parts.plural(player.night, "pt") if player.night else "you" * (player.id == table.room.seat)


def draw_tick(ui: Ui, player: Player, portrait: Box) -> None:
    """On the face of whoever is ready."""
    ready = player.ready and player.connected
    popped = overshoot(ui.motion.progress(("ready", player.id), ready, 200, entering=False))
    if ready and popped > 0.2:
        size = round(min(26, max(14, portrait.w * 0.36)) * popped)
        at = portrait.right - portrait.w * 0.08, portrait.y + portrait.h * 0.14
        ui.disc(at, size + 4, ui.theme.panel)
        ui.disc(at, size, GREEN)
        ui.icon("check", at, size * 0.68, INK)


def draw_faces(ui: Ui, table: Table[Any], box: Box, *, centred: bool = False) -> None:
    """As large as the crowd allows, with names while there is room for them."""
    players = sorted(table.room.players.values(), key=lambda player: not player.connected)
    if not players:
        ui.paragraph(
            "Nobody yet. Join from a phone, or press Start on a gamepad.",
            box,
            17,
            ui.theme.dim,
            "centre",
            middle=True,
        )
        return
    layouts = [(-(-len(players) // down), down) for down in range(1, 7)]
    across, down = max(layouts, key=lambda layout: min(box.w / layout[0], box.h / layout[1], 110))
    width = min(box.w, across * 124)
    cells = (box.centred(width, box.h) if centred else box.cut_left(width)[0]).grid(across, down, 2)
    cell = Box(0, 0, cells[0].w, cells[0].h)
    count = 0 if cell.w < 56 or cell.h < 54 else 1 if cell.h < 84 else 2
    words, place = cell.centred(cell.w, 108).cut_bottom(19 * count, 1)
    place, lines = place.centred(min(64, cell.w * 0.86), 64).square(), words.rows(count)
    for player, (x, y, _, _) in zip(players, cells, strict=False):
        arrived = overshoot(ui.motion.progress(("arrived", player.id), ms=260))
        portrait = place.moved(x, y + 14 * (1 - arrived))
        parts.avatar(ui, table, player.id, portrait)
        draw_tick(ui, player, portrait)
        if lines:
            ui.text(player.name, lines[0].moved(x, y), 16, align="centre")
        if len(lines) > 1:
            under = caption(table, player)
            under = "bot" if under.endswith(" bot") and ui.measure(under, 14) > words.w else under
            ui.text(under, lines[1].moved(x, y), 14, ui.theme.dim, "centre")


def draw_strip(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    ui.panel(box)
    if ui.form == "low":
        adding, faces = box.inset(8).cut_bottom(44, 6)
    else:
        adding, faces = box.inset(11, 8).cut_right(128 if ui.form == "wide" else 44, 8)
        if ui.form == "wide" and (table.app.tv or any(hand.device == "pad" for hand in ui.hands)):
            prompt, adding = adding.inset(0, 6).cut_bottom(30, 6)
            cap, words = prompt.centred(112, 24).cut_left(widgets.keycap_width(ui, "Start"), 6)
            widgets.keycap(ui, "Start", cap)
            ui.text("to join", words, 14, ui.theme.dim)
        adding = adding.centred(adding.w, 50)
    if ui.target("players", faces, parts.plural(len(table.room.players), "player")):
        screen.dialogs.open("players")
    ui.reuse("faces", (faces, table.company), lambda: draw_faces(ui, table, faces))
    if len(table.room.players) == 1 and ui.form != "low":
        hint = "Friends who join show up here." if screen.code else "Add a bot to play against."
        ui.paragraph(hint, faces.cut_left(124, 6)[1], 15, ui.theme.dim, middle=True)
    if widgets.button(ui, "Add a bot", adding, icon=_ROBOT, size=15):
        screen.dialogs.open("bots")
