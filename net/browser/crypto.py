"""The primitives of net.crypto, on noble. `crypto.subtle` needs HTTPS, and a LAN has none."""

from contextlib import suppress

from net.browser.page import PageError, as_bytes, call


def _make(primitive: str, *arguments: bytes | int) -> bytes:
    return as_bytes(call(f"crypto.{primitive}", *arguments))


def _attempt(primitive: str, *arguments: bytes) -> bytes | None:
    with suppress(PageError):
        return _make(primitive, *arguments)
    return None


class PageCipher:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def seal(self, nonce: bytes, plain: bytes, aad: bytes) -> bytes:
        return _make("seal", self._key, nonce, plain, aad)

    def open(self, nonce: bytes, sealed: bytes, aad: bytes) -> bytes | None:
        return _attempt("open", self._key, nonce, sealed, aad)


class PageCrypto:
    def random(self, n: int) -> bytes:
        return _make("random", n)

    def public_key(self, seed: bytes) -> bytes:
        return _make("publicKey", seed)

    def sign(self, seed: bytes, message: bytes) -> bytes:
        return _make("sign", seed, message)

    def verify(self, key: bytes, message: bytes, signature: bytes) -> bool:
        with suppress(PageError):
            return call("crypto.verify", key, message, signature) is True
        return False

    def exchange_key(self, secret: bytes) -> bytes:
        return _make("exchangeKey", secret)

    def exchange(self, secret: bytes, theirs: bytes) -> bytes | None:
        return _attempt("exchange", secret, theirs)

    def derive_key(self, context: str, material: bytes) -> bytes:
        return _make("deriveKey", context.encode(), material)

    def hkdf(self, material: bytes, salt: bytes, info: bytes, length: int) -> bytes:
        return _make("hkdf", material, salt, info, length)

    def scrypt(self, password: bytes, salt: bytes, n: int, r: int, p: int, length: int) -> bytes:
        return _make("scrypt", password, salt, n, r, p, length)

    def cipher(self, key: bytes) -> PageCipher:
        return PageCipher(key)
