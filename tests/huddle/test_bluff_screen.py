import pytest

from games.bluff.model import ACE, BELIEFS, REVEAL_MS, Believe, Challenge, PlayCard
from huddle.input.intents import Button
from huddle.screens.bluff import cards
from huddle.screens.bluff.scene import FLIP_AT, HIT_AT, VERDICT_AT
from tests.games.hands.bluff import claim
from tests.games.tables import CARDS, PAIR, seated, with_pads
from tests.means import MEANS, Mouse
from tests.stand import Stand


@pytest.fixture
def faces(monkeypatch):
    """The values of the cards that a stand's next frame draws face up."""
    drawn, draw = [], cards._card
    monkeypatch.setattr(cards, "_card", lambda value, *rest: drawn.append(value) or draw(value, *rest))

    def look(stand):
        drawn.clear()
        stand.ui.motion.wake_in()
        stand.tick(ms=1)
        return tuple(filter(None, drawn))

    return look


def state(stand):
    stand.tick()
    return stand.party.room.round.state


def moves(stand, *actions):
    for action in actions:
        stand.party.do(stand.party.view().game.turn, action)
    stand.tick()


@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
def test_a_lie_by_each_means(kind):
    stand = seated("bluff")
    claim(kind(stand), 1, 12)
    assert (state(stand).face_down, state(stand).claim) == (5, 12)
    assert stand.sees("It’s a queen")


def test_enter_twice_tells_the_truth_and_escape_puts_the_card_back():
    stand = seated("bluff")
    for key in ("RETURN", "ESCAPE", "RIGHT", "RETURN", "RETURN"):
        stand.key(key)
    assert (state(stand).face_down, state(stand).claim) == (5, 5)


def test_typing_plays_believes_and_challenges():
    stand = seated("bluff", index=1)
    moves(stand, PlayCard(2, 2))
    stand.type("b5t")
    assert (state(stand).face_down, state(stand).claim) == (5, 10)
    moves(stand, Believe(), PlayCard(13, 13))
    stand.type("c")
    assert state(stand).battles[0].challenger == stand.seat


def test_a_claim_that_is_too_low_is_refused_and_the_card_stays_picked():
    stand = seated("bluff", index=1)
    moves(stand, PlayCard(9, 9), Believe())
    before = state(stand)
    stand.type("55")
    assert stand.sees("Claim a 10 or better")
    assert stand.sees("you will have to lie")
    assert state(stand) == before
    assert not Mouse(stand).can_press(("claim", 9))
    stand.click(("claim", 10))
    assert state(stand).face_down == 5


def test_a_card_not_in_hand_or_a_play_out_of_turn_changes_nothing():
    stand = seated("bluff")
    before = state(stand)
    stand.type("33")
    waiting = Stand(stand.party, 1, (640, 360))
    waiting.wait(500)
    waiting.type("55bc")
    assert not Mouse(waiting).can_press(("card", 0))
    assert state(stand) == state(waiting) == before


def test_with_no_belief_left_only_the_challenge_is_offered():
    stand = seated("bluff", index=1)
    for card in CARDS[:BELIEFS]:
        moves(stand, *[PlayCard(card, ACE), Believe()] * 2)
    moves(stand, PlayCard(ACE, ACE))
    assert stand.sees("No belief left")
    stand.key("RETURN")
    assert state(stand).battles[0].stakes == 2 * BELIEFS + 1


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize(("card", "verdict", "loser"), [(2, "A lie!", "Ann"), (9, "True!", "Bo")])
def test_the_reveal_is_a_pause_a_flip_and_a_hit(faces, card, verdict, loser, reduced):
    stand = seated("bluff", reduced_motion=reduced)
    moves(stand, PlayCard(card, 9))
    stand.platform.sounds.clear()
    moves(stand, Challenge())
    stand.wait(FLIP_AT - 150, step=50)
    assert stand.sees("Challenge!")
    assert faces(stand) == ()
    assert not stand.sees("lost")
    assert stand.platform.sounds[-3:] == ["tick"] * 3
    stand.wait(VERDICT_AT - FLIP_AT + 300, step=50)
    assert stand.sees(verdict)
    assert faces(stand) == (card,)
    assert not {"hit", "turn"} & {*stand.platform.sounds}
    stand.wait(HIT_AT - VERDICT_AT, step=50)
    assert stand.platform.sounds[-2:] == ["reveal", "hit"]
    assert stand.platform.announced[-1] == f"{loser} loses 1 HP"
    stand.wait(REVEAL_MS - HIT_AT + 500)
    assert faces(stand) == (card, *stand.room.game.hand)
    assert ("turn" in stand.platform.sounds) == (loser == "Ann")


def test_health_falls_at_the_hit_and_not_before():
    stand = seated("bluff", {"hp": 9}, (*PAIR, "Cy"), size=(360, 640))
    moves(stand, PlayCard(2, 9), Challenge())
    stand.wait(HIT_AT - 200)
    assert "8" not in stand.texts()
    stand.wait(300)
    assert "8" in stand.texts()


def test_the_last_reveal_is_seen_before_the_results():
    stand = seated("bluff", {"hp": 1})
    moves(stand, PlayCard(2, 9), Challenge())
    stand.wait(REVEAL_MS - 200)
    assert stand.sees("Ann is out!")
    assert "end" not in stand.platform.sounds
    stand.wait(1200)
    assert stand.platform.sounds.count("end") == 1
    assert stand.sees("Bo wins!")
    assert stand.sees("Bluffed a 9")


def test_a_latecomer_sees_no_hand_and_no_old_reveal(faces):
    stand = seated("bluff")
    moves(stand, PlayCard(2, 9), Challenge())
    stand.party.seats.append(stand.party.join("Cy"))
    late = Stand(stand.party, 2, (390, 844))
    assert late.sees("Ann leads")
    assert faces(late) == ()


def test_on_a_shared_screen_a_hand_shows_only_while_its_owner_peeks(faces):
    stand, (one, two) = with_pads(2, "bluff", names=PAIR[:1])
    assert stand.sees("look away")
    assert faces(stand) == ()
    with one.peeking():
        assert faces(stand) == CARDS
        one.press(("card", 2))
    assert faces(stand) == ()
    assert stand.ui.focused(one.hand).key == ("claim", 2)
    assert not any("truth" in text for text in (*stand.texts(), *(t.label for t in stand.ui.targets)))
    two.button(Button.CONFIRM)
    assert state(stand).claim is None
    one.press(("claim", 9))
    stand.wait(300)
    with one.peeking():
        assert faces(stand) == (2, 5, 13, ACE)
    one.button(Button.ACTION)
    assert not state(stand).battles
    two.button(Button.ACTION)
    assert state(stand).battles[0].card == 9


def test_a_click_uncovers_a_hand_on_the_tv_only_until_the_card_is_played(faces):
    stand = seated("bluff")
    stand.app.tv = True
    mouse = Mouse(stand)
    assert faces(stand) == ()
    with mouse.peeking():
        assert faces(stand) == CARDS
        claim(mouse, 0, 7)
    stand.wait(500)
    assert faces(stand) == ()
