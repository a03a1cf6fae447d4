import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import words
from games.chance import Chance
from games.game import LEVELS, Refusal
from games.tiles import GAME
from games.tiles.actions import Arrange, Exchange, Lay, Options, Pass
from games.tiles.board import ACROSS, DOWN, Board, judge
from games.tiles.bot import VOCABULARY
from games.tiles.moves import plays
from games.tiles.pieces import BONUS_SQUARES, LETTER_TILES, SIZE, VALUES
from net import schema
from tests.games.scripts import tiles as script

seeds = st.integers(0, 2**32)


def spell(text, x, y, step=ACROSS):
    """Tiles in a line. A dot steps over a square."""
    return tuple((x + n * step[0], y + n * step[1], c) for n, c in enumerate(text) if c != ".")


CAT = spell("CAT", 4, 5)


def deal(ann="CATSERN", bo="DOGSEAT", laid=(), options=None, **changes):
    state = GAME.setup(("ann", "bo"), options or Options(), 1, {})
    return replace(state, racks={"ann": ann, "bo": bo}, board=state.board.after(laid), **changes)


def act(state, *actions):
    for action in actions:
        state = GAME.apply(state, state.turn, action, 0)
    return state


def found_on(board, rack):
    return [play for batch in plays(board, rack) for play in batch]


def bot_move(state, level, seed=0):
    *_, move = GAME.think(GAME.view(state, state.turn), state.turn, level, Chance(seed))
    return move


def test_the_box_holds_the_standard_tiles():
    assert len(LETTER_TILES) == 98
    assert sum(VALUES[tile] for tile in LETTER_TILES) == 187
    assert [LETTER_TILES.count(letter) for letter in "EAIOQZS"] == [12, 9, 9, 8, 1, 1, 4]


def test_the_bonus_squares_favour_no_direction():
    assert BONUS_SQUARES == BONUS_SQUARES[::-1] == tuple(map("".join, zip(*BONUS_SQUARES, strict=True)))


def test_the_opening_scores_double_and_refills_the_rack():
    before = deal()
    state = act(before, Lay(CAT))
    assert state.points == {"ann": 10, "bo": 0}
    assert state.racks["ann"] == "SERN" + before.bag[:3]
    assert (state.turn, GAME.view(state, None).board[5]) == ("bo", "....CAT....")


def test_tiles_come_in_any_order_and_case():
    assert act(deal(), Lay(((6, 5, "t"), (4, 5, "c"), (5, 5, "A")))) == act(deal(), Lay(CAT))


def test_seven_tiles_add_fifty_after_the_doubling():
    assert act(deal(), Lay(spell("TRANCES", 2, 5))).points["ann"] == 9 * 2 + 50


@pytest.mark.parametrize("step", [ACROSS, DOWN])
def test_one_tile_extends_a_word_either_way(step):
    state = act(deal(laid=spell("CAT", 5, 5, step)), Lay(spell("...S", 5, 5, step)))
    assert (state.history[-1].play.words, state.points["ann"]) == (("cats",), 6)


def test_every_word_formed_scores():
    play = judge(Board().after(CAT), "HE", spell("HE", 5, 6))
    assert (set(play.words), play.points) == ({"he", "ah", "te"}, 5 + 5 + 2)


def test_bonus_squares_count_only_under_new_tiles():
    board = Board(bonus=True)
    assert judge(board, "QUOTA", spell("QUOTA", 1, 5)).points == (30 + 4) * 2
    board = board.after(spell("QUOTA", 1, 5))
    assert judge(board, "S", spell("S", 6, 5)).points == 15
    assert judge(board, "BRW", spell("BR.W", 3, 3, DOWN)).points == 3 * 3 + 1 + 1 + 4


@pytest.mark.parametrize(
    ("laid", "tiles", "message"),
    [
        ((), spell("CAT", 0, 0), "cover the star"),
        ((), spell("A", 5, 5), "two letters"),
        ((), spell("CA.T", 4, 5), "no gaps"),
        ((), ((5, 5, "A"), (6, 6, "T")), "one row or column"),
        ((), spell("TCA", 4, 5), "TCA is not a word"),
        ((), spell("DOG", 4, 5), "You have no D"),
        ((), spell("TAT", 4, 5), "You have only 1 T"),
        (CAT, spell("SEA", 0, 0), "touch a tile"),
        (CAT, spell("AT", 7, 6), "touch a tile"),
        (CAT, spell("S", 0, 0), "touch a tile"),
        (CAT, spell("CATS", 4, 5), "already has a tile"),
        (CAT, spell("CAN", 4, 6), "CC is not a word"),
    ],
)
def test_an_illegal_play_says_why(laid, tiles, message):
    with pytest.raises(Refusal, match=message):
        act(deal(laid=laid), Lay(tiles))


def test_words_do_not_wrap_round_the_edge():
    board = Board().after(spell("CATTLE", 5, 5) + spell("TEA", 0, 2, DOWN))
    assert judge(board, "M", spell("M", 0, 5)).words == ("team",)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Lay(()),
        lambda: Lay(spell("AAAAAAAA", 0, 0)),
        lambda: Lay(((-1, 5, "A"),)),
        lambda: Lay(((5, 11, "A"),)),
        lambda: Lay(((5, 5, "A"), (5, 5, "T"))),
        lambda: Lay(CAT, ((0, 0),)),
        lambda: Lay(CAT, ((4, 5), (4, 5))),
        *(lambda c=c: Lay(((5, 5, c),)) for c in ("", "AT", "?", "A\n", "ı", "ſ", "\u212a")),
        *(lambda c=c: Exchange(c) for c in ("", "AAAAAAAA", "ß", "A.")),
        lambda: Options(seconds=4),
        lambda: Options(seconds=-30),
    ],
)
def test_values_that_are_never_right_are_refused(make):
    with pytest.raises(Refusal):
        make()


@pytest.mark.parametrize("action", [Lay(spell("DOG", 4, 5)), Pass(), Exchange("D")])
def test_only_the_player_on_turn_may_act(action):
    with pytest.raises(Refusal) as refusal:
        GAME.apply(deal(), "bo", action, 0)
    assert (refusal.value.reason, refusal.value.who) == ("turn", "ann")


def test_the_last_four_tiles_end_the_game_without_the_bonus():
    state = act(deal(ann="NIPS", bo="QZ", laid=CAT, bag=""), Lay(spell("NIPS", 7, 2, DOWN)))
    assert state.points == {"ann": 6 + 6, "bo": -20}
    assert (state.result.reason, state.result.places) == ("last tile played", {"ann": 1, "bo": 2})
    assert (state.turn, GAME.view(state, None).leftover) == (None, {"ann": 0, "bo": 20})


def test_the_game_ends_when_everyone_has_passed_twice_in_a_row():
    state = act(deal(), Pass(), Pass(), Pass(), Exchange("D"), Pass(), Pass(), Pass())
    assert state.result is None
    assert (
        GAME.skip(state, "bo", 0).result.reason == act(state, Pass()).result.reason == "everyone passed twice"
    )
    assert act(state, Pass()).points["ann"] == -9


def test_ending_early_keeps_the_scores_as_they_stand():
    assert GAME.points(GAME.stop(act(deal(), Lay(CAT)), 0)) == {"ann": 10, "bo": 0}


def test_an_exchange_draws_before_it_returns():
    state = act(deal(bag="XY"), Exchange("cs"))
    assert (state.racks["ann"], sorted(state.bag), state.turn) == ("ATERNXY", ["C", "S"], "bo")
    for letters, message in ("CAT", "holds only 2"), ("Q", "no Q"), ("?", "no blank"):
        with pytest.raises(Refusal, match=message):
            act(deal(bag="XY"), Exchange(letters))


def test_a_rack_arranged_off_turn_keeps_its_order_through_a_move_and_a_snapshot():
    state = act(GAME.apply(deal(), "bo", Arrange("taesgod"), 0), Lay(CAT))
    state = schema.structure(schema.unstructure(state), GAME.state_type)
    assert GAME.view(state, "bo").rack == tuple("TAESGOD")
    for letters in "DOG", "DOGSEAA":
        with pytest.raises(Refusal):
            GAME.apply(state, "bo", Arrange(letters), 0)


def test_a_blank_scores_nothing_now_or_later():
    state = act(deal(ann="?ATSERN"), Lay(CAT), Lay(spell("S", 7, 5)))
    assert (state.points, GAME.view(state, None).blanks) == ({"ann": 4, "bo": 3}, ((4, 5),))


def test_a_blank_goes_where_it_is_named_or_else_where_it_costs_least():
    board, tiles = Board(bonus=True), spell("KIOSK", 1, 5)
    assert judge(board, "KIOS?", tiles).blanks == ((5, 5),)
    assert judge(board, "KIOS?", tiles, [(1, 5)]).points == 16
    assert act(deal(ann="CAT?"), Lay(CAT, ((4, 5),))).racks["ann"][0] == "C"
    with pytest.raises(Refusal, match="no blank"):
        act(deal(), Lay(CAT, ((4, 5),)))


def test_a_turn_that_runs_out_is_skipped():
    assert GAME.deadline(deal()) is None
    state = deal(options=Options(seconds=30))
    assert GAME.deadline(GAME.apply(state, "ann", Arrange("NRESTAC"), 9000)) == 30_000
    state = GAME.expire(state, 30_000)
    assert (state.turn, state.history[-1].kind, GAME.deadline(state)) == ("bo", "skip", 60_000)


def test_a_latecomer_plays_only_if_they_have_missed_no_turn():
    state = GAME.join(act(deal(), Lay(CAT)), "cy", 0)
    assert (act(state, Pass()).turn, len(state.racks["cy"]), state.points["cy"]) == ("cy", 7, 0)
    assert GAME.join(act(deal(), Lay(CAT), Pass()), "cy", 0) is None
    assert GAME.join(GAME.setup(tuple("abcdefghijkl"), Options(), 0, {}), "cy", 0) is None


def random_game(seed, seats, options):
    chance = Chance(seed)
    state = GAME.setup(tuple("abcdefghijkl"[:seats]), options, seed, {})
    while state.turn:
        yield state
        action = chance.choice(script.actions(GAME.view(state, state.turn), state.turn, chance))
        try:
            state = GAME.apply(state, state.turn, action, 0)
        except Refusal:
            continue
    yield state


@settings(max_examples=10)
@given(seeds, st.integers(1, 12), st.booleans(), st.booleans())
def test_tiles_are_conserved_and_no_view_shows_another_rack_or_the_bag(seed, seats, bonus, blanks):
    chance = Chance(seed)
    for state in random_game(seed, seats, Options(bonus, blanks)):
        laid = [
            "?" if (x, y) in state.board.blanks else letter
            for y, row in enumerate(state.board.rows)
            for x, letter in enumerate(row)
            if letter != "."
        ]
        assert Counter([*laid, *state.bag, *"".join(state.racks.values())]) == Counter(
            LETTER_TILES + "??" * blanks
        )
        assert not state.bag or all(len(rack) == 7 for rack in state.racks.values())
        for seat in None, chance.choice(state.seats):
            # Whatever the hidden tiles are, the view is the same.
            racks = {other: rack if other == seat else "#" * len(rack) for other, rack in state.racks.items()}
            masked = replace(state, racks=racks, bag="#" * len(state.bag), seed=0)
            assert GAME.view(masked, seat) == GAME.view(state, seat)


def random_board(seed, turns, bonus):
    chance = Chance(seed)
    board = Board(bonus)
    for _ in range(turns):
        rack = "".join(chance.shuffled(LETTER_TILES)[:5])
        if found := found_on(board, rack):
            tiles = chance.choice(found).tiles
            board = board.after(tiles, [tiles[0][:2]] if chance.below(4) == 0 else [])
    return board


def lines():
    yield from ([(i, n) for i in range(SIZE)] for n in range(SIZE))
    yield from ([(n, i) for i in range(SIZE)] for n in range(SIZE))


def legal(board, rack, attempts):
    accepted = {}
    for tiles in attempts:
        try:
            play = judge(board, rack, tiles)
        except Refusal:
            continue
        accepted[play.tiles] = play.points, sorted((Counter(rack) - Counter(play.spent)).elements())
    return accepted


def assert_generator_finds(expected, board, rack):
    found = found_on(board, rack)
    assert {play.tiles: (play.points, list(play.kept.upper())) for play in found} == expected
    assert len(found) == len(expected)


small_racks = st.one_of(
    st.text(LETTER_TILES, min_size=3, max_size=3),
    st.text("AEST", min_size=1, max_size=3),
    st.sampled_from(["?", "?E"]),
)


@settings(max_examples=20)
@given(seeds, st.integers(0, 14), st.booleans(), small_racks)
def test_the_generator_agrees_with_trying_every_placement(seed, turns, bonus, rack):
    board = random_board(seed, turns, bonus)
    spellings = {
        letters
        for count in range(1, len(rack) + 1)
        for order in permutations(rack, count)
        for letters in product(*(ascii_uppercase if tile == "?" else tile for tile in order))
    }
    gaps = [[square for square in line if not board.taken(*square)] for line in lines()]
    attempts = (
        [(*square, letter) for square, letter in zip(gap[start:], letters, strict=False)]
        for gap in gaps
        for letters in spellings
        for start in range(len(gap) - len(letters) + 1)
    )
    assert_generator_finds(legal(board, rack, attempts), board, rack)


@cache
def words_of(length):
    return "\n".join(word for word in every_word() if len(word) == length).upper()


@cache
def every_word():
    return words.starting_with("")


@pytest.mark.parametrize(("turns", "rack"), [(3, "RETAINS"), (20, "EELRST?"), (24, "IZ??")])
def test_the_generator_agrees_with_trying_every_word_in_the_list(turns, rack):
    board = random_board(turns, turns, bonus=True)

    def attempts():
        for line, start, length in product(lines(), range(SIZE), range(2, SIZE + 1)):
            span = line[start : start + length]
            gaps = [(n, square) for n, square in enumerate(span) if not board.taken(*square)]
            touches = any(
                board.taken(x + dx, y + dy) for x, y in span for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            )
            if len(span) == length and 1 <= len(gaps) <= len(rack) and touches:
                for word in re.findall(f"(?m)^{board.spell(span).upper()}$", spellable(length, line)):
                    if (Counter(word[n] for n, _ in gaps) - Counter(rack)).total() <= rack.count("?"):
                        yield [(*square, word[n]) for n, square in gaps]

    def spellable(length, line):
        return with_letters(length, rack.strip("?") + board.spell(line).upper().replace(".", ""))

    @cache
    def with_letters(length, letters):
        pattern = f"(?m)^[{letters}]*+(?:.[{letters}]*+){{0,{rack.count('?')}}}+$"
        return "\n".join(re.findall(pattern, words_of(length)))

    expected = legal(board, rack, attempts())
    assert len(expected) > 200
    assert_generator_finds(expected, board, rack)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [1, 3])
def test_bots_finish_a_game_within_their_vocabulary(level, seats):
    state = GAME.setup(tuple("abc"[:seats]), Options(bonus=True, blanks=True), seats, {})
    formed = []
    while state.turn:
        move = bot_move(state, level, state.turns)
        state = act(state, move.action)
        formed += state.history[-1].play.words if state.history[-1].play else ()
        assert 1000 < move.after < 1800
        assert state.turns < 100
    assert len(formed) > 15
    assert (
        max(map(words.commonness, formed))
        <= VOCABULARY[level]
        <= (words.RARE if level == "hard" else words.COMMON)
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rack", ["K", "KI"])
def test_a_bot_forms_no_crude_word_along_or_across_its_play(level, rack):
    state = deal(ann=rack, laid=spell("FUC", 3, 5), bag="")
    crude = [
        Lay(play.tiles)
        for play in found_on(state.board, rack)
        if words.CRUDE in map(words.commonness, judge(state.board, rack, play.tiles).words)
    ]
    assert Lay(max(found_on(state.board, rack)).tiles) in crude
    assert bot_move(state, level).action not in crude


def test_a_bot_with_no_play_exchanges_until_the_board_has_stalled():
    assert isinstance(bot_move(deal(ann="VVWWQCC"), "easy").action, Exchange)
    assert bot_move(deal(ann="VVWWQCC", idle=4), "easy").action == Pass()
    assert bot_move(deal(ann="VVWWQCC", bag=""), "hard").action == Pass()
    assert len(bot_move(deal(ann="VVWWQCC", bag="E"), "hard").action.letters) == 1
