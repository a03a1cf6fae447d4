"""One connection to a relay, from the device's side. It does no I/O and keeps no time.

Open a WebSocket at `frames.PATH` with `frames.SUBPROTOCOL` and pass each message to `receive`. Write
every Reply at once: a relay may wait only half a second for a pong. After Ready, write
`frames.datagram(peer, payload)` and `ping(token)` at will. Close the socket on Denied or BadFrame.
"""

from dataclasses import dataclass
from typing import TypeAlias

from net.crypto import KEY_BYTES, Crypto
from net.record import record
from net.relay import frames
from net.relay.frames import BATCH_START, DELIVER, PAYLOAD_START, PEER_END, BadFrame


@record
class Datagrams:
    """What one peer sent: a single payload, unless it came as a batch."""

    sender: bytes
    payloads: tuple[bytes, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    """A frame to write back."""

    frame: bytes


@dataclass(frozen=True, slots=True)
class Ready:
    """The relay knows our key, and datagrams may flow."""


@dataclass(frozen=True, slots=True)
class Denied:
    reason: str


@dataclass(frozen=True, slots=True)
class Gone:
    """A peer that had sent to us through this relay closed its last connection to it. Best effort."""

    peer: bytes


@dataclass(frozen=True, slots=True)
class Pong:
    token: bytes


@dataclass(frozen=True, slots=True)
class Health:
    """`frames.HEALTHY`, `DUPLICATE`, `THROTTLED`, or a code from a later relay."""

    status: int


Event: TypeAlias = Datagrams | Reply | Ready | Denied | Gone | Pong | Health


def ping(token: bytes) -> bytes:
    """The frame that asks the relay for a Pong with the same `frames.PING_BYTES` bytes."""
    return frames.frame(frames.PING, token)


class RelayClient:
    def __init__(self, crypto: Crypto, seed: bytes) -> None:
        self._crypto = crypto
        self._seed = seed
        self._answered = False
        self.ready = False

    def receive(self, frame: bytes) -> Event | None:
        """What a frame from the relay means. Raises BadFrame."""
        if not 0 < len(frame) <= frames.MAX_FRAME:
            raise BadFrame(f"a frame of {len(frame)} bytes")
        if not self.ready:
            return self._handshake(frame[0], frame[1:])
        if frame[0] == DELIVER and len(frame) >= PAYLOAD_START:
            return Datagrams(frame[1:PEER_END], (frame[PAYLOAD_START:],))
        match frame[0], len(frame) - 1:
            case frames.DELIVER_BATCH, _ if len(frame) >= BATCH_START:
                size = int.from_bytes(frame[PAYLOAD_START:BATCH_START]) or len(frame)
                starts = range(BATCH_START, len(frame), size)
                return Datagrams(frame[1:PEER_END], tuple([frame[at : at + size] for at in starts]))
            case frames.GONE, size if size == KEY_BYTES:
                return Gone(frame[1:])
            case frames.PING, frames.PING_BYTES:
                return Reply(frames.frame(frames.PONG, frame[1:]))
            case frames.PONG, frames.PING_BYTES:
                return Pong(frame[1:])
            case frames.STATUS, size if size:
                return Health(frame[1])
            case frames.RESTARTING, 8:
                return None  # only advice on when to dial again
        raise BadFrame(f"unexpected frame {frame[0]} of {len(frame)} bytes")

    def _handshake(self, tag: int, body: bytes) -> Event:
        if tag == frames.CHALLENGE and len(body) == frames.CHALLENGE_BYTES and not self._answered:
            self._answered = True
            return Reply(frames.auth(self._crypto, self._seed, body))
        if tag == frames.ACCEPTED and not body:
            self.ready = True
            return Ready()
        if tag == frames.DENIED:
            # The text follows its length, a varint whose last byte has no high bit.
            text = body.lstrip(bytes(range(0x80, 0x100)))[1:]
            return Denied(text[:200].decode(errors="replace"))
        raise BadFrame(f"unexpected frame {tag} in the handshake")
