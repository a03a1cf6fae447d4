"""32 seats and 100 devices play every game through `huddle relay`: `python -m tools.bench.crowd`.

The host is a `huddle pipe`. The other 99 devices share this process, so each waits for all the others.
"""

import asyncio
import os
import secrets
import tempfile
import time
from collections.abc import Callable

from games import registry
from games.chance import Chance
from huddle.room import actions
from huddle.room.limits import MAX_DEVICES, MAX_SEATS
from huddle.session import MACHINE, Session
from net.config import Config
from net.desktop.link import AsyncLink, run
from tests.games.scripts import brief, script
from tests.pipes import CODE, Pipes
from tests.servers import Servers, huddle_relay
from tools.bench import Row, show


async def until(holds: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.002)


async def enter(servers: Servers) -> Session:
    config = Config(CODE, os.urandom(32), 1, (servers.relay,), servers.pkarr)
    session = Session(AsyncLink(MACHINE, config, lambda: list(session.poll())))
    await until(lambda: session.confirmed)
    return session


async def dismiss(session: Session) -> None:
    session.link.close()
    await session.link.wait_closed()


async def night(servers: Servers) -> list[Row]:
    async def play(steps: int) -> None:
        for _ in range(steps):
            if not (live := first.confirmed.running):
                return
            seat = chance.choice(list(live.waiting) or live.seats)
            if ideas := script(live.game).actions(seats[seat].view(seat).game, seat, chance):
                seats[seat].act(seat, chance.choice(ideas))
            await until(lambda: not any(session.pending for session in seats.values()))
            await asyncio.sleep(0.02)

    crowd, chance, joins = (
        [await enter(servers) for _ in range(MAX_DEVICES - 2)],
        Chance(secrets.randbits(32)),
        [],
    )
    seats, first = {session.seats.sit(0, "Player"): session for session in crowd[:MAX_SEATS]}, crowd[0]
    for number, game in enumerate(registry.KEYS, 1):
        await until(lambda: not any(session.pending for session in seats.values()))
        for seat, session in seats.items():
            session.send(seat, actions.Ready())
        first.send(next(iter(seats)), actions.Start(game, brief(game)))
        await until(lambda number=number: all(session.confirmed.number == number for session in crowd))
        await play(12)
        began = time.perf_counter()
        late = await enter(servers)
        joins.append((time.perf_counter() - began) * 1000)
        assert (len(late.confirmed.present), len(late.confirmed.players)) == (MAX_DEVICES, MAX_SEATS)
        await play(100_000)
        await until(lambda late=late: all(s.confirmed == late.confirmed for s in crowd))
        assert late.confirmed.phase == "results"
        await dismiss(late)
    await asyncio.gather(*map(dismiss, crowd))
    return [
        ("32 seats and 100 devices finish", f"{len(joins)} games of {len(registry.KEYS)}", "", "all"),
        ("A late joiner enters that room, slowest game", f"{max(joins):.0f} ms", "", "1 s"),
    ]


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, huddle_relay() as servers, Pipes(servers, folder) as pipes:
        host = pipes.join("Host")
        host.send("leave")
        host.until(lambda room: not room["players"])
        return run(night(servers))


if __name__ == "__main__":
    show(rows())
