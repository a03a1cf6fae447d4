"""Packets too large for one datagram. Only a few chunks are ever in flight, so heartbeats get through."""

import struct
import zlib
from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from net.clock import Clock
from net.limits import CHUNK_BYTES, RETRY_MS
from net.schema import Malformed

WINDOW = 4
QUEUED = 16
TRIES = 5

_HEAD = struct.Struct(">QHH")  # the packet's id, the chunk's position, and how many there are
_ACK = struct.Struct(">QH")  # the packet's id, and how many chunks have come in order


@lru_cache(maxsize=1)  # a broadcast is split once
def split(number: int, packet: bytes) -> tuple[bytes, ...]:
    packed = zlib.compress(packet, 1)
    starts = range(0, len(packed), CHUNK_BYTES)
    return tuple(
        _HEAD.pack(number, position, len(starts)) + packed[start : start + CHUNK_BYTES]
        for position, start in enumerate(starts)
    )


@dataclass(slots=True)
class Sender:
    """Sends packets to one peer, one after another. It gives up on a peer that acknowledges nothing."""

    queue: deque[tuple[int, tuple[bytes, ...]]] = field(default_factory=deque)
    _acked: int = 0
    _sent: int = 0
    _tries: int = 0
    _retry: int = 0

    def add(self, number: int, packet: bytes) -> None:
        if len(self.queue) < QUEUED:
            self.queue.append((number, split(number, packet)))

    def acknowledge(self, ack: bytes) -> None:
        if len(ack) != _ACK.size:
            raise Malformed("it is not an acknowledgement")
        number, count = _ACK.unpack(ack)
        if self.queue and number == self.queue[0][0] and count > self._acked:
            self._acked, self._sent, self._tries = count, max(self._sent, count), 0
            if count >= len(self.queue[0][1]):
                self.queue.popleft()
                self._acked = self._sent = 0

    def ready(self, clock: Clock) -> tuple[bytes, ...]:
        """The chunks to send now."""
        if self._sent > self._acked and clock.due(self._retry):
            self._sent, self._tries = self._acked, self._tries + 1
            if self._tries >= TRIES:
                self.queue.clear()
                self._acked = self._sent = self._tries = 0
        chunks = self.queue[0][1][self._sent : self._acked + WINDOW] if self.queue else ()
        if chunks:
            self._sent += len(chunks)
            self._retry = clock.wake_in(2 * RETRY_MS << self._tries)
        return chunks


@dataclass(slots=True)
class Receiver:
    _number: int = 0
    _count: int = 0
    _parts: list[bytes] = field(default_factory=list)

    def take(self, chunk: bytes, limit: int) -> tuple[bytes, bytes | None]:
        """The acknowledgement, and the packet if this completes it. Raises Malformed past `limit` bytes."""
        if not _HEAD.size < len(chunk) <= _HEAD.size + CHUNK_BYTES:
            raise Malformed("it is not a chunk")
        number, position, total = _HEAD.unpack_from(chunk)
        if not position < total <= limit // CHUNK_BYTES + 1:
            raise Malformed(f"it is over {limit} bytes")
        if number > self._number:
            self._number, self._count, self._parts = number, 0, []
        packet = None
        if (number, position) == (self._number, self._count):
            self._parts.append(chunk[_HEAD.size :])
            self._count += 1
            if self._count == total:
                packed, self._parts = b"".join(self._parts), []
                packet = _unpack(packed, limit)
        return _ACK.pack(self._number, self._count), packet


def _unpack(packed: bytes, limit: int) -> bytes:
    stream = zlib.decompressobj()
    try:
        packet = stream.decompress(packed, limit)
    except zlib.error:
        raise Malformed("it is not zlib") from None
    if not stream.eof:
        raise Malformed(f"it is cut short, or over {limit} bytes")
    return packet
