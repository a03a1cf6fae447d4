"""The least that Huddle's path can cost: `python -m tools.bench.floor RELAY NUMBER DEVICES`.

The same relay, sockets and cipher carry a chat line to device 0 and from there to all. There is no schema,
log or rules, and one fixed key.
"""

import asyncio
import json
import os
import sys
from collections import deque

from net.desktop.crypto import NativeCrypto
from net.desktop.link import run
from net.desktop.sockets import Socket
from net.relay import client, frames


async def main(relay: str, me: int, devices: int) -> None:
    crypto, nonce, chat = NativeCrypto(), bytes(12), deque(maxlen=20)
    seeds = [number.to_bytes(32) for number in range(devices)]
    host, *guests = map(crypto.public_key, seeds)
    cipher, session = crypto.cipher(bytes(32)), client.RelayClient(crypto, seeds[me])

    def send(keys: list[bytes], line: dict) -> None:
        packet = json.dumps(line).encode()
        for key in keys:
            socket.send(frames.datagram(key, cipher.seal(nonce, packet, b"")))

    def receive(frame: bytes) -> None:
        match session.receive(frame):
            case client.Datagrams(_, (sealed,)):
                line = json.loads(cipher.open(nonce, sealed, b""))
                if me == 0:
                    send(guests, line)
                chat.append(json.dumps(line["text"]))
                os.write(1, f'{{"event":"room","chat":[{",".join(chat)}]}}\n'.encode())
            case client.Reply(reply):
                socket.send(reply)
            case client.Ready():
                os.write(1, b'{"event":"room"}\n')

    socket = Socket(relay, receive)
    asyncio.get_running_loop().add_reader(0, lambda: send([host], json.loads(os.read(0, 1 << 16))))
    await socket.run()


if __name__ == "__main__":
    run(main(sys.argv[1], *map(int, sys.argv[2:])))
