"""A device's outgoing connections: WebSockets to relays, and requests to pkarr servers.

The WebSockets are picows's, which reads and writes from the loop's own callbacks. aiohttp's would each go
through a task, and that is a fifth of what a packet costs.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from functools import cache

import aiohappyeyeballs
import aiohttp
import picows
from picows import WSFrame, WSMsgType, WSTransport
from picows.url import WSParsedURL

from net import pkarr
from net.relay import frames

log = logging.getLogger(__name__)

MAX_QUEUED_BYTES = 16 << 20  # past this a link is stuck, and what is lost will be sent again
REQUEST_SECONDS = 6
_HANDSHAKE_SECONDS = 10
_FAILURES = (aiohttp.ClientError, picows.WSError, OSError, ValueError)
_BINARY = WSMsgType.BINARY
_tls = cache(ssl.create_default_context)


class Socket(picows.WSListener):
    """One WebSocket to a relay. `run` returns when it fails or ends."""

    def __init__(self, url: str, receive: Callable[[bytes], object]) -> None:
        self._url, self._receive = url, receive
        self._transport: WSTransport | None = None
        self._open, self._stuck = True, False
        self._message: bytearray | None = None  # so far, if a proxy has split it

    def send(self, frame: bytes, kind: WSMsgType = _BINARY) -> None:
        if self._transport and not self._stuck:
            self._transport.send(kind, frame)

    def close(self) -> None:
        """Write what is queued and hang up. `receive` is not called again."""
        self._open = False
        if self._transport:
            self._transport.send_close(picows.WSCloseCode.OK)

    async def run(self) -> None:
        try:
            transport, _ = await picows.ws_connect(
                lambda: self,
                frames.socket_url(self._url),
                extra_headers={"Sec-WebSocket-Protocol": frames.SUBPROTOCOL},
                max_frame_size=frames.MAX_FRAME,
                enable_auto_pong=False,  # or a relay that pings and never reads would fill our memory
                max_redirects=0,  # or one on the LAN could lead an offline device to the internet
                websocket_handshake_timeout=_HANDSHAKE_SECONDS,
                socket_factory=_connect,
                ssl_context=_tls() if self._url.lower().startswith("https") else None,
                use_aiofastnet=False,
            )
            await transport.wait_disconnected()
        except _FAILURES as error:
            log.debug("No connection to %s: %r", self._url, error)
        finally:
            self._abort()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        transport.underlying_transport.set_write_buffer_limits(MAX_QUEUED_BYTES)
        if not self._open:
            transport.disconnect()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind, payload, whole = frame.msg_type, frame.get_payload_as_bytes(), frame.fin
        if kind == _BINARY:
            self._message = None if whole else bytearray(payload)
        elif kind == WSMsgType.CONTINUATION and self._message is not None:
            self._message += payload
            if whole:
                payload, self._message = bytes(self._message), None
        else:
            whole = False
            if kind == WSMsgType.PING:
                self.send(payload, WSMsgType.PONG)
            elif kind == WSMsgType.CLOSE:
                self.close()
                self._abort()
        if len(self._message or payload) > frames.MAX_FRAME:
            self._abort()
        elif whole and self._open:
            self._receive(payload)

    def pause_writing(self) -> None:
        self._stuck = True

    def resume_writing(self) -> None:
        self._stuck = False

    def _abort(self) -> None:
        self._open = False
        if self._transport:
            self._transport.disconnect(graceful=False)


async def _connect(url: WSParsedURL) -> socket.socket:
    """Tries the addresses side by side, so that a network whose IPv6 is broken costs no wait."""
    addresses = await asyncio.get_running_loop().getaddrinfo(url.host, url.port, type=socket.SOCK_STREAM)
    return await aiohappyeyeballs.start_connection(addresses, happy_eyeballs_delay=0.25)


async def request(session: aiohttp.ClientSession, url: str, body: bytes | None) -> tuple[int, bytes]:
    """The status and body of a GET, or of a PUT if there is a `body`. The status of a failure is 0."""
    method, answer = "GET" if body is None else "PUT", b""
    try:
        async with (
            asyncio.timeout(REQUEST_SECONDS),
            session.request(method, url, data=body, allow_redirects=False) as response,
        ):
            while part := await response.content.read(pkarr.MAX_BODY + 1 - len(answer)):
                answer += part
            return response.status, answer
    except _FAILURES as error:
        log.debug("No answer from %s: %r", url, error)
        return 0, b""
