"""What the log replicates: a pure state machine that the app supplies."""

from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias, TypeVar

from net.record import record
from net.schema import Json

S = TypeVar("S")
Device: TypeAlias = str  # an Ed25519 public key, in hex


@dataclass(frozen=True, slots=True)
class Arrived:
    """A device is in the room, for the first time or again. Rejecting this turns it away."""

    device: Device


@dataclass(frozen=True, slots=True)
class Departed:
    """A device left, crashed or fell silent. It may be back."""

    device: Device


@record
class Acted:
    """An intent. The net vouches for `device` and `by_host`, and for nothing in `body`."""

    device: Device
    body: Json
    by_host: bool


@dataclass(frozen=True, slots=True)
class Elapsed:
    """The machine's deadline has come."""


@dataclass(frozen=True, slots=True)
class Restored:
    """The room was reopened from a saved copy, with every device gone."""


Event: TypeAlias = Arrived | Departed | Acted | Elapsed | Restored


@dataclass(frozen=True, slots=True)
class Rejection:
    reason: str
    message: str


# "restored" lasts until a player continues; until then a later copy of the room replaces this one.
Standing: TypeAlias = Literal["fresh", "restored", "played"]


class Machine(Protocol[S]):
    """`now` is the room clock: the host's milliseconds, which never run backwards."""

    @property
    def version(self) -> tuple[int, ...]:
        """Devices share a room only if this is equal. The one with the lesser must update."""

    def start(self, seed: int) -> S: ...

    def apply(self, state: S, event: Event, now: int) -> S | Rejection: ...

    def deadline(self, state: S) -> int | None: ...

    def standing(self, state: S) -> Standing: ...

    def bars(self, state: S, device: Device) -> Rejection | None:
        """Why `device` may not be in the room: checked on arrival, on a merge and after every change."""

    def encode(self, state: S) -> Json: ...

    def decode(self, value: Json) -> S:
        """Raises Malformed."""
