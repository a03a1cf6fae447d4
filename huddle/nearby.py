"""Rooms on the same network: what a desktop says of its own, what it makes of others', and knocking."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from games.game import Refusal
from games.text import checked
from huddle.codes import code_words
from huddle.room.limits import FACES, MAX_NAME, MAX_SEATS

if TYPE_CHECKING:
    from huddle.room.view import RoomView
    from net.knock import Caller, Stage

CHECK_WORDS = 3
MAX_DOORS = 8  # of one room


@dataclass(frozen=True)
class NearbyRoom:
    tag: str
    owner: str  # empty while nobody is seated
    face: int
    players: int
    playing: bool
    locked: bool
    doors: tuple["Doorway", ...]  # the owner's first

    @property
    def title(self) -> str:
        return f"{self.owner}'s room" if self.owner else "A new room"


@dataclass(frozen=True)
class Doorway:
    """One desktop in a room."""

    url: str
    keeper: str  # who sits at it; empty for a TV


@dataclass(frozen=True)
class Visit:
    """How our knock is going."""

    door: Doorway
    stage: "Stage" = "calling"
    check: int | None = None
    code: str | None = None


class Neighbourhood(ABC):
    """A platform's view of its network. No call waits, and every change causes a frame."""

    rooms: tuple[NearbyRoom, ...] = ()
    visit: Visit | None = None

    @abstractmethod
    def browse(self, wanted: bool) -> None:
        """Keep `rooms` up to date, or stop and hold no socket."""

    @abstractmethod
    def knock(self, door: Doorway, name: str, face: int) -> None:
        """Start a `visit`."""

    @abstractmethod
    def give_up(self) -> None:
        """End the `visit`."""

    @abstractmethod
    def attend(self, room: "RoomView") -> "tuple[Caller, ...]":
        """Announce the room that this device is in, and say who is at its door."""

    @abstractmethod
    def decide(self, caller: "Caller", admit: bool) -> bool:
        """False if the caller has gone."""


def check_words(check: int) -> tuple[str, ...]:
    words = code_words()
    return tuple(words[check // len(words) ** place % len(words)] for place in range(CHECK_WORDS))


def printable(text: str, limit: int = MAX_NAME) -> str:
    """A stranger's text if a player could have typed it, and otherwise nothing."""
    try:
        return checked(text, "It", limit)
    except Refusal:
        return ""


def announcement(view: "RoomView") -> dict[str, str]:
    """For anyone on the network to read. Neither the code nor the room's seed has a part in it."""
    room = view.public
    seated = [player for player in room.players.values() if player.connected]
    owner = next((player for player in seated if player.device == room.owner), None)
    keeper = next((player for player in seated if player.device == view.device), None)
    return {
        # All its desktops agree on the longest present device, and that is in no other room.
        "room": sha256("".join(room.present[:1]).encode()).hexdigest()[:16],
        "owner": owner.name if owner else "",
        "face": str(owner.face if owner else 0),
        "players": str(len(seated)),
        "playing": str(int(view.phase == "playing")),
        "locked": str(int(room.locked)),
        "keeper": keeper.name if keeper else "",
        "moderates": str(int(view.moderates)),
    }


def listed(announcements: Iterable[tuple[str, Mapping[str, str]]]) -> tuple[NearbyRoom, ...]:
    """One entry a room, from each desktop's URL and what it says, which may be anything."""
    desktops: dict[str, list[tuple[str, Mapping[str, str]]]] = {}
    for url, said in sorted(announcements, key=lambda each: (each[1].get("moderates") != "1", each[0])):
        if tag := said.get("room"):
            desktops.setdefault(tag, []).append((url, said))
    rooms = [_room(tag, found[:MAX_DOORS]) for tag, found in desktops.items()]
    return tuple(sorted(rooms, key=lambda room: (room.owner.casefold(), room.tag)))


def _room(tag: str, desktops: list[tuple[str, Mapping[str, str]]]) -> NearbyRoom:
    said = desktops[0][1]
    return NearbyRoom(
        tag,
        printable(said.get("owner", "")),
        _number(said.get("face", ""), FACES - 1),
        _number(said.get("players", ""), MAX_SEATS),
        said.get("playing") == "1",
        said.get("locked") == "1",
        tuple(Doorway(url, printable(each.get("keeper", ""))) for url, each in desktops),
    )


def _number(text: str, most: int) -> int:
    return next((number for number in range(most + 1) if str(number) == text), 0)
