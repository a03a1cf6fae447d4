"""The replicated log: what one entry does to a copy of the room, and how two copies are related."""

from dataclasses import replace
from typing import Generic, TypeVar

from net.limits import INTENTS_IN_FLIGHT, MAX_DEVICES, MAX_REMEMBERED
from net.machine import Acted, Arrived, Departed, Device, Elapsed, Event, Machine, Rejection, Restored
from net.packets import LINEAGE_KEPT, Entry, Happened, Ledger, Played
from net.record import record

S = TypeVar("S")

FULL = Rejection("full", f"That room is full: it holds {MAX_DEVICES} devices")
_RECENT = (1 << INTENTS_IN_FLIGHT) - 1


@record
class Copy(Generic[S]):
    """The room after some entry. It never changes, so another thread may read it."""

    ledger: Ledger
    state: S


def advance(machine: Machine[S], copy: Copy[S], entry: Entry) -> Copy[S] | Rejection:
    old = copy.ledger
    if isinstance(entry, Played):
        state = machine.apply(copy.state, Acted(entry.device, entry.body, entry.device == old.host), entry.at)
        if isinstance(state, Rejection):
            return state
        # Spelled out, because `replace` takes three times as long and this is every action's path.
        ledger = Ledger(
            old.room, old.opening, old.term, old.epoch, entry.index, entry.at, old.host, old.members,
            _handled(old, entry), old.relays, old.lineage, entry.index, old.vintage,
        )  # fmt: skip
        return Copy(ledger, state)
    if entry.kind == "arrived" and len({*old.members, entry.device}) > MAX_DEVICES:
        return FULL
    state = machine.apply(copy.state, event, entry.at) if (event := _event(entry)) else copy.state
    if isinstance(state, Rejection):
        if entry.kind == "arrived":
            return state
        state = copy.state  # the rest are facts, whatever the machine thinks of them
    return Copy(_noted(replace(old, index=entry.index, at=entry.at), entry), state)


def _event(entry: Happened) -> Event | None:
    events: dict[str, Event] = {
        "arrived": Arrived(entry.device),
        "departed": Departed(entry.device),
        "elapsed": Elapsed(),
        "restored": Restored(),
    }
    return events.get(entry.kind)


def _noted(ledger: Ledger, entry: Happened) -> Ledger:
    match entry.kind:
        case "arrived":
            return replace(ledger, members={**ledger.members, entry.device: entry.desktop})
        case "departed":
            return replace(ledger, members={k: v for k, v in ledger.members.items() if k != entry.device})
        case "restored":
            return replace(ledger, opening=ledger.epoch, vintage=entry.vintage)
        case "moved":
            return replace(ledger, relays=entry.relays)
        case "led":
            lineage = (*ledger.lineage, (ledger.epoch, entry.index - 1))[-LINEAGE_KEPT:]
            return replace(
                ledger, term=ledger.term + 1, epoch=entry.next_epoch, host=entry.device, lineage=lineage
            )
        case _:
            return ledger


def _handled(ledger: Ledger, entry: Played) -> dict[Device, tuple[int, int, int]]:
    handled = ledger.handled.copy()
    launch, seq, taken = handled.pop(entry.device, (0, 0, 0))
    gap = entry.seq - seq
    taken = taken << gap if launch == entry.launch and 0 < gap < INTENTS_IN_FLIGHT else 0
    handled[entry.device] = (entry.launch, entry.seq, (taken | 1) & _RECENT)
    if len(handled) > MAX_REMEMBERED:
        del handled[next(device for device in handled if device not in ledger.members)]
    return handled


def last_handled(ledger: Ledger, device: Device, launch: int) -> tuple[int, int]:
    """That launch's last number to take effect, and the bits of those up to it that did."""
    known, seq, taken = ledger.handled.get(device, (launch, 0, 0))
    return (seq, taken) if known == launch else (0, 0)


def shared(ours: Ledger, theirs: Ledger) -> int:
    """The index up to which the two logs are the same."""
    ends = dict((*theirs.lineage, (theirs.epoch, theirs.index)))
    mine = (*ours.lineage, (ours.epoch, ours.index))
    return max((min(end, ends[epoch]) for epoch, end in mine if epoch in ends), default=0)


def successors(ledger: Ledger) -> list[Device]:
    """The members in the order that they would take over: desktops first, since phones sleep."""
    return sorted(
        ledger.members, key=lambda device: (device == ledger.host, not ledger.members[device], device)
    )
