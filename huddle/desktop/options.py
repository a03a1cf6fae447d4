"""The options that every command takes."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    relays: tuple[str, ...]  # to choose the nearest from
    pkarr: str | None
    offline: bool
    lan: bool
    data_dir: Path
    web_url: str | None = None  # a published browser build, for the join link
