"""Real windows at 1080p under Xvfb: launching, joining, idling, own input, and what drawing sends.

python -m tools.bench.window
"""

import math
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest.mock import patch

import pygame

from games.boggle.board import solve
from huddle.app import App
from huddle.commands import play
from huddle.desktop.options import Options
from huddle.desktop.platform import Desktop
from huddle.desktop.store import Store
from net.desktop.sockets import Socket
from tests.desk import display
from tests.pipes import Pipe, Pipes
from tests.servers import HUDDLE, ROOT, Servers, huddle_relay, running
from tools.bench import Row, show
from tools.bench.delay import delayed

SCREEN = (1920, 1080)
RUNS = 9

BARE = """
import os, pygame, pygame_gui
pygame.init()
window = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
manager = pygame_gui.UIManager(window.size)
pygame_gui.elements.UIButton((100, 100, 200, 50), "Play", manager)
manager.update(0)
manager.draw_ui(window)
pygame.display.flip()
os._exit(0)
"""
UNTIL_THE_SECOND_FRAME = """
import os, sys
from huddle import cli
from huddle.commands import play
play.App.think = lambda *_: os._exit(0)
cli.main(sys.argv[1:])
"""


def launch(folder: Path) -> Row:
    def took(*program: object) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", *program], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return (time.perf_counter() - began) * 1000

    huddle = UNTIL_THE_SECOND_FRAME, "--offline", "--no-lan", "--data-dir", folder / "launch"
    ours, bare = map(median, zip(*[(took(*huddle), took(BARE)) for _ in range(RUNS)], strict=True))
    figure = f"{ours:.0f} ms ({ours / bare:.2f} of the peer)"
    return "Launch until a usable home screen", figure, f"bare pygame_gui {bare:.0f} ms", "1.5 of the peer"


def idle(folder: Path, servers: Servers, pipes: Pipes) -> Iterator[Row]:
    def cpu_seconds() -> float:
        fields = Path(f"/proc/{window.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    command = [*HUDDLE, "idle", *servers.options, "--no-lan", "--data-dir", folder / "idle"]
    with running(command) as window:
        time.sleep(3)
        guests = [pipes.join(f"Idle {number}", "idle") for number in range(7)]
        assert len(guests[-1].room["players"]) == 8 and not any(guest.room["hosting"] for guest in guests)
        time.sleep(6)
        before = cpu_seconds()
        time.sleep(10)
        yield (
            "An idle lobby of 8, hosting, with music",
            f"{(cpu_seconds() - before) * 10:.1f}% of a core",
            "",
            "5%",
        )
    for guest in guests:
        guest.kill()


def frames(app: App, holds: Callable[[], object]) -> int:
    """Run the loop until this holds, and count the frames."""
    for count in range(1, 1200):
        began = time.perf_counter()
        app.frame(pygame.event.get(), began * 1000)
        if holds():
            return count
        time.sleep(max(0, began + play.FRAME_SECONDS - time.perf_counter()))
    raise TimeoutError


def enter(app: App, pipes: Pipes) -> tuple[Pipe, float]:
    """A room with a pipe for its host, and how long the window took to show its lobby."""
    code = secrets.token_hex(8)
    host = pipes.join("Host", code, data_dir=code)
    time.sleep(0.5)
    began = time.perf_counter()
    app.join(code)
    frames(app, lambda: app.room.session.confirmed and len(app.room.session.confirmed.players) == 2)
    return host, (time.perf_counter() - began) * 1000


def deal(app: App, host: Pipe, game: str) -> None:
    session, seat = app.room.session, app.ui.hands[0].seat
    session.send(seat, {"type": "lineup", "seats": [seat]})
    session.send(seat, {"type": "ready"})
    frames(app, lambda: not session.pending)
    host.send("start", game=game)
    frames(app, lambda: session.confirmed.running)


def own_input(app: App, host: Pipe) -> int:
    deal(app, host, "boggle")
    session = app.room.session
    word = next(iter(solve(session.view(None).game.dice)))
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=word))
    frames(app, lambda: True)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.K_RETURN, mod=0, unicode="\r"))
    return frames(app, lambda: any(line.text == "1 word" for line in app.ui.written))


def drawing(app: App, host: Pipe) -> float:
    """Bytes a second, while a 500 Hz mouse scribbles without a stop."""

    def scribble() -> bool:
        age = time.perf_counter() - began
        for moment in (age + step / 500 for step in range(8)):
            at = middle[0] + 300 * math.sin(moment * 5), middle[1] + 300 * math.sin(moment * 7)
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at))
        return age > 5

    deal(app, host, "sketchit")
    session = app.room.session
    session.send(app.ui.hands[0].seat, {"type": "sketchPick", "index": 0})
    frames(app, lambda: not session.pending)
    paper = max((t.box for t in app.ui.targets if t.drags), key=lambda box: box.w * box.h)
    middle, began = (paper.cx * app.ui.scale, paper.cy * app.ui.scale), time.perf_counter()
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=middle, button=1))
    with patch.object(Socket, "send", autospec=True, side_effect=Socket.send) as send:
        frames(app, scribble)
    assert sum(len(stroke["pts"]) for stroke in host.view["strokes"]) > 200
    return sum(len(call.args[1]) + 8 for call in send.call_args_list) / 5  # with WebSocket's header


def as_a_guest(folder: Path, servers: Servers, round_trip: int) -> Iterator[Row]:
    with delayed(servers.port, round_trip) as port:
        url, where = f"http://127.0.0.1:{port}", f"{round_trip} ms round trip" if round_trip else "loopback"
        options = Options((url,), f"{url}/pkarr", True, False, folder / "guest")
        with (
            Pipes(Servers(url, f"{url}/pkarr", servers.process), folder) as pipes,
            closing(Desktop(options, Store(options), None, False)) as desktop,
        ):
            app, times = App(desktop), []
            play.load_ahead()
            for _ in range(RUNS):
                app.leave()
                frames(app, lambda: True)
                host, took = enter(app, pipes)
                times.append(took)
                if len(times) < RUNS:
                    host.kill()
            figure = f"{median(times):.0f} ms (the first {times[0]:.0f})"
            yield f"Code entered until in the lobby, {where}", figure, "", "1 s" if round_trip else "250 ms"
            if round_trip:
                yield f"Own input until it shows, {where}", f"frame {own_input(app, host)}", "", "frame 1"
            else:
                yield (
                    "A guest drawing in SketchIt sends",
                    f"{drawing(app, host) / 1000:.1f} kB/s",
                    "",
                    "10 kB/s",
                )
        pygame.display.quit()


def rows() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as name,
        display(SCREEN) as env,
        patch.dict(os.environ, env),
        huddle_relay() as servers,
        Pipes(servers, name) as pipes,
    ):
        yield launch(Path(name))
        yield from idle(Path(name), servers, pipes)
        for round_trip in (0, 50):
            yield from as_a_guest(Path(name), servers, round_trip)


if __name__ == "__main__":
    show(rows())
