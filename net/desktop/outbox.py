"""The sending half of a relay's WebSocket.

aiohttp sends from a coroutine that waits for a slow reader. A relay must not wait, so this writes
straight to the transport and drops what does not fit.
"""

import asyncio
import struct

from net.desktop.limits import KIB, Limits
from net.relay.frames import PEER_END

_BINARY = 0x82  # a whole, unmasked binary message (RFC 6455, 5.2)
_SHORT = struct.Struct(">BB").pack
_MEDIUM = struct.Struct(">BBH").pack
_LONG = struct.Struct(">BBQ").pack

# Below this, a queue is only what the event loop has yet to flush.
_BACKLOG = 64 * KIB


class Outbox:
    def __init__(self, transport: asyncio.Transport, limits: Limits, now: int) -> None:
        self._transport = transport
        self._limits = limits
        self._shares: dict[bytes, int] = {}  # what each sender has added to the present backlog
        self._written = 0
        self._drained = 0
        self._moved = now

    def write(self, frame: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        queued = transport.get_write_buffer_size()
        if queued < _BACKLOG:
            self._shares.clear()
        elif not self._fits(frame, queued):
            return
        size = len(frame)
        if size < 126:
            message = _SHORT(_BINARY, size) + frame
        elif size < 65536:
            message = _MEDIUM(_BINARY, 126, size) + frame
        else:
            message = _LONG(_BINARY, 127, size) + frame
        self._written += len(message)
        transport.write(message)

    def is_stalled(self, now: int) -> bool:
        """Whether frames have waited too long with none taken. Ask regularly."""
        queued = self._transport.get_write_buffer_size()
        if not queued or self._written - queued > self._drained:
            self._drained, self._moved = self._written - queued, now
        return now - self._moved >= self._limits.stall_ms

    def _fits(self, frame: bytes, queued: int) -> bool:
        # Each sender has a share, so that a flood cannot crowd out the recipient's other peers.
        sender = frame[1:PEER_END] if len(frame) > PEER_END else b""
        share = self._shares.get(sender, 0) + len(frame)
        if share > self._limits.queue_bytes_per_sender or queued + len(frame) > self._limits.queue_bytes:
            return False
        self._shares[sender] = share
        return True
