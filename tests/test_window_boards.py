"""Chess and Go to their results in a real window, with real mouse and key events."""

import chess.pgn
import pytest

from tests.desk import Desk
from tests.games.duels import point, square

pytestmark = pytest.mark.window


def saved(desk, label, pattern):
    desk.until("Play again")
    desk.click(label)
    desk.until("Saved")
    return next(desk.folder.rglob(pattern))


def test_chess(tmp_path):
    with Desk(tmp_path) as desk:
        desk.play_alone("chess")
        desk.drag(square("f2"), square("f3"))
        desk.click(square("e7"))
        desk.click(square("e5"))
        desk.until(lambda: desk.view["moves"] == ["f3", "e5"])
        desk.type("g2g4d8")
        desk.key(*["Right", "Down"] * 4, "Return")
        with saved(desk, "Save PGN", "*.pgn").open(encoding="utf-8") as file:
            assert chess.pgn.read_game(file).end().san() == "Qh4#"
        assert desk.sees("Checkmate")


def test_go(tmp_path):
    with Desk(tmp_path) as desk:
        desk.play_alone("go")
        desk.click(point("A8"))
        desk.click(point("A9"))
        desk.type("b8")
        desk.key("Up", "Return")
        desk.until(lambda: desk.view["captures"]["B"] == 1)
        desk.click("Pass")
        desk.key("F2")
        desk.click("Accept")
        assert "RE[B+73.5]" in saved(desk, "Save SGF", "*.sgf").read_text("utf-8")
        assert desk.sees("73.5 points ahead")
