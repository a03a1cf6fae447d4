from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.chance import Chance
from games.game import LEVELS, Refusal
from games.go import GAME, playout
from games.go.board import EMPTY_ROWS, SIZE
from games.go.model import (
    MAX_MOVES,
    MAX_RESUMES,
    Accept,
    Mark,
    Options,
    Pass,
    Place,
    Position,
    Resign,
    Resume,
)
from games.go.sgf import record
from net.schema import Malformed, structure, unstructure
from tests.games.scripts import go as script
from tools.matches import play

# Black has the five left columns and White the rest, each with a lost stone inside.
FINISHED = """
    ....BW...
    .B..BW.W.
    W...BW...
    .B..BW.W.
    BBBBBWWWW
    .B..BW...
    ....BW.W.
    .B..BW..B
    ....BW.W.
"""
LOST = ((0, 2), (8, 7))
KO = ".BW...... BW.W..... .BW......"


def start(seats=("ann", "bo"), **options):
    return GAME.setup(seats, Options(**options), 0, {})


def position(picture, colour="B", **options):
    rows = tuple(row.ljust(SIZE, ".") for row in picture.split())
    return replace(start(**options), board=rows + EMPTY_ROWS[len(rows) :], colour=colour)


def after(state, *actions):
    """Each action is taken by whoever is waited on. A pair is a stone."""
    for action in actions:
        action = Place(*action) if isinstance(action, tuple) else action
        state = GAME.apply(state, GAME.waiting_on(state)[0], action, 0)
    return state


def marking(picture=FINISHED, **options):
    return after(position(picture, **options), Pass(), Pass())


def refusal(state, action, seat=None):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, seat or GAME.waiting_on(state)[0], action, 0)
    return caught.value.reason


def choice(state, seat, level="medium", seed=0):
    moves = [move for move in GAME.think(GAME.view(state, seat), seat, level, Chance(seed)) if move]
    assert moves[-1].after < 1800
    return moves[-1].action


def test_the_view_has_the_pipe_keys():
    view = unstructure(GAME.view(after(start(), (2, 0), (0, 1)), None))
    assert list(view["board"][:2]) == ["..B......", "W........"]
    assert (view["turn"], view["result"], view["points"]) == ("ann", None, {"ann": 0, "bo": 0})


def test_surrounded_chains_are_taken_and_counted():
    state = after(position("W.WWB B.BB"), (1, 0))
    assert state.board[:2] == (".B..B....", "B.BB.....")
    assert state.captures == {"B": 3, "W": 0}


def test_refusals_say_why():
    state = position(".W WW")
    assert refusal(state, Place(0, 0)) == "suicide"
    assert refusal(position("B.W WWW"), Place(1, 0)) == "suicide"
    assert refusal(state, Place(1, 0)) == "occupied"
    assert refusal(state, Place(5, 5), "bo") == refusal(state, Pass(), "bo") == "turn"
    for action in Mark(1, 0), Accept(), Resume():
        assert refusal(state, action) == "invalid"
    for action in Place(2, 2), Mark(0, 0):
        assert refusal(marking(), action) == "invalid"


@pytest.mark.parametrize("kind", [Place, Mark])
@pytest.mark.parametrize("spot", [(-1, 0), (0, -1), (9, 0), (0, 9)])
def test_points_off_the_board_are_refused(kind, spot):
    with pytest.raises(Refusal):
        kind(*spot)


def test_komi_is_one_of_the_two_on_offer():
    assert structure({}, Options).komi_halves == 15
    with pytest.raises(Malformed):
        structure({"komi_halves": 7}, Options)


def test_a_ko_is_retaken_only_after_a_move_elsewhere():
    state = after(position(KO), (2, 1))
    assert state.ko == (1, 1)
    assert refusal(state, Place(1, 1)) == "ko"
    assert after(state, (8, 8), (7, 7), (1, 1)).ko == (2, 1)
    assert after(state, Pass(), (7, 7), (1, 1)).captures == {"B": 1, "W": 1}


def test_a_stone_that_took_two_can_be_retaken_at_once():
    state = after(position("WW.W BBW"), (2, 0))
    assert (state.captures["B"], state.ko) == (2, None)
    assert after(state, (1, 0)).board[0] == ".W.W....."


def test_two_stones_that_took_one_can_be_retaken_at_once():
    state = after(position("W.BW BWW"), (1, 0))
    assert (state.captures["B"], state.ko) == (1, None)
    assert after(state, (0, 0)).captures["W"] == 2


def test_only_passes_in_a_row_end_play():
    assert after(start(), Pass(), (4, 4), Pass()).phase == "playing"
    assert after(start(), (4, 4), Pass(), Pass()).phase == "marking"


def test_dead_stones_are_guessed_and_count_for_the_other_side():
    view = GAME.view(marking(), None)
    assert view.dead == LOST
    assert view.territory == ("BBBBBWWWW",) * SIZE
    assert (view.area, view.result) == ({"B": 45, "W": 36}, None)


@pytest.mark.parametrize(
    ("corner", "dead"),
    [
        (".W.WB WWWWB BBBBB", 0),  # two eyes
        ("...WB WWWWB BBBBB", 0),  # whoever moves first decides, so it is left to the players
        (".WWWB WWWWB BBBBB", 7),  # one
        ("..WWB WWWWB BBBBB", 6),
        (".BBBBBB.W WWWWWWWWW BBBBBBBBB", 0),  # seki
    ],
)
def test_the_guess_knows_life_from_death(corner, dead):
    assert len(marking(corner + " ......... BBBBBBBBB .B.B.B.B. BBBBBBBBB WWWWWWWWW .W.W.W.W.").dead) == dead


@pytest.mark.parametrize(("komi", "outcome", "reason"), [(15, "B+1.5", "1.5"), (0, "B+9", "9")])
def test_the_count_is_made_when_both_accept(komi, outcome, reason):
    state = after(marking(komi_halves=komi), Accept())
    assert (state.result, GAME.waiting_on(state)) == (None, ("bo",))
    assert refusal(state, Accept(), "ann") == "invalid"
    state = after(state, Accept())
    assert (state.outcome, state.result.reason) == (outcome, f"{reason} points ahead")
    assert (state.result.places, GAME.points(state)) == ({"ann": 1, "bo": 2}, {"ann": 1, "bo": 0})
    assert GAME.view(state, None).territory


def test_a_rehearsed_guess_is_the_same_and_plays_nothing_out(monkeypatch):
    unrehearsed, passed = marking(), after(position(FINISHED), Pass())
    playout._guessed_ending.cache_clear()
    assert GAME.rehearse(position(FINISHED)) is None
    list(GAME.rehearse(passed))
    monkeypatch.delattr(playout, "play_out")
    assert after(passed, Pass()) == unrehearsed


def test_passing_again_accepts_the_marks():
    assert after(marking(), Pass(), Pass()) == after(marking(), Accept(), Accept())


def test_equal_areas_without_komi_are_a_draw():
    state = after(start(komi_halves=0), Pass(), Pass(), Accept(), Accept())
    assert (state.result.places, GAME.points(state)) == ({"ann": 1, "bo": 1}, {"ann": 0, "bo": 0})


def test_changing_the_marks_clears_an_acceptance():
    state = after(marking(), Accept())
    assert GAME.view(state, "bo").accepted == ("ann",)
    assert after(state, Mark(0, 2)) == state
    state = after(state, Mark(0, 2, dead=False))
    assert GAME.view(state, "bo").accepted == ()
    assert GAME.apply(state, "bo", Accept(), 0).result is None


def test_marks_that_changed_on_the_way_are_not_accepted_unseen():
    seen = marking()
    state = GAME.apply(seen, "bo", Mark(4, 0), 0)
    assert len(state.dead) == len(LOST) + 15
    assert refusal(state, Accept(seen.edits), "ann") == "changed"


def test_resuming_clears_the_marks_and_keeps_the_order_of_play():
    state = after(marking(colour="W"), Accept(), Resume())
    assert (state.phase, state.colour, state.dead, state.accepted) == ("playing", "W", (), ())
    assert after(state, Pass()).phase == "playing"


def test_a_dispute_cannot_go_on_for_ever():
    state = after(marking(), *[Resume(), Pass(), Pass()] * MAX_RESUMES)
    assert (state.phase, state.dead) == ("over", ())


def test_a_game_is_counted_at_the_move_limit():
    state = after(replace(position(FINISHED), moves="--" * (MAX_MOVES - 1)), (3, 0))
    assert (state.dead, state.outcome) == (LOST, "B+1.5")


@pytest.mark.parametrize("state", [start(), marking()])
@pytest.mark.parametrize(("seat", "outcome"), [("ann", "W+R"), ("bo", "B+R")])
def test_either_player_may_resign_at_any_time(state, seat, outcome):
    state = GAME.apply(state, seat, Resign(), 0)
    assert (state.outcome, state.result.reason, state.result.places[seat]) == (outcome, "resignation", 2)
    assert GAME.view(state, None).territory is None


def test_alone_one_seat_plays_both_colours_and_scores_nothing():
    state = after(start(("ann",)), (0, 0), (1, 1), Pass(), Pass(), Accept())
    assert state.board[1][1] == "W"
    assert (state.result.places, GAME.points(state)) == ({"ann": 1}, {"ann": 0})


def test_skipping_passes_or_accepts_and_stopping_has_no_winner():
    assert GAME.skip(start(), "ann", 0).passes == 1
    assert GAME.skip(marking(), "bo", 0).accepted == ("bo",)
    assert GAME.stop(marking(), 0).result.places == {"ann": 1, "bo": 1}


def test_the_record_escapes_names_and_writes_passes_empty():
    state = GAME.apply(after(start(), (2, 3), Pass()), "bo", Resign(), 0)
    assert record(GAME.view(state, None), {"ann": "A];B[aa\\", "bo": "Zoë"}, "2027-01-02") == (
        "(;GM[1]FF[4]CA[UTF-8]SZ[9]RU[Chinese]KM[7.5]PB[A\\];B[aa\\\\]PW[Zoë]DT[2027-01-02]RE[B+R]\n"
        ";B[cd];W[])\n"
    )


def liberties(rows, x, y):
    """By plain search, to check the board's bookkeeping."""
    chain, free = [(x, y)], set()
    for cx, cy in chain:
        for nx, ny in (cx - 1, cy), (cx + 1, cy), (cx, cy - 1), (cx, cy + 1):
            if 0 <= nx < SIZE and 0 <= ny < SIZE and (nx, ny) not in chain:
                if rows[ny][nx] == ".":
                    free.add((nx, ny))
                elif rows[ny][nx] == rows[y][x]:
                    chain.append((nx, ny))
    return free


@given(st.integers(0, 2**32))
@settings(max_examples=20)
def test_every_stone_breathes_none_is_lost_and_a_log_replays(seed):
    chance, state, log = Chance(seed), start(), []
    boards = [state.board]
    for _ in range(250):
        action = Place(chance.below(5), chance.below(5))
        before = unstructure(state)
        try:
            state = after(state, action)
        except Refusal:
            assert unstructure(state) == before
            continue
        log.append(action)
        assert state.board not in boards[-2:]
        boards.append(state.board)
        stones = [(x, y) for y in range(SIZE) for x in range(SIZE) if state.board[y][x] != "."]
        assert all(liberties(state.board, *stone) for stone in stones)
        assert len(stones) + sum(state.captures.values()) == len(log)
    assert after(start(), *log) == state == structure(unstructure(state), Position)


@given(st.integers(0, 2**32))
@settings(max_examples=8)
def test_a_whole_game_replays_through_its_count_whatever_was_refused(seed):
    chance, state, log = Chance(seed), start(), []
    while not state.result:
        seat = chance.choice(("ann", "bo"))
        strays = [Place(4, 4), Mark(4, 4), Accept(99)]
        action = chance.choice([*script.actions(GAME.view(state, seat), seat, chance), *strays])
        before = unstructure(state)
        try:
            state = GAME.apply(state, seat, action, 0)
            log.append((seat, action, 0))
        except Refusal:
            assert unstructure(state) == before
    replayed = reduce(lambda state, entry: GAME.apply(state, *entry), log, start())
    assert replayed == state == structure(unstructure(state), Position)


@pytest.mark.parametrize("level", LEVELS)
def test_bots_pass_when_all_is_settled_and_not_before(level):
    assert choice(after(position(FINISHED), Pass()), "bo", level) == Pass()
    assert isinstance(choice(after(start(), (4, 4), Pass()), "ann", level), Place)


def test_a_bot_closes_its_wall_before_it_passes():
    state = after(position(FINISHED.replace("....BW.W.", ".....W.W.", 1), "W"), Pass())
    assert isinstance(choice(state, "ann"), Place)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_bots_win_a_capturing_race(level):
    state = position("......... ..BBBB... .BWWWW... .WBBBB... ..WWWW...")
    assert choice(state, "ann", level) == Place(6, 2)


@pytest.mark.parametrize("seat", ["ann", "bo"])
def test_a_bot_accepts_fair_marks(seat):
    assert choice(marking(), seat) == Accept(0)


@pytest.mark.parametrize("cheat", [Mark(5, 0), Mark(8, 7, dead=False)])
def test_a_bot_puts_unfair_marks_right(cheat):
    state = GAME.apply(marking(), "ann", cheat, 0)
    assert GAME.apply(state, "bo", choice(state, "bo"), 0).dead == LOST


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_outlasts_a_stubborn_cheat(level):
    state = marking(komi_halves=0)
    while not state.result:
        if state.phase == "marking" and (4, 0) not in state.dead:
            state = GAME.apply(state, "bo", Mark(4, 0), 0)
        elif "ann" in GAME.waiting_on(state):
            state = GAME.apply(state, "ann", choice(state, "ann", level), 0)
        else:
            state = GAME.skip(state, "bo", 0)
    assert state.resumes == MAX_RESUMES
    assert state.result.places["ann"] == 1
    assert state.board[2][0] != "W"


def test_bots_play_a_whole_game_and_agree_on_the_count():
    state = play(GAME, Options(), {"ann": "easy", "bo": "easy"}, seed=1)
    assert state.result.reason.endswith("ahead")
    assert (len(state.accepted), state.resumes) == (2, 0)
    assert 30 < len(state.moves) // 2 < 150
