"""A host's dealings with other hosts of the same code: twins, and the far side of a partition."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from net.clock import LONG_AGO
from net.limits import MAX_DEVICES
from net.machine import Device
from net.packets import Beat, Claim, Message, Prevail, Refer
from net.roles.rank import rank
from net.roles.role import Role

S = TypeVar("S")

SEARCH_MS = 1000
SEARCHED = 2  # departed devices, each time
CLAIM_MS = 100


class Rivals(Generic[S]):
    def __init__(self, host: Role[S], answering: Callable[[], int]) -> None:
        self._host, self._answering = host, answering
        self._missing: deque[Device] = deque(maxlen=MAX_DEVICES)  # any of them may be hosting by now
        self._search_at = LONG_AGO
        self._claimed: dict[Device, int] = {}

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

    def yields_to(self, sender: Device, message: Message) -> bool:
        """The host with the smaller key decides for both. Nobody yields to a device that it bars."""
        host = self._host
        match message:
            case Refer(rival) if rival != host.me:
                host.heed(message)
                self._claim(rival)
            case Claim(theirs) if host.me < sender:
                if theirs > self._rank():
                    return not host.replica.bars(sender)
                host.mesh.send(sender, Prevail())
            case Claim():
                host.mesh.send(sender, Claim(self._rank()))
                self._claimed[sender] = host.clock.now
            case Beat():
                self._claim(sender)
            case Prevail() if sender < host.me and sender in self._claimed:
                return not host.replica.bars(sender)
        return False

    def _rank(self) -> tuple[int, int, int, int, int, int]:
        return rank(self._host.replica.machine, self._host.replica.held, self._answering())

    def _claim(self, device: Device) -> None:
        now = self._host.clock.now
        if now >= self._claimed.get(device, LONG_AGO) + CLAIM_MS:
            self._claimed = {other: at for other, at in self._claimed.items() if at > now - 10 * SEARCH_MS}
            self._claimed[device] = now
            self._host.mesh.send(device, Claim(self._rank()))
