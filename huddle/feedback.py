"""Sound and haptics. A device without either plays on in silence."""

from huddle.input.intents import Hand
from huddle.input.pads import Pads
from huddle.platform import Platform
from huddle.ui.ui import Haptic

# Strength, then milliseconds on, off, on and so on.
PATTERNS: dict[Haptic, tuple[float, tuple[int, ...]]] = {
    "tap": (0.2, (12,)),
    "success": (0.45, (30, 50, 60)),
    "fail": (0.9, (160,)),
    "turn": (0.55, (70, 90, 70)),
    "win": (0.75, (90, 60, 90, 60, 300)),
}


class Speaker:
    """Silence, until the platform's own has loaded: sounds need numpy, and the first frame does not."""

    def prepare(self) -> None:
        """Make one more sound ahead of its first use."""

    def play(self, name: str, step: int, volume: float) -> None: ...

    def hum(self, volume: float) -> None:
        """Keep the lobby's loop going. At no volume it fades out."""


class Haptics:
    def __init__(self, pads: Pads, platform: Platform) -> None:
        self._pads, self._platform = pads, platform
        self._pulses: list[tuple[float, Hand, float, int]] = []

    def start(self, hand: Hand, name: Haptic, now: float) -> None:
        strength, pattern = PATTERNS[name]
        if hand.device == "touch":
            self._platform.vibrate(pattern)
        elif hand.device == "pad":
            for index in range(0, len(pattern), 2):
                self._pulses.append((now + sum(pattern[:index]), hand, strength, max(30, pattern[index])))

    def step(self, now: float) -> None:
        for at, hand, strength, ms in self._pulses:
            if at <= now:
                self._pads.rumble(hand, strength, strength, ms)
        self._pulses = [pulse for pulse in self._pulses if pulse[0] > now]
