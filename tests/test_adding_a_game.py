"""Follows docs/adding-a-game.md in a copy of the sources."""

import re
import shutil
import subprocess
import sys

import pytest

from tests import pipes
from tests.servers import ROOT, huddle_relay

ON_SCREEN = """
from tests.party import Party
from tests.stand import Stand
from huddle.screens.room.lobby import GO

stand = Stand(Party("Ann"))
stand.click(("card", "twentyone"))
stand.click(GO)
stand.tick()
while stand.party.room.running:
    stand.wait(500)
    if stand.sees("Ann to count"):
        stand.click("+3")
stand.wait(3000)
assert stand.party.room.round.state.total == 21 and stand.sees("Play again"), stand.texts()
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("copy")
    for package in ("games", "huddle", "net", "sfx", "tests"):
        shutil.copytree(ROOT / package, root / package)
    shutil.copy(ROOT / "main.py", root)
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    for name, code in re.findall(r"`([\w/]+\.py)`:\n\n```\w*\n(.*?)```", page, re.DOTALL):
        path = root / name
        path.parent.mkdir(exist_ok=True)
        if path.exists():
            code = re.sub(r"(?m)^(?=[)}]$)", code, path.read_text("utf-8"), count=1)
        path.write_text(code, "utf-8")
    return root


def test_the_new_game_is_played_on_screen_against_a_bot(copy):
    done = subprocess.run([sys.executable, "-c", ON_SCREEN], cwd=copy, capture_output=True, timeout=120)
    assert done.returncode == 0 and b"Traceback" not in done.stderr, done.stderr.decode()


def test_the_new_game_has_a_network_spectators_and_a_change_of_host(copy, tmp_path, monkeypatch):
    monkeypatch.setattr(pipes, "HUDDLE", (sys.executable, copy / "main.py"))
    with huddle_relay() as servers, pipes.Pipes(servers, tmp_path) as room:
        ann, bo = room.join("Ann"), room.join("Bo")
        pipes.deal("twentyone", ann, bo)
        ann.send("count", by=3)
        bo.until(lambda line: line["view"]["total"] == 3)
        cy = room.join("Cy")
        assert cy.view["total"] == 3 and cy.me not in cy.room["seats"]
        ann.kill()
        bo.send("count", by=2)
        cy.until(lambda line: line["view"]["total"] == 5)
