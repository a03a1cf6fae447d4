"""The Python that a browser runs."""

import json
import sys
from dataclasses import dataclass

from huddle.web import trees
from huddle.web.downloads import Downloads
from huddle.web.staging import PAGE
from huddle.web.trees import Tree

PYGBAG = "0.9.3"
PYTHON = (3, 12)


@dataclass(frozen=True)
class Runtime:
    files: Tree  # served as they are, in the folder that the loader knows as {{runtime}}
    awaited: str  # a pattern for those that the progress bar waits for
    wheels: tuple[bytes, ...]  # pygame-ce and numpy
    loader: str  # the page's last lines, which start it
    python: str | None  # a program of the same version, to make bytecode with


def pygbag(downloads: Downloads) -> Runtime:
    mirrored = downloads.of("pygbag")
    files = {
        path.removeprefix(f"{PYGBAG}/"): data for path, data in trees.without(mirrored, r"\.whl$").items()
    }
    # It asks for an index of wheels as it starts. The page unpacks ours, so this one offers none.
    files["index-{}-cp{}{}.json".format(PYGBAG, *PYTHON)] = json.dumps({"-CDN-": ""}).encode()
    return Runtime(
        files,
        r"main\.(wasm|data)$",
        tuple(trees.only(mirrored, r"\.whl$").values()),
        (PAGE.parent / "pygbag.html").read_text("utf-8"),
        sys.executable if sys.version_info[:2] == PYTHON else None,
    )
