"""Who is in the room, who owns it, and its limits."""

import pytest

from huddle.room import actions, limits
from huddle.room.limits import MAX_CHAT, MAX_DEVICES, MAX_NAME, MAX_SEATS
from huddle.room.seating import seat_id
from net.machine import Acted, Arrived, Departed
from net.schema import Malformed
from tests.huddle.room.helpers import (
    come_back,
    device,
    drop,
    finish,
    from_device,
    refused,
    second_seat,
    win_boggle,
)
from tests.party import Party


def names(party):
    return [player.name for player in party.room.players.values()]


def test_players_with_one_name_all_get_in_and_can_be_told_apart():
    party = Party("Sam", "sam", " Sam ", "W" * MAX_NAME, "W" * MAX_NAME)
    assert names(party) == ["Sam", "sam 2", "Sam 3", "W" * 16, "W" * 14 + " 2"]
    drop(party, party.seats[1])
    come_back(party, party.seats[1], "sam")
    party.do(party.seats[3], actions.Rename("SAM"))
    assert names(party)[:4] == ["Sam", "sam 2", "Sam 3", "SAM 4"]


def test_players_with_one_face_get_different_colours():
    party = Party()
    for number in range(limits.COLOURS):
        party.happen(Arrived(device(number)))
        from_device(party, device(number), actions.Join("Sam", 3), seat_id(device(number), 0))
    assert len({player.colour for player in party.room.players.values()}) == limits.COLOURS


def test_a_device_acts_for_its_own_seats_only():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    pad = second_seat(party, ann, "Pad")
    party.do(ann, actions.AddBot())
    for seat in (ann, pad, "bot-1", seat_id(party.devices[ann], 5), "made up"):
        for action in (actions.Chat("hi"), actions.Leave(), actions.Join("Eve")):
            assert from_device(party, party.devices[bo], action, seat).reason == "seat"
    assert refused(party, bo, actions.Stuck()) == "seat"


def test_leaving_keeps_a_seat_only_if_it_has_something_to_come_back_to():
    party = Party("Ann", "Bo")
    win_boggle(party, party.seats[1])
    for seat in (party.seats[1], party.join("Cy")):
        party.do(seat, actions.Leave())
    assert [(p.name, p.connected, p.night) for p in party.room.players.values()] == [
        ("Ann", True, 0),
        ("Bo", False, 3),
    ]


OWNERS_ONLY = (actions.Lock(), actions.HideCode(), actions.NewNight())


def test_the_opener_owns_the_room_and_then_the_longest_seated():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    for action in (*OWNERS_ONLY, actions.Remove(cy)):
        assert party.attempt(bo, action).message == "Only Ann can do that"
    drop(party, ann)
    party.do(bo, actions.HideCode())
    assert party.room.code_hidden and refused(party, cy, actions.HideCode(False)) == "owner"
    come_back(party, ann, "Ann")
    assert refused(party, bo, actions.HideCode(False)) == "owner"
    party.do(ann, actions.HideCode(False))
    assert not party.room.code_hidden


def test_a_tv_shares_the_role_with_the_longest_seated_who_cannot_turn_it_out():
    party, tv = Party(), device(99)
    party.happen(Arrived(tv))
    ann, bo = party.join("Ann"), party.join("Bo")
    assert from_device(party, tv, actions.Lock()) is None
    party.do(ann, actions.Lock(False))
    assert refused(party, bo, actions.Lock()) == "owner"
    assert refused(party, ann, actions.Remove(seat_id(tv, 0))) == "owner"


def test_a_locked_room_lets_only_known_devices_in():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    drop(party, bo)
    party.do(ann, actions.Lock())
    assert (
        party.happen(Arrived(device(7))).reason
        == party.machine.bars(party.room, device(7)).reason
        == "locked"
    )
    come_back(party, bo, "Bo")
    party.do(ann, actions.Lock(False))
    assert party.happen(Arrived(device(7))) is None


def test_removing_bans_the_key_locks_the_room_and_takes_their_seats_and_words_away():
    party = Party("Ann", "Troll")
    ann, troll = party.seats
    second_seat(party, troll, "Troll too")
    party.do(ann, actions.Chat("hello"))
    party.do(troll, actions.Chat("something rude"))
    party.do(troll, actions.Vote("go"))
    assert refused(party, ann, actions.Remove(ann)) == "invalid"
    party.do(ann, actions.Remove(troll))
    assert party.room.locked and names(party) == ["Ann"] and not party.room.votes
    assert [line.text for line in party.room.chat] == ["hello"]
    party.do(ann, actions.Lock(False))
    assert party.happen(Arrived(party.devices[troll])).reason == "removed"
    assert refused(party, troll, actions.Join("Troll")) == "removed"


def test_a_removed_player_holds_up_no_round_and_is_gone_after_it():
    party = Party("Ann", "Rude name")
    ann, troll = party.seats
    party.start("go")
    party.do(ann, actions.Remove(troll))
    assert party.room.players[troll].bot and names(party) == ["Ann", "Removed"]
    finish(party)
    assert troll in party.view().result.places
    party.do(ann, actions.Choose())
    assert names(party) == ["Ann"]


def test_giving_up_the_seat_is_no_escape_from_removal():
    party = Party("Ann", "Troll")
    ann, troll = party.seats
    party.do(troll, actions.Leave())
    assert party.room.watchers == [party.devices[troll]]
    party.do(ann, actions.Remove(troll))
    assert party.machine.bars(party.room, party.devices[troll]).reason == "removed"


def test_a_bot_is_removed_by_anyone_between_rounds():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.do(ann, actions.AddBot())
    party.start("boggle")
    assert refused(party, bo, actions.RemoveBot("bot-1")) == "playing"
    finish(party)
    assert refused(party, bo, actions.RemoveBot(ann)) == "invalid"
    party.do(bo, actions.RemoveBot("bot-1"))
    assert names(party) == ["Ann", "Bo"]


def test_the_33rd_player_watches_until_someone_goes():
    party = Party(*(f"P{n}" for n in range(MAX_SEATS)))
    win_boggle(party, party.seats[1])
    party.do(party.seats[0], actions.Choose())
    late, join = device(200), actions.Join("Late")
    party.happen(Arrived(late))
    assert from_device(party, late, join, seat_id(late, 0)).message == "All 32 seats are taken"
    assert refused(party, party.seats[0], actions.AddBot()) == "full"
    for seat in party.seats[1:3]:
        drop(party, seat)
    assert from_device(party, late, join, seat_id(late, 0)) is None
    assert party.seats[1] in party.room.players and party.seats[2] not in party.room.players


def test_the_101st_device_is_turned_away_until_one_goes():
    party = Party()
    for number in range(MAX_DEVICES):
        assert party.happen(Arrived(device(number))) is None
    assert party.happen(Arrived(device(500))).reason == "full"
    assert party.happen(Arrived(device(3))) is None
    party.happen(Departed(device(3)))
    assert party.happen(Arrived(device(500))) is None


@pytest.mark.parametrize(
    ("kind", "field", "limit"), [("rename", "name", MAX_NAME), ("chat", "text", MAX_CHAT)]
)
def test_text_is_taken_whole_or_refused(kind, field, limit):
    party = Party("Ann")
    (ann,) = party.seats
    for text in ("x" * (limit + 1), "", "  ", "\u200b", "a\nb", "a\0", "\ud800", "\u202eabc"):
        assert refused(party, ann, {"type": kind, field: text}) == "invalid"
    for text in ("🎉" * limit, "小明", "<b>{who}</b>"):
        party.do(ann, {"type": kind, field: text})
        assert text in (names(party)[0], *(line.text for line in party.room.chat))


@pytest.mark.parametrize(
    "action",
    [
        {"type": "chat", "text": 3},
        {"type": "chat"},
        {"type": "chat", "text": "hi", "as": "Bo"},
        {"type": "ready", "ready": 1},
        {"type": "lock", "locked": "true"},
        {"type": "rename", "name": "Bo", "face": True},
        {"type": "rename", "name": "Bo", "colour": 1.0},
        {"type": "addBot", "level": "HARD"},
        {"type": "react", "emoji": 0},
        {"type": "playlist", "games": "go"},
        {"type": "lineup", "seats": [None]},
        {"type": "start", "game": "boggle", "options": []},
        {"type": "start", "game": "boggle", "options": {"seconds": "30"}},
        {"type": "start", "game": "boggle", "options": {"seconds": True}},
        {"type": "start", "game": "boggle", "options": {"minutes": 3}},
        {"type": ["chat"]},
        {"type": "dance"},
        {},
        [],
        None,
    ],
    ids=str,
)
def test_types_are_never_coerced(action):
    party = Party("Ann")
    assert refused(party, party.seats[0], action) == "malformed"
    assert party.happen(Acted(party.devices[party.seats[0]], action, True)).reason == "malformed"


@pytest.mark.parametrize(
    "action",
    [
        {"type": "start", "game": "poker"},
        {"type": "start", "options": {"seconds": 4}},
        {"type": "start", "options": {"seconds": 3601}},
        {"type": "vote", "game": "../go"},
        {"type": "playlist", "games": ["go"] * (limits.MAX_PLAYLIST + 1)},
        {"type": "rename", "name": "Bo", "face": limits.FACES},
        {"type": "rename", "name": "Bo", "colour": -1},
    ],
    ids=str,
)
def test_values_out_of_range_are_refused(action):
    party = Party("Ann")
    assert refused(party, party.seats[0], action) == "invalid"


@pytest.mark.parametrize(
    ("action", "rate"),
    [
        (actions.Ready(), limits.ACTION_RATE),
        (actions.Chat("hi"), limits.CHAT_RATE),
        (actions.React("love"), limits.REACTION_RATE),
    ],
)
def test_a_seat_may_keep_up_its_rate_and_a_flood_slows_nobody_else(action, rate):
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    for _ in range(10 * rate):
        party.wait(1000 // rate)
        party.do(ann, action)
    party.wait(1000)
    taken = sum(party.attempt(ann, action) is None for _ in range(10 * rate))
    assert taken == rate * limits.BURST_MS // 1000
    assert refused(party, ann, action) == "rate"
    party.do(bo, action)
    party.wait(1000 // rate)
    party.do(ann, action)


def test_chat_keeps_the_latest_lines_and_the_count():
    party = Party("Ann")
    for number in range(limits.CHAT_KEPT + 5):
        party.wait(200)
        party.do(party.seats[0], actions.Chat(str(number)))
    assert [int(line.text) for line in party.room.chat] == list(range(5, party.room.chat_length))


@pytest.mark.parametrize(
    "damage",
    [
        {"choice": "poker"},
        {"playlist": ["poker"]},
        {"lineup": ["ghost"]},
        {"votes": {"ghost": "go"}},
        {"players": {}},
        {"series": {"boggle": {"options": {"seconds": 1}}}},
        {"number": "1"},
    ],
    ids=str,
)
def test_a_copy_that_makes_no_sense_is_malformed(damage):
    party = Party("Ann")
    party.start("go")
    with pytest.raises(Malformed):
        party.machine.decode(party.machine.encode(party.room) | damage)


def test_so_is_one_of_the_right_shape_that_no_play_could_reach():
    party = Party("Ann")
    party.start("scattergories")
    (ann,) = party.seats
    sheetless, impostor = party.machine.encode(party.room), party.machine.encode(party.room)
    sheetless["round"]["state"]["sheets"] = {}
    impostor["players"][ann]["id"] = "someone else"
    for copy in (sheetless, impostor):
        with pytest.raises(Malformed):
            party.machine.decode(copy)
