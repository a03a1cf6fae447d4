"""The room code, and the keys that it stands for."""

import unicodedata
from dataclasses import dataclass

from net.crypto import KEY_BYTES, Crypto


def canonical(code: str) -> str:
    """What is left of a code once case, spaces and hyphens are ignored."""
    folded = unicodedata.normalize("NFKC", code).casefold()
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Pd")


@dataclass(frozen=True, slots=True, repr=False)
class RoomKeys:
    topic: bytes  # names the room in what devices sign and save
    signer: bytes  # the seed of the pkarr record's key
    secret: bytes

    @classmethod
    def of(cls, crypto: Crypto, code: str) -> "RoomKeys":
        """Slow on purpose, to make guessing dear: about 30 ms."""
        text = canonical(code).encode(errors="surrogatepass")
        root = crypto.scrypt(text, b"huddle room code", 2**14, 8, 1, KEY_BYTES)
        labels = (b"huddle topic", b"huddle pkarr", b"huddle secret")
        return cls(*(crypto.hkdf(root, b"", label, KEY_BYTES) for label in labels))
