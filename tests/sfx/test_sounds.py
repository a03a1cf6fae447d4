from functools import cache

import numpy as np
import pytest

import sfx

RATES = (22050, 44100, 48000)
SHORT = [(name, 0) for name in sfx.NAMES if name != "lobby"]
SHORT += [(name, step) for name in ("success", "tick") for step in (1, 5, sfx.MAX_STEP)]
C_MAJOR = np.array([0, 2, 4, 5, 7, 9, 11, 12])

pytestmark = pytest.mark.parametrize("rate", RATES)


@cache
def sound(name, rate, step=0):
    samples = sfx.render(name, rate, step)
    assert samples.dtype == np.int16 and samples.ndim == 1
    return samples / np.float32(32768)


def spectrum(wave, rate):
    size = max(len(wave), rate)
    return np.fft.rfftfreq(size, 1 / rate), np.abs(np.fft.rfft(wave, size)) ** 2


def semitones(hertz):
    """Above middle C."""
    return 12 * np.log2(hertz / 440) + 9


def strongest(wave, rate):
    hertz, power = spectrum(wave, rate)
    return semitones(hertz[power.argmax()])


def off_key(pitches):
    return np.abs(np.asarray(pitches)[..., None] % 12 - C_MAJOR).min(axis=-1)


def loudness(wave, rate):
    """The loudest tenth of a second in dB, A-weighted (IEC 61672), which the synthesizer does not do."""
    wave = np.pad(wave, rate // 10)
    f2 = np.fft.rfftfreq(len(wave), 1 / rate) ** 2
    poles = (f2 + 20.6**2) * np.sqrt((f2 + 107.7**2) * (f2 + 737.9**2)) * (f2 + 12194**2)
    heard = np.fft.irfft(np.fft.rfft(wave) * 1.259 * 12194**2 * f2**2 / poles)
    energy = np.cumsum(heard**2)
    return 10 * np.log10((energy[rate // 10 :] - energy[: -(rate // 10)]).max() / (rate // 10))


@pytest.mark.parametrize(("name", "step"), [*SHORT, ("lobby", 0)])
def test_no_clipping_and_no_dc(name, step, rate):
    wave = sound(name, rate, step)
    assert 0.05 < np.abs(wave).max() < 0.8
    assert np.abs(np.diff(wave)).max() < 0.8  # An overflow would wrap around.
    assert abs(wave.mean()) < 0.001


@pytest.mark.parametrize(("name", "step"), SHORT)
def test_from_silence_to_silence(name, step, rate):
    wave = sound(name, rate, step)
    assert wave[0] == wave[-1] == 0
    assert np.abs(wave[:3]).max() < 0.02
    assert np.abs(wave[-rate // 500 :]).max() < 0.001
    assert len(wave) < 3 * rate


def test_even_loudness(rate):
    levels = np.array([loudness(sound(name, rate, step), rate) for name, step in SHORT])
    assert np.abs(levels + 24).max() < 3.5


@pytest.mark.parametrize(("name", "step"), SHORT)
def test_in_key(name, step, rate):
    assert off_key(strongest(sound(name, rate, step), rate)) < 0.5


@pytest.mark.parametrize("name", ["start", "success", "fail", "turn", "leave", "end", "win", "lobby"])
def test_every_note_of_a_tune_is_in_key(name, rate):
    hertz, power = spectrum(sound(name, rate), rate)
    assert power[1:][off_key(semitones(hertz[1:])) < 0.5].sum() > 0.9 * power.sum()


@pytest.mark.parametrize("name", ["success", "tick"])
def test_steps_climb_two_octaves_and_stop(name, rate):
    pitches = [strongest(sound(name, rate, step), rate) for step in range(sfx.MAX_STEP + 1)]
    assert np.diff(pitches).min() > 1.5
    assert pitches[-1] - pitches[0] == pytest.approx(24, abs=0.2)
    assert np.array_equal(sound(name, rate, 99), sound(name, rate, sfx.MAX_STEP))
    assert np.array_equal(sound(name, rate, -1), sound(name, rate))


def test_other_sounds_ignore_the_step(rate):
    assert np.array_equal(sound("fail", rate, 4), sound("fail", rate))


def test_the_lobby_is_long_quiet_and_never_silent(rate):
    wave = sound("lobby", rate)
    assert len(wave) == 96 * rate
    assert wave.reshape(-1, rate).std(axis=1).min() > 0.002
    assert loudness(wave[: 24 * rate], rate) < loudness(sound("turn", rate), rate) - 8


def test_the_lobby_has_no_seam_at_its_end_or_between_pieces(rate):
    pieces = [piece.astype(int) for piece in sfx.lobby_pieces(rate)]
    for before, after in zip(pieces, pieces[1:] + pieces[:1], strict=True):
        bend = np.abs(np.diff(np.concatenate([before[-40:], after[:2]]), 2))
        assert np.abs(before[-200:]).max() > 20  # Something rings across, so a cut would show.
        assert bend[-2:].max() <= 2 * bend[:-2].max() + 2
