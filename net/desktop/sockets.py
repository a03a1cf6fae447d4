"""A device's outgoing connections, on aiohttp: WebSockets to relays and requests to pkarr servers."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import aiohttp

from net import pkarr
from net.relay import frames

log = logging.getLogger(__name__)

MAX_QUEUED_FRAMES = 4096  # past this a link is stuck, and what is lost will be sent again
REQUEST_SECONDS = 6
_FAILURES = (aiohttp.ClientError, OSError, ValueError)


class Socket:
    """One WebSocket to a relay. `run` returns when it fails or ends."""

    def __init__(self, url: str, receive: Callable[[bytes], object]) -> None:
        self._url, self._receive = url, receive
        self._queue: deque[bytes] = deque()
        self._stirred = asyncio.Event()
        self._open = True

    def send(self, frame: bytes) -> None:
        if len(self._queue) < MAX_QUEUED_FRAMES:
            self._queue.append(frame)
            self._stirred.set()

    def close(self) -> None:
        """Write what is queued and hang up. `receive` is not called again."""
        self._open = False
        self._stirred.set()

    async def run(self, session: aiohttp.ClientSession) -> None:
        try:
            async with session.ws_connect(
                self._url + frames.PATH, protocols=[frames.SUBPROTOCOL], max_msg_size=frames.MAX_FRAME + 1
            ) as websocket:
                writer = asyncio.create_task(self._write(websocket))
                try:
                    async for message in websocket:
                        if message.type is aiohttp.WSMsgType.BINARY and self._open:
                            self._receive(message.data)
                finally:
                    writer.cancel()
        except _FAILURES as error:
            log.debug("No connection to %s: %r", self._url, error)

    async def _write(self, websocket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(*_FAILURES):
            while self._open:
                await self._stirred.wait()
                self._stirred.clear()
                while self._queue:
                    await websocket.send_bytes(self._queue.popleft())
            await websocket.close()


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
