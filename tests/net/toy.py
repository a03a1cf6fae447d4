"""The smallest machine that uses everything the log offers: a shared list of notes."""

from dataclasses import dataclass, replace

from net.machine import Acted, Arrived, Departed, Elapsed, Rejection, Restored
from net.schema import structure, unstructure


@dataclass(frozen=True)
class Notes:
    seed: int
    notes: tuple[str, ...] = ()
    present: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    locked: bool = False
    played: bool = False
    restored: bool = False
    alarm: int | None = None
    rings: tuple[int, ...] = ()


class Toy:
    def __init__(self, version=(1,)):
        self.version = version

    def start(self, seed):
        return Notes(seed)

    def apply(self, state, event, now):
        match event:
            case Arrived(device):
                known = state.known if device in state.known else (*state.known, device)
                return replace(state, present=(*state.present, device), known=known)
            case Departed(device):
                return replace(state, present=tuple(each for each in state.present if each != device))
            case Elapsed():
                return replace(state, alarm=None, rings=(*state.rings, now))
            case Restored():
                return replace(state, restored=state.played)
            case Acted(body={"note": str(text)}):
                return replace(state, notes=(*state.notes, text))
            case Acted(body={"alarm": int(ms)}):
                return replace(state, alarm=now + ms)
            case Acted(body={"ban": str(device)}):
                return replace(state, banned=(*state.banned, device))
            case Acted(body="lock"):
                return replace(state, locked=True)
            case Acted(body="play"):
                return replace(state, played=True, restored=False)
        return Rejection("unknown", "No such action")

    def deadline(self, state):
        return state.alarm

    def standing(self, state):
        return "restored" if state.restored else "played" if state.played else "fresh"

    def bars(self, state, device):
        if device in state.banned:
            return Rejection("removed", "You were removed")
        if state.locked and device not in state.known:
            return Rejection("locked", "That room is locked")
        return None

    def encode(self, state):
        return unstructure(state)

    def decode(self, value):
        return structure(value, Notes)
