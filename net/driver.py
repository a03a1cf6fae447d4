"""What every platform's Link does alike: it tells a node the time, and has its effects carried out."""

import logging
import time
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from net.code import RoomKeys
from net.config import Config
from net.crypto import Crypto
from net.link import Notice
from net.machine import Machine
from net.monotonic import monotonic_ms
from net.node import Node
from net.schema import Json

S = TypeVar("S")
log = logging.getLogger(__name__)


class Driver(ABC, Generic[S]):
    def __init__(self, machine: Machine[S], config: Config, crypto: Crypto) -> None:
        keys = RoomKeys.of(crypto, config.code)
        self._node = Node(machine, config, crypto, keys, monotonic_ms(), time.time_ns() // 1_000_000)
        self.device = self._node.device

    def submit(self, body: Json) -> int:
        ticket = self._node.submit(body, monotonic_ms())
        self._carry_out()
        return ticket

    def poll(self) -> list[Notice[S]]:
        notices = self._node.notices.copy()
        self._node.notices.clear()
        return notices

    def now(self) -> int:
        return self._node.room_time(monotonic_ms())

    def saved(self) -> Json:
        return self._node.saved()

    def hand_over(self) -> None:
        self._node.hand_over(monotonic_ms())
        self._carry_out()

    def close(self) -> None:
        self._node.close(monotonic_ms())
        self._carry_out()

    def _take(self, relay: str, frame: bytes) -> None:
        """Follow with `_carry_out`."""
        try:
            self._node.received(relay, frame, monotonic_ms())
        except Exception:
            log.exception("A packet could not be handled")

    @abstractmethod
    def _carry_out(self) -> None:
        """Do and clear the node's effects."""
