"""Sound through SDL's mixer. With no audio device it is silent."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pygame
from numpy.typing import NDArray

import sfx
from huddle.feedback import Speaker

CHANNELS = 16  # the first is the music's
MUSIC_PEAK = 0.1
_SHARE = 0.7  # of the headroom, that one sound may take


class MixerSpeaker(Speaker):
    def __init__(self) -> None:
        self._sounds: dict[tuple[str, int], tuple[bytes, float]] = {}  # with their peaks
        self._peaks: dict[int, float] = {}  # of what each channel last played
        self._unmade = [name for name in sfx.NAMES if name != "lobby"]
        self._pieces: Iterator[NDArray[np.int16]] | None = None
        self._rate = 0
        with suppress(pygame.error):
            pygame.mixer.init(44_100, -16, 1, 512, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
            pygame.mixer.set_num_channels(CHANNELS)
            pygame.mixer.set_reserved(1)
            self._rate = (pygame.mixer.get_init() or (0,))[0]

    def prepare(self) -> None:
        if self._rate and self._unmade:
            self._sound(self._unmade.pop(), 0)

    def play(self, name: str, step: int, volume: float) -> None:
        """More quietly if it must be, so that all that is sounding cannot add up to clipping."""
        if not (self._rate and volume):
            return
        self._peaks = {index: peak for index, peak in self._peaks.items() if pygame.Channel(index).get_busy()}
        if free := set(range(1, CHANNELS)) - self._peaks.keys():
            samples, peak = self._sound(name, step)
            sound = pygame.Sound(buffer=samples)
            sound.set_volume(min(volume, _SHARE * (1 - MUSIC_PEAK - sum(self._peaks.values())) / peak))
            pygame.Channel(min(free)).play(sound)
            self._peaks[min(free)] = peak * sound.get_volume()

    def _sound(self, name: str, step: int) -> tuple[bytes, float]:
        key = name, min(max(step, 0), sfx.MAX_STEP)
        if key not in self._sounds:
            samples = sfx.render(name, self._rate, step)
            self._sounds[key] = samples.tobytes(), float(np.abs(samples).max()) / 32768
        return self._sounds[key]

    def hum(self, volume: float) -> None:
        """It stays a piece ahead of the mixer."""
        if not self._rate or not (volume or self._pieces):
            return
        channel = pygame.Channel(0)
        level = channel.get_volume() if self._pieces else 0
        level = min(volume, level + 0.02) if level < volume else max(volume, level - 0.04)
        if not level and not volume:
            channel.stop()
            self._pieces = None
            return
        if channel.get_queue() is None:
            piece = next(self._pieces or iter(()), None)
            if piece is None:
                self._pieces = sfx.lobby_pieces(self._rate)
                piece = next(self._pieces)
            channel.queue(pygame.Sound(buffer=piece.tobytes()))
        channel.set_volume(level)
