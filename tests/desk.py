"""Real Huddle windows, each on an Xvfb display of its own, with real input from xdotool.

with Desk(tmp_path) as desk:
    desk.click("Play alone")
    desk.until(lambda: desk.room["phase"] == "lobby")
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from huddle.screens.room.lobby import GO
from tests.servers import ROOT

PATIENCE = 60


@contextmanager
def display(size):
    """The environment that puts a program on a new X display."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]
    with subprocess.Popen([*command, f"{size[0]}x{size[1]}x24"], stdout=subprocess.PIPE) as server:
        try:
            # Xvfb's OpenGL is emulated, and far slower than none.
            drivers = {
                "SDL_VIDEODRIVER": "x11",
                "SDL_AUDIODRIVER": "dummy",
                "SDL_FRAMEBUFFER_ACCELERATION": "0",
            }
            yield {"DISPLAY": f":{int(server.stdout.readline())}", **drivers}
        finally:
            server.terminate()


class Desk(ExitStack):
    """Places are a target's key or label, or (x, y) in pixels as floats. With no `servers` it has none."""

    def __init__(self, folder, *arguments, servers=None, screen=(1280, 720), env=()):
        super().__init__()
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self._shown = self.folder / "shown.json"
        self._options = [*(servers.options if servers else ["--offline"]), "--no-lan"]
        self._options += ["--data-dir", self.folder / "data"]
        self.env = {**os.environ, **self.enter_context(display(screen)), **dict(env), "HOME": str(folder)}
        try:
            self.launch(*arguments)
        except BaseException:
            self.close()
            raise

    def launch(self, *arguments):
        self._shown.unlink(missing_ok=True)
        command = [sys.executable, "-m", "tests.probe", self._shown, *arguments, *self._options]
        self.process = self._start(command, env=self.env, cwd=ROOT)
        self.until(self._shown.exists)
        self.focus()

    def focus(self):
        """There is no window manager to do it."""
        self.xdo("search", "--sync", "--onlyvisible", "--class", ".", "windowfocus", "--sync")

    def __exit__(self, *how):
        super().__exit__(*how)
        logged = "".join(path.read_text() for path in self.folder.glob("data/*.log"))
        assert "Traceback" not in logged, logged

    def _start(self, command, **options):
        process = self.enter_context(subprocess.Popen(command, **options))
        self.callback(process.terminate)
        return process

    # Looking

    @property
    def shown(self):
        return json.loads(self._shown.read_text())

    @property
    def room(self):
        """`me`, `phase`, `points`, `code`, `pending`, and the game's `view` as JSON. Empty at home."""
        return self.shown["room"]

    @property
    def view(self):
        return self.room["view"]

    def sees(self, text):
        return text in " ".join(self.shown["texts"])

    def until(self, holds, seconds=PATIENCE):
        """`holds` is a function or a text to see."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(LookupError, FileNotFoundError):
                if found := self.sees(holds) if isinstance(holds, str) else holds():
                    return found
            time.sleep(0.03)
        raise AssertionError(f"{holds!r} never held. Exit: {self.process.poll()}, on show: {self.shown}")

    def box(self, name):
        """Of the target, once it is there and still."""

        def look():
            return [box for key, label, box in self.shown["targets"] if repr(name) == key or name == label][
                -1
            ]

        def still():
            box = look()
            time.sleep(0.06)
            return box == look() and box

        try:
            return self.until(still)
        except AssertionError as error:
            raise AssertionError(f"no target {name!r}") from error

    def shot(self, path):
        subprocess.run(["import", "-window", "root", path], env=self.env, check=True)

    # Doing

    def xdo(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, timeout=PATIENCE)

    def drag(self, *places):
        first, *rest = [self._move_to(place) for place in places]
        moves = [word for move in rest for word in ("sleep", 0.03, *move)]
        self.xdo(*first, "sleep", 0.03, "mousedown", 1, *moves, "sleep", 0.03, "mouseup", 1, "sleep", 0.1)

    click = drag

    def key(self, *names):
        self.xdo("key", "--delay", 40, *names)

    def type(self, text):
        self.xdo("type", "--delay", 20, text)

    def play_alone(self, game):
        """From the home screen to the deal."""
        self.click("Play alone")
        self.deal(game)

    def deal(self, game):
        """From the lobby, where any others are ready."""
        self.click(("card", game))
        self.until(lambda: not self.room["pending"])
        for _ in range(2):  # ready, then start
            if self.room["phase"] != "playing":
                self.click(GO)
                time.sleep(0.3)
        self.until(lambda: self.room["phase"] == "playing" and not self.room["pending"])

    def _move_to(self, place):
        if not (type(place) is tuple and all(isinstance(n, float) for n in place)):
            x, y, w, h = self.box(place)
            place = x + w / 2, y + h / 2
        left, top = self.shown["position"]
        return "mousemove", round(left + place[0]), round(top + place[1])
