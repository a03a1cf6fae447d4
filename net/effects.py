"""What a node asks its driver to do. URLs are http(s), and a relay's has no path."""

from dataclasses import dataclass
from typing import TypeAlias

from net.record import record


@dataclass(frozen=True, slots=True)
class Dial:
    """Open a WebSocket to the relay. Pass its messages to `received`, and its failure or end to `closed`."""

    relay: str


@record
class Write:
    relay: str
    frame: bytes


@dataclass(frozen=True, slots=True)
class HangUp:
    """Close the socket, and report nothing more about it."""

    relay: str


@dataclass(frozen=True, slots=True)
class Request:
    """GET `url`, or PUT `body` there. Call `answered` once, with status 0 if it fails or takes long."""

    url: str
    body: bytes | None = None


Effect: TypeAlias = Dial | Write | HangUp | Request
