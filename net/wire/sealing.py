"""Sealing: under the room's secret for hellos and records, and under a key per pair for everything else."""

from bisect import bisect_left
from collections import deque
from dataclasses import dataclass

from net.code import RoomKeys
from net.crypto import KEY_BYTES, NONCE_BYTES, Cipher, Crypto
from net.schema import Malformed, dumps, loads, structure, unstructure

HEADER_BYTES = NONCE_BYTES  # a kind, flags and the packet's id. It is also the nonce.
REPLAY_WINDOW = 256


class RoomSeal:
    """What anyone with the code can read and write. Each `purpose` has its own key."""

    def __init__(self, crypto: Crypto, keys: RoomKeys, purpose: bytes) -> None:
        self._crypto = crypto
        self._cipher = crypto.cipher(crypto.hkdf(keys.secret, keys.topic, b"huddle " + purpose, KEY_BYTES))

    def seal(self, value: object, context: bytes = b"") -> bytes:
        nonce = self._crypto.random(NONCE_BYTES)
        return nonce + self._cipher.seal(nonce, dumps(unstructure(value)).encode(), context)

    def open(self, sealed: bytes, context: bytes = b"") -> object:
        """The JSON inside, or Malformed."""
        plain = self._cipher.open(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], context)
        if plain is None:
            raise Malformed("it was not sealed with this room's code")
        return loads(plain)


@dataclass(frozen=True, slots=True)
class Card:
    """One launch of a device, as it signs for itself."""

    version: tuple[int, ...]
    launch: int
    desktop: bool
    exchange: str


@dataclass(frozen=True, slots=True)
class Hello:
    """Its shape must never change: it is how different versions learn of each other."""

    card: Card
    signature: str
    stake: int  # 0 outside a room, 1 alone in a fresh one, 2 in one worth keeping
    answer: bool


class Channel:
    """Both directions between two launches. An id opens once, and an id older than the window never."""

    def __init__(self, sending: Cipher, receiving: Cipher) -> None:
        self._sending, self._receiving = sending, receiving
        self._recent = deque([0], REPLAY_WINDOW + 1)  # in order. The first is just outside the window.

    def seal(self, header: bytes, plain: bytes) -> bytes:
        return header + self._sending.seal(header, plain, b"")

    def open(self, datagram: bytes) -> bytes | None:
        return self._receiving.open(datagram[:HEADER_BYTES], datagram[HEADER_BYTES:], b"")

    def is_new(self, number: int) -> bool:
        recent = self._recent
        if number > recent[-1]:
            recent.append(number)
            return True
        place = bisect_left(recent, number)
        if place == 0 or recent[place] == number:
            return False
        if len(recent) == recent.maxlen:
            recent.popleft()
            place -= 1
        recent.insert(place, number)
        return True


class Identity:
    """This launch's keys. The exchange key is new each launch, so nothing recorded earlier opens again."""

    def __init__(
        self,
        crypto: Crypto,
        keys: RoomKeys,
        seed: bytes,
        version: tuple[int, ...],
        launch: int,
        desktop: bool,
    ) -> None:
        self._crypto, self._keys = crypto, keys
        self._seal = RoomSeal(crypto, keys, b"hello")
        self._secret = crypto.random(KEY_BYTES)
        self.key = crypto.public_key(seed)
        self.card = Card(version, launch, desktop, crypto.exchange_key(self._secret).hex())
        self._signature = crypto.sign(seed, self._signable(self.card)).hex()

    def hello(self, to: bytes, stake: int, *, answer: bool) -> bytes:
        return self._seal.seal(Hello(self.card, self._signature, stake, answer), self.key + to)

    def read(self, sender: bytes, sealed: bytes) -> Hello:
        """Raises Malformed. Any holder of the code could have written it, until `channel` accepts it."""
        return structure(self._seal.open(sealed, sender + self.key), Hello)

    def channel(self, sender: bytes, hello: Hello) -> Channel:
        """Raises Malformed."""
        crypto = self._crypto
        try:
            signature, theirs = bytes.fromhex(hello.signature), bytes.fromhex(hello.card.exchange)
        except ValueError:
            raise Malformed("its keys are not hex") from None
        signed = crypto.verify(sender, self._signable(hello.card), signature)
        if not signed or (shared := crypto.exchange(self._secret, theirs)) is None:
            raise Malformed("its sender did not sign it")
        sending, receiving = (
            crypto.cipher(crypto.hkdf(shared, self._keys.secret, b"huddle channel" + ends, KEY_BYTES))
            for ends in (self.key + sender, sender + self.key)
        )
        return Channel(sending, receiving)

    def _signable(self, card: Card) -> bytes:
        return b"huddle card" + self._keys.topic + dumps(unstructure(card)).encode()
