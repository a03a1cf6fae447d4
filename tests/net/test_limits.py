"""What one device can cost the others, and what a room costs when idle or old."""

import gc
import json

import pytest

from net import limits, packets
from net.link import MAX_INTENT_BYTES
from net.packets import LINEAGE_KEPT
from net.schema import MAX_DEPTH
from tests.net.sim.party import Party
from tests.net.sim.witness import Witnessed
from tests.net.sim.world import Line

NOTE = {"note": "hello"}


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"note": "x" * MAX_INTENT_BYTES}, "size"),
        (nested(MAX_DEPTH), "malformed"),
        ({"note": float("nan")}, "malformed"),
        ({"note": b"bytes"}, "malformed"),
    ],
)
def test_an_action_past_a_limit_is_refused_at_once_and_the_next_goes_through(body, reason):
    party = Party(2)
    (guest,) = party.guests
    name = guest.submit(body)
    assert guest.refused[name].reason == reason
    party.play(guest, NOTE)


def test_the_largest_action_reaches_everyone_over_a_lossy_link():
    party = Party(3)
    guest = party.guests[0]
    guest.line = Line(loss=0.1)
    party.play(guest, {"note": party.world.chance.randbytes(MAX_INTENT_BYTES // 2 - 20).hex()})


def test_a_backlog_past_its_limit_is_refused():
    party = Party(2)
    (guest,) = party.guests
    guest.line.mute = True
    for _ in range(limits.INTENTS_QUEUED + 1):
        guest.node.submit(0, guest.time)
    outbox = guest.node.replica.outbox
    assert outbox.settle(limits.INTENTS_QUEUED, 0)[-1].rejection.reason == "rate"


@pytest.mark.parametrize("body", [{"note": "x" * limits.MAX_GUEST_PACKET_BYTES}, nested(MAX_DEPTH)])
def test_the_host_drops_a_packet_past_a_limit_from_a_guest_that_skips_the_check(body):
    party = Party(3)
    rogue, other = party.guests
    rogue.send(party.host, packets.Intent(1, 1, ["rogue", body]))
    party.world.run(3000)
    assert party.host.state.history == () and not party.host.node.role._guests[rogue.id].refusals
    party.play(other, NOTE)


def floods(party, rogue):
    ledger = party.host.node.replica.ledger
    return {
        "actions": lambda number: packets.Intent(number, number, [f"rogue{number}", "nonsense"]),
        "large actions": lambda number: packets.Intent(number, number, [f"rogue{number}", "x" * 16_000]),
        "fetches": lambda _: packets.Fetch(ledger.epoch, ledger.index - limits.LOG_KEPT + 20),
        "snapshots": lambda _: packets.Fetch(),
        "comings and goings": lambda number: packets.Fetch() if number % 2 else packets.Bye(),
    }


@pytest.mark.parametrize(
    ("flood", "most"),
    [
        ("actions", limits.PACKETS_PER_SECOND),
        ("large actions", 70),
        ("fetches", limits.PACKETS_PER_SECOND + limits.LOG_KEPT),
        ("snapshots", limits.PACKETS_PER_SECOND),
        ("comings and goings", 200),
    ],
)
def test_a_flood_buys_only_so_much_of_the_hosts_work_and_delays_nobody(flood, most):
    party = Party(4)
    host, (rogue, ann, bo) = party.host, party.guests
    for _ in range(limits.LOG_KEPT):
        host.submit(NOTE)
    usual = party.play(ann, NOTE)
    make, start = floods(party, rogue)[flood], party.world.now
    for number in range(1, 4000):
        party.world.at(start + number // 8, rogue.send, host, make(number))
    before = host.sent
    party.world.run(400)
    assert party.play(ann, NOTE, [ann, bo]) == usual
    party.world.run(100)
    assert host.sent - before <= 2 * most  # half a second can span two rations
    assert party.host is host


@pytest.mark.parametrize("trouble", ["slow", "frozen", "deaf"])
def test_one_struggling_guest_delays_nobody(trouble):
    party = Party(4)
    struggling, ann, _ = party.guests
    usual = party.play(ann, NOTE)
    struggling.line = Line(1500 if trouble == "slow" else 5, deaf=trouble == "deaf")
    if trouble == "frozen":
        struggling.freeze()
    party.host.submit({"note": party.world.chance.randbytes(100_000).hex()})
    party.world.run(500)
    for _ in range(20):
        assert party.play(ann, NOTE, party.without(struggling)) == usual
        party.world.run(400)


def test_idle_traffic_is_linear_in_the_size_of_the_room():
    for size in (2, 8, 32):
        party = Party(size)
        party.world.run(5000)
        before = party.world.datagrams
        party.world.run(10_000)
        assert 38 <= (party.world.datagrams - before) / (size - 1) <= 40  # two beats and two answers a second


def objects_held(node):
    """How many objects a node keeps alive, besides the machine's states."""
    seen, waiting = {}, [node]
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not callable(item) and not isinstance(item, Witnessed):
            seen[id(item)] = item
            waiting += gc.get_referents(item)
    return len(seen)


def test_a_long_night_leaves_nothing_behind():
    party, sizes = Party(3), []
    for _ in range(3):
        for _ in range(LINEAGE_KEPT):
            party.host.tell(party.host.node.hand_over)
            party.settle()
        for number in range(900):
            party.devices[number % 3].submit("play" if number % 2 else "nonsense")
            party.world.run(10)
        sizes.append(sum(objects_held(device.node) for device in party.devices))
    assert sizes[2] < sizes[1] + 150  # by then the log and the windows of recent ids are full
