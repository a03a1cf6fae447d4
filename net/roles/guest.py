"""A device that follows a host: it sends intents, replays entries, and watches for the host's silence."""

import logging
from typing import TypeVar

from net import packets
from net.clock import LONG_AGO, NEVER
from net.limits import BEAT_MS, DIGEST_MS, LOG_KEPT, MAX_SILENCE_MS, RETRY_MS, SILENCE_MS
from net.log import successors
from net.machine import Device
from net.packets import Beat, Entry, Fetch, Happened, Message, Played, Refer
from net.replica import from_snapshot
from net.roles.role import Elect, Follow, Leave, Parts, Role, Transition
from net.wire.rendezvous import Listing
from net.wire.sealing import Card

S = TypeVar("S")
log = logging.getLogger(__name__)


class Guest(Role[S]):
    def __init__(self, parts: Parts[S], follow: Follow) -> None:
        super().__init__(parts)
        self.host, self._launch = follow.host, parts.card.launch
        self._opening, self._sure = follow.opening, follow.sure
        self._heard = self.clock.now
        self._longest_gap = 0  # lately, between two of the host's packets
        self._clock_set = False
        self._early: dict[int, Entry] = {}  # entries that overtook one still missing
        self._wanted = self.replica.ledger.index  # the highest index that the host is known to have
        self._behind = True  # until the host says otherwise. Asking also gets us back on its roster.
        self._drifted = self._deputy = False
        self._fetch_at = self._digest_at = LONG_AGO
        self._resend_at, self._resends = NEVER, 0
        self._candidate: Device | None = None
        self._doubt_until = NEVER
        self.replica.outbox.rewind()
        self.flush()

    def trusts(self, device: Device) -> bool:
        return device == self.host

    def in_touch(self) -> bool:
        return self._sure

    def on_relay(self) -> None:
        self._fetch_at = LONG_AGO

    def on_lost(self, device: Device) -> Transition[S] | None:
        return Elect(self.host, True, self._candidate) if device == self.host else None

    def say_goodbye(self) -> None:
        self.mesh.send(self.host, packets.Bye())

    def flush(self) -> None:
        if self.replica.ledger.host != self.host:
            return
        for intent in self.replica.outbox.unsent():
            self.mesh.send(self.host, intent)
        if self._resend_at == NEVER and self.replica.outbox:
            self._resend_at = self.clock.wake_in((RETRY_MS << self._resends) + 2 * self.relays.round_trip)

    def on_message(
        self, sender: Device, card: Card, message: Message, timestamp: int
    ) -> Transition[S] | None:
        if sender != self.host:
            self._answer_other(sender, message)
            return None
        replica, waiting = self.replica, len(self.replica.outbox)
        match message:
            case Played() | Happened():
                self._take(message)
            case Beat(opening) | packets.Snapshot(packets.Ledger(opening=opening)) if (
                opening != self._opening
            ):
                return Elect(self.host, True, self._candidate)
            case Beat():
                self._on_beat(message, timestamp)
            case packets.Refusal(launch, seq, rejection) if launch == self._launch:
                self.replica.outbox.refuse(seq, rejection)
                self.replica.answer()
            case packets.Snapshot():
                self._on_snapshot(message)
            case packets.Away(rejection):
                return Leave(rejection)
            case Refer(host) if host != self.me:
                self.heed(message)
                return Follow(host, message.opening)
            case packets.Bye() | packets.Poll() | Refer():
                return Elect(self.host, True, self._candidate)
            case _:
                return None
        self._hear(timestamp)
        if waiting:
            if len(replica.outbox) < waiting:
                self._resend_at, self._resends = NEVER, 0
            self.flush()
        if (barred := replica.bars(self.me)) and replica.ledger.host == self.host:
            return Leave(barred)
        return None

    def tick(self) -> Transition[S] | None:
        clock = self.clock
        patience = min(max(SILENCE_MS, 3 * self._longest_gap), MAX_SILENCE_MS)
        # Chunks of one large packet are signs of life too, but only for so long.
        heard = max(self._heard, min(self.mesh.heard(self.host), self._heard + SILENCE_MS))
        if clock.due(min(heard + patience, self._doubt_until)):
            return Elect(self.host, False, self._candidate)
        if (self._behind or self._drifted) and clock.due(self._fetch_at):
            self._fetch_at = clock.wake_in(RETRY_MS + 2 * self.relays.round_trip)
            self.mesh.send(self.host, Fetch() if self._drifted else self.replica.position())
        if clock.due(self._resend_at):
            self._resend_at, self._resends = NEVER, min(self._resends + 1, 2)
            if not self.mesh.busy(self.host):
                self.replica.outbox.rewind()
            self.flush()
        # Ahead of need, so that a poll takes one round trip and no key exchange.
        self.mesh.greet(successors(self.replica.ledger)[:1])
        self.relays.pin(self.replica.ledger.relays)
        self.rendezvous.publish(Listing((self.me, self.host), self.relays.nearest()), everywhere=self._deputy)
        return None

    def _hear(self, timestamp: int) -> None:
        clock = self.clock
        if (gap := clock.now - self._heard) > self._longest_gap:
            self._longest_gap = min(gap, MAX_SILENCE_MS)
        if not self._sure:
            clock.stir()
        self._heard, self._sure = clock.now, True
        # The quickest packet tells the time best. Slower ones only wear that down, in case clocks drift.
        lead = timestamp - clock.room
        if lead > 0 or not self._clock_set:
            clock.offset += lead
            self._clock_set = True
        if self._doubt_until != NEVER and self._candidate:
            self._doubt_until = NEVER
            self._refer(self._candidate)

    def _take(self, entry: Entry) -> None:
        replica = self.replica
        if not replica.follows(entry):
            if entry.index > replica.ledger.index:
                if len(self._early) < LOG_KEPT:
                    self._early[entry.index] = entry
                self._fall_behind(entry.index)
            return
        while not self._drifted:
            if replica.append(entry):
                self._drift()
            if isinstance(entry, Happened) and entry.kind == "moved":
                self.clock.stir()
            if (following := self._early.pop(entry.index + 1, None)) is None or not replica.follows(
                following
            ):
                break
            entry = following
        if self._behind and replica.ledger.index >= self._wanted and replica.ledger.host == self.host:
            self._behind = False
            self._early.clear()

    def _on_snapshot(self, snapshot: packets.Snapshot) -> None:
        ours, theirs = self.replica.ledger, snapshot.ledger
        stale = ours.host == self.host and (theirs.term, theirs.index) < (ours.term, ours.index)
        if stale and theirs.epoch in (ours.epoch, *(epoch for epoch, _ in ours.lineage)):
            return
        self.replica.adopt(from_snapshot(self.replica.machine, snapshot))
        self._wanted, self._behind, self._drifted = theirs.index, False, False
        self._clock_set &= ours.epoch == theirs.epoch
        early, self._early = self._early, {}
        for index in sorted(early):
            self._take(early[index])
        self.clock.stir()

    def _on_beat(self, beat: Beat, timestamp: int) -> None:
        clock, ledger = self.clock, self.replica.ledger
        self.mesh.send(self.host, packets.Here(timestamp))
        if self._deputy != (beat.deputy == self.me):
            self._deputy = not self._deputy
            clock.stir()
        self._longest_gap -= self._longest_gap // 64
        clock.offset += min(0, timestamp - clock.room) // 16
        if beat.epoch != ledger.epoch or beat.index > ledger.index:
            self._fall_behind(beat.index)
        elif beat.index == ledger.index:
            self._behind, self._wanted = False, ledger.index
            if beat.digest and clock.now >= self._digest_at:
                self._digest_at = clock.now + DIGEST_MS // 2
                if beat.digest != self.replica.digest():
                    self._drift()

    def _fall_behind(self, index: int) -> None:
        self._behind, self._wanted = True, max(self._wanted, index)
        self.clock.wake_at(self._fetch_at)

    def _drift(self) -> None:
        log.warning("This copy of the room differs from the host's, and will be replaced")
        self._drifted = True
        self.clock.stir()

    def _answer_other(self, sender: Device, message: Message) -> None:
        match message:
            case packets.Poll(gone) if sender in self.replica.ledger.members:
                # Only the host's own silence makes us leave it, so ask it now.
                self.vote(sender, lost=False)
                self._candidate = sender
                if self._doubt_until == NEVER:
                    wait = self.short_wait() + 2 * max(0, self._longest_gap - BEAT_MS)
                    silence = 0 if gone else self._heard + SILENCE_MS - self.clock.now
                    self._doubt_until = self.clock.wake_in(max(wait, silence))
                    self.mesh.send(self.host, self.replica.position())
            case Fetch(epoch) if epoch and sender == self._candidate and self._doubt_until != NEVER:
                self.catch_up(sender, message)
            case Fetch() | Beat() | packets.Poll() | packets.Vote() | packets.Claim() | packets.Here():
                self._refer(sender)

    def _refer(self, device: Device) -> None:
        if self._sure and self.clock.now - self._heard < SILENCE_MS // 2:
            self.refer((device,), self.host, self._opening)
