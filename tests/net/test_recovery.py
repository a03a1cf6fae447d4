"""What a room outlives. Times are the simulator's, so they are exact on any machine."""

from dataclasses import replace
from itertools import pairwise

import pytest

from huddle.room import actions
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.seating import seat_id
from huddle.room.view import RoomView
from net.limits import DIGEST_MS, LOG_KEPT
from net.link import Status
from net.log import successors
from net.packets import Intent
from net.wire.relays import MAX_BACKOFF_MS
from tests.net.sim.party import Party, clock_spread
from tests.net.sim.world import LAN, ONLINE, STANDBY, Line, World

SEEDS = pytest.mark.parametrize("seed", range(3))
NOTE = {"note": "hello"}


def act(party, device, action, devices=None):
    party.play(device, intent(seat_id(device.id, 0), device.room.number, to_json(action)), devices)


def seated(size, game, **options):
    party = Party(size, RoomMachine())
    for device in party.devices:
        act(party, device, actions.Join(device.name))
        act(party, device, actions.Ready())
    act(party, party.guests[0], actions.Start(game, options))
    assert party.host.room.phase == "playing"
    return party


def hand(device):
    return RoomView(device.room, device.id, seat_id(device.id, 0)).game.rack


def undone(devices):
    return [device.name for device in devices if device.lost]


# Losing the host


@SEEDS
@pytest.mark.parametrize(("size", "delay"), [(2, 1), (3, 12), (8, 12)])
def test_play_goes_on_within_half_a_second_of_a_killed_host(size, delay, seed):
    party = Party(size, seed=seed, delay=delay)
    host, guests = party.host, party.guests
    in_flight = [guest.submit(NOTE) for guest in guests]
    party.world.run(party.world.chance.randrange(4 * delay))
    host.kill()
    assert party.play(guests[-1], NOTE, guests) <= 500
    party.settle(guests)
    assert set(in_flight) <= set(guests[0].state.history)
    assert len(guests[0].room.notes) == len(guests) + 1
    assert not undone(guests)


@SEEDS
@pytest.mark.parametrize("size", [2, 3, 8])
@pytest.mark.parametrize("fault", ["freeze", "power cut"])
def test_play_goes_on_within_three_seconds_of_a_silent_host(size, fault, seed):
    party = Party(size, seed=seed, delay=12)
    host, guests = party.host, party.guests
    party.play(host, NOTE)
    host.freeze() if fault == "freeze" else host.kill(silently=True)
    assert party.play(guests[-1], NOTE, guests) <= 3000
    assert not undone(guests)


@SEEDS
def test_the_host_and_its_heir_can_go_together(seed):
    party = Party(8, seed=seed, delay=12)
    host = party.host
    heir = min(party.guests, key=lambda guest: guest.id)
    host.kill(), heir.kill()
    assert party.play(party.guests[0], NOTE, party.guests) <= 1200


def test_the_successor_is_the_desktop_with_the_smallest_id():
    party = Party(1)
    for desktop in (False, False, False, False, True, True):
        party.add(desktop=desktop)
    party.settle()
    heir = min(party.devices[-2:], key=lambda device: device.id)
    assert heir.id != min(guest.id for guest in party.guests)
    party.host.kill()
    party.settle(party.guests)
    assert party.host is heir


@SEEDS
@pytest.mark.parametrize("count", [1, LOG_KEPT + 1])
def test_what_only_one_guest_saw_confirmed_is_kept(count, seed):
    party = Party(5, seed=seed)
    host, guests = party.host, party.guests
    witness = max(guests, key=lambda guest: guest.id)
    party.split(host, witness)
    for _ in range(count):
        witness.submit(NOTE)
    party.world.run(200)
    seen = witness.state.history
    assert len(seen) == count
    host.kill()
    party.world.sides.clear()
    party.settle(guests)
    assert party.host is not witness
    assert party.host.state.history == seen


@SEEDS
def test_a_frozen_host_wakes_as_a_guest_and_its_old_state_changes_nothing(seed):
    party = Party(2 + seed, seed=seed)
    host, guests = party.host, party.guests
    party.play(host, {"alarm": 4000})
    host.freeze()
    party.play(guests[0], {"alarm": 60_000}, guests)
    party.world.run(5000)
    before = party.host.room
    host.thaw()
    host.submit(NOTE)  # before it has heard of its successor
    party.settle()
    assert not host.hosting
    assert replace(host.room, present=before.present) == replace(before, notes=("hello",))
    assert not undone(party.devices)


@SEEDS
@pytest.mark.parametrize("copy", ["none", "old"])
@pytest.mark.parametrize("silently", [False, True])
def test_a_host_that_restarts_before_it_is_missed_cannot_turn_the_game_back(copy, silently, seed):
    party = Party(1, seed=seed)
    host = party.host
    party.play(host, "play")
    saved = host.saved() if copy == "old" else None
    guests = [party.add() for _ in range(2)]
    party.settle()
    party.play(guests[0], NOTE)
    host.kill(silently=silently)
    host.launch(saved=saved, fresh=True)
    party.settle()
    assert (host.room.notes, host.room.restored) == (("hello",), False)
    assert not undone(guests)


@SEEDS
def test_handing_over_is_quick_and_the_old_host_comes_back_a_minute_later(seed):
    party = Party(4, seed=seed, delay=12)
    host, guests = party.host, party.guests
    host.tell(host.node.hand_over)
    host.freeze()
    assert party.play(guests[0], NOTE, guests) <= 500
    party.world.run(60_000)
    host.thaw()
    assert party.settle() <= 1500
    assert not host.hosting and not undone(party.devices)


def test_a_host_alone_has_nobody_to_hand_over_to():
    party = Party(1)
    party.host.tell(party.host.node.hand_over)
    assert party.play(party.host, NOTE) == 0


def test_a_newcomer_with_a_smaller_id_never_unseats_the_host():
    party = Party(1)
    host = party.host
    while party.add().id > host.id:
        pass
    party.settle()
    party.world.run(10_000)
    assert party.host is host


# Bad links


@SEEDS
@pytest.mark.parametrize("who", ["host", "guest", "all"])
@pytest.mark.parametrize(
    "line", [Line(600), Line(20, jitter=700), Line(50, jitter=200, loss=0.05, doubling=0.1, reordering=0.2)]
)
def test_a_slow_or_jittery_link_sets_off_no_change_of_host(line, who, seed):
    party = Party(3, seed=seed)
    host = party.host
    for device in {"host": [host], "guest": party.guests[:1], "all": party.devices}[who]:
        device.line = line
    for second in range(30):
        party.devices[second % 3].submit(NOTE)
        party.world.run(2000)
    party.settle()
    assert party.host is host and host.node.replica.ledger.term == 1
    assert len(host.room.notes) == 30


@SEEDS
def test_a_guest_that_alone_cannot_hear_the_host_does_not_replace_it(seed):
    party = Party(4, seed=seed)
    host = party.host
    heir = next(each for each in party.guests if each.id == successors(host.node.replica.ledger)[0])
    party.world.cut.add((host.key, heir.key))
    party.world.run(20_000)
    assert heir.hosted == 0 and heir.status.phase == "reconnecting"
    party.world.cut.clear()
    party.settle()
    assert party.host is host


def test_a_guest_that_has_given_up_waits_for_most_of_the_others_to():
    party = Party(4)
    host = party.host
    heir, *others = sorted(party.guests, key=lambda guest: guest.id)
    for deafened, steps in (([heir], 16), (others, 36)):  # it hears nothing for 2.6 s, and they for 1.8
        party.world.cut |= {(host.key, guest.key) for guest in deafened}
        for _ in range(steps):
            host.submit(NOTE)
            party.world.run(50)
    party.world.cut.clear()
    party.settle()
    assert heir.hosted == 0 and party.host is host


@pytest.mark.parametrize("who", [0, 1])
def test_a_player_who_is_silent_for_two_minutes_returns_to_the_same_seat_and_hand(who):
    party = seated(3, "tiles")
    device = party.devices[who]
    seat, rack = seat_id(device.id, 0), hand(device)
    device.freeze()
    party.world.run(120_000)
    assert not party.host.room.players[seat].connected
    device.thaw()
    assert party.settle() <= 1500
    act(party, device, actions.Join(device.name))
    players = party.host.room.players.values()
    assert [(each.id, each.connected) for each in players if each.name == device.name] == [(seat, True)]
    assert len(players) == 3 and hand(device) == rack


def test_wall_clocks_five_minutes_off_change_no_countdown():
    party = Party(1, RoomMachine())
    for error in (-300_000, 300_000):
        device = party.add()
        device.kill()
        device.wall += error
        device.launch()
    party.settle()
    for device in party.devices:
        act(party, device, actions.Join(device.name))
    act(party, party.guests[0], actions.Start("boggle", {"seconds": 30}))
    party.world.run(15_000)
    assert clock_spread(party.devices) <= 15
    left = party.guests
    party.host.kill()
    party.world.run(2000)
    assert clock_spread(left) <= 15
    party.world.until(lambda: any(device.room.phase == "results" for device in left), step=1)
    assert party.world.until(lambda: all(device.room.phase == "results" for device in left), step=1) <= 15


def test_a_record_dated_in_the_future_is_still_replaced():
    party = Party()
    early = party.add()
    early.kill()
    early.wall += 10**11
    early.launch()
    party.world.run(1000)
    early.kill()
    party.devices.remove(early)
    party.add()
    party.world.run(3000)
    late = party.add()
    assert party.world.until(lambda: late.state) <= 250
    party.settle()


def test_a_refused_intent_stays_refused_when_a_late_repeat_follows_its_senders_absence():
    party = seated(3, "boggle")
    host, guest = party.host, party.guests[0]
    resume = intent(seat_id(guest.id, 0), 1, to_json(actions.Resume()))
    name = guest.submit(resume)
    party.world.until(lambda: name in guest.refused)
    guest.freeze()
    party.world.until(lambda: guest.id not in host.room.present)
    act(party, host, actions.Pause(), party.without(guest))
    guest.thaw()
    party.settle()
    guest.send(host, Intent(guest.submitted, guest.submitted, [name, resume]))
    party.world.run(500)
    assert name not in host.state.history and host.room.round.paused_at is not None


@pytest.mark.parametrize("found_by", ["digest", "entry"])
def test_a_copy_that_has_drifted_is_found_and_healed(found_by):
    party = seated(3, "boggle")
    guest = party.guests[0]
    replica, seat = guest.node.replica, seat_id(party.host.id, 0)
    wrong = guest.room.with_player(seat, device=guest.id)
    replica.hold(replace(replica.held, state=replace(guest.state, inner=wrong)))
    if found_by == "entry":
        party.host.submit(intent(seat, 1, to_json(actions.Chat("refused by the drifted copy"))))
    took = party.world.until(lambda: replica.held.state == party.host.state)
    assert took <= (100 if found_by == "entry" else DIGEST_MS + 1000)


# Relays


def test_a_lost_relay_is_redialled_with_back_off_and_the_status_is_honest():
    party = Party(3)
    host, server = party.host, party.world.servers[ONLINE]
    assert {device.status for device in party.guests} == {Status("connected", online=True)}
    server.stop()
    party.world.run(50)
    assert {device.status.phase for device in party.devices} == {"reconnecting"}
    guest = party.guests[0]
    guest.dials.clear()
    guest.submit(NOTE)
    party.world.run(30_000)
    gaps = [later - earlier for earlier, later in pairwise(guest.dials)]
    assert gaps[0] < 300 and all(MAX_BACKOFF_MS // 2 <= gap <= MAX_BACKOFF_MS + 50 for gap in gaps[5:])
    assert [device.hosted for device in party.guests] == [0, 0]
    server.up = True
    assert party.settle() <= MAX_BACKOFF_MS + 1000
    assert party.host is host and host.room.notes == ("hello",)


def test_a_link_that_dies_without_a_word_is_noticed_and_elects_nobody():
    party = Party(2)
    (guest,) = party.guests
    guest.line.deaf = guest.line.mute = True
    assert party.world.until(lambda: guest.status.phase == "reconnecting") <= 2500
    party.world.run(60_000)
    assert guest.hosted == 0
    guest.line = Line()
    assert party.settle() <= 12_000


def test_with_a_standby_the_loss_of_a_relay_hardly_shows():
    world = World()
    world.serve(STANDBY)
    party = Party(4, world=world, relays=(ONLINE, STANDBY))
    host = party.host
    for url in (ONLINE, STANDBY):
        world.servers[url].stop()
        assert party.play(party.guests[0], NOTE) <= 500
        world.servers[url].up = True
        world.run(5000)
    assert party.host is host


@pytest.mark.parametrize(("silent", "within"), [(False, 50), (True, 1000)])
def test_when_no_server_answers_the_room_opens_offline_and_joins_the_others_later(silent, within):
    party = Party(2)
    party.play(party.host, "play")
    alone = party.add(line=Line(mute=silent, deaf=silent))
    alone.unreachable.add(ONLINE)
    alone.kill()
    alone.launch()
    assert party.world.until(lambda: alone.state, step=1) <= within + 1
    assert party.play(alone, NOTE, [alone]) == 0
    party.world.until(lambda: alone.status == Status("offline", hosting=True), within=within + 20)
    alone.unreachable, alone.line = set(), Line()
    party.settle()
    assert alone.merges == [False] and alone.room.played


@pytest.mark.parametrize("fresh", [False, True])
def test_a_room_that_opens_before_its_relay_answers_is_not_called_offline(fresh):
    party = Party(delay=100)
    device, phases = party.add(fresh=fresh), []
    party.world.until(lambda: phases.append(device.status.phase) or phases[-1] == "connected")
    assert set(phases) == {"joining", "connected"}


def test_devices_that_met_online_move_to_the_lan_when_they_find_it():
    world = World()
    world.servers[ONLINE].distance = 40
    world.serve(LAN[0])
    party = Party(3, world=world, delay=1)
    assert party.play(party.guests[0], NOTE) == 164
    for device in party.devices:
        device.tell(device.node.add_servers, LAN[0], LAN[0] + "/pkarr")
    for _ in range(50):
        party.guests[0].submit(NOTE)
        world.run(50)
    assert party.play(party.guests[0], NOTE) == 4


def test_neither_a_far_standby_nor_an_old_stall_slows_a_change_of_host():
    world = World()
    world.serve(STANDBY).distance = 150
    party = Party(4, world=world, relays=(ONLINE, STANDBY))
    for guest in party.guests:
        guest.node._relays.probe()
        guest.tell(guest.node.tick)
        guest.freeze()
        world.run(1400)
        guest.thaw()
    world.run(1000)
    party.host.kill()
    assert party.play(party.guests[0], NOTE, party.guests) <= 200


def mixed_party(seed):
    """Two desktops that run relays and are online, two phones on their Wi-Fi, and two friends afar."""
    party = Party(seed=seed, delay=2)
    for url in LAN:
        party.world.serve(url)
    for own in LAN:
        party.add(found={url: url == own for url in LAN}, lan=True)
        party.world.run(1500)
    for _ in range(2):
        party.add(relays=(LAN[0],), desktop=False)
        party.add(line=Line(12))
    party.settle()
    party.world.run(2000)
    return party


@SEEDS
@pytest.mark.parametrize(("fault", "within"), [("kill", 500), ("freeze", 3000)])
def test_lan_and_online_players_share_a_room_that_outlives_the_desktop_whose_relay_it_used(
    fault, within, seed
):
    party = mixed_party(seed)
    first, _, phone, friend, *_ = party.devices
    assert (phone.status.lan, phone.status.online) == (True, False)
    assert (friend.status.lan, friend.status.online) == (False, True)
    party.play(phone, NOTE), party.play(friend, NOTE)
    getattr(first, fault)()
    rest = party.without(first)
    assert party.play(phone, NOTE, rest) <= within
    party.play(friend, NOTE, rest)
    party.settle(rest)
    assert len(phone.room.notes) == 4 and not undone(rest)


@SEEDS
def test_a_host_afar_reaches_phones_through_one_desktop_and_then_another(seed):
    party = Party(1, seed=seed)
    host = party.host
    for url in LAN:
        party.world.serve(url)
    desktops = [party.add(found={url: url == own for url in LAN}, lan=True) for own in LAN]
    party.world.run(1500)
    phone = party.add(relays=(LAN[0],), desktop=False)
    assert party.settle() <= 1000
    party.world.run(2000)
    party.play(phone, NOTE)
    desktops[0].kill()
    assert party.play(phone, NOTE, [host, phone]) <= 3000
    assert party.host is host and not phone.hosted


# When every device has died


def test_the_first_device_back_restores_the_room_paused_and_adopts_a_later_copy():
    party = seated(3, "tiles")
    first, second, third = party.devices
    racks = [hand(device) for device in party.devices]
    saves = {first: first.saved(), third: third.saved()}
    act(party, second, actions.Chat("later"))
    saves[second] = second.saved()
    for device in party.devices:
        device.kill()
    party.world.run(60_000)
    first.launch(saved=saves[first])
    assert party.world.until(lambda: first.state) <= 1200
    assert first.room.restored and first.room.running.paused_at is not None and not first.room.chat
    for _ in range(5):  # waiting makes its log the longer, but not the later
        act(party, first, actions.Join(first.name), [first])
    for device in (second, third):
        device.launch(saved=saves[device])
        party.world.run(3000)
    party.settle()
    assert first.room.restored and [line.text for line in first.room.chat] == ["later"]
    assert [hand(device) for device in party.devices] == racks
    act(party, third, actions.Join(third.name))
    act(party, third, actions.Resume())
    assert not first.room.restored and first.room.running.paused_at is None


def test_once_someone_continues_a_later_copy_changes_nothing():
    party = Party(2)
    first, second = party.devices
    party.play(first, "play")
    early = first.saved()
    party.play(second, NOTE)
    late = second.saved()
    first.kill(), second.kill()
    first.launch(saved=early)
    party.world.until(lambda: first.state)
    party.play(first, "play", [first])
    second.launch(saved=late)
    party.settle()
    assert (second.room.notes, second.room.restored) == ((), False)


def test_a_saved_copy_gives_way_to_a_room_that_is_still_running():
    party = Party(3)
    party.play(party.host, "play")
    guest = party.guests[0]
    saved = guest.saved()
    guest.kill()
    party.play(party.host, NOTE, party.without(guest))
    guest.launch(saved=saved)
    assert party.settle() <= 250
    assert (guest.room.notes, guest.room.restored, guest.hosted) == (("hello",), False, 0)


@pytest.mark.parametrize("spoil", ["damaged", "other code"])
def test_a_saved_copy_that_does_not_fit_is_ignored(spoil):
    party = Party(1)
    device = party.host
    party.play(device, "play")
    saved = device.saved()
    device.kill()
    if spoil == "damaged":
        saved["room"]["state"]["inner"]["notes"] = 7
    device.launch(saved=saved, code="blue owl" if spoil == "other code" else "amber fox")
    party.settle()
    assert not device.room.played
