from dataclasses import replace

from huddle import nearby
from huddle.room import actions
from tests.party import Party


def announcements(party, network="192.168.1"):
    return [
        (f"http://{network}.{9 - index}:4000", nearby.announcement(party.view(seat)))
        for index, seat in enumerate(party.seats)
    ]


def test_a_room_is_listed_once_with_its_owners_desktop_first():
    ours, theirs = Party("Ann", "Bo", "Cy"), Party("Zoe", "Abe")
    theirs.room = replace(theirs.room, present=theirs.room.present[::-1])  # Party numbers all devices from 1
    theirs.start("boggle")
    found = nearby.listed([*announcements(ours), *announcements(theirs, "10.0.0"), ("http://10.0.0.1:1", {})])
    assert [(room.title, room.players, room.playing) for room in found] == [
        ("Ann's room", 3, False),
        ("Zoe's room", 2, True),
    ]
    assert [door.keeper for door in found[0].doors] == ["Ann", "Cy", "Bo"]


def test_a_lock_shows():
    party = Party("Ann")
    party.do(party.seats[0], actions.Lock(True))
    assert nearby.listed(announcements(party))[0].locked


def test_the_rooms_seed_has_no_part_in_an_announcement():
    assert announcements(Party("Ann", seed=1)) == announcements(Party("Ann", seed=2))


def test_a_strangers_nonsense_is_left_out():
    said = {"room": "x", "owner": "\u202eevil\0", "face": "-1", "players": "9" * 200, "keeper": "k" * 17}
    (room,) = nearby.listed([("http://10.0.0.1:1", said)])
    assert (room.title, room.face, room.players, room.doors[0].keeper) == ("A new room", 0, 0, "")


def test_every_word_of_a_check_counts():
    count = len(nearby.code_words())
    checks = [0, *(count**place for place in range(nearby.CHECK_WORDS))]
    assert len({nearby.check_words(check) for check in checks}) == len(checks)
    assert count**nearby.CHECK_WORDS > 2**30
