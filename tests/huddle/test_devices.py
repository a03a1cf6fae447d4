"""Every game, played to its results by real devices through a real relay, with one joining late."""

import os
import time
from contextlib import ExitStack

import pytest

from games import registry
from games.chance import Chance
from huddle.room import actions
from huddle.session import MACHINE, Session
from net.config import Config
from net.desktop.link import ThreadLink
from tests.games.scripts import brief, script
from tests.servers import huddle_relay


@pytest.fixture(scope="module")
def servers():
    with huddle_relay() as servers:
        yield servers


class Devices(ExitStack):
    def __init__(self, servers, code):
        super().__init__()
        self.servers, self.code, self.seats = servers, code, {}

    def join(self, name):
        config = Config(self.code, os.urandom(32), 1, (self.servers.relay,), self.servers.pkarr)
        session = Session(ThreadLink(MACHINE, config))
        self.callback(session.link.wait_closed)
        self.callback(session.leave)
        seat = session.seats.sit(0, name)
        self.seats[seat] = session
        self.until(lambda room: seat in room.players)
        return session, seat

    def settled(self, holds):
        """Whether all have had their answers, and have one room, of which this holds."""
        sessions = list(self.seats.values())
        for session in sessions:
            list(session.poll())
        room = sessions[0].confirmed
        return room and all(s.confirmed == room and not s.pending for s in sessions) and holds(room)

    def until(self, holds=bool):
        deadline = time.monotonic() + 60
        while not self.settled(holds):
            assert time.monotonic() < deadline
            time.sleep(0.002)


@pytest.mark.parametrize("game", registry.KEYS)
def test_three_devices_play_to_the_results(servers, game):
    chance = Chance(7)

    def move():
        seat = chance.choice(list(ann.confirmed.round.waiting) or ann.confirmed.round.seats)
        session = devices.seats[seat]
        if ideas := script(game).actions(session.view(seat).game, seat, chance):
            session.act(seat, chance.choice(ideas))
        time.sleep(0.01)
        devices.until()

    with Devices(servers, f"a night of {game}") as devices:
        (ann, first), (bo, second) = devices.join("Ann"), devices.join("Bo")
        ann.act(first, actions.Ready())
        bo.act(second, actions.Start(game, brief(game)))
        devices.until(lambda room: room.running)
        dealt = ann.confirmed.round.state
        while ann.confirmed.round.state == dealt:
            move()
        cy, third = devices.join("Cy")
        assert cy.view(None).game == ann.view(None).game
        while ann.confirmed.running:
            move()
        assert cy.view(third).result == ann.view(first).result == bo.view(second).result
        assert {first, second} <= cy.view(third).result.places.keys()
