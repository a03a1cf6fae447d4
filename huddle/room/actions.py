"""What can be done to a room, whatever the game."""

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from games import registry
from games.game import Action, Level, Refusal, Seat, check_range
from games.text import checked
from huddle.room.limits import COLOURS, FACES, MAX_CHAT, MAX_NAME, MAX_PLAYLIST, MAX_SEATS
from net.schema import Json

Emoji = Literal["laugh", "love", "wow", "cry", "fire", "party"]
EMOJI: tuple[Emoji, ...] = get_args(Emoji)


def _check_game(key: str) -> None:
    if key not in registry.KEYS:
        raise Refusal("invalid", "The games are " + ", ".join(registry.KEYS))


@dataclass(frozen=True)
class Rename(Action):
    type: ClassVar[str] = "rename"
    name: str
    face: int | None = None
    colour: int | None = None

    def __post_init__(self) -> None:
        checked(self.name, "A name", MAX_NAME)
        check_range("face", self.face or 0, 0, FACES - 1)
        check_range("colour", self.colour or 0, 0, COLOURS - 1)


@dataclass(frozen=True)
class Join(Rename):
    """Take the seat that the intent names, or return to it."""

    type: ClassVar[str] = "join"


@dataclass(frozen=True)
class Leave(Action):
    type: ClassVar[str] = "leave"


@dataclass(frozen=True)
class StepAway(Action):
    """Keep the seat, but have nobody wait for it until the next Join."""

    type: ClassVar[str] = "stepAway"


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
        if self.game is not None:
            _check_game(self.game)


@dataclass(frozen=True)
class Start(Choose):
    type: ClassVar[str] = "start"


@dataclass(frozen=True)
class Vote(Action):
    type: ClassVar[str] = "vote"
    game: str

    def __post_init__(self) -> None:
        _check_game(self.game)


@dataclass(frozen=True)
class Playlist(Action):
    """The games to come, in order. After each round the next is in the picker."""

    type: ClassVar[str] = "playlist"
    games: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(self.games) > MAX_PLAYLIST:
            raise Refusal("invalid", f"A playlist holds at most {MAX_PLAYLIST} games")
        for game in self.games:
            _check_game(game)


@dataclass(frozen=True)
class React(Action):
    type: ClassVar[str] = "react"
    emoji: Emoji


@dataclass(frozen=True)
class EndNight(Action):
    """Show the closing podium."""

    type: ClassVar[str] = "endNight"


@dataclass(frozen=True)
class NewNight(Action):
    """Wipe the scores, medals and awards."""

    type: ClassVar[str] = "newNight"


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
class Stuck(Action):
    """From the host, for a bot that has crashed."""

    type: ClassVar[str] = "stuck"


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
    """`seat` may also be the first seat of a device that only watches."""

    type: ClassVar[str] = "remove"
    seat: Seat
