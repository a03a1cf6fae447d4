"""For the tests of any relay: devices on real WebSockets, and frames to throw at it."""

import asyncio
import functools
from contextlib import asynccontextmanager

import aiohttp
from hypothesis import strategies as st

from net.desktop.crypto import NativeCrypto
from net.relay import frames
from net.relay.client import Pong, Ready, RelayClient, ping

CRYPTO = NativeCrypto()
NOT_A_KEY = (2).to_bytes(32, "little")


def any_frame(keys):
    """Noise, most of it close enough to a frame to get past the first checks."""
    starts = st.sampled_from([b"", bytes(8), bytes(16), NOT_A_KEY, *keys])
    tags = st.integers(0, 14) | st.sampled_from([frames.SEND, frames.SEND_BATCH])
    return st.binary() | st.builds(
        lambda tag, *body: frames.frame(tag, b"".join(body)), tags, starts, st.binary()
    )


def in_loop(test):
    """Lets pytest run a coroutine."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run


class Peer:
    def __init__(self, socket, seed):
        self.socket = socket
        self.seed = seed
        self.key = CRYPTO.public_key(seed)
        self.write = socket.send_bytes
        self._client = RelayClient(CRYPTO, seed)

    async def event(self):
        """The next thing that the relay says, or None once it has hung up."""
        message = await self.socket.receive(timeout=30)
        return self._client.receive(message.data) if message.type is aiohttp.WSMsgType.BINARY else None

    async def send(self, peer, payload):
        await self.write(frames.datagram(peer.key, payload))

    async def drain(self):
        """All that arrives before the answer to a ping, by when the relay has read what we sent."""
        await self.write(ping(b"12345678"))
        events = []
        while (event := await self.event()) != Pong(b"12345678"):
            assert event is not None, "the relay hung up"
            events.append(event)
        return events


@asynccontextmanager
async def dial(url, seed=None, *, greet=True):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(url + frames.PATH, protocols=[frames.SUBPROTOCOL]) as socket,
    ):
        assert socket.protocol == frames.SUBPROTOCOL
        peer = Peer(socket, seed or CRYPTO.random(32))
        if greet:
            await peer.write((await peer.event()).frame)
            assert await peer.event() == Ready()
        yield peer


async def fetch(method, url, data=None, **options):
    """The response, with its body as `.data`."""
    async with (
        aiohttp.ClientSession(auto_decompress=False) as session,
        session.request(method, url, data=data, **options) as response,
    ):
        response.data = await response.read()
        return response
