"""The real desktop app in this process, with its own network thread and a window that no display shows."""

import io
import time

import pygame

from huddle import codes
from huddle.app import App
from huddle.desktop.options import Options
from huddle.desktop.platform import Desktop
from huddle.desktop.store import Store


def scan(picture):
    """What a camera reads from the QR code in a picture file, if there is one."""
    import zxingcpp

    surface = pygame.image.load(picture)
    found = zxingcpp.read_barcode(pygame.surfarray.array_green(surface).T.copy())
    return found and found.text


class Laptop:
    """It only draws and hears while someone calls `frame`. `relay` serves the page that its link names."""

    def __init__(self, folder, relay, code=None):
        options = Options((relay.relay,), relay.pkarr, False, False, folder, relay.relay)
        self.desktop = Desktop(options, Store(options), (1280, 720), True)
        self.desktop.settings.name = "Lena"
        self.app, self.code = App(self.desktop), code or codes.generate()
        self.app.join(self.code, generated=not code)
        self.session, self.seat = self.app.room.session, self.app.ui.hands[0].seat
        self.until(lambda: self.session.confirmed and self.seat in self.room.players)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.desktop.close()
        self.desktop.frame._window.destroy()

    def frame(self):
        self.app.frame([], time.monotonic() * 1000)

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not (found := holds()):
            assert time.monotonic() < deadline, [line.whole for line in self.app.ui.written]
            self.frame()
            time.sleep(0.02)
        return found

    @property
    def room(self):
        return self.session.confirmed

    @property
    def link(self):
        """Decoded from a screenshot."""

        def look():
            picture = io.BytesIO()
            pygame.image.save(self.desktop.window(), picture, "shot.png")
            return scan(io.BytesIO(picture.getvalue()))

        return self.until(look)

    def player(self, name):
        """Once they have a seat here, which may be after their own screen shows it."""
        return self.until(lambda: next((p for p in self.room.players.values() if p.name == name), None))

    def game(self, seat):
        """The round as that seat sees it."""
        return self.room.round.rules.view(self.room.round.state, seat)

    def do(self, action):
        """Whether the room took it."""
        before = self.room
        self.session.send(self.seat, action)
        self.until(lambda: not self.session.pending)
        return self.room is not before
