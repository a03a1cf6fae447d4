"""GNU Go over the Go Text Protocol, as an opponent and as a referee."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from games.go.board import SIZE
from games.go.model import COLOURS, COLUMNS, Spot, View, in_points, name_of
from games.go.sgf import spots_in


def spot_at(name: str) -> Spot:
    return COLUMNS.index(name[0]), SIZE - int(name[1:])


class GnuGo:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def ask(self, command: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        lines = []
        while line := self._process.stdout.readline().strip():
            lines.append(line)
        answer = " ".join(lines)
        if not answer.startswith("="):
            raise RuntimeError(f"GNU Go answered {command!r} with {answer!r}")
        return answer[1:].strip()

    def spots(self, command: str) -> set[Spot]:
        return set(map(spot_at, self.ask(command).split()))

    def replay(self, view: View) -> None:
        self.ask("clear_board")
        self.ask(f"komi {in_points(view.komi_halves)}")
        for number, spot in enumerate(spots_in(view.moves)):
            self.ask(f"play {COLOURS[number % 2]} {name_of(spot)}")


@contextmanager
def gnugo(*options: str) -> Iterator[GnuGo]:
    # Debian installs it in /usr/games, which is not on every PATH.
    path = shutil.which("gnugo", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if path is None:
        raise FileNotFoundError("gnugo is not installed")
    command = [path, "--mode", "gtp", "--boardsize", str(SIZE), "--chinese-rules", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield GnuGo(process)
