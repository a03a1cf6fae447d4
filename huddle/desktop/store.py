"""A player's files: the profile, the copy of their room, and the log.

Each running Huddle locks one numbered player in the data folder, so two windows are two players.
"""

import itertools
import json
import logging
import os
import threading
import time
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from huddle import profile
from huddle.desktop.options import Options
from huddle.errors import Fatal
from huddle.profile import Newer, Profile
from net.config import Config
from net.schema import Json, Malformed, dumps

if TYPE_CHECKING:
    from huddle.room.state import Room
    from net.link import Link

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.8


class Store:
    """Writes from a thread of its own, so that nothing waits for the disk. `notes` are for the player."""

    def __init__(self, options: Options, code: str | None = None, name: str | None = None) -> None:
        self._options = options
        self.notes: list[str] = []
        self.link: Link[Room] | None = None  # whose room is kept
        self._written: tuple[str, Json] = ("", None)
        self._failing = False
        try:
            options.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.profile = self._claim(code, name)
            self._save()
        except OSError as error:
            raise Fatal(
                f"The profile cannot be kept in {options.data_dir} ({error.strerror}), "
                "so name another folder with --data-dir."
            ) from None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep, name="huddle-store", daemon=True)
        self._thread.start()

    def log_to_file(self) -> None:
        handler = RotatingFileHandler(
            self._path.with_suffix(".log"), maxBytes=1 << 20, backupCount=1, encoding="utf-8", delay=True
        )
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s")

    def enter(self, code: str, *, fresh: bool = False) -> Config:
        """What a link to this room needs. Set `link` once it is made."""
        saved = self._saved_room() if self.profile.was_in(code) else None
        self.profile.enter(code)
        options = self._options
        seed = bytes.fromhex(self.profile.key)
        return Config(
            code, seed, self.profile.launch, options.relays, options.pkarr, saved, fresh, options.lan
        )

    def forget_room(self) -> None:
        self.link = self.profile.code = None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._lock.release()

    @property
    def _room_path(self) -> Path:
        return self._path.with_suffix(".room")

    def _claim(self, code: str | None, name: str | None) -> Profile:
        def likeness(path: Path) -> tuple[bool, bool]:
            with suppress(OSError, Malformed, Newer):
                known = _read(path)
                return known.settings.name == name, known.was_in(code) if code else bool(known.code)
            return False, False

        paths = (self._options.data_dir / f"player-{number}.json" for number in itertools.count(1))
        known = sorted(self._options.data_dir.glob("player-*.json"), key=lambda path: (len(path.name), path))
        tried = set()
        for path in itertools.chain(sorted(known, key=likeness, reverse=True), paths):
            if path not in tried:
                tried.add(path)
                if claimed := self._open(path):
                    return claimed
        raise AssertionError("there is always another number")

    def _open(self, path: Path) -> Profile | None:
        self._path, self._lock = path, FileLock(path.with_suffix(".lock"), timeout=0, mode=0o600)
        try:
            self._lock.acquire()
            return _read(path)
        except Timeout:
            return None
        except FileNotFoundError:
            return Profile()
        except Newer:
            self._lock.release()
            self.notes.append(f"{path.name} is from a newer Huddle, so it is left alone and not used.")
            return None
        except Malformed as error:
            aside = path.replace(path.with_suffix(f".{time.time_ns()}.damaged"))
            self.notes.append(f"Your profile is damaged ({error}). It was set aside as {aside.name}.")
            return Profile()

    def _saved_room(self) -> Json:
        try:
            return json.loads(self._room_path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError):
            self.notes.append(
                "This device's copy of the room is damaged, so it cannot be restored from here."
            )
            return None

    def _keep(self) -> None:
        closed = False
        while not closed:
            closed = self._closed.wait(SAVE_SECONDS)
            try:
                self._save()
                self._failing = False
            except OSError as error:
                if not self._failing:
                    self.notes.append(f"Your profile and room cannot be saved: {error.strerror}.")
                self._failing = True

    def _save(self) -> None:
        link, text = self.link, self.profile.dump()
        room = link.saved() if link else None
        if text != self._written[0]:
            _write(self._path, text)
            if self.profile.code is None:
                self._room_path.unlink(missing_ok=True)
        if room is not None and room is not self._written[1]:
            _write(self._room_path, dumps(room))
        self._written = text, room


def _read(path: Path) -> Profile:
    with path.open("rb") as file:
        return profile.parse(file.read(profile.MAX_BYTES + 1))


def _write(path: Path, text: str) -> None:
    """All or nothing, and for the owner's eyes only."""
    draft = path.with_suffix(".draft")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
