"""Real windows, real mouse and key events, and real processes meeting through `huddle relay`."""

import json

import pygame
import pytest

from games import words
from games.boggle.board import solve
from huddle.screens.room.lobby import GO
from tests.desk import Desk
from tests.pipes import Pipes
from tests.servers import huddle_relay

pytestmark = pytest.mark.window


def on_board(view):
    """Words and their paths, the commonest first."""
    found = solve(tuple(face.lower() for row in view["board"] for face in row))
    return sorted(found.items(), key=lambda item: words.commonness(item[0]))


def end_round(desk):
    desk.click("Menu")
    desk.click("End the round")
    desk.click("End it")


def test_two_windows_and_a_pipe_play_boggle_and_play_again(tmp_path):
    with (
        huddle_relay() as servers,
        Pipes(servers, tmp_path) as pipes,
        Desk(tmp_path / "ann", servers=servers) as ann,
        Desk(tmp_path / "bo", "--size", "420x700", servers=servers) as bo,
    ):
        ann.type("Ann")
        ann.click("Host a party")
        code = ann.until(lambda: ann.room["code"])
        bo.type("Bo")
        bo.click(("field", "Room code"))
        bo.type(code.lower().replace(" ", "-"))
        bo.key("Return")
        cy = pipes.join("Cy", code)
        cy.until(lambda room: {player["name"] for player in room["players"]} == {"Ann", "Bo", "Cy"})

        cy.send("chat", text="<b>hello</b>")
        ann.click("Chat")
        ann.until("<b>hello</b>")
        ann.type("hi Cy")
        ann.key("Return", "Escape")
        cy.until(lambda room: [line["text"] for line in room["chat"]] == ["<b>hello</b>", "hi Cy"])

        cy.send("ready")
        bo.click(GO)
        cy.until(lambda room: sum(player["ready"] for player in room["players"]) == 2)
        ann.deal("boggle")
        bo.until(lambda: bo.room["phase"] == "playing")
        first = cy.until(lambda room: room["phase"] == "playing")["view"]
        assert ann.view["board"] == bo.view["board"] == first["board"]

        (swiped, path), (typed, _), (piped, _), (late, _), *_ = on_board(first)
        ann.drag(*[("die", die) for die in path])
        bo.type(typed)
        bo.key("Return")
        cy.send("claim", word=piped)
        found = {swiped: ann.room["me"], typed: bo.room["me"], piped: cy.me}
        cy.until(lambda room: room["view"]["found"] == found)
        bo.type(swiped)
        bo.key("Return")
        bo.until("Ann found that first")

        di = pipes.join("Di", code)
        assert (di.room["phase"], di.view["board"], di.view["found"]) == ("playing", first["board"], found)
        di.send("claim", word=late)
        ann.until(lambda: late in ann.view["found"])

        end_round(ann)
        final = cy.until(lambda room: room["phase"] == "results")["view"]
        scores = {player["id"]: player["score"] for player in cy.room["players"]}
        assert scores == final["points"] and all(scores.values()) and len(scores) == 4
        for desk in (ann, bo):
            desk.until(lambda desk=desk: desk.view == final)
            desk.until("Play again")

        for pipe in (cy, di):
            pipe.send("ready")
        bo.click("again")
        ann.click("again")
        cy.until(lambda room: all(player["ready"] for player in room["players"]))
        bo.click("again")
        second = cy.until(lambda room: room["phase"] == "playing")
        assert second["view"]["board"] != first["board"] and second["view"]["found"] == {}
        assert {player["id"]: player["score"] for player in second["players"]} == scores
        ann.until(lambda: ann.view["board"] == second["view"]["board"])


def test_a_killed_window_comes_back_to_its_round_until_it_leaves(tmp_path):
    with huddle_relay() as servers, Desk(tmp_path, "kites", "--name", "Ann", servers=servers) as desk:
        desk.deal("boggle")
        word = on_board(desk.view)[0][0]
        desk.type(word)
        desk.key("Return")
        desk.until(lambda: f'"{word}"' in (tmp_path / "data/player-1.room").read_text())
        before = desk.room
        desk.process.kill()
        desk.process.wait()

        desk.launch()
        desk.click("Continue")
        desk.until(lambda: desk.room["view"]["found"] == {word: before["me"]})
        assert (desk.room["me"], desk.room["points"]) == (before["me"], before["points"])

        desk.click("Menu")
        desk.click("Leave the room")
        desk.click("Leave")
        desk.until("Host a party")
        desk.process.terminate()
        assert desk.process.wait() == 0
        assert not (tmp_path / "data/player-1.room").exists()
        desk.launch()
        desk.until("Host a party")
        assert desk.sees("Ann")


def test_with_no_server_the_player_has_a_room_and_is_told(tmp_path):
    with huddle_relay() as servers:
        pass
    with Desk(tmp_path, servers=servers) as desk:
        desk.click("Host a party")
        desk.until("You are offline")
        desk.deal("boggle")


@pytest.mark.parametrize(("screen", "scale"), [((2880, 1620), "1.5"), ((3840, 2160), "2")])
def test_fullscreen_fills_a_scaled_display_pixel_for_pixel(tmp_path, screen, scale):
    with Desk(tmp_path, screen=screen, env={"GDK_SCALE": scale, "QT_SCALE_FACTOR": scale}) as desk:
        assert (desk.shown["size"], desk.shown["position"]) == (list(screen), [0, 0])
        desk.click("Settings")
        desk.until("Volume")
        for corner in (
            (1.0, 1.0),
            (screen[0] - 2.0, 1.0),
            (1.0, screen[1] - 2.0),
            (screen[0] - 2.0, screen[1] - 2.0),
        ):
            desk.click(corner)  # outside the dialog, which closes it
            desk.until(lambda: not desk.sees("Volume"))
            desk.click("Settings")
            desk.until("Volume")


def test_the_display_is_sent_every_part_that_changes(tmp_path):
    def picture():
        desk.shot(tmp_path / "shot.png")
        return pygame.image.tobytes(pygame.image.load(tmp_path / "shot.png"), "RGB")

    def settled():
        return desk.until(lambda: (seen := picture()) == picture() and seen)

    with Desk(tmp_path, "--name", "Ann") as desk:
        desk.click("Settings")
        desk.until("Volume")
        desk.key("Down", "Down", "Down")
        patched = settled()
        # A window that is shown again is painted and sent whole.
        desk.xdo("search", "--onlyvisible", "--class", ".", "windowunmap", "--sync", "windowmap", "--sync")
        desk.until(lambda: picture() == patched)


def test_f11_and_alt_enter_switch_fullscreen_and_only_that_is_remembered(tmp_path):
    def saved():
        return json.loads((tmp_path / "data/player-1.json").read_text())["settings"]

    with Desk(tmp_path, "--size", "800x600", "--name", "Ann") as desk:
        assert desk.shown["size"] == [800, 600]
        assert desk.until(lambda: saved()["name"] and saved())["fullscreen"]
        desk.key("F11")
        desk.until(lambda: desk.shown["size"] == [1280, 720])
        desk.focus()
        desk.key("alt+Return")
        desk.until(lambda: desk.shown["size"] == [800, 600] and not saved()["fullscreen"])
        desk.xdo("search", "--onlyvisible", "--class", ".", "windowsize", 400, 700)
        desk.until(lambda: desk.shown["size"] == [400, 700])
