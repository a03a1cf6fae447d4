"""The relays that a device stays connected to: which ones, redialling, and whether they still answer."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

from net.clock import LONG_AGO, NEVER, Clock
from net.crypto import Crypto
from net.effects import Dial, Effect, HangUp, Write
from net.limits import MAX_RELAYS, MAX_SERVERS
from net.relay import client, frames

NEAREST_KEPT = 2  # of the configured relays, and of those found on the LAN: one to use and a standby
HINT_MS = 20_000
QUIET_MS = 3000  # before a ping
MEASURE_MS = 10_000  # between pings on a busy link
ANSWER_MS = 8000  # for a handshake or a pong
FIRST_BACKOFF_MS = 100
MAX_BACKOFF_MS = 2000
MAX_BACKOFF_UNSEEN_MS = 15_000  # for a relay that has never answered
MAX_URL = 100

Source = Literal["configured", "found", "hinted"]


@lru_cache(maxsize=256)
def scope(url: str) -> Literal["loopback", "lan", "internet"] | None:
    """How far away a server is, or None if `url` names none."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not (host := parts.hostname):
        return None
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        return "lan" if host.endswith(".local") or "." not in host else "internet"
    return "loopback" if address.is_loopback else "internet" if address.is_global else "lan"


@dataclass(slots=True)
class Relay:
    url: str
    source: Source
    session: client.RelayClient | None = None  # None between dials
    redial: int = LONG_AGO
    failures: int = 0
    seen: bool = False
    heard: int = LONG_AGO
    asked: int = NEVER  # when the handshake or ping now unanswered began
    answered: int = LONG_AGO
    round_trips: tuple[int, ...] = ()  # the last two: the greater may only be a stall of ours
    needed: int = LONG_AGO  # until then, even if it is not among the nearest

    @property
    def on_lan(self) -> bool:
        return self.source == "found" or scope(self.url) == "lan"


class Relays:
    def __init__(self, crypto: Crypto, seed: bytes, clock: Clock, effects: list[Effect]) -> None:
        self._crypto, self._seed, self._clock, self._effects = crypto, seed, clock, effects
        self._known: dict[str, Relay] = {}
        self._pinned: tuple[str, ...] = ()
        self.up: dict[str, Relay] = {}  # in the order they answered, so the nearest is first
        self.up_since = NEVER
        self.ever_up = False
        self.online = self.lan = False
        self.round_trip = 0  # to the nearest relay online, or on the LAN if that takes longer

    def add(self, url: str, source: Source) -> None:
        if relay := self._known.get(url):
            relay.source = source if relay.source == "hinted" else relay.source
        elif len(self._known) < MAX_SERVERS:
            self._known[url] = Relay(url, source)
        self._clock.stir()

    def remove(self, url: str) -> None:
        """It is no longer on offer, and is dropped unless the room still needs it."""
        if relay := self._known.get(url):
            relay.source = "hinted"
            self._clock.stir()

    def hint(self, urls: Iterable[str]) -> None:
        """Someone we want is on these. They cannot lead us to a kind of network that we were not given."""
        scopes = {scope(relay.url) for relay in self._known.values() if relay.source != "hinted"}
        for url in urls:
            if url not in self._known and len(url) <= MAX_URL and scope(url) in scopes - {None}:
                self.add(url, "hinted")
            if relay := self._known.get(url):
                relay.needed = self._clock.now + HINT_MS
                if relay.session is None:
                    self._clock.stir()

    def pin(self, urls: tuple[str, ...]) -> None:
        """Stay on the room's own relays."""
        if urls != self._pinned:
            self._pinned = urls
            self.hint(urls)

    def nearest(self) -> tuple[str, ...]:
        """Where others should look for this device."""
        chosen = self._nearest("found") + self._nearest("configured")
        return tuple(chosen or self.up)[:MAX_RELAYS]

    def all_failed(self) -> bool:
        return not self.up and all(relay.failures for relay in self._known.values())

    def heard_since(self, moment: int) -> bool:
        return any(relay.heard >= moment for relay in self.up.values())

    def probe(self) -> None:
        for relay in self.up.values():
            self._ping(relay)

    def received(self, url: str, frame: bytes) -> client.Event | None:
        relay = self._known.get(url)
        if relay is None or relay.session is None:
            return None
        relay.heard = now = self._clock.now
        try:
            event = relay.session.receive(frame)
        except frames.BadFrame:
            event = client.Denied("it broke the protocol")
        if type(event) is client.Datagrams:
            relay.needed = now + HINT_MS
            return event
        match event:
            case client.Reply(reply):
                self._effects.append(Write(url, reply))
            case client.Ready():
                relay.failures, relay.seen, relay.asked = 0, True, NEVER
                self.up[url] = relay
                self._recount()
                self._ping(relay)
            case client.Pong() if relay.asked != NEVER:
                relay.round_trips = (*relay.round_trips[-1:], now - relay.asked)
                relay.asked, relay.answered = NEVER, now
                self._recount()
            case client.Denied():
                self._hang_up(relay)
        return event

    def closed(self, url: str) -> None:
        if (relay := self._known.get(url)) is None or relay.session is None:
            return
        longest = MAX_BACKOFF_MS if relay.seen else MAX_BACKOFF_UNSEEN_MS
        backoff = min(FIRST_BACKOFF_MS << min(relay.failures, 10), longest)
        # Spread out, so that a party does not rush a relay that has just come back.
        relay.redial = self._clock.now + backoff - backoff * self._crypto.random(1)[0] // 512
        relay.session, relay.asked = None, NEVER
        relay.failures += 1
        self.up.pop(url, None)
        self._recount()

    def tick(self) -> None:
        clock = self._clock
        for relay in list(self._known.values()):
            if not self._wanted(relay):
                if relay.session:
                    self._hang_up(relay)
                if relay.source == "hinted":
                    del self._known[relay.url]
            elif relay.session is None:
                if clock.due(relay.redial):
                    relay.session, relay.asked = client.RelayClient(self._crypto, self._seed), clock.now
                    self._effects.append(Dial(relay.url))
                    clock.wake_in(ANSWER_MS)
            elif relay.asked != NEVER:
                if clock.due(max(relay.asked, relay.heard) + ANSWER_MS):
                    self._hang_up(relay)
            elif clock.due(min(relay.heard + QUIET_MS, relay.answered + MEASURE_MS)):
                self._ping(relay)

    def _nearest(self, source: Source) -> list[str]:
        return [url for url, relay in self.up.items() if relay.source == source][:NEAREST_KEPT]

    def _wanted(self, relay: Relay) -> bool:
        if relay.url in self._pinned or relay.needed > self._clock.now:
            return True
        nearest = self._nearest(relay.source)
        return relay.source != "hinted" and (relay.url in nearest or len(nearest) < NEAREST_KEPT)

    def _ping(self, relay: Relay) -> None:
        relay.asked = min(relay.asked, self._clock.now)
        self._clock.wake_at(relay.asked + ANSWER_MS)
        self._effects.append(Write(relay.url, client.ping(bytes(frames.PING_BYTES))))

    def _hang_up(self, relay: Relay) -> None:
        self._effects.append(HangUp(relay.url))
        self.closed(relay.url)

    def _recount(self) -> None:
        self.up_since = min(self.up_since, self._clock.now) if self.up else NEVER
        self.ever_up |= bool(self.up)
        self.lan = any(relay.on_lan for relay in self.up.values())
        self.online = not all(relay.on_lan for relay in self.up.values())
        self.round_trip = max(
            min((ms for r in self.up.values() if r.on_lan == on_lan for ms in r.round_trips), default=0)
            for on_lan in (False, True)
        )
        self._clock.stir()
