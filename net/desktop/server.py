"""The embedded relay: iroh's relay and pkarr protocols and the web build, on one port.

    server = await Server.start(NativeCrypto(), "0.0.0.0", 0, local_only=True)
    ...
    await server.close()

Everything runs on the event loop that started it.
"""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from aiohttp import WSMsgType, web

from net.crypto import Crypto
from net.desktop import pages
from net.desktop.limits import Bucket, Gate, Limits
from net.desktop.outbox import Outbox
from net.monotonic import monotonic_ms
from net.relay import frames
from net.relay.hub import Connection, Hub

_TICK_SECONDS = 1.0
_FAREWELL_SECONDS = 0.1
_TURN = 64  # frames that one connection may forward before the others have theirs


class CannotListen(OSError):
    """The port is busy or the address is wrong. The message is one sentence for the user."""


class Attachment:
    """A connection to the relay from its own process, with no socket. It speaks the usual frames."""

    def __init__(self, hub: Hub, receive: Callable[[bytes], object], closed: Callable[[], object]) -> None:
        self._hub = hub
        self._receive = receive
        self._closed = closed
        self._open = True
        self._soon = asyncio.get_running_loop().call_soon
        # Callbacks wait for the loop, so that neither the hub nor the device is entered twice.
        self._connection = hub.connect(
            lambda frame: self._soon(self._deliver, frame), lambda: self._soon(self._hung_up), monotonic_ms()
        )

    def send(self, frame: bytes) -> None:
        self._hub.receive(self._connection, frame, monotonic_ms())

    def close(self) -> None:
        """Leave. Neither callback is called after this."""
        self._open = False
        self._hub.disconnect(self._connection)

    def _deliver(self, frame: bytes) -> None:
        if self._open:
            self._receive(frame)

    def _hung_up(self) -> None:
        if self._open:
            self._open = False
            self._closed()


class Server:
    """Make one with `start`."""

    def __init__(self, crypto: Crypto, listener: socket.socket, limits: Limits, site: Path | None) -> None:
        self._hub = Hub(crypto)
        self._limits = limits
        self._outboxes: dict[Outbox, asyncio.Transport] = {}
        self._records = pages.Records(crypto, limits, monotonic_ms)
        self.porch = pages.Porch(limits)
        app = pages.application(self._records, self.porch)
        app.router.add_get(frames.PATH, self._relay)
        app.add_routes(pages.site_routes(site))
        self._runner = web.AppRunner(
            app,
            access_log=None,
            keepalive_timeout=limits.idle_http_ms / 1000,
            lingering_time=_FAREWELL_SECONDS,
            shutdown_timeout=_FAREWELL_SECONDS,
        )
        host, self.port = listener.getsockname()[:2]
        self.url = f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @classmethod
    async def start(
        cls,
        crypto: Crypto,
        bind: str,
        port: int = 0,
        *,
        local_only: bool = False,
        site: Path | None = None,
        limits: Limits | None = None,
    ) -> Self:
        """Listen at the IP address `bind`, on any free port if `port` is 0. Raises CannotListen.

        `site` is a folder of static files to serve at `/`. With `local_only`, only private,
        link-local and loopback addresses may connect.
        """
        listener = _listen(bind, port)
        self = cls(crypto, listener, limits or Limits(), site)
        await self._open(listener, local_only)
        return self

    def attach(self, receive: Callable[[bytes], object], closed: Callable[[], object]) -> Attachment:
        """Connect from this process. `receive` gets each frame, the challenge first, from the loop."""
        return Attachment(self._hub, receive, closed)

    async def close(self) -> None:
        """Flush what can be sent at once, hang up on everyone and free the port."""
        self._ticker.cancel()
        self._listener.close()
        self._hub.close()
        await self._runner.cleanup()
        for transport in self._gate.admitted:
            transport.abort()

    async def _open(self, listener: socket.socket, local_only: bool) -> None:
        await self._runner.setup()
        assert self._runner.server
        self._gate = Gate(self._runner.server, self._limits, local_only=local_only)
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(self._gate.protocol, sock=listener, backlog=256)
        self._ticker = loop.create_task(self._tick())

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            now = monotonic_ms()
            self._hub.tick(now)
            self._records.tick(now)
            for outbox, transport in self._outboxes.items():
                if outbox.is_stalled(now):
                    transport.abort()

    async def _relay(self, request: web.Request) -> web.StreamResponse:
        offered = request.headers.get("Sec-WebSocket-Protocol", "").replace(",", " ").split()
        if frames.SUBPROTOCOL not in offered:
            raise web.HTTPBadRequest(text=f"Open a WebSocket with the subprotocol {frames.SUBPROTOCOL}.")
        # Its own pings are answered below, where they are metered. Sealed payloads do not compress.
        websocket = web.WebSocketResponse(
            protocols=[frames.SUBPROTOCOL],
            autoping=False,
            compress=False,
            max_msg_size=frames.MAX_FRAME + 1,
            timeout=_FAREWELL_SECONDS,
        )
        if (transport := request.transport) is None:
            return websocket
        await websocket.prepare(request)
        outbox = Outbox(transport, self._limits, monotonic_ms())
        self._outboxes[outbox] = transport
        connection = self._hub.connect(outbox.write, lambda: _hang_up(transport), monotonic_ms())
        try:
            with suppress(ConnectionError):
                await self._pump(websocket, connection)
        finally:
            del self._outboxes[outbox]
            self._hub.disconnect(connection)
            _hang_up(transport)
        return websocket

    async def _pump(self, websocket: web.WebSocketResponse, connection: Connection) -> None:
        limits = self._limits
        bucket = Bucket(limits.bytes_per_second, limits.burst_bytes)
        warned = False
        while True:
            for _ in range(_TURN):
                kind, data, _extra = await websocket.receive()
                now = monotonic_ms()
                if kind is WSMsgType.BINARY:
                    self._hub.receive(connection, data, now)
                elif kind is WSMsgType.PING:
                    await websocket.pong(data)
                elif kind not in (WSMsgType.TEXT, WSMsgType.PONG):
                    return
                if (wait := bucket.spend(max(len(data), limits.least_frame_cost), now)) > 0:
                    if not warned:
                        warned = True
                        connection.write(frames.status(frames.THROTTLED))
                    await asyncio.sleep(wait / 1000)
            await asyncio.sleep(0)


def _hang_up(transport: asyncio.Transport) -> None:
    # Closing waits for the queue to drain, which a frozen device would never let it do.
    transport.close()
    asyncio.get_running_loop().call_later(_FAREWELL_SECONDS, transport.abort)


def _listen(bind: str, port: int) -> socket.socket:
    try:
        address = ip_address("127.0.0.1" if bind == "localhost" else bind)
    except ValueError:
        raise CannotListen(f"Cannot listen on {bind!r}: give an IP address, such as 0.0.0.0.") from None
    if not 0 <= port <= 65535:
        raise CannotListen(f"Cannot listen on port {port}: ports run from 0 to 65535.")
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise CannotListen(f"Cannot listen on {bind} port {port}: {why}.") from None
