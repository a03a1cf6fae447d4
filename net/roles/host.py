"""The device that orders the log: it admits, applies, stamps and broadcasts."""

import itertools
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from net import log, packets
from net.clock import LONG_AGO, NEVER
from net.limits import ABSENCE_MS, BEAT_MS, DIGEST_MS, INTENTS_IN_FLIGHT, MAX_DEVICES, MAX_REMEMBERED
from net.log import Copy
from net.machine import Device, Rejection
from net.packets import Beat, Entry, Happened, Intent, Ledger, Message, Played
from net.roles.rank import vintage
from net.roles.rivals import Rivals
from net.roles.role import Elect, Lead, Leave, Open, Parts, Role, Transition
from net.wire.rendezvous import Listing
from net.wire.sealing import Card

S = TypeVar("S")

STALL_MS = 1500  # without a tick or a word from any guest, after which a successor may have been chosen
LOOK_MS = 800
ANSWERING_MS = 2500
SUCCESSORS_LISTED = 3
BEATS_PER_RACE = 4
ARRIVAL_COST = 400  # in packets: everyone is told of it


@dataclass(slots=True)
class _Guest:
    """What the host knows of a member, outside the log."""

    give_up_at: int
    answered: int = LONG_AGO  # when the last Beat that it answered was sent
    launch: int = 0
    seq: int = 0  # the last one handled, refusals included
    refusals: dict[int, Rejection] = field(default_factory=dict)


class Host(Role[S]):
    def __init__(self, parts: Parts[S], how: Lead | Open[S]) -> None:
        super().__init__(parts)
        self._parts, self._machine = parts, parts.replica.machine
        self._guests: dict[Device, _Guest] = {}
        self._absent: dict[Device, _Guest] = {}  # so that an intent refused before an absence stays refused
        self._rivals = Rivals(self, self._answering)
        self._beat_at = self._heard = self.clock.now
        self._digest_at, self._digested = self.clock.now + DIGEST_MS, 0
        self._beats = itertools.count(1)
        self._elapse_at = LONG_AGO
        self._looking_since = self._looking_until = LONG_AGO
        self._held: deque[tuple[Device, int, Intent]] = deque(maxlen=MAX_DEVICES)  # while looking
        self.replica.outbox.rewind()
        if isinstance(how, Lead):
            self._lead([how.absent] if how.absent else [])
        else:
            self._open(how.saved)
            self._rivals.challenge(how.rivals)

    def in_touch(self) -> bool:
        return True

    def hand_over(self) -> Transition[S] | None:
        if not self._guests:
            return None
        self.mesh.broadcast(self._guests, packets.Bye())
        return Elect(self.me, gone=True)

    def say_goodbye(self) -> None:
        if not self._looking():
            self._note("departed", device=self.me)
        self.mesh.broadcast(self._guests, packets.Bye())

    def on_listed(self, devices: tuple[Device, ...]) -> None:
        self._rivals.challenge(devices)

    def on_relay(self) -> None:
        self._beat_at = min(self._beat_at, self.clock.now)
        self._rivals.search_now()

    def on_lost(self, device: Device) -> None:
        if guest := self._guests.get(device):
            self._beat((device,))  # it may be on another relay
            if self.relays.up:
                guest.give_up_at = min(guest.give_up_at, self.clock.wake_in(self.short_wait()))
            elif not self._looking():
                self._look()

    def flush(self) -> Transition[S] | None:
        if self._looking():
            return None
        replica = self.replica
        for intent in replica.outbox.unsent():
            if rejection := self._play(self.me, self._parts.card.launch, intent):
                replica.outbox.refuse(intent.seq, rejection)
                replica.answer()
        return self._check_self()

    def on_message(
        self, sender: Device, card: Card, message: Message, timestamp: int
    ) -> Transition[S] | None:
        match message:
            case Intent():
                self._on_intent(sender, card.launch, message)
                return self._check_self()
            case packets.Here(echo):
                if guest := self._admit(sender, card):
                    guest.answered = max(guest.answered, echo - self.clock.offset)
                    if self._looking():
                        self.clock.stir()
            case packets.Fetch():
                newcomer = sender not in self._guests
                if self._admit(sender, card):
                    self.catch_up(sender, message)
                    if not self.mesh.busy(sender) or newcomer:
                        self._beat((sender,))
            case packets.Poll() | packets.Vote():
                self._beat((sender,))
            case packets.Bye() if sender in self._guests:
                self._guests[sender].give_up_at = LONG_AGO
                self.clock.stir()
            case _ if follow := self._rivals.meet(sender, message):
                self.refer(self._guests, sender, follow.opening)
                return follow
        return None

    def tick(self) -> Transition[S] | None:
        clock, looking = self.clock, self._looking()
        if clock.due(self._beat_at):
            self._beat_at = clock.wake_in(BEAT_MS)
            self._beat(self._guests, self._digest(), race=next(self._beats) % BEATS_PER_RACE == 0)
        self._rivals.tick()
        if looking:
            answered = all(guest.answered >= self._looking_since for guest in self._guests.values())
            if not answered and not clock.due(self._looking_until):
                return None
            self._looking_until = LONG_AGO
        while self._held:
            self._on_intent(*self._held.popleft())
        self._take_attendance()
        self._elapse()
        self._advertise()
        return self.flush()

    # Opening a term

    def _open(self, saved: Copy[S] | None) -> None:
        machine, clock = self._machine, self.clock
        if (copy := saved) is None:
            ledger = Ledger(self._random(), self._random(), 0, self._random(), 0, 0, self.me, {}, {})
            copy = Copy(ledger, machine.start(self._random()))
        self.replica.adopt(copy, quietly=True)
        clock.offset = copy.ledger.at - clock.now
        self._lead([device for device in copy.ledger.members if device != self.me], restoring=bool(saved))

    def _lead(self, absent: list[Device], *, restoring: bool = False) -> None:
        clock, ledger = self.clock, self.replica.ledger
        age = vintage(self._machine, self.replica.held)
        clock.offset += max(0, ledger.at - clock.room)
        for device in ledger.members:
            if device != self.me and device not in absent:
                self._guests[device] = _Guest(clock.now + ABSENCE_MS, answered=self.mesh.heard(device))
        # First, so that they follow us before the entries come.
        self.mesh.broadcast(self._guests, Beat(ledger.opening, ledger.term + 1, ledger.epoch, ledger.index))
        self._note("led", device=self.me, next_epoch=self._random())
        with self.replica.at_once():
            if restoring:
                self._note("restored", vintage=age)
            for device in absent:
                if device in ledger.members:
                    self._dismiss(device)
            if restoring or self.me not in ledger.members:
                self._note("arrived", device=self.me, desktop=self._parts.card.desktop)

    def _random(self) -> int:
        return int.from_bytes(self._parts.crypto.random(6)) + 1

    # Ordering

    def _order(self, entry: Entry) -> Rejection | None:
        if rejection := self.replica.append(entry):
            return rejection
        if self._guests:
            self.mesh.broadcast(self._guests, entry)
        if (deadline := self._machine.deadline(self.replica.held.state)) is not None:
            self.clock.wake_at(deadline - self.clock.offset)
        return None

    def _note(self, kind: Any, **details: Any) -> Rejection | None:
        ledger = self.replica.ledger
        return self._order(Happened(ledger.epoch, ledger.index + 1, self.clock.room, kind, **details))

    def _play(self, device: Device, launch: int, intent: Intent) -> Rejection | None:
        self._elapse()
        ledger = self.replica.ledger
        at = self.clock.room
        return self._order(
            Played(ledger.epoch, ledger.index + 1, at, device, launch, intent.seq, intent.body)
        )

    def _elapse(self) -> None:
        clock, passed = self.clock, None
        while (deadline := self._machine.deadline(self.replica.held.state)) is not None:
            if deadline == passed:  # a machine that does not move on must not hang the host
                self._elapse_at = clock.now + BEAT_MS
            if not clock.due(max(deadline - clock.offset, self._elapse_at)):
                return
            passed = deadline
            self._note("elapsed")

    def _on_intent(self, sender: Device, launch: int, intent: Intent) -> None:
        if (guest := self._guests.get(sender)) is None or self.replica.bars(sender):
            return
        if self._looking():
            self._held.append((sender, launch, intent))
            return
        if launch < guest.launch:
            return
        if launch > guest.launch:
            guest.launch, guest.seq, guest.refusals = launch, 0, {}
        last, _ = log.last_handled(self.replica.ledger, sender, launch)
        if intent.seq == max(guest.seq + 1, last + 1, intent.floor):
            guest.seq = intent.seq
            self._guests[sender] = self._guests.pop(sender)  # told last: it shows its own action already
            if rejection := self._play(sender, launch, intent):
                guest.refusals[intent.seq] = rejection
                if len(guest.refusals) > INTENTS_IN_FLIGHT:
                    del guest.refusals[next(iter(guest.refusals))]
        if rejection := guest.refusals.get(intent.seq):
            self.mesh.send(sender, packets.Refusal(launch, intent.seq, rejection))

    # Who is here

    def _admit(self, device: Device, card: Card) -> _Guest | None:
        rejection = self.replica.bars(device)
        if not rejection and device not in self._guests:
            if self._looking():
                return None
            if not (rejection := self._note("arrived", device=device, desktop=card.desktop)):
                self._guests[device] = self._absent.pop(device, _Guest(NEVER))
                self.mesh.charge(device, ARRIVAL_COST)
                self.clock.stir()
        if rejection:
            self.mesh.send(device, packets.Away(rejection))
            return None
        guest, self._heard = self._guests[device], self.clock.now
        guest.give_up_at = self.clock.now + ABSENCE_MS
        return guest

    def _dismiss(self, device: Device) -> None:
        if guest := self._guests.pop(device, None):
            self._absent[device] = guest
            if len(self._absent) > MAX_REMEMBERED:
                del self._absent[next(iter(self._absent))]
        self._rivals.remember(device)
        self._note("departed", device=device)

    def _take_attendance(self) -> None:
        for device, guest in list(self._guests.items()):
            if rejection := self.replica.bars(device):
                self.mesh.send(device, packets.Away(rejection))
            if rejection or self.clock.due(guest.give_up_at):
                self._dismiss(device)

    def _check_self(self) -> Leave | None:
        return Leave(barred) if (barred := self.replica.bars(self.me)) else None

    def _answering(self) -> list[Device]:
        since = max(self.clock.now - ANSWERING_MS, self._looking_since)
        return [device for device, guest in self._guests.items() if guest.answered >= since]

    def _looking(self) -> bool:
        """Whether a successor may have taken over unseen. Until we know, nothing is ordered."""
        now = self.clock.now
        if self._guests:
            stalled = now > self._beat_at + STALL_MS - BEAT_MS
            if stalled or (now > self._heard + STALL_MS and self._heard > self._looking_since):
                self._look()
        return self._looking_until != LONG_AGO

    def _look(self) -> None:
        clock = self.clock
        self._looking_since = self._beat_at = clock.now
        self._looking_until = clock.now + LOOK_MS + self.short_wait()
        for guest in self._guests.values():
            guest.give_up_at = max(guest.give_up_at, self._looking_until)
        clock.stir()

    # Being found

    def _beat(self, devices: Collection[Device], digest: str = "", *, race: bool = False) -> None:
        if devices:
            ledger = self.replica.ledger
            beat = Beat(ledger.opening, ledger.term, ledger.epoch, ledger.index, digest, self._deputy())
            self.mesh.broadcast(devices, beat, race=race)

    def _deputy(self) -> Device:
        bridges = () if self.relays.online else self.mesh.bridges()
        return min((device for device in bridges if device in self._guests), default="")

    def _digest(self) -> str:
        """Only in a lull, since it makes every device encode the whole room."""
        clock, ledger = self.clock, self.replica.ledger
        due = self._guests and ledger.index != self._digested and clock.now >= self._digest_at
        if not due or clock.room < ledger.at + BEAT_MS:
            return ""
        self._digest_at, self._digested = clock.now + DIGEST_MS, ledger.index
        return self.replica.digest()

    def _advertise(self) -> None:
        ledger, nearest = self.replica.ledger, self.relays.nearest()
        if nearest and set(nearest) != set(ledger.relays):
            self._note("moved", relays=nearest)
        self.relays.pin(self.replica.ledger.relays)
        heirs = [device for device in log.successors(ledger)[:SUCCESSORS_LISTED] if device != self.me]
        self.rendezvous.publish(Listing((self.me, *heirs), nearest), everywhere=True)
