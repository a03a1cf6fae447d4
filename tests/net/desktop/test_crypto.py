"""The primitives against their standards' own vectors, and against malformed input."""

from hypothesis import given
from hypothesis import strategies as st

from net.desktop.crypto import NativeCrypto
from tests.net import vectors

crypto = NativeCrypto()
unhex = bytes.fromhex


def test_ed25519_and_blake3_match_iroh():
    assert crypto.public_key(vectors.SEED) == vectors.KEY
    context = "iroh-relay handshake v1 challenge signature"
    assert crypto.derive_key(context, vectors.CHALLENGE) == vectors.TO_SIGN
    assert crypto.sign(vectors.SEED, vectors.TO_SIGN) == vectors.ANSWER[-64:]
    assert crypto.verify(vectors.KEY, vectors.TO_SIGN, vectors.ANSWER[-64:])


def test_x25519_matches_rfc_7748():
    alice = unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bob = unhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
    shared = unhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")
    assert crypto.exchange(alice, crypto.exchange_key(bob)) == shared
    assert crypto.exchange(alice, bytes(32)) is None
    assert crypto.exchange(alice, b"short") is None


def test_hkdf_matches_rfc_5869():
    derived = crypto.hkdf(b"\x0b" * 22, bytes(range(13)), bytes(range(0xF0, 0xFA)), 42)
    assert derived.hex().startswith("3cb25f25faacd57a90434f64d0362f2a")


def test_scrypt_matches_rfc_7914():
    derived = crypto.scrypt(b"pleaseletmein", b"SodiumChloride", 16384, 8, 1, 64)
    assert derived.hex().startswith("7023bdcb3afd7348461c06cd81fd38eb")


def test_the_cipher_matches_rfc_8439():
    plain = (
        b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
        b"sunscreen would be it."
    )
    nonce, aad = unhex("070000004041424344454647"), unhex("50515253c0c1c2c3c4c5c6c7")
    cipher = crypto.cipher(bytes(range(0x80, 0xA0)))
    sealed = cipher.seal(nonce, plain, aad)
    assert sealed[-16:] == unhex("1ae10b594f09e26a7e902ecbd0600691")
    assert cipher.open(nonce, sealed, aad) == plain
    assert cipher.open(nonce, sealed, b"other") is None


@given(st.binary(), st.binary(), st.binary())
def test_a_strangers_bytes_never_raise(one, two, three):
    assert not crypto.verify(one, two, three)
    assert crypto.cipher(bytes(32)).open(one, two, three) is None
