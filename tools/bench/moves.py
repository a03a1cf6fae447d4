"""Long games, early and late, through `huddle pipe`, the window and the browser.

python -m tools.bench.moves [SEED [GAME ...]]
"""

import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from games import registry
from huddle.room.actions import Chat
from huddle.room.limits import ACTION_RATE, CHAT_RATE
from huddle.room.machine import RoomMachine, to_json
from huddle.room.state import Room
from huddle.session import MACHINE, Declined, Session
from net.config import Config
from net.desktop.link import ThreadLink
from net.log import Copy
from net.replica import Replica
from net.schema import dumps, loads
from tests.party import Party
from tests.pipes import CODE, Pipe, Pipes
from tests.servers import Servers
from tests.stand import Stand
from tools.bench import Row, browser, long, show
from tools.bench.long import BO, NAMES, Long, Step
from tools.browser.phone import NAME, Phone, chromium, handset

SAMPLE = 40  # moves at each end of a game
RESULTS_MS = 30_000  # for which the frames after a game are watched

_MARK_NEWS = """
poll = app.room.poll
app.room.poll = lambda: poll() and not js.console.timeStamp("news")
def send(action): app.room.session.send(app.ui.hands[0].seat, json.loads(action))
import builtins; builtins.send = send
"""

Ends = dict[str, tuple[float, float]]  # by game, the median milliseconds early and late
Worst = dict[str, dict[str, float]]  # milliseconds, by measure and game


class _Seeded(RoomMachine):
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def start(self, seed: int) -> Room:
        return Room(self.seed)


def _until(session: Session, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while True:
        for news in session.poll():
            assert not isinstance(news, Declined), news
        if holds():
            return
        assert time.monotonic() < deadline, "the room did not change"
        time.sleep(0.0005)


@contextmanager
def _device(servers: Servers, machine: RoomMachine = MACHINE) -> Iterator[Session]:
    link = ThreadLink(machine, Config(CODE, os.urandom(32), 1, (servers.relay,), servers.pkarr))
    try:
        session = Session(link)
        _until(session, lambda: session.confirmed)
        yield session
    finally:
        link.close()
        link.wait_closed()


class _Table:
    """Takes steps in a real room: the people's by their own senders, and the bots' by the host."""

    def __init__(self, host: Session, *senders: Callable[[dict], object]) -> None:
        self.host, self._senders, self._due = host, senders, {}
        _until(host, lambda: len(host.confirmed.players) == len(senders))

    def take(self, step: Step) -> float:
        """When it was sent, once the host has it. It keeps within the room's rates."""
        host, before, chat = self.host, self.host.confirmed, isinstance(step.action, Chat)
        time.sleep(max(0, self._due.get((step.seat, chat), 0) - time.perf_counter()))
        sent = time.perf_counter()
        self._due[step.seat, chat] = sent + 1 / (CHAT_RATE if chat else ACTION_RATE * 0.9)
        if step.seat < len(self._senders):
            self._senders[step.seat](to_json(step.action))
        else:
            host.send(list(before.players)[step.seat], step.action, as_bot=True)
        _until(host, lambda: host.confirmed is not before)
        return sent


def _ends(game: Long, times: Sequence[float]) -> tuple[float, float]:
    moves = [times[at] for at in game.moves()]
    part = min(SAMPLE, len(moves) // 4)
    return median(moves[:part]), median(moves[-part:])


def _cpu_ms(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return (time.thread_time() - began) * 1000


def by_pipe(seed: int, games: list[Long], servers: Servers, worst: Worst) -> Ends:
    """From sending a move until both pipes have printed it."""

    def timed(step: Step) -> float:
        for pipe in both:
            del pipe.rooms[:-1]
        sent = table.take(step)
        for pipe in both:
            pipe.until(lambda _, pipe=pipe: len(pipe.rooms) > 1)
        return (max(pipe.heard_at for pipe in both) - sent) * 1000

    ends = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        _device(servers, _Seeded(seed)) as host,
        Pipes(servers, folder) as pipes,
    ):
        both = [pipes.join(name) for name in NAMES]
        table = _Table(host, *map(_sender, both))
        for game in games:
            for step in game.opening:
                table.take(step)
            _catch_up(host, both)
            ends[game.key] = _ends(game, [timed(step) for step in game.steps])
            table.take(game.ending)
            _catch_up(host, both)
            for measure, ms in _copying(host.confirmed, servers).items():
                worst.setdefault(measure, {})[game.key] = ms
            _until(host, lambda: len(host.confirmed.present) == 1 + len(both))
    return ends


def _sender(pipe: Pipe) -> Callable[[dict], None]:
    return lambda action: pipe.send(**action)


def _catch_up(host: Session, pipes: list[Pipe]) -> None:
    room = host.confirmed
    for pipe in pipes:
        pipe.until(lambda line: (line["round"], line["phase"]) == (room.number, room.phase))


def _copying(room: Room, servers: Servers) -> dict[str, float]:
    replica = Replica(MACHINE, "", 0, [])
    replica.hold(Copy(None, room))
    began = time.perf_counter()
    with _device(servers):
        joined = (time.perf_counter() - began) * 1000
    return {
        "A digest": min(_cpu_ms(replica.digest) for _ in range(3)),
        "A snapshot, encoded and decoded,": min(
            _cpu_ms(lambda: MACHINE.decode(loads(dumps(MACHINE.encode(room)).encode()))) for _ in range(3)
        ),
        "A late join": joined,
    }


def by_window(seed: int, games: list[Long], worst: Worst) -> Ends:
    """CPU time of the frame that shows a move to Bo, at 1080p."""
    party, ends = Party(*NAMES, seed=seed), {}
    stand = Stand(party, BO)
    for game in games:
        for step in game.opening:
            long.take(party, step)
        stand.wait(2000)
        times = []
        for step in game.steps:
            long.take(party, step)
            times.append(_cpu_ms(lambda: stand.tick(ms=100)))
        ends[game.key] = _ends(game, times)
        long.take(party, game.ending)
        frames = [_cpu_ms(lambda: stand.tick(ms=50)) for _ in range(RESULTS_MS // 50)]
        worst.setdefault("The window's worst frame", {})[game.key] = max(frames)
    return ends


def by_browser(seed: int, games: list[Long], servers: Servers) -> Ends:
    """CPU time of the frame that shows a move to Bo, on a phone."""

    def send(action: dict) -> None:
        phone.python(f"send({dumps(action)!r})")

    def sample(steps: list[Step]) -> float:
        phone.pause(1)
        chrome.start_tracing(page=phone.page, categories=["devtools.timeline"])
        for step in steps:
            table.take(step)
            phone.pause(0.05)
        return median(cpu for _, cpu in browser.marked_frames(chrome.stop_tracing()))

    ends = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        _device(servers, _Seeded(seed)) as host,
        Pipes(servers, folder) as pipes,
        chromium() as chrome,
        handset(chrome, browser.DENSITY) as context,
    ):
        ann, phone = pipes.join(NAMES[0]), Phone(context)
        phone.join(f"http://{NAME}:{servers.port}/#{CODE.replace(' ', '-')}", NAMES[BO])
        phone.python("0", _MARK_NEWS)
        table = _Table(host, _sender(ann), send)
        for game in games:
            for step in game.opening:
                table.take(step)
            part = min(SAMPLE, len(game.steps) // 4)
            early = sample(game.steps[:part])
            for step in game.steps[part:-part]:
                table.take(step)
                del ann.rooms[:-1]
            ends[game.key] = early, sample(game.steps[-part:])
            table.take(game.ending)
            phone.pause(1)
            assert not phone.problems, phone.problems
    return ends


def rows(seed: int | None = None, keys: Sequence[str] = registry.KEYS) -> Iterator[Row]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    seed, worst = secrets.randbits(32) if seed is None else seed, {}
    games = long.night(seed, keys)
    with browser.serving() as servers:
        ends = {
            "pipe": by_pipe(seed, games, servers, worst),
            "window": by_window(seed, games, worst),
            "browser": by_browser(seed, games, servers),
        }
    for game in games:
        measure = f"{registry.game(game.key).title}, early and late in {len(game.moves()):,} moves"
        figures = ("{} {:.1f} then {:.1f}".format(way, *times[game.key]) for way, times in ends.items())
        yield measure, f"{', '.join(figures)} ms", "", "flat"
    for measure, times in worst.items():
        key = max(times, key=times.get)
        figure = f"{times[key]:.0f} ms ({key}; median {median(times.values()):.1f})"
        yield f"{measure} after the longest games", figure, "", ""


if __name__ == "__main__":
    show(rows(int(sys.argv[1]), sys.argv[2:] or registry.KEYS) if sys.argv[1:] else rows())
