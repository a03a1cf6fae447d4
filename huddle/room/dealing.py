"""From the picker to the deal: choosing, readiness, the countdown, and who gets a place."""

from typing import Any

from games import registry
from games.chance import Chance
from games.game import Refusal, Seat
from huddle.room import actions, playing, seating
from huddle.room.copying import replace
from huddle.room.limits import COUNTDOWN_MS
from huddle.room.seating import Actor
from huddle.room.state import Room, Round
from net.schema import structure


def options(room: Room) -> Any:
    return structure(room.series_of(room.choice).options, registry.game(room.choice).options_type)


def choose(room: Room, _: Actor, action: actions.Choose) -> Room:
    return replace(_chosen(room, action), round=None, deal_at=None, finale=False)


def lineup(room: Room, _: Actor, action: actions.Lineup) -> Room:
    room.check_between_rounds()
    return replace(room, lineup=tuple(room.player(seat).id for seat in action.seats))


def ready(room: Room, actor: Actor, action: actions.Ready) -> Room:
    if room.running and action.ready:
        room = playing.deal_in(room, actor.seated, actor.now)
        if room.round and actor.seat in room.round.seats:
            return room
    return room.with_player(actor.seated, ready=action.ready)


def start(room: Room, actor: Actor, action: actions.Start) -> Room:
    room = _chosen(room, action)
    if actor.seat is not None:
        room = room.with_player(actor.seat, ready=True)
    if not contenders(room):
        raise Refusal("nobody", "Nobody is ready to play")
    deal_at = actor.now + COUNTDOWN_MS if room.deal_at is None else room.deal_at
    return replace(room, deal_at=deal_at, notice=None, finale=False)


def deal_if_due(room: Room, now: int) -> Room:
    """The countdown ends early once nobody is left to wait for."""
    assert room.deal_at is not None
    if now < room.deal_at and not all(player.ready for player in room.players.values() if player.connected):
        return room
    room = replace(room, deal_at=None)
    try:
        return _deal(room, now)
    except Refusal as refusal:
        return room.telling(f"{registry.game(room.choice).title} could not start. {refusal.message}.")


def contenders(room: Room, *, ready_or_not: bool = False) -> list[Seat]:
    """Who would play if the game were dealt now, in turn order. People get places before bots."""
    rules, yielded = registry.game(room.choice), room.series_of(room.choice).yielded
    able = [
        seat
        for seat, p in room.players.items()
        if (p.ready or ready_or_not) and p.connected and (p.device or rules.has_bots)
    ]
    if sum(bool(room.players[seat].device) for seat in able) > rules.max_seats:
        # Those who watched the chess are first in line for Go.
        others = [past for game, past in room.series.items() if game != room.choice]
        able.sort(key=lambda seat: sum(seat in past.totals for past in others))
    named = [seat for seat in room.lineup if seat in able]
    queue = [seat for seat in (*(s for s in able if s not in yielded), *yielded) if seat in able]
    queue = [seat for seat in queue if seat not in named]
    if not named and not any(room.players[seat].device for seat in queue):
        return []
    placed = sorted(queue, key=lambda seat: room.players[seat].device is None)
    placed = placed[: max(0, rules.max_seats - len(named))]
    return (named + [seat for seat in queue if seat in placed])[: rules.max_seats]


def _chosen(room: Room, action: actions.Choose) -> Room:
    room.check_between_rounds()
    if action.game not in (None, room.choice):
        room = replace(room, choice=action.game or room.choice, votes={})
    if action.options is not None:
        room = room.with_series(room.choice, options=action.options)
        options(room)
    return room


def _rotated(room: Room, seats: tuple[Seat, ...]) -> Room:
    """The first mover goes to the back of the queue, and so do more where more are waiting for a place."""
    waiting = sum(
        p.ready and p.connected and bool(p.device) and p.id not in seats for p in room.players.values()
    )
    leaving = seats[: max(1, min(waiting, len(seats) - 1))]
    yielded = tuple(seat for seat in room.series_of(room.choice).yielded if seat not in leaving)
    return room.with_series(room.choice, yielded=yielded + leaving)


def _deal(room: Room, now: int) -> Room:
    rules = registry.game(room.choice)
    if not contenders(room):
        raise Refusal("nobody", "Nobody is ready to play")
    for _ in range(rules.min_seats - len(contenders(room))):
        room = seating.add_bot(room, None, actions.AddBot())
    seats = tuple(contenders(room))
    seed = Chance(room.seed + room.number).seed()
    state = rules.setup(seats, options(room), seed, room.series_of(room.choice).memory)
    state = rules.share_screens(state, room.screens(seats))
    players = {
        seat: replace(player, ready=False) if player.device and seat in seats else player
        for seat, player in room.players.items()
    }
    dealt = Round(room.choice, seats, state, dealt_at=now)
    room = replace(
        _rotated(room, seats),
        players=players,
        lineup=(),
        votes={},
        playlist=room.playlist if room.listed_next else (),
        playlist_at=room.playlist_at + (room.choice == room.listed_next) if room.listed_next else 0,
        number=room.number + 1,
        round=dealt,
        restored=False,
    )
    return playing.advance(room, dealt, state, now)
