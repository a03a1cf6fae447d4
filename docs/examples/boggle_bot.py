"""A Boggle player made of `huddle pipe`: python boggle_bot.py ROOM [OPTIONS]"""

import json
import sys
import time
from subprocess import PIPE, Popen

from games import words
from games.boggle.board import solve

huddle = Popen(["huddle", "pipe", *sys.argv[1:], "--name", "Wordsmith"], stdin=PIPE, stdout=PIPE)


def send(**action):
    huddle.stdin.write(json.dumps(action).encode() + b"\n")
    huddle.stdin.flush()


tried = set()
for line in huddle.stdout:
    room = json.loads(line)
    if room["event"] != "room":
        continue
    if room["phase"] != "playing":
        tried.clear()
        if not any(player["ready"] for player in room["players"] if player["id"] == room["me"]):
            send(type="ready")
    elif room["game"] == "boggle":
        dice = tuple(face.lower() for row in room["view"]["board"] for face in row)
        left = solve(dice).keys() - room["view"]["found"].keys() - tried
        if word := min(left, key=words.commonness, default=None):
            time.sleep(2)  # or nobody else would find anything
            tried.add(word)
            send(type="claim", word=word)
