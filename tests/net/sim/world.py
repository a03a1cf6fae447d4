"""Time, servers and the links to them. Nothing here has a real address."""

import heapq
import itertools
import random
from dataclasses import dataclass

from net import pkarr
from net.relay import frames
from net.relay.hub import Hub
from tests.net.sim.fakes import FakeCrypto

ONLINE = "https://relay.example"
STANDBY = "https://standby.example"
LAN = ("http://192.168.0.1:1", "http://192.168.0.2:1")


@dataclass
class Line:
    """A device's way to every server. Only datagrams are lost, doubled or reordered: the rest is TCP's."""

    delay: int = 5
    jitter: int = 0
    loss: float = 0
    doubling: float = 0
    reordering: float = 0
    deaf: bool = False
    mute: bool = False


class World:
    def __init__(self, seed=0, crypto=None):
        self.chance = random.Random(seed)
        self.crypto = crypto or FakeCrypto(self.chance)
        self.now = 0
        self.servers = {}
        self.devices = []
        self.sides = {}  # by key. Datagrams pass only between devices on the same side of a partition.
        self.cut = set()  # pairs of keys: the first's datagrams never reach the second
        self.capture = None  # a list, to keep all that the servers see
        self.datagrams = 0
        self.trace = lambda *_: None
        self._queue, self._order = [], itertools.count()
        self.serve(ONLINE)
        self._tick_hubs()

    def serve(self, url):
        self.servers[url] = Server(self)
        return self.servers[url]

    def at(self, time, call, *arguments):
        heapq.heappush(self._queue, (time, next(self._order), call, arguments))

    def run(self, ms):
        end, queue = self.now + ms, self._queue
        while queue and queue[0][0] <= end:
            self.now, _, call, arguments = heapq.heappop(queue)
            call(*arguments)
        self.now = end

    def until(self, holds, within=30_000, step=10):
        """How long it took."""
        start = self.now
        while not holds():
            assert self.now - start < within, f"not within {within} ms: {self.devices}"
            self.run(step)
        return self.now - start

    def _tick_hubs(self):
        for server in self.servers.values():
            if server.frozen is None:
                server.hub.tick(self.now)
        self.at(self.now + 1000, self._tick_hubs)


class Server:
    """A relay and a pkarr store at one address."""

    def __init__(self, world):
        self.world, self.hub, self.store = world, Hub(world.crypto), pkarr.Store(world.crypto)
        self.up = True
        self.distance = 0  # added to every line's delay
        self.sockets = []
        self.frozen = None  # what waits for it, while the device that runs it is frozen

    def do(self, call, *arguments):
        if self.frozen is None:
            call(*arguments)
        else:
            self.frozen.append((call, *arguments))

    def thaw(self):
        waiting, self.frozen = self.frozen or [], None
        for call, *arguments in waiting:
            call(*arguments)

    def stop(self, *, silently=False):
        self.up, self.hub, self.store = False, Hub(self.world.crypto), pkarr.Store(self.world.crypto)
        for socket in self.sockets:
            if not silently:
                socket.hang_up()
        self.sockets = []
        self.thaw()

    def answer(self, url, body):
        if self.world.capture is not None:
            self.world.capture += [url.encode(), body or b""]
        key = pkarr.parse_key(url.rpartition("/")[2])
        if body is not None:
            return 204 if self.store.put(key, body) else 400, b""
        return (200, found) if (found := self.store.get(key)) else (404, b"")


class Socket:
    """One WebSocket, in both directions."""

    def __init__(self, device, url):
        self.device, self.world, self.url = device, device.world, url
        self.server = device.reach(url)
        self.hub = self.connection = None
        self._clear = [0, 0]  # when the last frame up, and down, arrives
        self.world.at(self._arrival(0) + 2 * device.line.delay, self._reach, self._connect)

    def send(self, frame):
        if not self.device.line.mute:
            self._carry(0, frame, frame[0] == frames.SEND, self._reach, self._at_relay)

    def close(self):
        if not self.device.line.mute:
            self.world.at(self._arrival(0), self._reach, self._disconnect)

    def hang_up(self):
        self.world.at(self._arrival(1), self.device.socket_closed, self)

    def _reach(self, call, *arguments):
        self.server.do(call, *arguments) if self.server else call(*arguments)

    def _connect(self):
        if self.server is None or not self.server.up:
            self.hang_up()
        elif not self.device.line.mute:
            self.hub = self.server.hub
            self.connection = self.hub.connect(self._write, self.hang_up, self.world.now)
            self.server.sockets.append(self)

    def _disconnect(self):
        if self.connection and self.hub is self.server.hub:
            self.hub.disconnect(self.connection)

    def _at_relay(self, frame):
        world = self.world
        if world.capture is not None:
            world.capture.append(frame)
        if frame[0] == frames.SEND:
            world.datagrams += 1
            ours, theirs = self.device.key, frame[1 : frames.PEER_END]
            if world.sides.get(ours) != world.sides.get(theirs) or (ours, theirs) in world.cut:
                return
        if self.hub is self.server.hub:
            self.hub.receive(self.connection, frame, world.now)
        elif self.server.up:
            self.hang_up()

    def _write(self, frame):
        if not self.device.line.deaf:
            self._carry(1, frame, frame[0] == frames.DELIVER, self.device.socket_received, self)

    def _arrival(self, way):
        line = self.device.line
        delay = line.delay + (int(self.world.chance.random() * line.jitter) if line.jitter else 0)
        delay += self.server.distance if self.server else 0
        self._clear[way] = max(self._clear[way], self.world.now + delay)
        return self._clear[way]

    def _carry(self, way, frame, is_datagram, *deliver):
        world, line, arrival = self.world, self.device.line, self._arrival(way)
        if is_datagram and (line.loss or line.doubling or line.reordering):
            luck = world.chance.random
            if luck() < line.loss:
                return
            if luck() < line.doubling:
                world.at(arrival + int(luck() * 500), *deliver, frame)
            if luck() < line.reordering:
                arrival += int(luck() * 300)
        world.at(arrival, *deliver, frame)
