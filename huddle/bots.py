"""The host drives the bots, a slice of thought at a time, from whichever loop has time to spare.

Every device uses the same spare time for what the rules can work out ahead.
"""

import logging
import secrets
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from games.chance import Chance
from games.game import Move, Seat
from huddle.room.actions import Stuck
from huddle.room.state import Room, Round
from huddle.session import Session

log = logging.getLogger(__name__)

THINK_MS = 1600
# A bot that finds no move, or whose move leaves it on cue, waits this long before it thinks again.
REST_MS = 400
RETRY_MS = 10_000  # after a crash


@dataclass
class Thought:
    cue: Hashable
    began: int  # on the round's clock, so that a pause holds bots too
    steps: Iterator[Move | None] | None
    move: Move | None = None
    ticket: int | None = None


class Bots:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._chance = Chance(secrets.randbits(53))
        self._thoughts: dict[Seat, Thought] = {}
        self._seen: Room | None = None
        self._rehearsed: Round | None = None
        self._rehearsal: Iterator[None] | None = None

    def step(self, seconds: float) -> float | None:
        """Think for about so long. Returns the seconds until there is more to do in an unchanged room."""
        session, room = self._session, self._session.confirmed
        live = room.running if room else None
        if live is not self._rehearsed:
            self._rehearsed, self._rehearsal = live, live.rules.rehearse(live.state) if live else None
        if self._rehearsal:
            until = time.perf_counter() + seconds
            if not any(time.perf_counter() >= until for _ in self._rehearsal):
                self._rehearsal = None
            return 0
        if room is None or live is None or not session.status.hosting:
            self._thoughts.clear()
            self._seen = None
            return None
        if live.paused_at is not None:
            return None
        clock, until = live.clock(session.link.now()), time.perf_counter() + seconds
        if room is not self._seen:
            self._seen = room
            for seat in live.seats:
                if room.players[seat].bot or seat in self._thoughts:
                    self._prompt(room, live, seat, clock)
        waits = [self._pursue(seat, thought, clock, until) for seat, thought in list(self._thoughts.items())]
        return min(waits) / 1000 if waits else None

    def _prompt(self, room: Room, live: Round, seat: Seat, clock: int) -> None:
        try:
            self._cue(room, live, seat, clock)
        except Exception:
            if seat not in self._thoughts or self._thoughts[seat].cue is not None:
                self._thoughts[seat] = Thought(None, clock, None)
                self._fail(seat, self._thoughts[seat])

    def _cue(self, room: Room, live: Round, seat: Seat, clock: int) -> None:
        level, view = room.players[seat].bot, live.rules.view(live.state, seat)
        cue = live.rules.cue(view, seat)
        if level is None or cue is None:
            self._thoughts.pop(seat, None)
        elif seat not in self._thoughts or self._thoughts[seat].cue != (room.number, cue):
            steps = live.rules.think(view, seat, level, Chance(self._chance.seed()))
            self._thoughts[seat] = Thought((room.number, cue), clock, steps)

    def _pursue(self, seat: Seat, thought: Thought, clock: int, until: float) -> int:
        """Milliseconds until this bot wants attention again."""
        while thought.steps is not None:
            if thought.move and clock - thought.began > THINK_MS:
                thought.steps = None
            elif time.perf_counter() >= until:
                return 0
            else:
                self._think(seat, thought, thought.steps)
        if thought.move:
            if (wait := thought.began + thought.move.after - clock) > 0:
                return wait
            thought.ticket = self._session.send(seat, thought.move.action, as_bot=True)
            thought.move, thought.began = None, clock
        if thought.ticket in self._session.pending or clock < thought.began + REST_MS:
            return REST_MS // 4
        del self._thoughts[seat]
        self._seen = None
        return 0

    def _think(self, seat: Seat, thought: Thought, steps: Iterator[Move | None]) -> None:
        try:
            thought.move = next(steps) or thought.move
        except StopIteration:
            thought.steps = None
        except Exception:
            self._fail(seat, thought)

    def _fail(self, seat: Seat, thought: Thought) -> None:
        """Play the best move that it had. With none, the room tells everyone and lets them skip the turn."""
        log.exception("A bot failed")
        thought.steps = None
        if thought.move is None:
            thought.began += RETRY_MS
            self._session.send(seat, Stuck(), as_bot=True)
