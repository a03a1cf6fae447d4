"""Sound through Web Audio, which plays on through a long frame. SDL's mixer would stutter."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import sfx
from huddle.feedback import Speaker
from net.browser.page import call

RATE = 32_000
AHEAD_SECONDS = 0.5


class PageSpeaker(Speaker):
    def __init__(self) -> None:
        self._sent: set[str] = set()
        self._loop: Iterator[NDArray[np.int16]] = iter(())
        self._humming = 0.0

    def learn_all(self) -> Iterator[object]:
        """A sound at each step."""
        return (self._learn(name) for name in sfx.NAMES if name != "lobby")

    def _learn(self, name: str, step: int = 0) -> str:
        if (key := f"{name} {min(step, sfx.MAX_STEP)}") not in self._sent:
            self._sent.add(key)
            call("sound.learn", key, sfx.render(name, RATE, step).tobytes(), RATE)
        return key

    def play(self, name: str, step: int, volume: float) -> None:
        if volume:
            call("sound.play", self._learn(name, step), volume)

    def hum(self, volume: float) -> None:
        if not (volume or self._humming):
            return
        self._humming, queued = volume, call("sound.hum", volume)
        if not volume:
            self._loop = iter(())
        elif queued is not None and queued < AHEAD_SECONDS:
            if (piece := next(self._loop, None)) is None:
                self._loop = sfx.lobby_pieces(RATE)
                piece = next(self._loop)
            call("sound.queue", piece.tobytes(), RATE)
