import pytest

from games.go.model import Accept, Mark
from tests.games.duels import COUNTING, KO, WALLS, advance, game, point, seated
from tests.games.hands.go import place
from tests.means import MEANS, Keys
from tools.gnugo import spot_at

by_every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)


def test_a_finger_aims_and_then_confirms():
    stand = seated("go", size=(360, 640))
    stand.tap(point("C3"))
    stand.swipe(point("C3"), point("D3"), point("D4"))
    assert game(stand).moves == "" and stand.sees("Place D4")
    stand.tap(point("D4"))
    assert game(stand).last == spot_at("D4") and not stand.sees("Place")


def test_an_aimed_stone_can_be_cancelled():
    stand = seated("go", size=(390, 844))
    stand.tap(point("C3"))
    stand.tap("Cancel")
    stand.tap(point("C3"))
    assert game(stand).moves == ""


def test_a_click_that_slides_off_its_point_places_nothing():
    stand = seated("go")
    stand.drag(point("C3"), point("D3"))
    assert game(stand).moves == ""


def test_a_typed_point_waits_for_enter():
    stand = seated("go")
    stand.type("i3j2")
    assert game(stand).moves == ""
    stand.key("RETURN")
    assert game(stand).last == spot_at("J2")


@by_every_means
def test_a_ko_is_marked_and_its_refusal_says_why(kind):
    stand = seated("go", KO)
    assert stand.sees("Ko: the marked point")
    place(kind(stand), "C8")
    assert stand.sees("Ko: play elsewhere") and game(stand).colour == "B"


def test_a_stone_that_took_two_is_retaken_at_once():
    stand = seated("go", "A9 A8 B9 B8 C8 J1 D9 C9")
    assert game(stand).captures == {"B": 0, "W": 2} and not stand.sees("Ko:")
    stand.click(point("B9"))
    assert game(stand).captures == {"B": 1, "W": 2}
    assert "capture" in stand.platform.sounds and "Black: B9, taking 1" in stand.platform.announced


@pytest.mark.parametrize("size", [(360, 640), (1120, 630)])
def test_a_pass_is_never_missed(size):
    assert seated("go", "pass", 1, size=size).sees("Black passed")


@by_every_means
def test_the_guess_is_shown_and_a_group_switches_both_ways(kind):
    stand = seated("go", COUNTING)
    means = kind(stand)
    assert stand.target(point("H7")).label == "H7, dead Black"
    assert stand.sees("White leads by 4.5") and {"42", "46.5"} <= set(stand.texts())
    means.press(point("H7"))
    assert stand.target(point("H7")).label == "H7, Black" and stand.sees("Black leads")
    means.press(point("H7"))
    assert stand.sees("White leads by 4.5")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1120, 630)])
@pytest.mark.parametrize("index", [0, 1, 2], ids=["accepter", "marker", "spectator"])
def test_changed_marks_visibly_clear_an_acceptance(index, size):
    stand = seated("go", COUNTING, index, ("Ann", "Bo", "Cy"), size)
    ann, bo, _ = stand.party.seats
    stand.party.do(ann, Accept())
    stand.tick(2)
    assert "Accepted" in stand.texts() and Keys(stand).can_press("Accept") == (index == 1)
    stand.party.do(bo, Mark(*spot_at("B3"), dead=False))
    stand.tick(2)
    assert "Accepted" not in stand.texts() and stand.sees("Ann must accept again")
    assert Keys(stand).can_press("Accept") == (index < 2)


def test_marks_that_change_while_an_acceptance_is_on_its_way_are_not_accepted():
    stand = seated("go", COUNTING)
    bo = stand.party.seats[1]
    stand.link.held = True
    stand.click("Accept")
    stand.party.do(bo, Mark(*spot_at("E9")))
    stand.party.do(bo, Accept())
    stand.link.held = False
    stand.tick(2)
    assert game(stand).result is None and stand.sees("look again")


def test_play_resumes_with_the_marks_gone():
    stand = seated("go", COUNTING)
    stand.click("Play on")
    assert stand.target(point("H7")).label == "H7, Black" and stand.sees("Playing on")
    stand.click(point("H8"))
    assert game(stand).last == spot_at("H8")


def test_a_spectator_places_nothing_but_can_read_the_board_and_save():
    stand = seated("go", "E5", 2, ("Ann", "Bo", "Cy"))
    stand.click(point("C3"))
    stand.key("F2")
    assert game(stand).colour == "W" and stand.target(point("E5")).label == "E5, Black"
    stand.click("Save SGF")
    assert b";B[ee])" in next(iter(stand.platform.saved.values()))


def test_the_results_give_the_count_step_through_the_game_and_save_it():
    stand = seated("go", WALLS, names=("Ann]", "小明"))
    advance(stand.party, "pass pass")
    for seat in stand.party.seats:
        stand.party.do(seat, Accept())
    stand.tick(2)
    assert stand.sees("White wins by 4.5")
    stand.wait(3000, step=1000)
    assert {"42", "46.5"} <= set(stand.texts())
    for _ in range(3):
        stand.click("Previous move")
    assert stand.sees("27. A8")
    stand.click("Save SGF")
    ((name, data),) = stand.platform.saved.items()
    assert name.endswith(".sgf") and r"PB[Ann\]]PW[小明]" in data.decode() and b"RE[W+4.5]" in data
