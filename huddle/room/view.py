"""What one seat may know of a room. Screens and `huddle pipe` see this and never the state."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games import registry
from games.game import Feat, Refusal, Result, Seat
from games.registry import AnyGame
from huddle.room import dealing, night, playing
from huddle.room.copying import replace
from huddle.room.state import Phase, Player, Room
from net.machine import Device
from net.schema import Json


@dataclass(frozen=True)
class RoomView:
    """Each part is worked out when first asked for, and once per change."""

    _room: Room
    device: Device
    seat: Seat | None

    def __post_init__(self) -> None:
        if self.seat not in self._room.players:
            object.__setattr__(self, "seat", None)

    @cached_property
    def public(self) -> Room:
        """The room without all that could give a game away."""
        return replace(self._room, seed=0, round=None, series={})

    @property
    def phase(self) -> Phase:
        return self._room.phase

    @property
    def players(self) -> dict[Seat, Player]:
        return self._room.players

    @property
    def me(self) -> Player | None:
        return self._room.players[self.seat] if self.seat else None

    @property
    def rules(self) -> AnyGame:
        """The game on the table, or else the one in the picker."""
        return self._room.round.rules if self._room.round else registry.game(self._room.choice)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who is in the round."""
        return self._room.round.seats if self._room.round else ()

    @cached_property
    def game(self) -> Any:
        """The game's own view, or None in the lobby."""
        live = self._room.round
        return live and live.rules.view(live.state, self.seat if self.seat in live.seats else None)

    @cached_property
    def points(self) -> dict[Seat, int]:
        live = self._room.round
        return live.rules.points(live.state) if live else {}

    @cached_property
    def scores(self) -> dict[Seat, int]:
        """Points over the night's rounds of this game, the one in progress included."""
        totals = self._room.series_of(self.rules.key).totals
        running = self.points if self._room.running else {}
        return {seat: totals.get(seat, 0) + running.get(seat, 0) for seat in self.players}

    @property
    def round_of_game(self) -> int:
        return self._room.series_of(self.rules.key).rounds + (self._room.phase != "results")

    @property
    def result(self) -> Result | None:
        return self._room.round.result if self._room.round else None

    @property
    def paused(self) -> bool:
        live = self._room.running
        return live is not None and live.paused_at is not None

    @property
    def stalls_at(self) -> dict[Seat, int]:
        """Who the round is waiting for, and from when on its clock the others need not wait."""
        live = self._room.running
        return live.waiting if live else {}

    def can_skip(self, seat: Seat) -> bool:
        """Whether the game can go on without this awaited seat's move."""
        live = playing.running(self._room)
        try:
            live.rules.skip(live.state, seat, live.waiting[seat])
        except Refusal:
            return False
        return True

    @cached_property
    def admits_latecomers(self) -> bool:
        return self.seat is not None and playing.deal_in(self._room, self.seat, 0) is not self._room

    @property
    def chosen_options(self) -> dict[str, Json]:
        """Those that were changed from their defaults, for the game in the picker."""
        return self._room.series_of(self._room.choice).options

    @cached_property
    def options(self) -> Any:
        return dealing.options(self._room)

    @cached_property
    def contenders(self) -> list[Seat]:
        """Who would play next if everyone were ready."""
        return dealing.contenders(self._room, ready_or_not=True)

    @property
    def rounds_played(self) -> int:
        return self._room.rounds_played

    @cached_property
    def awards(self) -> tuple[Feat, ...]:
        return night.awards(self._room)

    @cached_property
    def moderates(self) -> bool:
        return self._room.moderated_by(self.device)

    def clock(self, now: int) -> int:
        return self._room.round.clock(now) if self._room.round else 0
