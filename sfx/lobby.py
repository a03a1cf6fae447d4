"""The lobby's music: 32 lazily swung bars for kalimba, keys and bass, whose end rings on into their start."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise

from sfx.instruments import BASS, KALIMBA, KEYS, SHAKER
from sfx.synth import Note, Wave, mix, strike

BEAT = 0.75
BAR = 4 * BEAT
SWING = 0.58  # The share of a beat that its first eighth takes.
RING = 4  # No note lasts this many seconds.
GAIN = 0.034

# Two bass notes, then the keys from low to high.
CHORDS = {
    "C": "C3 G2 G3 B3 E4",
    "Dm": "D3 A2 A3 C4 F4",
    "Em": "E3 B2 G3 B3 D4",
    "F": "F2 C3 A3 C4 E4",
    "G": "G2 D3 G3 B3 D4",
    "Am": "A2 E3 G3 C4 E4",
}

# A line is four bars: their chords, and the tune in eighths. It states a theme, answers it, wanders off,
# and then nearly falls silent, so that the theme is welcome again.
SCORE = (
    ("C Am F G", "E5 . . G5 . . D5 E5 | . . C5 . . . . . | A4 . . C5 . . E5 . | D5 . . . . . . ."),
    ("C Am Dm G", "E5 . . G5 . . A5 G5 | . . E5 . . . C5 . | D5 . . F5 . E5 C5 . | D5 . . . . . G4 ."),
    ("C Em F G", "E5 . . G5 . . D5 E5 | . . B4 . . . G4 . | A4 . C5 . E5 . A5 . | G5 . . . D5 . . ."),
    ("Am F G C", "C6 . . A5 . . G5 E5 | . . A5 . . . C5 . | D5 . . E5 . D5 B4 . | C5 . . . . . . ."),
    ("F G Em Am", ". . A5 G5 A5 . C6 . | . . G5 . . . D5 . | . . G5 E5 G5 . B5 . | . . A5 . . . E5 ."),
    ("Dm Em F G", ". . F5 E5 D5 . A4 . | . . G4 . B4 . E5 . | . . C5 . E5 . G5 A5 | G5 . . . . . . ."),
    ("C F C F", ". . . . . . . . | . . . . G5 . E5 . | . . . . . . . . | . . . . A4 . C5 ."),
    ("Am F Dm G", "E5 . . . . . . . | . . . . C5 . A4 . | . . . . . . . . | . . . . . . . ."),
)
SHAKEN_BARS = range(8, 24)
BARS = 4 * len(SCORE)


def pieces(rate: int) -> Iterator[Wave]:
    """The loop, a beat at a time."""
    struck = cache(partial(strike, rate=rate))
    length = round(BARS * BAR * rate)
    edges = (round(beat * BEAT * rate) for beat in range(4 * BARS + 1))
    notes = [(round(note.at * rate), note) for note in _notes()]
    notes += [(at - length, note) for at, note in notes if at > length - RING * rate]
    for start, end in pairwise(edges):
        yield mix(
            [
                (max(at - start, 0), GAIN * gain * struck(instrument, pitch)[max(start - at, 0) : end - at])
                for at, (_, instrument, pitch, gain) in notes
                if start - RING * rate < at < end
            ],
            end - start,
        )


def _notes() -> Iterator[Note]:
    bars = (bar for chords, tune in SCORE for bar in zip(chords.split(), tune.split("|"), strict=True))
    for bar, (chord, tune) in enumerate(bars):
        times = [bar * BAR + (eighth // 2 + eighth % 2 * SWING) * BEAT for eighth in range(8)]
        root, fifth, *keys = CHORDS[chord].split()
        yield Note(times[0], BASS, root, 0.75)
        yield Note(times[4 + bar % 2], BASS, fifth, 0.5)
        for n, pitch in enumerate(keys):
            yield Note(times[2] + n * 0.025, KEYS, pitch, 0.3)
            if bar % 2:
                yield Note(times[5 + n], KEYS, pitch, 0.25)
        for eighth, pitch in enumerate(tune.split()):
            if pitch != ".":
                yield Note(times[eighth], KALIMBA, pitch, 0.7 if eighth % 2 else 0.9)
                yield Note(times[eighth] + BEAT, KALIMBA, pitch, 0.13)  # An echo stands in for a room.
            if bar in SHAKEN_BARS:
                yield Note(times[eighth], SHAKER, gain=0.07 if eighth % 4 == 2 else 0.03)
