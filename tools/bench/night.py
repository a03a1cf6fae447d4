"""Memory and cost over a simulated night at 1080p: `python -m tools.bench.night [HOURS]`.

Eight players go through the games in turn and chat, and the app draws a frame for every action.
"""

import itertools
import os
import secrets
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from games import registry
from huddle.commands.play import load_ahead
from huddle.desktop.speaker import MixerSpeaker
from huddle.room import actions
from net.schema import dumps
from tests.party import Party
from tests.stand import Stand
from tools.bench import Row, show

HOUR = 3_600_000
PACE = 2500  # ms between actions
LONGEST_ROUND = 120  # actions


def megabytes(field: str = "VmRSS") -> float:
    """Resident now, or with "VmHWM" the most that ever was."""
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def rows(length: int = 6) -> Iterator[Row]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    load_ahead()
    party = Party(*(f"Player {number}" for number in range(8)), seed=secrets.randbits(32))
    stand, memory, hours = Stand(party), [], []
    stand.app.speaker = MixerSpeaker()
    for games in itertools.repeat(registry.KEYS):
        for game in games:
            party.start(game, {})
            for step in range(LONGEST_ROUND):
                party.play(1, seed=secrets.randbits(32), pace=PACE)
                if step % 8 == 0:
                    party.attempt(party.seats[step % 7], actions.Chat(secrets.token_urlsafe(24)))
                stand.tick(ms=150)
                if not party.room.running:
                    break
            else:
                party.do(party.seats[0], actions.EndRound())
            stand.wait(8000, step=400)
            party.log.clear()
            stand.platform.sounds.clear()
            stand.platform.announced.clear()
        memory.append(megabytes())
        hours.append((len(dumps(party.machine.encode(party.room))), _chat_microseconds(party)))
        if party.now >= length * HOUR:
            break
    third, most = len(memory) // 3, megabytes("VmHWM")
    figure = f"{most:.0f} MB at most: {memory[third]:.0f} after {length // 3} hours"
    figure += f", {memory[-1]:.0f} after {length}"
    yield "Memory at 1080p", figure, "", "200 MB, flat"
    (size, cost), (last_size, last_cost) = hours[0], hours[-1]
    figure = f"{size / 1000:.0f} to {last_size / 1000:.0f} kB, and {cost:.0f} to {last_cost:.0f} µs"
    yield "The room's size and an action's cost, from the first hour to the last", figure, "", "flat"


def _chat_microseconds(party: Party) -> float:
    times = []
    for seat in party.seats * 3:
        began = time.perf_counter()
        party.do(seat, actions.Chat("hello"))
        times.append((time.perf_counter() - began) * 1e6)
    return median(times)


if __name__ == "__main__":
    show(rows(*map(int, sys.argv[1:])))
