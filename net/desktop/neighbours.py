"""A desktop's part in the LAN: it runs a relay, announces it, and tells its node of everyone's."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from net.crypto import Crypto
from net.desktop.lan import Lan, Nearby, interfaces
from net.desktop.pages import Doorbell
from net.desktop.server import CannotListen, Server

log = logging.getLogger(__name__)

# The same one each time if it can be: phones wait for a restarted desktop at the address that they know, and
# keep their profile and downloads by it. 0 is any.
PORTS = (*range(3341, 3349), 0)
_LOOK_SECONDS = 2.0  # for a change of our own address


class Neighbours:
    """`offer(url, own)` and `withdraw(url)` are told of each relay as it comes and goes."""

    def __init__(self, offer: Callable[[str, bool], object], withdraw: Callable[[str], object]) -> None:
        self._offer, self._withdraw = offer, withdraw
        self._lan: Lan | None = None
        self._properties: Mapping[str, str] = {}
        self._door: Doorbell | None = None
        self._offered: list[str] = []
        self.server: Server | None = None
        self.url: str | None = None  # our own relay, as others on the LAN reach it

    def announce(self, properties: Mapping[str, str], door: Doorbell | None = None) -> None:
        self._properties, self._door = properties, door
        if self._lan and self.server:
            self.server.porch.doorbell = door
            self._lan.announce(self.server.port, properties)

    async def run(self, crypto: Crypto, site: Path | None) -> None:
        """Until cancelled."""
        lan = self._lan = Lan(self._update)
        try:
            for port in PORTS:
                with suppress(CannotListen):
                    self.server = await Server.start(crypto, "0.0.0.0", port, local_only=True, site=site)
                    break
            else:
                log.warning("No port is free for a relay, so other desktops' relays will be used.")
            self.announce(self._properties, self._door)
            while True:
                if self.server and (here := await asyncio.to_thread(interfaces)):
                    self.url = f"http://{here[0].ip}:{self.server.port}"
                self._update(lan.nearby)
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            if self.server:
                await self.server.close()
            await lan.close()

    def _update(self, nearby: tuple[Nearby, ...]) -> None:
        before, self._offered = (
            self._offered,
            [url for url in (self.url, *(n.urls[0] for n in nearby)) if url],
        )
        for url in before:
            if url not in self._offered:
                self._withdraw(url)
        for url in self._offered:
            if url not in before:
                self._offer(url, url == self.url)
