"""A desktop for test_lan to start inside a namespace.

Each input line is the properties to announce, or null to withdraw. Each output line is who is nearby.
"""

import asyncio
import json
import sys

from net.desktop.crypto import NativeCrypto
from net.desktop.lan import Lan
from net.desktop.server import Server


def report(nearby):
    print(json.dumps([{"urls": each.urls, **each.properties} for each in nearby]), flush=True)


async def main():
    server = await Server.start(NativeCrypto(), "0.0.0.0", local_only=True)
    print(server.port, flush=True)
    lan = Lan(report)
    while line := await asyncio.to_thread(sys.stdin.readline):
        if (properties := json.loads(line)) is None:
            lan.withdraw()
        else:
            lan.announce(server.port, properties)
    await lan.close()
    await server.close()


if __name__ == "__main__":
    asyncio.run(main())
