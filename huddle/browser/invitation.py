"""The join link. All that it says is in the fragment, which a browser sends to no server.

PAGE#tiger-mango-jazz-piano&relay=URL&pkarr=URL&online

A page that a relay serves uses that relay, and the public servers only if the link says `online`. Any other
page uses the public ones, except where the link names its own.
"""

from dataclasses import dataclass
from urllib.parse import quote, unquote

from games.text import UNPRINTABLE
from huddle.codes import MAX_LENGTH
from net.code import canonical
from net.config import PUBLIC_PKARR, PUBLIC_RELAYS
from net.wire.relays import MAX_URL, scope


@dataclass(frozen=True)
class Invitation:
    code: str | None = None
    relay: str | None = None
    pkarr: str | None = None
    online: bool = False

    @classmethod
    def read(cls, fragment: str) -> "Invitation":
        """What makes no sense is left out."""
        first, *rest = fragment.removeprefix("#").split("&")
        fields = {name: unquote(value) for name, _, value in (part.partition("=") for part in rest)}
        code = unquote(first).replace("-", " ").strip()
        fit = canonical(code) and len(code) <= MAX_LENGTH and not UNPRINTABLE.search(code)
        relay, pkarr = (_server(fields.get(name, "")) for name in ("relay", "pkarr"))
        return cls(code if fit else None, relay, pkarr, "online" in fields)

    @property
    def fragment(self) -> str:
        code = quote("-".join((self.code or "").split()), safe="")
        servers = [f"{name}={quote(url, ':/')}" for name, url in self._named() if url]
        return "#" + "&".join([code, *servers, *["online"] * self.online])

    def servers(self, *, from_relay: bool) -> tuple[tuple[str, ...], str | None]:
        """The relays and the pkarr server to use, beside the page's own."""
        public = self.online or not from_relay
        relays = (self.relay,) if self.relay else PUBLIC_RELAYS if public else ()
        return relays, self.pkarr or (PUBLIC_PKARR if public else None)

    def _named(self) -> tuple[tuple[str, str | None], ...]:
        return ("relay", self.relay), ("pkarr", self.pkarr)


def _server(url: str) -> str | None:
    return url.rstrip("/") if len(url) <= MAX_URL and scope(url) else None
