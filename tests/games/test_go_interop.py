"""Go against GNU Go: legality, captures, the count and the saved record."""

from contextlib import suppress

import pytest

from games.chance import Chance
from games.game import Refusal
from games.go import GAME
from games.go.board import POINTS, SIZE, coordinates
from games.go.model import COLOURS, Accept, Options, Pass, Place, name_of
from games.go.playout import play_out
from games.go.rules import check_legal
from games.go.sgf import record
from tools.gnugo import gnugo

pytestmark = pytest.mark.interop


@pytest.fixture(scope="module")
def engine():
    with gnugo() as running:
        yield running


def start(komi_halves=15):
    return GAME.setup(("ann", "bo"), Options(komi_halves), 0, {})


def after(state, action):
    return GAME.apply(state, GAME.waiting_on(state)[0], action, 0)


def legal_spots(state):
    board, legal = state.as_board(), []
    for point in POINTS:
        with suppress(Refusal):
            check_legal(board, point)
            legal.append(coordinates(point))
    return legal


def assert_same_stones(engine, state):
    for colour in COLOURS:
        ours = {(x, y) for y in range(SIZE) for x in range(SIZE) if state.board[y][x] == colour}
        assert engine.spots(f"list_stones {colour}") == ours
        assert int(engine.ask(f"captures {colour}")) == state.captures[colour]


def finished(seed):
    """The view of a game played until only eyes are left, and counted."""
    state = start(15 * (seed % 2))
    for point in play_out(state.as_board(), Chance(seed)):
        state = after(state, Place(*coordinates(point)) if point else Pass())
    while not state.result:
        state = after(state, Pass() if state.phase == "playing" else Accept())
    return GAME.view(state, None)


def test_legality_and_captures_agree_through_random_games(engine):
    kos = captures = 0
    for seed in range(200):
        chance, state = Chance(seed), start()
        engine.ask("clear_board")
        for number in range(140):
            legal = legal_spots(state)
            assert set(legal) == engine.spots(f"all_legal {state.colour}"), (seed, number)
            spot = chance.choice(legal) if legal and (state.passes or chance.below(40)) else None
            engine.ask(f"play {state.colour} {name_of(spot)}")
            before, state = state, after(state, Place(*spot) if spot else Pass())
            kos += state.ko is not None
            if state.captures != before.captures:
                captures += 1
                assert_same_stones(engine, state)
            if state.phase != "playing":
                break
        assert_same_stones(engine, state)
    assert kos > 100 and captures > 1000


def test_the_count_of_finished_games_agrees(engine):
    for seed in range(200):
        view = finished(seed)
        engine.replay(view)
        assert engine.ask("final_score").removesuffix(".0") == view.outcome, (seed, view.board)


@pytest.mark.parametrize("name", ["Ann", "a];B[aa]", "back\\", "(;SZ[19])", "碁 Zoë 🙂"])
def test_the_record_loads(engine, tmp_path, name):
    view = finished(len(name))
    path = tmp_path / "game.sgf"
    path.write_text(record(view, {"ann": name, "bo": name}, "2027-01-02"), encoding="utf-8")
    engine.ask("clear_board")
    engine.ask("komi 99")
    engine.ask(f"loadsgf {path}")
    assert_same_stones(engine, view)
    assert float(engine.ask("get_komi")) == view.komi_halves / 2
