"""Keeps this screen on the results, or the closing podium, when another device takes the room on."""

from functools import cache, partial

from huddle.room.state import Room
from huddle.room.view import RoomView
from huddle.screens.table import Views
from huddle.session import Session
from huddle.ui.ui import Ui

UNATTENDED_MS = 12_000  # how long a TV with nobody seated at it keeps a page up


def _page(room: Room) -> object:
    return room.phase, room.finale, room.number


class Bookmark:
    """`look` comes before each pass and `mark` after it. What changes between the two was our own doing."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._read: Room | None = None  # as it was last shown, if that is worth staying on
        self._since = 0.0
        self._found: object = None
        self.views: Views | None = None  # of `_read`, once the room has gone on

    def look(self, ui: Ui, room: Room, *, unattended: bool) -> None:
        self._found, read = (_page(room), room.playlist), self._read
        if read is None or _page(read) == _page(room):
            self.views = None
        elif room.number != read.number or (unattended and ui.motion.now >= self._since + UNATTENDED_MS):
            self._release()
        else:
            self.views = self.views or cache(partial(RoomView, read, self._session.link.device))
            if unattended:
                ui.motion.wake_in(self._since + UNATTENDED_MS - ui.motion.now)

    def mark(self, ui: Ui, room: Room) -> None:
        if self._found != (_page(room), room.playlist):
            self._release()
        elif self.views is None:
            if self._read is None:
                self._since = ui.motion.now
            self._read = room if room.phase == "results" or room.finale else None

    def catch_up(self, ui: Ui) -> None:
        self._found = None
        ui.motion.wake_in()

    def _release(self) -> None:
        self._read = self.views = None
