"""What a device needs to know to enter a room."""

from dataclasses import dataclass, field

from net.schema import Json

PUBLIC_RELAYS = tuple(
    f"https://{region}.relay.n0.iroh.link" for region in ("use1-1", "usw1-1", "euc1-1", "aps1-1")
)
PUBLIC_PKARR = "https://dns.iroh.link/pkarr"


@dataclass(frozen=True, slots=True)
class Config:
    code: str = field(repr=False)
    seed: bytes = field(repr=False)  # of the device's Ed25519 key
    launch: int  # higher for every link made with this seed
    relays: tuple[str, ...] = PUBLIC_RELAYS
    pkarr: str | None = PUBLIC_PKARR
    saved: Json = field(default=None, repr=False)  # what `Link.saved` gave in an earlier launch
    fresh: bool = False  # the code was just generated, so nobody can be in the room yet
    lan: bool = False  # servers on the LAN will be added as they are found
    desktop: bool = True
