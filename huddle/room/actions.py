"""What can be done to a room, whatever the game."""

from dataclasses import dataclass
from typing import ClassVar

from games import registry
from games.game import Action, Level, Refusal, Seat, check_range
from games.text import checked
from huddle.room.limits import FACES, MAX_CHAT, MAX_NAME, MAX_SEATS
from net.schema import Json


@dataclass(frozen=True)
class Rename(Action):
    type: ClassVar[str] = "rename"
    name: str
    face: int | None = None

    def __post_init__(self) -> None:
        checked(self.name, "A name", MAX_NAME)
        check_range("face", self.face or 0, 0, FACES - 1)


@dataclass(frozen=True)
class Join(Rename):
    """Take the seat that the intent names, or return to it."""

    type: ClassVar[str] = "join"


@dataclass(frozen=True)
class Leave(Action):
    type: ClassVar[str] = "leave"


@dataclass(frozen=True)
class Ready(Action):
    """During a round, this asks to be dealt in."""

    type: ClassVar[str] = "ready"
    ready: bool = True


@dataclass(frozen=True)
class Chat(Action):
    type: ClassVar[str] = "chat"
    text: str

    def __post_init__(self) -> None:
        checked(self.text, "A chat line", MAX_CHAT)


@dataclass(frozen=True)
class AddBot(Action):
    type: ClassVar[str] = "addBot"
    level: Level = "medium"


@dataclass(frozen=True)
class RemoveBot(Action):
    type: ClassVar[str] = "removeBot"
    seat: Seat


@dataclass(frozen=True)
class Choose(Action):
    """Put a game in the picker, which leads from the results to the lobby. None keeps what the room has."""

    type: ClassVar[str] = "choose"
    game: str | None = None
    options: dict[str, Json] | None = None

    def __post_init__(self) -> None:
        if self.game is not None and self.game not in registry.KEYS:
            raise Refusal("invalid", "The games are " + ", ".join(registry.KEYS))


@dataclass(frozen=True)
class Start(Choose):
    type: ClassVar[str] = "start"


@dataclass(frozen=True)
class Lineup(Action):
    """Who sits at the next board, first mover first. With none named, the seats rotate."""

    type: ClassVar[str] = "lineup"
    seats: tuple[Seat, ...]

    def __post_init__(self) -> None:
        if len(self.seats) > MAX_SEATS or len(set(self.seats)) < len(self.seats):
            raise Refusal("invalid", "Name each player once")


@dataclass(frozen=True)
class Pause(Action):
    type: ClassVar[str] = "pause"


@dataclass(frozen=True)
class Resume(Action):
    type: ClassVar[str] = "resume"


@dataclass(frozen=True)
class Skip(Action):
    type: ClassVar[str] = "skip"
    seat: Seat


@dataclass(frozen=True)
class HandToBot(Action):
    type: ClassVar[str] = "handToBot"
    seat: Seat


@dataclass(frozen=True)
class EndRound(Action):
    type: ClassVar[str] = "endRound"


@dataclass(frozen=True)
class Lock(Action):
    type: ClassVar[str] = "lock"
    locked: bool = True


@dataclass(frozen=True)
class HideCode(Action):
    type: ClassVar[str] = "hideCode"
    hidden: bool = True


@dataclass(frozen=True)
class Remove(Action):
    type: ClassVar[str] = "remove"
    seat: Seat
