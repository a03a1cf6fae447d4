"""The embedded relay's own features and limits, on loopback."""

import asyncio
import gzip
import socket
from contextlib import asynccontextmanager

import pytest
from yarl import URL

from net import pkarr
from net.desktop import server as server_module
from net.desktop.limits import KIB, Bucket, Limits, is_local
from net.desktop.server import CannotListen, Server
from net.relay import frames
from net.relay.client import Datagrams, Gone, Health, Ready, RelayClient
from tests.net.relay.peers import CRYPTO, dial, fetch, in_loop
from tests.net.vectors import KEY, KEY_TEXT, SEED

LARGE = bytes(frames.MAX_PAYLOAD)


@pytest.fixture(autouse=True)
def _no_logged_errors(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@asynccontextmanager
async def serving(site=None, **limits):
    server = await Server.start(CRYPTO, "127.0.0.1", local_only=True, site=site, limits=Limits(**limits))
    try:
        yield server
    finally:
        await server.close()


async def attach(server):
    """An attached device with the key KEY, and the queue of its events."""
    client, events = RelayClient(CRYPTO, SEED), asyncio.Queue()
    link = server.attach(
        lambda frame: events.put_nowait(client.receive(frame)), lambda: events.put_nowait("closed")
    )
    assert events.empty(), "callbacks must wait for the loop"
    link.send((await events.get()).frame)
    assert await events.get() == Ready()
    return link, events


@in_loop
async def test_an_attached_device_is_like_any_other():
    async with serving() as server, dial(server.url) as bo:
        link, events = await attach(server)
        link.send(frames.datagram(bo.key, b"hello"))
        assert await bo.event() == Datagrams(KEY, (b"hello",))
        await bo.write(frames.datagram(KEY, b"back"))
        assert await events.get() == Datagrams(bo.key, (b"back",))
        link.send(frames.datagram(KEY, b"too late"))
        link.close()
        assert await bo.event() == Gone(KEY)
        assert events.empty()


@in_loop
async def test_closing_sends_last_words_hangs_up_and_frees_the_port():
    async with serving() as server, dial(server.url) as bo:
        link, events = await attach(server)
        link.send(frames.datagram(bo.key, b"bye"))
        await server.close()
        assert [await bo.event(), await bo.event()] == [Datagrams(KEY, (b"bye",)), None]
        assert await events.get() == "closed"
    await (await Server.start(CRYPTO, "127.0.0.1", server.port)).close()


@in_loop
async def test_unlike_the_stock_relay_no_payload_disconnects_its_recipient():
    async with serving() as server, dial(server.url) as ann, dial(server.url) as bo:
        await ann.write(frames.frame(frames.SEND, bo.key + b"\0"))
        await ann.write(frames.datagram(bo.key, LARGE) + b"x")
        assert await ann.event() is None
        assert await bo.drain() == [Datagrams(ann.key, (b"",)), Gone(ann.key)]


@in_loop
async def test_a_frozen_device_is_dropped_and_delays_nobody(monkeypatch):
    monkeypatch.setattr(server_module, "_TICK_SECONDS", 0.02)
    async with serving(stall_ms=200) as server, dial(server.url) as frozen, dial(server.url) as bo:
        link, events = await attach(server)
        await frozen.write(frames.datagram(KEY, b"hi"))
        await events.get()
        while events.empty():
            link.send(frames.datagram(frozen.key, LARGE))
            link.send(frames.datagram(bo.key, b"tick"))
            assert await bo.event() == Datagrams(KEY, (b"tick",))
        assert await events.get() == Gone(frozen.key)


@in_loop
async def test_a_flood_is_cut_to_its_share_of_the_recipients_queue():
    async with serving() as server, dial(server.url) as ann, dial(server.url) as bo:
        flooder, _ = await attach(server)
        for _ in range(1000):
            flooder.send(frames.datagram(bo.key, LARGE))
        await ann.send(bo, LARGE)
        await ann.drain()
        senders = [event.sender for event in await bo.drain()]
        assert senders.count(ann.key) == 1
        assert 8 <= senders.count(KEY) < 300  # its share, and what the kernel held


@in_loop
async def test_a_fast_sender_is_told_once_and_slowed_and_loses_nothing():
    limits = {"bytes_per_second": 20 * KIB, "burst_bytes": 2 * KIB}
    async with serving(**limits) as server, dial(server.url) as fast, dial(server.url) as ann:
        link, events = await attach(server)
        for n in range(50):
            await fast.write(frames.datagram(KEY, bytes([n])))
        assert await fast.event() == Health(frames.THROTTLED)
        await ann.write(frames.datagram(KEY, b"ann"))
        arrived = [(await events.get()).payloads[0] for _ in range(51)]
        assert arrived.index(b"ann") < 50
        assert [each for each in arrived if each != b"ann"] == [bytes([n]) for n in range(50)]
        assert await fast.drain() == []
        link.close()


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
@in_loop
async def test_one_connection_too_many_is_told_so(limit):
    async with serving(**{limit: 2}) as server, dial(server.url) as ann:
        async with dial(server.url) as bo:
            await bo.send(ann, b"hi")
            await ann.event()
            refusal = await fetch("GET", f"{server.url}/ping")
            assert (refusal.status, refusal.data) == (503, b"This relay has too many connections.")
        assert await ann.event() == Gone(bo.key)
        assert (await fetch("GET", f"{server.url}/ping")).status == 200


@pytest.mark.parametrize(
    "said",
    [b"", b"GET /pi", b"PUT /pkarr/%b HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n" % KEY_TEXT.encode()],
)
@in_loop
async def test_an_unfinished_request_does_not_keep_its_place(said):
    async with serving(idle_http_ms=100) as server, dial(server.url) as ann:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(said)
        assert (await asyncio.wait_for(reader.read(), 5))[:12] in (b"", b"HTTP/1.1 408")
        writer.close()
        assert await ann.drain() == []


@in_loop
async def test_records_are_rationed_and_bounded():
    async with serving(records=2, burst_puts=3, puts_per_second=1) as server:
        seeds = [bytes([n]) * 32 for n in range(4)]
        puts = {
            f"{server.url}/pkarr/{pkarr.z32(CRYPTO.public_key(s))}": pkarr.sign(CRYPTO, s, 1, b"x")
            for s in seeds
        }
        assert [(await fetch("PUT", *put)).status for put in puts.items()] == [204, 204, 204, 429]
        assert [(await fetch("GET", url)).status for url in puts] == [404, 200, 200, 404]


def test_a_bucket_refills_and_refusals_cost_nothing():
    bucket = Bucket(per_second=10, burst=2)
    assert [bucket.take(now) for now in (0, 0, 0, 99, 100, 100)] == [True, True, False, False, True, False]
    assert bucket.spend(5, 60_000) == 300


def test_which_addresses_are_local():
    assert all(
        map(is_local, ["127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.1.5", "169.254.3.4", "fe80::1%eth0"])
    )
    assert not any(map(is_local, ["172.32.0.1", "100.64.0.1", "11.0.0.1", "2600::1"]))


@in_loop
async def test_the_web_build_is_served_compressed_and_revalidated(tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (tmp_path / "secret.txt").write_text("secret")
    (site / "index.html").write_text("<p>Huddle")
    (site / "game.wasm").write_bytes(b"wasm")
    (site / "game.wasm.gz").write_bytes(gzip.compress(b"wasm"))
    async with serving(site) as server:
        index = await fetch("GET", f"{server.url}/?room=x")
        assert (index.content_type, index.data) == ("text/html", b"<p>Huddle")
        url = f"{server.url}/game.wasm"
        packed = await fetch("GET", url, headers={"Accept-Encoding": "gzip"})
        assert (packed.content_type, gzip.decompress(packed.data)) == ("application/wasm", b"wasm")
        assert packed.headers["Cache-Control"] == "no-cache"
        assert (await fetch("GET", url, headers={"Accept-Encoding": "identity"})).data == b"wasm"
        assert (await fetch("GET", url, headers={"If-None-Match": packed.headers["ETag"]})).status == 304
        for path in ("/missing", "/../secret.txt", "/%2e%2e%2fsecret.txt", f"/{tmp_path}/secret.txt", "/%00"):
            assert (await fetch("GET", URL(server.url + path, encoded=True))).status in (403, 404), path
        assert (await fetch("GET", f"{server.url}/ping")).status == 200
        async with dial(server.url) as ann:
            assert await ann.drain() == []


@in_loop
async def test_without_a_web_build_the_front_page_says_so(tmp_path):
    async with serving(tmp_path / "not built") as server:
        page = await fetch("GET", server.url)
        assert (page.status, b"no web build" in page.data) == (404, True)


@in_loop
async def test_a_busy_port_or_bad_address_is_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        for bind, port, words in [
            ("localhost", busy, f"port {busy}: "),
            ("a\nb", 0, "IP address"),
            ("::1", -1, "65535"),
        ]:
            with pytest.raises(CannotListen, match=rf"\ACannot listen on .*{words}.*\.\Z"):
                await Server.start(CRYPTO, bind, port)
