"""The frames of iroh's relay protocol. Each is one binary WebSocket message: a tag byte, then a body.

Devices are named by their Ed25519 public keys. A datagram is `tag, peer, ECN, payload`, where the peer
is the recipient on the way in and the sender on the way out. A batch has a 16-bit segment size before
its payloads.
"""

from functools import lru_cache

from net.crypto import KEY_BYTES, SIGNATURE_BYTES, Crypto

PATH = "/relay"
SUBPROTOCOL = "iroh-relay-v2"

CHALLENGE = 0
AUTH = 1
ACCEPTED = 2
DENIED = 3
SEND = 4
SEND_BATCH = 5
DELIVER = 6
DELIVER_BATCH = 7
GONE = 8
PING = 9
PONG = 10
RESTARTING = 12
STATUS = 13

HEALTHY = 0
DUPLICATE = 1  # a newer connection with the same key now gets the datagrams
THROTTLED = 2

CHALLENGE_BYTES = 16
PING_BYTES = 8
PEER_END = 1 + KEY_BYTES
PAYLOAD_START = PEER_END + 1
BATCH_START = PAYLOAD_START + 2
MAX_FRAME = 64 * 1024
MAX_PAYLOAD = MAX_FRAME - PAYLOAD_START

_CONTEXT = "iroh-relay handshake v1 challenge signature"
_PRIME = 2**255 - 19
_CURVE_D = -121665 * pow(121666, -1, _PRIME) % _PRIME


class BadFrame(ValueError):
    """The other end broke the protocol, and the connection must be closed."""


def socket_url(relay: str) -> str:
    return "ws" + relay[len("http") :] + PATH


def frame(tag: int, body: bytes = b"") -> bytes:
    return bytes((tag,)) + body


def status(code: int) -> bytes:
    return bytes((STATUS, code))


def datagram(peer: bytes, payload: bytes) -> bytes:
    """The frame that asks a relay to hand `payload` to `peer`, who must pass `is_key`."""
    if not 0 < len(payload) <= MAX_PAYLOAD:
        raise ValueError(f"a datagram holds 1 to {MAX_PAYLOAD} bytes, not {len(payload)}")
    return b"\x04%b\x00%b" % (peer, payload)


def auth(crypto: Crypto, seed: bytes, challenge: bytes) -> bytes:
    """The frame that answers a challenge."""
    signature = crypto.sign(seed, crypto.derive_key(_CONTEXT, challenge))
    return frame(AUTH, crypto.public_key(seed) + bytes((SIGNATURE_BYTES,)) + signature)


def signer(crypto: Crypto, answer: bytes, challenge: bytes) -> bytes | None:
    """The key that an AUTH frame proves, or None if its signature is wrong."""
    if len(answer) != PEER_END + 1 + SIGNATURE_BYTES or (answer[0], answer[PEER_END]) != (
        AUTH,
        SIGNATURE_BYTES,
    ):
        raise BadFrame("expected an answer to the challenge")
    key, signature = answer[1:PEER_END], answer[-SIGNATURE_BYTES:]
    return key if crypto.verify(key, crypto.derive_key(_CONTEXT, challenge), signature) else None


@lru_cache(maxsize=1024)
def is_key(key: bytes) -> bool:
    """Whether `key` is a point of Ed25519. Half of all strings are not, and a relay hangs up on them."""
    y = int.from_bytes(key, "little") % 2**255
    # The point exists if x² = (y² - 1) / (d·y² + 1) has a root, which Euler's criterion tells.
    square = (y * y - 1) * (_CURVE_D * y * y + 1)
    return len(key) == KEY_BYTES and pow(square, _PRIME // 2, _PRIME) < 2
