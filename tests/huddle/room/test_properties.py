"""A whole night at random, around each game: joins, drops, bots, pauses, skips, moderation and junk."""

from collections import Counter
from dataclasses import replace

import pytest

from games import registry
from games.chance import Chance
from games.game import LEVELS
from huddle.pipe.lines import RoomLines
from huddle.room import actions, limits
from huddle.room.machine import HANDLERS, intent, to_json
from huddle.room.seating import seat_id
from huddle.room.view import RoomView
from net.link import Status
from net.machine import Acted, Arrived, Departed, Elapsed, Rejection, Restored
from net.schema import dumps, loads, unstructure
from tests.games.scripts import script
from tests.huddle.room.helpers import device
from tests.party import Party

STEPS = 700
DEVICES = [device(number) for number in range(5)]
JUNK = (None, True, -1, 0, 3, 2**70, 1.5, "", "3", "e2", "x" * 999, "\0", [], [[]], [1, 2], {}, {"a": 1})


def _room_action(room, key, chance):
    anyone = chance.choice([*(room.running.waiting if room.running else ()), *room.players, "ghost"][:4])
    common = [
        actions.Join(chance.choice(["Ann", "Bo"])),
        actions.Ready(),
        actions.Start(key, script(key).OPTIONS),
        actions.Resume(),
        actions.Skip(anyone),
        actions.HandToBot(anyone),
        actions.Chat(chance.choice(["snail", "hello"])),
    ]
    rare = [
        actions.Leave(),
        actions.StepAway(),
        actions.Rename("Cy", 1, 2),
        actions.Ready(False),
        actions.AddBot(chance.choice(LEVELS)),
        actions.RemoveBot(anyone),
        actions.Choose(),
        actions.Vote(key),
        actions.Playlist((key, key)),
        actions.Lineup((anyone,)),
        actions.React(chance.choice(actions.EMOJI)),
        actions.Pause(),
        actions.Stuck(),
        actions.EndRound(),
        actions.EndNight(),
        actions.NewNight(),
        actions.Lock(chance.below(4) == 0),
        actions.HideCode(),
        actions.Remove(anyone if chance.below(4) == 0 else "ghost"),
    ]
    assert {type(action) for action in common + rare} == HANDLERS.keys()
    return chance.choice(common if chance.below(3) else rare)


def _event(room, key, chance):
    sender, roll = chance.choice(DEVICES), chance.below(100)
    if roll < 9:
        return Arrived(sender) if roll < 7 else Departed(sender)
    if roll == 9 and chance.below(3) == 0:
        return Restored()
    seat, action, as_bot = seat_id(sender, chance.below(8) // 7), _room_action(room, key, chance), False
    if (live := room.running) and roll >= 45:
        seat = chance.choice(list(live.waiting) if live.waiting and chance.below(4) else live.seats)
        as_bot, sender = bool(room.players[seat].bot), room.players[seat].device or sender
        ideas = script(live.game).actions(RoomView(room, sender, seat).game, seat, chance)
        action = chance.choice(ideas) if ideas and roll < 99 else actions.Stuck()
    fields = to_json(action)
    if chance.below(8) == 0:
        fields[chance.choice([*fields, "extra"])] = chance.choice(JUNK)
    return Acted(sender, intent(seat, room.number - (chance.below(30) == 0), fields, as_bot=as_bot), as_bot)


def _check(room):
    live = room.round
    assert len(room.players) <= limits.MAX_SEATS
    assert len({player.name.lower() for player in room.players.values()}) == len(room.players)
    named = {*room.lineup, *room.votes, *room.said, *room.cheers, *(feat.seat for feat in room.records)}
    for past in room.series.values():
        named.update(past.totals, past.yielded)
    assert named <= room.players.keys()
    if live:
        assert len(live.seats) == len(set(live.seats)) <= live.rules.max_seats
        assert live.waiting.keys() <= set(live.seats) <= room.players.keys()
        assert live.rules.points(live.state).keys() == set(live.seats)
        assert live.result is None or live.result.places.keys() == set(live.seats)
    if running := room.running:
        # Something can always move it on: a pause is lifted, time runs out, or someone is skipped.
        assert running.waiting or running.rules.deadline(running.state) is not None
        assert running.paused_at is not None or not room.restored


def _wire(machine, room):
    return dumps(machine.encode(room))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", registry.KEYS)
def test_any_night(key, seed):
    chance, party, outcomes = Chance(seed), Party(seed=seed), Counter()
    machine = party.machine
    party.room = opening = replace(party.room, choice=key)
    for step in range(STEPS):
        before, event = party.room, _event(party.room, key, chance)
        written = step % 10 == 0 and _wire(machine, before)
        rejection = party.happen(event)
        outcomes[rejection.reason if rejection else party.room.phase] += 1
        assert not rejection or (rejection.message and "{who}" not in rejection.message)
        assert not rejection or not isinstance(event, Departed | Restored)
        _check(party.room)
        if written:
            assert _wire(machine, before) == written, "the state was changed in place"
            copy = machine.decode(loads(written.encode()))
            assert _wire(machine, copy) == written
            # A device that has only the snapshot comes to the same verdict and the same state.
            echo = machine.apply(copy, event, party.now)
            assert echo == rejection if rejection else _wire(machine, echo) == _wire(machine, party.room)
            for seat in (None, *party.room.players):
                view = RoomView(party.room, "", seat)
                dumps(unstructure((view.game, view.scores, view.awards, view.contenders)))
        until = party.now + chance.choice([0, 50, 300, 300, 900, 3000]) + 50_000 * (chance.below(60) == 0)
        while (due := machine.deadline(party.room)) is not None and due <= until:
            party.now = max(party.now, due)
            assert party.happen(Elapsed()) is None
            assert (machine.deadline(party.room) or until + due + 1) > due
        party.now = until

    replayed = opening
    for event, now in party.log:
        replayed = machine.apply(replayed, event, now)
        assert not isinstance(replayed, Rejection)
    assert _wire(machine, replayed) == _wire(machine, party.room)
    assert outcomes["playing"] > 50 and outcomes["malformed"] and party.room.number > 1, outcomes


@pytest.mark.parametrize("key", registry.KEYS)
def test_a_pipes_line_is_the_same_whatever_it_printed_before(key):
    chance, party, status = Chance(5), Party(), Status("connected")
    who, earlier = (DEVICES[0], seat_id(DEVICES[0], 0)), [party.room]
    kept = RoomLines(*who)
    for _ in range(STEPS):
        party.happen(_event(party.room, key, chance))
        party.wait(400)
        earlier.append(party.room)
        room = party.room if chance.below(10) else chance.choice(earlier)  # as after a merge
        line, fresh = (lines.line(room, status, party.now).encode() for lines in (kept, RoomLines(*who)))
        assert loads(line) == loads(fresh)
