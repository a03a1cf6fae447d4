"""The toy box. Tuned bars ring at whole multiples of their pitch; blocks and stones do not."""

from sfx.synth import Instrument, Mode, Noise

MARIMBA = Instrument((Mode(1, 1, 0.1), Mode(4, 0.25, 0.028), Mode(10, 0.05, 0.008)), Noise(1200, 0.06, 0.004))
FELT = Instrument((Mode(1, 1, 0.07), Mode(2, 0.45, 0.05), Mode(3, 0.2, 0.03)), attack=0.006)
BELL = Instrument(
    # Two modes a hair apart beat slowly, as a real bell's do.
    (
        Mode(1, 1, 0.22),
        Mode(1.003, 0.25, 0.2),
        Mode(2, 0.22, 0.12),
        Mode(3, 0.08, 0.06),
        Mode(5.4, 0.04, 0.02),
    )
)
BLOCK = Instrument(
    (Mode(1, 1, 0.02), Mode(2.6, 0.3, 0.009), Mode(4.3, 0.1, 0.005)), Noise(2000, 0.12, 0.003), 0.001
)
BOARD = Instrument(
    (Mode(1, 1, 0.028), Mode(2, 0.6, 0.018), Mode(3.7, 0.4, 0.01)), Noise(1100, 0.3, 0.006), 0.001
)
SLATE = Instrument((Mode(1, 1, 0.012), Mode(1.7, 0.5, 0.007)), Noise(3500, 0.3, 0.002), 0.0007)
DRUM = Instrument(
    (Mode(1, 1, 0.06), Mode(2, 0.5, 0.04), Mode(3, 0.3, 0.025)), Noise(700, 0.4, 0.016), glide=0.6
)
BUBBLE = Instrument((Mode(1, 1, 0.03), Mode(2, 0.08, 0.015)), attack=0.004, glide=-0.45)
PAPER = Instrument(noise=Noise(2400, 1, 0.03), attack=0.035)

# The lobby's band.
KALIMBA = Instrument((Mode(1, 1, 0.42), Mode(2, 0.12, 0.2), Mode(4, 0.07, 0.04)), attack=0.004)
KEYS = Instrument((Mode(1, 1, 0.65), Mode(2, 0.2, 0.25)), attack=0.014)
BASS = Instrument((Mode(1, 1, 0.6), Mode(2, 0.45, 0.3), Mode(3, 0.18, 0.16)), attack=0.012)
SHAKER = Instrument(noise=Noise(4200, 1, 0.018), attack=0.014)
