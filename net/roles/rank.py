"""Which of two copies of a room is kept when they meet."""

from typing import TypeVar

from net.log import Copy
from net.machine import Machine

S = TypeVar("S")

_STANDINGS = ("fresh", "restored", "played")


def vintage(machine: Machine[S], copy: Copy[S]) -> tuple[int, int]:
    """How far play had got. Waiting in a restored room does not make it a later copy."""
    ledger = copy.ledger
    return ledger.vintage if machine.standing(copy.state) == "restored" else (ledger.term, ledger.index)


def worth(machine: Machine[S], copy: Copy[S], *, restoring: bool = False) -> tuple[int, int, int]:
    standing = "restored" if restoring else machine.standing(copy.state)
    term, index = vintage(machine, copy) if standing == "restored" else (0, 0)
    return _STANDINGS.index(standing), term, index


def rank(machine: Machine[S], copy: Copy[S], answering: int) -> tuple[int, int, int, int, int, int]:
    return *worth(machine, copy), answering, copy.ledger.term, copy.ledger.index
