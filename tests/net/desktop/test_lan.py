"""Discovery between network namespaces that have no default route."""

import json
import queue
import sys
import threading
from subprocess import PIPE

import pytest

from tests.lan import Network

pytestmark = pytest.mark.lan

STATUS = "import http.client as h, sys; c = h.HTTPConnection(sys.argv[1]); c.request('GET', '/ping'); "
STATUS += "print(c.getresponse().status)"


class Desktop:
    def __init__(self, machine, **properties):
        self.machine = machine
        command = [sys.executable, "-X", "dev", "-m", "tests.net.desktop.neighbour"]
        self.process = machine.start(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True)
        self.port = int(self.process.stdout.readline())
        self._reports = queue.Queue()
        threading.Thread(
            target=lambda: list(map(self._reports.put, self.process.stdout)), daemon=True
        ).start()
        if properties:
            self.announce(properties)

    def announce(self, properties):
        print(json.dumps(properties), file=self.process.stdin, flush=True)

    def entry(self, **properties):
        return {"urls": [f"http://{self.machine.address or '127.0.0.1'}:{self.port}"], **properties}

    def sees(self, *entries, timeout=30):
        while sorted(json.loads(self._reports.get(timeout=timeout)), key=str) != sorted(entries, key=str):
            pass

    def quit(self):
        self.process.stdin.close()
        assert self.process.wait(30) == 0
        assert [line for line in self.process.stderr if not line.startswith("Executing <")] == []


@pytest.fixture
def network():
    with Network() as made:
        yield made


def ping(machine, address, port):
    return int(machine.run(sys.executable, "-c", STATUS, f"{address}:{port}"))


def test_desktops_meet_follow_changes_and_part(network):
    ann = Desktop(network.machine(), owner="Ann")
    bo = Desktop(network.machine(), owner="Bö 🎲")
    ann.sees(bo.entry(owner="Bö 🎲"))
    bo.sees(ann.entry(owner="Ann"))
    assert ping(bo.machine, ann.machine.address, ann.port) == 200
    for players in ("2", "3", "2"):
        ann.announce({"players": players})
        bo.sees(ann.entry(players=players), timeout=3)  # sooner than a repeat could bring it
    ann.announce(None)
    bo.sees(timeout=3)
    ann.announce({"owner": "Cy"})
    bo.sees(ann.entry(owner="Cy"))
    ann.quit()
    bo.sees(timeout=3)
    bo.quit()


def test_a_crashed_desktop_lapses_and_a_live_one_stays(network):
    cy = Desktop(network.machine(), owner="Cy")
    ann, bo = Desktop(network.machine(), owner="Ann"), Desktop(network.machine())
    bo.sees(ann.entry(owner="Ann"), cy.entry(owner="Cy"))
    ann.process.kill()
    bo.sees(cy.entry(owner="Cy"))


def test_two_windows_meet_on_a_computer_with_no_network(network):
    laptop = network.machine(plugged=False)
    ann, bo = Desktop(laptop, owner="Ann"), Desktop(laptop, owner="Bo")
    ann.sees(bo.entry(owner="Bo"))
    bo.sees(ann.entry(owner="Ann"))


def test_a_network_that_comes_late_or_changes_is_followed(network):
    laptop = network.machine(plugged=False)
    laptop.run("ip", "link", "set", "lo", "down")
    ann, bo = Desktop(laptop, owner="Ann"), Desktop(network.machine(), owner="Bo")
    network.plug(laptop)
    ann.sees(bo.entry(owner="Bo"))
    bo.sees(ann.entry(owner="Ann"))
    network.unplug(laptop)
    ann.sees()
    network.plug(laptop)
    ann.sees(bo.entry(owner="Bo"))
    bo.sees(ann.entry(owner="Ann"))
    ann.quit()


def test_the_address_on_the_shared_network_comes_first(network):
    laptop = network.machine()
    laptop.run("ip", "link", "add", "containers", "up", "type", "bridge")
    laptop.run("ip", "address", "add", "192.168.200.1/24", "dev", "containers")
    ann, bo = Desktop(laptop, owner="Ann"), Desktop(network.machine())
    bo.sees(
        {"urls": [f"http://{each}:{ann.port}" for each in (laptop.address, "192.168.200.1")], "owner": "Ann"}
    )


def test_an_address_that_is_not_local_is_turned_away(network):
    laptop, outsider = network.machine(plugged=False), network.machine(plugged=False)
    network.plug(laptop, "100.64.0.1")
    network.plug(outsider, "100.64.0.2")
    assert ping(outsider, laptop.address, Desktop(laptop).port) == 403


STRANGER = """
import sys, zeroconf
mdns = zeroconf.Zeroconf([sys.argv[1]])
service, text = "_huddle._tcp.local.", b"\\x04flag\\x03k=\\xff\\x63cut"
for name, address in [("far", "100.64.0.9"), ("odd", sys.argv[1])]:
    host = {"server": f"{name}.local.", "parsed_addresses": [address]}
    info = zeroconf.ServiceInfo(service, f"{name}.{service}", port=9, properties=text, **host)
    mdns.register_service(info, cooperating_responders=True)
sys.stdin.read()
"""


def test_a_strange_announcement_is_only_text_and_never_points_off_the_lan(network):
    stranger, bo = network.machine(), Desktop(network.machine())
    stranger.start([sys.executable, "-c", STRANGER, stranger.address], stdin=PIPE)
    bo.sees({"urls": [f"http://{stranger.address}:9"], "flag": "", "k": "\ufffd", "cut": ""})
    bo.quit()
