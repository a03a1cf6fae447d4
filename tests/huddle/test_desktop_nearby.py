"""The desktop's two ends of a knock, over real HTTP on loopback. mDNS is left to the `lan` tests."""

import asyncio
import subprocess
import sys
import time

import aiohttp
import pytest

from huddle.desktop.nearby import DesktopNeighbourhood
from huddle.nearby import Doorway
from net import knock
from net.desktop.crypto import NativeCrypto
from net.desktop.server import Server
from tests.party import Party
from tests.servers import ROOT

CODE = "otter plum tango violet"


class Inside(DesktopNeighbourhood):
    """In a room, and its own link."""

    def __init__(self, server):
        super().__init__()
        self.server, self.said, party = server, [], Party("Ann")
        self.view = party.view(party.seats[0])
        self.entered(self, CODE)

    def announce(self, properties, door):
        self.said.append(properties)
        self.server.porch.doorbell = door

    def callers(self):
        return self.attend(self.view)


async def until(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)
    return found


def at_a_door(test):
    async def main():
        server = await Server.start(NativeCrypto(), "127.0.0.1")
        try:
            await test(Inside(server), server.url)
        finally:
            await server.close()

    asyncio.run(main())


def test_one_visitor_gives_up_and_the_next_is_handed_the_code():
    async def test(inside, url):
        outside = DesktopNeighbourhood()
        assert inside.callers() == ()
        outside.knock(Doorway(url, "Ann"), "Eve", 1)
        (eve,) = await until(inside.callers)
        outside.give_up()
        await until(lambda: not inside.callers())
        assert not inside.decide(eve, True) and outside.visit is None

        outside.knock(Doorway(url, "Ann"), "Dee", 2)
        (dee,) = await until(inside.callers)
        assert (dee.name, dee.check) == ("Dee", outside.visit.check)
        assert inside.decide(dee, True)
        assert await until(lambda: outside.visit.code) == CODE
        assert len(inside.said) == 1 and not any(word in str(inside.said) for word in CODE.split())

    at_a_door(test)


@pytest.mark.parametrize(
    ("attended", "kind", "body", "status"),
    [
        (False, knock.CONTENT_TYPE, b"{}", 404),
        (True, "text/plain", b"{}", 415),
        (True, knock.CONTENT_TYPE, b" " * 5000, 400),
    ],
    ids=["nobody in", "as a web page could send it", "too long"],
)
def test_what_is_not_a_knock_is_refused(attended, kind, body, status):
    async def test(inside, url):
        if attended:
            inside.callers()
        async with (
            aiohttp.ClientSession() as session,
            session.post(url + knock.PATH, data=body, headers={"Content-Type": kind}) as response,
        ):
            assert response.status == status

    at_a_door(test)


FIRST_FRAME = """
import sys
from huddle.desktop.nearby import DesktopNeighbourhood
from tests.stand import OffScreen, Stand
started = []
DesktopNeighbourhood._start = lambda self, work: started.append(work) or self
OffScreen.neighbourhood = DesktopNeighbourhood()
assert Stand(size=(640, 360)).sees("Wi-Fi") and len(started) == 1
print(*{"zeroconf", "aiohttp", "cryptography"} & set(sys.modules))
"""


def test_the_home_screen_draws_before_the_network_is_imported():
    printed = subprocess.check_output([sys.executable, "-c", FIRST_FRAME], cwd=ROOT, text=True)
    assert printed.splitlines()[-1] == ""
