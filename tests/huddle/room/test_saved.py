"""Rooms that a released Huddle saved, one in the middle of each game. Never rewrite the file: add another."""

import json
from pathlib import Path

import pytest

from huddle.room.machine import RoomMachine
from net import saving
from net.code import RoomKeys
from net.desktop.crypto import NativeCrypto
from net.schema import dumps
from tests.party import Party

KEYS = RoomKeys.of(NativeCrypto(), "amber fox")
SAVED = list(map(json.loads, Path(__file__).with_name("saved-version-1.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["room"]["state"]["choice"])
def test_a_saved_room_opens_whole_and_plays_to_the_end(saved):
    party = Party("Ann", "Zoë")
    copy = saving.load(party.machine, KEYS, saved)
    assert dumps(saving.save(party.machine, KEYS, copy)["room"]) == dumps(saved["room"])
    party.room, party.now = copy.state, copy.ledger.at
    party.play()
    assert party.room.phase == "results"


@pytest.mark.parametrize(
    ("version", "opens"), [((2, 1, 7), True), ((1, 2, 7), True), ((1, 1, 8), True), ((0, 1, 7), False)]
)
def test_it_outlives_new_rules_words_and_games_but_no_older_huddle_takes_it(version, opens):
    machine = RoomMachine()
    machine.version = version
    assert bool(saving.load(machine, KEYS, SAVED[0])) == opens
