"""Joining, being turned away, and what happens when two hosts meet."""

from itertools import permutations

import pytest

from net.limits import MAX_DEVICES
from tests.net.sim.party import Party, agreed
from tests.net.sim.world import LAN, ONLINE, STANDBY, Line, World
from tests.net.toy import Toy

SEEDS = pytest.mark.parametrize("seed", range(3))
NOTE = {"note": "hello"}


@pytest.mark.parametrize(("delay", "within"), [(1, 50), (25, 700)])
def test_joining_takes_a_few_round_trips(delay, within):
    party = Party(3, delay=delay)
    late = party.add()
    assert party.world.until(lambda: late.state, step=1) <= within


def test_a_code_nobody_is_using_opens_a_room_at_once():
    party = Party()
    first = party.add()
    assert party.world.until(lambda: first.state, step=1) <= 20


def test_a_joiner_finds_the_room_on_a_relay_that_it_was_not_given():
    world = World()
    world.serve(STANDBY)
    party = Party(2, world=world, relays=(STANDBY,), pkarr=ONLINE + "/pkarr")
    late = party.add(relays=(ONLINE,))
    assert party.settle() <= 250 and not late.hosted


def test_a_joiner_gets_in_through_a_guest_when_the_listed_host_has_gone():
    party = Party(3)
    party.world.run(5000)
    party.host.kill()
    late = party.add()
    party.settle(party.guests)
    assert not late.hosted


@pytest.mark.parametrize("seed", range(12))
def test_twin_rooms_opened_at_the_same_moment_merge(seed):
    party = Party(seed=seed, delay=12)
    twins = [party.add() for _ in range(2 + seed % 4)]
    assert party.settle() <= 2000
    assert all(twin.hosted for twin in twins)


@pytest.mark.parametrize("seed", range(20))
def test_twins_whose_ranks_change_as_they_meet_are_never_left_without_a_host(seed):
    party = Party(seed=seed)
    twins = [party.add(line=Line(40, jitter=80)) for _ in range(2 + seed % 3)]
    party.world.until(lambda: all(twin.state for twin in twins))
    hostless = 0
    for _ in range(150):
        party.world.chance.choice(twins).submit(NOTE)
        party.world.run(20)
        hostless += 20 * (not any(twin.hosting for twin in twins))
    assert hostless <= 1000
    party.settle()


@pytest.mark.parametrize("order", [*permutations(["lan", "both", "afar"])], ids=" ".join)
@pytest.mark.parametrize("pause", [0, 20_000])
def test_a_device_on_both_networks_brings_the_two_together_in_any_order(order, pause):
    party = Party()
    for url in LAN:
        party.world.serve(url)
    options = {
        "lan": {"relays": (), "lan": True, "found": {LAN[0]: True, LAN[1]: False}},
        "both": {"lan": True, "found": {LAN[0]: False, LAN[1]: True}},
        "afar": {},
    }
    for kind in order:
        party.world.run(pause)
        party.add(**options[kind])
    assert party.settle() <= 6000


def parted(size, few, seed, *first):
    """A room cut in two. The host is among the `few`."""
    party = Party(size, seed=seed)
    for body in first:
        party.play(party.host, body)
    small = [party.host, *party.guests[: few - 1]]
    large = party.without(*small)
    party.split(*small)
    party.world.until(lambda: agreed(small) and agreed(large))
    return party, small, large


@SEEDS
@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize("apart", [0, 120_000])
def test_a_healed_partition_keeps_the_larger_side_and_tells_the_other(apart, locked, seed):
    party, small, large = parted(5, 2, seed, "play", *["lock"] * locked)
    party.play(small[1], {"note": "few"}, small)
    party.play(large[1], {"note": "many"}, large)
    party.world.run(apart)
    party.world.sides.clear()
    assert party.settle() <= 2500
    assert party.host in large and small[0].room.notes == ("many",)
    assert [device.merges for device in small + large] == [[True]] * 2 + [[]] * 3


@SEEDS
def test_a_side_that_did_nothing_meanwhile_has_nothing_undone(seed):
    party, small, large = parted(3, 1, seed, "play")
    party.play(large[0], NOTE, large)
    party.world.sides.clear()
    party.settle()
    assert small[0].merges == [False]


@SEEDS
def test_a_room_that_has_been_played_beats_a_larger_one_that_has_not(seed):
    party, small, _ = parted(5, 1, seed)
    party.play(small[0], "play", small)
    party.world.sides.clear()
    party.settle()
    assert party.host is small[0] and party.host.room.played


@SEEDS
def test_strangers_cannot_take_over_or_enter_a_locked_room_by_merging(seed):
    ours = Party(2, seed=seed)
    ours.play(ours.host, "lock")
    ours.play(ours.host, "play")
    ours.world.sides = {device.key: True for device in ours.devices}
    theirs = Party(world=ours.world)
    for _ in range(3):
        theirs.add()
    theirs.settle()
    theirs.play(theirs.host, "play")
    ours.world.sides.clear()
    ours.world.run(30_000)
    assert agreed(ours.devices) and not any(device.merges for device in ours.devices)


@pytest.mark.parametrize("reason", ["locked", "removed"])
def test_a_barred_device_is_told_why_at_once(reason):
    party = Party(3)
    if reason == "locked":
        party.play(party.host, "lock")
        barred = party.add()
    else:
        barred = party.guests[0]
        party.host.submit({"ban": barred.id})
    assert party.world.until(lambda: barred.turned_away) <= 250
    assert barred.turned_away.reason == reason
    barred.launch()
    assert party.world.until(lambda: barred.turned_away) <= 250 and barred.state is None
    party.settle(party.without(barred))


def test_a_known_device_comes_back_into_a_locked_room():
    party = Party(3)
    party.play(party.host, "lock")
    guest = party.guests[0]
    guest.kill()
    party.world.run(10_000)
    guest.launch()
    assert party.settle() <= 250


def test_removing_the_host_passes_the_room_on():
    party = Party(3)
    host = party.host
    party.guests[0].submit({"ban": host.id})
    assert party.settle(party.guests) <= 500
    assert host.turned_away.reason == "removed"


@pytest.mark.parametrize(("version", "who"), [((0,), "Update yours"), ((2,), "Its players must update")])
def test_another_version_is_told_who_must_update(version, who):
    party = Party(2)
    other = party.add(Toy(version))
    assert party.world.until(lambda: other.turned_away) <= 250
    assert other.turned_away.reason == "version" and who in other.turned_away.message
    party.settle(party.without(other))


def test_a_hundred_devices_play_and_lose_their_host_and_the_next_is_turned_away():
    party = Party(MAX_DEVICES - 1, delay=12)
    last = party.add()
    assert party.world.until(lambda: last.state) <= 1000
    extra = party.add()
    assert party.world.until(lambda: extra.turned_away) <= 1000
    assert extra.turned_away.reason == "full"
    party.devices.remove(extra)
    assert party.play(last, NOTE) == 48
    party.host.kill()
    assert party.play(last, NOTE, party.guests) <= 500
