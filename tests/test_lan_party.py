"""Real Huddle processes on a LAN with no way out."""

import sys
import time

import pytest

from huddle.codes import code_words
from tests.desk import Desk
from tests.lan import Network
from tests.pipes import Pipes, deal, together
from tests.servers import huddle_relay

pytestmark = pytest.mark.lan

MEETING_SECONDS = 3


@pytest.fixture
def network():
    with Network() as made:
        yield made


@pytest.fixture
def pipes(network, tmp_path):
    with Pipes(None, tmp_path) as made:
        yield made


def chat(speaker, text, *listeners):
    speaker.send("chat", text=text)
    for pipe in (speaker, *listeners):
        pipe.until(lambda room: text in [line["text"] for line in room["chat"]])


def play(players, *moves):
    for move in moves:
        mover = next(pipe for pipe in players if pipe.view["turn"] == pipe.me)
        mover.send("chessMove", **{"from": move[:2], "to": move[2:]})
        for pipe in players:
            pipe.until(lambda room, mover=mover: room["view"]["turn"] != mover.me)


@pytest.mark.parametrize("at_once", [False, True], ids=["one after the other", "at once"])
def test_devices_meet_by_code_alone_within_three_seconds_of_launch(network, pipes, at_once):
    first, second = network.machine(), network.machine()
    ann = (pipes.start if at_once else pipes.join)("Ann", prefix=first.prefix)
    launched = time.monotonic()
    together(ann, pipes.start("Bo", prefix=second.prefix))
    took = time.monotonic() - launched
    print(f"met in {took:.2f} s")
    assert took < MEETING_SECONDS


def test_a_game_goes_on_after_the_first_device_and_its_relay_are_killed(network, pipes):
    ann, bo, cy = (pipes.join(name, prefix=network.machine().prefix) for name in ("Ann", "Bo", "Cy"))
    together(ann, bo, cy)
    deal("chess", bo, cy)
    play((bo, cy), "e2e4", "e7e5")
    assert ann.room["hosting"]
    ann.kill()
    play((bo, cy), "f1c4", "b8c6", "d1h5", "g8f6", "h5f7")
    for pipe in (bo, cy):
        assert pipe.until(lambda room: room["phase"] == "results")["view"]["result"]["reason"] == "checkmate"
    dee = pipes.start("Dee", prefix=network.machine().prefix)
    together(bo, cy, dee)


def test_another_code_is_another_room(network, pipes):
    ann = pipes.join("Ann", prefix=network.machine().prefix)
    eve = pipes.join("Eve", "some other code", prefix=network.machine().prefix)
    bo = pipes.join("Bo", prefix=network.machine().prefix)
    together(ann, bo)
    chat(eve, "anyone?")
    chat(bo, "just us", ann)
    assert [len(pipe.room["players"]) for pipe in (ann, bo, eve)] == [2, 2, 1]


@pytest.mark.parametrize("order", ["Ann Lan Far", "Lan Ann Far", "Far Ann Lan", "Far Lan Ann"])
def test_lan_and_online_players_share_a_room(network, pipes, tmp_path, order):
    """Only Ann is on both networks. The second stands for the internet, so its relay goes by a name."""
    hosts = tmp_path / "hosts"
    hosts.write_text("100.64.0.1 relay.huddle.test\n")
    naming = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc/hosts && exec "$@"', hosts]
    with Network() as internet:
        server, far = internet.machine(plugged=False), internet.machine(plugged=False)
        machines = {"Ann": network.machine(), "Lan": network.machine(), "Far": far}
        for number, machine in enumerate((server, far, machines["Ann"]), 1):
            internet.plug(machine, f"100.64.0.{number}", "wan0")
        with huddle_relay(bind=server.address, prefix=server.prefix) as servers:
            online = [word.replace(server.address, "relay.huddle.test") for word in servers.options]
            everyone = {
                name: pipes.join(
                    name, prefix=[*machines[name].prefix, *naming], options=None if name == "Lan" else online
                )
                for name in order.split()
            }
            together(*everyone.values())
            players = everyone["Lan"], everyone["Far"]
            deal("chess", *players)
            play(players, "e2e4", "e7e5")
            chat(everyone["Ann"], "good luck", *players)
            assert players[0].view["fen"] == players[1].view["fen"]
            assert players[0].view["fen"].startswith("rnbqkbnr/pppp1ppp/8/4p3/4P3/")


class LanDesk(Desk):
    """A window on a machine of the test's network, with the LAN on."""

    def __init__(self, machine, folder, *arguments, lan=True):
        self.machine, self._lan = machine, lan
        super().__init__(folder, "--windowed", "--size", "1100x620", *arguments)

    def _start(self, command, **options):
        if command[0] == sys.executable:
            command = [
                *self.machine.prefix,
                *(word for word in command if word != "--no-lan" or not self._lan),
            ]
        return super()._start(command, **options)

    def labels(self, start):
        return [label for _, label, _ in self.shown["targets"] if label.startswith(start)]

    def sockets(self):
        return self.machine.run("ss", "--all", "--no-header", "--tcp", "--udp", "--processes").count("pid=")


def knock(visitor, keeper, room):
    """Until the same words are on both screens."""
    visitor.click(visitor.until(lambda: visitor.labels(f"Knock at {room}"))[0])
    words = visitor.until(lambda: visitor.labels("Check words"))
    keeper.click("door")
    assert keeper.until(lambda: keeper.labels("Check words")) == words
    assert set(words[0].split()[2:]) <= set(code_words())


def test_a_room_is_listed_once_and_a_knock_gets_in(network, tmp_path):
    with (
        LanDesk(network.machine(), tmp_path / "ann", "--name", "Ann") as ann,
        LanDesk(network.machine(), tmp_path / "bo", "--name", "Bo") as bo,
        LanDesk(network.machine(), tmp_path / "eve", "--name", "Eve") as eve,
    ):
        ann.click("Host a party")
        code = ann.until(lambda: ann.room["code"])
        knock(bo, ann, "Ann's room: 1 player")
        ann.click("Let them in")
        assert bo.until(lambda: bo.room["code"]) == code
        ann.until(lambda: "Bo" in ann.shown["texts"])

        knock(eve, ann, "Ann's room: 2 players")
        ann.click("Decline")
        eve.until("Not this time")
        eve.click("Back")
        assert eve.until(lambda: eve.labels("Knock at")) == ["Knock at Ann's room: 2 players, waiting"]

        ann.process.kill()
        bo.click("Menu")
        bo.click("Lock the room")
        eve.click("Knock at Bo's room: 1 player, locked")
        eve.until("The room is locked")
        assert not eve.room


def test_playing_alone_holds_no_socket_and_neither_does_home_with_no_lan(network, tmp_path):
    with (
        LanDesk(network.machine(), tmp_path / "ann") as ann,
        LanDesk(network.machine(), tmp_path / "bo", lan=False) as bo,
    ):
        ann.until(ann.sockets)
        ann.click("Play alone")
        ann.until(lambda: ann.room["phase"] == "lobby" and not ann.sockets())
        assert not bo.sockets() and not bo.sees("Wi-Fi")
