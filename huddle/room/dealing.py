"""From the picker to the deal: choosing, readiness, the countdown, and who gets a place."""

from dataclasses import replace
from typing import Any

from games import registry
from games.chance import Chance
from games.game import Refusal, Seat
from huddle.room import actions, playing, seating
from huddle.room.limits import COUNTDOWN_MS
from huddle.room.seating import Actor
from huddle.room.state import Room, Round
from net.schema import structure


def options(room: Room) -> Any:
    return structure(room.series_of(room.choice).options, registry.game(room.choice).options_type)


def choose(room: Room, _: Actor, action: actions.Choose) -> Room:
    return replace(_chosen(room, action), round=None, deal_at=None)


def lineup(room: Room, _: Actor, action: actions.Lineup) -> Room:
    _check_between_rounds(room)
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
    return replace(room, deal_at=actor.now + COUNTDOWN_MS if room.deal_at is None else room.deal_at)


def deal_if_due(room: Room, now: int) -> Room:
    """The countdown ends early once nobody is left to wait for."""
    if room.deal_at is None:
        return room
    if now < room.deal_at and not all(player.ready for player in room.players.values() if player.connected):
        return room
    room = replace(room, deal_at=None)
    return _deal(room, now) if contenders(room) else room


def contenders(room: Room) -> list[Seat]:
    """Who would play if the game were dealt now, in turn order. People come before bots."""
    rules, played = registry.game(room.choice), room.series_of(room.choice).rounds
    able = [p for p in room.players.values() if p.ready and p.connected and (p.device or rules.has_bots)]
    named = [seat for seat in room.lineup if room.players[seat] in able]
    people = [p.id for p in able if p.device and p.id not in named]
    bots = [p.id for p in able if not p.device and p.id not in named]
    if named or len(people) >= rules.max_seats:
        return (named + _rotated(people, played) + bots)[: rules.max_seats]
    return _rotated((people + bots)[: rules.max_seats], played) if people else []


def _rotated(seats: list[Seat], by: int) -> list[Seat]:
    cut = by % len(seats) if seats else 0
    return seats[cut:] + seats[:cut]


def _check_between_rounds(room: Room) -> None:
    if room.running:
        raise Refusal("playing", "A round is being played")


def _chosen(room: Room, action: actions.Choose) -> Room:
    _check_between_rounds(room)
    room = replace(room, choice=action.game or room.choice)
    if action.options is not None:
        room = room.with_series(room.choice, options=action.options)
        options(room)
    return room


def _deal(room: Room, now: int) -> Room:
    rules = registry.game(room.choice)
    for _ in range(rules.min_seats - len(contenders(room))):
        room = seating.add_bot(room, None, actions.AddBot())
    seats = tuple(contenders(room))
    seed = Chance(room.seed + room.number).seed()
    state = rules.setup(seats, options(room), seed, room.series_of(room.choice).memory)
    state = rules.share_screens(state, room.screens(seats))
    players = {
        seat: replace(player, ready=False, bot=None) if player.device and seat in seats else player
        for seat, player in room.players.items()
    }
    dealt = Round(room.choice, seats, state, dealt_at=now)
    room = replace(room, players=players, lineup=(), number=room.number + 1, round=dealt, restored=False)
    return playing.advance(room, dealt, state, now)
