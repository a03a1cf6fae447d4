"""Desktops find each other's embedded relays by mDNS, on every IPv4 interface.

Anyone on the network can read an announcement or make one up. Put nothing secret in it, nothing derived
from the room code, and treat what is found as a stranger's words.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from itertools import count, islice
from typing import NamedTuple

import ifaddr
from zeroconf import Error, IPVersion, ServiceInfo, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

from net.desktop.limits import is_local

SERVICE = "_huddle._tcp.local."
MAX_NEARBY = 64
MAX_ADDRESSES = 8
MAX_PROPERTY_BYTES = 254  # a key and its value, in UTF-8

# A desktop that crashes says no goodbye, so announcements are short-lived and repeated.
LIFETIME_SECONDS = 12
_REPEAT_SECONDS = 4
_LOOK_SECONDS = 1.0  # how often to look for a change of network
_SETTLE_SECONDS = 0.02
# Numbers each change. Without it, going back to earlier properties looks like a repeat and is ignored.
_REVISION = "_"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Nearby:
    """Another desktop's relay. Its pkarr endpoint is each URL plus `/pkarr`."""

    name: str  # random, and the same for as long as that Lan lives
    urls: tuple[str, ...]  # `http://address:port`, the likeliest to be reachable first
    properties: Mapping[str, str]


class _Offer(NamedTuple):
    port: int
    properties: dict[str, str]
    revision: int


def interfaces() -> tuple[IPv4Interface, ...]:
    """This machine's local IPv4 addresses, with or without a default route. Loopback is last."""
    found = {
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and is_local(ip.ip)
    }
    return tuple(sorted(found, key=lambda each: (each.ip.is_loopback, each.ip.is_link_local, -int(each.ip))))


class Lan:
    """Browses from the moment it is made, inside a running loop, and follows changes of network.

    `on_change` gets the whole list of other desktops whenever it differs. With no network it is simply
    never called.
    """

    def __init__(self, on_change: Callable[[tuple[Nearby, ...]], object]) -> None:
        self.name = secrets.token_hex(8)
        self.nearby: tuple[Nearby, ...] = ()
        self._on_change = on_change
        self._offer: _Offer | None = None
        self._revisions = count()
        self._stirred = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run())

    def announce(self, port: int, properties: Mapping[str, str]) -> None:
        """Announce the relay at `port`, or replace what was announced."""
        if any(len(f"{key}{value}".encode()) > MAX_PROPERTY_BYTES for key, value in properties.items()):
            raise ValueError(f"a property holds at most {MAX_PROPERTY_BYTES} bytes")
        if self._offer is None or self._offer[:2] != (port, properties):
            self._offer = _Offer(port, dict(properties), next(self._revisions))
            self._stirred.set()

    def withdraw(self) -> None:
        """Stop announcing, and go on browsing."""
        self._offer = None
        self._stirred.set()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        while True:
            try:
                if here := await asyncio.to_thread(interfaces):
                    await self._serve(here)
                    continue
            except (OSError, RuntimeError, Error) as error:
                log.debug("mDNS is unavailable: %r", error)
            self._report(())
            await asyncio.sleep(_LOOK_SECONDS)

    async def _serve(self, here: tuple[IPv4Interface, ...]) -> None:
        """Announce and browse until the machine's addresses change."""
        async with (
            AsyncZeroconf([str(each.ip) for each in here], ip_version=IPVersion.V4Only) as mdns,
            AsyncServiceBrowser(mdns.zeroconf, SERVICE, [lambda **_: self._stirred.set()]),
            _Announcer(mdns, self.name, here) as announcer,
        ):
            looked, listed = self._loop.time(), 0.0
            while True:
                news, now = self._stirred.is_set(), self._loop.time()
                self._stirred.clear()
                await announcer.keep(self._offer, now)
                if news or now - listed >= _REPEAT_SECONDS:  # a lapse is not news
                    listed = now
                    self._report(tuple(islice(self._others(mdns.zeroconf, here), MAX_NEARBY)))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS):
                        await self._stirred.wait()
                await asyncio.sleep(_SETTLE_SECONDS)
                if self._loop.time() - looked >= _LOOK_SECONDS:
                    looked = self._loop.time()
                    if await asyncio.to_thread(interfaces) != here:
                        return

    def _others(self, zeroconf: Zeroconf, here: tuple[IPv4Interface, ...]) -> Iterator[Nearby]:
        records = zeroconf.cache.entries_with_name(SERVICE)
        for alias in sorted({record.alias for record in records if hasattr(record, "alias")}):
            try:
                info = ServiceInfo(SERVICE, alias)
            except Error:
                continue
            name = alias.removesuffix(f".{SERVICE}")
            if name == self.name or not info.load_from_cache(zeroconf) or not info.port:
                continue
            addresses = [
                IPv4Address(each) for each in info.parsed_addresses(IPVersion.V4Only) if is_local(each)
            ]
            addresses.sort(key=lambda address: _remoteness(address, here))
            if urls := tuple(f"http://{address}:{info.port}" for address in addresses[:MAX_ADDRESSES]):
                yield Nearby(name, urls, properties(info))

    def _report(self, nearby: tuple[Nearby, ...]) -> None:
        if nearby != self.nearby:
            self.nearby = nearby
            self._loop.call_soon(self._on_change, nearby)


def properties(info: ServiceInfo) -> dict[str, str]:
    return {key: value or "" for key, value in info.decoded_properties.items() if key != _REVISION}


def _remoteness(address: IPv4Address, here: tuple[IPv4Interface, ...]) -> tuple[bool, bool, int]:
    # An address that we have too is either another window here, or a bridge that both machines run.
    on_link = any(address in each.network for each in here)
    return not on_link, any(address == each.ip for each in here), -int(address)


class _Announcer:
    """Keeps one announcement in step with what is wanted, and says goodbye on leaving."""

    def __init__(self, mdns: AsyncZeroconf, name: str, here: tuple[IPv4Interface, ...]) -> None:
        self._mdns = mdns
        self._name = name
        # Loopback is named only when it is all there is, for two windows on a machine with no network.
        self._addresses = [each.ip.packed for each in here if not each.ip.is_loopback] or [here[0].ip.packed]
        self._offer: _Offer | None = None
        self._info: ServiceInfo | None = None
        self._due = 0.0
        self._repeats: asyncio.Future[None] | None = None

    async def __aenter__(self) -> "_Announcer":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.keep(None, 0)
        await asyncio.sleep(0)  # the first goodbye leaves; its repeats would hold up quitting
        if self._repeats:
            self._repeats.cancel()

    async def keep(self, offer: _Offer | None, now: float) -> None:
        if offer is None:
            if self._info:
                self._replace(await self._mdns.async_unregister_service(self._info))
            self._info = None
        elif offer != self._offer or now >= self._due:
            info = ServiceInfo(
                SERVICE,
                f"{self._name}.{SERVICE}",
                port=offer.port,
                properties=offer.properties | {_REVISION: str(offer.revision)},
                server=f"huddle-{self._name}.local.",
                addresses=self._addresses[:MAX_ADDRESSES],
                host_ttl=LIFETIME_SECONDS,
            )
            if self._info:
                self._replace(await self._mdns.async_update_service(info))
            else:
                # A random name cannot clash, so the second of probing for one is skipped.
                self._replace(await self._mdns.async_register_service(info, cooperating_responders=True))
            self._info, self._due = info, now + _REPEAT_SECONDS
        self._offer = offer

    def _replace(self, repeats: Awaitable[None]) -> None:
        # zeroconf sends everything three times, and an old repeat must not follow newer news.
        if self._repeats:
            self._repeats.cancel()
        self._repeats = asyncio.ensure_future(repeats)
