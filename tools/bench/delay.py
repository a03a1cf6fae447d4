"""A TCP proxy on loopback that adds a round-trip time: `python -m tools.bench.delay PORT MS`."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from net.desktop.link import run
from tests.servers import ROOT, running


@contextmanager
def delayed(port: int, round_trip_ms: int) -> Iterator[int]:
    """The port at which `port` is that much further away."""
    if not round_trip_ms:
        yield port
        return
    command = [sys.executable, "-m", "tools.bench.delay", str(port), str(round_trip_ms)]
    with running(command, cwd=ROOT, stdout=subprocess.PIPE) as proxy:
        yield int(proxy.stdout.readline())


async def serve(port: int, one_way: float) -> None:
    loop = asyncio.get_running_loop()

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        async def deliver() -> None:
            while (parcel := await on_the_way.get())[1]:
                await asyncio.sleep(parcel[0] - loop.time())
                sink.write(parcel[1])

        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivering = loop.create_task(deliver())
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                on_the_way.put_nowait((loop.time() + one_way, data))
        on_the_way.put_nowait((0, b""))
        with suppress(ConnectionError, RuntimeError):
            await delivering
        sink.close()

    async def accept(near: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        await asyncio.sleep(2 * one_way)  # TCP's handshake
        far, onward = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(near, onward), carry(far, back))

    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    run(serve(int(sys.argv[1]), int(sys.argv[2]) / 2000))
