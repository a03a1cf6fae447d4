"""A host's dealings with other hosts of the same code: twins, and the far side of a partition."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from net.clock import LONG_AGO
from net.limits import MAX_DEVICES
from net.machine import Device
from net.packets import Beat, Claim, Message, Prevail, Refer
from net.roles.rank import rank
from net.roles.role import Follow, Role

S = TypeVar("S")

SEARCH_MS = 1000
SEARCHED = 2  # departed devices, each time
CLAIM_MS = 100


class Rivals(Generic[S]):
    def __init__(self, host: Role[S], answering: Callable[[], list[Device]]) -> None:
        self._host, self._answering = host, answering
        self._missing: deque[Device] = deque(maxlen=MAX_DEVICES)  # any of them may be hosting by now
        self._search_at = LONG_AGO
        self._claimed: dict[Device, int] = {}
        self._beaten: dict[Device, int] = {}

    def remember(self, device: Device) -> None:
        if device not in self._missing:
            self._missing.appendleft(device)

    def search_now(self) -> None:
        self._search_at = LONG_AGO

    def challenge(self, devices: Iterable[Device]) -> None:
        """Those that are guests elsewhere will say whose."""
        members = self._host.replica.ledger.members
        for device in devices:
            if device not in members:
                self.remember(device)
                self._claim(device)

    def tick(self) -> None:
        host = self._host
        if self._missing and host.clock.due(self._search_at):
            self._search_at = host.clock.wake_in(SEARCH_MS)
            for device in [self._missing.popleft() for _ in range(min(SEARCHED, len(self._missing)))]:
                if device not in host.replica.ledger.members:
                    self._missing.append(device)
                    self._claim(device)

    def meet(self, sender: Device, message: Message) -> Follow | None:
        """The host with the smaller key decides for both."""
        host = self._host
        match message:
            case Refer(rival) if rival != host.me:
                host.heed(message)
                self._claim(rival)
            case Claim(opening, theirs) if host.me < sender:
                # A verdict stands for a while: ranks change, and each must not end up following the other.
                now = host.clock.now
                self._beaten = {rival: until for rival, until in self._beaten.items() if until > now}
                if sender not in self._beaten and theirs > self._ours().rank:
                    return self._yield(sender, opening)
                self._beaten.setdefault(sender, now + SEARCH_MS + host.short_wait())
                host.mesh.send(sender, Prevail(host.replica.ledger.opening))
            case Claim():
                host.mesh.send(sender, self._ours())
                self._claimed[sender] = host.clock.now
            case Beat():
                self._claim(sender)
            case Prevail(opening) if sender < host.me and sender in self._claimed:
                return self._yield(sender, opening)
        return None

    def _yield(self, rival: Device, opening: int) -> Follow | None:
        """Never to a device that we bar, nor to one that is still answering us as a guest."""
        if self._host.replica.bars(rival) or rival in self._answering():
            return None
        return Follow(rival, opening, sure=True)

    def _ours(self) -> Claim:
        replica = self._host.replica
        return Claim(replica.ledger.opening, rank(replica.machine, replica.held, 1 + len(self._answering())))

    def _claim(self, device: Device) -> None:
        now = self._host.clock.now
        if now >= self._claimed.get(device, LONG_AGO) + CLAIM_MS:
            self._claimed = {other: at for other, at in self._claimed.items() if at > now - 10 * SEARCH_MS}
            self._claimed[device] = now
            self._host.mesh.send(device, self._ours())
