"""How long a game of real `huddle pipe` processes stands still when its host is killed or frozen.

The rooms on a LAN run between network namespaces, which needs Linux and root.
"""

import signal
from itertools import product
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.lan import Network
from tests.pipes import Pipes, deal
from tests.servers import huddle_relay
from tools.bench import Row, show

RUNS = 5
FAULTS = (("killed", signal.SIGKILL, "0.5 s"), ("frozen", signal.SIGSTOP, "3 s"))


def _standstill(fault: signal.Signals, lan: bool) -> float:
    """Seconds from the signal until both players see confirmed the move that was sent right after it."""
    with (
        TemporaryDirectory() as folder,
        Network() if lan else huddle_relay() as between,
        Pipes(None if lan else between, folder) as pipes,
    ):
        host, *players = (
            pipes.join(name, prefix=between.machine().prefix if lan else ()) for name in ("Ann", "Bo", "Cy")
        )
        host.send("leave")
        deal("chess", *players)
        white = next(pipe for pipe in players if pipe.view["turn"] == pipe.me)
        assert host.room["hosting"]
        began = perf_counter()
        host.process.send_signal(fault)
        white.send("chessMove", **{"from": "e2", "to": "e4"})
        for pipe in players:
            pipe.until(lambda room: room["view"]["turn"] != white.me)
        took = perf_counter() - began
        assert any(pipe.room["hosting"] for pipe in players), "the old host confirmed the move"
        return took


def rows() -> list[Row]:
    """In wall time."""
    table = []
    for lan, (what, fault, target) in product((False, True), FAULTS):
        times = [_standstill(fault, lan) for _ in range(RUNS)]
        figure = f"{median(times):.2f} s (worst of {RUNS}: {max(times):.2f} s)"
        who = "the host and its LAN relay are" if lan else "the host is"
        table.append((f"Play goes on after {who} {what}", figure, "", target))
    return table


if __name__ == "__main__":
    show(rows())
