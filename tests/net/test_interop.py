"""Against iroh itself. test_conformance holds what the stock servers and ours have in common."""

import sys

import pytest

from net import pkarr
from net.relay import frames
from net.relay.client import Reply
from tests.lan import Network
from tests.net.relay.peers import CRYPTO, dial, fetch, in_loop
from tests.net.vectors import KEY_TEXT, SEED
from tests.servers import huddle_relay, iroh_servers

pytestmark = pytest.mark.interop

NO_UDP = (
    "add table inet huddle; add chain inet huddle out { type filter hook output priority 0; }; "
    "add rule inet huddle out meta l4proto udp drop"
)


@pytest.fixture(scope="module")
def stock():
    with iroh_servers(rationed=True) as servers:
        yield servers


def test_iroh_endpoints_exchange_data_through_our_relay_with_udp_blocked():
    with Network() as network:
        machine = network.machine(plugged=False)
        machine.run("nft", NO_UDP)
        with huddle_relay(prefix=machine.prefix) as servers:
            assert int(machine.run(sys.executable, "-m", "tests.net.iroh_echo", servers.relay)) == 1 << 20


@in_loop
async def test_our_pong_keeps_the_stock_relay_from_hanging_up(stock):
    async with dial(stock.relay) as ann, dial(stock.relay) as mute:
        reply = await ann.event()
        await ann.write(reply.frame)
        assert isinstance(await mute.event(), Reply)
        assert await mute.event() is None
        assert await ann.drain() == []


@pytest.mark.parametrize("size", [0, frames.MAX_PAYLOAD + 1])
@in_loop
async def test_the_sizes_that_our_client_refuses_would_disconnect_the_recipient(stock, size):
    async with dial(stock.relay) as ann, dial(stock.relay) as bo:
        await bo.drain()
        await ann.write(frames.frame(frames.SEND, bo.key + b"\0" + bytes(size)))
        assert await bo.event() is None


@in_loop
async def test_the_stock_server_rations_puts_and_not_gets(stock):
    url = f"{stock.pkarr}/{KEY_TEXT}"
    puts = [await fetch("PUT", url, pkarr.sign(CRYPTO, SEED, 2**62 + n, b"x")) for n in range(4)]
    assert [each.status for each in puts] == [204, 204, 429, 429]
    assert puts[-1].headers["Access-Control-Allow-Origin"] == "*"
    assert {(await fetch("GET", url)).status for _ in range(20)} == {200}
