"""Standard input and output, with no waiting: a script that stops reading must not stall its room."""

import asyncio
import errno
import os
import queue
import stat
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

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
        self._deliver, self._failed, self._loop = deliver, failed, asyncio.get_running_loop()
        self._lines: deque[bytes | None] = deque()
        self._partial = bytearray()
        self._allowance = LINES_AHEAD
        self._listening = self._ended = False
        # The loop can watch a script's pipe itself. A file, a terminal or Windows needs a thread.
        mode = os.fstat(0).st_mode
        self._watchable = sys.platform != "win32" and (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode))
        self._listen()

    def done(self) -> None:
        self._allowance += 1
        if self._lines:
            self._loop.call_soon(self._hand_on)

    def _listen(self) -> None:
        self._listening = True
        if self._watchable:
            blocking = os.get_blocking(0)
            self._loop.add_reader(0, lambda: self._take(_read()))
            os.set_blocking(0, blocking)  # uvloop changes it, and other programs may share the pipe
        else:
            threading.Thread(target=lambda: _in_loop(self._loop, self._take, _read()), daemon=True).start()

    def _take(self, chunk: bytes | OSError) -> None:
        if isinstance(chunk, OSError):
            self._ended = True
            self._failed(Fatal(f"The input cannot be read: {chunk.strerror}."))
        elif chunk:
            self._split(chunk)
        else:
            self._ended = True
            self._split(b"\n" if self._partial else b"")
            self._lines.append(None)
        self._listening = self._watchable
        self._hand_on()

    def _split(self, chunk: bytes) -> None:
        *lines, rest = chunk.split(b"\n")
        for line in lines:
            if self._partial:
                line, self._partial = bytes(self._partial) + line, bytearray()
            self._lines.append(line.removesuffix(b"\r"))
        self._partial += rest[: MAX_LINE + 2 - len(self._partial)]  # enough to tell that it is too long

    def _hand_on(self) -> None:
        while self._lines and (self._allowance > 0 or self._lines[0] is None):
            self._allowance -= 1
            self._deliver(self._lines.popleft())
        if not (self._lines or self._ended or self._listening):
            self._listen()
        elif (self._lines or self._ended) and self._listening:
            self._listening = False
            self._loop.remove_reader(0)


def _read() -> bytes | OSError:
    try:
        return os.read(0, 1 << 16)
    except OSError as error:
        return error


def _in_loop(loop: asyncio.AbstractEventLoop, call: Callable[..., object], *arguments: object) -> None:
    with suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(call, *arguments)


class Writer:
    """Calls `broken` if the output fails. Unless that was the reader going away, `close` says why."""

    def __init__(self, broken: Callable[[], object]) -> None:
        self._broken, self._loop = broken, asyncio.get_running_loop()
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
            _in_loop(self._loop, self._broken)
