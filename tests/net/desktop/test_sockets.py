"""A device's WebSocket, against servers on loopback that behave as relays and their proxies may."""

import asyncio
import datetime
import ssl
from contextlib import asynccontextmanager

import pytest
from aiohttp import WSMsgType, web
from aiohttp.test_utils import RawTestServer
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from net.desktop import sockets
from net.desktop.link import run
from net.desktop.sockets import MAX_QUEUED_BYTES, Socket
from net.relay import frames

CONTINUATION, TEXT, BINARY, PING, LAST = 0, 1, 2, 9, 0x80


def wire(first, payload):
    size = len(payload)
    return (bytes((first, size)) if size < 126 else bytes((first, 127)) + size.to_bytes(8)) + payload


@asynccontextmanager
async def dialled(serve, tls=None, host="127.0.0.1"):
    """A socket, what it has received, and its `run`. `serve` gets the other end and its transport."""

    async def accept(request):
        websocket = web.WebSocketResponse(protocols=[frames.SUBPROTOCOL], autoping=False)
        await websocket.prepare(request)
        assert websocket.ws_protocol == frames.SUBPROTOCOL
        await serve(websocket, request.transport)
        return websocket

    app = web.Application()
    app.router.add_get(frames.PATH, accept)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    received = asyncio.Queue()
    socket = Socket(f"{'https' if tls else 'http'}://{host}:{runner.addresses[0][1]}", received.put_nowait)
    running = asyncio.create_task(socket.run())
    try:
        async with asyncio.timeout(30):
            yield socket, received, running
    finally:
        running.cancel()
        await runner.cleanup()


async def echo(websocket, _):
    await websocket.send_bytes(b"hello")
    async for message in websocket:
        await websocket.send_bytes(message.data)


async def heard_from(*messages):
    async def serve(websocket, transport):
        transport.write(b"".join(wire(*message) for message in messages))

    async with dialled(serve) as (_, received, running):
        await running
        return [received.get_nowait() for _ in range(received.qsize())]


def test_a_split_message_is_put_together_and_text_is_ignored():
    split = (BINARY, b"a"), (LAST | PING, b""), (CONTINUATION, b"b"), (LAST | CONTINUATION, b"c")
    text = (TEXT, b"x"), (LAST | CONTINUATION, b"y")
    assert run(heard_from(*split, *text, (LAST | BINARY, b"d"))) == [b"abc", b"d"]


def test_the_largest_frame_comes_and_a_larger_one_ends_the_connection():
    largest = bytes(frames.MAX_FRAME)
    sent = [(LAST | BINARY, payload) for payload in (largest, largest + b"!", b"after")]
    assert run(heard_from(*sent)) == [largest]


def test_endless_fragments_are_not_kept():
    part = bytes(frames.MAX_FRAME)
    assert run(heard_from((BINARY, part), *[(CONTINUATION, part)] * 8, (LAST | BINARY, b"after"))) == []


def test_a_redirect_is_not_followed():
    paths = []

    async def redirect(request):
        paths.append(request.path)
        raise web.HTTPTemporaryRedirect("/elsewhere")

    async def main():
        async with RawTestServer(redirect) as server:
            await Socket(str(server.make_url("")), print).run()

    run(main())
    assert paths == [frames.PATH]


def test_a_ping_is_answered_and_closing_first_writes_what_was_sent():
    got = []

    async def serve(websocket, _):
        await websocket.ping(b"there?")
        await websocket.send_bytes(b"hello")
        got.extend([(message.type, message.data) async for message in websocket])

    async def main():
        async with dialled(serve) as (socket, received, running):
            await received.get()
            socket.send(b"bye")
            socket.close()
            await running

    run(main())
    assert got == [(WSMsgType.PONG, b"there?"), (WSMsgType.BINARY, b"bye")]


def test_frames_for_a_relay_that_does_not_read_are_dropped_until_it_does():
    async def main():
        sizes, frame = asyncio.Queue(), bytes(frames.MAX_FRAME)

        async def serve(websocket, _):
            await websocket.send_bytes(b"hello")
            async for message in websocket:
                sizes.put_nowait(len(message.data))

        async with dialled(serve) as (socket, received, _):
            await received.get()
            for _ in range(
                4 * MAX_QUEUED_BYTES // len(frame)
            ):  # the server shares this loop, so it cannot read
                socket.send(frame)
            total = 0
            while (size := await sizes.get()) > 1:
                total += size
                socket.send(b"!")
            assert MAX_QUEUED_BYTES <= total < 2 * MAX_QUEUED_BYTES

    run(main())


@pytest.mark.parametrize(
    ("trusted", "host", "accepted"),
    [(True, "localhost", True), (False, "localhost", False), (True, "127.0.0.1", False)],
)
def test_tls_needs_a_trusted_certificate_for_that_name(tmp_path, monkeypatch, trusted, host, accepted):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=relay"), datetime.timedelta(days=1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = certificate.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, path = serialization.Encoding.PEM, tmp_path / "relay.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(path)
    monkeypatch.setenv("SSL_CERT_FILE", str(path if trusted else tmp_path / "none"))
    sockets._tls.cache_clear()

    async def main():
        async with dialled(echo, tls, host) as (socket, received, running):
            if accepted:
                assert await received.get() == b"hello"
                socket.send(bytes(frames.MAX_FRAME))
                assert await received.get() == bytes(frames.MAX_FRAME)
                socket.close()
            await running
            assert received.empty()

    run(main())
    sockets._tls.cache_clear()
