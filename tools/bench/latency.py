"""A guest's chat line until every other process has printed it, beside boardgame.io.

    python -m tools.bench.latency [DEVICES [ROUND_TRIP_MS]]

All the rooms are up at once and take turns in short bursts, so that they meet the same noise. The room on a
LAN runs in a network namespace, which needs Linux and root. Needs Node and npm.
"""

import json
import os
import secrets
import selectors
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.lan import Network
from tests.servers import CACHE, HUDDLE, huddle_relay, running
from tools.bench import Row, show
from tools.bench.delay import delayed

PEER = "boardgame.io@0.50.2"
FLOOR = "in a bare sketch with no checks or rules"
BURSTS, LINES, WARM_UP = 10, 20, 150
PAUSE = 0.02


class Room:
    """Processes that speak the lines of `huddle pipe`. The first is the host, and never the speaker."""

    def __init__(
        self, stack: ExitStack, commands: Sequence[Sequence[object]], env: dict | None = None
    ) -> None:
        self.members, self.times, self._said = [], [], 0
        self._selector = stack.enter_context(selectors.DefaultSelector())
        for command in commands:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            member = stack.enter_context(running(list(map(str, command)), env=env, **pipes))
            self.members.append(member)
            self._selector.register(member.stdout, selectors.EVENT_READ, member)
            self._wait_for(b'"room"', {member})

    def say(self) -> float:
        """Milliseconds."""
        self._said += 1
        speaker, text = self.members[1 + self._said % (len(self.members) - 1)], secrets.token_hex(8)
        line = json.dumps({"type": "chat", "text": text}).encode() + b"\n"
        began = time.perf_counter()
        speaker.stdin.write(line)
        self._wait_for(text.encode(), set(self.members) - {speaker})
        elapsed = time.perf_counter() - began
        time.sleep(PAUSE)
        while ready := self._selector.select(0):
            self._read(ready[0][0])
        return elapsed * 1000

    def _wait_for(self, text: bytes, members: set) -> None:
        while members:
            ready = self._selector.select(60)
            assert ready, "a process fell silent"
            members -= {key.data for key, _ in ready if text in self._read(key)}

    @staticmethod
    def _read(key: selectors.SelectorKey) -> bytes:
        data = os.read(key.fd, 1 << 20)
        assert data, "a process ended"
        return data


def pipes(stack: ExitStack, devices: int, options: Sequence[str], prefix: Sequence[str] = ()) -> Room:
    folder, code = Path(stack.enter_context(tempfile.TemporaryDirectory())), secrets.token_hex(8)
    start = [*prefix, *HUDDLE, "pipe", code, *options]
    return Room(stack, [[*start, "--name", f"P{n}", "--data-dir", folder / str(n)] for n in range(devices)])


def through_a_relay(stack: ExitStack, devices: int, round_trip: int) -> Room:
    port = stack.enter_context(delayed(stack.enter_context(huddle_relay()).port, round_trip))
    url = f"http://127.0.0.1:{port}"
    return pipes(stack, devices, ["--relay", url, "--pkarr", f"{url}/pkarr", "--no-lan"])


def floor(stack: ExitStack, devices: int) -> Room:
    start = [sys.executable, "-m", "tools.bench.floor", stack.enter_context(huddle_relay()).relay]
    return Room(stack, [[*start, number, devices] for number in range(devices)])


def on_a_lan(stack: ExitStack, devices: int) -> Room:
    return pipes(stack, devices, ["--offline"], stack.enter_context(Network()).machine().prefix)


def peer(stack: ExitStack, devices: int, round_trip: int) -> Room:
    home = CACHE / "boardgameio"
    if not (home / "node_modules/boardgame.io").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", home, PEER], check=True)
    env = {**os.environ, "NODE_PATH": str(home / "node_modules"), "NODE_ENV": "production"}
    node = ["node", Path(__file__).with_name("boardgameio.js")]
    server = stack.enter_context(running([*node, "serve"], env=env, stdout=subprocess.PIPE))
    port = stack.enter_context(delayed(int(server.stdout.readline()), round_trip))
    return Room(stack, [[*node, port, seat, devices] for seat in range(devices)], env)


def compare(devices: int, round_trip: int = 0) -> Iterator[Row]:
    with ExitStack() as stack:
        ours = {"through `huddle relay`": through_a_relay(stack, devices, round_trip)}
        if not round_trip:
            ours |= {"on a LAN": on_a_lan(stack, devices), FLOOR: floor(stack, devices)}
        theirs = peer(stack, devices, round_trip)
        rooms, share = [*ours.values(), theirs], 5 if round_trip else 1
        for room in rooms:
            for _ in range(WARM_UP // share):  # Node compiles as it goes
                room.say()
        for _ in range(BURSTS):
            for room in rooms:
                room.times += [room.say() for _ in range(LINES // share)]
    to_beat, where = median(theirs.times), f", {round_trip} ms round trip" * bool(round_trip)
    for name, room in ours.items():
        yield (
            f"Action to all of {devices} devices, {name}{where}",
            f"{median(room.times):.2f} ms ({median(room.times) / to_beat:.2f} of the peer)",
            f"boardgame.io {to_beat:.2f} ms",
            "reported" if round_trip or name == FLOOR else "0.5 of the peer",
        )


def rows() -> Iterator[Row]:
    for devices, round_trip in ((8, 0), (32, 0), (8, 50)):
        yield from compare(devices, round_trip)


if __name__ == "__main__":
    show(compare(*map(int, sys.argv[1:])) if sys.argv[1:] else rows())
