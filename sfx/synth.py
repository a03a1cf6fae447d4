"""The synthesizer. Every sound is something struck: a few dying sine waves, and a puff of noise."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}  # The key is C major.
PENTATONIC = "CDEGA"  # No two of these clash, so a sound that climbs them stays sweet.
LOUDNESS = -20  # dB of full scale, over a sound's loudest WINDOW. It leaves room for several at once.
WINDOW = 0.1  # Seconds. The ear sums about this long.
LIFETIME = 6  # Decay times until a wave is over, 52 dB down.
GLIDE_TIME = 0.008
CLIMB_LOSS = 0.4  # dB for each step up the scale, because the ear favours high notes.


class Mode(NamedTuple):
    """One way in which a body rings. `decay` is the seconds that it takes to fall to 1/e."""

    ratio: float
    gain: float
    decay: float


class Noise(NamedTuple):
    """A band about an octave wide."""

    hertz: float
    gain: float
    decay: float


@dataclass(frozen=True)
class Instrument:
    modes: tuple[Mode, ...] = ()
    noise: Noise | None = None
    attack: float = 0.002
    glide: float = 0  # How far off it starts, as a share of its pitch: drums fall and bubbles rise.


class Note(NamedTuple):
    at: float
    instrument: Instrument
    pitch: str = "C4"
    gain: float = 1


@dataclass(frozen=True)
class Recipe:
    notes: tuple[Note, ...]
    level: float = 0  # dB from LOUDNESS.
    climbs: bool = False


def play(recipe: Recipe, rate: int, step: int) -> Wave:
    level = LOUDNESS + recipe.level - (CLIMB_LOSS * step if recipe.climbs else 0)
    parts = []
    for note in recipe.notes:
        pitch = raised(note.pitch, step) if recipe.climbs else note.pitch
        parts.append((round(note.at * rate), note.gain * strike(note.instrument, pitch, rate)))
    wave = mix(parts, max(start + len(part) for start, part in parts))
    wave *= 10 ** (level / 20) / _loudest(wave, rate)
    return wave


def raised(pitch: str, steps: int) -> str:
    octave, degree = divmod(int(pitch[1]) * 5 + PENTATONIC.index(pitch[0]) + steps, 5)
    return f"{PENTATONIC[degree]}{octave}"


def hertz(pitch: str) -> float:
    return 440 * 2 ** (int(pitch[1]) - 4 + (SEMITONES[pitch[0]] - 9) / 12)


def strike(instrument: Instrument, pitch: str, rate: int) -> Wave:
    """One note, from silence to silence."""
    layers = [
        _ring(mode, hertz(pitch), instrument.glide, rate)
        for mode in instrument.modes
        if mode.ratio * hertz(pitch) < 0.45 * rate  # Higher ones would alias.
    ]
    if instrument.noise:
        layers.append(_puff(instrument.noise, rate))
    wave = mix([(0, layer) for layer in layers], max(map(len, layers)))
    rise = np.sin(np.linspace(0, np.pi / 2, round(instrument.attack * rate))) ** 2
    wave[: len(rise)] *= rise
    return wave


def mix(parts: list[tuple[int, Wave]], length: int) -> Wave:
    """The sum of waves, each with the sample where it starts."""
    total = np.zeros(length, np.float32)
    for start, wave in parts:
        total[start : start + len(wave)] += wave
    return total


def to_int16(wave: Wave) -> NDArray[np.int16]:
    return np.rint(wave * 32767).astype(np.int16)


def _ring(mode: Mode, fundamental: float, glide: float, rate: int) -> Wave:
    time, envelope = _dying(mode.decay, rate)
    if glide:
        time -= glide * GLIDE_TIME * np.expm1(-time / GLIDE_TIME)
    envelope *= mode.gain * np.sin(2 * np.pi * mode.ratio * fundamental * time)
    return envelope


def _puff(noise: Noise, rate: int) -> Wave:
    _, envelope = _dying(noise.decay, rate)
    size = 1 << len(envelope).bit_length()
    bins = np.arange(size // 2 + 1)
    band = np.exp(-2 * np.log2((bins * rate / size + 1) / noise.hertz) ** 2)
    scattered = np.exp(1e4j * np.sin(bins))  # Phases as good as random, without loading numpy.random.
    hiss = np.fft.irfft(band * scattered)[: len(envelope)]
    envelope *= noise.gain * hiss / hiss.std()
    return envelope


def _dying(decay: float, rate: int) -> tuple[Wave, Wave]:
    """The times of a wave's samples, and an exponential envelope that lands on zero."""
    time = np.arange(round(LIFETIME * decay * rate), dtype=np.float32) / np.float32(rate)
    envelope = np.exp(-time / np.float32(decay))
    return time, envelope - envelope[-1]


def _loudest(wave: Wave, rate: int) -> float:
    size = round(WINDOW * rate)
    energy = np.cumsum(np.pad(wave, size) ** 2, dtype=np.float64)
    return float(np.sqrt((energy[size:] - energy[:-size]).max() / size))
