"""A device with no copy of the room yet. It asks everyone it hears of, and opens the room if none answers."""

from typing import TypeVar

from net.clock import LONG_AGO
from net.limits import RETRY_MS, SEEK_MS
from net.log import Copy
from net.machine import Device
from net.packets import Away, Beat, Bye, Claim, Fetch, Message, Refer, Snapshot
from net.replica import from_snapshot
from net.roles.rank import worth
from net.roles.role import Follow, Leave, Open, Parts, Role, Transition
from net.wire.rendezvous import Listing
from net.wire.sealing import Card

S = TypeVar("S")

MAX_LEADS = 32
MAX_SEEK_MS = 15_000  # while a host keeps answering, as when a large snapshot is on its way


class Seeker(Role[S]):
    def __init__(self, parts: Parts[S], saved: Copy[S] | None, *, lan: bool) -> None:
        super().__init__(parts)
        self._saved, self._lan = saved, lan
        self._began = self._progress = self.clock.now
        self._leads: dict[Device, None] = {}
        self._hosts: dict[Device, None] = {}  # leads that are known to host
        self._ask_at = LONG_AGO
        self.rendezvous.publish(Listing(), everywhere=True)
        if saved:
            self.relays.hint(saved.ledger.relays)
            self.on_listed(tuple(saved.ledger.members)[: MAX_LEADS // 2])

    def trusts(self, device: Device) -> bool:
        return device in self._leads

    def on_listed(self, devices: tuple[Device, ...]) -> None:
        for device in devices:
            if device != self.me and device not in self._leads and len(self._leads) < MAX_LEADS:
                self._leads[device] = None
                self._progress = self.clock.now
                self.mesh.send(device, Fetch())
                self.clock.stir()

    def on_relay(self) -> None:
        self._ask_at, self._progress = LONG_AGO, self.clock.now if self._leads else self._progress

    def on_message(
        self, sender: Device, card: Card, message: Message, timestamp: int
    ) -> Transition[S] | None:
        match message:
            case Snapshot() if sender in self._leads:
                return self._enter(sender, from_snapshot(self.replica.machine, message), timestamp)
            case Away(rejection) if sender in self._leads:
                return Leave(rejection)
            case Refer(host) if host != self.me:
                self.heed(message)
                self._note_host(host)
            case Beat() | Claim():
                self._note_host(sender)
        return None

    def tick(self) -> Transition[S] | None:
        clock = self.clock
        progress = max([self._progress, *map(self.mesh.heard, self._hosts)])
        deadline = progress + SEEK_MS + 4 * self.relays.round_trip
        nobody = self.relays.all_failed() or (self.rendezvous.all_answered() and not self._leads)
        if (nobody and not self._lan) or clock.due(min(deadline, self._began + MAX_SEEK_MS)):
            return Open(self._saved, tuple(self._leads))
        if clock.due(self._ask_at):
            self._ask_at = clock.wake_in(RETRY_MS)
            self.mesh.broadcast(self._leads, Fetch())
        return None

    def say_goodbye(self) -> None:
        self.mesh.broadcast(self._hosts, Bye())

    def _note_host(self, host: Device) -> None:
        self.on_listed((host,))
        if host in self._leads:
            self._hosts[host] = None

    def _enter(self, host: Device, copy: Copy[S], timestamp: int) -> Transition[S]:
        machine, saved = self.replica.machine, self._saved
        if saved and machine.standing(saved.state) != "fresh":
            ours = worth(machine, saved, restoring=True)
            same_room = saved.ledger.room == copy.ledger.room
            if ours > worth(machine, copy) and (same_room or machine.standing(copy.state) == "fresh"):
                return Open(saved, (host,))
        self.replica.adopt(copy)
        self.clock.offset = timestamp - self.clock.now
        return Follow(host, copy.ledger.opening, sure=True)
