"""What the app holds of a room: it submits intents and polls for what happened. Nothing here blocks."""

from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeAlias, TypeVar

from net.machine import Device, Rejection
from net.record import record
from net.schema import Json

S = TypeVar("S")

Phase: TypeAlias = Literal["alone", "joining", "connected", "offline", "reconnecting"]

MAX_INTENT_BYTES = 256 * 1024


@record
class Changed(Generic[S]):
    """The confirmed state after one log entry or snapshot, and the tickets of ours that it took in."""

    state: S
    tickets: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Refused:
    ticket: int
    rejection: Rejection


@dataclass(frozen=True, slots=True)
class Status:
    """`joining`: still dialling. `offline`: no server has answered. `reconnecting`: one did, and is gone."""

    phase: Phase
    hosting: bool = False
    online: bool = False
    lan: bool = False


@dataclass(frozen=True, slots=True)
class Merged:
    """Our copy of the room gave way to another. A Changed with that one follows."""

    undone: bool  # ours had been played in, and something that this device saw confirmed is lost


@dataclass(frozen=True, slots=True)
class TurnedAway:
    """The room is locked, full, of another version, or has removed this device. The link is finished."""

    rejection: Rejection


Notice: TypeAlias = Changed[S] | Refused | Status | Merged | TurnedAway


class Link(Protocol[S]):
    @property
    def device(self) -> Device: ...

    def submit(self, body: Json) -> int:
        """Queue an intent. Its ticket comes back exactly once, in a Changed or a Refused, in order."""

    def poll(self) -> list[Notice[S]]: ...

    def now(self) -> int:
        """The room clock, as best this device knows it."""

    def saved(self) -> Json:
        """The room as `Config.saved` takes it back, or None. This encodes the whole state."""

    def hand_over(self) -> None:
        """This device is about to stop running for a while. If it hosts, let another."""

    def close(self) -> None:
        """Send what is queued, say goodbye and stop."""
