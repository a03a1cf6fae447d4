"""What a frame costs on every screen, with 32 seats, confetti falling and the room playing on."""

import fnmatch
import gc
import os
import resource
import sys
from time import thread_time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")

import numpy as np
import pygame

from games import registry
from huddle.room import actions
from huddle.ui import editor
from huddle.ui.motion import Motion
from tests.gamepad import unplug_all
from tests.party import Party
from tests.scenes import CROWDS, SCENES
from tests.stand import FRAME_MS, Stand

SIZES = {"1080p": ((1920, 1080), 4), "4K": ((3840, 2160), 12)}
FRAMES = 360
ARROWS = (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_UP, pygame.K_LEFT)


def frame_times(stand: Stand, size: tuple[int, int]) -> np.ndarray:
    """Milliseconds of CPU for each frame of six seconds, from the screen's entrance on."""
    app, ui, times = stand.app, stand.ui, []
    stand.dress(size)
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
            app.effects.shower(ui)
        events = []
        if frame % 12 == 6 and not any(target.sideways for target in ui.targets):
            events.append(pygame.Event(pygame.KEYDOWN, key=ARROWS[frame // 24 % 4], mod=0, unicode=""))
        stand.now += FRAME_MS
        start = thread_time()
        app.frame(events, stand.now)
        times.append(thread_time() - start)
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


def _p99(times: np.ndarray) -> float:
    return float(np.percentile(times, 99))


def rows() -> list[tuple[str, str, str, str]]:
    """(measure, ours, peer, target), in CPU time."""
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
    return table


if __name__ == "__main__":
    if len(sys.argv) == 3:  # such as: 1080p 'chess-*'
        for name, times in measure(SIZES[sys.argv[1]][0], sys.argv[2]).items():
            print(
                f"{name:32}median {np.median(times):4.1f}  p99 {_p99(times):4.1f}  worst {times.max():4.1f}"
            )
    else:
        for row in rows():
            print("{:44}{:64}{}{}".format(*row))
