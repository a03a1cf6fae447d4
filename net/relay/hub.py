"""The core of a relay: who is connected, and where each frame goes. It does no I/O.

It behaves as `iroh-relay` does. A driver calls `connect` for each new socket, `receive` for each frame,
`disconnect` when a socket closes, and `tick` about once a second. Times are monotonic milliseconds.
Queues and rates belong to the driver.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from net.crypto import Crypto
from net.relay import frames
from net.relay.frames import BATCH_START, MAX_FRAME, PAYLOAD_START, PEER_END, SEND, BadFrame

HANDSHAKE_MS = 30_000
QUIET_MS = 16_000  # before a ping
MIN_PONG_MS = 500
MAX_PONG_MS = 5_000
KEY_CHECK_MS = 10
MAX_REMEMBERED = 2048  # recipients per sender, past which those that have left are forgotten

_BAD_SIGNATURE = b"signature invalid"


@dataclass(eq=False, slots=True)
class Connection:
    """One socket. `write` and `close` must not block, raise or call back into the hub."""

    write: Callable[[bytes], object]
    close: Callable[[], object]
    heard: int
    challenge: bytes = b""
    key: bytes = b""  # empty until it is proved
    deadline: int | None = None  # for the answer to a challenge or a ping
    ping: bytes = b""
    pinged: int = 0
    patience: int = MAX_PONG_MS
    next_key_check: int = 0


@dataclass(eq=False, slots=True)
class _Endpoint:
    connections: list[Connection] = field(default_factory=list)  # only the newest receives
    sent_to: dict[bytes, None] = field(default_factory=dict)  # not a set: the order must replay


class Hub:
    def __init__(self, crypto: Crypto) -> None:
        self._crypto = crypto
        self._connections: dict[Connection, None] = {}
        self._endpoints: dict[bytes, _Endpoint] = {}

    def connect(self, write: Callable[[bytes], object], close: Callable[[], object], now: int) -> Connection:
        """Take a new socket and write its challenge. The hub calls `close` when it hangs up."""
        challenge = self._crypto.random(frames.CHALLENGE_BYTES)
        connection = Connection(write, close, now, challenge, deadline=now + HANDSHAKE_MS)
        self._connections[connection] = None
        write(frames.frame(frames.CHALLENGE, challenge))
        return connection

    def receive(self, connection: Connection, frame: bytes, now: int) -> None:
        """Act on one frame. A sender that breaks the protocol is hung up on."""
        if connection not in self._connections:
            return
        connection.heard = now
        try:
            if not connection.key:
                self._admit(connection, frame)
            elif PAYLOAD_START <= len(frame) <= MAX_FRAME and frame[0] == SEND:
                self._forward(connection, b"\x06", frame)
            elif BATCH_START <= len(frame) <= MAX_FRAME and frame[0] == frames.SEND_BATCH:
                self._forward(connection, b"\x07", frame)
            else:
                self._keep_alive(connection, frame, now)
        except BadFrame:
            self._hang_up(connection)

    def disconnect(self, connection: Connection) -> None:
        """Forget a socket that has closed. Harmless if repeated."""
        if connection not in self._connections:
            return
        del self._connections[connection]
        if not connection.key:
            return
        endpoint = self._endpoints[connection.key]
        was_receiving = endpoint.connections[-1] is connection
        endpoint.connections.remove(connection)
        if not endpoint.connections:
            del self._endpoints[connection.key]
            for key in endpoint.sent_to:
                if peer := self._endpoints.get(key):
                    peer.connections[-1].write(frames.frame(frames.GONE, connection.key))
        elif was_receiving:
            endpoint.connections[-1].write(frames.status(frames.HEALTHY))

    def tick(self, now: int) -> None:
        """Ping quiet connections, and hang up on those that have not answered in time."""
        for connection in list(self._connections):
            if connection.deadline is not None:
                if now >= connection.deadline:
                    self._hang_up(connection)
            elif now - connection.heard >= QUIET_MS:
                connection.ping = self._crypto.random(frames.PING_BYTES)
                connection.pinged, connection.deadline = now, now + connection.patience
                connection.write(frames.frame(frames.PING, connection.ping))

    def close(self) -> None:
        """Hang up on everyone. Nobody is told that a peer has gone: it is the relay that has."""
        connections, self._connections, self._endpoints = self._connections, {}, {}
        for connection in connections:
            connection.close()

    def _admit(self, connection: Connection, frame: bytes) -> None:
        key = frames.signer(self._crypto, frame, connection.challenge)
        if key is None:
            connection.write(frames.frame(frames.DENIED, bytes((len(_BAD_SIGNATURE),)) + _BAD_SIGNATURE))
            raise BadFrame("a wrong signature")
        connection.key, connection.deadline = key, None
        connection.write(frames.frame(frames.ACCEPTED))
        connections = self._endpoints.setdefault(key, _Endpoint()).connections
        if connections:
            connections[-1].write(frames.status(frames.DUPLICATE))
        connections.append(connection)

    def _forward(self, connection: Connection, tag: bytes, frame: bytes) -> None:
        key = frame[1:PEER_END]
        if recipient := self._endpoints.get(key):
            recipient.connections[-1].write(tag + connection.key + frame[PEER_END:])
            sender = self._endpoints[connection.key]
            if key not in sender.sent_to:
                if len(sender.sent_to) >= MAX_REMEMBERED:
                    sender.sent_to = {peer: None for peer in sender.sent_to if peer in self._endpoints}
                sender.sent_to[key] = None
        elif connection.heard >= connection.next_key_check:
            # The check costs as much as fifty forwards, so a flood of absent recipients is only sampled.
            connection.next_key_check = connection.heard + KEY_CHECK_MS
            if not frames.is_key(key):
                raise BadFrame("a recipient that is not a key")

    def _keep_alive(self, connection: Connection, frame: bytes, now: int) -> None:
        if len(frame) != 1 + frames.PING_BYTES or frame[0] not in (frames.PING, frames.PONG):
            raise BadFrame("an unknown or misshapen frame")
        if frame[0] == frames.PING:
            connection.write(frames.frame(frames.PONG, frame[1:]))
        elif frame[1:] == connection.ping:
            connection.ping, connection.deadline = b"", None
            connection.patience = min(max(3 * (now - connection.pinged), MIN_PONG_MS), MAX_PONG_MS)

    def _hang_up(self, connection: Connection) -> None:
        self.disconnect(connection)
        connection.close()
