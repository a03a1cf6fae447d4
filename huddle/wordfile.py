"""Reading a player's own list of words or categories from a text or CSV file."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from games.folding import folded
from games.text import UNPRINTABLE

MAX_BYTES = 256 * 1024
MAX_ENTRIES = 1000
_MAX_SENT = 250_000  # bytes of JSON: the list travels to the host as one action

# A cell is quoted, as spreadsheets write it, or runs to the next separator.
_CELL = r' *"((?:[^"]|"")*)" *(?=[{0}\n]|$)|([^{0}\n]+)'
_CELLS = {True: re.compile(_CELL.format(",;\t")), False: re.compile(_CELL.format(";\t"))}
# Excel's separator hint, comments, and the fence around a list copied from a chat.
_NOT_ENTRIES = re.compile(r"^(?:sep=.|# .*|```.*)$", re.MULTILINE)
_NOT_TEXT = "That is not a text file that Huddle can read. Save the list as text or CSV, in UTF-8."
# A list is too short to tell every code page apart: given them all, "piñata" is read as Polish.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251"]


class Unreadable(Exception):
    """Why a file gave no list, in words for the player."""


def splits_at_commas(text: str) -> bool:
    """Not in a table of semicolons or tabs, where a spreadsheet leaves an entry's commas unquoted."""
    rows = [row for row in re.sub('"[^"]*"', "x", text).split("\n") if row.strip()]
    return len(rows) < 2 or not all(";" in row or "\t" in row for row in rows)


def entries_of(text: str, longest: int, *, commas: bool) -> tuple[str, ...]:
    """The entries in order, with no blanks or repeats. Without `commas`, a comma is part of its entry."""
    entries: dict[str, str] = {}
    for line, entry in _cells(text, commas):
        if len(entry) > longest:
            raise Unreadable(f"Line {line} has an entry of more than {longest} characters: {entry[:20]}…")
        if key := folded(entry):
            entries.setdefault(key, entry)
        if len(entries) > MAX_ENTRIES:
            raise Unreadable(f"That list is too long. It can have up to {MAX_ENTRIES:,} entries.")
    if not entries:
        raise Unreadable("That file has no words in it.")
    if len(json.dumps(list(entries.values()))) > _MAX_SENT:
        raise Unreadable("That list is too long to send to the room. Use fewer or shorter entries.")
    return tuple(entries.values())


def text_of(path: Path) -> str:
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    try:
        # Opening a pipe or a device could wait for ever.
        if path.exists() and not path.is_file():
            raise Unreadable("That is not a file. Choose a text or CSV file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"That file cannot be opened: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise Unreadable(f"That file is too big. A list can be up to {MAX_BYTES // 1024} KB.")
    # No reading is too messy for a list of words, and one that is valid Unicode beats any code page's.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    decoded = min(readings, key=lambda r: ("cp" in r.encoding, r.chaos, r.encoding != "cp1252"), default=None)
    if decoded is None:
        raise Unreadable(_NOT_TEXT)
    # Lists that were joined together carry byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    lines = str(decoded).replace("\ufeff", "").removesuffix("\x1a").splitlines()
    if UNPRINTABLE.search("".join(lines).replace("\t", "")) or str(decoded).startswith(("{\\rtf", "%PDF")):
        raise Unreadable(_NOT_TEXT)
    return _NOT_ENTRIES.sub("", unicodedata.normalize("NFC", "\n".join(lines)))


def _cells(text: str, commas: bool) -> Iterator[tuple[int, str]]:
    """Each cell with the line it starts on."""
    line, counted = 1, 0
    for cell in _CELLS[commas].finditer(text):
        line, counted = line + text.count("\n", counted, cell.start()), cell.start()
        yield line, " ".join((cell[2] or cell[1].replace('""', '"')).split())
