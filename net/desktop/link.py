"""The desktop's drivers of a node: in the caller's asyncio loop, or on a thread of its own."""

import asyncio
import itertools
import sys
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import aiohttp

from net.clock import NEVER
from net.config import Config
from net.desktop.crypto import NativeCrypto
from net.desktop.neighbours import Neighbours
from net.desktop.pages import Doorbell
from net.desktop.server import Attachment
from net.desktop.sockets import Socket, request
from net.driver import Driver
from net.effects import Dial, HangUp, Request, Write
from net.link import Notice
from net.machine import Machine
from net.monotonic import monotonic_ms
from net.schema import Json

S = TypeVar("S")
T = TypeVar("T")

_FAREWELL_SECONDS = 0.25


def run(main: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run` on the quickest loop that the platform has."""
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


class AsyncLink(Driver[S]):
    """A Link made and used inside a running loop. `wake` is called from the loop when `poll` has news.

    `site` is the folder that the embedded relay serves to phones.
    """

    def __init__(
        self, machine: Machine[S], config: Config, wake: Callable[[], object], site: Path | None = None
    ) -> None:
        self._loop, self._wake, self._waking = asyncio.get_running_loop(), wake, False
        crypto = NativeCrypto()
        super().__init__(machine, config, crypto)
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._sockets: dict[str, Socket | Attachment] = {}
        self._connections: dict[Socket, asyncio.Task[None]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = NEVER
        self._finished = asyncio.Event()
        self._neighbours = Neighbours(self.add_servers, self.remove_servers)
        if config.lan:
            self._start(self._neighbours.run(crypto, site))
        self._ending = self._loop.create_task(self._end())
        self._carry_out()

    @property
    def lan_url(self) -> str | None:
        """Where phones on the LAN reach this desktop's relay and web build."""
        return self._neighbours.url

    def announce(self, properties: Mapping[str, str], door: Doorbell | None = None) -> None:
        """What anyone on the LAN may read about this desktop, and what answers their knocks."""
        self._neighbours.announce(properties, door)

    def add_servers(self, url: str, own: bool = False) -> None:
        """Use the relay and pkarr server of a desktop on the LAN."""
        self._node.add_servers(url, url + "/pkarr", monotonic_ms(), own=own)
        self._carry_out()

    def remove_servers(self, url: str) -> None:
        self._node.remove_servers(url, url + "/pkarr", monotonic_ms())
        self._carry_out()

    async def wait_closed(self) -> None:
        """Returns after `close` or TurnedAway, with the last answers in `poll` and the sockets shut."""
        await asyncio.shield(self._ending)

    def _carry_out(self) -> None:
        node = self._node
        if node.effects:
            self._perform()
        # A timer that is too early only costs a tick, so most inputs leave it alone.
        if node.wake < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer_at = node.wake
            self._timer = self._loop.call_later(max(node.wake - monotonic_ms(), 1) / 1000, self._tick)
        if node.notices and not self._waking:
            self._waking = True
            self._loop.call_soon(self._notify)
        if node.finished:
            self._finished.set()

    def _perform(self) -> None:
        for effect in () if self._finished.is_set() else self._node.effects:
            match effect:
                case Write():
                    if socket := self._sockets.get(effect.relay):
                        socket.send(effect.frame)
                case Dial(url):
                    self._dial(url)
                case HangUp(url):
                    self._hang_up(url)
                case Request(url, body):
                    self._start(self._request(url, body))
        self._node.effects.clear()

    def _notify(self) -> None:
        self._waking = False
        self._wake()

    def _tick(self) -> None:
        self._timer_at = NEVER
        self._node.tick(monotonic_ms())
        self._carry_out()

    def _dial(self, url: str) -> None:
        def receive(frame: bytes) -> None:
            self._take(url, frame)
            if self._node.effects:
                self._perform()  # first, so that other devices do not wait for this one's app
            if self._node.notices:
                self._wake()  # here, a turn of the loop is saved
            self._carry_out()

        if url == self._neighbours.url and (server := self._neighbours.server):
            self._sockets[url] = server.attach(receive, lambda: self._closed(url))
        else:
            socket = self._sockets[url] = Socket(url, receive)
            self._connections[socket] = self._loop.create_task(self._connect(url, socket))

    async def _connect(self, url: str, socket: Socket) -> None:
        try:
            await socket.run()
        finally:
            del self._connections[socket]
            if self._sockets.get(url) is socket:
                self._closed(url)

    def _closed(self, url: str) -> None:
        del self._sockets[url]
        self._node.closed(url, monotonic_ms())
        self._carry_out()

    def _hang_up(self, url: str) -> None:
        if socket := self._sockets.pop(url, None):
            socket.close()
            if isinstance(socket, Socket):
                self._loop.call_later(_FAREWELL_SECONDS, self._connections[socket].cancel)

    async def _request(self, url: str, body: bytes | None) -> None:
        status, answer = await request(self._session, url, body)
        self._node.answered(url, status, answer, monotonic_ms())
        self._carry_out()

    def _start(self, chore: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _end(self) -> None:
        try:
            await self._finished.wait()
        finally:
            self._finished.set()
            if self._timer:
                self._timer.cancel()
            for url in list(self._sockets):
                self._hang_up(url)
            for chore in self._chores:
                chore.cancel()
            await asyncio.gather(*self._chores, *self._connections.values(), return_exceptions=True)
            await self._session.close()


class ThreadLink(Generic[S]):
    """A Link for the window. Heartbeats go on while it is dragged, and none of these calls waits."""

    def __init__(self, machine: Machine[S], config: Config, site: Path | None = None) -> None:
        self.device = NativeCrypto().public_key(config.seed).hex()
        self._link: AsyncLink[S] | None = None
        self._loop: Future[asyncio.AbstractEventLoop] = Future()
        self._calls: deque[Callable[[AsyncLink[S]], object]] = deque()
        self._notices: deque[Notice[S]] = deque()
        self._tickets = itertools.count(1)  # in step with the node's
        self._thread = threading.Thread(
            target=lambda: run(self._main(machine, config, site)), name="huddle-net", daemon=True
        )
        self._thread.start()

    @property
    def lan_url(self) -> str | None:
        return self._link.lan_url if self._link else None

    def announce(self, properties: Mapping[str, str], door: Doorbell | None = None) -> None:
        self._call(lambda link: link.announce(properties, door))

    def submit(self, body: Json) -> int:
        self._call(lambda link: link.submit(body))
        return next(self._tickets)

    def poll(self) -> list[Notice[S]]:
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def now(self) -> int:
        return self._link.now() if self._link else 0

    def saved(self) -> Json:
        return self._link.saved() if self._link else None

    def hand_over(self) -> None:
        self._call(AsyncLink.hand_over)

    def close(self) -> None:
        self._call(AsyncLink.close)

    def wait_closed(self, seconds: float = 3) -> None:
        """The one call that blocks: for after `close`, just before the program exits."""
        self._thread.join(seconds)

    def _call(self, call: Callable[[AsyncLink[S]], object]) -> None:
        self._calls.append(call)
        if self._loop.done():
            with suppress(RuntimeError):  # the link has finished, and its loop with it
                self._loop.result().call_soon_threadsafe(self._make_calls)

    def _make_calls(self) -> None:
        while self._link and self._calls:
            self._calls.popleft()(self._link)

    async def _main(self, machine: Machine[S], config: Config, site: Path | None) -> None:
        def collect() -> None:
            self._notices.extend(link.poll())

        link: AsyncLink[S] = AsyncLink(machine, config, collect, site)
        self._link = link
        self._loop.set_result(asyncio.get_running_loop())
        self._make_calls()
        await link.wait_closed()
        collect()
