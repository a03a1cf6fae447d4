"""What the embedded relay allows, and the gate and the meter that hold devices to it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address
from typing import cast

KIB = 1024
MIB = 1024 * KIB


@dataclass(frozen=True, slots=True)
class Limits:
    connections: int = 768
    connections_per_address: int = 384  # a whole party may share one
    idle_http_ms: int = 10_000
    bytes_per_second: int = 8 * MIB  # from one connection
    burst_bytes: int = 8 * MIB
    least_frame_cost: int = 256  # small frames cost time, not bandwidth
    queue_bytes: int = 1 * MIB  # waiting for one recipient
    queue_bytes_per_sender: int = 512 * KIB
    stall_ms: int = 2_000  # a recipient with a queue that reads nothing for this long is hung up on
    records: int = 4096
    puts_per_second: int = 20  # from one address
    burst_puts: int = 100


class Bucket:
    """A token bucket, kept as the time at which it will be full again."""

    __slots__ = ("_burst_ms", "_ms_per_token", "full_at")

    def __init__(self, per_second: int, burst: int) -> None:
        self._ms_per_token = 1000 / per_second
        self._burst_ms = burst * self._ms_per_token
        self.full_at = 0.0

    def spend(self, tokens: int, now: int) -> float:
        """Take tokens, on credit if need be. If positive, the result is the wait in ms to pay it off."""
        self.full_at = max(self.full_at, now) + tokens * self._ms_per_token
        return self.full_at - now - self._burst_ms

    def take(self, now: int) -> bool:
        """Take one token, only if it is there."""
        if self.spend(1, now) <= 0:
            return True
        self.full_at -= self._ms_per_token
        return False


def is_local(address: str) -> bool:
    """Whether an IP address is private, link-local or loopback."""
    return ip_address(address).is_private


class Gate:
    """Decides on each TCP connection before any of it is read, and hands those it admits to `serve`."""

    def __init__(self, serve: Callable[[], asyncio.Protocol], limits: Limits, *, local_only: bool) -> None:
        self._serve = serve
        self._limits = limits
        self._local_only = local_only
        self.admitted: dict[asyncio.Transport, str] = {}  # and its address

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self._decide)

    def _decide(self, transport: asyncio.Transport) -> None:
        if not (peer := transport.get_extra_info("peername")):  # already gone
            transport.abort()
        elif self._local_only and not is_local(peer[0]):
            _refuse(transport, "403 Forbidden", "This relay serves the local network only.")
        elif not self._has_room(peer[0]):
            _refuse(transport, "503 Service Unavailable", "This relay has too many connections.")
        else:
            self.admitted[transport] = peer[0]
            protocol = self._serve()
            transport.set_protocol(protocol)
            protocol.connection_made(transport)

    def _has_room(self, address: str) -> bool:
        self.admitted = {each: where for each, where in self.admitted.items() if not each.is_closing()}
        return (
            len(self.admitted) < self._limits.connections
            and list(self.admitted.values()).count(address) < self._limits.connections_per_address
        )


class _Arrival(asyncio.Protocol):
    def __init__(self, decide: Callable[[asyncio.Transport], None]) -> None:
        self._decide = decide

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._decide(cast(asyncio.Transport, transport))


def _refuse(transport: asyncio.Transport, status: str, why: str) -> None:
    head = f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: {len(why)}"
    transport.write(f"{head}\r\n\r\n{why}".encode())
    transport.close()
