"""Scattergories and Bluff War to their results in a real window, with real mouse and key events."""

import pytest

from tests.desk import Desk
from tests.games.scripts.scattergories import common_words

pytestmark = pytest.mark.window


def test_scattergories_with_categories_from_a_file(tmp_path):
    (tmp_path / "ours.csv").write_text("In Zoë’s bag;Our teachers\r\n", "utf-16")
    with Desk(tmp_path) as desk:
        desk.click("Play alone")
        desk.click(("card", "scattergories"))
        for name in ("Options", "categories", "ours.csv"):
            desk.click(name)
        desk.until("2 read from ours.csv In Zoë’s bag Our teachers")
        desk.click("Use this list")
        desk.click("Done")
        desk.deal("scattergories")
        words = common_words(desk.view["letter"])[:2]
        for word in words:
            desk.type(word)
            desk.key("Return")
        desk.until(lambda: desk.view["answers"] == words)
        desk.key("F2")
        for word, label in zip(words, ("Next", "Finish"), strict=True):
            desk.until(lambda: desk.sees(word) and desk.sees("+1"))  # noqa: B023
            desk.click(label)
        desk.until("Play again")
        assert desk.room["points"] == {desk.room["me"]: 2}
        assert desk.sees("In Zoë’s bag")


def test_bluff_war_against_a_bot(tmp_path):
    with Desk(tmp_path) as desk:
        desk.play_alone("bluff")
        prompts = ("Pick a card", "Believe ·", "No belief left", "Play again")
        while desk.until(lambda: any(map(desk.sees, prompts))) and desk.room["phase"] == "playing":
            before = desk.view
            if before["phase"] == "play":
                desk.click(("card", 0))
                desk.click(("claim", 14))
            else:
                desk.key("b" if before["stakes"] < 3 else "c")
            desk.until(lambda: desk.view != before)  # noqa: B023
        assert desk.sees("Last one standing")
        me = desk.room["me"]
        ours = [claim for battle in desk.view["battles"] for claim in battle["claims"] if claim["seat"] == me]
        assert {claim["value"] for claim in ours} == {14}
