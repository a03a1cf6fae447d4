"""Huddle in a tab: one call of `frame` for each animation frame, and none while the tab is hidden."""

import encodings
import gc
import time
import xml
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module, invalidate_caches
from itertools import chain
from pathlib import Path
from typing import Any

import pygame
from pygame import Event

from games import registry
from huddle.app import App
from huddle.browser import events
from huddle.browser.keyboard import NativeKeyboard
from huddle.browser.platform import Browser
from huddle.ui import typeset
from huddle.ui.theme import PINK
from net.browser.page import call

BOT_SECONDS = 0.004
_STDLIB = Path(__file__).parents[2] / "stdlib"


class TabApp(App):
    """Its home screen is up before the games have arrived, so a room may have to wait for them."""

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self.complete = False
        self.waiting: Callable[[], None] | None = None

    def join(self, code: str, *, generated: bool = False) -> None:
        self._when_complete(partial(super().join, code, generated=generated))

    def play_alone(self) -> None:
        self._when_complete(super().play_alone)

    def _when_complete(self, enter: Callable[[], None]) -> None:
        if self.complete:
            enter()
        else:
            self.waiting = enter
            self.effects.toast(self.ui, "Fetching the games…")


class Loop:
    def __init__(self) -> None:
        self.browser = browser = Browser()
        self.app = app = TabApp(browser)
        app.ui.keyboards = self.keyboard = NativeKeyboard(app.ui)
        app.ui.hands[0].device = "touch" if call("page.about")["touch"] else "mouse"
        self._began = time.perf_counter()
        self._chores: Iterator[object] = iter(())
        self._font: str | None = None  # on its way
        self._lost_fonts: set[str] = set()
        invited, was_in = browser.invitation.code, browser.store.profile.code
        app.home.code.set(invited or was_in or "")
        call(
            "page.started", invited and browser.store.profile.was_in(invited) and bool(browser.settings.name)
        )

    def frame(self) -> None:
        app, browser = self.app, self.browser
        now = (time.perf_counter() - self._began) * 1000
        heard = [event for news in call("page.take") for event in self._hear(*news)] + events.from_pads()
        for link in browser.links:
            link.step()
        browser.links = [link for link in browser.links if not link.finished]
        while browser.store.notes:
            app.effects.toast(app.ui, browser.store.notes.pop(0))
        app.frame(heard, now)
        self.keyboard.tell()
        browser.reader.step(app.ui, now)
        app.think(BOT_SECONDS)
        self._fetch_font()
        if not (heard or app.effects.falling) and app.ui.motion.due > now + 100:
            next(self._chores, None)

    def _hear(self, kind: str, *news: Any) -> list[Event]:
        app, browser = self.app, self.browser
        match kind:
            case "pointer":
                return [events.pointer(browser.window().size, *news)]
            case "key":
                return events.key(*news)
            case "wheel":
                return [Event(pygame.MOUSEWHEEL, precise_y=-news[0])]
            case "file":
                return [Event(pygame.DROPFILE, file=news[0])]
            case "activate":
                return self._activate(*news)
            case "field":
                self.keyboard.hear(*news)
            case "resize":
                browser.resize(*news)
            case "hidden":
                browser.sleep()
            case "enter":
                self._enter(*news)
            case "complete":
                self._complete(*news)
            case "font":
                self._font_came(*news)
            case "problem":
                app.effects.toast(app.ui, news[0], PINK)
        return []

    def _enter(self, name: str) -> None:
        """The loading page has stepped aside, with the name that was typed on it."""
        home, code = self.app.home, self.browser.invitation.code
        home.name.set(name)
        self.app.ui.motion.wake_in()
        if code and home.named(self.app.ui):
            self.app.join(code)

    def _complete(self, server: str | None) -> None:
        """The rest of the files are here."""
        for package in (encodings, xml):
            package.__path__.append(str(_STDLIB / package.__name__))
        invalidate_caches()
        from huddle.browser.speaker import PageSpeaker

        vars(pygame)["surfarray"] = import_module("pygame.surfarray")  # it found no numpy when it started
        self.app.speaker = speaker = PageSpeaker()
        self.browser.server, self.app.complete = server, True
        self._chores = chain(_load_ahead(), speaker.learn_all())
        if enter := self.app.waiting:
            self.app.waiting = None
            enter()

    def _activate(self, number: int) -> list[Event]:
        """A screen reader chose a control: tap it, or if it is out of sight, focus it and press Enter."""
        ui, target = self.app.ui, self.browser.reader.targets.get(number)
        if target is None:
            return []
        if target.visible.contains(target.box.centre):
            x, y = (n * ui.scale for n in target.box.centre)
            return [events.pointer(self.browser.window().size, phase, x, y, 0, 0) for phase in ("down", "up")]
        with ui.layer(target.layer):
            ui.set_focus(ui.hands[0], target.key)
        return events.key("Enter", True) + events.key("Enter", False)

    def _fetch_font(self) -> None:
        """One at a time, since the first may have all that the others were wanted for."""
        if typeset.ABSENT and not self._font:
            self._font = next((name for name in typeset.ABSENT if name not in self._lost_fonts), None)
            if self._font:
                call("page.fetchFont", self._font, str(typeset.FONTS))

    def _font_came(self, name: str, whole: bool) -> None:
        self._font = None
        if whole:
            typeset.forget()
            self.app.ui.motion.wake_in()
        else:
            self._lost_fonts.add(name)


def _load_ahead() -> Iterator[object]:
    """In idle frames, so that entering a room or a game waits for no import."""
    games = (f"{package}.{key}" for package in ("games", "huddle.screens") for key in registry.KEYS)
    yield from map(import_module, ("huddle.session", "net.browser.link", "huddle.screens.room", *games))
    gc.freeze()  # or a full collection would walk all that code in the middle of a frame
