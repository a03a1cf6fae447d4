"""This device's copy of the room, the recent entries behind it, and what the app is told of both."""

import hashlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from net import log
from net.limits import LOG_KEPT
from net.link import Changed, Merged, Notice, Refused
from net.log import Copy
from net.machine import Device, Machine, Rejection
from net.outbox import Outbox
from net.packets import Entry, Fetch, Ledger, Message, Played, Snapshot
from net.schema import Json, dumps

S = TypeVar("S")


def to_snapshot(machine: Machine[S], copy: Copy[S]) -> Snapshot:
    return Snapshot(copy.ledger, machine.encode(copy.state))


def from_snapshot(machine: Machine[S], snapshot: Snapshot) -> Copy[S]:
    """Raises Malformed."""
    return Copy(snapshot.ledger, machine.decode(snapshot.state))


class Replica(Generic[S]):
    def __init__(self, machine: Machine[S], me: Device, launch: int, notices: list[Notice[S]]) -> None:
        self.machine, self._me, self._launch, self._notices = machine, me, launch, notices
        self.copy: Copy[S] | None = None
        # For the roles that exist only once there is a copy. Every packet reads these several times.
        self.held: Copy[S]
        self.ledger: Ledger
        self.outbox = Outbox()
        self._recent: deque[Entry] = deque(maxlen=LOG_KEPT)

    def hold(self, copy: Copy[S]) -> None:
        self.copy, self.held, self.ledger = copy, copy, copy.ledger

    def submit(self, body: Json) -> int:
        ticket, refused = self.outbox.add(body)
        if refused:
            self.answer()
        return ticket

    def bars(self, device: Device) -> Rejection | None:
        return self.machine.bars(self.held.state, device)

    def follows(self, entry: Entry) -> bool:
        ledger = self.ledger
        return entry.epoch == ledger.epoch and entry.index == ledger.index + 1

    def append(self, entry: Entry) -> Rejection | None:
        before = self.held
        outcome = log.advance(self.machine, before, entry)
        if isinstance(outcome, Rejection):
            return outcome
        self.hold(outcome)
        self._recent.append(entry)
        if isinstance(entry, Played) and entry.device == self._me:
            self.answer(changed=True)
        elif outcome.state is not before.state:
            self._notices.append(Changed(outcome.state))
        return None

    def adopt(self, copy: Copy[S], *, quietly: bool = False) -> None:
        if self.copy and (common := log.shared(self.ledger, copy.ledger)) < self.ledger.index:
            played = self.machine.standing(self.copy.state) != "fresh"
            self._notices.append(Merged(undone=played and common < self.ledger.acted))
        self.hold(copy)
        self._recent.clear()
        if not quietly:
            self.answer(changed=True)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Show the app only the state after all of these entries, and not those between."""
        start = len(self._notices)
        yield
        del self._notices[start:]
        self.answer(changed=True)

    def answer(self, *, changed: bool = False) -> None:
        """Tell the app what has become of its intents."""
        handled = log.last_handled(self.ledger, self._me, self._launch) if self.copy else (0, 0)
        tickets: list[int] = []
        for answer in self.outbox.settle(*handled):
            if not isinstance(answer, Refused):
                tickets.append(answer)
                continue
            if tickets:
                self._notices.append(Changed(self.held.state, tuple(tickets)))
                tickets, changed = [], False
            self._notices.append(answer)
        if tickets or changed:
            self._notices.append(Changed(self.held.state, tuple(tickets)))

    def position(self) -> Fetch:
        return Fetch(self.ledger.epoch, self.ledger.index)

    def entries_after(self, position: Fetch) -> Sequence[Message] | None:
        """What brings a copy at `position` up to ours, or None if only a snapshot can."""
        if position == self.position():
            return []
        behind = self.ledger.index - position.index
        if 0 < behind <= len(self._recent) and self._recent[-behind].epoch == position.epoch:
            return [*self._recent][-behind:]
        return None

    def snapshot(self) -> Snapshot:
        return to_snapshot(self.machine, self.held)

    def digest(self) -> str:
        return hashlib.sha256(dumps(self.machine.encode(self.held.state)).encode()).hexdigest()[:16]
