import dns.message
import pytest
from hypothesis import given
from hypothesis import strategies as st

from net import pkarr
from net.desktop.crypto import NativeCrypto
from tests.net.vectors import KEY, KEY_TEXT, PKARR_BODY, PKARR_TIMESTAMP, SEED

crypto = NativeCrypto()
timestamps = st.integers(0, pkarr.MAX_TIMESTAMP)
sizes = st.integers(1, pkarr.MAX_BLOB) | st.sampled_from([254, 255, 256, 510, 511, pkarr.MAX_BLOB])
blobs = sizes.flatmap(lambda size: st.binary(min_size=size, max_size=size))


def test_the_crates_key_and_record():
    assert (pkarr.z32(KEY), pkarr.parse_key(KEY_TEXT)) == (KEY_TEXT, KEY)
    assert pkarr.is_signed(crypto, KEY, PKARR_BODY)
    assert pkarr.split(PKARR_BODY)[0] == PKARR_TIMESTAMP
    assert pkarr.verify(crypto, KEY, PKARR_BODY) is None  # signed, but not one of Huddle's


@given(st.binary(min_size=32, max_size=32))
def test_keys_round_trip(key):
    assert pkarr.parse_key(pkarr.z32(key)) == key


@pytest.mark.parametrize("text", ["", KEY_TEXT.upper(), KEY_TEXT[:-1] + "b", KEY_TEXT + "y" * 8, "é" * 52])
def test_a_key_has_one_spelling(text):
    assert pkarr.parse_key(text) is None


@given(timestamps, blobs)
def test_a_record_round_trips_and_dnspython_reads_it(timestamp, blob):
    body = pkarr.sign(crypto, SEED, timestamp, blob)
    assert pkarr.verify(crypto, KEY, body) == pkarr.Record(timestamp, blob)
    (answer,) = dns.message.from_wire(pkarr.split(body)[1]).answer
    assert (str(answer.name), b"".join(answer[0].strings)) == (f"_huddle.{KEY_TEXT}.", blob)


def test_the_largest_blob_fills_the_body():
    assert len(pkarr.sign(crypto, SEED, 1, bytes(pkarr.MAX_BLOB))) == pkarr.MAX_BODY
    for size in (0, pkarr.MAX_BLOB + 1):
        with pytest.raises(ValueError, match="1 to 912 bytes"):
            pkarr.sign(crypto, SEED, 1, bytes(size))


@given(blobs, st.integers(0), st.integers(1, 255), st.binary(max_size=1200))
def test_an_altered_or_made_up_body_is_refused(blob, at, flip, junk):
    body = bytearray(pkarr.sign(crypto, SEED, 7, blob))
    assert pkarr.verify(crypto, KEY, bytes(body[: at % len(body)])) is None
    body[at % len(body)] ^= flip
    assert pkarr.verify(crypto, KEY, bytes(body)) is None
    assert pkarr.verify(crypto, KEY, junk) is None


@given(blobs, st.integers(0, 1000), st.binary(max_size=8))
def test_a_signed_packet_is_read_only_if_we_would_have_written_it(blob, at, patch):
    packet = pkarr.split(pkarr.sign(crypto, SEED, 1, blob))[1]
    packet = packet[:at] + patch + packet[at + 4 :]
    body = crypto.sign(SEED, b"3:seqi1e1:v%d:%b" % (len(packet), packet)) + (1).to_bytes(8) + packet
    if record := pkarr.verify(crypto, KEY, body):
        assert pkarr.sign(crypto, SEED, 1, record.blob) == body


@given(st.lists(st.tuples(st.integers(0, 3), st.binary(min_size=1, max_size=1)), min_size=1, max_size=6))
def test_the_store_keeps_the_greatest_in_any_order(writes):
    store = pkarr.Store(crypto)
    for timestamp, blob in writes:
        assert store.put(KEY, pkarr.sign(crypto, SEED, timestamp, blob))
    assert pkarr.verify(crypto, KEY, store.get(KEY)) == pkarr.Record(*max(writes))


def test_a_full_store_keeps_the_records_in_use():
    store = pkarr.Store(crypto, capacity=2)
    seeds = [bytes([n]) * 32 for n in range(3)]
    keys = [crypto.public_key(seed) for seed in seeds]
    for key, seed in zip(keys, seeds, strict=True):
        store.put(key, pkarr.sign(crypto, seed, 1, b"x"))
        store.get(keys[0])
    assert not store.put(KEY, pkarr.sign(crypto, seeds[0], 1, b"x"))
    assert [store.get(key) is not None for key in keys] == [True, False, True]
