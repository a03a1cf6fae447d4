"""The embedded relay's plain HTTP: /ping, /pkarr/KEY, /knock and the web build."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import dns.exception
import dns.message
from aiohttp import web

from net import knock, pkarr
from net.crypto import Crypto
from net.desktop.limits import Bucket, Limits
from net.relay import frames

_RECORD = "/pkarr/{key}"

# Answers a knock, given the address that it came from and its body.
Doorbell: TypeAlias = Callable[[str, bytes], bytes]


class Records:
    """The pkarr endpoint, answering as `iroh-dns-server` does."""

    def __init__(self, crypto: Crypto, limits: Limits, clock: Callable[[], int]) -> None:
        self._store = pkarr.Store(crypto, limits.records)
        self._limits = limits
        self._clock = clock
        self._rations: dict[str | None, Bucket] = {}

    def tick(self, now: int) -> None:
        self._rations = {address: ration for address, ration in self._rations.items() if ration.full_at > now}

    async def get(self, request: web.Request) -> web.Response:
        if (body := self._store.get(_key(request))) is None:
            raise web.HTTPNotFound(text="There is no record under this key.")
        return web.Response(body=body, content_type=pkarr.CONTENT_TYPE)

    async def put(self, request: web.Request) -> web.Response:
        fresh = Bucket(self._limits.puts_per_second, self._limits.burst_puts)
        if not self._rations.setdefault(request.remote, fresh).take(self._clock()):
            raise web.HTTPTooManyRequests(text="Too many records.", headers={"Retry-After": "1"})
        key = _key(request)
        body = await _body(request, self._limits)
        if not (_holds_dns(body) and self._store.put(key, body)):
            raise web.HTTPBadRequest(text="This is not a DNS packet signed by this key.")
        return web.Response(status=204)


class Porch:
    """The knock endpoint. It is there only while someone inside can answer."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.doorbell: Doorbell | None = None

    async def post(self, request: web.Request) -> web.Response:
        # A web page cannot send this type to another origin, so a site that someone visits cannot knock.
        if request.content_type != knock.CONTENT_TYPE:
            raise web.HTTPUnsupportedMediaType
        body = await _body(request, self._limits)
        if self.doorbell is None:
            raise web.HTTPNotFound(text="Nobody answers knocks here.")
        return web.Response(body=self.doorbell(request.remote or "", body), content_type=knock.CONTENT_TYPE)


def application(records: Records, porch: Porch) -> web.Application:
    app = web.Application(client_max_size=pkarr.MAX_BODY + 1)
    app.router.add_get("/ping", _ping)
    app.router.add_get(_RECORD, records.get)
    app.router.add_put(_RECORD, records.put)
    app.router.add_options(_RECORD, _preflight)
    app.router.add_post(knock.PATH, porch.post)
    app.on_response_prepare.append(_add_headers)
    return app


def site_routes(site: Path | None) -> list[web.AbstractRouteDef]:
    """aiohttp keeps requests inside the folder, prefers NAME.br or NAME.gz, and answers validators."""

    async def index(_: web.Request) -> web.StreamResponse:
        if site is None or not site.is_dir():
            raise web.HTTPNotFound(text="This is a Huddle relay. It has no web build to serve.")
        return web.FileResponse(site / "index.html")

    return [web.get("/", index), *([web.static("/", site)] if site and site.is_dir() else [])]


async def _ping(_: web.Request) -> web.Response:
    return web.Response()


async def _preflight(_: web.Request) -> web.Response:
    return web.Response(headers={"Access-Control-Allow-Methods": "GET,POST,PUT"})


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if request.path == frames.PATH:
        return
    if request.path == "/ping" or request.path.startswith("/pkarr/"):
        response.headers["Access-Control-Allow-Origin"] = "*"
    # A browser may keep a copy but must ask first, so a new build or record shows at once.
    response.headers["Cache-Control"] = "no-cache"
    response.headers["X-Content-Type-Options"] = "nosniff"


async def _body(request: web.Request, limits: Limits) -> bytes:
    try:
        return await asyncio.wait_for(request.read(), limits.idle_http_ms / 1000)
    except web.HTTPRequestEntityTooLarge:
        raise web.HTTPBadRequest(text=f"A request has at most {pkarr.MAX_BODY} bytes.") from None
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None


def _key(request: web.Request) -> bytes:
    if (key := pkarr.parse_key(request.match_info["key"])) is None:
        raise web.HTTPBadRequest(text="A key is 52 characters of z-base-32.")
    return key


def _holds_dns(body: bytes) -> bool:
    try:
        dns.message.from_wire(pkarr.split(body)[1], ignore_trailing=True)
    except dns.exception.DNSException:
        return False
    return True
