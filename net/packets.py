"""The one declared schema: every message that devices exchange, and the envelope around it."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from net.limits import MAX_DEVICES, MAX_RELAYS, MAX_REMEMBERED, PROTOCOL_VERSION
from net.machine import Device, Rejection
from net.record import record
from net.schema import Json, Malformed, Verbatim, dumps, loads, structure, unstructure

LINEAGE_KEPT = 32


def _at_most(limit: int, items: Any, what: str) -> None:
    if len(items) > limit:
        raise Malformed(f"has more than {limit} {what}")


@record
class Intent:
    """Guest to host. `floor` is the oldest number that the guest has no answer to."""

    seq: int
    floor: int
    body: Verbatim


@dataclass(frozen=True, slots=True)
class Refusal:
    launch: int
    seq: int
    rejection: Rejection


@record
class Played:
    """A log entry: an intent that took effect. It follows entry `index - 1` of `epoch`."""

    epoch: int
    index: int
    at: int
    device: Device
    launch: int
    seq: int
    body: Verbatim


@dataclass(frozen=True, slots=True)
class Happened:
    """Any other log entry. `led` opens a term, in `next_epoch`. `moved` names the room's `relays`."""

    epoch: int
    index: int
    at: int
    kind: Literal["arrived", "departed", "elapsed", "restored", "led", "moved"]
    device: Device = ""
    desktop: bool = False
    next_epoch: int = 0
    vintage: tuple[int, int] = (0, 0)
    relays: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _at_most(MAX_RELAYS, self.relays, "relays")


Entry: TypeAlias = Played | Happened


@record
class Ledger:
    """What the log replicates beside the machine's state.

    Two sides of a partition can open the same term, so each term also has a random `epoch`.
    """

    room: int  # random, and kept for the room's life
    opening: int  # random, and new whenever the room is restored. A change of host keeps it.
    term: int
    epoch: int
    index: int
    at: int
    host: Device
    members: dict[Device, bool]  # those present, and whether each is a desktop
    # Each device's launch, its last number that took effect, and a bit for each before it that did.
    handled: dict[Device, tuple[int, int, int]]
    relays: tuple[str, ...] = ()
    lineage: tuple[tuple[int, int], ...] = ()  # earlier epochs, and the index at which each ended
    acted: int = 0  # the index of the last intent
    vintage: tuple[int, int] = (0, 0)  # the term and index of the saved copy that this was restored from


@dataclass(frozen=True, slots=True)
class Snapshot:
    ledger: Ledger
    state: Verbatim

    def __post_init__(self) -> None:
        _at_most(MAX_DEVICES, self.ledger.members, "members")
        _at_most(MAX_REMEMBERED, self.ledger.handled, "devices")
        _at_most(MAX_RELAYS, self.ledger.relays, "relays")
        _at_most(LINEAGE_KEPT, self.ledger.lineage, "epochs")


@dataclass(frozen=True, slots=True)
class Fetch:
    """Let me in, and send what follows this point. Epoch 0 asks for a snapshot."""

    epoch: int = 0
    index: int = 0


@record
class Beat:
    opening: int
    term: int
    epoch: int
    index: int
    digest: str = ""
    deputy: Device = ""  # a guest that keeps the room's records on servers that the host cannot reach


@record
class Here:
    """A guest's answer to a Beat, whose timestamp it echoes."""

    echo: int


@dataclass(frozen=True, slots=True)
class Refer:
    """That device hosts, on those relays. `via` will forward to it if need be."""

    host: Device
    via: Device
    opening: int
    term: int
    relays: tuple[str, ...]

    def __post_init__(self) -> None:
        _at_most(MAX_RELAYS, self.relays, "relays")


@dataclass(frozen=True, slots=True)
class Poll:
    """The sender has lost the host and means to succeed it. `gone`: it left, and is not merely silent."""

    gone: bool


@dataclass(frozen=True, slots=True)
class Vote:
    """How far the sender's log goes, and whether it has lost the host too."""

    opening: int
    term: int
    index: int
    lost: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """One host to another. The greater rank keeps the room."""

    opening: int
    rank: tuple[int, int, int, int, int, int]


@dataclass(frozen=True, slots=True)
class Prevail:
    """The host with the smaller key has compared the ranks, and keeps the room."""

    opening: int


@dataclass(frozen=True, slots=True)
class Away:
    rejection: Rejection


@dataclass(frozen=True, slots=True)
class Bye:
    """The sender leaves, or gives up hosting."""


Message: TypeAlias = (
    Intent
    | Refusal
    | Played
    | Happened
    | Snapshot
    | Fetch
    | Beat
    | Here
    | Refer
    | Poll
    | Vote
    | Claim
    | Prevail
    | Away
    | Bye
)

_NAMES = {cls: cls.__name__.lower() for cls in get_args(Message)}
_TYPES = {name: cls for cls, name in _NAMES.items()}


@record
class _Envelope:
    version: int
    type: str
    id: int
    timestamp: int
    data: Json


def encode(message: Message, number: int, timestamp: int) -> bytes:
    name, data = _NAMES[type(message)], dumps(unstructure(message))
    envelope = f'"version":{PROTOCOL_VERSION},"type":"{name}","id":{number},"timestamp":{timestamp}'
    return f'{{{envelope},"data":{data}}}'.encode()


def decode(packet: bytes) -> tuple[Message, int]:
    """The message and the sender's room clock, or Malformed."""
    envelope = structure(loads(packet), _Envelope)
    if envelope.version != PROTOCOL_VERSION or envelope.type not in _TYPES:
        raise Malformed("it is of an unknown version or type")
    return structure(envelope.data, _TYPES[envelope.type]), envelope.timestamp
