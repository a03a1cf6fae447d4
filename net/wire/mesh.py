"""Messages between any two devices with the code: sealed, at most once, and by whatever route works.

A datagram's first byte is its kind. A peer is answered by the route of its newest packet. One that has
gone quiet is tried on every relay, and through devices that are on both the LAN and the internet.
"""

import logging
import struct
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from net import limits, packets
from net.clock import LONG_AGO, Clock, Ration
from net.crypto import KEY_BYTES
from net.effects import Effect, Write
from net.machine import Device
from net.packets import Message
from net.relay import frames
from net.schema import Malformed
from net.wire import chunks
from net.wire.relays import Relays
from net.wire.sealing import HEADER_BYTES, Card, Channel, Hello, Identity

log = logging.getLogger(__name__)

HELLO, PACKET, CHUNK, ACK, FORWARD, FORWARDED = range(1, 7)
ROUTE_MS = 1200  # of silence, after which a route is not trusted alone
HELLO_MS = 100
BRIDGES_TRIED = 2
MAX_DATAGRAM = limits.CHUNK_BYTES + 256

_HEADER = struct.Struct(">B?xxQ")  # the kind, whether the sender is a bridge, and the id


@dataclass(slots=True, eq=False)
class Peer:
    device: Device
    key: bytes
    card: Card | None = None
    channel: Channel | None = None
    relay: str = ""
    via: bytes = b""  # the device that forwards, if the two share no relay
    referrer: bytes = b""  # one that offered to
    heard: int = LONG_AGO
    newest: int = 0  # the id of the packet that set the route
    greeted: int = LONG_AGO
    waiting: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=2))  # for a channel
    outgoing: chunks.Sender = field(default_factory=chunks.Sender)
    incoming: chunks.Receiver = field(default_factory=chunks.Receiver)
    ration: Ration = field(default_factory=lambda: Ration(limits.PACKETS_PER_SECOND))


class Listener(Protocol):
    def on_message(self, sender: Device, card: Card, message: Message, timestamp: int) -> None: ...

    def on_lost(self, device: Device) -> None:
        """The route to it has closed, or it has started afresh."""

    def on_other_version(self, hello: Hello) -> None: ...

    def stake(self) -> int: ...

    def trusts(self, device: Device) -> bool:
        """Whether it is spared the limits on a guest's rate and size."""


class Mesh:
    def __init__(
        self, identity: Identity, relays: Relays, clock: Clock, effects: list[Effect], listener: Listener
    ) -> None:
        self._identity, self._relays, self._clock = identity, relays, clock
        self._effects, self._listener = effects, listener
        self._peers: dict[Device, Peer] = {}
        self._bridges: dict[bytes, Peer] = {}
        self._transfers: dict[Peer, None] = {}
        self._number = 0
        self._hellos, self._prompts, self._complaints = (
            Ration(limits.HELLOS_PER_SECOND),
            Ration(100),
            Ration(1),
        )

    def send(self, device: Device, message: Message) -> None:
        self.broadcast((device,), message)

    def broadcast(self, devices: Iterable[Device], message: Message, *, race: bool = False) -> None:
        """In a `race`, a copy goes by every relay. The first to arrive shows the way to answer by."""
        header = self._header(PACKET)
        number, packet = self._number, packets.encode(message, self._number, self._clock.room)
        for device in devices:
            if peer := self._peers.get(device) or self._meet(device):
                self._send(peer, header, number, packet)
                if race and peer.channel:
                    for relay in self._relays.up:
                        if relay != peer.relay or peer.via:
                            self._write(relay, b"", peer.key, peer.channel.seal(header, packet))

    def greet(self, devices: Iterable[Device]) -> None:
        """Set up channels to these, and send nothing."""
        for device in devices:
            if (peer := self._peers.get(device) or self._meet(device)) and peer.channel is None:
                self._say_hello(peer)

    def charge(self, device: Device, packets: int) -> None:
        """Count what it has made us do against its rate, so that a small request cannot buy much work."""
        self._peers[device].ration.take(self._clock.now, packets)

    def introduce(self, device: Device, referrer: Device) -> None:
        peer, bridge = (self._peers.get(each) or self._meet(each) for each in (device, referrer))
        if peer and bridge:
            peer.referrer = bridge.key

    def via(self, device: Device) -> Device:
        """Who forwards between us and it, if anyone."""
        return peer.via.hex() if (peer := self._peers.get(device)) else ""

    def bridges(self) -> list[Device]:
        """Those on a relay of ours that were on both the LAN and the internet when last heard."""
        return [peer.device for peer in self._bridges.values()]

    def heard(self, device: Device) -> int:
        return peer.heard if (peer := self._peers.get(device)) else LONG_AGO

    def busy(self, device: Device) -> bool:
        """Whether a large packet is still on its way there."""
        return self._peers.get(device) in self._transfers

    def receive(self, relay: str, sender: bytes, datagram: bytes) -> None:
        try:
            if not HEADER_BYTES < len(datagram) <= MAX_DATAGRAM:
                raise Malformed("it has an impossible size")
            if datagram[0] < FORWARD:
                self._take(relay, b"", sender, datagram)
            elif len(datagram) > 1 + KEY_BYTES + HEADER_BYTES:
                self._pass_on(relay, sender, datagram)
        except Malformed as error:
            if self._complaints.take(self._clock.now):
                log.info("Dropped a packet from %s: %s", sender[:4].hex(), error)

    def gone(self, relay: str, key: bytes | None = None) -> None:
        """`key` has left the relay, or we have."""
        for peer in list(self._peers.values()):
            if peer.relay == relay and key in (None, peer.via or peer.key):
                peer.relay = ""
                self._listener.on_lost(peer.device)

    def greet_again(self) -> None:
        """There is a new relay to try."""
        for peer in self._peers.values():
            peer.greeted = min(peer.greeted, self._clock.now - HELLO_MS)

    def tick(self) -> None:
        for peer in list(self._transfers):
            self._pump(peer)

    def _meet(self, device: Device) -> Peer | None:
        try:
            key = bytes.fromhex(device)
        except ValueError:
            return None
        if key == self._identity.key or key.hex() != device or not frames.is_key(key):
            return None
        if len(self._peers) >= limits.MAX_REMEMBERED:
            quietest = min(self._peers.values(), key=lambda peer: max(peer.heard, peer.greeted))
            del self._peers[quietest.device]
            self._bridges.pop(quietest.key, None)
        peer = self._peers[device] = Peer(device, key)
        return peer

    def _header(self, kind: int) -> bytes:
        self._number += 1
        return _HEADER.pack(kind, self._relays.lan and self._relays.online, self._number)

    def _send(self, peer: Peer, header: bytes, number: int, packet: bytes) -> None:
        if peer.channel is None:
            peer.waiting.append((number, packet))
            self._say_hello(peer)
        elif len(packet) <= limits.CHUNK_BYTES:
            self._route(peer, peer.channel.seal(header, packet))
        else:
            peer.outgoing.add(number, packet)
            self._transfers[peer] = None
            self._pump(peer)

    def _say_hello(self, peer: Peer) -> None:
        if self._relays.up and self._clock.now >= peer.greeted + HELLO_MS:
            peer.greeted = self._clock.now
            self._route(peer, self._hello(peer.key, answer=False))

    def _pump(self, peer: Peer) -> None:
        assert peer.channel
        for chunk in peer.outgoing.ready(self._clock):
            self._route(peer, peer.channel.seal(self._header(CHUNK), chunk))
        if not peer.outgoing.queue:
            self._transfers.pop(peer, None)

    def _hello(self, to: bytes, *, answer: bool) -> bytes:
        return bytes((HELLO,)) + self._identity.hello(to, self._listener.stake(), answer=answer)

    def _route(self, peer: Peer, datagram: bytes) -> None:
        if self._clock.now - peer.heard < ROUTE_MS and peer.relay in self._relays.up:
            self._write(peer.relay, peer.via, peer.key, datagram)
            return
        bridges = sorted(self._bridges.values(), key=lambda bridge: -bridge.heard)[:BRIDGES_TRIED]
        vias = dict.fromkeys([b"", peer.via, peer.referrer, *(bridge.key for bridge in bridges)])
        for relay in self._relays.up:
            for via in vias:
                if via != peer.key:
                    self._write(relay, via, peer.key, datagram)

    def _write(self, relay: str, via: bytes, to: bytes, datagram: bytes) -> None:
        if via:
            to, datagram = via, bytes((FORWARD,)) + to + datagram
        self._effects.append(Write(relay, frames.datagram(to, datagram)))

    def _pass_on(self, relay: str, sender: bytes, datagram: bytes) -> None:
        other, inner = datagram[1 : 1 + KEY_BYTES], datagram[1 + KEY_BYTES :]
        if datagram[0] == FORWARDED:
            self._take(relay, sender, other, inner)
            return
        source = self._peers.get(sender.hex())
        if source is None or source.channel is None:
            self._prompt(relay, b"", sender)
        elif datagram[0] == FORWARD and self._allows(source) and frames.is_key(other):
            for onward in self._relays.up:
                if onward != relay:
                    self._write(onward, b"", other, bytes((FORWARDED,)) + sender + inner)

    def _allows(self, peer: Peer) -> bool:
        return peer.ration.take(self._clock.now) or self._listener.trusts(peer.device)

    def _prompt(self, relay: str, via: bytes, sender: bytes) -> None:
        """The sender thinks that we share a channel, perhaps from our last launch."""
        if self._prompts.take(self._clock.now):
            self._write(relay, via, sender, self._hello(sender, answer=False))

    def _take(self, relay: str, via: bytes, sender: bytes, datagram: bytes) -> None:
        if datagram[0] == HELLO:
            self._greet(relay, via, sender, self._identity.read(sender, datagram[1:]))
            return
        peer = self._peers.get(sender.hex())
        if not (peer and peer.card and peer.channel) or (plain := peer.channel.open(datagram)) is None:
            self._prompt(relay, via, sender)
            raise Malformed("it is not sealed for this device")
        kind, is_bridge, number = _HEADER.unpack_from(datagram)
        if not peer.channel.is_new(number):
            return
        peer.heard = self._clock.now
        if number > peer.newest:
            peer.relay, peer.via, peer.newest = relay, via, number
        if is_bridge and not via:
            self._bridges[sender] = peer
        elif self._bridges:
            self._bridges.pop(sender, None)
        if not self._allows(peer):
            raise Malformed(f"it sends more than {limits.PACKETS_PER_SECOND} a second")
        if kind == ACK:
            peer.outgoing.acknowledge(plain)
            self._pump(peer)
            return
        if kind == CHUNK:
            trusted = self._listener.trusts(peer.device)
            limit = limits.MAX_PACKET_BYTES if trusted else limits.MAX_GUEST_PACKET_BYTES
            ack, plain = peer.incoming.take(plain, limit)
            self._route(peer, peer.channel.seal(self._header(ACK), ack))
        if plain is not None:
            if len(plain) >= limits.PACKET_COST_BYTES:
                self.charge(peer.device, len(plain) // limits.PACKET_COST_BYTES)
            self._listener.on_message(peer.device, peer.card, *packets.decode(plain))

    def _greet(self, relay: str, via: bytes, sender: bytes, hello: Hello) -> None:
        peer = self._peers.get(sender.hex())
        known = peer.card if peer else None
        if hello.card != known:
            if known and hello.card.launch <= known.launch:
                raise Malformed("it is from an earlier launch")
            if not self._hellos.take(self._clock.now):
                raise Malformed("too many devices are arriving at once")
            channel = self._identity.channel(sender, hello)
        if not hello.answer:
            self._write(relay, via, sender, self._hello(sender, answer=True))
        if hello.card == known:
            return
        if hello.card.version != self._identity.card.version:
            self._listener.on_other_version(hello)
        elif peer := peer or self._meet(sender.hex()):
            peer.card, peer.channel, peer.newest = hello.card, channel, 0
            peer.outgoing, peer.incoming = chunks.Sender(), chunks.Receiver()
            peer.relay, peer.via, peer.heard = relay, via, self._clock.now
            while peer.waiting:
                self._send(peer, self._header(PACKET), *peer.waiting.popleft())
            if known:
                self._listener.on_lost(peer.device)
