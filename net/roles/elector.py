"""A device that has lost its host. It waits for a successor, and stands itself when its turn comes."""

from typing import TypeVar

from net import packets
from net.clock import LONG_AGO, NEVER
from net.limits import SILENCE_MS
from net.log import successors
from net.machine import Device
from net.packets import Beat, Happened, Message, Played, Poll, Refer, Vote
from net.replica import from_snapshot
from net.roles.role import Elect, Follow, Lead, Leave, Parts, Role, Transition
from net.wire.sealing import Card

S = TypeVar("S")

POLL_MS = 100
HEIRS_ASKED = 2
SETTLE_MS = 30  # for a host that only changed relays to say so
SOURCE_MS = 1500  # of silence from the voter that has the longest log, before going on without it


class Elector(Role[S]):
    def __init__(self, parts: Parts[S], elect: Elect) -> None:
        super().__init__(parts)
        self._lost, self._gone = elect.lost, elect.gone
        self._began = self.clock.now
        self._line = sorted(successors(self.replica.ledger), key=lambda device: device == elect.lost)
        self._others = [device for device in self._line if device not in (self.me, elect.lost)]
        self._stand_at = self._began + self._turn()
        self._standing_since = self._closes_at = NEVER
        self._ask_at = LONG_AGO
        self._votes: dict[Device, Vote] = {}
        self._voted_at: dict[Device, int] = {}
        self._source: Device | None = None
        self._drifted = False
        if elect.candidate:
            self._on_poll(elect.candidate)

    def trusts(self, device: Device) -> bool:
        return device in (self._source, self._lost)

    def in_touch(self) -> bool:
        # A quick change of host is not worth a word on screen.
        return self._gone and not self.clock.due(self._began + SILENCE_MS // 2)

    def on_message(
        self, sender: Device, card: Card, message: Message, timestamp: int
    ) -> Transition[S] | None:
        ledger = self.replica.ledger
        if sender not in ledger.members and sender != self._lost:
            return None
        match message:
            case Beat(opening) | Refer(opening=opening) | Vote(opening) if opening != ledger.opening:
                pass  # another room, or an older copy of ours: hosts settle that by rank
            case Beat(opening, term) if sender == self._lost or term > ledger.term:
                return Follow(sender, opening, sure=True)
            case Refer(host, _, opening, term) if host != self.me and (
                self._lost in (host, sender) or term > ledger.term
            ):
                self.heed(message)
                # Whoever has not yet noticed that the host has gone will still vouch for it.
                if host != self._lost or not self._gone or self.clock.now > self._began + SILENCE_MS // 2:
                    return Follow(host, opening)
            case packets.Away(rejection) if sender == self._lost and not self._gone:
                return Leave(rejection)
            case Poll():
                self._on_poll(sender)
            case packets.Fetch(epoch) if epoch and not self.replica.bars(sender):
                self.catch_up(sender, message)
            case Vote():
                self._on_vote(sender, message)
            case Played() | Happened() if self.trusts(sender) and self.replica.follows(message):
                self._drifted |= self.replica.append(message) is not None
                self.clock.stir()
            case packets.Snapshot(theirs) if sender == self._source and self._is_ahead(theirs):
                self.replica.adopt(from_snapshot(self.replica.machine, message))
                self._drifted = False
                self.clock.stir()
        return None

    def tick(self) -> Transition[S] | None:
        clock, relays = self.clock, self.relays
        if not relays.up:
            self._step_back(clock.now)
            return None
        if relays.up_since > self._began:  # our own link was down, and the host may need as long to be back
            self._stand_at = max(self._stand_at, relays.up_since + SILENCE_MS + self._turn())
        if self._standing_since == NEVER and clock.due(self._stand_at):
            self._standing_since, self._ask_at = clock.now, LONG_AGO
            relays.probe()
        standing = self._standing_since != NEVER
        if clock.due(self._ask_at):
            self._ask(standing)
        return self._count() if standing else None

    def _turn(self) -> int:
        """Later places wait longer, but not in proportion: everyone ahead may have gone with the host."""
        place = self._line.index(self.me) if self.me in self._line else len(self._line)
        return 2 * self.short_wait() * place.bit_length()

    def _step_back(self, until: int) -> None:
        self._stand_at = max(self._stand_at, until)
        self._standing_since = self._closes_at = NEVER

    def _on_poll(self, candidate: Device) -> None:
        self.vote(candidate, lost=True)
        ahead = self._line[: self._line.index(self.me)] if self.me in self._line else self._line
        if candidate in ahead:
            self._step_back(self.clock.now + 3 * self.short_wait() + self._turn())

    def _on_vote(self, voter: Device, vote: Vote) -> None:
        earlier = self._votes.get(voter, vote)
        self._votes[voter] = max(vote, earlier, key=lambda each: (each.term, each.index))
        self._voted_at[voter] = self.clock.now
        self.clock.stir()

    def _ask(self, standing: bool) -> None:
        """Poll the room if it is our turn. Until then ask only the host, and those likeliest to host next."""
        waited = self.clock.now - (self._standing_since if standing else self._began)
        self._ask_at = self.clock.wake_in(POLL_MS + min(waited // 4, 4 * POLL_MS))
        self.mesh.broadcast([self._lost, *self._others] if standing else [self._lost], Poll(self._gone))
        if not standing:
            for heir in self._others[:HEIRS_ASKED]:
                self.vote(heir, lost=True)
        elif self._source:
            self._fetch(self._source)

    def _fetch(self, source: Device) -> None:
        position = self.replica.position()
        self.mesh.send(source, packets.Fetch(position.epoch, -1) if self._drifted else position)

    def _is_ahead(self, other: Vote | packets.Ledger) -> bool:
        return (other.term, other.index) > (self.replica.ledger.term, self.replica.ledger.index)

    def _count(self) -> Transition[S] | None:
        clock, votes = self.clock, self._votes
        if self._closes_at == NEVER:
            if not self.relays.heard_since(self._standing_since):
                return None  # it may be our own link that is silent
            self._closes_at = clock.now + self.short_wait()
        patience = SOURCE_MS + self.short_wait()
        answering = [voter for voter in votes if not clock.due(self._voted_at[voter] + patience)]
        if ahead := [voter for voter in answering if self._is_ahead(votes[voter])]:
            source = max(ahead, key=lambda voter: (votes[voter].term, votes[voter].index))
            if source != self._source:
                self._source = source
                self._fetch(source)
            return None
        doubters = sum(votes[voter].lost for voter in answering)
        if not self._gone and len(answering) - doubters > doubters:
            return None  # as many still wait for the host as have given up, ourselves included
        agreed = self._gone and all(device in votes and votes[device].lost for device in self._others)
        settled = self._standing_since + SETTLE_MS + 2 * self.relays.round_trip
        if not clock.due(min(settled, self._closes_at) if agreed else self._closes_at):
            return None
        return Lead(None if self._lost in votes or self._lost == self.me else self._lost)
