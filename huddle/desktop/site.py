"""The browser version as this desktop offers it: its own copy for the Wi-Fi, and a published one beyond."""

import http.client
import logging
import subprocess
import sys
import threading
import urllib.request
from contextlib import suppress
from pathlib import Path

from huddle.browser.invitation import Invitation
from huddle.desktop.options import Options
from huddle.platform import Invite
from huddle.web import cache
from net.config import PUBLIC_PKARR, PUBLIC_RELAYS
from net.wire.relays import scope

log = logging.getLogger(__name__)

LOOK_SECONDS = 5
RETRY_SECONDS = 60

NO_LAN = "No QR code for phones: Huddle was started with --no-lan."
NO_NETWORK = "No QR code for phones: this computer is not on a network."
BUILDING = "Getting ready for phones. The QR code will appear here."
NEEDS_INTERNET = "Phones can join once this computer has been online."
NOT_BUILT = "For a QR code for phones, run “huddle web” once while online."
UNREACHABLE = "No QR code for phones: the --web-url page cannot be reached."
OTHER_VERSION = "No QR code for phones: the --web-url page is another version of Huddle."


class Site:
    """`start` keeps it up to date from threads of its own. `invite` never waits."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.folder = cache.site()
        online = not options.offline and any(scope(url) == "internet" for url in options.relays)
        self.builds = online and options.lan and not cache.chosen_site()
        self._own_problem: str | None = BUILDING if self.builds else NOT_BUILT
        self._published_problem: str | None = BUILDING
        self._closed = threading.Event()

    def start(self) -> None:
        url = self._options.web_url
        if self._options.lan:
            threading.Thread(target=self._keep_own, name="huddle-site", daemon=True).start()
        if url and self._options.offline and scope(url) == "internet":
            self._published_problem = UNREACHABLE
        elif url:
            threading.Thread(target=self._find_published, args=(url,), name="huddle-url", daemon=True).start()

    def close(self) -> None:
        """A build under way runs on to its end, for the next party."""
        self._closed.set()

    def invite(self, code: str, lan_url: str | None, online: bool) -> Invite:
        options = self._options
        published = options.web_url and (self._published_problem or (None if online else UNREACHABLE))
        if options.web_url and not published:
            return Invite(self._link(options.web_url, code, from_relay=False))
        own = NO_LAN if not options.lan else self._own_problem or (None if lan_url else NO_NETWORK)
        if lan_url and not own:
            return Invite(self._link(lan_url, code, from_relay=True))
        return Invite(why_not=published or own or "")

    def _link(self, page: str, code: str, *, from_relay: bool) -> str:
        def worth_naming(url: str | None) -> str | None:
            """Not the public ones, which the page knows, nor ones that only this computer can reach."""
            useless = url is None or url in (*PUBLIC_RELAYS, PUBLIC_PKARR)
            return None if useless or scope(url) == "loopback" != scope(page) else url

        relay, pkarr = next(iter(self._options.relays), None), self._options.pkarr
        online = from_relay and (relay in PUBLIC_RELAYS or pkarr == PUBLIC_PKARR)
        slash = "" if page.endswith(".html") else "/"
        return page + slash + Invitation(code, worth_naming(relay), worth_naming(pkarr), online).fragment

    def _keep_own(self) -> None:
        from huddle.web import stamp

        def usable() -> bool:
            found = stamp.read(self.folder)
            return found is not None and found.huddle == stamp.VERSION

        if usable():
            self._own_problem = None
        while self.builds and stamp.read(self.folder) != stamp.current() and not self._build():
            self._own_problem = None if usable() else NEEDS_INTERNET
            if self._closed.wait(RETRY_SECONDS):
                return
        while not usable():  # `huddle web` may yet be run
            if self._closed.wait(LOOK_SECONDS):
                return
        self._own_problem = None

    @staticmethod
    def _build() -> bool:
        """In a process of its own, so that no frame waits for it."""
        command = [sys.executable, "-m", "huddle", "web"]
        done = subprocess.run(
            command, cwd=Path(__file__).parents[2], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if done.returncode:
            log.warning("No web build yet: %s", done.stderr.strip().rpartition("\n")[2])
        return not done.returncode

    def _find_published(self, url: str) -> None:
        from huddle.web import stamp

        base = url.rpartition("/")[0] if url.endswith(".html") else url
        while True:
            found = None
            with (
                suppress(OSError, http.client.HTTPException),
                urllib.request.urlopen(f"{base}/{stamp.NAME}", timeout=10) as response,
            ):
                found = stamp.parse(response.read(stamp.MAX_BYTES))
            same = found is not None and found.huddle == stamp.VERSION
            self._published_problem = None if same else OTHER_VERSION if found else UNREACHABLE
            if self._closed.wait(RETRY_SECONDS if found else LOOK_SECONDS):
                return
