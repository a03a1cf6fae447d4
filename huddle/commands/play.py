"""`huddle`: the window and its loop."""

import gc
import os
import sys
import threading
import time
from contextlib import closing
from importlib import import_module

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from huddle import codes
from huddle.app import App
from huddle.desktop.options import Options
from huddle.desktop.platform import Desktop
from huddle.desktop.store import Store

FRAME_SECONDS = 1 / 60
_MARGIN_SECONDS = 0.003  # bots stop this long before the next frame


def run(
    options: Options,
    code: str | None,
    name: str | None,
    size: tuple[int, int] | None,
    windowed: bool,
    tv: bool,
) -> int:
    store = Store(options, code, name)
    store.log_to_file()
    sys.setswitchinterval(0.001)  # so that the network's thread and this one keep each other waiting less
    with closing(Desktop(options, store, size, windowed)) as desktop:
        if name:
            desktop.settings.name = name
            desktop.settings_changed()
        app = App(desktop, tv=tv)
        if code := code or store.profile.code:
            app.join(code)
        elif tv:
            app.join(codes.generate(), generated=True)
        _loop(app, store)
    return 0


def _loop(app: App, store: Store) -> None:
    began = due = time.perf_counter()
    app.frame(pygame.event.get(), 0)
    loader, loaded = threading.Thread(target=load_ahead, name="huddle-load", daemon=True), False
    loader.start()
    while app.running:
        while store.notes:
            app.effects.toast(app.ui, store.notes.pop(0))
        pygame.display.set_allow_screensaver(app.room is None)
        app.frame(pygame.event.get(), (time.perf_counter() - began) * 1000)
        if not (loaded or loader.is_alive()):
            loaded = True
            _finish_loading(app)
        due = max(due + FRAME_SECONDS, time.perf_counter())
        app.think(max(0.001, due - time.perf_counter() - _MARGIN_SECONDS))
        time.sleep(max(0, due - time.perf_counter()))


def load_ahead() -> None:
    """While the player types, so that entering a room or a game waits for no import."""
    from games import registry

    # Each package before its modules, as the other threads import them, or the two could deadlock.
    import_module("net.desktop.link")
    for key in registry.KEYS:
        registry.game(key)
    for module in (
        "screens.room",
        "desktop.site",
        "desktop.speaker",
        *(f"screens.{k}" for k in registry.KEYS),
    ):
        import_module(f"huddle.{module}")
    import_module("pygame_gui")


def _finish_loading(app: App) -> None:
    """The part that belongs on SDL's thread."""
    from huddle.desktop.speaker import MixerSpeaker
    from huddle.ui import editor

    app.speaker = MixerSpeaker()
    editor.entry()
    gc.freeze()  # or a full collection would walk all that code in the middle of a frame
    gc.enable()
