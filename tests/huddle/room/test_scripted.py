"""Party night and TV mode, in real processes."""

import pytest

from tests.desk import Desk
from tests.pipes import Pipes, together
from tests.servers import huddle_relay


def test_a_vote_a_playlist_reactions_and_awards(tmp_path):
    with huddle_relay() as servers, Pipes(servers, tmp_path) as pipes:
        ann, bo = pipes.join("Ann"), pipes.join("Bo")
        together(ann, bo)
        bo.send("vote", game="go")
        ann.until(lambda room: room["votes"] == {bo.me: "go"} and room["game"] == "go")
        bo.send("playlist", games=["chess", "bluff"])
        bo.send("ready")
        ann.until(lambda room: room["playlist"] == ["chess", "bluff"])
        ann.send("start")
        for pipe, move in zip((ann, bo) * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
            pipe.until(lambda room: room["view"].get("turn") == room["me"])
            pipe.send("chessMove", **{"from": move[:2], "to": move[2:]})
            pipe.until(lambda room: room["view"]["turn"] != room["me"])
        ann.until(lambda room: (room["phase"], room["game"], room["next"]) == ("results", "chess", "bluff"))
        ann.send("react", emoji="cry")
        ann.send("endNight")
        room = bo.until(lambda room: room["finale"])
        assert room["reactions"] == [{"number": 1, "seat": ann.me, "emoji": "cry"}]
        assert room["awards"] == [
            {"title": "Swift mate", "seat": bo.me, "story": "Gave checkmate in 2 moves"}
        ]
        assert [player["night"] for player in room["players"]] == [0, 3]
        bo.send("newNight")
        assert bo.rejected()["message"] == "Only Ann can do that"


@pytest.mark.window
def test_a_tv_opens_a_room_by_itself_and_takes_no_seat(tmp_path):
    with (
        huddle_relay() as servers,
        Pipes(servers, tmp_path) as pipes,
        Desk(tmp_path / "tv", "--tv", servers=servers) as tv,
    ):
        tv.until("Nobody yet")
        ann = pipes.join("Ann", tv.room["code"])
        ann.until(lambda room: room["devices"] == 2 and [p["name"] for p in room["players"]] == ["Ann"])
        ann.send("start", game="boggle")
        tv.until(lambda: tv.room["phase"] == "playing")
        tv.until("Join: " + tv.room["code"].upper())
