"""`huddle web`: build the browser version, and for development rebuild and serve it."""

import sys
import threading
import time
from pathlib import Path

from huddle.errors import Fatal
from huddle.web import build, cache, runtime, staging
from huddle.web.downloads import Downloads

WATCH_SECONDS = 0.5


def run(out: Path | None, watch: int | None = None, offline: bool = False) -> int:
    """With no `out`, it makes the copy that this desktop serves to phones. `watch` is a port."""
    out = out or cache.site()
    try:
        build.check(out)
        downloads = Downloads(cache.DOWNLOADS, show)
        if offline and any(map(downloads.lacks, downloads.pins)):
            raise Fatal("The first build needs the internet, so run it once without --offline.")
        builder = build.Builder(runtime.pygbag(downloads), downloads)
        builder.build(out)
    except OSError as error:
        raise Fatal(f"The build cannot be written: {error.strerror} ({error.filename}).") from None
    finally:
        show("")
    print(f"The browser version is in {out}", flush=True)
    return 0 if watch is None else serve(builder, out, watch)


def serve(builder: build.Builder, out: Path, port: int) -> int:
    """On loopback, with a relay of its own, until interrupted."""
    from huddle.commands import relay

    threading.Thread(target=_rebuild, args=(builder, out), name="huddle-watch", daemon=True).start()
    return relay.run("127.0.0.1", port, out)


def show(step: str) -> None:
    """One line that changes on a terminal, and elsewhere a line for each step."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{step[-78:]}", end="", file=sys.stderr, flush=True)
    elif step:
        print(step, file=sys.stderr, flush=True)


def _rebuild(builder: build.Builder, out: Path) -> None:
    built = staging.fingerprint()
    while True:
        time.sleep(WATCH_SECONDS)
        try:
            if (found := staging.fingerprint()) != built:
                built = found
                builder.build(out)
                show("Rebuilt: reload the page")
        except (Fatal, OSError) as error:
            show(str(error))
