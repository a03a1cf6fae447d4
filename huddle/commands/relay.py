"""`huddle relay`: the embedded relay alone, until it is interrupted."""

import asyncio
import signal
from pathlib import Path

from huddle.errors import Fatal
from net.desktop import link
from net.desktop.crypto import NativeCrypto
from net.desktop.server import CannotListen, Server


def run(bind: str, port: int, site: Path | None = None) -> int:
    """Serve until Ctrl-C or SIGTERM. `site` is the folder of the web build."""
    try:
        link.run(_serve(bind, port, site))
    except CannotListen as error:
        raise Fatal(str(error)) from None
    return 0


async def _serve(bind: str, port: int, site: Path | None) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    server = await Server.start(NativeCrypto(), bind, port, site=site)
    try:
        print(f"Huddle relay listening on {server.url}", flush=True)
        await stop.wait()
    finally:
        await server.close()
