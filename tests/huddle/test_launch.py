import subprocess
import sys

from tests.servers import ROOT

UNTIL_THE_FIRST_FRAME = """
import os, sys
from huddle import cli
from huddle.commands import play

def first_frame(app, store):
    app.frame([], 0)
    assert "Host a party" in [line.text for line in app.ui.written]
    print(*sys.modules)

play._loop = first_frame
cli.main(sys.argv[1:])
"""
SLOW = {"numpy", "aiohttp", "cryptography", "zeroconf", "pygame_gui", "chess", "ssl", "huddle.room.state"}


def test_the_home_screen_waits_for_no_slow_import(tmp_path):
    command = [sys.executable, "-c", UNTIL_THE_FIRST_FRAME, "--offline", "--no-lan", "--data-dir", tmp_path]
    loaded = set(subprocess.check_output(command, cwd=ROOT, text=True, timeout=60).split())
    assert "huddle.screens.home" in loaded and not loaded & SLOW
