"""A Link with no thread and no callbacks: the page queues what its sockets hear, and `step` takes it."""

import logging
import time
from typing import Generic, TypeVar

from net import pkarr
from net.browser.crypto import PageCrypto
from net.browser.page import as_bytes, call
from net.code import RoomKeys
from net.config import Config
from net.effects import Dial, HangUp, Request, Write
from net.link import Notice
from net.machine import Machine
from net.node import Node
from net.relay import frames
from net.schema import Json

S = TypeVar("S")
log = logging.getLogger(__name__)


def _now() -> int:
    return int(time.monotonic() * 1000)


class PageLink(Generic[S]):
    """Call `step` every frame until `finished`. `server` is the relay that served the page, if one did."""

    def __init__(self, machine: Machine[S], config: Config, server: str | None = None) -> None:
        crypto = PageCrypto()
        keys = RoomKeys.of(crypto, config.code)
        self._node = Node(machine, config, crypto, keys, _now(), int(time.time() * 1000))
        self.device = self._node.device
        self._sockets: dict[str, int] = {}
        self._requests: dict[int, str] = {}
        if server:
            self._node.add_servers(server, f"{server}/pkarr", _now())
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
                    self._receive(relay, as_bytes(frame))
            if ended and self._sockets.get(relay) == socket:
                del self._sockets[relay]
                node.closed(relay, _now())
                self._carry_out()
        for request in list(self._requests):
            if answer := call("net.answer", request):
                node.answered(self._requests.pop(request), answer[0], as_bytes(answer[1]), _now())
        if node.wake <= _now():
            node.tick(_now())
        self._carry_out()

    def submit(self, body: Json) -> int:
        ticket = self._node.submit(body, _now())
        self._carry_out()
        return ticket

    def poll(self) -> list[Notice[S]]:
        notices = self._node.notices.copy()
        self._node.notices.clear()
        return notices

    def now(self) -> int:
        return self._node.room_time(_now())

    def saved(self) -> Json:
        return self._node.saved()

    def hand_over(self) -> None:
        self._node.hand_over(_now())
        self._carry_out()

    def close(self) -> None:
        self._node.close(_now())
        self._carry_out()

    def _receive(self, relay: str, frame: bytes) -> None:
        try:
            self._node.received(relay, frame, _now())
        except Exception:
            log.exception("A packet could not be handled")
        self._carry_out()

    def _carry_out(self) -> None:
        node = self._node
        for effect in node.effects:
            match effect:
                case Write(relay, frame) if relay in self._sockets:
                    call("net.send", self._sockets[relay], frame)
                case Dial(relay):
                    url = "ws" + relay.removeprefix("http") + frames.PATH
                    self._sockets[relay] = call("net.dial", url, frames.SUBPROTOCOL)
                case HangUp(relay) if relay in self._sockets:
                    call("net.hangUp", self._sockets.pop(relay))
                case Request(url, body):
                    self._requests[call("net.request", url, body, pkarr.MAX_BODY + 1)] = url
        node.effects.clear()
        while node.finished and self._sockets:
            call("net.hangUp", self._sockets.popitem()[1])
