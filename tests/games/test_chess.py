import io
import subprocess
import sys
from dataclasses import replace

import chess
import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.chance import Chance
from games.chess import GAME
from games.chess.model import Answer, Clock, Offer, Options, Play, Propose, Record, Resign, State, play_of
from games.chess.pgn import pgn
from games.game import Refusal, Result
from net.schema import Malformed, dumps, loads, structure, unstructure
from tests.games.duels import FOOLS_MATE
from tests.games.scripts import chess as script


def new(seats=("ann", "bo"), fen=None, **options):
    """A game, from `fen` if one is given (with White to move)."""
    state = GAME.setup(seats, Options(**options), 0, {})
    if fen:
        legal = tuple(move.uci() for move in chess.Board(fen).legal_moves)
        state = replace(state, record=Record((fen,), (), (), "", legal))
    return state


def played(moves, state=None, now=0):
    state = state or new()
    for uci in moves.split():
        state = GAME.apply(state, seen(state).turn, play_of(uci), now)
    return state


def seen(state):
    return GAME.view(state, None)


def refusal(state, seat, action):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, seat, action, 0)
    return caught.value


def test_the_lobby_does_not_load_the_library():
    code = "import sys, games.chess; sys.exit('chess' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_checkmate_wins():
    state = played(FOOLS_MATE)
    view = seen(state)
    assert view.result == Result("checkmate", {"ann": 2, "bo": 1})
    assert (view.turn, view.winner, view.check, view.legal) == (None, "black", True, ())
    assert view.moves == ("f3", "e5", "g4", "Qh4#")
    assert GAME.points(state) == {"ann": 0, "bo": 1}
    assert GAME.waiting_on(state) == ()


DRAWS = [
    ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "stalemate"),
    (None, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", "threefold repetition"),
    ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "b1b2 h8g8", "fifty moves"),
    ("7k/8/8/8/8/8/r7/KB6 w - - 0 1", "b1a2", "insufficient material"),
]


@pytest.mark.parametrize(("fen", "moves", "reason"), DRAWS)
def test_each_kind_of_draw_is_named_and_comes_no_sooner(fen, moves, reason):
    *before, last = moves.split()
    state = played(" ".join(before), new(fen=fen))
    assert GAME.result(state) is None
    assert GAME.result(played(last, state)) == Result(reason, {"ann": 1, "bo": 1})


def test_mate_on_the_fiftieth_move_is_mate():
    assert GAME.result(played("b1b8", new(fen="7k/8/6K1/8/8/8/8/1R6 w - - 99 80"))).reason == "checkmate"


@pytest.mark.parametrize(
    ("start", "shuffle", "repeats"),
    [
        ("e2e4", "g8f6 g1f3 f6g8 f3g1", 2),  # nothing can take en passant, so the first time counts
        ("e2e4 a7a6 e4e5 d7d5", "g1f3 g8f6 f3g1 f6g8", 3),
        ("e2e4 e7e5", "e1e2 e8e7 e2e1 e7e8", 3),
    ],
)
def test_a_position_repeats_only_with_the_same_rights(start, shuffle, repeats):
    state, moves = played(start), shuffle.split() * 3
    while not GAME.result(state):
        state = played(moves.pop(0), state)
    assert GAME.result(state).reason == "threefold repetition"
    assert 3 - len(moves) // 4 == repeats


def test_en_passant_and_castling():
    view = seen(played("e2e4 a7a6 e4e5 d7d5 e5d6 c7d6 g1f3 a6a5 f1e2 a5a4 e1h1"))
    assert (view.captured, view.moves[-1], view.uci[-1]) == ("pP", "O-O", "e1g1")


@pytest.mark.parametrize(("promotion", "san"), [(None, "a8=Q"), ("r", "a8=R"), ("b", "a8=B"), ("n", "a8=N")])
def test_promotion(promotion, san):
    state = GAME.apply(new(fen="8/P6k/8/8/8/8/P7/K7 w - - 0 1"), "ann", Play("a7", "a8", promotion), 0)
    assert seen(state).moves == (san,)


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        (None, "e4e5", "There is no piece on e4"),
        (None, "e7e5", "the other side's pawn"),
        (None, "e2e5", "The pawn on e2 cannot move to e5"),
        (None, "a1a1", "The rook on a1 cannot move to a1"),
        (None, "e2e4q", "Only a pawn that reaches the last rank"),
        (None, "e1g1", "cannot castle"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - - 0 1", "a2a3", "Your king is in check"),
        ("4r2k/8/8/8/8/8/4B3/4K3 w - - 0 1", "e2d3", "That would put your king in check"),
    ],
)
def test_an_illegal_move_is_explained(fen, move, why):
    assert why in refusal(new(fen=fen), "ann", play_of(move)).message


def test_moving_out_of_turn():
    refused = refusal(new(), "bo", Play("e2", "e4"))
    assert (refused.reason, refused.who) == ("turn", "ann")


@pytest.mark.parametrize("square", ["", "e", "e9", "i1", "e2\n", "e２", "e2e4", "e" * 10_000])
def test_what_is_not_a_square_is_refused(square):
    with pytest.raises(Refusal):
        structure({"from": square, "to": "e4"}, Play)


def test_a_pawn_cannot_become_a_king():
    with pytest.raises(Malformed):
        structure({"from": "a7", "to": "a8", "promotion": "k"}, Play)


@pytest.mark.parametrize("options", [{"seconds": 4}, {"seconds": -1}, {"seconds": 3601}, {"increment": 61}])
def test_options_out_of_range(options):
    with pytest.raises(Refusal):
        Options(**options)


@pytest.mark.parametrize(("seat", "winner"), [("ann", "black"), ("bo", "white")])
def test_either_player_may_resign(seat, winner):
    view = seen(GAME.apply(new(), seat, Resign(), 0))
    assert (view.result.reason, view.winner) == ("resignation", winner)


@pytest.mark.parametrize("reply", [Answer(True), Propose("draw")])
def test_a_draw_by_agreement(reply):
    state = played("e2e4", GAME.apply(new(), "ann", Propose("draw"), 0))
    assert seen(state).offer == Offer("draw", "ann")
    refusal(state, "ann", reply)
    assert GAME.result(GAME.apply(state, "bo", reply, 0)) == Result("agreement", {"ann": 1, "bo": 1})
    refusal(played("e7e5", state), "bo", Answer(True))


def test_a_declined_offer_waits_for_the_next_move():
    state = GAME.apply(GAME.apply(new(), "ann", Propose("draw"), 0), "bo", Answer(False), 0)
    assert "declined" in refusal(state, "ann", Propose("draw")).message
    assert GAME.apply(played("e2e4", state), "ann", Propose("draw"), 0).offer


@pytest.mark.parametrize("undone", ["e4d5", "e4d5 d8d5"])
def test_a_takeback_returns_to_the_askers_last_turn(undone):
    before = played("e2e4 d7d5")
    asked = GAME.apply(played(undone, before), "ann", Propose("takeback"), 0)
    assert GAME.apply(asked, "bo", Answer(True), 0) == before


def test_a_takeback_needs_a_move_and_lapses_with_the_next():
    state = played("e2e4")
    assert "no move" in refusal(state, "bo", Propose("takeback")).message
    assert played("e7e5", GAME.apply(state, "ann", Propose("takeback"), 0)).offer is None


def test_alone_one_plays_both_sides_and_needs_no_consent():
    state = played("e2e4 e7e5", new(("ann",)))
    assert seen(GAME.apply(state, "ann", Propose("takeback"), 0)).moves == ("e4",)
    mated = played(FOOLS_MATE, new(("ann",)))
    assert (GAME.result(mated), GAME.points(mated)) == (Result("checkmate", {"ann": 1}), {"ann": 0})


def test_the_clock_charges_the_side_to_move():
    assert GAME.deadline(new()) is None
    state = played("e7e5", played("e2e4", new(seconds=60, increment=2), now=5000), now=6000)
    assert state.clock == Clock(57_000, 61_000, 6000)
    assert GAME.deadline(state) == 63_000
    flagged = GAME.expire(state, 63_020)
    assert GAME.result(flagged) == Result("timeout", {"ann": 2, "bo": 1})
    assert (flagged.clock.white, GAME.deadline(flagged)) == (0, None)


def test_a_bare_king_cannot_win_on_time():
    result = GAME.result(GAME.expire(new(fen="7k/8/8/8/8/8/8/KQ6 w - - 0 1", seconds=5), 5000))
    assert result == Result("timeout against insufficient material", {"ann": 1, "bo": 1})


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_random_games_end_as_on_a_board_that_keeps_its_whole_history(seed):
    chance, state, board = Chance(seed), new(), chess.Board()
    while not (view := seen(state)).result:
        assert not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves())
        assert (view.fen, view.check) == (board.fen(), board.is_check())
        assert len(view.captured) == 32 - len(board.piece_map())
        # Retracing a step now and then makes repetitions common.
        back = view.uci[-2][2:4] + view.uci[-2][:2] if len(view.uci) > 1 else None
        uci = back if back in view.legal and chance.below(4) == 0 else chance.choice(view.legal)
        board.push_uci(uci)
        state = played(uci, state)
    assert {
        "checkmate": board.is_checkmate,
        "stalemate": board.is_stalemate,
        "insufficient material": board.is_insufficient_material,
        "threefold repetition": board.is_repetition,
        "fifty moves": board.is_fifty_moves,
    }[view.result.reason]()


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_a_log_replays_to_the_same_state_whatever_was_refused(seed):
    chance, state, log = Chance(seed), new(seconds=600), []
    while not GAME.result(state):
        seat, now = chance.choice(("ann", "bo")), 100 * len(log)
        if not (choices := script.actions(GAME.view(state, seat), seat, chance)):
            continue
        action, before = chance.choice(choices), dumps(unstructure(state))
        try:
            state = GAME.apply(state, seat, action, now)
            log.append((seat, action, now))
        except Refusal:
            assert dumps(unstructure(state)) == before
    replayed = new(seconds=600)
    for entry in log:
        replayed = GAME.apply(replayed, *entry)
    assert replayed == state == structure(loads(dumps(unstructure(state)).encode()), State)


AWKWARD = ['Ann "Ace"', "back\\", '\\"', '"] [Result "1-0', "{x} ; %", "小明", "Zoë 🎉", "?"]


@pytest.mark.parametrize("name", AWKWARD)
def test_pgn_reads_back_with_awkward_names(name):
    view = seen(played(FOOLS_MATE, new(seconds=180, increment=2)))
    game = chess.pgn.read_game(io.StringIO(pgn(view, {"ann": name, "bo": name[::-1]}, "2027.01.31")))
    assert not game.errors
    assert dict(game.headers) == {
        "Event": "Huddle",
        "Site": "?",
        "Date": "2027.01.31",
        "Round": "-",
        "White": name,
        "Black": name[::-1],
        "Result": "0-1",
        "TimeControl": "180+2",
    }
    assert [move.uci() for move in game.mainline_moves()] == FOOLS_MATE.split()


def test_pgn_scores_every_ending():
    state = played("e2e4", new(("ann",)))
    endings = [
        (state, "*"),
        (GAME.stop(state, 0), "*"),
        (GAME.apply(state, "ann", Resign(), 0), "1-0"),
        (GAME.apply(state, "ann", Propose("draw"), 0), "1/2-1/2"),
    ]
    for ended, score in endings:
        assert pgn(seen(ended), {"ann": "Ann"}).split()[-1] == score


def test_pgn_escapes_names_as_the_standard_says():
    assert r'[White "a \"b\" \\"]' in pgn(seen(new(("ann",))), {"ann": 'a "b" \\'}).splitlines()
