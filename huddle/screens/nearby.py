"""The home screen's nearby rooms, and knocking at one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from huddle import codes
from huddle.nearby import NearbyRoom, Neighbourhood, Visit, check_words, printable
from huddle.room.limits import COLOURS
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, overshoot
from huddle.ui.theme import BLUE, GREEN, LILAC, PLAYER_COLOURS
from huddle.ui.ui import Ui
from net.code import canonical

if TYPE_CHECKING:
    from huddle.app import App

WIFI = "M2.5 9.5a14 14 0 0 1 19 0M6.5 14a8 8 0 0 1 11 0M12 18.5v.1"
CARD_WIDTH = 230

SETBACKS = {
    "declined": ("Not this time", "They did not let you in. If that was a slip, ask them for the room code."),
    "locked": ("The room is locked", "Its owner can unlock it from the menu."),
    "busy": ("Too many knocks", "Wait a minute and knock again, or ask for the room code."),
    "expired": ("Nobody answered", "Knock again, or ask someone inside for the room code."),
    "unreachable": ("The knock did not get there", "The room has closed, or a firewall is in the way."),
    "version": ("A different Huddle", "That room runs another version. Update both, and knock again."),
}
_WORTH_RETRYING = ("busy", "expired", "unreachable")


def draw_check(ui: Ui, check: int, box: Box) -> None:
    """The same at both ends, and unlike a room code."""
    words = check_words(check)
    ui.target("check", box, f"Check words: {' '.join(words)}", focusable=False, pointable=False)
    cells = box.columns(len(words), 6)
    for index, (word, colour, cell) in enumerate(zip(words, (GREEN, BLUE, LILAC), cells, strict=True)):
        cell = cell.moved(
            0, 10 * (1 - overshoot(ui.motion.progress(("check", index), check, delay=70 * index)))
        )
        ui.slab(cell, ui.theme.well, 14)
        ui.title(word, cell.inset(6, 0), 28, ui.theme.legible(colour), "centre")


class NearbyRooms:
    def __init__(self, app: "App", around: Neighbourhood, named: Callable[[Ui], bool]) -> None:
        self._app, self._around, self._named = app, around, named
        self._listing = False
        self._room: NearbyRoom | None = None  # where we are knocking
        self._tries = 0

    def close(self) -> None:
        self._listing, self._room = False, None
        self._around.give_up()

    def draw(self, ui: Ui, box: Box) -> None:
        """One row: a card for each room, and a button for those that do not fit."""
        rooms, places = self._around.rooms, max(1, int(box.w // CARD_WIDTH))
        if ui.motion.changed("rooms nearby", len(rooms)) and rooms:
            ui.announce(f"{_count(len(rooms), 'room')} nearby")
        if not rooms:
            words = "Rooms on this Wi-Fi will show up here"
            mark, line = box.centred(ui.measure(words, 15) + 28, box.h).cut_left(20, 8)
            ui.icon(WIFI, mark.centre, 20, ui.theme.dim)
            ui.text(words, line, 15, ui.theme.dim)
            return
        shown = rooms if len(rooms) <= places else rooms[: places - 1]
        count = min(len(rooms), places)
        cells = box.centred(box.w if places == 1 else 360 * count, box.h).columns(count, 10)
        for room, cell in zip(shown, cells, strict=False):
            self._draw_card(ui, room, cell, "nearby")
        if hidden := len(rooms) - len(shown):
            label = f"{hidden} {'more' if shown else 'rooms'} nearby"
            if widgets.button(ui, label, cells[-1], key="more nearby", icon=WIFI):
                self._listing = True

    def finish(self, ui: Ui) -> None:
        """Last in a pass: the dialogs, and an end to browsing if the pass has entered a room."""
        if self._room and (visit := self._around.visit):
            self._draw_visit(ui, self._room, visit)
        elif self._listing:
            rooms = self._around.rooms
            with widgets.sheet(ui, "Rooms nearby", max(1, len(rooms))) as (shown, cells):
                for room, cell in zip(rooms, cells, strict=False):
                    self._draw_card(ui, room, cell, "listed")
            if shown.closed or not rooms:
                self._listing = False
                ui.motion.wake_in()
        self._around.browse(self._app.room is None)

    def _draw_card(self, ui: Ui, room: NearbyRoom, box: Box, where: str) -> None:
        key = where, room.tag
        state = "locked" if room.locked else "playing" if room.playing else "waiting"
        detail = f"{_count(room.players, 'player')}, {state}"
        if ui.target(key, box, f"Knock at {room.title}: {detail}") and self._named(ui):
            ui.sound("piece")
            self._tries = 0
            self._knock(ui, room)
        box = box.moved(0, 12 * (1 - ease_out(ui.motion.progress(key))))
        ui.stamp(_draw_room, box, room, detail, ui.hovered(key), bool(ui.drag(key)))

    def _knock(self, ui: Ui, room: NearbyRoom) -> None:
        """Each try goes to the room's next desktop: nobody may be at the last one."""
        self._room = room = next((now for now in self._around.rooms if now.tag == room.tag), room)
        settings = self._app.settings
        self._around.knock(room.doors[self._tries % len(room.doors)], settings.name, settings.face)
        self._tries += 1
        ui.motion.wake_in()

    def _draw_visit(self, ui: Ui, room: NearbyRoom, visit: Visit) -> None:
        if canonical(code := printable(visit.code or "", codes.MAX_LENGTH)):
            self.close()
            self._app.join(code)
            return
        if visit.stage == "admitted":  # with a code that this Huddle could not have made
            visit = Visit(visit.door, "version")
        screen = f"{visit.door.keeper}'s screen" if visit.door.keeper else "the room's shared screen"
        title, text = SETBACKS.get(visit.stage) or (
            f"Knocking at {room.title}" if ui.form != "stacked" else "Knock, knock",
            f"Ask someone at {screen} to let you in. They should see these same words.",
        )
        over = visit.stage in SETBACKS
        if ui.motion.changed("knock", visit.stage):
            said = () if over or visit.check is None else check_words(visit.check)
            ui.announce(" ".join((f"{title}.", text, *said)))
            ui.sound("fail" if over else "pop")
        with widgets.dialog(ui, title, 440, 124 if over else 206, key="knock") as shown:
            buttons, words = shown.body.cut_bottom(50, 14)
            if not over:
                check, words = words.cut_bottom(64, 6)
                if visit.check is None:
                    for cell in check.columns(3, 6):
                        ui.slab(cell, ui.theme.well, 14)
                else:
                    draw_check(ui, visit.check, check)
            ui.paragraph(text, words, 16, ui.theme.dim, middle=True)
            if visit.stage in _WORTH_RETRYING:
                buttons, again = buttons.columns(2, 10)
                if widgets.button(ui, "Knock again", again, colour=ui.theme.accent, default=True):
                    self._knock(ui, room)
            left = widgets.button(ui, "Back" if over else "Stop knocking", buttons)
        if left or shown.closed:
            self.close()
            ui.motion.wake_in()


def _draw_room(ui: Ui, box: Box, room: NearbyRoom, detail: str, hovered: bool, held: bool) -> None:
    face = widgets.keytop(ui, box, ui.theme.raised, hovered, held).inset(10, 0)
    portrait, face = face.cut_left(min(40, face.h - 8), 10)
    ui.face(room.face, PLAYER_COLOURS[room.face % COLOURS], portrait)
    if room.locked or face.w < 230:
        mark, face = face.cut_right(20, 4)
        ui.icon("lock" if room.locked else "next", mark.centre, 18, ui.theme.dim)
    else:
        mark, face = face.cut_right(70, 6)
        widgets.chip(ui, "Knock", mark.centred(70, 28), GREEN, 14)
    title, under = face.centred(face.w, 42).rows((23, 19))
    ui.text(room.title, title, 17)
    ui.text(detail, under, 14, ui.theme.text if hovered else ui.theme.dim)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
