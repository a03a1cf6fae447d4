"""Files from other people's servers, checked against pinned hashes and kept for the next build."""

import hashlib
import http.client
import os
import urllib.request
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from huddle.errors import Fatal

SOURCES = {
    # The repository behind pygbag's CDN, at one commit: the CDN itself replaces files under their names.
    "pygbag": "https://raw.githubusercontent.com/pygame-web/cdn/5f40e4536ee47c755b5174847103b75b700ff5b0/",
    "noble": "https://cdn.jsdelivr.net/npm/@noble/",
}
MAX_BYTES = 64 << 20
TIMEOUT_SECONDS = 20

Progress = Callable[[str], object]


@dataclass(frozen=True)
class Pin:
    source: str
    path: str
    digest: str

    def matches(self, data: bytes) -> bool:
        kind, _, wanted = self.digest.partition(":")
        found = hashlib.sha1(b"blob %d\0" % len(data) + data) if kind == "git" else hashlib.sha256(data)
        return found.hexdigest() == wanted


def pinned() -> tuple[Pin, ...]:
    lines = Path(__file__).with_name("pins.txt").read_text("utf-8").splitlines()
    return tuple(Pin(*line.split()) for line in lines if not line.startswith("#"))


@dataclass(frozen=True)
class Downloads:
    folder: Path
    progress: Progress
    pins: Iterable[Pin] = field(default_factory=pinned)
    sources: Mapping[str, str] = field(default_factory=SOURCES.copy)

    def of(self, source: str) -> dict[str, bytes]:
        """Every file of one source, by its path."""
        return {pin.path: self._kept(pin) or self._fetch(pin) for pin in self.pins if pin.source == source}

    def keep(self, pin: Pin, data: bytes) -> None:
        if not pin.matches(data):
            raise Fatal(f"{pin.path} is not the file that Huddle expects, so it was not used.")
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self._place(pin).with_suffix(f".{os.getpid()}")
        draft.write_bytes(data)
        draft.replace(self._place(pin))

    def lacks(self, pin: Pin) -> bool:
        return self._kept(pin) is None

    def _place(self, pin: Pin) -> Path:
        return self.folder / pin.digest.replace(":", "-")

    def _kept(self, pin: Pin) -> bytes | None:
        place = self._place(pin)
        return data if place.exists() and pin.matches(data := place.read_bytes()) else None

    def _fetch(self, pin: Pin) -> bytes:
        url, data = self.sources[pin.source] + pin.path, bytearray()
        try:
            with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
                while len(data) <= MAX_BYTES and (part := response.read(1 << 19)):
                    data += part
                    self.progress(f"Downloading {pin.path}: {len(data) / 1e6:.1f} MB")
        except (OSError, http.client.HTTPException) as error:
            raise Fatal(
                f"{pin.path} could not be downloaded from {urlsplit(url).hostname} "
                f"({getattr(error, 'reason', error)}). The first build needs the internet."
            ) from None
        self.keep(pin, bytes(data))
        return bytes(data)
