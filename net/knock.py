"""Knocking: how someone without the room code is handed it by a player inside. No I/O.

    visitor                                door
    Ask(promise)                    ->              the promise is a hash of the Visitor
                                    <-     Answer(waiting, key)
    Ask(promise, visitor), again    ->              both now show the check
                                    <-     Answer(waiting), or a verdict, or the sealed code

The check comes from both X25519 keys. The visitor is bound to its key before it sees the door's, and the
door gives its key before it sees the visitor's, so someone in the middle cannot search for keys that make
two checks agree. Each try is a blind guess, and tries are rationed.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from net.clock import LONG_AGO
from net.crypto import KEY_BYTES, NONCE_BYTES, Crypto
from net.schema import Malformed, dumps, loads, structure, unstructure

PATH = "/knock"
CONTENT_TYPE = "application/json"
VERSION = 1

MAX_BYTES = 1024
MAX_NAME = 32
ASK_MS = 300  # between a visitor's asks
SILENCE_MS = 4000  # before either side takes the other to have gone
PATIENCE_MS = 60_000  # before a knock expires
MAX_WAITING = 4
RATION_MS = 60_000
KNOCKS_PER_ADDRESS = 3  # in any RATION_MS
KNOCKS_IN_ALL = 12

_CODE_BYTES = 256  # every code is padded to this, so that its length stays secret
_NONCE = bytes(NONCE_BYTES)  # each key seals one message

Verdict: TypeAlias = Literal["waiting", "admitted", "declined", "locked", "busy", "expired", "version"]
Stage: TypeAlias = Verdict | Literal["calling", "unreachable"]


@dataclass(frozen=True, slots=True)
class Visitor:
    key: str
    name: str  # a stranger's text
    face: int

    def __post_init__(self) -> None:
        if len(self.name) > MAX_NAME:
            raise ValueError("the name is too long")


@dataclass(frozen=True, slots=True)
class Ask:
    version: int
    promise: str
    visitor: Visitor | None = None
    leaving: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Verdict
    key: str = ""
    sealed: str = ""


@dataclass(frozen=True, slots=True)
class Caller:
    """Someone at the door."""

    ticket: str
    name: str
    face: int
    check: int


def encode(message: Ask | Answer | Visitor) -> bytes:
    return dumps(unstructure(message)).encode()


def _parse(body: bytes) -> object:
    if len(body) > MAX_BYTES:
        raise Malformed("it is too long")
    return loads(body)


def _promise(crypto: Crypto, visitor: Visitor) -> str:
    return crypto.derive_key("huddle knock promise", encode(visitor)).hex()


def _agree(crypto: Crypto, secret: bytes, theirs: str, promise: str, door_key: str) -> tuple[int, bytes]:
    """The check, and the key that seals the code. Raises ValueError."""
    if (shared := crypto.exchange(secret, bytes.fromhex(theirs))) is None:
        raise Malformed("it is not a key")
    both = crypto.hkdf(shared, (promise + door_key).encode(), b"huddle knock", 2 * KEY_BYTES)
    return int.from_bytes(both[:KEY_BYTES]), both[KEY_BYTES:]


class Knock:
    """The visitor's side, for one door. Send `ask()` every ASK_MS until it is `over`."""

    def __init__(self, crypto: Crypto, name: str, face: int, now: int) -> None:
        self._crypto, self._secret = crypto, crypto.random(KEY_BYTES)
        self._visitor = Visitor(crypto.exchange_key(self._secret).hex(), name, face)
        self._promise = _promise(crypto, self._visitor)
        self._began = self._heard = now
        self._key = b""
        self.stage: Stage = "calling"
        self.check: int | None = None
        self.code: str | None = None

    @property
    def over(self) -> bool:
        return self.stage not in ("calling", "waiting")

    def ask(self, *, leaving: bool = False) -> bytes:
        return encode(Ask(VERSION, self._promise, self._visitor if self._key else None, leaving))

    def answered(self, body: bytes, now: int) -> None:
        """`body` is empty if the request failed."""
        if self.over:
            return
        try:
            self._take(structure(_parse(body), Answer))
            self._heard = now
        except ValueError:
            if now - self._heard >= SILENCE_MS:
                self.stage = "unreachable"
        if not self.over and now - self._began >= PATIENCE_MS + SILENCE_MS:
            self.stage = "expired"

    def _take(self, answer: Answer) -> None:
        if answer.verdict == "waiting" and not self._key:  # the first key stands, whatever follows
            self.check, self._key = _agree(self._crypto, self._secret, answer.key, self._promise, answer.key)
        elif answer.verdict == "admitted":
            code = self._key and self._crypto.cipher(self._key).open(
                _NONCE, bytes.fromhex(answer.sealed), b""
            )
            if not code:
                raise Malformed("it is not sealed for this visitor")
            self.code = code.rstrip(b"\0").decode()
        self.stage = answer.verdict


@dataclass(slots=True)
class _Visit:
    address: str
    secret: bytes
    answer: Answer
    began: int
    heard: int
    caller: Caller | None = None
    key: bytes = b""


class Door:
    """The room's side, on one desktop."""

    def __init__(self, crypto: Crypto, code: str) -> None:
        self._crypto, self._code = crypto, code.encode().ljust(_CODE_BYTES, b"\0")
        self._visits: dict[str, _Visit] = {}  # by promise; the ration bounds them
        self.locked = False

    def callers(self, now: int) -> tuple[Caller, ...]:
        """Longest waiting first."""
        return tuple(visit.caller for visit in self._waiting(now) if visit.caller)

    def decide(self, ticket: str, admit: bool, now: int) -> bool:
        """False if that caller is no longer waiting."""
        if not any(caller.ticket == ticket for caller in self.callers(now)):
            return False
        visit = self._visits[ticket]
        if admit:
            sealed = self._crypto.cipher(visit.key).seal(_NONCE, self._code, b"")
            visit.answer = Answer("admitted", sealed=sealed.hex())
        else:
            visit.answer = Answer("declined")
        return True

    def receive(self, address: str, body: bytes, now: int) -> bytes:
        """The answer to an Ask."""
        try:
            ask = structure(_parse(body), Ask)
        except Malformed:
            return encode(Answer("version"))
        return encode(self._answer(address, ask, now) if ask.version == VERSION else Answer("version"))

    def _answer(self, address: str, ask: Ask, now: int) -> Answer:
        waiting = self._waiting(now)
        if self.locked:
            return Answer("locked")
        if (visit := self._visits.get(ask.promise)) is None:
            if ask.visitor or ask.leaving:
                return Answer("expired")
            if len(waiting) >= MAX_WAITING or not self._within_ration(address, now):
                return Answer("busy")
            secret = self._crypto.random(KEY_BYTES)
            answer = Answer("waiting", self._crypto.exchange_key(secret).hex())
            visit = self._visits[ask.promise] = _Visit(address, secret, answer, now, now)
        if visit.address != address:
            return Answer("expired")
        if ask.visitor and visit.answer.verdict == "waiting":
            self._meet(visit, ask.promise, ask.visitor, now)
        if ask.leaving:
            visit.heard = LONG_AGO
        return visit.answer

    def _meet(self, visit: _Visit, promise: str, visitor: Visitor, now: int) -> None:
        try:
            if _promise(self._crypto, visitor) != promise:
                raise Malformed("it is not who was promised")
            if visit.caller is None:
                check, visit.key = _agree(self._crypto, visit.secret, visitor.key, promise, visit.answer.key)
                visit.caller = Caller(promise, visitor.name, visitor.face, check)
            visit.heard = now
        except ValueError:
            visit.answer = Answer("declined")

    def _within_ration(self, address: str, now: int) -> bool:
        recent = [visit for visit in self._visits.values() if now - visit.began < RATION_MS]
        theirs = [visit for visit in recent if visit.address == address]
        refused = any(visit.answer.verdict == "declined" for visit in theirs)
        return len(recent) < KNOCKS_IN_ALL and len(theirs) < KNOCKS_PER_ADDRESS and not refused

    def _waiting(self, now: int) -> list[_Visit]:
        for promise, visit in list(self._visits.items()):
            if now - visit.began >= max(RATION_MS, PATIENCE_MS + SILENCE_MS):
                del self._visits[promise]
            elif visit.answer.verdict == "waiting":
                if self.locked:
                    visit.answer = Answer("locked")
                elif now - visit.began >= PATIENCE_MS or now - visit.heard >= SILENCE_MS:
                    visit.answer = Answer("expired")
        return [visit for visit in self._visits.values() if visit.answer.verdict == "waiting"]
