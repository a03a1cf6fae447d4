"""Carries a knock to another desktop's door, over HTTP."""

import asyncio
from collections.abc import AsyncIterator, Callable

import aiohttp

from net import knock
from net.desktop.crypto import NativeCrypto
from net.monotonic import monotonic_ms

_REQUEST_SECONDS = 2


async def knock_at(
    url: str, name: str, face: int, given_up: Callable[[], bool]
) -> AsyncIterator[knock.Knock]:
    """The knock after each answer, until it is over or given up."""
    ours = knock.Knock(NativeCrypto(), name, face, monotonic_ms())
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), auto_decompress=False) as session:
        while not given_up():
            ours.answered(await _post(session, url, ours.ask()), monotonic_ms())
            yield ours
            if ours.over:
                return
            await asyncio.sleep(knock.ASK_MS / 1000)
        await _post(session, url, ours.ask(leaving=True))


async def _post(session: aiohttp.ClientSession, url: str, body: bytes) -> bytes:
    headers, answer = {"Content-Type": knock.CONTENT_TYPE}, b""
    try:
        async with (
            asyncio.timeout(_REQUEST_SECONDS),
            session.post(url + knock.PATH, data=body, headers=headers, allow_redirects=False) as response,
        ):
            while part := await response.content.read(knock.MAX_BYTES + 1 - len(answer)):
                answer += part
    except (aiohttp.ClientError, OSError, ValueError):
        return b""
    return answer
