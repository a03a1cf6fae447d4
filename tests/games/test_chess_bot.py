from dataclasses import replace

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.chance import Chance
from games.chess import GAME
from games.chess.evaluation import Evaluation
from games.chess.model import Answer, Options, Play, Propose, play_of
from games.game import LEVELS
from tests.games.test_chess import new, played, seen
from tools.matches import play


def thoughts(state, level, seat=None):
    view = seen(state)
    return [move for move in GAME.think(view, seat or view.turn, level, Chance(1)) if move]


def choice(state, level, seat=None):
    return thoughts(state, level, seat)[-1].action


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_cut_short_at_any_point_has_a_legal_move_in_good_time(level):
    state = played("e2e4 e7e5 g1f3 b8c6 f1c4")
    assert next(GAME.think(seen(state), "bo", level, Chance(1)))
    for move in thoughts(state, level):
        assert move.action in map(play_of, seen(state).legal)
        assert move.after < 1800


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "a1a8"),  # mate in one
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6"),  # mate in two, by a quiet sacrifice
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1", "d5c7"),  # a fork
        ("8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1", "e7e8n"),
    ],
)
def test_the_hard_bot_finds_tactics(fen, move):
    assert choice(new(fen=fen), "hard") == play_of(move)


def test_the_medium_bot_leaves_a_defended_pawn_alone():
    assert choice(new(fen="4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1"), "medium") != Play("d1", "d5")


def test_the_hard_bot_mates_with_a_rook():
    state = new(fen="8/8/8/4k3/8/8/8/R3K3 w - - 0 1")
    while not (view := seen(state)).result:
        state = GAME.apply(state, view.turn, choice(state, "hard" if view.side == "white" else "medium"), 0)
    assert view.result.reason == "checkmate"


def test_a_losing_bot_takes_a_repetition():
    state = played("a1b1 h8g8 b1a1 g8h8", new(fen="4rq1k/8/8/8/8/8/PP6/K7 w - - 0 1"))
    assert choice(state, "medium") == Play("a1", "b1")


@pytest.mark.parametrize(("asker", "bot", "accepts"), [("ann", "bo", True), ("bo", "ann", False)])
def test_a_bot_accepts_a_draw_only_when_behind(asker, bot, accepts):
    state = GAME.apply(new(fen="7k/7p/8/8/8/8/8/KQ6 w - - 0 1"), asker, Propose("draw"), 0)
    assert GAME.cue(seen(state), bot) is not None
    assert choice(state, "easy", bot) == Answer(accepts)


def test_a_bot_grants_takebacks_even_off_its_turn():
    state = played("e2e4 e7e5")
    assert GAME.cue(seen(state), "bo") is None
    asked = GAME.apply(state, "ann", Propose("takeback"), 0)
    assert GAME.cue(seen(asked), "bo") is not None
    assert choice(asked, "hard", "bo") == Answer(True)


def test_a_bot_hurries_when_short_of_time():
    state = new(seconds=5)
    state = replace(state, clock=replace(state.clock, white=400))
    assert thoughts(state, "hard")[-1].after <= 10


def test_medium_beats_easy():
    assert GAME.points(play(GAME, Options(), {"easy": "easy", "medium": "medium"}, 1))["medium"] == 1


@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_the_running_total_matches_a_recount(seed):
    chance = Chance(seed)
    board = chess.Board("r3k2r/1P4p1/8/2pP4/8/8/1p4P1/R3K2R w KQkq c6 0 1")
    evaluation = Evaluation(board)
    for _ in range(6):
        total = evaluation.total(board)
        for move in (moves := list(board.legal_moves)):
            gain = evaluation.gain(board, move)
            board.push(move)
            assert evaluation.total(board) == -total - gain
            board.pop()
        if moves:
            board.push(chance.choice(moves))
