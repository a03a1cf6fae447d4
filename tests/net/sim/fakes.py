"""Primitives that are quick and repeatable. They catch a wrong key, and hide nothing."""

import hashlib
from functools import cache
from itertools import count

from net.crypto import TAG_BYTES
from net.relay.frames import is_key


def _hash(*parts, size=32):
    return hashlib.blake2b(b"|".join(parts), digest_size=size).digest()


@cache
def _public_key(seed):
    return next(key for turn in count() if is_key(key := _hash(seed, bytes([turn]))))


class FakeCipher:
    def __init__(self, key):
        self._tag = key[:TAG_BYTES]

    def seal(self, nonce, plain, aad):
        return plain + (_hash(self._tag, aad, size=TAG_BYTES) if aad else self._tag)

    def open(self, nonce, sealed, aad):
        return sealed[:-TAG_BYTES] if sealed.endswith(self.seal(nonce, b"", aad)) else None


class FakeCrypto:
    cipher = FakeCipher
    public_key = staticmethod(_public_key)

    def __init__(self, chance):
        self.random = chance.randbytes

    def sign(self, seed, message):
        return _hash(_public_key(seed), message, size=64)

    def verify(self, key, message, signature):
        return signature == _hash(key, message, size=64)

    def exchange_key(self, secret):
        return secret

    def exchange(self, secret, theirs):
        return _hash(*sorted((secret, theirs)))

    def derive_key(self, context, material):
        return _hash(context.encode(), material)

    def hkdf(self, material, salt, info, length):
        return _hash(material, salt, info, size=length)

    def scrypt(self, password, salt, n, r, p, length):
        return _hash(password, salt, size=length)
