"""Party night: its card in the lobby, and the dialog for the playlist and the closing podium."""

import random
from typing import TYPE_CHECKING, Any

from games import registry as games
from huddle.room import actions
from huddle.screens import parts, registry
from huddle.screens.room.emoji import PICTURES
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.theme import INK, WHITE
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

SURPRISES = 4


def coming(table: Table[Any]) -> tuple[str, ...]:
    return table.room.public.playlist[table.room.public.playlist_at :]


def draw_number(ui: Ui, number: int, centre: Point) -> None:
    """A game's place in the playlist."""
    ui.disc(centre, 26, INK)
    ui.title(str(number), Box.around(centre, 22), 16, WHITE, "centre")


def draw_card(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    if ui.target("night", box, "Party night", radius=18):
        ui.sound("pop")
        screen.dialogs.open("night")
    colour = ui.theme.raised if ui.theme.dark else ui.theme.panel
    face = widgets.pressable(ui, "night", box, colour, 18, 5).inset(5, 8)
    left, played = len(coming(table)), table.room.rounds_played
    caption = f"{left} to go" if left else f"{played} played" if played else "Playlist"
    if face.w > face.h * 1.5:
        picture, words = face.inset(8, 0).cut_left(min(84, face.w * 0.32), 6)
        words = words.centred(words.w, 48)
    else:
        words, picture = face.cut_bottom(46 if face.h > 119 else 38, 2)
    ui.svg(PICTURES["party"], picture.centred(72, 72).square())
    title, under = words.cut_top(words.h - 18)
    ui.title("Party night", title, 24 if words.w > 130 else 18, align="centre")
    ui.text(caption, under, 14, ui.theme.dim, "centre")


def draw_dialog(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    listed, played = coming(table), table.room.rounds_played
    across, pitch = (2, 58) if ui.form == "stacked" else (4, 52 if ui.form == "low" else 72)
    down = len(games.KEYS) // across + 1
    with widgets.dialog(ui, "Party night", 190 * across, down * pitch + 108) as shown:
        advice, body = shown.body.cut_top(44, 4)
        words = "Pick games in the order to play them, or pick none and vote each time."
        ui.paragraph(words, advice, 15, ui.theme.dim, middle=True)
        buttons, body = body.cut_bottom(50, 10)
        *cells, spare = body.grid(across, down, 8)[: len(games.KEYS) + 1]
        wanted = None
        for key, cell in zip(games.KEYS, cells, strict=True):
            place = listed.index(key) + 1 if key in listed else 0
            label = games.game(key).title + (f", {parts.ordinal(place)}" if place else "")
            if hand := ui.target(("listed", key), cell, label):
                ui.sound("pop")
                wanted = hand, tuple(other for other in listed if other != key) if place else (*listed, key)
            colour = registry.screen(key).colour
            face = widgets.pressable(ui, ("listed", key), cell, colour if place else ui.theme.raised)
            mark, name = face.inset(7, 0).cut_left(26, 5)
            draw_number(ui, place, mark.centre) if place else ui.disc(mark.centre, 18, colour)
            ui.title(games.game(key).title, name, 19, INK if place else None)
        label, icon = ("Clear", "bin") if listed else ("Surprise us", "shuffle")
        if hand := widgets.button(ui, label, spare, key="surprise", icon=icon, size=15):
            wanted = hand, () if listed else _surprises(table)
        if wanted:
            table.act(wanted[0], actions.Playlist(wanted[1]))
        closing, done = buttons.columns((3, 2) if across == 2 else 2, 8)
        hand = widgets.button(ui, "Closing podium", closing, icon="crown", enabled=played > 0, size=16)
        if (hand and table.act(hand, actions.EndNight())) or widgets.button(
            ui, "Done", done, colour=ui.theme.accent
        ):
            screen.dialogs.close()
    return not shown.closed


def _surprises(table: Table[Any]) -> tuple[str, ...]:
    """Games with a place for everyone."""
    roomy = [key for key in games.KEYS if games.game(key).max_seats >= len(table.people)]
    return tuple(random.sample(roomy, min(SURPRISES, len(roomy))))
