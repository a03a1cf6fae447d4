"""What chess and Go do alike."""

import pytest

from huddle.input.intents import Button
from huddle.room import actions
from tests.games.duels import SIZE, point, seated, square
from tests.games.hands.chess import move
from tests.means import MEANS, Pad
from tests.party import Party
from tests.stand import Stand

both = pytest.mark.parametrize("key", ["chess", "go"])


def on_the_sofa(key):
    """A TV with two pads, and the first to move first."""
    stand = Stand(Party("Ann"), size=SIZE, tv=True)
    pads = Pad(stand), Pad(stand)
    for pad in pads:
        pad.button(Button.MENU)
    for action in (actions.Ready(), actions.Start(key, {})):
        for pad in pads:
            stand.app.room.session.act(pad.hand.seat, action)
    stand.tick(3)
    return stand, *sorted(pads, key=lambda pad: stand.room.seats.index(pad.hand.seat))


@both
@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
def test_resigning_asks_first(key, kind):
    stand = seated(key)
    means = kind(stand)
    for answer in (False, True):
        assert stand.room.result is None
        means.press("Resign")
        assert stand.sees("Ann will lose")
        means.press(("Resign?", answer))
    assert stand.room.result.places[stand.seat] == 2


@both
def test_on_one_screen_nobody_resigns_for_the_other(key):
    stand, first, second = on_the_sofa(key)
    first.press("Resign")
    second.press(("Resign?", True))
    assert stand.room.result is None
    second.press("Resign")
    second.press(("Resign?", True))
    assert stand.room.result.places == {first.hand.seat: 1, second.hand.seat: 2}


def test_two_pads_share_a_chess_board():
    stand, white, black = on_the_sofa("chess")
    assert [stand.ui.focused(pad.hand).key for pad in (white, black)] == [square("e2"), square("e7")]
    white.press(square("e2"))
    move(black, "e7e5")
    black.press(square("e3"))
    black.button(Button.BACK)
    white.press(square("e4"))
    move(black, "e7e5")
    assert stand.room.game.moves == ("e4", "e5")
    white.press("Draw")
    white.button(Button.ACTION)
    assert stand.room.result is None
    black.button(Button.ACTION)
    assert stand.room.result.reason == "agreement"


def test_two_pads_share_a_go_board_and_each_accepts_for_itself():
    stand, black, white = on_the_sofa("go")
    white.press(point("C3"))
    white.button(Button.ACTION)
    black.press(point("E5"))
    white.press(point("C3"))
    assert stand.room.game.moves == "eecg"
    for pad in (black, white, black, black):
        pad.button(Button.ACTION)
    assert stand.room.game.accepted == (black.hand.seat,)
    white.button(Button.ACTION)
    assert stand.room.result


@both
def test_a_bot_answers_a_move(key):
    party = Party("Ann")
    party.do(party.seats[0], actions.AddBot("easy"))
    party.start(key, {})
    stand = Stand(party, size=SIZE)
    stand.wait_for(lambda: stand.sees("Your move"))
    stand.drag(*((square("a2"), square("a3")) if key == "chess" else (point("A1"),)))
    assert not stand.sees("Your move")
    stand.wait_for(lambda: stand.sees("Your move"))
    assert "turn" in stand.platform.sounds


@both
def test_a_board_at_rest_asks_for_no_frames(key):
    stand = seated(key)
    stand.wait(4000, step=500)
    assert stand.ui.motion.due - stand.now > 1000
