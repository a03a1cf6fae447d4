"""A stand's neighbourhood, with the real knocking protocol and no network."""

import pygame

from huddle import nearby
from huddle.screens.home import Home
from huddle.screens.knocks import Knocks
from net.desktop.crypto import NativeCrypto
from net.knock import Door, Knock
from tests.stand import CODE

CRYPTO = NativeCrypto()


class Street(nearby.Neighbourhood):
    """Every doorway leads to the one door."""

    def __init__(self, stand):
        self.door, self.browsing, self.tried, self._knock = Door(CRYPTO, CODE), False, [], None
        app = stand.app
        app.platform.neighbourhood = self
        app.home = Home(app)
        if app.room:
            app.room.knocks = Knocks(app.room)
        self.stir()
        stand.tick()

    def announce(self, *owners, desktops=1):
        said = {"face": "2", "players": "32"}
        self.rooms = nearby.listed(
            (f"http://10.0.{room}.{desk}:1", {**said, "room": owner, "owner": owner, "keeper": owner})
            for room, owner in enumerate(owners)
            for desk in range(desktops)
        )
        self.stir()

    def stir(self):
        pygame.event.post(pygame.Event(pygame.USEREVENT))

    def browse(self, wanted):
        self.browsing = wanted

    def knock(self, door, name, face):
        self._knock, self.visit = Knock(CRYPTO, name, face, 0), nearby.Visit(door)
        self.tried.append(door.url)
        self.carry()

    def carry(self):
        ours = self._knock
        for _ in range(2):
            ours.answered(self.door.receive(f"10.1.0.{len(self.tried)}", ours.ask(), 0), 0)
        self.show(ours.stage, ours.check, ours.code)

    def show(self, *how):
        self.visit = nearby.Visit(self.visit.door, *how)
        self.stir()

    def give_up(self):
        if self._knock:
            self.door.receive(f"10.1.0.{len(self.tried)}", self._knock.ask(leaving=True), 0)
        self.visit = self._knock = None
        self.stir()

    def attend(self, room):
        self.door.locked = room.public.locked
        return self.door.callers(0)

    def decide(self, caller, admit):
        return self.door.decide(caller.ticket, admit, 0)

    def visitor(self, name="Dee"):
        self.knock(nearby.Doorway("", ""), name, 5)
