from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import words
from games.boggle import GAME, board, bot
from games.boggle.board import DICE, deal, score, solve, trace
from games.boggle.rules import Claim, Options, State
from games.chance import Chance
from games.game import LEVELS, Refusal
from tools import wordlist

QUITE = ("qu", *"itezenbotfrinxs")
seeds = st.integers(0, 2**53 - 1)


def on(dice):
    return State(tuple(dice), 180_000, {}, {"ann": 0, "bo": 0})


def snake(word):
    """A board that spells `word` along its rows, turning at each end."""
    faces = (word + "estarlinedoespat")[:16]
    return tuple(
        faces[row * 4 + (3 - column if row % 2 else column)] for row in range(4) for column in range(4)
    )


def refusal(state, word, seat="ann"):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, seat, Claim(word), 0)
    return caught.value.message


def touching(a, b):
    return max(abs(a % 4 - b % 4), abs(a // 4 - b // 4)) == 1


def test_ten_thousand_deals_show_qu_and_never_a_bare_q(monkeypatch):
    # Solving them all would take a minute, and only decides which deals are kept.
    monkeypatch.setattr(board, "solve", lambda _: ())
    monkeypatch.setattr(board, "ENOUGH_COMMON_WORDS", 0)
    faces = Counter(face for seed in range(10_000) for face in deal(Chance(seed)))
    assert set(faces) == set("abcdefghijklmnoprstuvwxyz") | {"qu"}
    for letter, sides in Counter("".join(DICE)).items():
        assert faces[letter.replace("q", "qu")] == pytest.approx(10_000 * sides / 6, rel=0.08)


def test_quite_scores_as_five_letters_from_four_dice():
    assert len(trace(QUITE, "quite")) == 4
    assert GAME.apply(on(QUITE), "ann", Claim("QUITE"), 0).points == {"ann": 2, "bo": 0}
    assert GAME.view(on(QUITE), None).board[0] == ("Qu", "I", "T", "E")
    assert refusal(on(QUITE), "qit") == "QIT is not on the board"


def test_scores_by_length():
    assert [score("x" * length) for length in range(3, 11)] == [1, 1, 2, 3, 5, 11, 11, 11]


@pytest.mark.parametrize("word", ["zen", "bot", "bro"])
def test_everyday_words_are_accepted(word):
    assert GAME.apply(on(snake(word)), "ann", Claim(f" {word.title()} "), 0).found == {word: "ann"}


def test_refusals_say_why():
    state = GAME.apply(on(snake("fringe")), "bo", Claim("ring"), 0)
    assert refusal(state, "frin") == "FRIN is not a word"
    assert refusal(state, "in") == "Words need 3 letters or more"
    assert refusal(state, "zoo") == "ZOO is not on the board"
    assert refusal(state, "RING", "bo") == "You already have that"
    assert "found that first" in refusal(state, "ring")


def test_a_die_counts_once_and_the_edges_do_not_wrap():
    dice = tuple("xxxcatxxpoxxxxxx")
    assert [trace(dice, word) for word in ("cat", "pop", "top")] == [None, None, (5, 9, 8)]


@given(seeds)
def test_a_deal_is_repeatable_and_rich_and_its_paths_are_true(seed):
    dice = deal(Chance(seed))
    assert dice == deal(Chance(seed))
    assert sum(words.commonness(word) <= words.COMMON for word in solve(dice)) >= 40
    for word, path in solve(dice).items():
        assert "".join(dice[die] for die in path) == word
        assert len(set(path)) == len(path) and all(map(touching, path, path[1:]))


def test_the_solver_finds_what_a_search_of_the_whole_list_does():
    everything = [word for word in words.starting_with("") if len(word) >= 3]
    for dice in (QUITE, deal(Chance(1))):
        letters = set("".join(dice))
        assert set(solve(dice)) == {w for w in filter(letters.issuperset, everything) if trace(dice, w)}


@given(seeds, st.data())
def test_any_claims_leave_each_word_with_its_first_finder(seed, data):
    state, firsts = GAME.setup(("ann", "bo"), Options(), seed, None), {}
    attempts = st.sampled_from(list(solve(state.board))[:12]) | st.text(max_size=20)
    for seat, word in data.draw(st.lists(st.tuples(st.sampled_from(["ann", "bo"]), attempts), max_size=25)):
        plain = words.normalized(word)
        if plain in solve(state.board) and plain not in firsts:
            state, firsts[plain] = GAME.apply(state, seat, Claim(word), 0), seat
        else:
            refusal(state, word, seat)
    assert state.found == firsts
    assert state.points == {s: sum(score(w) for w in firsts if firsts[w] == s) for s in ("ann", "bo")}
    assert GAME.view(state, "ann").missed == ()
    missed = GAME.view(GAME.expire(state, state.ends_at), "ann").missed
    assert len(missed) == 10 and firsts.keys().isdisjoint(entry.word for entry in missed)


@pytest.mark.parametrize("label", ["slurs", "crude"])
def test_nothing_offensive_on_a_board_is_ever_offered(label):
    listed = wordlist.labelled(label)
    for word in sorted(word for word in listed if 3 <= len(word) <= 8 and "q" not in word)[::9]:
        dice = snake(word)
        assert trace(dice, word)
        # With every decent word gone, there would be nothing else to offer.
        found = {other: "bo" for other in solve(dice) if other not in listed}
        state = GAME.expire(State(dice, 0, found, {"bo": 0}), 0)
        assert GAME.view(state, None).missed == ()
        assert [bot.spot(dice, found, level, 60_000, Chance(1)) for level in LEVELS] == [None] * 3
        assert label == "crude" or word not in solve(dice)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_finds_a_word_in_the_shortest_round(level):
    for seed in range(8):
        view = GAME.view(GAME.setup(("bot",), Options(5), seed, None), "bot")
        assert next(GAME.think(view, "bot", level, Chance(seed))).after < 3000


def test_harder_bots_score_more():
    def points(level, seed):
        state, now, chance = GAME.setup(("bot",), Options(), seed, None), 0, Chance(seed)
        while (move := next(GAME.think(GAME.view(state, "bot"), "bot", level, chance), None)) and (
            now := now + move.after
        ) < state.ends_at:
            state = GAME.apply(state, "bot", move.action, now)
        return state.points["bot"]

    for seed in range(8):
        assert 0 < points("easy", seed) < points("medium", seed) < points("hard", seed)
