"""The desktop's Neighbourhood: mDNS and knocks on a thread while at home, and a door while in a room.

The network's modules are slow to import, so they load on that thread, after the first frame.
"""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pygame

from huddle.nearby import Doorway, Neighbourhood, Visit, announcement, listed
from net.monotonic import monotonic_ms

if TYPE_CHECKING:
    from huddle.room.view import RoomView
    from net.desktop.lan import Nearby
    from net.desktop.link import ThreadLink
    from net.knock import Caller

NEWS = pygame.event.custom_type()

_FIRST_FRAME_SECONDS = 0.2
_STEP_SECONDS = 0.05


def _redraw() -> None:
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(NEWS))


class DesktopNeighbourhood(Neighbourhood):
    def __init__(self) -> None:
        self._stop_browsing: threading.Event | None = None
        self._stop_knocking = threading.Event()
        self._lock = threading.Lock()  # so that a thread that was told to stop changes nothing more
        self._porter: _Porter | None = None

    def entered(self, link: "ThreadLink[Any]", code: str) -> None:
        """The platform has connected to a room."""
        self._porter = _Porter(link, code)

    def browse(self, wanted: bool) -> None:
        if wanted and not self._stop_browsing:
            self._porter = None
            self._stop_browsing = self._start(self._browse)
        elif self._stop_browsing and not wanted:
            with self._lock:
                self._stop_browsing.set()
                self._stop_browsing, self.rooms = None, ()
            self.give_up()

    def knock(self, door: Doorway, name: str, face: int) -> None:
        self.give_up()
        self.visit = Visit(door)
        self._stop_knocking = self._start(self._knock, door, name, face)

    def give_up(self) -> None:
        with self._lock:
            self._stop_knocking.set()
            self.visit = None

    def attend(self, room: "RoomView") -> "tuple[Caller, ...]":
        return self._porter.attend(room) if self._porter else ()

    def decide(self, caller: "Caller", admit: bool) -> bool:
        return self._porter is not None and self._porter.decide(caller, admit)

    def _start(self, work: Callable[..., None], *arguments: object) -> threading.Event:
        stop = threading.Event()
        threading.Thread(target=work, args=(stop, *arguments), name="huddle-nearby", daemon=True).start()
        return stop

    def _browse(self, stop: threading.Event) -> None:
        if stop.wait(_FIRST_FRAME_SECONDS):
            return
        import asyncio

        from net.desktop.lan import Lan

        def show(desktops: "tuple[Nearby, ...]") -> None:
            with self._lock:
                if not stop.is_set():
                    self.rooms = listed((each.urls[0], each.properties) for each in desktops)
                    _redraw()

        async def until_stopped() -> None:
            lan = Lan(show)
            while not stop.is_set():
                await asyncio.sleep(_STEP_SECONDS)
            await lan.close()

        asyncio.run(until_stopped())

    def _knock(self, stop: threading.Event, door: Doorway, name: str, face: int) -> None:
        import asyncio

        from net.desktop.knocker import knock_at

        async def until_stopped() -> None:
            async for knock in knock_at(door.url, name, face, stop.is_set):
                visit = Visit(door, knock.stage, knock.check, knock.code)
                with self._lock:
                    if not stop.is_set() and visit != self.visit:
                        self.visit = visit
                        _redraw()

        asyncio.run(until_stopped())


class _Porter:
    """Shares one Door between the window and the network's thread."""

    def __init__(self, link: "ThreadLink[Any]", code: str) -> None:
        from net.desktop.crypto import NativeCrypto
        from net.knock import Door

        self._link, self._door, self._lock = link, Door(NativeCrypto(), code), threading.Lock()
        self._view: RoomView | None = None
        self._said: dict[str, str] = {}

    def attend(self, room: "RoomView") -> "tuple[Caller, ...]":
        if room is not self._view and (said := announcement(room)) != self._said:
            self._said = said
            self._link.announce(said, self._ring)
        self._view = room
        with self._lock:
            self._door.locked = room.public.locked
            return self._door.callers(monotonic_ms())

    def decide(self, caller: "Caller", admit: bool) -> bool:
        with self._lock:
            return self._door.decide(caller.ticket, admit, monotonic_ms())

    def _ring(self, address: str, body: bytes) -> bytes:
        with self._lock:
            before = self._door.callers(monotonic_ms())
            answer = self._door.receive(address, body, monotonic_ms())
            if self._door.callers(monotonic_ms()) != before:
                _redraw()
        return answer
