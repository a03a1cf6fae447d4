"""Both ends of a knock, with the real protocol between them and no network."""

import pygame
import pytest

from huddle import nearby
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens.nearby import SETBACKS
from net.desktop.crypto import NativeCrypto
from net.knock import Door, Knock
from tests.audit import LONG_NAMES, audit
from tests.means import MEANS, Keys, Pad
from tests.party import Party
from tests.stand import CODE, OffScreen, Stand

CRYPTO = NativeCrypto()
SIZES = ((360, 640), (640, 360), (844, 390), (1920, 1080))


class Street(nearby.Neighbourhood):
    """Every doorway leads to the one door."""

    def __init__(self):
        self.door, self.browsing, self.tried, self._knock = Door(CRYPTO, CODE), False, [], None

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


@pytest.fixture
def street(monkeypatch):
    monkeypatch.setattr(OffScreen, "neighbourhood", made := Street(), raising=False)
    return made


def words(street):
    return " ".join(nearby.check_words(street.visit.check))


def answer_the_door(stand, means):
    if means.points or stand.room.phase != "playing":
        means.press("door")
    else:
        means.button(Button.MENU)
        stand.tick()
        means.press("Answer the door")
    stand.tick(2)


@pytest.mark.parametrize("kind", MEANS)
@pytest.mark.parametrize("others", [0, 9])
def test_a_player_knocks_and_is_let_in(street, kind, others):
    stand = Stand(size=(1280, 720), name="Dee")
    means = kind(stand)
    street.announce("Zoe", *LONG_NAMES[:others])
    stand.wait(400)
    if others:
        means.press("more nearby")
        stand.wait(400)
    means.press(("listed" if others else "nearby", "Zoe"))
    stand.tick(2)
    (caller,) = street.door.callers(0)
    assert caller.name == "Dee" and stand.sees(" ".join(nearby.check_words(caller.check)))
    assert street.browsing and not stand.platform.joined
    street.decide(caller, True)
    street.carry()
    stand.tick(2)
    assert stand.platform.joined == [CODE] and not street.browsing


@pytest.mark.parametrize("kind", MEANS)
@pytest.mark.parametrize("game", [None, "chess"])
def test_someone_inside_lets_one_in_and_declines_another(street, kind, game):
    party = Party("Ann", "Bo")
    stand = Stand(party, size=(1280, 720))
    means = kind(stand)
    if kind is Pad:
        means.button(Button.PREVIOUS)
    if game:
        party.start(game)
    for choice, outcome in (("Let them in", ("admitted", CODE)), ("Decline", ("declined", None))):
        street.visitor()
        stand.wait(400)
        answer_the_door(stand, means)
        assert stand.sees(words(street))
        means.press(choice)
        street.carry()
        stand.tick(2)
        assert (street.visit.stage, street.visit.code) == outcome and not means.can_press("door")


def test_a_knock_in_play_is_silent_and_takes_no_input(street):
    party = Party("Ann", "Bo")
    party.start("boggle")
    stand = Stand(party, size=(1280, 720))
    stand.wait(4000)
    hand = stand.ui.hands[0]
    before = stand.ui.focused(hand).key, len(stand.platform.sounds), len(stand.platform.announced)
    keys = {target.key for target in stand.ui.reachable(hand) if target.focusable}
    street.visitor()
    stand.tick(2)
    assert stand.sees("Dee is knocking")
    assert (stand.ui.focused(hand).key, len(stand.platform.sounds), len(stand.platform.announced)) == before
    assert {target.key for target in stand.ui.reachable(hand) if target.focusable} == keys


def test_the_next_in_line_never_takes_the_place_of_the_caller_on_show(street):
    stand = Stand(Party("Ann"), size=(1280, 720))
    street.visitor("Dee")
    stand.tick(2)
    answer_the_door(stand, means := Keys(stand))
    street.give_up()
    street.visitor("Eve")
    stand.tick(3)
    assert stand.sees("Dee has stopped knocking") and not means.can_press("Let them in")


def test_locking_the_room_sends_callers_away(street):
    party = Party("Ann", "Bo")
    stand = Stand(party, 1, size=(1280, 720))
    street.visitor()
    party.do(party.seats[0], actions.Lock(True))
    stand.tick(2)
    street.carry()
    assert street.visit.stage == "locked" and not stand.sees("knocking")


def test_knocking_again_tries_the_next_desktop_and_stopping_tells_the_door(street):
    stand = Stand(size=(1280, 720))
    street.announce("Ann", desktops=2)
    stand.wait(400)
    stand.click(("nearby", "Ann"))
    street.show("expired")
    stand.wait(400)
    stand.click("Knock again")
    assert street.tried == ["http://10.0.0.0:1", "http://10.0.0.1:1"]
    stand.wait(400)
    stand.click("Stop knocking")
    assert len(street.door.callers(0)) == 1 and street.visit is None


@pytest.mark.parametrize("code", ["\0", "- -", "x" * 65])
def test_a_code_that_nobody_could_type_is_not_followed(street, code):
    stand = Stand(size=(1280, 720))
    street.announce("Ann")
    stand.wait(400)
    stand.click(("nearby", "Ann"))
    street.show("admitted", 1, code)
    stand.tick(2)
    assert stand.sees(SETBACKS["version"][0]) and not stand.platform.joined


def test_playing_alone_stops_the_browsing(street):
    stand = Stand(size=(1280, 720))
    assert street.browsing
    stand.click("Play alone")
    assert not street.browsing


def scenes(street, size, **settings):
    """Each state of both ends, settled."""

    def settled(stand):
        stand.wait(4000, step=1000)
        return stand

    home = Stand(size=size, **settings)
    yield settled(home)
    for count in (1, 3, 32):
        street.announce(*LONG_NAMES[:count])
        yield settled(home)
    home.click("more nearby")
    yield settled(home)
    home.click(("listed", LONG_NAMES[0]))
    yield settled(home)
    for stage in SETBACKS:
        street.show(stage)
        yield settled(home)
    party = Party("Ann", "Bo")
    street.give_up()
    room = Stand(party, size=size, **settings)
    street.visitor(LONG_NAMES[0])
    yield settled(room)
    room.click("door")
    yield settled(room)


@pytest.mark.parametrize("size", SIZES)
def test_everything_fits(street, size):
    for stand in scenes(street, size, large_text=True, dark=size != (844, 390)):
        audit(stand, may_cut=LONG_NAMES)
