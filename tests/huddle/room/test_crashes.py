"""A crash is logged, the players are told, and the room goes on."""

import pytest

from games import registry
from games.game import Move
from games.go.model import Pass
from huddle.room import actions
from huddle.screens import registry as screens
from huddle.screens.room import how_to
from huddle.screens.room.lobby import GO
from huddle.screens.room.screen import MOST_FAILURES
from huddle.ui import cache
from tests.huddle.room.helpers import finish, words_on_the_board
from tests.party import Party
from tests.stand import Stand

pytestmark = pytest.mark.crashes
SIZE = (1120, 630)
SORRY = "something went wrong on this screen"


def fail(*_):
    raise ZeroDivisionError


def crashes(caplog):
    return [record.getMessage() for record in caplog.records if record.exc_info]


def boggle():
    party = Party("Ann", "Bo")
    party.start("boggle")
    return party, Stand(party, size=SIZE)


def test_a_screen_that_crashes_once_comes_back(monkeypatch, caplog):
    party, stand = boggle()
    monkeypatch.setattr(stand.app.room.play, "draw", fail)
    stand.wait(500)
    assert crashes(caplog) == ["A screen failed"] and stand.sees(SORRY)
    stand.type(words_on_the_board(party)[-1])
    stand.key("RETURN")
    assert party.view().points[stand.seat] == 1


@pytest.mark.parametrize("hook", ["__init__", "draw"])
def test_a_screen_that_always_crashes_costs_one_round_on_one_device(monkeypatch, caplog, hook):
    monkeypatch.setattr(screens.screen("boggle"), hook, fail)
    party, stand = boggle()
    stand.wait(1000)
    assert len(crashes(caplog)) == MOST_FAILURES and stand.sees("This round cannot be shown here")
    party.do(party.seats[1], {"type": "claim", "word": words_on_the_board(party)[0]})
    for name in ("Menu", "End the round", "End it"):
        stand.click(name)
    stand.wait(1500)
    assert stand.sees("Bo wins!")
    party.start("go")
    stand.wait(500)
    assert stand.app.room.play and len(crashes(caplog)) == MOST_FAILURES


def test_results_are_shown_without_a_recap_that_crashes(monkeypatch):
    monkeypatch.setattr(screens.screen("boggle"), "recap", fail)
    party, stand = boggle()
    finish(party)
    stand.wait(3000)
    assert stand.sees("It's a draw!") and stand.find("Play again")


def test_a_game_can_be_started_from_a_lobby_that_crashes(monkeypatch, caplog):
    monkeypatch.setattr(screens.screen("go"), "art", fail)
    cache.forget_sprites()  # or an earlier test's picture would be shown
    stand = Stand(Party("Ann"), size=SIZE)
    stand.wait(1000)
    stand.click(GO)
    stand.tick()
    assert stand.party.room.phase == "playing" and len(crashes(caplog)) == MOST_FAILURES


def test_a_dialog_that_crashes_closes_and_leaves_the_round_be(monkeypatch):
    monkeypatch.setattr(how_to, "draw", fail)
    _, stand = boggle()
    play = stand.app.room.play
    for _ in range(MOST_FAILURES + 1):
        stand.key("F1")
    assert stand.sees(SORRY) and stand.app.room.play is play and not stand.app.room.dialogs.any_open


def test_a_screen_may_crash_on_hearing_a_late_refusal(monkeypatch):
    party, stand = boggle()
    monkeypatch.setattr(stand.app.room.play, "refused", fail)
    word, stand.link.held = words_on_the_board(party)[-1], True
    stand.type(word)
    stand.key("RETURN")
    party.do(party.seats[1], {"type": "claim", "word": word})
    stand.link.held = False
    stand.wait(300)
    assert stand.sees(SORRY) and stand.app.room.play


def go_with_the_bot_to_move():
    party = Party("Ann", "Bo")
    party.do(party.seats[0], actions.AddBot())
    party.do(party.seats[0], actions.Lineup(("bot-1", party.seats[1])))
    party.start("go")
    return party


def fail_while_thinking(*_):
    yield None
    fail()


@pytest.mark.parametrize(("hook", "fault"), [("cue", fail), ("think", fail), ("think", fail_while_thinking)])
def test_everyone_is_told_of_a_bot_that_crashes_and_can_skip_it_at_once(monkeypatch, caplog, hook, fault):
    party = go_with_the_bot_to_move()
    monkeypatch.setattr(registry.game("go"), hook, fault)
    guest, host = Stand(party, 1, SIZE), Stand(party, 0, SIZE)
    for stand in (host, guest):
        stand.wait(500)
    told = "Sorry, the bot playing as Robo is stuck."
    assert crashes(caplog) == ["A bot failed"] and host.sees(told) and guest.sees(told)
    guest.click("offer")
    guest.click("Skip this turn")
    guest.tick()
    party.do(party.seats[1], {"type": "goMove", "x": 4, "y": 4})
    host.wait(30_000, step=1000)
    assert host.platform.announced.count(told) == 1 and len(crashes(caplog)) <= 5
    monkeypatch.undo()
    host.wait_for(lambda: party.view().game.turn == party.seats[1], step=1000)


def test_a_bot_that_crashes_with_a_move_in_mind_plays_it(monkeypatch):
    def think(*_):
        yield Move(Pass())
        fail()

    party = go_with_the_bot_to_move()
    monkeypatch.setattr(registry.game("go"), "think", think)
    Stand(party, size=SIZE).wait(500)
    assert party.view().game.passes == 1 and party.room.notice is None
