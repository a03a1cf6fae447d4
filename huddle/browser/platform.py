"""The app's Platform in a tab."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from huddle.browser.invitation import Invitation
from huddle.browser.reader import Reader
from huddle.browser.store import Store
from huddle.platform import Invite, Platform
from huddle.ui.shapes import css
from huddle.ui.theme import Theme
from huddle.ui.ui import Ui
from net.browser.page import call
from net.config import Config
from net.wire.relays import scope

if TYPE_CHECKING:
    from huddle.room.state import Room
    from net.browser.link import PageLink

_CANVAS_MASKS = (0xFF, 0xFF00, 0xFF0000, 0)  # red first, as a canvas has it


class Browser(Platform):
    has_picker = True

    def __init__(self) -> None:
        about = call("page.about")
        self.store = Store(about["reducedMotion"])
        self.settings = self.store.profile.settings
        self.invitation = Invitation.read(about["fragment"])
        self.server: str | None = None  # the relay that served the page, if one did
        self.links: list[PageLink[Room]] = []  # the room's is the last; others are still saying goodbye
        self.reader = Reader()
        self._address: str = about["address"]
        self._theme: Theme | None = None
        # SDL gets a canvas that nobody sees. The page copies only what changed, which SDL cannot.
        pygame.display.init()
        pygame.display.set_mode((1, 1))
        self.resize(*about["size"])

    def resize(self, width: int, height: int, density: float) -> None:
        self._window, self.density = Surface((width, height), 0, 32, _CANVAS_MASKS), density

    def window(self) -> Surface:
        return self._window

    def present(self, changed: list[Rect], ui: Ui) -> None:
        window = self._window
        if changed:
            call("stage.paint", window._pixels_address, *window.size, [tuple(rect) for rect in changed])
        if ui.theme is not self._theme:
            self._theme = ui.theme
            names = ("edge", "well", "text", "dim", "gold")
            call("stage.dress", {name: css(getattr(ui.theme, name)) for name in names})
        self.reader.drawn(ui)

    def connect(self, code: str, generated: bool) -> "PageLink[Room]":
        from huddle.session import MACHINE
        from net.browser.link import PageLink

        profile, saved = self.store.profile, self.store.saved_room(code)
        profile.enter(code)
        self.store.save()
        self._point_at(code)
        relays, pkarr = self.invitation.servers(from_relay=bool(self.server))
        nearby = self.server
        if nearby and scope(nearby) == "internet" and not (relays or pkarr):  # a public `huddle relay`
            relays, pkarr, nearby = (nearby,), f"{nearby}/pkarr", None
        seed, lan = bytes.fromhex(profile.key), bool(nearby)
        config = Config(code, seed, profile.launch, relays, pkarr, saved, generated, lan, desktop=False)
        self.links.append(PageLink(MACHINE, config, nearby))
        return self.links[-1]

    def left(self) -> None:
        self.store.profile.code = None
        self.store.save()
        self.store.save_room(None)
        self._point_at(None)

    def sleep(self) -> None:
        """The tab is hidden or closing, and gets no more frames."""
        if self.links and self.store.profile.code:
            self.links[-1].hand_over()
            self.store.save_room(self.links[-1].saved())
        self.store.save()

    def invite(self, code: str, online: bool) -> Invite:
        if scope(self._address) == "loopback":
            return Invite(why_not="No QR code: this page's address works on this computer only.")
        return Invite(self._address + replace(self.invitation, code=code).fragment)

    def share(self, url: str) -> str:
        return "" if call("files.share", url) else "Link copied"

    def settings_changed(self) -> None:
        self.store.save()

    def save_file(self, name: str, data: bytes) -> str:
        call("files.save", name, data)
        return f"Saved as {name} in your downloads"

    def pick_file(self) -> None:
        call("files.pick")

    def vibrate(self, pattern: tuple[int, ...]) -> None:
        call("page.vibrate", pattern)

    def _point_at(self, code: str | None) -> None:
        """The tab's own address is the join link, so a reload comes back and the browser can share it."""
        self.invitation = replace(self.invitation, code=code)
        call("page.address", self._address + self.invitation.fragment.removesuffix("#"))
