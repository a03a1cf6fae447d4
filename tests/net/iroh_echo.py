"""Two endpoints of PyPI's `iroh` echo a megabyte through the relay named on the command line.

test_interop starts this inside a namespace with UDP blocked. It prints the bytes that came back intact.
"""

import asyncio
import os
import sys

import iroh

ALPN = b"huddle/echo"
SIZE = 1 << 20


async def endpoint(relay):
    mode = iroh.RelayMode.custom_from_urls([relay])
    made = await iroh.Endpoint.bind(
        iroh.EndpointOptions(preset=iroh.preset_minimal(), alpns=[ALPN], relay_mode=mode)
    )
    await made.online()
    return made


async def echo(server):
    accepting = await (await server.accept_next()).accept()
    connection = await accepting.connect()
    stream = await connection.accept_bi()
    await stream.send().write_all(await stream.recv().read_to_end(SIZE))
    await stream.send().finish()
    await connection.closed()


async def main(relay):
    iroh.iroh_ffi.uniffi_set_event_loop(asyncio.get_running_loop())
    server, client = await asyncio.gather(endpoint(relay), endpoint(relay))
    echoing = asyncio.create_task(echo(server))
    connection = await client.connect(iroh.EndpointAddr(server.id(), relay, []), ALPN)
    stream, sent = await connection.open_bi(), os.urandom(SIZE)
    await stream.send().write_all(sent)
    await stream.send().finish()
    assert await stream.recv().read_to_end(SIZE) == sent
    assert all(path.is_relay for path in connection.paths()), "the endpoints went direct"
    connection.close(0, b"")
    await echoing
    await asyncio.gather(server.close(), client.close())
    print(len(sent))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
