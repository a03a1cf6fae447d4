"""Awards come from what was really played."""

import pytest

from games import registry, words
from games.boggle.rules import State
from huddle.room import actions
from tests.games.scripts import scattergories
from tests.huddle.room.helpers import finish, words_on_the_board
from tests.party import Party


def awards(party):
    return {feat.title: (party.room.players[feat.seat].name, feat.story) for feat in party.view().awards}


def claim(party, seat, *found):
    for word in found:
        party.do(seat, {"type": "claim", "word": word})


@pytest.mark.parametrize("key", registry.KEYS)
def test_every_game_can_give_an_award_and_none_for_doing_nothing(key):
    party = Party("Ann", "Bo")
    party.start(key)
    finish(party)
    assert not awards(party)
    for seed in range(4):
        party.start(key)
        party.play(seed=seed)
        if awards(party):
            return
    raise AssertionError("four rounds gave no award")


def test_a_record_stands_until_it_is_beaten_and_shows_only_after_the_round():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    for seat, count, holder in ((ann, 4, "Ann"), (bo, 4, "Ann"), (bo, 5, "Bo")):
        before = awards(party)
        party.start("boggle")
        claim(party, seat, *words_on_the_board(party)[-count:])
        assert awards(party) == before
        finish(party)
        assert awards(party)["Word hunter"] == (holder, f"Found {count} words on one Boggle board")


def test_bots_win_no_awards_and_everyone_gets_one_before_anyone_gets_two():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.do(ann, actions.AddBot())
    party.start("boggle")
    longest, second, *rest = words_on_the_board(party)
    claim(party, "bot-1", longest, *rest[:6])
    claim(party, ann, second, *rest[-2:])
    for _ in range(5):
        party.do(bo, actions.Chat("hurry up"))
    finish(party)
    assert list(awards(party).items()) == [
        ("Wordsmith", ("Ann", f"Found {second.upper()} in Boggle")),
        ("Chatterbox", ("Bo", "Sent 5 messages")),
        ("Word hunter", ("Ann", "Found 3 words on one Boggle board")),
    ]


def test_no_award_repeats_a_crude_word():
    crude = next(w for w in words.starting_with("sh") if len(w) > 4 and words.commonness(w) == words.CRUDE)
    assert not list(registry.game("boggle").feats(State((), 0, {crude: "ann"}, {"ann": 2})))


def test_fools_mate():
    party = Party("Ann", "Bo")
    party.start("chess")
    for seat, move in zip(party.seats * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
        party.do(seat, {"type": "chessMove", "from": move[:2], "to": move[2:]})
    assert awards(party) == {"Swift mate": ("Bo", "Gave checkmate in 2 moves")}


def test_the_quickest_guess_and_the_clearest_drawing():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    party.start("sketchit")
    party.wait(2000)
    party.do(ann, {"type": "sketchPick", "index": 0})
    for seat in (cy, bo):
        party.wait(3400)
        party.do(seat, {"type": "sketchGuess", "text": party.view(ann).game.word})
    finish(party)
    assert awards(party) == {
        "Mind reader": ("Cy", "Guessed a drawing in 3.4 s"),
        "Old master": ("Ann", "Drew 2 right guesses in one game"),
    }


def test_unique_and_cancelled_answers():
    party = Party("Ann", "Bo")
    party.start("scattergories")
    pool = scattergories.common_words(party.view().game.letter)
    for seat, given in zip(party.seats, (pool[:2], pool[:5]), strict=True):
        for word in given:
            party.do(seat, {"type": "sgSubmit", "word": word})
    finish(party)
    assert awards(party) == {
        "Great minds": ("Ann", "Had 2 answers cancel out in one round"),
        "One of a kind": ("Bo", "Gave 3 answers that nobody else did"),
    }


def test_the_biggest_play_is_remembered_to_the_end_of_a_long_game():
    party, plays = Party("Ann", "Bo"), []
    party.start("tiles")
    while party.room.running:
        party.play(1, seed=len(plays))
        plays += [
            (turn.play.points if turn.play else 0, turn.seat) for turn in party.view().game.history[-1:]
        ] or [(0, "")]
    (feat,) = party.view().awards
    assert (feat.merit, feat.seat) in plays and feat.merit == max(plays)[0]


def test_lies_caught():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.start("bluff")
    while party.room.running:
        card = party.view(ann).game.hand[0]
        party.do(ann, {"type": "playCard", "card": card, "claim": 2 if card > 2 else 3})
        party.do(bo, {"type": "challenge"})
    assert awards(party) == {
        "Lie detector": ("Bo", "Caught 3 lies in one game"),
        "Pinocchio": ("Ann", "Was caught lying 3 times in one game"),
    }
