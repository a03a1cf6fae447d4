"""All that the devices of a room agree on. Times are the room clock's milliseconds."""

from dataclasses import dataclass, field
from typing import Any, Literal

from games import registry
from games.game import Feat, Level, Memory, Refusal, Result, Seat
from games.registry import AnyGame
from huddle.room.actions import Emoji
from huddle.room.copying import replace
from net.machine import Device
from net.record import record
from net.schema import Json

Phase = Literal["lobby", "playing", "results"]


@dataclass(frozen=True)
class Player:
    id: Seat
    device: Device | None  # None for a bot
    name: str
    face: int
    colour: int
    bot: Level | None = None  # also set while a bot stands in for a person
    ready: bool = False
    connected: bool = True
    medals: tuple[int, int, int] = (0, 0, 0)

    @property
    def night(self) -> int:
        """Points on the night's leaderboard, where only finishing places count."""
        gold, silver, bronze = self.medals
        return 3 * gold + 2 * silver + bronze


@record
class ChatLine:
    seat: Seat
    name: str  # kept here, since a line outlives its seat
    text: str


@dataclass(frozen=True)
class Reaction:
    number: int
    seat: Seat | None  # None is a watcher
    emoji: Emoji


@dataclass(frozen=True)
class Notice:
    """A mishap that everyone is told of once. The same one in the same round is not news."""

    round: int
    text: str


@dataclass(frozen=True)
class Round:
    game: str
    seats: tuple[Seat, ...]
    state: Any
    dealt_at: int  # moved later by every pause
    paused_at: int | None = None
    # For each seat in the game's `waiting_on`, the round's clock from which the others need not wait.
    waiting: dict[Seat, int] = field(default_factory=dict)
    away: tuple[Seat, ...] = ()
    result: Result | None = None

    @property
    def rules(self) -> AnyGame:
        return registry.game(self.game)

    def clock(self, now: int) -> int:
        return max(0, (now if self.paused_at is None else self.paused_at) - self.dealt_at)


@dataclass(frozen=True)
class Series:
    """The night's rounds of one game."""

    rounds: int = 0
    totals: dict[Seat, int] = field(default_factory=dict)
    memory: Memory = field(default_factory=dict)
    options: dict[str, Json] = field(default_factory=dict)
    yielded: tuple[Seat, ...] = ()  # who has gone to the back of the queue for places, the latest last


@dataclass(frozen=True)
class Room:
    seed: int
    opener: Device | None = None
    present: tuple[Device, ...] = ()
    known: tuple[Device, ...] = ()  # who may come back into a locked room
    banned: tuple[Device, ...] = ()
    locked: bool = False
    code_hidden: bool = False
    restored: bool = False

    players: dict[Seat, Player] = field(default_factory=dict)  # longest seated first
    bots_added: int = 0
    pace: dict[str, int] = field(default_factory=dict)
    chat: tuple[ChatLine, ...] = ()
    chat_length: int = 0
    reactions: tuple[Reaction, ...] = ()
    notice: Notice | None = None

    votes: dict[Seat, str] = field(default_factory=dict)  # for the next game, the latest last
    playlist: tuple[str, ...] = ()
    playlist_at: int = 0  # how many of them have been dealt
    said: dict[Seat, int] = field(default_factory=dict)  # chat lines tonight
    cheers: dict[Seat, int] = field(default_factory=dict)  # reactions tonight
    records: tuple[Feat, ...] = ()
    finale: bool = False  # the closing podium is on show

    choice: str = registry.KEYS[0]
    lineup: tuple[Seat, ...] = ()
    deal_at: int | None = None
    number: int = 0  # how many rounds have been dealt
    round: Round | None = None
    series: dict[str, Series] = field(default_factory=dict)

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return "lobby"
        return "playing" if self.round.result is None else "results"

    @property
    def running(self) -> Round | None:
        return self.round if self.round and self.round.result is None else None

    @property
    def owner(self) -> Device | None:
        """Whoever opened the room, then the longest seated. A seatless opener (a TV) shares the role."""
        seated = [player.device for player in self.players.values() if player.device and player.connected]
        return self.opener if self.opener in seated or not seated else seated[0]

    @property
    def watchers(self) -> list[Device]:
        """The devices that are here with no seat."""
        seated = {player.device for player in self.players.values()}
        return [device for device in self.present if device not in seated]

    @property
    def listed_next(self) -> str | None:
        return next(iter(self.playlist[self.playlist_at :]), None)

    @property
    def rounds_played(self) -> int:
        return sum(past.rounds for past in self.series.values())

    def check_between_rounds(self) -> None:
        if self.running:
            raise Refusal("playing", "A round is being played")

    def telling(self, text: str) -> "Room":
        return replace(self, notice=Notice(self.number, text))

    def moderated_by(self, device: Device) -> bool:
        return device in (self.opener, self.owner)

    def player(self, seat: Seat) -> Player:
        if seat not in self.players:
            raise Refusal("invalid", "There is no such player")
        return self.players[seat]

    def screens(self, seats: tuple[Seat, ...]) -> dict[Seat, str]:
        return {seat: self.players[seat].device or seat for seat in seats}

    def series_of(self, game: str) -> Series:
        return self.series.get(game) or Series()

    def with_player(self, seat: Seat, **changes: Any) -> "Room":
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})

    def with_series(self, game: str, **changes: Any) -> "Room":
        return replace(self, series={**self.series, game: replace(self.series_of(game), **changes)})
