"""How long a game of real `huddle pipe` processes stands still when its host is killed or frozen."""

import signal
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.pipes import Pipes, deal
from tests.servers import huddle_relay
from tools.bench import Row, show

RUNS = 7
FAULTS = (("killed", signal.SIGKILL, "0.5 s"), ("frozen", signal.SIGSTOP, "3 s"))


def _standstill(fault: signal.Signals) -> float:
    """Seconds from the signal until both players see confirmed the move that was sent right after it."""
    with TemporaryDirectory() as folder, huddle_relay() as servers, Pipes(servers, folder) as pipes:
        host = pipes.join("Ann")
        players = pipes.start("Bo"), pipes.start("Cy")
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
    """In wall time on loopback."""
    table = []
    for what, fault, target in FAULTS:
        times = [_standstill(fault) for _ in range(RUNS)]
        figure = f"{median(times):.2f} s (worst of {RUNS}: {max(times):.2f} s)"
        table.append((f"Play goes on after the host is {what}", figure, "", target))
    return table


if __name__ == "__main__":
    show(rows())
