"""The few things that a player can mean, whatever they hold."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, TypeAlias

from pygame import Event

Device = Literal["mouse", "touch", "keys", "pad"]
Phase = Literal["down", "move", "up"]


class Button(Enum):
    CONFIRM = auto()  # A, Enter, Space
    BACK = auto()  # B, Esc
    ACTION = auto()  # X, F2
    HELP = auto()  # Y, F1
    MENU = auto()  # Start, F10
    CHAT = auto()  # Select, F3
    REACT = auto()  # a stick pressed in, F9
    PREVIOUS = auto()  # left bumper, Page Up
    NEXT = auto()  # right bumper, Page Down
    PEEK = auto()  # a trigger, F4: held to see a secret on a shared screen
    ERASE = auto()  # Backspace
    CYCLE = auto()  # Tab
    CYCLE_BACK = auto()  # Shift+Tab


# On a gamepad, and on a keyboard.
NAMES = {
    Button.CONFIRM: ("A", "Enter"),
    Button.ACTION: ("X", "F2"),
    Button.BACK: ("B", "Esc"),
    Button.ERASE: ("", "Backspace"),
    Button.PREVIOUS: ("LB", "PgUp"),
    Button.NEXT: ("RB", "PgDn"),
    Button.PEEK: ("RT", "F4"),
    Button.HELP: ("Y", "F1"),
    Button.CHAT: ("Select", "F3"),
    Button.MENU: ("Start", "F10"),
    Button.REACT: ("LS", "F9"),
}


@dataclass(eq=False)
class Hand:
    """One player's controls on this device. Slot 0 has the mouse, touch, the keyboard and the first pad."""

    slot: int
    device: Device = "mouse"  # the one last used
    seat: str | None = None
    colour: tuple[int, int, int] | None = None  # of its cursor, where several share the screen
    held: set[Button] = field(default_factory=set)
    stick: tuple[float, float] = (0, 0)
    arrows: set[tuple[int, int]] = field(default_factory=set)  # the arrow keys that are down
    composing: str = ""  # what an input method has not yet made into text

    @property
    def points(self) -> bool:
        return self.device in ("mouse", "touch")


@dataclass(frozen=True)
class Press:
    hand: Hand
    button: Button
    key: Event | None = None  # for a text field, which gives keys its own meaning


@dataclass(frozen=True)
class Release:
    hand: Hand
    button: Button


@dataclass(frozen=True)
class Step:
    hand: Hand
    dx: int
    dy: int
    key: Event | None = None


@dataclass(frozen=True)
class Type:
    """Text, or with none a key that only a text field understands."""

    hand: Hand
    text: str
    key: Event | None = None


@dataclass(frozen=True)
class Pointer:
    hand: Hand
    phase: Phase
    at: tuple[float, float]  # pixels
    finger: int | None = None  # None is the mouse
    pressure: float | None = None


@dataclass(frozen=True)
class Scroll:
    hand: Hand
    lines: float


@dataclass(frozen=True)
class Drop:
    hand: Hand
    path: str


Intent: TypeAlias = Press | Release | Step | Type | Pointer | Scroll | Drop
