"""Properties of the parsers that face other devices: any input gives a value or Malformed, and no more."""

import copy
import zlib
from contextlib import suppress
from functools import cache
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import registry
from net import packets
from net.clock import Clock
from net.limits import CHUNK_BYTES, MAX_RELAYS
from net.machine import Rejection
from net.replica import from_snapshot, to_snapshot
from net.schema import Malformed, dumps, loads
from net.wire import chunks
from net.wire.sealing import REPLAY_WINDOW, Channel
from tests.net.sim.party import Party
from tests.net.sim.players import RoomPlayers

numbers = st.integers(0, 2**53)
texts = st.text(max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
relays = st.lists(texts, max_size=MAX_RELAYS).map(tuple)
ledgers = st.builds(packets.Ledger, *[numbers] * 6, texts, st.just({"a": True}), st.just({"a": (1, 2, 3)}))
FIELDS = {
    "body": values,
    "state": values,
    "relays": relays,
    "ledger": ledgers,
    "rejection": st.builds(Rejection, texts, texts),
    "rank": st.tuples(*[numbers] * 6),
    "vintage": st.tuples(numbers, numbers),
}


def messages_of(cls):
    fields = cls.__annotations__.items()
    plain = {name: numbers if kind is int else st.from_type(kind) for name, kind in fields}
    return st.builds(cls, **{name: FIELDS.get(name, strategy) for name, strategy in plain.items()})


messages = st.one_of([messages_of(cls) for cls in get_args(packets.Message)])


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def mutated(value, data):
    """A copy with one part replaced or left out."""
    *path, last = data.draw(st.sampled_from(list(places(value))[1:]))
    value = parent = copy.deepcopy(value)
    for key in path:
        parent = parent[key]
    if data.draw(st.booleans()):
        parent[last] = data.draw(values)
    else:
        del parent[last]
    return value


@given(messages, numbers, numbers)
def test_a_packet_decodes_to_what_was_encoded(message, number, timestamp):
    packet = packets.encode(message, number, timestamp)
    assert packets.decode(packet) == (message, timestamp)
    assert list(loads(packet)) == ["version", "type", "id", "timestamp", "data"]


@given(st.binary() | values.map(lambda value: dumps(value).encode()))
def test_anything_else_is_malformed(packet):
    with pytest.raises(Malformed):
        packets.decode(packet)


@settings(max_examples=200)
@given(messages, st.data())
def test_a_changed_packet_is_malformed_or_means_exactly_what_it_says(message, data):
    changed = mutated(loads(packets.encode(message, 1, 2)), data)
    with suppress(Malformed):
        understood, timestamp = packets.decode(dumps(changed).encode())
        again = loads(packets.encode(understood, changed["id"], timestamp))
        # Compared as text, since 1 == 1.0 == True. What was left out may come back as its default.
        for name, given_value in changed["data"].items():
            assert name == "ledger" or dumps(again["data"][name]) == dumps(given_value)


@cache
def snapshot_of(game):
    players = RoomPlayers(game)
    party = Party(2, players.machine)
    for turn in range(16):
        device = party.devices[turn % 2]
        device.submit(players.move(device, party.world.chance))
        party.world.run(400)
    assert party.host.room.round.game == game
    return party.host.machine, party.host.node.replica.held


@pytest.mark.parametrize("game", registry.KEYS)
def test_a_snapshot_of_each_game_decodes_to_an_equal_room(game):
    machine, held = snapshot_of(game)
    snapshot, _ = packets.decode(packets.encode(to_snapshot(machine, held), 1, 2))
    assert from_snapshot(machine, snapshot) == held


@settings(max_examples=200)
@given(st.sampled_from(registry.KEYS), st.data())
def test_a_changed_snapshot_is_malformed_or_a_room_that_can_be_passed_on(game, data):
    machine, held = snapshot_of(game)
    room = mutated(loads(dumps(machine.machine.encode(held.state.inner)).encode()), data)
    try:
        decoded = machine.machine.decode(room)
    except Malformed:
        return
    assert machine.machine.decode(loads(dumps(machine.machine.encode(decoded)).encode())) == decoded


@given(st.randoms(use_true_random=True), st.lists(st.integers(1, 9 * CHUNK_BYTES), min_size=1, max_size=3))
def test_chunks_arrive_whole_once_and_in_order_over_a_bad_link(chance, sizes):
    def bad(datagrams):
        arriving = [each for each in datagrams for _ in range(chance.choice([0, *[1] * 10, 2]))]
        return sorted(arriving, key=lambda each: arriving.index(each) + 1.1 * chance.random())

    sender, receiver, clock, received = chunks.Sender(), chunks.Receiver(), Clock(0), []
    sent = [chance.randbytes(size) for size in sizes]
    for number, packet in enumerate(sent, 1):
        sender.add(number, packet)
    while sender.queue:
        ready = sender.ready(clock)
        assert len(ready) <= chunks.WINDOW
        answers = [receiver.take(chunk, 10 * CHUNK_BYTES) for chunk in bad(ready)]
        received += [packet for _, packet in answers if packet]
        for ack in bad([ack for ack, _ in answers]):
            sender.acknowledge(ack)
        clock.now += 100
    assert received == sent


heads = st.tuples(*[st.integers(0, 3)] * 3).map(lambda head: chunks._HEAD.pack(*head))
bodies = st.binary(max_size=20) | st.integers(0, 100_000).map(lambda size: zlib.compress(bytes(size)))


@given(st.lists(st.binary(max_size=20) | st.tuples(heads, bodies).map(b"".join)))
def test_any_chunks_give_a_packet_within_the_limit_or_nothing(datagrams):
    sender, receiver = chunks.Sender(), chunks.Receiver()
    sender.add(1, b"packet")
    for datagram in datagrams:
        with suppress(Malformed):
            sender.acknowledge(datagram)
        with suppress(Malformed):
            assert len(receiver.take(datagram, 40_000)[1] or b"") <= 40_000


def test_a_small_chunk_cannot_unpack_past_the_limit():
    (bomb,) = chunks.split(1, bytes(2_000_000))
    with pytest.raises(Malformed, match="over 40000 bytes"):
        chunks.Receiver().take(bomb, 40_000)


@given(st.randoms(use_true_random=True), st.integers(1, 3 * REPLAY_WINDOW))
def test_an_id_is_new_at_most_once_and_a_little_reordering_loses_none(chance, spread):
    channel = Channel(None, None)
    numbers = sorted([*range(1, 1000)] * 2, key=lambda number: number + spread * chance.random())
    new = [number for number in numbers if channel.is_new(number)]
    assert len(new) == len(set(new))
    assert len(new) == 999 or spread > REPLAY_WINDOW // 2
