"""What the app gets from a computer."""

import itertools
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
import pygame
from pygame import Event, Rect, Surface

from huddle.desktop.nearby import DesktopNeighbourhood
from huddle.desktop.options import Options
from huddle.desktop.store import Store
from huddle.desktop.window import Window
from huddle.platform import Invite, Platform
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.desktop.site import Site
    from huddle.room.state import Room
    from net.desktop.link import ThreadLink


class Desktop(Platform):
    def __init__(self, options: Options, store: Store, size: tuple[int, int] | None, windowed: bool) -> None:
        self.options, self.store = options, store
        self.link: ThreadLink[Room] | None = None  # the latest, which may have closed
        saved = store.profile.settings
        self.settings = replace(saved, fullscreen=saved.fullscreen and not windowed)
        self.frame = Window(size, self.settings.fullscreen, saved.monitor)
        self.neighbourhood: DesktopNeighbourhood | None = DesktopNeighbourhood() if options.lan else None
        self._typing_at: Rect | None = None
        self.site: Site | None = None  # from the first room on, since playing alone contacts nothing
        self._measure()

    def window(self) -> Surface:
        return self.frame.surface

    def present(self, changed: list[Rect], ui: Ui) -> None:
        if changed:
            self.frame.show(changed)
        focused = ui.focused(ui.hands[0])
        if focused and (box := Rect([n * ui.scale for n in focused.box])) != self._typing_at:
            self._typing_at = box
            self.frame.type_at(box)

    def connect(self, code: str, generated: bool) -> "ThreadLink[Room]":
        from huddle.desktop.site import Site
        from huddle.session import MACHINE
        from net.desktop.link import ThreadLink

        if self.site is None:
            self.site = Site(self.options)
            self.site.start()
        config = self.store.enter(code, fresh=generated)
        self.link = self.store.link = ThreadLink(MACHINE, config, self.site.folder)
        if self.neighbourhood:
            self.neighbourhood.entered(self.link, code)
        return self.link

    def invite(self, code: str, online: bool) -> Invite:
        return self.site.invite(code, self.link.lan_url, online) if self.site and self.link else Invite()

    def share(self, url: str) -> str:
        pygame.scrap.put_text(url)
        return "Link copied"

    def left(self) -> None:
        self.store.forget_room()

    def save_file(self, name: str, data: bytes) -> str:
        wanted = platformdirs.user_downloads_path() / name
        wanted.parent.mkdir(parents=True, exist_ok=True)
        others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
        path: Path = next(path for path in itertools.chain([wanted], others) if not path.exists())
        with path.open("xb") as file:
            file.write(data)
        return f"Saved as {path.name} in {path.parent.name}"

    def handle(self, event: Event) -> bool:
        self.frame.to_pixels(event)
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED, pygame.WINDOWFOCUSGAINED):
            self._measure()
        elif event.type == pygame.KEYDOWN and (
            event.key == pygame.K_F11 or (event.key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT)
        ):
            self.settings.fullscreen = not self.settings.fullscreen
            self.settings_changed()
            return True
        return False

    def settings_changed(self) -> None:
        profile, settings = self.store.profile, self.settings
        # --windowed is for one launch, so fullscreen is saved only when the player switches it.
        switched = settings.fullscreen != self.frame.fullscreen
        profile.settings = replace(
            settings, fullscreen=(settings if switched else profile.settings).fullscreen
        )
        self.frame.place(settings.fullscreen, settings.monitor)

    def close(self) -> None:
        """Quitting is not leaving: the seat and the saved room wait for the next launch."""
        self.store.close()
        if self.site:
            self.site.close()
        if self.link:
            self.link.close()
            self.link.wait_closed()

    def _measure(self) -> None:
        self.density, self.monitors = self.frame.density, self.frame.monitors
