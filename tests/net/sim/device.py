"""The simulator's driver of one node, and the app above it, which checks all that it is told."""

import json
from collections import deque
from dataclasses import astuple

from net.clock import NEVER
from net.code import RoomKeys
from net.config import Config
from net.effects import Dial, HangUp, Request, Write
from net.link import Changed, Merged, Refused, Status, TurnedAway
from net.node import Node
from net.packets import Vote
from net.relay import frames
from net.roles.elector import Elector
from net.roles.host import Host
from tests.net.sim.witness import Witness
from tests.net.sim.world import ONLINE, Line, Socket

VOTE_BINDS_MS = 1500  # a voter that is silent for longer has left the winning side


class Device:
    def __init__(self, world, machine, *, code="amber fox", relays=(ONLINE,), line=None, **options):
        self.world, self.machine, self.line = world, Witness(machine), line or Line()
        self.name = f"d{len(world.devices)}"
        self.options = {"code": code, "relays": relays, "pkarr": relays[0] + "/pkarr" if relays else None}
        self.options |= options
        taken = [device.seed for device in world.devices]
        self.seed = world.chance.choice([seed for n in range(128) if (seed := bytes([n]) * 32) not in taken])
        self.key = world.crypto.public_key(self.seed)
        self.id = self.key.hex()
        self.unreachable = set()
        self.found = {}  # servers on the LAN, and whether each is this device's own
        self.uptime, self.wall, self.speed = world.chance.randrange(10**9), 1_800_000_000_000, 1.0
        self.launches, self.node, self.frozen, self.sockets = 0, None, None, {}
        self.refused, self.merges, self.dials, self.hosted = {}, [], [], 0
        self.closing, self.sent, self.heard = False, 0, deque(maxlen=500)
        self.refused_in = {}  # the epoch of each refusal
        self.lost = set()  # intents that it saw confirmed, and then undone
        self.held = {}  # the history at each place in a log that this device has been
        world.devices.append(self)

    def __repr__(self):
        if not self.node:
            return f"\n{self.name} down"
        copy = self.node.replica.copy
        place = f"{copy.ledger.host[:4]} {copy.ledger.term}.{copy.ledger.index}" if copy else ""
        role, waiting = type(self.node.role).__name__, len(self.node.replica.outbox)
        return f"\n{self.name} {self.id[:4]} {role} {place} {self.status} waiting={waiting}"

    @property
    def time(self):
        return self.uptime + int(self.world.now * self.speed)

    @property
    def hosting(self):
        return self.node is not None and isinstance(self.node.role, Host)

    @property
    def room(self):
        return self.state and self.state.inner

    def launch(self, **options):
        self.launches += 1
        self.state = self.status = self.turned_away = self.frozen = None
        for server in self._own_servers():
            server.up = True
        self.submitted = self.answered = 0
        self.closing = False
        self._undoing, self._timer, self._role, self._votes = False, NEVER, None, {}
        config = Config(seed=self.seed, launch=self.launches, **self.options | options)
        crypto = self.world.crypto
        self.node = Node(self.machine, config, crypto, RoomKeys.of(crypto, config.code), self.time, self.wall)
        self._listen(self.node)
        for url, own in self.found.items():
            self.node.add_servers(url, url + "/pkarr", self.time, own=own)
        self._carry_out()
        return self

    def submit(self, body):
        self.submitted += 1
        name = self._name(self.submitted)
        self.tell(self.node.submit, [name, body])
        return name

    def send(self, other, message):
        """As a rewritten program might, whatever its role allows."""
        self.node._mesh.send(other.id, message)
        self._carry_out()

    def overhear(self, sender, datagram):
        """As if its relay said that `sender` had sent this."""
        frame = frames.frame(frames.DELIVER, sender.key + b"\0" + datagram)
        self.tell(self.node.received, next(iter(self.sockets)), frame)

    def saved(self):
        return json.loads(json.dumps(self.node.saved()))

    def kill(self, *, silently=False):
        """Silently, as in a power cut: the relay is not told."""
        for socket in () if silently else self.sockets.values():
            socket.close()
        for server in self._own_servers():
            server.stop(silently=silently)
        self.node, self.sockets, self.frozen = None, {}, None

    def close(self):
        self.closing = True
        self.tell(self.node.close)

    def freeze(self):
        self.frozen = self.frozen or []
        for server in self._own_servers():
            server.frozen = server.frozen or []

    def thaw(self):
        waiting, self.frozen = self.frozen or [], None
        if self.node and self.world.chance.random() < 0.5:
            self.tell(self.node.tick)
        for call, *arguments in waiting:
            call(*arguments)
        for server in self._own_servers():
            server.thaw()

    def reach(self, url):
        return None if url in self.unreachable else self.world.servers.get(url)

    def tell(self, method, *arguments):
        if self.frozen is not None:
            self.frozen.append((self.tell, method, *arguments))
        elif method.__self__ is self.node:
            method(*arguments, self.time)
            self._carry_out()

    def socket_received(self, socket, frame):
        if self.frozen is not None:
            self.frozen.append((self.socket_received, socket, frame))
        elif self.sockets.get(socket.url) is socket:
            self.tell(self.node.received, socket.url, frame)

    def socket_closed(self, socket):
        if self.frozen is not None:
            self.frozen.append((self.socket_closed, socket))
        elif self.sockets.get(socket.url) is socket:
            del self.sockets[socket.url]
            self.tell(self.node.closed, socket.url)

    def _own_servers(self):
        return [self.world.servers[url] for url, own in self.found.items() if own]

    def _name(self, ticket):
        return f"{self.name}.{self.launches}.{ticket}"

    def _ring(self, node, timer):
        if node is self.node and timer == self._timer:
            self._timer = NEVER
            self.tell(node.tick)

    def _request(self, node, url, body):
        server = self.reach(url.partition("/pkarr")[0])
        cut = self.line.deaf or self.line.mute or (server and server.frozen is not None)
        status, answer = server.answer(url, body) if server and server.up and not cut else (0, b"")
        wait = 6000 if cut else self.line.delay
        self.world.at(self.world.now + wait, self.tell, node.answered, url, status, answer)

    def _carry_out(self):
        node, world = self.node, self.world
        for effect in node.effects:
            match effect:
                case Write():
                    self.sockets[effect.relay].send(effect.frame)
                    self.sent += 1
                case Dial(url):
                    self.sockets[url] = Socket(self, url)
                    self.dials.append(world.now)
                case HangUp(url):
                    self.sockets.pop(url).close()
                case Request(url, body):
                    world.at(world.now + self.line.delay, self._request, node, url, body)
        node.effects.clear()
        for notice in node.notices:
            self._notice(notice)
        node.notices.clear()
        if copy := node.replica.copy:
            self.held[copy.ledger.opening, copy.ledger.term, copy.ledger.index] = (
                copy.ledger.epoch,
                copy.state.history,
            )
        if node.role is not self._role:
            self._changed_role()
        if node.finished:
            self.kill()
        elif node.wake < self._timer:
            self._timer = node.wake
            world.at(world.now + int((node.wake - self.time) / self.speed) + 1, self._ring, node, node.wake)

    def _notice(self, notice):
        match notice:
            case Changed(state, tickets):
                before = self.state.history if self.state else ()
                if state.history[: len(before)] != before:
                    assert self._undoing, "undone without a word"
                    self.lost |= set(before) - set(state.history)
                self.state, self._undoing = state, False
                for ticket in tickets:
                    self._answer(ticket)
                    assert self._name(ticket) in state.history, "confirmed, but not applied"
            case Refused(ticket, rejection):
                self._answer(ticket)
                self.refused[self._name(ticket)] = rejection
                if copy := self.node.replica.copy:
                    self.refused_in[self._name(ticket)] = copy.ledger.epoch
            case Merged(undone):
                self.world.trace(self, "is told", notice)
                self._undoing |= undone or not self.state or self.machine.standing(self.state) == "fresh"
                self.merges.append(undone)
            case Status():
                self.status = notice
            case TurnedAway(rejection):
                self.turned_away = rejection

    def _answer(self, ticket):
        self.answered += 1
        assert ticket == self.answered, "answered out of order"

    def _listen(self, node):
        deliver = node.on_message

        def on_message(sender, card, message, timestamp):
            self.world.trace(self, "<-", sender[:4], message)
            self.heard.append(message)
            electing = isinstance(node.role, Elector)
            if electing and isinstance(message, Vote) and sender in node.replica.ledger.members:
                voter = next(device for device in self.world.devices if device.id == sender)
                self._votes[voter] = (self.world.now, message, voter.held[astuple(message)[:3]])
            deliver(sender, card, message, timestamp)

        node.on_message = on_message

    def _changed_role(self):
        self.world.trace(self, "is now", type(self.node.role).__name__)
        self.hosted += self.hosting
        if self.hosting and isinstance(self._role, Elector):
            self._check_votes()
        self._role, self._votes = self.node.role, {}

    def _check_votes(self):
        """A successor holds all that its voters held, unless they were on a side that had already lost."""
        copy = self.node.replica.held
        ours = (copy.ledger.opening, copy.ledger.term - 1)
        for voter, (when, vote, (epoch, history)) in self._votes.items():
            same_side = vote.opening == ours[0] and (
                vote.term > ours[1] or epoch == copy.ledger.lineage[-1][0]
            )
            if same_side and when >= self.world.now - VOTE_BINDS_MS:
                lost = set(history) - set(copy.state.history)
                assert not lost, f"{voter.name} held {sorted(lost)} when it answered, and they are lost"
