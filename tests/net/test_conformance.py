"""What Huddle relies on in a relay and a pkarr server. The same tests run on ours and on the stock ones."""

import aiohttp
import pytest

from net import pkarr
from net.relay import frames
from net.relay.client import Datagrams, Denied, Gone, Health
from tests.net.relay.peers import CRYPTO, NOT_A_KEY, dial, fetch, in_loop
from tests.net.vectors import KEY_TEXT, PKARR_BODY
from tests.servers import huddle_relay, iroh_servers


@pytest.fixture(scope="module", params=[huddle_relay, pytest.param(iroh_servers, marks=pytest.mark.interop)])
def servers(request):
    with request.param() as started:
        yield started


@pytest.fixture
def seed():
    return CRYPTO.random(32)


@pytest.fixture
def url(servers, seed):
    return f"{servers.pkarr}/{pkarr.z32(CRYPTO.public_key(seed))}"


@in_loop
async def test_datagrams_of_every_length_arrive_in_order(servers):
    # 92 and 65,502 bytes are where the WebSocket header changes its form.
    payloads = [CRYPTO.random(size) for size in (1, 91, 92, 1200, frames.MAX_PAYLOAD - 1, frames.MAX_PAYLOAD)]
    async with dial(servers.relay) as ann, dial(servers.relay) as bo:
        await bo.drain()
        for payload in payloads:
            await ann.send(bo, payload)
        assert [await bo.event() for _ in payloads] == [Datagrams(ann.key, (each,)) for each in payloads]


@in_loop
async def test_a_batch_arrives_in_its_segments(servers):
    async with dial(servers.relay) as ann, dial(servers.relay) as bo:
        await bo.drain()
        await ann.write(frames.frame(frames.SEND_BATCH, bo.key + b"\x02\x00\x03" + b"onetwo3"))
        assert await bo.event() == Datagrams(ann.key, (b"one", b"two", b"3"))


@in_loop
async def test_absent_recipients_and_text_are_ignored(servers, seed):
    async with dial(servers.relay) as ann:
        await ann.write(frames.datagram(CRYPTO.public_key(seed), b"anyone?"))
        await ann.socket.send_str("hello")
        await ann.socket.ping()
        assert await ann.drain() == []


@pytest.mark.parametrize(
    "frame",
    [
        lambda key: b"",
        lambda key: b"\x3f",
        lambda key: frames.frame(frames.DELIVER, key + b"\0x"),
        lambda key: frames.frame(frames.PING, b"short"),
        lambda key: frames.frame(frames.SEND, key),
        lambda key: frames.frame(frames.SEND_BATCH, key + b"\0\0"),
        lambda key: frames.datagram(NOT_A_KEY, b"x"),
        lambda key: frames.datagram(key, bytes(frames.MAX_PAYLOAD)) + b"xx",
    ],
    ids=["empty", "unknown", "backwards", "ping", "no-ecn", "no-size", "no-key", "oversized"],
)
@in_loop
async def test_a_bad_frame_disconnects_its_sender_alone(servers, frame):
    async with dial(servers.relay) as ann, dial(servers.relay) as bo:
        await ann.write(frame(bo.key))
        assert await ann.event() is None
        assert await bo.drain() == []


@in_loop
async def test_a_wrong_signature_is_denied(servers, seed):
    async with dial(servers.relay, greet=False) as ann:
        await ann.event()
        await ann.write(frames.auth(CRYPTO, seed, b"another challenge"))
        assert await ann.event() == Denied("signature invalid")
        assert await ann.event() is None


@in_loop
async def test_only_those_a_peer_sent_to_hear_that_it_has_gone(servers):
    async with dial(servers.relay) as bo, dial(servers.relay) as cy:
        async with dial(servers.relay) as ann:
            await ann.drain(), await bo.drain()
            await cy.send(ann, b"hi")
            await ann.event()
            await ann.send(bo, b"bye")
            await bo.event()
        assert await bo.event() == Gone(ann.key)
        assert await cy.drain() == []


@in_loop
async def test_the_newest_connection_of_a_key_receives(servers):
    async with dial(servers.relay) as old, dial(servers.relay) as bo:
        await old.drain(), await bo.drain()
        async with dial(servers.relay, old.seed) as new:
            assert await old.event() == Health(frames.DUPLICATE)
            await old.send(bo, b"still here")
            assert await bo.event() == Datagrams(old.key, (b"still here",))
            await bo.send(old, b"one")
            assert await new.event() == Datagrams(bo.key, (b"one",))
        assert await old.event() == Health(frames.HEALTHY)
        await bo.send(old, b"two")
        assert await old.event() == Datagrams(bo.key, (b"two",))
        assert await bo.drain() == []


@in_loop
async def test_an_unknown_subprotocol_is_refused(servers):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await session.ws_connect(servers.relay + frames.PATH, protocols=["chat"])
    assert refusal.value.status == 400


@in_loop
async def test_any_page_may_ping_read_and_write(servers, url):
    origin = {"Origin": "https://huddle.test"}
    ping = await fetch("GET", f"{servers.relay}/ping", headers=origin)
    missing = await fetch("GET", url, headers=origin)
    refused = await fetch("PUT", url, b"junk", headers=origin)
    preflight = await fetch("OPTIONS", url, headers=origin | {"Access-Control-Request-Method": "PUT"})
    responses = ping, missing, refused, preflight
    assert [each.status for each in responses] == [200, 404, 400, 200]
    assert {each.headers["Access-Control-Allow-Origin"] for each in responses} == {"*"}
    assert preflight.headers["Access-Control-Allow-Methods"] == "GET,POST,PUT"


@pytest.mark.parametrize("size", [1, 255, 256, pkarr.MAX_BLOB])
@in_loop
async def test_a_record_comes_back_untouched(url, seed, size):
    body = pkarr.sign(CRYPTO, seed, 2**62, CRYPTO.random(size))
    assert (await fetch("PUT", url, body)).status == 204
    response = await fetch("GET", url)
    assert (response.status, response.content_type, response.data) == (200, pkarr.CONTENT_TYPE, body)


@in_loop
async def test_the_latest_record_wins_and_then_the_greatest(url, seed):
    base = 2**62
    for timestamp, blob, kept in [
        (5, b"b", b"b"),
        (4, b"z", b"b"),
        (5, b"a", b"b"),
        (5, b"c", b"c"),
        (6, b"a", b"a"),
    ]:
        assert (await fetch("PUT", url, pkarr.sign(CRYPTO, seed, base + timestamp, blob))).status == 204
        assert pkarr.verify(CRYPTO, CRYPTO.public_key(seed), (await fetch("GET", url)).data).blob == kept


@in_loop
async def test_a_record_from_the_pkarr_crate_is_taken(servers):
    assert (await fetch("PUT", f"{servers.pkarr}/{KEY_TEXT}", PKARR_BODY)).status == 204


@in_loop
async def test_bad_records_and_keys_are_refused(servers, url, seed):
    def signed(packet):
        return CRYPTO.sign(seed, b"3:seqi1e1:v%d:%b" % (len(packet), packet)) + (1).to_bytes(8) + packet

    largest = pkarr.sign(CRYPTO, seed, 1, bytes(pkarr.MAX_BLOB))
    by_another = pkarr.sign(CRYPTO, CRYPTO.random(32), 1, b"x")
    oversized = signed(pkarr.split(largest)[1] + b"\0")
    for body in (b"", largest[:-1] + b"!", by_another, signed(b"not DNS"), oversized, bytes(5000)):
        assert (await fetch("PUT", url, body)).status == 400
    assert (await fetch("GET", url)).status == 404
    for key in ("short", KEY_TEXT + "y", "0" * 52):
        assert (await fetch("GET", f"{servers.pkarr}/{key}")).status == 400
