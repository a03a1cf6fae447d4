"""The primitives that rooms are built from. Each platform lends its own, from a library."""

from typing import Protocol

KEY_BYTES = 32
SIGNATURE_BYTES = 64
NONCE_BYTES = 12
TAG_BYTES = 16


class Cipher(Protocol):
    """ChaCha20-Poly1305 under one key. A nonce has NONCE_BYTES and must never seal twice."""

    def seal(self, nonce: bytes, plain: bytes, aad: bytes) -> bytes:
        """The ciphertext and its tag: TAG_BYTES longer than `plain`."""

    def open(self, nonce: bytes, sealed: bytes, aad: bytes) -> bytes | None:
        """The plain text, or None if anything was altered or cut short."""


class Crypto(Protocol):
    """Seeds, secrets and keys have KEY_BYTES. What a stranger supplies never raises, whatever its length."""

    def random(self, n: int) -> bytes:
        """`n` unpredictable bytes."""

    def public_key(self, seed: bytes) -> bytes:
        """The Ed25519 public key of `seed`."""

    def sign(self, seed: bytes, message: bytes) -> bytes:
        """An Ed25519 signature."""

    def verify(self, key: bytes, message: bytes, signature: bytes) -> bool:
        """Whether the holder of the Ed25519 `key` signed `message`."""

    def exchange_key(self, secret: bytes) -> bytes:
        """The X25519 public key of `secret`."""

    def exchange(self, secret: bytes, theirs: bytes) -> bytes | None:
        """The X25519 shared secret, or None if `theirs` is malformed or of small order."""

    def derive_key(self, context: str, material: bytes) -> bytes:
        """BLAKE3 in its key derivation mode."""

    def hkdf(self, material: bytes, salt: bytes, info: bytes, length: int) -> bytes:
        """HKDF with SHA-256."""

    def scrypt(self, password: bytes, salt: bytes, n: int, r: int, p: int, length: int) -> bytes:
        """scrypt, with a cost `n` that is a power of two."""

    def cipher(self, key: bytes) -> Cipher:
        """A cipher to keep for as long as the key is in use."""
