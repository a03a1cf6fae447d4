"""A room of one device, which opens no socket and needs no key."""

import itertools
import secrets
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from net.link import Changed, Notice, Refused, Status
from net.machine import Acted, Arrived, Elapsed, Event, Machine, Rejection
from net.schema import Json

S = TypeVar("S")


class SoloLink(Generic[S]):
    device = "0" * 64

    def __init__(
        self, machine: Machine[S], seed: int | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._machine, self._clock, self._opened = machine, clock, clock()
        self._state = machine.start(secrets.randbits(53) if seed is None else seed)
        self._tickets = itertools.count(1)
        self._notices: list[Notice[S]] = [Status("alone", hosting=True)]
        self._order(Arrived(self.device))

    def submit(self, body: Json) -> int:
        ticket = next(self._tickets)
        self._catch_up()
        self._order(Acted(self.device, body, by_host=True), ticket)
        return ticket

    def poll(self) -> list[Notice[S]]:
        self._catch_up()
        notices, self._notices = self._notices, []
        return notices

    def now(self) -> int:
        return int((self._clock() - self._opened) * 1000)

    def saved(self) -> Json:
        return None

    def hand_over(self) -> None:
        pass

    def close(self) -> None:
        self._notices.clear()

    def _catch_up(self) -> None:
        while (deadline := self._machine.deadline(self._state)) is not None and deadline <= self.now():
            self._order(Elapsed())

    def _order(self, event: Event, *tickets: int) -> None:
        outcome = self._machine.apply(self._state, event, self.now())
        if isinstance(outcome, Rejection):
            self._notices += [Refused(ticket, outcome) for ticket in tickets]
        else:
            self._state = outcome
            self._notices.append(Changed(outcome, tickets))
