"""Finding the room: a sealed record on each pkarr server names some of its devices and their relays."""

from dataclasses import dataclass
from typing import Literal

from net import pkarr
from net.clock import LONG_AGO, NEVER, Clock
from net.code import RoomKeys
from net.crypto import Crypto
from net.effects import Effect, Request
from net.limits import MAX_RELAYS, MAX_SERVERS
from net.machine import Device
from net.schema import Malformed, structure
from net.wire.relays import scope
from net.wire.sealing import RoomSeal

MAX_LISTED = 8
FIRST_READ_MS = 250  # the pause doubles after each read, since a twin is likeliest at the start
MAX_READ_MS = 4000
WRITE_MS = 4000  # the ration of a public server, after a burst of two
LAN_WRITE_MS = 250


@dataclass(frozen=True, slots=True)
class Listing:
    devices: tuple[Device, ...] = ()  # the writer first
    relays: tuple[str, ...] = ()


@dataclass(slots=True)
class _Server:
    own: bool
    doing: Literal["nothing", "reading", "writing"] = "nothing"
    answered: bool = False
    read_at: int = LONG_AGO
    pause: int = FIRST_READ_MS
    write_at: int = LONG_AGO
    written: Listing | None = None
    body: bytes = b""
    timestamp: int = 0
    listing: Listing = Listing()


class Rendezvous:
    def __init__(
        self, crypto: Crypto, keys: RoomKeys, clock: Clock, effects: list[Effect], wall: int
    ) -> None:
        self._crypto, self._signer, self._clock, self._effects = crypto, keys.signer, clock, effects
        self._seal = RoomSeal(crypto, keys, b"record")
        self._key = crypto.public_key(keys.signer)
        self._path = "/" + pkarr.z32(self._key)
        self._wall_offset = wall - clock.now
        self._servers: dict[str, _Server] = {}
        self._ours = Listing()
        self._everywhere = True

    def add(self, server: str, *, own: bool = False) -> None:
        if len(self._servers) < MAX_SERVERS:
            self._servers.setdefault(server.rstrip("/") + self._path, _Server(own))
            self._clock.stir()

    def remove(self, server: str) -> None:
        self._servers.pop(server.rstrip("/") + self._path, None)

    def all_answered(self) -> bool:
        return all(server.answered for server in self._servers.values())

    def publish(self, ours: Listing, *, everywhere: bool) -> None:
        """Writes are rationed by address, so most guests use only the server that they run themselves."""
        if (ours, everywhere) != (self._ours, self._everywhere):
            self._ours, self._everywhere = ours, everywhere
            for server in self._servers.values():
                server.read_at, server.pause = min(server.read_at, server.write_at), FIRST_READ_MS

    def tick(self) -> None:
        for url, server in self._servers.items():
            if (
                (self._everywhere or server.own)
                and self._clock.due(server.read_at)
                and server.doing == "nothing"
            ):
                server.doing, server.read_at = "reading", NEVER
                self._effects.append(Request(url))

    def answered(self, url: str, status: int, body: bytes) -> Listing | None:
        """What the server lists, if this was a read."""
        server, now = self._servers.get(url), self._clock.now
        if server is None or server.doing == "nothing":
            return None
        did, server.doing, server.answered = server.doing, "nothing", True
        self._clock.stir()
        if did == "writing":
            # Read back: the server says the same whether or not it kept the record.
            server.read_at = now
            if status // 100 != 2:
                server.written = None
            return None
        server.read_at = min(server.read_at, now + server.pause)
        server.pause = min(2 * server.pause, MAX_READ_MS)
        if status not in (200, 404):
            return None
        self._read(server, body if status == 200 else b"")
        self._write_if_missing(url, server)
        return server.listing

    def _read(self, server: _Server, body: bytes) -> None:
        if body == server.body:
            return
        server.body, server.listing = body, Listing()
        if record := pkarr.verify(self._crypto, self._key, body):
            server.timestamp = record.timestamp
            try:
                found = structure(self._seal.open(record.blob), Listing)
            except Malformed:
                return
            server.listing = Listing(found.devices[:MAX_LISTED], found.relays[:MAX_RELAYS])

    def _write_if_missing(self, url: str, server: _Server) -> None:
        now, theirs, public = self._clock.now, server.listing, scope(url) == "internet"
        relays = tuple(relay for relay in self._ours.relays if not public or scope(relay) == "internet")
        ours = Listing(self._ours.devices, relays)
        if not relays or not (self._everywhere or server.own):
            return
        if ours == server.written and ours.devices[0] in theirs.devices and relays[0] in theirs.relays:
            return
        if now < server.write_at:
            server.read_at = min(server.read_at, server.write_at)
            return
        devices = list(dict.fromkeys(ours.devices + theirs.devices))[:MAX_LISTED]
        urls = list(dict.fromkeys(relays + theirs.relays))[:MAX_RELAYS]
        while len(blob := self._seal.seal(Listing(tuple(devices), tuple(urls)))) > pkarr.MAX_BLOB:
            max(devices, urls, key=len).pop()
        timestamp = min(max((now + self._wall_offset) * 1000, server.timestamp + 1), pkarr.MAX_TIMESTAMP)
        server.doing, server.written = "writing", ours
        server.write_at = now + (WRITE_MS if public else LAN_WRITE_MS)
        self._effects.append(Request(url, pkarr.sign(self._crypto, self._signer, timestamp, blob)))
