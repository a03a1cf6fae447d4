import pytest

from games.scattergories.model import Done, Next, Submit, Vote
from huddle.input.intents import Button
from huddle.room import actions
from tests.audit import LONG_NAMES, audit
from tests.games.hands.scattergories import pen, write
from tests.games.tables import CATEGORIES, PAIR, crowded_page, in_review, seated, with_pads
from tests.means import MEANS, Keys
from tests.stand import Stand

TRIO = (*PAIR, "Cy")


def on_show(stand):
    return " ".join([*stand.texts(), *(t.label for t in stand.ui.targets)]).upper()


def sheet(stand):
    return stand.party.view(stand.seat).game.answers


def test_a_refused_word_stays_to_be_mended():
    stand = seated("scattergories")
    write(Keys(stand), "sunx")
    assert stand.sees("SUNX is not a word")
    assert "SUNX is not a word" in stand.platform.announced
    stand.key("BACKSPACE")
    assert not stand.sees("not a word")
    stand.key("RETURN")
    assert sheet(stand) == ("sun",)
    assert stand.platform.sounds[-1] == "success"


def test_a_word_that_the_host_refuses_later_comes_back():
    stand = seated("scattergories")
    stand.link.held = True
    write(Keys(stand), "sun")
    stand.party.do(stand.seat, Submit("sun"))
    stand.link.held = False
    stand.tick(2)
    assert stand.sees("You already have SUN")
    assert stand.target(pen(Keys(stand))).label.endswith("sun")


@pytest.mark.parametrize("tv", [False, True])
@pytest.mark.parametrize("options", [{}, CATEGORIES], ids=["words", "categories"])
def test_no_other_screen_shows_an_answer_before_the_reveal(options, tv):
    party = seated("scattergories", options, TRIO).party
    party.do(party.seats[0], Submit("sloth", 0 if options else None))
    assert "SLOTH" in on_show(settled(Stand(party, 0, (640, 360))))
    assert "SLOTH" not in on_show(settled(Stand(party, 1, (640, 360), tv=tv)))


def settled(stand):
    stand.wait(1000, step=500)
    return stand


@pytest.mark.parametrize("reduced", [False, True])
def test_the_words_go_up_and_then_the_duplicates_cancel_before_the_podium(reduced):
    stand = seated("scattergories", {"seconds": 5}, reduced_motion=reduced)
    ann, bo = stand.party.seats
    for seat, word in ((ann, "sun"), (ann, "sea"), (ann, "sky"), (bo, "sun")):
        stand.party.do(seat, Submit(word))
    stand.wait_for(lambda: stand.sees("Pencils down!"))
    assert "SUN" not in stand.texts()
    stand.wait_for(lambda: "SUN" in stand.texts())
    assert stand.sees("Pencils down!")
    assert "3" in stand.texts()
    stand.wait_for(lambda: stand.sees("2 words left standing"))
    stand.wait(400)
    assert "2" in stand.texts()
    assert "3" not in stand.texts()
    assert "1 duplicate cancelled" in stand.platform.announced
    stand.wait_for(lambda: stand.sees("Ann wins!"))
    assert stand.sees("Cancelled: 1 SUN")


@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
def test_categories_from_the_first_answer_to_the_results(kind):
    stand = seated("scattergories", {**CATEGORIES, "count": 2}, size=(390, 844))
    party, means = stand.party, kind(stand)
    ann, bo = party.seats
    for action in (Submit("sofa", 0), Submit("Sky", 1), Done()):
        party.do(bo, action)
    write(means, "sun", "sky")
    assert sheet(stand) == ("sun", "sky")
    means.shortcut(Button.ACTION, "Done")
    stand.wait_for(lambda: means.can_press("Vote down sofa"))
    means.press("Vote down sofa")
    for page, label in enumerate(("Next", "Finish")):
        party.do(bo, Next(page))
        stand.wait(1200, step=400)
        means.press(label)
        stand.tick()
    assert (party.room.phase, party.view().points) == ("results", {ann: 1, bo: 0})


def test_an_answer_counts_without_enter():
    stand = seated("scattergories", CATEGORIES)
    stand.type("sun")
    stand.key("DOWN")
    stand.type("sea")
    stand.wait(1500)
    assert sheet(stand) == ("sun", "sea", "")
    stand.click(("category", 2))
    stand.party.wait(59_600 - stand.party.now)
    stand.type("sky")
    stand.wait(500)
    assert (stand.room.game.phase, sheet(stand)) == ("review", ("sun", "sea", "sky"))


def test_a_refused_answer_is_kept_marked_and_holds_back_done():
    stand = seated("scattergories", CATEGORIES)
    stand.type("moon")
    stand.wait(1500)
    assert not stand.sees("must start")
    stand.key("F2")
    assert stand.sees("Answers must start with S")
    assert not stand.room.game.done
    stand.key("DOWN")
    assert stand.sees("Answers must start with S")
    assert stand.target(("category", 0)).label.endswith(": moon")
    stand.key("UP")
    assert stand.target(pen(Keys(stand))).label.endswith(": moon")


def test_an_answer_can_be_erased_and_done_taken_back():
    stand = seated("scattergories", CATEGORIES)
    write(Keys(stand), "so")
    stand.key("UP")
    stand.key("BACKSPACE")
    stand.key("BACKSPACE")
    stand.key("F2")
    assert (sheet(stand), stand.room.game.done) == (("", "", ""), (stand.seat,))
    stand.key("F2")
    assert not stand.room.game.done


def test_a_page_turns_its_answers_over_in_turn_and_then_judges_them():
    stand = in_review(["Sea lion", "sea-lion", "Sofa"], TRIO)
    assert stand.texts().count("?") == 3
    stand.key("RETURN")
    assert not stand.room.game.done
    stand.wait_for(lambda: stand.sees("Sea lion"), step=50)
    assert not stand.sees("Sofa")
    stand.wait_for(lambda: stand.sees("Sofa"), step=50)
    assert not stand.sees("Duplicate")
    stand.wait(1000)
    assert (stand.texts().count("Duplicate"), stand.texts().count("+1")) == (2, 1)
    assert any("Cy: Sofa, 1 point" in line for line in stand.platform.announced)


def test_votes_show_and_can_be_taken_back():
    stand = in_review(["Sun", "Sky", "Sofa"], TRIO)
    _, bo, cy = stand.party.seats
    stand.wait(2500, step=500)
    assert not Keys(stand).can_press("Vote down Sun")
    stand.click("Vote down Sofa")
    assert stand.sees("1/2")
    stand.party.do(bo, Vote(0, cy))
    stand.tick()
    assert stand.platform.announced[-1] == "Cy: Sofa, voted down"
    stand.click("Allow Sofa")
    assert stand.texts().count("+1") == 3


def test_a_second_press_on_next_is_no_vote():
    stand = in_review(["Sun", "Sky"])
    stand.wait(2500, step=500)
    for _ in range(2):
        stand.key("RETURN")
    assert stand.sees("Waiting for 1 more")
    assert not any(answer.against for answer in stand.room.game.revealed[0])


def test_the_pads_at_one_screen_write_at_once_on_one_sheet():
    stand, pads = with_pads(4, "scattergories", {"seconds": 60}, PAIR[:1])
    words = ("sun", "sea", "sky", "sun")
    for pad in pads:
        pad.press(pen(pad))
    for letters in zip(*words, strict=True):
        for pad, letter in zip(pads, letters, strict=True):
            pad.type(letter)
    for pad in pads:
        pad.submit()
    assert sheet(stand) == words[:3]
    assert stand.sees("You already have SUN")
    stand.party.wait(60_000)
    assert list(stand.party.view().points.values()) == [3] * 4


def test_team_mates_start_on_different_categories_and_pass_each_other():
    stand, (one, two) = with_pads(2, "scattergories", CATEGORIES, PAIR[:1])
    write(one, "sun", "sky")
    write(two, "sea")
    assert sheet(stand) == ("sun", "sea", "sky")


@pytest.mark.parametrize("options", [{}, CATEGORIES], ids=["words", "categories"])
def test_a_team_s_sheet_is_hidden_from_rivals_unless_a_member_peeks(options):
    stand, (one, two) = with_pads(2, "scattergories", options)
    write(one, "sloth", "mole" if options else "slothh")
    one.button(Button.BACK)
    assert stand.sees("look away")
    assert stand.sees("must start" if options else "is not a word")
    assert "SLOTH" not in on_show(stand)
    with two.peeking():
        assert "SLOTH" in on_show(stand)
    assert "SLOTH" not in on_show(stand)


def test_a_pause_keeps_what_is_typed():
    stand = seated("scattergories")
    stand.type("su")
    for action in (actions.Pause(), actions.Resume()):
        stand.party.do(stand.seat, action)
        stand.wait(300)
    stand.type("n")
    stand.key("RETURN")
    assert sheet(stand) == ("sun",)


def test_a_crowds_longest_answers_are_all_whole_on_a_tv():
    stand = crowded_page(LONG_NAMES)
    stand.frozen = True
    stand.dress((1920, 1080))
    audit(stand)
    assert all(stand.sees(answer.text) for answer in stand.room.game.revealed[-1])
    assert not [target for target in stand.ui.targets if target.label == "List"]


def test_a_teams_fields_stay_large_enough_beside_done_on_a_low_screen():
    stand, _ = with_pads(4, "scattergories", CATEGORIES)
    stand.dress((844, 390))
    heights = [target.box.h for target in stand.ui.targets if target.key[0] == "field"]
    assert len(heights) == 4 and min(heights) >= 44


def test_a_tv_shows_how_many_words_there_are_and_none_of_them():
    stand = seated("scattergories", names=("TV", "Ann", "Bo"), tv=True)
    for seat, word in zip(stand.party.seats[1:], ("sun", "sea"), strict=True):
        stand.party.do(seat, Submit(word))
    stand.tick(2)
    assert stand.sees("2 words so far") and not stand.sees("SUN")
