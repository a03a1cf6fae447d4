"""Real processes are killed, frozen and restarted in the middle of a game."""

import json
import signal
import sys
import time
from itertools import permutations

import pytest

from games import words
from tests.pipes import PATIENCE, Pipes, deal, together
from tests.servers import huddle_relay


@pytest.fixture
def servers():
    with huddle_relay() as made:
        yield made


@pytest.fixture
def party(servers, tmp_path):
    """Three players at Word Tiles, one word in. Ann hosts."""
    with Pipes(servers, tmp_path) as pipes:
        players = [pipes.join("Ann"), pipes.start("Bo"), pipes.start("Cy")]
        deal("tiles", *players)
        while not any(players[0].view["points"].values()):
            take_turn(players)
        assert players[0].room["hosting"] and players[0].room["phase"] == "playing"
        yield pipes, *players


def take_turn(players):
    """Whoever must act opens with a word if they can, or else passes. All see it."""
    mover = next(pipe for pipe in players if pipe.view["turn"] == pipe.me)
    middle, rack = len(mover.view["board"]) // 2, "".join(mover.view["rack"]).lower()
    tries = ("".join(letters) for size in (2, 3, 4) for letters in permutations(rack, size))
    if mover.view["board"][middle][middle] == "." and (word := next(filter(words.is_word, tries), None)):
        mover.send("wtMove", tiles=[[middle + x, middle, letter] for x, letter in enumerate(word)])
    else:
        mover.send("wtPass")
    for pipe in players:
        pipe.until(lambda room: room["view"]["turn"] != mover.me)


def stake(pipe):
    """All that a player would be sorry to lose."""
    room = pipe.room
    scores = {player["id"]: player["score"] for player in room["players"]}
    return (
        room["me"],
        room["phase"],
        scores,
        [room["view"][key] for key in ("rack", "board", "points", "turn")],
    )


def said(room):
    return [line["text"] for line in room["chat"]]


def talk(*players):
    """Each sends some lines without waiting. All get every one of them, once and in order."""
    before = players[0].room["chat_length"]
    lines = {pipe: [f"{before} {index} {n}" for n in range(3)] for index, pipe in enumerate(players)}
    for pipe, own in lines.items():
        for text in own:
            pipe.send("chat", text=text)
    for pipe in players:
        heard = said(pipe.until(lambda room: all(own[-1] in said(room) for own in lines.values())))
        assert [[text for text in heard if text in own] for own in lines.values()] == list(lines.values())
        assert not pipe.rejections


def test_a_killed_host_is_replaced_and_comes_back_to_its_hand_and_score(party):
    pipes, ann, bo, cy = party
    before = [stake(pipe) for pipe in (ann, bo, cy)]
    ann.kill()
    talk(bo, cy)
    assert bo.room["hosting"] != cy.room["hosting"]
    ann = pipes.start("Ann")
    together(ann, bo, cy)
    assert [stake(pipe) for pipe in (ann, bo, cy)] == before
    assert not ann.room["hosting"] and len(ann.room["players"]) == 3
    take_turn((ann, bo, cy))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
def test_a_frozen_host_is_replaced_and_thaws_as_a_guest(party):
    _, ann, bo, cy = party
    before = [stake(pipe) for pipe in (ann, bo, cy)]
    ann.process.send_signal(signal.SIGSTOP)
    talk(bo, cy)
    assert bo.room["hosting"] != cy.room["hosting"]
    missed = said(bo.room)
    ann.process.send_signal(signal.SIGCONT)
    ann.until(lambda room: said(room) == missed and not room["hosting"])
    together(ann, bo, cy)
    assert [stake(pipe) for pipe in (ann, bo, cy)] == before
    talk(ann, bo, cy)
    take_turn((ann, bo, cy))


def test_a_restarted_relay_costs_nothing(party, servers):
    pipes, *players = party
    before = [stake(pipe) for pipe in players]
    servers.process.kill()
    servers.process.wait()
    for pipe in players:
        pipe.until(lambda room: room["status"] == "reconnecting")
    players[1].send("chat", text="typed in the dark")
    with huddle_relay(servers.port):
        for pipe in players:
            pipe.until(lambda room: room["status"] == "connected" and said(room) == ["typed in the dark"])
        together(*players)
        assert [stake(pipe) for pipe in players] == before
        take_turn(players)
        together(*players, pipes.start("Dee"))  # the new relay started with no record of the room


def test_a_killed_guest_comes_back_to_its_hand_and_score(party):
    pipes, ann, bo, cy = party
    before = stake(bo)
    bo.kill()
    ann.until(lambda room: not all(player["connected"] for player in room["players"]))
    bo = pipes.start("Bo")
    together(ann, bo, cy)
    assert stake(bo) == before
    talk(ann, bo, cy)


def await_saved(folder, text):
    deadline = time.monotonic() + PATIENCE
    while not any(json.dumps(text) in path.read_text() for path in folder.glob("*.room")):
        assert time.monotonic() < deadline, "the room was never saved"
        time.sleep(0.05)


def test_when_every_device_is_killed_the_latest_copy_returns_paused(party):
    pipes, ann, bo, cy = party
    before = [stake(pipe) for pipe in (ann, bo, cy)]
    ann.send("chat", text="all here")
    await_saved(pipes.folder / "Cy", "all here")
    cy.kill()
    ann.send("chat", text="Cy missed this")
    for name in ("Ann", "Bo"):
        await_saved(pipes.folder / name, "Cy missed this")
    ann.kill()
    bo.kill()

    cy = pipes.join("Cy")
    assert cy.room["paused"] and said(cy.room) == ["all here"] and stake(cy) == before[2]
    players = pipes.start("Ann"), pipes.start("Bo"), cy
    for pipe in players:
        pipe.until(lambda room: said(room) == ["all here", "Cy missed this"])
    together(*players)
    assert all(pipe.room["paused"] for pipe in players)
    cy.send("resume")
    for pipe in players:
        pipe.until(lambda room: not room["paused"])
    assert [stake(pipe) for pipe in players] == before
    take_turn(players)
