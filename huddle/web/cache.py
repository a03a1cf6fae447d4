"""Where this computer keeps its downloads and its own copy of the browser version."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("huddle", appauthor=False)
DOWNLOADS = CACHE / "downloads"


def chosen_site() -> str | None:
    """A folder to serve as it is, and never to rebuild unasked."""
    return os.environ.get("HUDDLE_SITE")


def site() -> Path:
    """It exists from now on, so that a relay can serve a build that comes later."""
    path = Path(chosen_site() or CACHE / "site")
    with suppress(OSError):
        path.mkdir(parents=True, exist_ok=True)
    return path
