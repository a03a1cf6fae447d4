"""SDL's virtual controllers, coming and going."""

import pygame
import pytest

from huddle.feedback import PATTERNS
from huddle.input.intents import Button
from tests.gamepad import Gamepad
from tests.party import Party
from tests.stand import Stand


@pytest.fixture
def stand():
    return Stand(Party("Ann"), size=(1120, 630))


def joined(stand, count):
    pads = [Gamepad(stand) for _ in range(count)]
    pads[0].press("down")
    for pad in pads[1:]:
        pad.press("Start")
    stand.tick(2)
    return pads


def seats(stand):
    return [seat for seat, player in stand.party.room.players.items() if player.connected]


def test_eight_join_by_start_and_a_ninth_is_told_why_not(stand):
    *pads, ninth = joined(stand, 9)
    assert [pad.hand.seat for pad in pads] == seats(stand)
    assert len(set(seats(stand))) == len({pad.hand.colour for pad in pads}) == 8
    assert ninth.hand is None and stand.sees("room for 8 players")


def test_each_has_its_own_cursor(stand):
    a, b = joined(stand, 2)
    a.go_to(("card", "go"))
    b.go_to(("card", "chess"))
    assert [stand.ui.focused(pad.hand).key for pad in (a, b)] == [("card", "go"), ("card", "chess")]


def test_another_button_only_says_how_to_join(stand):
    joined(stand, 1)
    Gamepad(stand).press("A")
    assert len(seats(stand)) == 1 and stand.sees("Press Start to join")


@pytest.mark.parametrize("leaver", range(3))
def test_a_pad_that_is_plugged_in_again_gets_its_seat_back(stand, leaver):
    pads = joined(stand, 3)
    a, b = pads[leaver], pads[leaver - 1]
    before = seats(stand), [pad.hand for pad in pads]
    a.hold("RT", True)
    b.hold("RT", True)
    a.unplug()
    stand.tick()
    assert stand.sees("disconnected")
    assert (before[1][leaver].held, b.hand.held) == (set(), {Button.PEEK})
    b.go_to(("card", "go"))
    a.plug()
    a.go_to(("card", "chess"))
    assert (seats(stand), [pad.hand for pad in pads]) == before
    assert stand.ui.focused(b.hand).key == ("card", "go")


def test_added_twice_and_removed_twice(stand):
    a, b = joined(stand, 2)
    hand = b.hand
    for index in (1, 1, 7):
        stand.send(pygame.CONTROLLERDEVICEADDED, device_index=index)
    assert b.hand is hand
    b.unplug()
    stand.tick()
    stand.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=b.instance)
    stand.send(pygame.CONTROLLERBUTTONDOWN, instance_id=b.instance, button=6)
    b.plug()
    b.press("down")
    assert stand.ui.hands == [a.hand, b.hand] and b.hand is hand and len(seats(stand)) == 2


def test_a_pad_that_has_gone_gets_no_seat_in_the_next_room():
    stand = Stand(size=(1120, 630))
    a, b, c = joined(stand, 3)
    assert stand.sees("Player 3 is in") and not stand.sees("Volume")
    b.unplug()
    a.choose("Host a party")
    stand.tick(2)
    assert seats(stand) == [a.hand.seat, c.hand.seat]
    b.plug()
    b.press("Start")
    assert len(set(seats(stand))) == 3


@pytest.mark.parametrize(("button", "players"), [("Start", 2), ("down", 1)])
def test_the_first_pad_may_join_the_keyboards_player_or_be_theirs(stand, button, players):
    stand.key("DOWN")
    Gamepad(stand).press(button)
    assert len(seats(stand)) == players


def test_a_held_stick_repeats_and_a_resting_one_does_not_drift(stand):
    pad = Gamepad(stand)
    pad.stick(0.15, -0.1)
    assert pad.hand is None
    pad.stick(-1, 0)
    pad.stick(0, 0)
    pad.go_to(("card", "boggle"))
    pad.stick(0.15, -0.1)
    stand.wait(1000)
    assert pad.hand.stick == (0, 0) and stand.ui.focused(pad.hand).key == ("card", "boggle")
    pad.stick(1, 0)
    assert stand.ui.focused(pad.hand).key == ("card", "scattergories")
    stand.wait(400)
    assert stand.ui.focused(pad.hand).key == ("card", "sketchit")


def test_the_hints_follow_the_device_last_used(stand):
    Gamepad(stand).press("down")
    assert {"A", "X"} <= set(stand.texts()) and "F2" not in stand.texts()
    stand.key("DOWN")
    assert "F2" in stand.texts() and "X" not in stand.texts()


@pytest.mark.parametrize("name", PATTERNS)
def test_rumble_reaches_the_right_pad_at_its_strength(stand, name):
    a, b = joined(stand, 2)
    strength = PATTERNS[name][0]
    stand.ui.buzz(b.hand, name)
    stand.tick(60)
    assert a.rumbles == []
    assert b.rumbles and all(level == pytest.approx(strength, abs=0.01) for level in b.rumbles)


def test_rumble_can_be_turned_off(stand):
    (pad,) = joined(stand, 1)
    stand.dress(rumble=False)
    pad.choose("Options")
    assert pad.rumbles == []
    stand.dress(rumble=True)
    pad.choose("Done")
    assert pad.rumbles


def test_a_phone_vibrates(stand):
    felt = []
    stand.platform.vibrate = felt.append
    stand.tap("Options")
    assert felt == [PATTERNS["tap"][1]]
