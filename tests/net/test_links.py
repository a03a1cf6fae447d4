"""The desktop's drivers, over real sockets to an embedded relay on loopback."""

import asyncio
import os
import socket
from contextlib import asynccontextmanager

from net.config import Config
from net.desktop.crypto import NativeCrypto
from net.desktop.link import AsyncLink, ThreadLink, run
from net.desktop.server import Server
from net.link import Changed, Refused, Status
from tests.net.toy import Toy


class App:
    def __init__(self, url, threaded=False, **options):
        options = {"seed": os.urandom(32), "launch": 1, "relays": (url,), "pkarr": url + "/pkarr", **options}
        self.config = Config("Amber Fox", **options)
        self.link = ThreadLink(Toy(), self.config) if threaded else AsyncLink(Toy(), self.config, self.poll)
        self.state = self.status = None
        self.answers = []

    def poll(self):
        for notice in self.link.poll():
            match notice:
                case Changed(state, tickets):
                    self.state = state
                    self.answers += tickets
                case Refused(ticket, rejection):
                    self.answers.append((ticket, rejection.reason))
                case Status():
                    self.status = notice

    async def until(self, holds):
        async with asyncio.timeout(20):
            while self.poll() or not (self.state and holds(self)):
                await asyncio.sleep(0.005)

    async def close(self):
        self.link.close()
        if isinstance(self.link, ThreadLink):
            await asyncio.to_thread(self.link.wait_closed)
        else:
            await self.link.wait_closed()
        self.poll()


@asynccontextmanager
async def party(*threaded):
    server = await Server.start(NativeCrypto(), "127.0.0.1")
    apps = [App(server.url, fresh=True)]
    try:
        await apps[0].until(lambda app: app.status.phase == "connected")
        await asyncio.sleep(0.1)
        apps += [App(server.url, each) for each in threaded]
        for app in apps:
            await app.until(lambda app: len(app.state.present) == len(apps))
        yield server, apps
    finally:
        for app in apps:
            await app.close()
        await server.close()


def test_devices_share_a_log_and_a_late_joiner_gets_a_large_snapshot():
    async def main():
        async with party(False, True) as (server, apps):
            large = os.urandom(100_000).hex()
            for app in apps:
                tickets = [app.link.submit(body) for body in ({"note": large}, "nonsense", {"note": "b"})]
                assert tickets == [1, 2, 3]
            for app in apps:
                await app.until(lambda app: len(app.state.notes) == 6)
                assert app.answers == [1, (2, "unknown"), 3]
            apps.append(late := App(server.url))
            await late.until(lambda app: app.state.notes == apps[0].state.notes)

    run(main())


def test_closing_sends_what_is_queued_and_the_others_play_on():
    async def main():
        async with party(False, True) as (_, (host, ann, bo)):
            for number in range(100):
                ann.link.submit({"note": str(number)})
            await ann.close()
            assert ann.answers == list(range(1, 101))
            await host.close()
            await bo.until(lambda app: app.status.hosting and app.state.present == (app.link.device,))
            assert len(bo.state.notes) == 100

    asyncio.run(main())


def test_a_restarted_relay_is_found_again():
    async def main():
        async with party(False) as (server, (host, guest)):
            await server.close()
            await guest.until(lambda app: app.status.phase == "reconnecting")
            guest.link.submit({"note": "meanwhile"})
            again = await Server.start(NativeCrypto(), "127.0.0.1", server.port)
            await host.until(lambda app: app.state.notes == ("meanwhile",))
            await guest.until(lambda app: app.status.phase == "connected")
            await guest.close()
            await again.close()

    run(main())


def test_with_no_server_the_room_opens_offline_and_can_be_saved():
    async def main():
        with socket.socket() as unlistening:
            unlistening.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
            first = App(url, threaded=True)
            first.link.submit("play")
            await first.until(lambda app: app.state.played and app.status == Status("offline", hosting=True))
            second = App(url, seed=first.config.seed, launch=2, saved=first.link.saved())
            await second.until(lambda app: app.state.restored)
            await first.close()
            await second.close()

    run(main())
