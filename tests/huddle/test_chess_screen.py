import io
from dataclasses import replace

import chess.pgn
import pytest

from games.chess.model import Answer, Propose, Resign
from huddle.screens.chess.board import Trip, trips
from tests.games import test_chess as rules
from tests.games.duels import FOOLS_MATE, OPERA, OPERA_MATE, PROMOTING, advance, game, seated, square
from tests.games.hands.chess import move
from tests.means import MEANS, Keys

by_every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)


def marked(stand, mark):
    return {target.key[1] for target in stand.ui.targets if target.label.endswith(mark)}


@pytest.mark.parametrize("index", [0, 1])
def test_ones_own_colour_is_at_the_bottom_until_the_board_is_flipped(index):
    stand = seated("chess", index=index)
    home, away = (square("e1"), square("e8"))[:: -1 if index else 1]
    assert stand.find(home).y > stand.find(away).y
    stand.click("Flip")
    assert stand.find(home).y < stand.find(away).y


def test_a_picked_piece_shows_where_it_can_go_and_can_be_put_back():
    stand = seated("chess")
    for put_back in (lambda: stand.tap(square("g1")), lambda: stand.key("ESCAPE")):
        stand.tap(square("g1"))
        assert (marked(stand, "picked up"), marked(stand, "legal move")) == ({"g1"}, {"f3", "h3"})
        put_back()
        assert not marked(stand, "picked up") | marked(stand, "legal move")


@by_every_means
def test_an_illegal_move_says_why_and_leaves_the_piece_in_hand(kind):
    stand = seated("chess")
    move(kind(stand), "e2e5")
    assert stand.sees("The pawn on e2 cannot move to e5") and "fail" in stand.platform.sounds
    assert (game(stand).moves, marked(stand, "picked up")) == ((), {"e2"})


def test_a_piece_dropped_off_the_board_does_not_move():
    stand = seated("chess")
    stand.swipe(square("e2"), square("e4"), (5.0, 5.0))
    assert game(stand).moves == ()
    stand.swipe(square("d2"), square("d4"))
    assert game(stand).moves == ("d4",)


def test_a_piece_taken_while_in_hand_is_let_go():
    stand = seated("chess", "e2e4 d7d5", 1)
    stand.click(square("d5"))
    advance(stand.party, "e4d5")
    stand.tick(2)
    assert not marked(stand, "picked up")
    assert "capture" in stand.platform.sounds
    assert "White pawn from e4 takes on d5" in stand.platform.announced


@by_every_means
def test_promotion_waits_for_the_picker(kind):
    stand = seated("chess", PROMOTING)
    means = kind(stand)
    move(means, "b7a8")
    assert stand.sees("Promote to") and game(stand).side == "white"
    means.press("white knight")
    assert game(stand).moves[-1] == "bxa8=N" and not stand.sees("Promote to")


def test_a_promotion_can_be_called_off_or_typed():
    stand = seated("chess", PROMOTING)
    stand.type("b7a8")
    stand.key("ESCAPE")
    assert not stand.sees("Promote to") and game(stand).side == "white"
    stand.type("b8")
    stand.tick()
    stand.type("r")
    assert game(stand).moves[-1] == "b8=R"


def test_a_check_is_said():
    stand = seated("chess", OPERA[:-5], 1)
    advance(stand.party, OPERA[-4:])
    stand.tick(2)
    assert stand.sees("Check!") and "Check!" in stand.platform.announced


@pytest.mark.parametrize(
    ("moves", "last", "slides"),
    [
        ("e2e4 e7e5 g1f3 b8c6 f1c4 g8f6", "e1g1", {Trip("K", "e1", "g1"), Trip("R", "h1", "f1")}),
        ("e2e4 a7a6 e4e5 d7d5", "e5d6", {Trip("P", "e5", "d6"), Trip("p", "d5", None)}),
        (PROMOTING, "b7a8q", {Trip("Q", "b7", "a8"), Trip("r", "a8", None)}),
    ],
)
def test_every_piece_that_a_move_touches_slides(moves, last, slides):
    assert set(trips(*rules.seen(rules.played(f"{moves} {last}")).fens[-2:])) == slides


@by_every_means
def test_an_offer_is_declined_and_another_accepted(kind):
    stand = seated("chess", "e2e4", 1)
    means, white = kind(stand), stand.party.seats[0]
    stand.party.do(white, Propose("draw"))
    stand.tick(2)
    assert stand.sees("Ann offers a draw")
    means.press("Decline")
    assert game(stand).offer is None and game(stand).result is None
    stand.party.do(white, Propose("takeback"))
    stand.tick(2)
    means.press("Allow takeback")
    assert game(stand).moves == () and stand.sees("Move taken back")


def test_whoever_offers_cannot_answer_and_hears_the_answer():
    stand = seated("chess")
    stand.click("Draw")
    stand.key("F2")
    assert game(stand).offer and not Keys(stand).can_press("Accept draw")
    stand.party.do(stand.party.seats[1], Answer(False))
    stand.tick(2)
    assert stand.sees("Draw declined")


@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        *rules.DRAWS,
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 1", "", "timeout against insufficient material"),
        (None, "", "agreement"),
    ],
)
def test_each_kind_of_draw_is_named_on_the_board_and_in_the_results(fen, moves, reason):
    stand = seated("chess", seconds=5)
    party = stand.party
    state = replace(party.room.round.state, record=rules.new(fen=fen).record)
    party.room = replace(party.room, round=replace(party.room.round, state=state))
    advance(party, moves)
    if reason == "agreement":
        for seat in party.seats:
            party.do(seat, Propose("draw"))
    stand.wait_for(lambda: stand.room.result, step=1000)
    assert stand.sees(reason.capitalize()) and stand.sees("Moves")
    stand.wait(2000, step=1000)
    assert stand.sees(reason.capitalize()) and stand.sees("Play again")


def test_only_the_clock_of_the_side_to_move_runs_and_it_ticks_at_the_end():
    stand = seated("chess", "e2e4", seconds=60)
    stand.wait(20_000, step=10_000)
    assert {"1:00", "0:40"} <= set(stand.texts()) and "tick" not in stand.platform.sounds
    stand.wait(34_000, step=17_000)
    stand.wait(6000, step=1000)
    assert stand.platform.sounds.count("tick") == 5
    assert stand.sees("Timeout") and stand.sees("White wins")


def test_a_long_list_shows_the_latest_move_and_scrolls_back_to_the_first():
    stand = seated("chess", OPERA, size=(390, 844))
    assert "Bxd7+" in stand.texts() and "e4" not in stand.texts()
    x, y = map(float, stand.find(("scroll", "moves")).centre)
    stand.swipe((x, y), (x, y + 20), (x, y + 600))
    assert "e4" in stand.texts() and "Bxd7+" not in stand.texts()


def test_a_spectator_moves_nothing():
    stand = seated("chess", index=2, names=("Ann", "Bo", "Cy"))
    stand.drag(square("e2"), square("e4"))
    stand.type("e2e4")
    assert game(stand).moves == () and not Keys(stand).can_press("Resign")
    assert stand.sees("White to move")


def test_the_results_step_through_the_game_and_save_it():
    stand = seated("chess", OPERA_MATE, names=('Ann "Ace"', "Bo\\"))
    assert stand.sees("17. Rd8#")
    stand.key("PAGEUP")
    assert stand.sees("16… Nxb8")
    for caption in ("17. Rd8#", "The start", "1. e4"):
        stand.click("Next move")
        assert stand.sees(caption)
    stand.click("Save PGN")
    ((name, data),) = stand.platform.saved.items()
    read = chess.pgn.read_game(io.StringIO(data.decode()))
    assert name.endswith(".pgn") and [move.uci() for move in read.mainline_moves()] == OPERA_MATE.split()
    assert [read.headers[tag] for tag in ("White", "Black", "Result")] == ['Ann "Ace"', "Bo\\", "1-0"]


def test_a_game_with_no_moves_has_a_recap():
    stand = seated("chess")
    stand.party.do(stand.seat, Resign())
    stand.wait(3000, step=1000)
    stand.click("Previous move")
    assert stand.sees("The start")


def test_the_mate_is_left_on_show_and_takes_no_input():
    stand = seated("chess", FOOLS_MATE[:-5])
    advance(stand.party, FOOLS_MATE[-4:])
    stand.wait(800)
    stand.click(square("e2"))
    assert stand.sees("Checkmate") and stand.sees("Black wins") and not marked(stand, "picked up")
