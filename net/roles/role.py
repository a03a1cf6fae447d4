"""What every role works with, and the transitions that a role may return."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from net.clock import LONG_AGO, Clock
from net.crypto import Crypto
from net.limits import BEAT_MS
from net.log import Copy
from net.machine import Device, Rejection
from net.packets import Fetch, Message, Refer, Vote
from net.replica import Replica
from net.wire.mesh import Mesh
from net.wire.relays import Relays
from net.wire.rendezvous import Rendezvous
from net.wire.sealing import Card

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Follow:
    host: Device
    opening: int  # a host with any other has restarted, and must win the room as any rival would
    sure: bool = False  # we have just heard from it, not only of it


@dataclass(frozen=True, slots=True)
class Elect:
    lost: Device
    gone: bool  # it is known to have left, and is not merely silent
    candidate: Device | None = None  # one that has polled us already


@dataclass(frozen=True, slots=True)
class Lead:
    absent: Device | None  # the last host, unless it is still here


@dataclass(frozen=True, slots=True)
class Open(Generic[S]):
    saved: Copy[S] | None
    rivals: tuple[Device, ...]


@dataclass(frozen=True, slots=True)
class Leave:
    rejection: Rejection


Transition: TypeAlias = Follow | Elect | Lead | Open[S] | Leave


@dataclass(frozen=True, slots=True)
class Parts(Generic[S]):
    me: Device
    card: Card
    crypto: Crypto
    clock: Clock
    relays: Relays
    rendezvous: Rendezvous
    mesh: Mesh
    replica: Replica[S]


class Role(Generic[S]):
    """On its own, a device that has left: it answers nothing."""

    def __init__(self, parts: Parts[S]) -> None:
        self.me, self.clock, self.mesh, self.replica = parts.me, parts.clock, parts.mesh, parts.replica
        self.relays, self.rendezvous = parts.relays, parts.rendezvous
        self._snapshot_at: dict[Device, int] = {}

    def on_message(
        self, sender: Device, card: Card, message: Message, timestamp: int
    ) -> Transition[S] | None:
        return None

    def on_lost(self, device: Device) -> Transition[S] | None:
        return None

    def on_listed(self, devices: tuple[Device, ...]) -> None:
        """A pkarr record names these."""

    def on_relay(self) -> None:
        """One more relay is up, so what went unanswered is worth sending again."""

    def tick(self) -> Transition[S] | None:
        return None

    def flush(self) -> Transition[S] | None:
        """There are new intents in the outbox."""
        return None

    def say_goodbye(self) -> None:
        pass

    def trusts(self, device: Device) -> bool:
        return False

    def in_touch(self) -> bool:
        """Whether what this device shows is the room as it is now."""
        return False

    def short_wait(self) -> int:
        """Long enough for a hello and an answer, each across a relay and back."""
        return min(200 + 4 * self.relays.round_trip, 3000)

    def refer(self, devices: Iterable[Device], host: Device, opening: int) -> None:
        ledger, via = self.replica.ledger, self.mesh.via(host) or self.me
        self.mesh.broadcast(devices, Refer(host, via, opening, ledger.term, ledger.relays))

    def heed(self, refer: Refer) -> None:
        self.relays.hint(refer.relays)
        self.mesh.introduce(refer.host, refer.via)

    def vote(self, candidate: Device, *, lost: bool) -> None:
        ledger = self.replica.ledger
        self.mesh.send(candidate, Vote(ledger.opening, ledger.term, ledger.index, lost))

    def catch_up(self, device: Device, position: Fetch) -> None:
        if self.mesh.busy(device):
            return
        messages, now = self.replica.entries_after(position), self.clock.now
        if messages is None and now >= self._snapshot_at.get(device, LONG_AGO):
            waiting = {other: at for other, at in self._snapshot_at.items() if at > now}
            self._snapshot_at = {**waiting, device: now + BEAT_MS}
            messages = [self.replica.snapshot()]
        for message in messages or ():
            self.mesh.send(device, message)
        self.mesh.charge(device, len(messages or ()))
