"""What a player's device remembers between launches. Where it is kept is up to the platform."""

import json
import re
import secrets
import time
from dataclasses import dataclass, field

from games.game import Refusal
from games.text import checked
from huddle import codes
from huddle.room.limits import FACES, MAX_NAME
from huddle.settings import Settings
from huddle.ui.theme import ACCENTS
from net.code import canonical
from net.schema import Malformed, loads, structure, unstructure

FORMAT = 1
MAX_BYTES = 64 * 1024


class Newer(Exception):
    """The profile was written by a later Huddle, and must be left as it is."""


@dataclass
class Profile:
    key: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)  # the device's seed
    launch: int = 0
    settings: Settings = field(default_factory=Settings)
    code: str | None = field(default=None, repr=False)  # of the room to go back to

    def was_in(self, code: str) -> bool:
        return self.code is not None and canonical(self.code) == canonical(code)

    def enter(self, code: str) -> None:
        """Before every link. The wall clock keeps `launch` rising if an older copy of the profile returns."""
        self.code, self.launch = code, max(self.launch + 1, int(time.time()))

    def dump(self) -> str:
        return json.dumps({"format": FORMAT, **unstructure(self)}, indent=2) + "\n"


def parse(data: bytes) -> Profile:
    """Raises Malformed or Newer."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"it is over {MAX_BYTES // 1024} KiB")
    fields = loads(data.removeprefix(b"\xef\xbb\xbf"))
    version = fields.pop("format", None) if type(fields) is dict else None
    if type(version) is not int or version < 1:
        raise Malformed("it has no format number")
    if version > FORMAT:
        raise Newer
    profile = structure(fields, Profile)
    settings = profile.settings
    if "key" not in fields or not re.fullmatch("[0-9a-f]{64}", profile.key):
        raise Malformed("its key is not 64 hexadecimal digits")
    if not (0 <= settings.face < FACES and 0 <= settings.volume <= 10 and 0 <= profile.launch < 1 << 53):
        raise Malformed("a number in it is out of range")
    if settings.accent not in ACCENTS:
        raise Malformed("its accent is not one of Huddle's colours")
    try:
        settings.name = settings.name and checked(settings.name, "its name", MAX_NAME)
        profile.code = profile.code and checked(profile.code, "its room code", codes.MAX_LENGTH)
    except Refusal as refusal:
        raise Malformed(refusal.message) from None
    return profile
