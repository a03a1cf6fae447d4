"""Takes a seat, sends the lines in order, reports what the host confirms, and drives the bots."""

import asyncio
import sys
from collections import deque

from huddle.bots import Bots
from huddle.desktop.store import Store
from huddle.errors import Fatal
from huddle.pipe import lines
from huddle.pipe.streams import Reader, Writer
from huddle.room.actions import Join
from huddle.session import MACHINE, Declined, Session
from net.desktop.link import AsyncLink
from net.link import Changed, Merged, Status, TurnedAway
from net.machine import Rejection
from net.schema import Json

PATIENCE_SECONDS = 8  # for the next answer, once the input has ended
THINK_SECONDS = 0.002
_MAY_DEAL = ("start", "ready", "join")  # the lines after these are meant for what they lead to


class Player:
    def __init__(self, store: Store, code: str, name: str) -> None:
        self._store, self._loop = store, asyncio.get_running_loop()
        self._link = store.link = AsyncLink(MACHINE, store.enter(code), self._step)
        self._session = Session(self._link)
        self._bots = Bots(self._session)
        self._seat = self._session.seats.sit(0, name, store.profile.settings.face or None)
        self._joined = False
        self._waiting: deque[dict[str, Json] | Rejection | None] = deque()  # None ends the input
        self._unanswered: deque[int] = deque()
        self._barrier = 0
        self._lines = lines.RoomLines(self._link.device, self._seat)
        self._thinking: asyncio.Handle | None = None
        self._patience: asyncio.Handle | None = None
        self._finished: asyncio.Future[None] = self._loop.create_future()
        self._output = Writer(self._finish)
        self._input = Reader(self._take, self._finish)

    async def play(self) -> None:
        """Until the input ends, which leaves the room. Cancelled, it keeps the seat for the next launch."""
        flushing: float | None = 1  # after an error, a reader that has stopped is not waited for
        try:
            await self._finished
            flushing = None
            self._store.forget_room()
            self._session.leave()
        finally:
            self._link.close()
            await self._link.wait_closed()
            self._output.close(flushing)

    def _take(self, line: bytes | None) -> None:
        self._waiting.append(None if line is None else lines.parse(line))
        self._step(news=False)

    def _finish(self, error: Exception | None = None) -> None:
        if self._finished.done():
            return
        if error:
            self._finished.set_exception(error)
        else:
            self._finished.set_result(None)

    def _step(self, *, news: bool = True) -> None:
        if self._finished.done():
            return
        try:
            if news:
                self._report()
            if self._waiting:
                self._send()
            if self._thinking:
                self._thinking.cancel()
            wait = self._bots.step(THINK_SECONDS)
            self._thinking = None if wait is None else self._loop.call_later(wait, self._step)
        except Exception as error:
            self._finish(error)

    def _report(self) -> None:
        session, unanswered = self._session, self._unanswered
        while self._store.notes:
            _tell(self._store.notes.pop(0))
        for news in session.poll():
            match news:
                case Changed():
                    self._show()
                case Status(phase):
                    if phase == "offline":
                        _tell("No server has answered, so you are offline.")
                    self._show()
                case Declined(_, dict(), rejection):
                    self._output.write(lines.rejected(rejection))
                case Declined(_, Join(), rejection):
                    _tell(f"{rejection.message}, so you are watching.")
                    self._show()
                case Merged(undone=True):
                    _tell("The room went on without you, so your last moves were undone.")
                case TurnedAway(rejection):
                    self._store.forget_room()
                    raise Fatal(rejection.message.rstrip(".") + ".")
        while unanswered and unanswered[0] not in session.pending:
            unanswered.popleft()
            self._input.done()
            self._renew_patience()

    def _show(self) -> None:
        session, room = self._session, self._session.confirmed
        self._joined = self._joined or (not session.pending and session.status.phase != "joining")
        if room and self._joined and not session.seats.reseating(self._seat):
            self._output.write(self._lines.line(room, session.status, self._link.now()))

    def _send(self) -> None:
        session, waiting = self._session, self._waiting
        while waiting and self._joined and self._barrier not in session.pending:
            if session.seats.reseating(self._seat):
                break
            action = waiting[0]
            if isinstance(action, dict):
                assert session.confirmed
                seated = self._seat in session.confirmed.players or action.get("type") == "join"
                self._unanswered.append(session.send(self._seat if seated else None, action))
                if action.get("type") in _MAY_DEAL:
                    self._barrier = self._unanswered[-1]
            elif self._unanswered:
                break  # so that answers come in the order of their lines
            elif action is None:
                self._finish()
            else:
                self._output.write(lines.rejected(action))
                self._input.done()
            waiting.popleft()
        if waiting and waiting[-1] is None and self._joined and not self._patience:
            self._renew_patience()

    def _renew_patience(self) -> None:
        if self._patience:
            self._patience.cancel()
        if self._waiting and self._waiting[-1] is None:
            lost = Fatal("The room stopped answering, so the last lines may not have taken effect.")
            self._patience = self._loop.call_later(PATIENCE_SECONDS, self._finish, lost)


def _tell(sentence: str) -> None:
    print(f"huddle: {sentence}", file=sys.stderr)
