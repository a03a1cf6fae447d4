"""Each way of installing Huddle gives a working one, away from the checkout. These download packages."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from games import registry
from tests.servers import ROOT

pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]

# Draws the lobby and each game with the installed fonts, words and screens.
DRAW = """
import logging, pathlib, sys, pygame, huddle
from games import registry
from huddle.app import App
from huddle.desktop.options import Options
from huddle.desktop.platform import Desktop
from huddle.desktop.store import Store
from huddle.room import actions

logging.basicConfig()
options = Options((), None, True, False, pathlib.Path("drawn"))
app = App(Desktop(options, Store(options), (1280, 720), True))
app.settings.name = "Zo\\xeb \\u5c0f\\U0001f389"
for number, game in enumerate(registry.KEYS):
    app.play_alone()
    app.frame([], 1000 * number)
    assert app.room.session.act(app.ui.hands[0].seat, actions.Start(game)) is None
    app.frame([], 1000 * number + 500)
    assert app.room.play and app.ui.written
print(pathlib.Path(huddle.__file__).parent)
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


@pytest.fixture
def scripts(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    return tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")


def deals_every_game(huddle, folder):
    script = "".join(f'{{"type":"start","game":"{game}"}}\n{{"type":"endRound"}}\n' for game in registry.KEYS)
    command = [*huddle, "pipe", "room", "--offline", "--no-lan", "--data-dir", folder / "data"]
    lines = [json.loads(line) for line in run(*command, input=script, cwd=folder).splitlines()]
    assert [line["game"] for line in lines if line["phase"] == "playing" and line["view"]] == [*registry.KEYS]


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_huddle_deals_and_draws_every_game(way, clone, scripts, tmp_path):
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    wanted = next(tmp_path.glob("*.whl")) if way == "wheel" else f"git+{clone.as_uri()}"
    run(scripts / "pip", "install", wanted)
    deals_every_game([scripts / "huddle"], tmp_path)
    installed = Path(run(scripts / "python", "-c", DRAW, cwd=tmp_path).splitlines()[-1]).parent
    assert installed.is_relative_to(tmp_path / "venv")
    shipped = run("git", "ls-files", "games", "huddle", "net", "sfx", cwd=clone).splitlines()
    assert [name for name in shipped if not (installed / name).exists()] == []


def test_main_py_needs_only_the_requirements(clone, scripts, tmp_path):
    run(scripts / "pip", "install", "-r", clone / "requirements.txt")
    deals_every_game([scripts / "python", clone / "main.py"], tmp_path)
