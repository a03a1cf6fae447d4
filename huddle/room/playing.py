"""A round in progress: its clock, its stragglers, and the scores that it leaves behind."""

from typing import Any

from games.game import Action, Refusal, Seat
from huddle.room import actions, night
from huddle.room.copying import replace
from huddle.room.limits import GRACE_AWAY_MS, GRACE_IDLE_MS
from huddle.room.seating import Actor, check_moderator
from huddle.room.state import Room, Round


def running(room: Room) -> Round:
    if room.running is None:
        raise Refusal("phase", "No round is being played")
    return room.running


def unpaused(room: Room) -> Round:
    live = running(room)
    if live.paused_at is not None:
        raise Refusal("paused", "The game is paused")
    return live


def advance(room: Room, live: Round, state: Any, now: int, mover: Seat | None = None) -> Room:
    """Take the game's next state, and settle the round if that was its last."""
    rules, clock = live.rules, live.clock(now)
    result = rules.result(state)
    awaited = () if result else rules.waiting_on(state)
    waiting = {
        seat: live.waiting[seat] if seat in live.waiting and seat != mover else clock + _grace(live, seat)
        for seat in awaited
    }
    live = replace(live, state=state, waiting=waiting, result=result)
    room = replace(room, round=live)
    return _settle(room, live, result.places, now) if result else room


def play(room: Room, actor: Actor, action: Action) -> Room:
    live, seat = unpaused(room), actor.seated
    if seat not in live.seats:
        room = deal_in(room, seat, actor.now)
        live = running(room)
    if seat not in live.seats:
        raise Refusal("spectator", "You are watching this round")
    if room.players[seat].bot and not actor.as_bot:
        room = room.with_player(seat, bot=None)
    return advance(
        room, live, live.rules.apply(live.state, seat, action, live.clock(actor.now)), actor.now, seat
    )


def deal_in(room: Room, seat: Seat, now: int) -> Room:
    """Add a latecomer to the round, if the game finds that fair."""
    live = room.running
    if live is None or seat in live.seats or len(live.seats) >= live.rules.max_seats:
        return room
    state = live.rules.join(live.state, seat, live.clock(now))
    state = state and live.rules.share_screens(state, room.screens((*live.seats, seat)))
    return room if state is None else advance(room, replace(live, seats=(*live.seats, seat)), state, now)


def take_attendance(room: Room, now: int) -> Room:
    if (live := room.running) is None:
        return room
    away = tuple(seat for seat in live.seats if not (room.players[seat].connected or room.players[seat].bot))
    if away == live.away:
        return room
    # Whoever drops gets the short grace from now at most, and whoever is back starts afresh.
    clock = live.clock(now)
    waiting = {
        seat: min(due, clock + GRACE_AWAY_MS) if seat in away else due
        for seat, due in live.waiting.items()
        if seat in away or seat not in live.away
    }
    live = replace(live, away=away, waiting=waiting)
    return advance(room, live, live.rules.attend(live.state, away, clock), now)


def deadline(room: Room) -> int | None:
    live = room.running
    if live is None or live.paused_at is not None:
        return None
    due = live.rules.deadline(live.state)
    return None if due is None else live.dealt_at + due


def expire_if_due(room: Room, now: int) -> Room:
    while (due := deadline(room)) is not None and due <= now:
        live = running(room)
        room = advance(room, live, live.rules.expire(live.state, live.clock(now)), now)
        if (later := deadline(room)) is not None and later <= due:
            raise RuntimeError(f"The deadline of {live.game} stands still")
    return room


def pause(room: Room, actor: Actor, _: actions.Pause) -> Room:
    check_moderator(room, actor)
    return replace(room, round=replace(unpaused(room), paused_at=actor.now))


def resume(room: Room, actor: Actor, _: actions.Resume) -> Room:
    """Anyone may, so that an owner who wanders off cannot stall the party."""
    live = room.running
    if live and live.paused_at is not None:
        room = replace(room, round=replace(live, dealt_at=actor.now - live.clock(actor.now), paused_at=None))
    elif not room.restored:
        raise Refusal("invalid", "The game is not paused")
    return replace(room, restored=False)


def skip(room: Room, actor: Actor, action: actions.Skip) -> Room:
    live = _stalled_on(room, actor, action.seat)
    state = live.rules.skip(live.state, action.seat, live.clock(actor.now))
    return advance(room, live, state, actor.now, action.seat)


def hand_to_bot(room: Room, actor: Actor, action: actions.HandToBot) -> Room:
    live = _stalled_on(room, actor, action.seat)
    if not live.rules.has_bots:
        raise Refusal("invalid", f"Bots do not play {live.rules.title}")
    return advance(room.with_player(action.seat, bot="medium"), live, live.state, actor.now, action.seat)


def stuck(room: Room, actor: Actor, _: actions.Stuck) -> Room:
    """Nobody need wait for a bot that has crashed."""
    live = running(room)
    waiting = {seat: 0 if seat == actor.seat else due for seat, due in live.waiting.items()}
    room = replace(room, round=replace(live, waiting=waiting))
    return room.telling(f"Sorry, the bot playing as {room.players[actor.seated].name} is stuck.")


def abandon(room: Room) -> Room:
    """When the rules themselves have failed."""
    room = replace(_without_stand_ins(room), round=None, deal_at=None)
    return room.telling("Sorry, that round went wrong and had to be dropped. The night's scores are safe.")


def end_round(room: Room, actor: Actor, _: actions.EndRound) -> Room:
    live = running(room)
    clock = live.clock(actor.now)
    if not any(seat != actor.seat and due <= clock for seat, due in live.waiting.items()):
        check_moderator(room, actor)
    return advance(room, live, live.rules.stop(live.state, clock), actor.now)


def _stalled_on(room: Room, actor: Actor, seat: Seat) -> Round:
    live, player = unpaused(room), room.player(seat)
    due = live.waiting.get(player.id)
    if due is None:
        raise Refusal("invalid", "Nobody is waiting for {who}", seat)
    if live.clock(actor.now) < due:
        raise Refusal("grace", "Give {who} a little longer", seat)
    return live


def _grace(live: Round, seat: Seat) -> int:
    return GRACE_AWAY_MS if seat in live.away else GRACE_IDLE_MS


def _without_stand_ins(room: Room) -> Room:
    players = {seat: replace(p, bot=None) if p.device else p for seat, p in room.players.items()}
    return replace(room, players=players)


def _settle(room: Room, live: Round, places: dict[Seat, int], now: int) -> Room:
    room = _without_stand_ins(night.remember(room, live, places))
    return replace(room, round=replace(live, paused_at=live.dealt_at + live.clock(now)), restored=False)
