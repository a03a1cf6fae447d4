"""Both ends of a knock, with the real protocol between them and no network."""

import pytest

from huddle import nearby
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens.nearby import SETBACKS
from tests.audit import LONG_NAMES, audit, faults
from tests.means import MEANS, Keys, Pad
from tests.party import Party
from tests.stand import CODE, Stand
from tests.street import Street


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
def test_a_player_knocks_and_is_let_in(kind, others):
    stand = Stand(size=(1280, 720), name="Dee")
    street = Street(stand)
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
def test_someone_inside_lets_one_in_and_declines_another(kind, game):
    party = Party("Ann", "Bo")
    stand = Stand(party, size=(1280, 720))
    street = Street(stand)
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


def test_a_knock_in_play_is_silent_and_takes_no_input():
    party = Party("Ann", "Bo")
    party.start("boggle")
    stand = Stand(party, size=(1280, 720))
    street = Street(stand)
    stand.wait(4000)
    hand = stand.ui.hands[0]
    before = stand.ui.focused(hand).key, len(stand.platform.sounds), len(stand.platform.announced)
    keys = {target.key for target in stand.ui.reachable(hand) if target.focusable}
    street.visitor()
    stand.tick(2)
    assert stand.sees("Dee is knocking")
    assert (stand.ui.focused(hand).key, len(stand.platform.sounds), len(stand.platform.announced)) == before
    assert {target.key for target in stand.ui.reachable(hand) if target.focusable} == keys


def test_the_next_in_line_never_takes_the_place_of_the_caller_on_show():
    stand = Stand(Party("Ann"), size=(1280, 720))
    street = Street(stand)
    street.visitor("Dee")
    stand.tick(2)
    answer_the_door(stand, means := Keys(stand))
    street.give_up()
    street.visitor("Eve")
    stand.tick(3)
    assert stand.sees("Dee has stopped knocking") and not means.can_press("Let them in")


def test_locking_the_room_sends_callers_away():
    party = Party("Ann", "Bo")
    stand = Stand(party, 1, size=(1280, 720))
    street = Street(stand)
    street.visitor()
    party.do(party.seats[0], actions.Lock(True))
    stand.tick(2)
    street.carry()
    assert street.visit.stage == "locked" and not stand.sees("knocking")


def test_knocking_again_tries_the_next_desktop_and_stopping_tells_the_door():
    stand = Stand(size=(1280, 720))
    street = Street(stand)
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
def test_a_code_that_nobody_could_type_is_not_followed(code):
    stand = Stand(size=(1280, 720))
    street = Street(stand)
    street.announce("Ann")
    stand.wait(400)
    stand.click(("nearby", "Ann"))
    street.show("admitted", 1, code)
    stand.tick(2)
    assert stand.sees(SETBACKS["version"][0]) and not stand.platform.joined


def test_playing_alone_stops_the_browsing():
    stand = Stand(size=(1280, 720))
    street = Street(stand)
    assert street.browsing
    stand.click("Play alone")
    assert not street.browsing


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1920, 1080)])
def test_every_setback_fits_and_so_does_the_button_on_the_bar(size):
    home = Stand(size=size, large_text=True)
    street = Street(home)
    street.announce("Ann")
    home.wait(400)
    home.click(("nearby", "Ann"))
    for stage in SETBACKS:
        street.show(stage)
        home.wait(400)
        audit(home)
    room = Stand(Party("Ann", "Bo"), size=size, large_text=True)
    street = Street(room)
    room.wait(1000)
    before = faults(room)
    street.visitor(LONG_NAMES[0])
    room.wait(5000, step=1000)
    assert room.find("door") and set(faults(room, may_cut=(CODE, LONG_NAMES[0]))) <= set(before)
