"""build.json, by which a folder or a published site says which Huddle it holds."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from huddle.room.machine import RoomMachine
from huddle.web import staging
from net.limits import PROTOCOL_VERSION
from net.schema import Malformed, dumps, loads, structure, unstructure

NAME = "build.json"
MAX_BYTES = 1024
VERSION = (PROTOCOL_VERSION, *RoomMachine.version)


@dataclass(frozen=True)
class Stamp:
    huddle: tuple[int, ...]  # devices share a room only if this is the same
    sources: str

    def dump(self) -> str:
        return dumps(unstructure(self))


def current() -> Stamp:
    return Stamp(VERSION, staging.fingerprint())


def parse(data: bytes) -> Stamp | None:
    with suppress(Malformed):
        return structure(loads(data), Stamp)
    return None


def read(folder: Path) -> Stamp | None:
    with suppress(OSError), (folder / NAME).open("rb") as file:
        return parse(file.read(MAX_BYTES))
    return None
