import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tiles.actions import Lay, Pass
from huddle.input.intents import Button
from huddle.room.actions import Pause, Resume
from huddle.screens.tiles import board
from huddle.ui.box import Box
from net.schema import structure, unstructure
from tests.audit import LONG_NAMES, audit
from tests.games.hands.tiles import lay, slot_of
from tests.games.tables import rig
from tests.means import MEANS, Keys, Mouse, Pad, Touch
from tests.party import Party
from tests.sofa import sofa, take_up
from tests.stand import Stand

CAT = ((4, 5, "C"), (5, 5, "A"), (6, 5, "T"))
every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)


def seated(rack="CATSXQE", *, second=False, names=("Ann", "Bo"), options=None, **fields):
    """Ann's screen. With `second`, it is Bo's turn, and he holds CAT."""
    party = Party(*names)
    party.start("tiles", options or {})
    ann, bo, *_ = party.seats
    racks = party.room.round.state.racks | {ann: rack, bo: "CATWWZZ"}
    rig(party, racks=racks, turn=bo if second else ann, **fields)
    stand = Stand(party, size=(390, 844))
    stand.wait(500, step=250)
    return stand


def bo_plays(stand, action=None):
    stand.party.do(stand.party.seats[1], action or Lay(CAT))
    stand.wait(500, step=250)


def rack(stand):
    """As the screen shows it."""
    return "".join(
        t.label.split(",")[0].replace("Blank", "?") for t in stand.ui.targets if t.key[0] == "slot"
    )


def laid(stand):
    return sorted((*t.key[1:], t.label[-1]) for t in stand.ui.targets if ": your " in t.label)


def row(stand, y=5):
    return stand.room.game.board[y].strip(".")


@every_means
def test_a_word_is_previewed_and_played(kind):
    stand = seated()
    means = take_up(kind, stand)
    lay(stand, means, CAT)
    assert laid(stand) == list(CAT)
    assert {"+10", "CAT", "Play +10"} <= set(stand.texts())
    assert row(stand) == ""
    means.shortcut(Button.ACTION, "commit")
    assert (row(stand), stand.room.points[stand.seat]) == ("CAT", 10)
    assert rack(stand).startswith("SXQE") and len(rack(stand)) == 7
    assert "Ann played CAT for 10" in stand.platform.announced


@every_means
@pytest.mark.parametrize(("tile", "word"), [((7, 5, "S"), "CATS"), ((5, 6, "X"), "AX")])
def test_one_tile_extends_a_word_across_or_down(kind, tile, word):
    stand = seated(second=True)
    bo_plays(stand)
    means = take_up(kind, stand)
    lay(stand, means, [tile])
    means.shortcut(Button.ACTION, "commit")
    assert stand.room.game.history[-1].play.words == (word.lower(),)


def test_a_play_is_named_by_the_word_it_was_laid_along():
    stand = seated(second=True)
    bo_plays(stand)
    stand.party.do(stand.seat, Lay(((7, 4, "E"), (7, 5, "S"))))
    stand.wait(500)
    assert "Ann played ES for 8" in stand.platform.announced


def test_the_last_four_tiles_end_the_game_without_the_bonus():
    stand = seated("CATS", bag="")
    assert not Mouse(stand).can_press("Swap")
    stand.type("cats")
    stand.key("RETURN")
    assert (stand.room.phase, stand.room.points[stand.seat]) == ("results", 12)
    stand.wait(3000)
    stand.click(("tab", 1))
    assert stand.sees("Tiles left over -33 Bo")


@every_means
def test_an_order_made_off_turn_survives_a_move_and_a_snapshot(kind):
    stand = seated(second=True)
    means = take_up(kind, stand)
    if kind is Mouse:
        means.line(("slot", 0), ("slot", 2), ("slot", 3))
    else:
        means.press(("slot", 0))
        means.press(("slot", 3))
    assert rack(stand) == "ATSCXQE"
    bo_plays(stand)
    assert rack(stand) == "ATSCXQE"
    live = stand.party.room.round
    rig(stand.party, **vars(structure(unstructure(live.state), type(live.state))))
    stand.tick()
    assert rack(stand) == rack(Stand(stand.party, size=(390, 844))) == "ATSCXQE"


def test_an_order_shows_before_the_host_answers_and_outlasts_a_move_that_crosses_it():
    stand = seated(second=True)
    stand.link.held = True
    stand.click("Shuffle")
    order = rack(stand)
    assert order != "CATSXQE" and sorted(order) == sorted("CATSXQE")
    bo_plays(stand)
    assert rack(stand) == order
    stand.link.held = False
    stand.tick(2)
    assert rack(stand) == order == "".join(stand.party.view(stand.seat).game.rack)


def test_a_refused_play_says_why_and_stays_on_the_board():
    stand = seated()
    stand.type("qx")
    stand.key("RETURN")
    assert stand.sees("QX is not a word") and "fail" in stand.platform.sounds
    assert laid(stand) == [(5, 5, "Q"), (6, 5, "X")]
    stand.key("BACKSPACE")
    assert laid(stand) == [(5, 5, "Q")] and not stand.sees("QX")
    stand.key("ESCAPE")
    assert not laid(stand)


def test_a_play_that_the_host_refuses_comes_back_as_it_was_laid():
    stand = seated("CA?SXQE", options={"seconds": 30})
    stand.type("cat")
    before, stand.link.held = laid(stand), True
    stand.key("RETURN")
    assert row(stand) == "CAT"
    stand.party.wait(31_000)
    stand.link.held = False
    stand.tick(2)
    assert (row(stand), laid(stand), rack(stand)) == ("", before, "CA?SXQE")
    assert stand.sees("It is Bo's turn")


def test_a_plan_made_off_turn_loses_only_the_square_that_is_taken():
    stand = seated(second=True)
    lay(stand, Mouse(stand), [(6, 5, "Q"), (7, 5, "S")])
    stand.party.do(stand.seat, Pause())
    stand.tick()
    stand.party.do(stand.seat, Resume())
    bo_plays(stand)
    assert laid(stand) == [(7, 5, "S")] and stand.sees("Play +6")


@pytest.mark.parametrize("typed", ["scats", "ss"])
def test_a_word_is_typed_whole_or_without_the_letters_on_the_board(typed):
    stand = seated("SSEEEEE", second=True)
    bo_plays(stand)
    stand.click(("square", 3, 5))
    stand.type(typed)
    assert laid(stand) == [(3, 5, "S"), (7, 5, "S")]


def test_typing_says_what_is_lacking_and_stops_at_the_edge():
    stand = seated()
    stand.go_to(("square", 10, 9))
    stand.type(" z")
    assert stand.sees("You have no Z")
    stand.type("é1cc")
    stand.type("at")
    assert laid(stand) == [(10, 9, "C"), (10, 10, "A")] and stand.sees("no more room")


def test_tiles_are_moved_swapped_and_taken_back_by_finger():
    stand = seated(second=True)
    bo_plays(stand)
    touch = Touch(stand)
    touch.press(slot_of(stand, "S"))
    touch.press(("square", 0, 0))
    touch.line(slot_of(stand, "X"), ("square", 1, 0))
    touch.line(("square", 0, 0), ("square", 1, 0))
    assert laid(stand) == [(0, 0, "X"), (1, 0, "S")]
    touch.line(("square", 0, 0), ("square", 5, 5))
    assert laid(stand) == [(0, 0, "X"), (1, 0, "S")]
    touch.line(("square", 0, 0), ("slot", 0))
    assert (laid(stand), rack(stand)) == ([(1, 0, "S")], "XCATSQE")
    touch.press(("square", 1, 0))
    assert not laid(stand)


@pytest.mark.parametrize("kind", [Touch, Keys, Pad], ids=lambda kind: kind.name)
def test_a_blank_asks_for_its_letter_and_scores_nothing(kind):
    stand = seated("?ATSXQE")
    means = take_up(kind, stand)
    lay(stand, means, CAT[1:])
    for name in ("Blank", ("square", 4, 5))[:: 1 if kind is Keys else -1]:
        means.press(name)
    stand.tick()
    means.press(("blank", "C"))
    stand.tick()
    means.shortcut(Button.ACTION, "commit")
    assert (row(stand), stand.room.game.blanks, stand.room.points[stand.seat]) == ("CAT", ((4, 5),), 4)


@every_means
def test_swapping_gives_up_the_marked_tiles(kind):
    stand = seated(bag="OOOO")
    means = take_up(kind, stand)
    means.press("Swap")
    for letter in "XQ":
        means.type(letter) if kind is Keys else means.press(slot_of(stand, letter))
    means.shortcut(Button.ACTION, "Swap 2")
    assert rack(stand) == "CATSEOO" and stand.sees("Bo's turn")


def test_a_double_tap_on_pass_does_not_give_up_the_turn():
    stand = seated(second=True, passes=2)
    bo_plays(stand, Pass())
    place = stand.find("Pass").centre
    stand.tap(place)
    assert stand.sees("Passing now ends the game")
    stand.tap(place)
    assert stand.room.game.turn == stand.seat and Touch(stand).can_press("Pass")


def test_a_shared_screen_shows_a_rack_only_while_its_owner_looks():
    stand, (ann, bo) = sofa(2, "tiles", {})

    def picture(first, second):
        rig(stand.party, racks={ann.hand.seat: first, bo.hand.seat: second})
        stand.wait(600)
        return pygame.image.tobytes(stand.platform.surface, "RGB")

    assert picture("QQQQQQQ", "ZZZZZZZ") == picture("CATSXQE", "DOGGONE")
    assert stand.sees("look away") and not rack(stand)
    with bo.peeking():
        assert rack(stand) == "DOGGONE"
        bo.button(Button.PREVIOUS)
        assert rack(stand) != "DOGGONE"
        bo.press(("square", 5, 5))
        bo.press(("slot", 0))
        assert not laid(stand)
    with ann.peeking():
        assert rack(stand) == "CATSXQE"
        lay(stand, ann, CAT)
    assert not rack(stand) and laid(stand) == list(CAT)
    bo.button(Button.ACTION)
    assert row(stand) == ""
    ann.button(Button.ACTION)
    assert row(stand) == "CAT" and not rack(stand)


def test_a_spectator_sees_the_board_and_no_rack():
    stand = seated(second=True, turns=5)
    bo_plays(stand)
    stand.party.seats.append(stand.party.join("Cy"))
    watcher = Stand(stand.party, 2, (390, 844))
    watcher.click("F6: A")
    watcher.type("s")
    assert not rack(watcher) and not laid(watcher) and watcher.sees("Bo played CAT for 10")


PLACES = st.sampled_from([*(("slot", n) for n in range(7)), *(("square", x, 5) for x in (4, 5, 6, 10))])
GESTURES = st.one_of(
    st.tuples(st.just("drag"), PLACES, PLACES),
    st.tuples(st.just("tap"), PLACES | st.sampled_from(["Shuffle", "Recall", "Swap", "Cancel", "commit"])),
    st.tuples(st.just("type"), st.sampled_from("cat z")),
    st.tuples(st.just("key"), st.sampled_from(["BACKSPACE", "RETURN", "DOWN", "LEFT", "PAGEDOWN"])),
)


@settings(max_examples=10)
@given(st.lists(GESTURES, min_size=10, max_size=25))
def test_no_fiddling_loses_or_doubles_a_tile(gestures):
    stand = seated("CAAT?SQ")
    for how, *what in gestures:
        if how in ("type", "key") or all(map(Mouse(stand).can_press, what)):
            getattr(stand, how)(*what)
        slots = [target.label for target in stand.ui.targets if target.key[0] == "slot"]
        assert rack(stand) == "".join(stand.room.game.rack)
        assert sum("on the board" in label for label in slots) == len(laid(stand))


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (844, 390), (1280, 720)])
def test_every_state_of_a_turn_is_laid_out_well(size):
    stand = seated("?UKEBOX", names=LONG_NAMES[:12], options={"bonus": True, "seconds": 120})
    stand.frozen = True
    stand.dress(size, dark=False, large_text=True)
    for step in (
        lambda: stand.click("Swap"),
        lambda: stand.click(("slot", 1)),
        lambda: (stand.click("Cancel"), stand.click("Pass")),
        lambda: (stand.click("Cancel"), stand.drag("Blank", ("square", 4, 5))),
        lambda: (stand.type("j"), stand.tap("commit")),
        lambda: (stand.click(("square", 5, 5)), stand.type("ukebox")),
    ):
        step()
        stand.wait(600, step=200)
        audit(stand)
    assert stand.sees("all seven")


def test_a_tile_for_a_4k_rack_is_solid():
    ui = Stand(size=(390, 844)).ui
    board.draw_tile(ui, "A", Box(0, 0, 220, 220))
    assert pygame.mask.from_surface(ui.items[-1][0]).count() > 0.95 * 220 * 220
