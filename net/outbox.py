"""This device's intents, from submission until each has had its one answer, in order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from net.limits import INTENTS_IN_FLIGHT, INTENTS_QUEUED
from net.link import MAX_INTENT_BYTES, Refused
from net.machine import Rejection
from net.packets import Intent
from net.schema import Json, dumps, loads

TOO_LARGE = Rejection("size", f"That is too large to send: the limit is {MAX_INTENT_BYTES // 1024} KiB")
NOT_JSON = Rejection("malformed", "That action is not JSON, or nests too deeply")
BACKLOG = Rejection("rate", f"Too fast: {INTENTS_QUEUED} actions are still waiting for the host")
UNEXPLAINED = Rejection("refused", "That did not go through")  # the host's reason was lost on the way


@dataclass(slots=True)
class _Pending:
    ticket: int
    seq: int  # 0 if it was refused here, and is never sent
    body: Json
    rejection: Rejection | None


class Outbox:
    def __init__(self) -> None:
        self._pending: deque[_Pending] = deque()
        self._numbered: dict[int, _Pending] = {}
        self._tickets = 0
        self._seq = 0
        self._sent = 0

    def __len__(self) -> int:
        return len(self._pending)

    @property
    def floor(self) -> int:
        return self._seq - len(self._numbered) + 1

    def add(self, body: Json) -> tuple[int, bool]:
        """Its ticket, and whether it is refused here."""
        self._tickets += 1
        pending = _Pending(self._tickets, 0, None, None)
        try:
            # Nested as in a packet, and read back, so that we apply exactly what the others will.
            text = dumps([[body]]).encode()
            if len(text) > MAX_INTENT_BYTES + 4:
                pending.rejection = TOO_LARGE
            elif len(self._numbered) >= INTENTS_QUEUED:
                pending.rejection = BACKLOG
            else:
                pending.body = loads(text)[0][0]
                pending.seq = self._seq = self._seq + 1
                self._numbered[pending.seq] = pending
        except (ValueError, TypeError, RecursionError):
            pending.rejection = NOT_JSON
        self._pending.append(pending)
        return pending.ticket, pending.rejection is not None

    def unsent(self) -> Iterator[Intent]:
        """Those that may go now. Answers that come meanwhile let more through."""
        while (seq := max(self._sent + 1, self.floor)) <= min(self._seq, self.floor + INTENTS_IN_FLIGHT - 1):
            self._sent = seq
            yield Intent(seq, self.floor, self._numbered[seq].body)

    def rewind(self) -> None:
        """Send them all again. Refusals that wait their turn are forgotten: another host may differ."""
        for seq in range(self.floor, self._sent + 1):
            self._numbered[seq].rejection = None
        self._sent = 0

    def refuse(self, seq: int, rejection: Rejection) -> None:
        if seq <= self._sent and seq in self._numbered:
            self._numbered[seq].rejection = rejection

    def settle(self, last: int, taken: int) -> list[int | Refused]:
        """The answers now due, given the log's record of us: a ticket for each that took effect."""
        answers: list[int | Refused] = []
        while self._pending and ((head := self._pending[0]).rejection or head.seq <= last):
            self._pending.popleft()
            self._numbered.pop(head.seq, None)
            if 0 < head.seq <= last and taken >> (last - head.seq) & 1:
                answers.append(head.ticket)
            else:
                answers.append(Refused(head.ticket, head.rejection or UNEXPLAINED))
        return answers
