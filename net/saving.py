"""The copy of a room that outlives the program."""

import logging
from dataclasses import dataclass
from typing import TypeVar

from net.code import RoomKeys
from net.limits import PROTOCOL_VERSION
from net.log import Copy
from net.machine import Machine
from net.packets import Snapshot
from net.replica import from_snapshot, to_snapshot
from net.schema import Json, Malformed, structure, unstructure

S = TypeVar("S")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Saved:
    version: tuple[int, ...]
    topic: str
    room: Snapshot


def save(machine: Machine[S], keys: RoomKeys, copy: Copy[S]) -> Json:
    return unstructure(
        _Saved((PROTOCOL_VERSION, *machine.version), keys.topic.hex(), to_snapshot(machine, copy))
    )


def load(machine: Machine[S], keys: RoomKeys, value: Json) -> Copy[S] | None:
    """None if it is absent or damaged, or is of another room or a later version."""
    if value is None:
        return None
    try:
        saved = structure(value, _Saved)
        if saved.topic == keys.topic.hex() and saved.version <= (PROTOCOL_VERSION, *machine.version):
            return from_snapshot(machine, saved.room)
    except Malformed as error:
        log.warning("The saved room is damaged: %s", error)
    return None
