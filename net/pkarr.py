"""pkarr: small signed records, kept by an HTTP server under the signer's public key.

A record lives at `<server>/<z32(key)>`. GET answers 200 or 404. PUT answers 204 even if it kept a newer
record, 400 to a bad one and 429 when rationed. The body is a signature, a timestamp in Unix
microseconds and a DNS packet. Huddle's packet is always one TXT record that holds an opaque blob.
"""

import base64
import struct
from dataclasses import dataclass

from net.crypto import KEY_BYTES, SIGNATURE_BYTES, Crypto

CONTENT_TYPE = "application/x-pkarr-signed-packet"
MAX_PACKET = 1000
MAX_BODY = SIGNATURE_BYTES + 8 + MAX_PACKET
MAX_TIMESTAMP = 2**64 - 1
MAX_BLOB = 912  # what the DNS header, the name and the TXT framing leave of MAX_PACKET

_BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_ZBASE32 = "ybndrfg8ejkmcpqxot1uwisza345h769"
_TO_Z = str.maketrans(_BASE32, _ZBASE32)
_FROM_Z = str.maketrans(_ZBASE32, _BASE32)

_PACKET_START = SIGNATURE_BYTES + 8
_ONE_ANSWER = struct.pack(">6H", 0, 0x8000, 0, 1, 0, 0)
_TXT_IN_30S = struct.pack(">HHI", 16, 1, 30)
_STRING = 255  # the longest string in a TXT record


@dataclass(frozen=True, slots=True)
class Record:
    timestamp: int
    blob: bytes


def z32(key: bytes) -> str:
    """A key in z-base-32, as it stands in a URL."""
    return base64.b32encode(key).decode().rstrip("=").translate(_TO_Z)


def parse_key(text: str) -> bytes | None:
    """The key that `z32` spells as `text`, if any."""
    try:
        key = base64.b32decode(text.translate(_FROM_Z) + "====")
    except ValueError:
        return None
    return key if len(key) == KEY_BYTES and z32(key) == text else None


def sign(crypto: Crypto, seed: bytes, timestamp: int, blob: bytes) -> bytes:
    """The body to PUT. Servers keep the highest timestamp, so pass a later one than you last read."""
    if not 0 < len(blob) <= MAX_BLOB:
        raise ValueError(f"a record holds 1 to {MAX_BLOB} bytes, not {len(blob)}")
    packet = _packet(crypto.public_key(seed), blob)
    return crypto.sign(seed, _signable(timestamp, packet)) + timestamp.to_bytes(8) + packet


def verify(crypto: Crypto, key: bytes, body: bytes) -> Record | None:
    """What `sign` put in `body`, or None if `key` did not sign it or it is laid out otherwise."""
    if not is_signed(crypto, key, body):
        return None
    timestamp, packet = split(body)
    strings = packet[len(_packet(key, b"")) :]
    blob = b"".join(strings[at + 1 : at + 1 + _STRING] for at in range(0, len(strings), 1 + _STRING))
    return Record(timestamp, blob) if packet == _packet(key, blob) else None


def split(body: bytes) -> tuple[int, bytes]:
    """The timestamp and the DNS packet, which is also the order in which servers rank bodies."""
    return int.from_bytes(body[SIGNATURE_BYTES:_PACKET_START]), body[_PACKET_START:]


def is_signed(crypto: Crypto, key: bytes, body: bytes) -> bool:
    """Whether `body` has a legal size and `key` signed it, whatever its packet holds."""
    return _PACKET_START <= len(body) <= MAX_BODY and crypto.verify(
        key, _signable(*split(body)), body[:SIGNATURE_BYTES]
    )


def _signable(timestamp: int, packet: bytes) -> bytes:
    return b"3:seqi%de1:v%d:%b" % (timestamp, len(packet), packet)


def _packet(key: bytes, blob: bytes) -> bytes:
    name = _counted(b"_huddle", z32(key).encode(), b"")
    strings = _counted(*(blob[at : at + _STRING] for at in range(0, len(blob), _STRING)))
    return _ONE_ANSWER + name + _TXT_IN_30S + len(strings).to_bytes(2) + strings


def _counted(*parts: bytes) -> bytes:
    return b"".join(bytes((len(part),)) + part for part in parts)


class Store:
    """A server's records. When it is full, the one that has gone unused the longest makes room."""

    def __init__(self, crypto: Crypto, capacity: int = 4096) -> None:
        self._crypto = crypto
        self._capacity = capacity
        self._bodies: dict[bytes, bytes] = {}  # least recently used first

    def get(self, key: bytes) -> bytes | None:
        if body := self._bodies.pop(key, None):
            self._bodies[key] = body
        return body

    def put(self, key: bytes, body: bytes) -> bool:
        """False if `key` did not sign `body`. A stale body is accepted, and changes nothing."""
        if not is_signed(self._crypto, key, body):
            return False
        held = self.get(key)
        if held is None or split(body) > split(held):
            self._bodies[key] = body
        if len(self._bodies) > self._capacity:
            del self._bodies[next(iter(self._bodies))]
        return True
