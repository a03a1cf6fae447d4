"""Things that happen to a Party besides its players' actions."""

from games.boggle.board import solve
from huddle.room import actions
from huddle.room.machine import intent, to_json
from huddle.room.seating import seat_id
from net.machine import Acted, Arrived, Departed


def device(number):
    return f"{number:012x}".ljust(64, "f")


def drop(party, seat):
    assert party.happen(Departed(party.devices[seat])) is None


def come_back(party, seat, name):
    assert party.happen(Arrived(party.devices[seat])) is None
    party.do(seat, actions.Join(name))


def from_device(party, sender, action, seat=None):
    return party.happen(Acted(sender, intent(seat, party.room.number, to_json(action)), by_host=False))


def second_seat(party, first, name):
    """Another player at the same device."""
    owner = party.devices[first]
    seat = seat_id(owner, sum(other == owner for other in party.devices.values()))
    party.devices[seat] = owner
    party.do(seat, actions.Join(name))
    return seat


def refused(party, seat, action):
    """The reason, once it is checked that nothing changed."""
    before = party.room
    rejection = party.attempt(seat, action)
    assert rejection is not None and party.room is before
    return rejection.reason


def words_on_the_board(party):
    """Longest first."""
    return sorted(solve(party.view().game.dice), key=lambda word: (-len(word), word))


def finish(party):
    party.do(party.seats[0], actions.EndRound())


def win_boggle(party, *ranked):
    """A round that these seats finish in this order, ahead of all others."""
    party.start("boggle")
    words = [word for word in words_on_the_board(party) if len(word) <= 4]
    for rank, seat in enumerate(ranked):
        for _ in range(len(ranked) - rank):
            party.do(seat, {"type": "claim", "word": words.pop()})
    finish(party)
