"""The hub's timers and bookkeeping. Its routing is tested beside the stock relay's, in test_conformance."""

from hypothesis import given
from hypothesis import strategies as st

from net.relay import frames, hub
from net.relay.client import Datagrams, Gone, Ready, RelayClient, Reply
from net.relay.hub import Hub
from tests.net.relay.peers import CRYPTO, any_frame

SEEDS = [bytes([n]) * 32 for n in range(3)]
KEYS = [CRYPTO.public_key(seed) for seed in SEEDS]


class Device:
    def __init__(self, relay, seed, *, greet=True):
        self.relay, self.events, self.closed = relay, [], False
        client = RelayClient(CRYPTO, seed)
        self.connection = relay.connect(
            lambda frame: self.events.append(client.receive(frame)), self.close, 0
        )
        if greet:
            self.answer(0)
            assert self.events.pop() == Ready()

    def close(self):
        assert not self.closed
        self.closed = True

    def write(self, frame, now=0):
        self.relay.receive(self.connection, frame, now)

    def answer(self, now):
        self.write(self.events.pop().frame, now)


def test_a_silent_newcomer_is_dropped():
    relay = Hub(CRYPTO)
    ann = Device(relay, SEEDS[0], greet=False)
    relay.tick(hub.HANDSHAKE_MS - 1)
    assert not ann.closed
    relay.tick(hub.HANDSHAKE_MS)
    assert ann.closed


def test_nothing_is_forwarded_before_the_handshake():
    relay = Hub(CRYPTO)
    ann, bo = Device(relay, SEEDS[0], greet=False), Device(relay, SEEDS[1])
    ann.write(frames.datagram(KEYS[1], b"early"))
    assert (ann.closed, bo.events) == (True, [])


def test_an_answer_cannot_be_replayed():
    relay = Hub(CRYPTO)
    ann, eve = Device(relay, SEEDS[0], greet=False), Device(relay, SEEDS[1], greet=False)
    eve.write(ann.events.pop().frame)
    assert eve.closed


def test_only_the_quiet_are_pinged_and_a_quick_pong_shortens_the_wait():
    relay = Hub(CRYPTO)
    ann = Device(relay, SEEDS[0])
    ann.write(frames.datagram(KEYS[1], b"busy"), 1000)
    relay.tick(16_999)
    assert ann.events == []
    relay.tick(17_000)
    ann.answer(17_010)
    relay.tick(33_010)
    assert isinstance(ann.events.pop(), Reply)
    ann.write(frames.frame(frames.PONG, b"not this"), 33_020)
    relay.tick(33_509)
    assert not ann.closed
    relay.tick(33_510)
    assert ann.closed


def test_the_first_pong_may_take_five_seconds_and_peers_hear_of_a_timeout():
    relay = Hub(CRYPTO)
    ann, bo = Device(relay, SEEDS[0]), Device(relay, SEEDS[1])
    ann.write(frames.datagram(KEYS[1], b"hi"))
    relay.tick(16_000)
    bo.answer(20_999)
    relay.tick(20_999)
    assert not ann.closed
    relay.tick(21_000)
    assert (ann.closed, bo.closed, bo.events[-1]) == (True, False, Gone(KEYS[0]))


def test_a_sender_forgets_departed_recipients_but_not_present_ones(monkeypatch):
    monkeypatch.setattr(hub, "MAX_REMEMBERED", 3)
    relay = Hub(CRYPTO)
    ann, bo = Device(relay, SEEDS[0]), Device(relay, SEEDS[1])
    ann.write(frames.datagram(KEYS[1], b"hi"))
    seeds = [bytes([n]) * 32 for n in range(10, 16)]
    for seed in seeds:
        visitor = Device(relay, seed)
        ann.write(frames.datagram(CRYPTO.public_key(seed), b"hi"))
        relay.disconnect(visitor.connection)
    returned = Device(relay, seeds[0])
    relay.disconnect(ann.connection)
    assert (bo.events[-1], returned.events) == (Gone(KEYS[0]), [])


def test_a_closing_hub_does_not_say_that_peers_have_gone():
    relay = Hub(CRYPTO)
    ann, bo = Device(relay, SEEDS[0]), Device(relay, SEEDS[1])
    ann.write(frames.datagram(KEYS[1], b"hi"))
    relay.close()
    relay.disconnect(ann.connection)
    assert (ann.closed, bo.closed, bo.events) == (True, True, [Datagrams(KEYS[0], (b"hi",))])


@given(st.lists(st.tuples(st.booleans(), any_frame(KEYS))))
def test_no_frames_from_one_device_can_harm_or_pose_as_another(stream):
    relay = Hub(CRYPTO)
    ann, bo, eve = (Device(relay, seed) for seed in SEEDS)
    for greet, frame in stream:
        if eve.closed:
            eve = Device(relay, SEEDS[2], greet=greet)
        eve.write(frame)
    assert all(event.sender == KEYS[2] for event in bo.events if isinstance(event, Datagrams))
    ann.write(frames.datagram(KEYS[1], b"fine"))
    assert (bo.events[-1], ann.closed, bo.closed) == (Datagrams(KEYS[0], (b"fine",)), False, False)
