"""The profile and the copy of the room, in localStorage. The page sees to it that each tab has its own."""

import json
import secrets
from contextlib import suppress

from huddle import profile
from huddle.profile import Newer, Profile
from huddle.room.limits import FACES
from huddle.settings import Settings
from net.browser.page import PageError, call
from net.schema import Json, Malformed, dumps


class Store:
    """`notes` are for the player."""

    def __init__(self, reduced_motion: bool) -> None:
        self.notes: list[str] = []
        self._failing = False
        newcomer = Settings(face=secrets.randbelow(FACES), reduced_motion=reduced_motion)
        self.profile = self._read() or Profile(settings=newcomer)

    def saved_room(self, code: str) -> Json:
        with suppress(ValueError, RecursionError):
            return json.loads(call("storage.get", "room") or "null") if self.profile.was_in(code) else None
        return None

    def save(self) -> None:
        self._put("profile", self.profile.dump())

    def save_room(self, room: Json) -> None:
        self._put("room", None if room is None else dumps(room))

    def _read(self) -> Profile | None:
        while (text := call("storage.get", "profile")) is not None:
            try:
                return profile.parse(text.encode(errors="replace"))
            except Newer:
                call("storage.passOver")
            except Malformed as error:
                self._put("damaged", text)
                self.notes.append(f"Your saved profile was damaged ({error}), so you start afresh.")
                break
        return None

    def _put(self, name: str, text: str | None) -> None:
        try:
            call("storage.put", name, text)
        except PageError:
            if not self._failing:
                self.notes.append("This browser saves nothing more, so a reload may lose your seat.")
            self._failing = True
