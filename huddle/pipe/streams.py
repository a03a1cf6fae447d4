"""Standard input and output, each on a thread: a script that stops reading must not stall its room."""

import errno
import os
import queue
import sys
import threading
from collections.abc import Callable
from io import BufferedReader

from huddle.errors import Fatal
from huddle.pipe.lines import MAX_LINE

LINES_AHEAD = 64
MAX_UNREAD = 256 << 20


def plug_closed() -> None:
    """A closed standard stream would hand its number, and so its lines, to the next file opened."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    sys.stderr = sys.stderr or os.fdopen(2, "w")  # or `print` would turn to standard output


class Reader:
    """Calls `deliver` with each line and then with None, at most LINES_AHEAD ahead of `done`."""

    def __init__(self, deliver: Callable[[bytes | None], object], failed: Callable[[Fatal], object]) -> None:
        self._deliver, self._failed, self._allowance = deliver, failed, threading.Semaphore(LINES_AHEAD)
        # Not sys.stdin itself, whose lock Python needs in order to exit.
        source = os.fdopen(os.dup(0), "rb")
        threading.Thread(target=self._read, args=(source,), name="huddle-input", daemon=True).start()

    def done(self) -> None:
        self._allowance.release()

    def _read(self, source: BufferedReader) -> None:
        try:
            while line := source.readline(MAX_LINE + 2):
                rest = line
                while rest and not rest.endswith(b"\n"):
                    rest = source.readline(MAX_LINE)
                self._allowance.acquire()
                self._deliver(line.removesuffix(b"\n").removesuffix(b"\r"))
        except OSError as error:
            self._failed(Fatal(f"The input cannot be read: {error.strerror}."))
        else:
            self._deliver(None)


class Writer:
    """Calls `broken` if the output fails. Unless that was the reader going away, `close` says why."""

    def __init__(self, broken: Callable[[], object]) -> None:
        self._broken = broken
        self._queue: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued = self._sent = 0
        self._failure: OSError | None = None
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
        if self._failure:
            raise Fatal(f"The output cannot be written: {self._failure.strerror}.")

    def _write(self) -> None:
        try:
            while data := self._queue.get():
                while data:
                    count = os.write(1, data)
                    data, self._sent = data[count:], self._sent + count
        except OSError as error:
            gone = isinstance(error, ConnectionError) or error.errno == errno.EINVAL  # as Windows has it
            self._failure = None if gone else error
            self._broken()
