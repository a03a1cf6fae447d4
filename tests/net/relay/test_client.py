from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.relay import frames
from net.relay.client import Datagrams, Denied, Gone, Health, Pong, Ready, RelayClient, Reply
from net.relay.frames import BadFrame, frame
from tests.net.relay.peers import CRYPTO, NOT_A_KEY, any_frame
from tests.net.vectors import ANSWER, CHALLENGE, KEY, SEED


def ready_client():
    client = RelayClient(CRYPTO, SEED)
    assert client.receive(frame(frames.CHALLENGE, CHALLENGE)) == Reply(ANSWER)
    assert not client.ready
    assert client.receive(frame(frames.ACCEPTED)) == Ready()
    return client


def test_frames_match_irohs():
    assert ready_client().ready
    assert frames.signer(CRYPTO, ANSWER, CHALLENGE) == KEY
    assert frames.datagram(KEY, b"Hello World!") == b"\x04" + KEY + b"\x00Hello World!"


@pytest.mark.parametrize(
    ("data", "event"),
    [
        (b"\x06" + KEY + b"\x03Hello World!", Datagrams(KEY, (b"Hello World!",))),
        (b"\x07" + KEY + b"\x03\x00\x06Hello World!", Datagrams(KEY, (b"Hello ", b"World!"))),
        (b"\x07" + KEY + b"\x00\x00\x00whole", Datagrams(KEY, (b"whole",))),
        (b"\x08" + KEY, Gone(KEY)),
        (b"\x09********", Reply(b"\x0a********")),
        (b"\x0a********", Pong(b"********")),
        (b"\x0c" + bytes(8), None),
        (b"\x0d\x02", Health(frames.THROTTLED)),
        (b"\x0d\x63", Health(99)),
    ],
)
def test_what_each_frame_means(data, event):
    assert ready_client().receive(data) == event


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x02",
        b"\x06" + KEY,
        b"\x07" + KEY + b"\0\0",
        b"\x08short",
        b"\x09short",
        b"\x0d",
        b"\x06" * 65537,
    ],
    ids=lambda data: data[:4].hex(),
)
def test_a_misshapen_frame_is_refused(data):
    with pytest.raises(BadFrame):
        ready_client().receive(data)


def test_the_handshake_signs_once_and_takes_no_datagram():
    client = RelayClient(CRYPTO, SEED)
    client.receive(frame(frames.CHALLENGE, CHALLENGE))
    for data in (frame(frames.CHALLENGE, CHALLENGE), b"\x06" + KEY + b"\0early"):
        with pytest.raises(BadFrame):
            client.receive(data)


def test_a_long_denial_is_read_past_its_length():
    assert RelayClient(CRYPTO, SEED).receive(b"\x03\x82\x01" + "é".encode() * 65) == Denied("é" * 65)


@pytest.mark.parametrize("size", [0, frames.MAX_PAYLOAD + 1])
def test_payloads_that_would_disconnect_the_recipient_cannot_be_sent(size):
    with pytest.raises(ValueError, match="1 to 65502 bytes"):
        frames.datagram(KEY, bytes(size))


@given(st.binary(min_size=1, max_size=300), st.integers(1, 400))
def test_a_batch_splits_without_loss(data, size):
    payloads = ready_client().receive(b"\x07" + KEY + b"\0" + size.to_bytes(2) + data).payloads
    assert b"".join(payloads) == data
    assert all(len(payload) == size for payload in payloads[:-1])


@given(st.booleans(), st.lists(any_frame([KEY])))
def test_any_bytes_are_an_event_or_a_bad_frame(ready, stream):
    client = ready_client() if ready else RelayClient(CRYPTO, SEED)
    for data in stream:
        with suppress(BadFrame):
            if isinstance(event := client.receive(data), Datagrams | Gone):
                assert client.ready
                assert len(event.sender if isinstance(event, Datagrams) else event.peer) == 32


@given(st.binary(min_size=32, max_size=32))
def test_every_public_key_is_a_key(seed):
    assert frames.is_key(CRYPTO.public_key(seed))
    assert not frames.is_key(NOT_A_KEY)
