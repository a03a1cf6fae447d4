"""Word Tiles and SketchIt in a real window, with real mouse and key events, beside a `huddle pipe` player."""

import math
from contextlib import contextmanager

import pygame
import pytest

from games.tiles.moves import plays
from games.tiles.rules import View
from huddle.screens.room.lobby import GO
from huddle.screens.sketchit.paper import INKS
from net.schema import structure
from tests.desk import Desk
from tests.pipes import Pipes
from tests.servers import huddle_relay

pytestmark = pytest.mark.window


@contextmanager
def duel(folder, game, **options):
    """The window is a guest."""
    with huddle_relay() as servers, Pipes(servers, folder) as pipes:
        pipe = pipes.join("Bo", "two at the table")
        with Desk(folder / "ann", "two at the table", "--name", "Ann", servers=servers) as desk:
            desk.click(GO)
            pipe.send("ready")
            pipe.until(lambda room: sum(player["ready"] for player in room["players"]) == 2)
            pipe.send("start", game=game, options=options)
            pipe.until(lambda room: room["phase"] == "playing")
            desk.until(lambda: desk.room["phase"] == "playing")
            yield desk, pipe


def my_turn(desk, pipe):
    """The other player passes."""
    if pipe.view["turn"] == pipe.me:
        pipe.send("wtPass")
    pipe.until(lambda room: room["view"]["turn"] != pipe.me)
    desk.until(lambda: desk.view["turns"] == pipe.view["turns"])
    view = structure(desk.view, View)
    found = [play.tiles for batch in plays(view.position, "".join(view.rack)) for play in batch]
    return view, max(found, key=len, default=())


def test_word_tiles_by_dragging_and_typing(tmp_path):
    with duel(tmp_path, "tiles") as (desk, pipe):
        for dragging in (True, False):
            view, tiles = my_turn(desk, pipe)
            while not tiles:  # the deal is random
                desk.click("Swap")
                desk.type("".join(view.rack))
                desk.click("commit")
                pipe.until(lambda room: room["view"]["turn"] == pipe.me)
                view, tiles = my_turn(desk, pipe)
            board = list(view.position.after(tiles).rows)
            if dragging:
                rack = list(view.rack)
                for x, y, letter in tiles:
                    slot = rack.index(letter)
                    rack[slot] = None
                    desk.drag(("slot", slot), ("square", x, y))
                desk.click("commit")
            else:
                (left, top, _), (right, bottom, _) = tiles[0], tiles[-1]
                word = "".join(row[left : right + 1] for row in board[top : bottom + 1])
                desk.click(("square", left, top))
                desk.type(" " * (top != bottom) + word)
                desk.key("Return")
            pipe.until(lambda room, board=board: room["view"]["board"] == board)
        for _ in range(2):
            view, _ = my_turn(desk, pipe)
            desk.click("Pass")
            desk.click("Pass turn")
            pipe.until(lambda room, view=view: room["view"]["turns"] > view.turns)
        desk.until("Play again")
        assert desk.view["result"]["reason"] == "everyone passed twice"
        assert desk.view["points"] == pipe.view["points"]


def test_sketchit_by_drawing_and_guessing(tmp_path):
    with duel(tmp_path, "sketchit", words=["ice cream"], seconds=600) as (desk, pipe):
        for number in (1, 2):
            pipe.until(lambda room, number=number: room["view"]["number"] == number)
            if pipe.view["drawer"] == pipe.me:
                pipe.send("sketchPick", index=0)
                pipe.send("sketchStroke", id=0, color=5, width=40, pts=[[100, 100], [900, 900]])
                desk.until("(3, 5 letters)")
                desk.type("icecream")
                desk.key("Return")
                desk.until("Everyone got it!")
                continue
            desk.click(("choice", 0))
            desk.click("Red")
            x, y, w, h = desk.box("Canvas")
            desk.drag(*[(x + w * n / 30, y + h * (0.5 + math.sin(n / 2.4) / 4)) for n in range(3, 28)])
            pipe.until(
                lambda room: room["view"]["strokes"] and room["view"]["strokes"][0]["pts"][-1][0] > 880
            )
            desk.shot(tmp_path / "ink.png")
            sheet = pygame.surfarray.array3d(pygame.image.load(tmp_path / "ink.png").subsurface(x, y, w, h))
            assert (sheet == INKS["Red"]).all(axis=2).sum() > 1000
            assert pipe.view["word"] is None
            pipe.send("sketchGuess", text="Ice-Cream")
            desk.until("Everyone got it!")
        desk.until("Play again")
        assert desk.view["points"] == pipe.view["points"] and all(desk.view["points"].values())
        desk.click("Save as PNG")
        desk.until("sketchit-1.png")
        (saved,) = desk.folder.rglob("sketchit-1.png")
        assert pygame.image.load(saved).size == (1000, 1000)
