"""What a frame costs on every screen, with 32 seats, confetti falling and the room playing on."""

import fnmatch
import gc
import logging
import os
import resource
import sys
from time import perf_counter, sleep, thread_time
from unittest.mock import patch

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")

import numpy as np
import pygame

from games import registry
from huddle.desktop.window import Window
from huddle.room import actions
from huddle.ui import editor
from huddle.ui.motion import Motion
from tests.desk import display
from tests.gamepad import unplug_all
from tests.party import Party
from tests.scenes import CROWDS, SCENES
from tests.stand import FRAME_MS, Stand

SIZES = {"1080p": ((1920, 1080), 4), "4K": ((3840, 2160), 12)}
FRAMES = 360
BUSIEST = ("tiles-laying", "go-marking", "categories-voting", "boggle-pads", "players", "chess-how-to")
ARROWS = (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_UP, pygame.K_LEFT)


class _Crashes(logging.Handler):
    """Huddle outlives a crash, but the times of a crashed screen mean nothing."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            raise SystemExit(self.format(record))


logging.getLogger("huddle").addHandler(_Crashes())


def frame_times(stand: Stand, size: tuple[int, int], *, live: bool = False) -> np.ndarray:
    """Milliseconds for each frame of six seconds, from the screen's entrance on.

    They are of CPU, or if `live` by the wall clock, with the frames as far apart as a player's.
    """
    clock = perf_counter if live else thread_time
    app, ui, times = stand.app, stand.ui, []
    stand.dress(size, reduced_motion=False)
    ui.motion, stand.frozen = Motion(), False
    editor.entry()
    gc.collect()
    gc.freeze()  # as the window's loop does, once it has loaded
    for frame in range(FRAMES):
        if stand.party:
            stand.party.wait(round(FRAME_MS))
            if frame % 15 == 14:
                stand.party.play(1, seed=frame, pace=0)
        if frame % 120 == 0:
            ui.motion.now = stand.now  # which is otherwise that of the last pass
            app.effects.shower(ui)
        events = []
        if frame % 12 == 6 and not any(target.sideways for target in ui.targets):
            events.append(pygame.Event(pygame.KEYDOWN, key=ARROWS[frame // 24 % 4], mod=0, unicode=""))
        stand.now += FRAME_MS
        start = clock()
        app.frame(events, stand.now)
        times.append(clock() - start)
        if live:
            pygame.event.pump()
            sleep(max(0, FRAME_MS / 1000 - times[-1]))
    gc.unfreeze()
    unplug_all()
    return np.array(times) * 1000


def thinking_times(key: str) -> np.ndarray:
    """Milliseconds by which hard bots overrun the millisecond that a busy frame leaves them."""
    party = Party("Mara")
    for _ in range(min(8, registry.game(key).max_seats) - 1):
        party.do(party.seats[0], actions.AddBot("hard"))
    party.start(key)
    stand, times = Stand(party), []
    for frame in range(3 * FRAMES):
        party.wait(round(FRAME_MS))
        if frame % 120 == 0 and party.seats[0] in party.view().stalls_at:
            party.play(1, seed=frame, pace=0)
        stand.now += FRAME_MS
        stand.app.frame([], stand.now)
        start = thread_time()
        stand.app.think(0.001)
        times.append(thread_time() - start - 0.001)
    return np.array(times).clip(0) * 1000


def measure(size: tuple[int, int], pattern: str = "*") -> dict[str, np.ndarray]:
    times = {}
    for name in fnmatch.filter(SCENES, pattern):
        times[name] = frame_times(SCENES[name](CROWDS[32]), size)
        gc.collect()  # or the last scene's window would count towards the next one's memory
    return times


def measure_in_a_window() -> dict[str, np.ndarray]:
    """Under Xvfb at 1080p, until the X server has the frame."""
    size, times = SIZES["1080p"][0], {}
    pygame.display.quit()
    with display(size) as env, patch.dict(os.environ, env):
        window = Window(None, fullscreen=True, monitor=0)
        for name in BUSIEST:
            stand = SCENES[name](CROWDS[32])
            stand.platform.window = lambda: window.surface
            stand.platform.present = lambda changed, ui: changed and window.show(changed)
            times[name] = frame_times(stand, size, live=True)
        pygame.display.quit()
    return times


def _p99(times: np.ndarray) -> float:
    return float(np.percentile(times, 99))


def rows() -> list[tuple[str, str, str, str]]:
    """(measure, ours, peer, target), in CPU time but for the real window."""
    table = []
    for label, (size, target) in SIZES.items():
        scenes = measure(size)
        worst = max(scenes, key=lambda name: _p99(scenes[name]))
        within = sum(_p99(times) <= target for times in scenes.values())
        figure = f"{_p99(scenes[worst]):.1f} ms ({worst}); {within} of {len(scenes)} screens within"
        table.append((f"Frame p99 at {label}, slowest screen", figure, "", f"{target} ms"))
        every = np.concatenate(list(scenes.values()))
        figure = f"{np.median(every):.1f} ms, {_p99(every):.1f} ms, {every.max():.0f} ms"
        table.append((f"All frames at {label}: median, p99, worst", figure, "", ""))
        if label == "1080p":
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
                2**20 if sys.platform == "darwin" else 2**10
            )
            table.append(("Peak memory over every screen at 1080p", f"{peak:.0f} MB", "", "200 MB"))
    bots = {key: _p99(thinking_times(key)) for key in registry.KEYS if registry.game(key).has_bots}
    slowest = max(bots, key=bots.__getitem__)
    table.append(("Bots' overrun of a frame, p99", f"{bots[slowest]:.1f} ms ({slowest})", "", ""))
    scenes = measure_in_a_window()
    worst, every = max(scenes, key=lambda name: _p99(scenes[name])), np.concatenate(list(scenes.values()))
    figure = f"{_p99(scenes[worst]):.1f} ms ({worst}); median {np.median(every):.1f} ms"
    table.append(
        (f"Frame p99 in a real 1080p window, slowest of {len(scenes)} busy screens", figure, "", "4 ms")
    )
    return table


if __name__ == "__main__":
    if len(sys.argv) > 1:  # such as: 1080p 'chess-*', or: window
        where, *pattern = sys.argv[1:]
        scenes = measure_in_a_window() if where == "window" else measure(SIZES[where][0], *pattern)
        for name, times in scenes.items():
            print(
                f"{name:32}median {np.median(times):4.1f}  p99 {_p99(times):4.1f}  worst {times.max():4.1f}"
            )
    else:
        for row in rows():
            print("{:44}{:64}{}{}".format(*row))
