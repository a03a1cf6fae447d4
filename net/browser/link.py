"""A Link with no thread and no callbacks: the page queues what its sockets hear, and `step` takes it."""

from typing import TypeVar

from net import pkarr
from net.browser.crypto import PageCrypto
from net.browser.page import as_bytes, call
from net.config import Config
from net.driver import Driver
from net.effects import Dial, HangUp, Request, Write
from net.machine import Machine
from net.monotonic import monotonic_ms
from net.relay import frames

S = TypeVar("S")


class PageLink(Driver[S]):
    """Call `step` every frame until `finished`. `server` is the relay that served the page, if one did."""

    def __init__(self, machine: Machine[S], config: Config, server: str | None = None) -> None:
        super().__init__(machine, config, PageCrypto())
        self._sockets: dict[str, int] = {}
        self._requests: dict[int, str] = {}
        if server:
            self._node.add_servers(server, f"{server}/pkarr", monotonic_ms())
        self._carry_out()

    @property
    def finished(self) -> bool:
        return self._node.finished

    def step(self) -> None:
        node = self._node
        for relay, socket in list(self._sockets.items()):
            heard, ended = call("net.take", socket) if self._sockets.get(relay) == socket else ((), False)
            for frame in heard:
                if self._sockets.get(relay) == socket:
                    self._take(relay, as_bytes(frame))
                    self._carry_out()
            if ended and self._sockets.get(relay) == socket:
                del self._sockets[relay]
                node.closed(relay, monotonic_ms())
                self._carry_out()
        for request in list(self._requests):
            if answer := call("net.answer", request):
                node.answered(self._requests.pop(request), answer[0], as_bytes(answer[1]), monotonic_ms())
        if node.wake <= monotonic_ms():
            node.tick(monotonic_ms())
        self._carry_out()

    def _carry_out(self) -> None:
        node = self._node
        for effect in node.effects:
            match effect:
                case Write(relay, frame) if relay in self._sockets:
                    call("net.send", self._sockets[relay], frame)
                case Dial(relay):
                    self._sockets[relay] = call("net.dial", frames.socket_url(relay), frames.SUBPROTOCOL)
                case HangUp(relay) if relay in self._sockets:
                    call("net.hangUp", self._sockets.pop(relay))
                case Request(url, body):
                    self._requests[call("net.request", url, body, pkarr.MAX_BODY + 1)] = url
        node.effects.clear()
        while node.finished and self._sockets:
            call("net.hangUp", self._sockets.popitem()[1])
