"""What each short sound is made of. Good news rises, bad news falls, and things on a table knock."""

from sfx.instruments import BELL, BLOCK, BOARD, BUBBLE, DRUM, FELT, MARIMBA, PAPER, SLATE
from sfx.synth import Instrument, Note, Recipe

OFTEN = -4  # dB for the sounds that come many times a minute.


def run(instrument: Instrument, pitches: str, gap: float, at: float = 0, gain: float = 1) -> tuple[Note, ...]:
    """Notes that follow each other `gap` seconds apart."""
    return tuple(Note(at + n * gap, instrument, pitch, gain) for n, pitch in enumerate(pitches.split()))


RECIPES = {
    "tap": Recipe((Note(0, BLOCK, "C5"),), OFTEN),
    "start": Recipe(
        (*run(MARIMBA, "C4 G4 C5 E5", 0.085), *run(BELL, "G5 C6", 0.012, 0.36, 0.6), Note(0.36, FELT, "C4"))
    ),
    "tick": Recipe((Note(0, BLOCK, "G4"),), -2, climbs=True),
    "success": Recipe((*run(MARIMBA, "E4 G4", 0.055, gain=0.8), Note(0.11, BELL, "C5")), climbs=True),
    "fail": Recipe((Note(0, FELT, "F4", 0.8), Note(0.13, FELT, "D4"))),
    "turn": Recipe((Note(0, BELL, "G5", 0.8), Note(0.14, BELL, "C6")), -2),
    "join": Recipe((Note(0, BUBBLE, "G4", 0.8), *run(MARIMBA, "C5 G5", 0.09, 0.05))),
    "leave": Recipe((Note(0, MARIMBA, "G4"), Note(0.12, MARIMBA, "C4", 0.8))),
    "chat": Recipe((Note(0, BUBBLE, "E5", 0.7), Note(0.07, BUBBLE, "A5")), OFTEN),
    "piece": Recipe((Note(0, BOARD, "C4"), Note(0.022, BLOCK, "G4", 0.25))),
    "stone": Recipe((Note(0, SLATE, "G6"), Note(0.002, BOARD, "G4", 0.8)), -2),
    "card": Recipe((Note(0, PAPER), Note(0.06, BOARD, "E4", 0.7)), OFTEN),
    "capture": Recipe(
        (Note(0, BLOCK, "E5", 0.8), Note(0.055, BOARD, "A3"), Note(0.055, MARIMBA, "A4", 0.45))
    ),
    "reveal": Recipe(
        (Note(0, PAPER, gain=0.4), *run(MARIMBA, "D5 E5 G5 A5", 0.04, 0.04, 0.5), Note(0.22, BELL, "D6")),
        -2,
    ),
    "hit": Recipe((Note(0, DRUM, "A3"), Note(0, BOARD, "E4", 0.5))),
    "pop": Recipe((Note(0, BUBBLE, "G5"),), OFTEN),
    "end": Recipe((*run(MARIMBA, "G5 E5 D5", 0.13), *run(BELL, "C4 G4 C5", 0.015, 0.42, 0.6))),
    "win": Recipe(
        (
            *run(MARIMBA, "G4 C5 E5 G5", 0.1),
            *run(MARIMBA, "F5 A5", 0.1, 0.5),
            *run(FELT, "C4 F4 G4", 0.25, 0.05, 0.6),
            *run(BELL, "C4 E5 G5 C6", 0.02, 0.75, 0.65),
            *run(BELL, "E6 G6 C7", 0.09, 1, 0.2),
        )
    ),
}
