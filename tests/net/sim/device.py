"""The simulator's driver of one node, and the app above it, which checks all that it is told."""

import json

from net.clock import NEVER
from net.code import RoomKeys
from net.config import Config
from net.effects import Dial, HangUp, Request, Write
from net.link import Changed, Merged, Refused, Status, TurnedAway
from net.node import Node
from net.packets import Vote
from net.roles.elector import Elector
from net.roles.host import Host
from tests.net.sim.witness import Witness
from tests.net.sim.world import ONLINE, Line, Socket

VOTE_BINDS_MS = 1000  # after that, a voter that has fallen silent may be passed over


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
        self.refused, self.merges, self.hosted = {}, [], 0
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
        self.submitted = self.answered = 0
        self._undoing, self._timer, self._role, self._votes = False, NEVER, None, []
        config = Config(seed=self.seed, launch=self.launches, **self.options | options)
        crypto = self.world.crypto
        self.node = Node(self.machine, config, crypto, RoomKeys.of(crypto, config.code), self.time, self.wall)
        self._listen_for_votes(self.node)
        for url, own in self.found.items():
            self.node.add_servers(url, url + "/pkarr", self.time, own=own)
        self._carry_out()
        return self

    def submit(self, body):
        self.submitted += 1
        name = self._name(self.submitted)
        self.tell(self.node.submit, [name, body])
        return name

    def saved(self):
        return json.loads(json.dumps(self.node.saved()))

    def kill(self, *, silently=False):
        """Silently, as in a power cut: the relay is not told."""
        for socket in () if silently else self.sockets.values():
            socket.close()
        self.node, self.sockets, self.frozen = None, {}, None

    def freeze(self):
        self.frozen = self.frozen or []

    def thaw(self):
        waiting, self.frozen = self.frozen or [], None
        if self.node and self.world.chance.random() < 0.5:
            self.tell(self.node.tick)
        for call, *arguments in waiting:
            call(*arguments)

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

    def _name(self, ticket):
        return f"{self.name}.{self.launches}.{ticket}"

    def _ring(self, node, timer):
        if node is self.node and timer == self._timer:
            self._timer = NEVER
            self.tell(node.tick)

    def _request(self, node, url, body):
        server, cut = self.reach(url.partition("/pkarr")[0]), self.line.deaf or self.line.mute
        status, answer = server.answer(url, body) if server and server.up and not cut else (0, b"")
        wait = 6000 if cut else self.line.delay
        self.world.at(self.world.now + wait, self.tell, node.answered, url, status, answer)

    def _carry_out(self):
        node, world = self.node, self.world
        for effect in node.effects:
            match effect:
                case Write():
                    self.sockets[effect.relay].send(effect.frame)
                case Dial(url):
                    self.sockets[url] = Socket(self, url)
                case HangUp(url):
                    self.sockets.pop(url).close()
                case Request(url, body):
                    world.at(world.now + self.line.delay, self._request, node, url, body)
        node.effects.clear()
        for notice in node.notices:
            self._notice(notice)
        node.notices.clear()
        if copy := node.replica.copy:
            self.held[copy.ledger.room, copy.ledger.term, copy.ledger.index] = copy.state.history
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
                assert self._undoing or state.history[: len(before)] == before, "undone without a word"
                self.state, self._undoing = state, False
                for ticket in tickets:
                    self._answer(ticket)
                    assert self._name(ticket) in state.history, "confirmed, but not applied"
            case Refused(ticket, rejection):
                self._answer(ticket)
                self.refused[self._name(ticket)] = rejection
            case Merged(undone):
                self._undoing |= undone
                self.merges.append(undone)
            case Status():
                self.status = notice
            case TurnedAway(rejection):
                self.turned_away = rejection

    def _answer(self, ticket):
        self.answered += 1
        assert ticket == self.answered, "answered out of order"

    def _listen_for_votes(self, node):
        deliver = node.on_message

        def on_message(sender, card, message, timestamp):
            self.world.trace(self, "<-", sender[:4], message)
            electing = isinstance(node.role, Elector)
            if electing and isinstance(message, Vote) and sender in node.replica.ledger.members:
                voter = next(device for device in self.world.devices if device.id == sender)
                self._votes.append((self.world.now, voter.held[message.room, message.term, message.index]))
            deliver(sender, card, message, timestamp)

        node.on_message = on_message

    def _changed_role(self):
        self.world.trace(self, "is now", type(self.node.role).__name__)
        self.hosted += self.hosting
        if self.hosting and isinstance(self._role, Elector):
            ours = self.node.replica.held.state.history
            for when, theirs in self._votes:
                lost = len(theirs) > len(ours) and theirs[: len(ours)] == ours
                assert not lost or when < self.world.now - VOTE_BINDS_MS, f"lost {theirs[len(ours) :]}"
        self._role, self._votes = self.node.role, []
