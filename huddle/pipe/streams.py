"""Standard input and output, each on a thread: a script that stops reading must not stall its room."""

import os
import queue
import threading
from collections.abc import Callable
from typing import BinaryIO

from huddle.errors import Fatal
from huddle.pipe.lines import MAX_LINE

LINES_AHEAD = 64
MAX_UNREAD = 256 << 20


class Reader:
    """Calls `deliver` with each line and then with None, at most LINES_AHEAD ahead of `done`."""

    def __init__(self, deliver: Callable[[bytes | None], object]) -> None:
        self._deliver, self._allowance = deliver, threading.Semaphore(LINES_AHEAD)
        # Not sys.stdin itself, whose lock Python needs in order to exit.
        source = os.fdopen(os.dup(0), "rb")
        threading.Thread(target=self._read, args=(source,), name="huddle-input", daemon=True).start()

    def done(self) -> None:
        self._allowance.release()

    def _read(self, source: BinaryIO) -> None:
        while line := source.readline(MAX_LINE + 2):
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = source.readline(MAX_LINE)
            self._allowance.acquire()
            self._deliver(line.removesuffix(b"\n").removesuffix(b"\r"))
        self._deliver(None)


class Writer:
    """Calls `broken` if the reader has gone."""

    def __init__(self, broken: Callable[[], object]) -> None:
        self._broken = broken
        self._queue: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued = self._sent = 0
        # Waking the thread is a tenth of an action's cost, and Linux can write what fits without blocking.
        self._eager = hasattr(os, "RWF_NOWAIT")
        self._thread = threading.Thread(target=self._write, name="huddle-output", daemon=True)
        self._thread.start()

    def write(self, line: str) -> None:
        data = f"{line}\n".encode()
        if self._eager and self._queued == self._sent:
            try:
                data = data[os.pwritev(1, [data], -1, os.RWF_NOWAIT) :]
            except OSError as error:
                self._eager = isinstance(error, BlockingIOError)
        if not data:
            return
        self._queued += len(data)
        if self._queued - self._sent > MAX_UNREAD:
            raise Fatal(f"Nothing is reading the output, and {MAX_UNREAD >> 20} MiB of it are waiting.")
        self._queue.put(data)

    def close(self, seconds: float | None) -> None:
        self._queue.put(None)
        self._thread.join(seconds)

    def _write(self) -> None:
        try:
            while data := self._queue.get():
                while data:
                    count = os.write(1, data)
                    data, self._sent = data[count:], self._sent + count
        except OSError:
            self._broken()
