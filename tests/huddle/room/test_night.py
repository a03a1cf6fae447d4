"""The vote, the playlist, reactions and the end of the night."""

from games import registry
from huddle.room import actions, limits, night
from huddle.room.seating import seat_id
from net.machine import Arrived, Departed
from net.schema import dumps
from tests.games.scripts import scattergories
from tests.huddle.room.helpers import device, drop, finish, from_device, refused, win_boggle
from tests.party import Party


def test_the_most_votes_pick_the_game_and_a_tie_goes_to_the_latest():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    for seat, game, leader in (
        (ann, "go", "go"),
        (bo, "chess", "chess"),
        (cy, "go", "go"),
        (bo, "tiles", "go"),
        (bo, "tiles", "go"),
        (ann, "tiles", "tiles"),
    ):
        party.do(seat, actions.Vote(game))
        assert party.room.choice == leader
    drop(party, ann)
    drop(party, bo)
    party.do(cy, actions.Vote("go"))
    party.do(cy, actions.Start())
    assert party.room.round.game == "go" and not party.room.votes
    assert refused(party, cy, actions.Vote("go")) == "playing"


def test_only_a_vote_that_changes_the_game_stops_the_countdown():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    party.do(ann, actions.Vote("go"))
    party.do(bo, actions.Vote("go"))
    party.do(ann, actions.Start())
    party.do(cy, actions.Vote("chess"))
    assert party.room.deal_at is not None
    party.do(bo, actions.Vote("chess"))
    assert party.room.deal_at is None


def test_a_playlist_moves_on_after_each_round_and_waits_through_a_detour():
    party = Party("Ann")
    (ann,) = party.seats
    party.do(ann, actions.Playlist(("go", "go", "chess", "tiles")))
    played = []
    for game in (None, None, "go", "boggle", None, None):
        party.do(ann, actions.Start(game))
        played.append(party.room.round.game)
        finish(party)
        assert party.view().rules.key == played[-1]
    assert played == ["go", "go", "go", "boggle", "chess", "tiles"]
    assert party.room.listed_next is None and party.room.playlist_at == 4


def test_anyone_reacts_in_any_phase_and_the_latest_are_kept():
    party = Party("Ann")
    (ann,) = party.seats
    party.happen(Arrived(device(9)))
    for step in (lambda: party.start("go"), lambda: party.do(ann, actions.Pause()), lambda: finish(party)):
        party.do(ann, actions.React("fire"))
        step()
    assert from_device(party, device(9), actions.React("wow")) is None
    assert [(r.number, r.seat, r.emoji) for r in party.room.reactions[2:]] == [
        (3, ann, "fire"),
        (4, None, "wow"),
    ]


def test_a_crowd_cannot_flood_the_room_with_reactions():
    party = Party(*(f"P{n}" for n in range(limits.MAX_SEATS)))
    taken = sum(party.attempt(seat, actions.React("party")) is None for seat in party.seats * 5)
    assert taken == limits.ROOM_REACTION_RATE * limits.BURST_MS // 1000
    assert len(party.room.reactions) == limits.REACTIONS_KEPT


def test_the_closing_podium_loses_nothing_and_a_new_night_starts_afresh():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    assert refused(party, bo, actions.EndNight()) == "invalid"
    win_boggle(party, bo, ann, cy)
    drop(party, cy)
    party.do(bo, actions.EndNight())
    assert party.room.finale and party.view().awards
    party.do(bo, actions.Choose())
    assert not party.room.finale and party.room.players[bo].night == 3
    party.do(ann, actions.NewNight())
    view = party.view()
    assert view.scores == {ann: 0, bo: 0} and view.round_of_game == 1 and view.options.seconds == 20
    assert not view.awards and not any(player.night for player in view.players.values())


def _hour(party, first_device):
    """Strangers pass through, and everyone plays, chats and reacts."""
    ann = party.seats[0]
    for number in range(first_device, first_device + 315):
        guest, seat = device(number), seat_id(device(number), 0)
        party.happen(Arrived(guest))
        for action in (actions.Join("Guest"), actions.Chat("hi"), actions.React("wow"), actions.Vote("go")):
            assert from_device(party, guest, action, seat) is None
        if number % 3 == 0:
            key = registry.KEYS[number // 3 % len(registry.KEYS)]
            options = {
                "sketchit": {"words": [f"word {number} {n}" for n in range(30)]},
                "scattergories": scattergories.CATEGORIES
                | {"categories": [f"{number} {n}" for n in range(30)]},
            }
            from_device(party, guest, actions.Ready(), seat)
            party.do(ann, actions.Start(key, options.get(key, {})))
            finish(party)
        if number % 5 == 0:
            party.do(ann, actions.Remove(seat))
            party.do(ann, actions.Lock(False))
        party.happen(Departed(guest))
        party.wait(6000)
    party.do(ann, actions.Choose())
    copy = party.machine.encode(party.room)
    assert len(copy.pop("banned")) <= limits.MAX_REMEMBERED_DEVICES >= len(copy.pop("known"))
    return {part: len(dumps(value)) for part, value in copy.items()}


def test_the_state_does_not_grow_with_the_night(monkeypatch):
    monkeypatch.setattr(night, "MEMORY_KEPT", 20)  # so that an hour is enough to reach it
    party = Party("Ann")
    early, late = _hour(party, 1000), _hour(party, 2000)
    assert not {part: (early[part], size) for part, size in late.items() if size > early[part] * 1.1 + 30}
