"""One frame of Huddle: events in, the screen's passes, pixels and sound out. It never waits."""

import logging
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Surface

from huddle.feedback import Haptics, Speaker
from huddle.input.controls import Controls
from huddle.input.intents import Intent, Pointer, Step
from huddle.platform import Platform
from huddle.screens.home import Home
from huddle.ui import cache, shapes
from huddle.ui.effects import Effects
from huddle.ui.stage import Stage
from huddle.ui.theme import PINK, theme
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.room.state import Room
    from huddle.screens.room import RoomScreen
    from net.link import Link

log = logging.getLogger(__name__)

_EXPOSING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class App:
    def __init__(self, platform: Platform, *, tv: bool = False) -> None:
        pygame.font.init()
        pygame.key.set_repeat(380, 45)
        self.platform, self.settings, self.tv = platform, platform.settings, tv
        self.controls = Controls()
        self.ui = Ui(self.controls.hands)
        self.effects = Effects()
        self.speaker = Speaker()
        self.home = Home(self)
        self.room: RoomScreen | None = None
        self.running = True
        self._haptics = Haptics(self.controls.pads, platform)
        self._stage = Stage()
        self._backdrop = Surface((1, 1))
        self._dressed_for: object = None

    def enter(self, link: "Link[Room]", code: str | None) -> None:
        # The rules load now, and not before the home screen.
        from huddle.screens.room import RoomScreen

        self.controls.pads.forget_unplugged()
        self.room = RoomScreen(self, link, code)
        self.ui.motion.wake_in()

    def join(self, code: str, *, generated: bool = False) -> None:
        self.enter(self.platform.connect(code, generated), code)

    def play_alone(self) -> None:
        from huddle.session import MACHINE
        from net.solo import SoloLink

        self.enter(SoloLink(MACHINE), None)

    def leave(self) -> None:
        if self.room:
            self.room.leave()
            self.platform.left()
        self.room = None
        self.ui.motion.wake_in()

    def frame(self, events: list[Event], now: float) -> None:
        """`now` is in milliseconds. A frame in which nothing happened costs next to nothing."""
        ui = self.ui
        events = [event for event in events if not self._own(event)]
        window = self.platform.window()
        stale = self._dress(window)
        stale |= self.room is not None and self.room.poll()
        pads = self.controls.pads
        pads.in_room = self.room is not None
        for intent in self.controls.translate(events, window.size, now):
            if isinstance(intent, Pointer) and intent.phase == "move":
                ui.track(intent)
            elif stale or not (isinstance(intent, Step) and ui.steer(intent)):
                self._pass(now, intent)
            stale = True
        while pads.news:
            self.effects.toast(ui, pads.news.pop(0))
        stale |= bool(events) or now >= ui.motion.due
        if stale:
            self._dress(window)
            self._pass(now)
        if stale or self.effects.falling:
            confetti = self.effects.confetti(ui.scale, now)
            changed = self._stage.paint(window, self._backdrop, ui.items, ui.damage, confetti)
            self.platform.present(changed, ui)
        self._answer(now)

    def think(self, seconds: float) -> None:
        """Spend what is left of a frame on bots, and on sounds that are yet to be made."""
        self.speaker.prepare()
        if self.room:
            self.room.bots.step(seconds)

    def _own(self, event: Event) -> bool:
        if event.type == pygame.QUIT:
            self.running = False
        elif event.type in _EXPOSING:
            self._dressed_for = None
        return self.platform.handle(event)

    def _dress(self, window: Surface) -> bool:
        """Follow the window and the settings. True if they changed."""
        ui, settings = self.ui, self.settings
        ui.motion.reduced, ui.text_scale = settings.reduced_motion, 1.2 if settings.large_text else 1
        wanted = window, window.size, self.platform.density, theme(settings.accent, settings.dark)
        if wanted == self._dressed_for:
            return False
        self._dressed_for, ui.theme = wanted, wanted[-1]
        ui.resize(window.size, self.platform.density)
        cache.fit_budget(window.size)
        self._backdrop = shapes.backdrop(window.size, ui.theme.glow, ui.theme.edge)
        return True

    def _pass(self, now: float, intent: Intent | None = None) -> None:
        ui, screen = self.ui, self.room or self.home
        ui.begin(now, intent)
        try:
            screen.draw(ui)
        except Exception:
            log.exception("A screen failed")
            self.effects.toast(ui, "Sorry, something went wrong on this screen. The room goes on.", PINK)
            screen.recover()
        ui.keyboards.draw(ui)
        ui.end()
        self.effects.draw_toasts(ui)

    def _answer(self, now: float) -> None:
        ui, settings = self.ui, self.settings
        volume = 0 if settings.muted else (settings.volume / 10) ** 2
        for name, step in dict.fromkeys(ui.sounds):
            self.speaker.play(name, step, volume)
        self.speaker.hum(volume if settings.music and self.room and self.room.waiting else 0)
        for hand, pattern in ui.haptics if settings.rumble else ():
            self._haptics.start(hand, pattern, now)
        self._haptics.step(now)
        ui.sounds, ui.haptics, ui.announcements, ui.damage = [], [], [], []
