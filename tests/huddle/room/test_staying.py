"""Nobody loses the results or the closing podium to a press on another device."""

import pytest

from games import registry
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens.room.bookmark import UNATTENDED_MS
from huddle.screens.room.results import SHARED_LOOK_MS
from tests.audit import audit
from tests.games.tables import drop
from tests.huddle.room.helpers import finish
from tests.huddle.room.test_screens import at_results, every_form, every_means, menu, seen_by
from tests.party import Party
from tests.sofa import sofa


def reading(key="boggle", **how):
    """Bo's screen at the end of a round."""
    party = Party("Ann", "Bo", "Cy")
    party.start(key)
    party.play(6)
    stand, means = seen_by(party, 1, **how)
    finish(party)
    return party, stand, means


def in_the_lobby(stand):
    stand.tick(2)
    return ("card", "go") in [target.key for target in stand.ui.targets]


@pytest.mark.parametrize("key", registry.KEYS)
def test_the_results_stay_as_they_were_even_if_the_room_went_on_in_the_first_moment(key):
    pictures = []
    for goes_on in (False, True):
        party, stand, _ = reading(key)
        stand.tick()
        if goes_on:
            party.do(party.seats[0], actions.Choose())
        at_results(stand)
        stand.wait(30_000, step=5000)
        pictures.append(stand.texts())
    assert party.room.phase == "lobby" and pictures[0] == pictures[1]


@every_means
def test_catching_up_does_not_stop_the_countdown(kind):
    party, stand, means = reading(kind=kind)
    at_results(stand)
    party.do(party.seats[0], actions.Choose("tiles"))
    party.do(party.seats[0], actions.Start())
    stand.tick(2)
    means.shortcut(Button.ACTION, "Other games")
    assert in_the_lobby(stand) and party.room.deal_at is not None


@every_form
def test_a_reader_gets_ready_from_there_and_is_dealt_in(size):
    party, stand, mouse = reading(size=size)
    at_results(stand)
    party.do(party.seats[0], actions.Vote("scattergories"))
    stand.wait(6000, step=2000)
    audit(stand)
    mouse.press("Next: Scattergories")
    party.do(party.seats[2], actions.Leave())
    assert not in_the_lobby(stand) and party.room.players[stand.seat].ready
    party.do(party.seats[0], actions.Start())
    stand.wait(1500, step=500)
    assert stand.seat in party.room.round.seats and stand.sees("3 letters or more")


def test_the_closing_podium_is_offered_and_then_stays_too():
    party, stand, mouse = reading()
    at_results(stand)
    party.do(party.seats[0], actions.EndNight())
    stand.tick(2)
    assert not stand.sees("1 round played")
    mouse.press("Closing podium")
    party.do(party.seats[0], actions.NewNight())
    stand.wait(3000, step=1000)
    assert stand.sees("1 round played")
    party.do(party.seats[0], actions.Start())
    stand.tick(2)
    assert stand.sees("I'm in")
    mouse.press("Keep playing")
    assert in_the_lobby(stand) and party.room.deal_at is not None


def test_ones_own_choice_in_the_menu_is_followed():
    party, stand, mouse = reading()
    at_results(stand)
    party.do(party.seats[0], actions.Choose())
    menu(mouse, "Party night", "Closing podium")
    assert stand.sees("1 round played")


def test_a_tv_that_nobody_sits_at_follows_after_a_while():
    party = Party("TV", "Ann")
    stand, _ = seen_by(party, tv=True)
    party.do(party.seats[1], actions.Start())
    party.do(party.seats[1], actions.EndRound())
    stand.tick()
    party.do(party.seats[1], actions.Choose())
    stand.wait(UNATTENDED_MS - 1000, step=1000)
    assert stand.sees("Well played!")
    stand.wait(1100)
    assert in_the_lobby(stand)


def test_a_late_press_of_x_does_not_take_the_podium_from_the_sofa():
    stand, pads = sofa(2, "boggle", {})
    finish(stand.party)
    stand.wait_for(lambda: stand.sees("Other games"))
    pads[1].button(Button.ACTION)
    assert not in_the_lobby(stand)
    stand.wait(SHARED_LOOK_MS, step=500)
    pads[1].button(Button.ACTION)
    assert in_the_lobby(stand)


def test_a_list_dropped_on_the_results_is_not_taken_for_the_next_games(tmp_path):
    party = Party("Ann", "Bo")
    party.do(party.seats[0], actions.Playlist(("sketchit", "go")))
    party.start("sketchit")
    stand, _ = seen_by(party)
    finish(party)
    at_results(stand)
    (tmp_path / "words.txt").write_text("emu\nyak")
    drop(stand, tmp_path / "words.txt")
    assert stand.sees("in the lobby first") and not stand.app.room.dialogs.any_open
