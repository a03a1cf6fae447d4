"""Real `huddle pipe` processes.

with huddle_relay() as servers, Pipes(servers, tmp_path) as pipes:
    ann, bo = pipes.join("Ann"), pipes.join("Bo")
    ann.send("chat", text="hi")
    bo.until(lambda room: room["chat"])
"""

import json
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.servers import HUDDLE

CODE = "otter plum tango violet"
PATIENCE = 60


class Pipe:
    """`room` is its latest room line, `rooms` all of them, and `rejections` every rejected line."""

    def __init__(self, command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.rooms, self.rejections = [], []
        self._changed, self._ended = threading.Condition(), False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def room(self):
        return self.rooms[-1]

    @property
    def me(self):
        return self.room["me"]

    @property
    def view(self):
        return self.room["view"]

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, type, **fields):
        self.write(json.dumps({"type": type, **fields}).encode() + b"\n")

    def until(self, holds=bool, seconds=PATIENCE):
        """The latest room line, once it satisfies `holds`."""
        return self._await(lambda: self.rooms and holds(self.room) and self.room, seconds)

    def rejected(self, count=1):
        """The `count`-th rejected line, once it has come."""
        return self._await(lambda: self.rejections[count - 1 : count], PATIENCE)[0]

    def leave(self):
        """End its input, and return its exit status."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        self.process.stdout.close()

    def _await(self, find, seconds):
        with self._changed:
            self._changed.wait_for(lambda: find() or self._ended, seconds)
            found = find()
        assert found, f"ended: {self._ended}, last: {self.rooms[-1:]}, rejected: {self.rejections[-3:]}"
        return found

    def _read(self):
        for line in self.process.stdout:
            if line.endswith(b"\n"):  # or it was killed in the middle
                self.heard_at = time.perf_counter()
                event = json.loads(line.decode("ascii"))
                with self._changed:
                    {"room": self.rooms, "rejected": self.rejections}[event["event"]].append(event)
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()


class Pipes(ExitStack):
    """Each name has its own data folder, so starting it again is a restart. All are killed on the way out."""

    def __init__(self, servers, folder):
        super().__init__()
        self.options = [*servers.options, "--no-lan"] if servers else ["--offline"]
        self.folder = Path(folder)

    def start(self, name, code=CODE, *, options=None, prefix=(), data_dir=None):
        """With no `servers`, give a tests.lan machine's `prefix`: the LAN is on."""
        options = self.options if options is None else options
        assert prefix or "--no-lan" in options, "mDNS is only for a network made by the test"
        folder = self.folder / (data_dir or name)
        pipe = Pipe([*prefix, *HUDDLE, "pipe", code, "--name", name, *options, "--data-dir", folder])
        self.callback(pipe.kill)
        return pipe

    def join(self, name, code=CODE, **how):
        pipe = self.start(name, code, **how)
        pipe.until()
        return pipe


def together(*pipes):
    """Wait until each sees all the others seated and connected."""
    for pipe in pipes:
        pipe.until()
    seats = {pipe.me for pipe in pipes}
    for pipe in pipes:
        pipe.until(lambda room: seats <= {player["id"] for player in room["players"] if player["connected"]})


def deal(game, *pipes, **options):
    """Everyone gets ready, and the first starts."""
    together(*pipes)
    number = pipes[0].room["round"] + 1
    for pipe in pipes:
        pipe.send("ready")
    seats = {pipe.me for pipe in pipes}
    pipes[0].until(lambda room: seats <= {player["id"] for player in room["players"] if player["ready"]})
    pipes[0].send("start", game=game, options=options)
    for pipe in pipes:
        pipe.until(lambda room: room["round"] == number)
