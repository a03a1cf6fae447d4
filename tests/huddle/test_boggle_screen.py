from dataclasses import replace

import pytest

from games.boggle.rules import Claim
from huddle.input.intents import Button
from tests.games.hands import launch
from tests.games.hands.boggle import spell, words_on
from tests.means import MEANS, Keys, Pad, Touch
from tests.party import Party
from tests.stand import Stand

#  Qu I  T  E
#  S  A  R  N
#  L  O  P  D
#  M  U  G  H
DICE = ("qu", *"itesarnlopdmugh")
QUITE = (0, 1, 2, 3)


@pytest.fixture
def stand():
    party = Party("Ann", "Bo")
    party.start("boggle", {})
    live = party.room.round
    party.room = replace(party.room, round=replace(live, state=replace(live.state, board=DICE)))
    stand = Stand(party, size=(390, 844))
    stand.wait(800)
    return stand


def found(stand):
    return stand.party.view().game.found


def assert_ann_has_quite(stand):
    stand.tick()
    assert found(stand) == {"quite": stand.seat}
    assert stand.party.view().points[stand.seat] == 2
    assert "QUITE +2" in stand.platform.announced and "success" in stand.platform.sounds


@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
def test_one_word_by_swipe_drag_keys_and_gamepad(stand, kind):
    spell(kind(stand), "quite", QUITE)
    assert_ann_has_quite(stand)


@pytest.mark.parametrize("last", ["Submit", ("die", 3)])
def test_one_word_by_taps(stand, last):
    for die in QUITE:
        stand.tap(("die", die))
    assert not found(stand)
    stand.tap(last)
    assert_ann_has_quite(stand)


@pytest.mark.parametrize("bulge", [-0.3, 0, 0.3])
def test_a_diagonal_swipe_that_grazes_a_neighbour_takes_the_diagonal_die_only(stand, bulge):
    t, a = stand.find(("die", 2)), stand.find(("die", 5))
    shift = bulge * t.w / 2**0.5
    graze = (t.cx + a.cx) / 2 + shift, (t.cy + a.cy) / 2 + shift
    assert not bulge or any(stand.find(("die", die)).contains(graze) for die in (1, 6))
    stand.swipe(("die", 2), graze, ("die", 5), ("die", 10))
    stand.tick()
    assert list(found(stand)) == ["tap"]


def test_a_quick_swipe_takes_the_dice_between_two_reports(stand):
    stand.swipe(("die", 0), ("die", 3))
    assert_ann_has_quite(stand)


def test_swiping_back_undoes_a_letter(stand):
    stand.swipe(*[("die", die) for die in (0, 1, 2, 6, 2, 3)])
    assert_ann_has_quite(stand)


def test_a_stick_goes_diagonally(stand):
    pad = Pad(stand)
    pad.go_to(("die", 5))
    pad.stick(0.4, 0.4)
    pad.stick(0.7, 0.68)
    pad.stick(0.68, 0.72)
    pad.stick(0, 0)
    assert stand.ui.focused(pad.hand).key == ("die", 10)


def test_a_refusal_says_why_and_keeps_the_word_to_be_mended(stand):
    keys = Keys(stand)
    spell(keys, "quiter", ())
    assert stand.sees("QUITER is not a word") and "fail" in stand.platform.sounds
    keys.button(Button.ERASE)
    keys.submit()
    assert_ann_has_quite(stand)


def test_a_word_shows_at_once_and_comes_back_if_someone_was_quicker(stand):
    stand.link.held = True
    spell(Touch(stand), "quite", QUITE)
    assert stand.sees("QUITE +2")
    stand.party.do(stand.party.seats[1], Claim("quite"))
    stand.link.held = False
    stand.tick(2)
    assert stand.sees("Bo found that first") and not stand.sees("QUITE +2")


@pytest.mark.parametrize("count", [4, 8])
def test_gamepads_play_one_round_at_once_from_launch(count):
    stand = Stand(size=(1120, 630))
    pads = [Pad(stand) for _ in range(count)]
    pads[0].step("down")
    for pad in pads[1:]:
        pad.button(Button.MENU)
    launch(stand, pads[0], "boggle", pads[1:])
    assert len(stand.room.seats) == len({pad.hand.colour for pad in pads}) == count
    plans = dict(zip(pads, words_on(stand), strict=False))
    for index in range(max(len(path) for _, path in plans.values())):
        spelling = [pad for pad, (_, path) in plans.items() if index < len(path)]
        for pad in spelling:
            pad.go_to(("die", plans[pad][1][index]))
        press_together(stand, spelling, "A")
    press_together(stand, pads, "X")
    stand.wait_for(lambda: stand.room.phase == "results", step=10_000)
    assert found(stand) == {word: pad.hand.seat for pad, (word, _) in plans.items()}

    stand.wait_for(lambda: pads[0].can_press("Play again"))
    assert len(stand.room.result.places) == count


def press_together(stand, pads, button):
    """Within one frame."""
    for down in (True, False):
        for pad in pads:
            pad.pad.set(button, down)
        stand.tick()


def test_on_a_shared_screen_a_refusal_is_still_told(stand):
    first, second = Pad(stand), Pad(stand)
    first.step("down")
    second.button(Button.MENU)
    stand.tick(2)
    spell(second, "quia", (0, 1, 5))
    assert stand.sees("QUIA is not a word")
