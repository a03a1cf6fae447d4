"""The room as the log replicates it: every event goes through `apply`."""

import logging
from collections.abc import Callable
from typing import Any

from games import registry, words
from games.game import Action, Refusal, Seat
from huddle.room import actions, dealing, night, playing, seating
from huddle.room.copying import replace
from huddle.room.limits import ACTION_RATE, BURST_MS, CHAT_KEPT, CHAT_RATE, REACTION_RATE, ROOM_REACTION_RATE
from huddle.room.seating import Actor
from huddle.room.state import ChatLine, Room, Round
from net.machine import Acted, Arrived, Departed, Device, Elapsed, Event, Rejection, Restored, Standing
from net.record import record
from net.schema import Json, Malformed, structure, unstructure

log = logging.getLogger(__name__)

# Raise this whenever the same log would give another state.
RULES_VERSION = 1


@record
class Intent:
    seat: Seat | None
    round: int
    action: Json
    as_bot: bool = False


def intent(seat: Seat | None, number: int, action: Json, *, as_bot: bool = False) -> Json:
    body = {"seat": seat, "round": number, "action": action}
    return {**body, "as_bot": True} if as_bot else body


def to_json(action: Action) -> Json:
    return {"type": action.type, **unstructure(action)}


def _chat(room: Room, actor: Actor, action: actions.Chat) -> Room:
    seat, text = actor.seated, action.text.strip()
    room = _paced(room, f"{seat} chat", CHAT_RATE, actor.now)
    if (live := room.running) and (meant := live.rules.hear(live.state, seat, text)):
        return playing.play(room, actor, meant)
    chat = (*room.chat[1 - CHAT_KEPT :], ChatLine(seat, room.players[seat].name, text))
    return replace(room, chat=chat, chat_length=room.chat_length + 1, said=night.tally(room.said, seat))


def _react(room: Room, actor: Actor, action: actions.React) -> Room:
    room = _paced(room, f"{actor.seat or actor.device} reactions", REACTION_RATE, actor.now)
    return night.react(_paced(room, "reactions", ROOM_REACTION_RATE, actor.now), actor, action)


def _join(room: Room, actor: Actor, action: actions.Join) -> Room:
    newcomer = actor.seat not in room.players
    room = seating.join(room, actor, action)
    return playing.deal_in(room, actor.seated, actor.now) if newcomer else room


def _rename(room: Room, actor: Actor, action: actions.Rename) -> Room:
    if (live := room.running) and action.name != room.players[actor.seated].name:
        live.rules.hear(live.state, actor.seated, action.name)  # a name can leak a secret as chat can
    return seating.rename(room, actor, action)


Handler = Callable[[Room, Actor, Any], Room]

HANDLERS: dict[type[Action], Handler] = {
    actions.Join: _join,
    actions.Rename: _rename,
    actions.Leave: seating.leave,
    actions.StepAway: seating.step_away,
    actions.AddBot: seating.add_bot,
    actions.RemoveBot: seating.remove_bot,
    actions.Lock: seating.lock,
    actions.HideCode: seating.hide_code,
    actions.Remove: seating.remove,
    actions.Chat: _chat,
    actions.React: _react,
    actions.Vote: night.vote,
    actions.Playlist: night.set_playlist,
    actions.EndNight: night.end_night,
    actions.NewNight: night.new_night,
    actions.Choose: dealing.choose,
    actions.Lineup: dealing.lineup,
    actions.Ready: dealing.ready,
    actions.Start: dealing.start,
    actions.Pause: playing.pause,
    actions.Resume: playing.resume,
    actions.Skip: playing.skip,
    actions.HandToBot: playing.hand_to_bot,
    actions.Stuck: playing.stuck,
    actions.EndRound: playing.end_round,
}
_ROOM_ACTIONS = {cls.type: cls for cls in HANDLERS}
# These mean the round that their sender was looking at, as a game's own actions do.
_OF_A_ROUND = (actions.Pause, actions.Skip, actions.HandToBot, actions.Stuck, actions.EndRound)


class RoomMachine:
    version = (RULES_VERSION, words.VERSION, len(registry.KEYS))

    def start(self, seed: int) -> Room:
        return Room(seed)

    def apply(self, state: Room, event: Event, now: int) -> Room | Rejection:
        room = state
        if room.round and not isinstance(event, Restored):
            room = _safely(playing.expire_if_due, room, now)
        try:
            room = _act(room, event, now) if isinstance(event, Acted) else _happen(room, event, now)
        except Refusal as refusal:
            return _rejection(room, refusal)
        except Malformed as error:
            return Rejection("malformed", f"That action is not understood: {error}")
        except Exception:
            log.exception("The rules failed on %s", type(event).__name__)
            return Rejection("error", "Something went wrong with that. The game goes on.")
        if room.round:
            room = _safely(playing.take_attendance, room, now)
        if room.deal_at is not None:
            room = _safely(dealing.deal_if_due, room, now)
        return seating.sweep(room) if room.banned else room

    def deadline(self, state: Room) -> int | None:
        return playing.deadline(state) if state.deal_at is None else state.deal_at

    def standing(self, state: Room) -> Standing:
        if state.restored:
            return "restored"
        return "played" if state.number else "fresh"

    def bars(self, state: Room, device: Device) -> Rejection | None:
        try:
            seating.check_admissible(state, device)
        except Refusal as refusal:
            return _rejection(state, refusal)
        return None

    def encode(self, state: Room) -> Json:
        return unstructure(state)

    def decode(self, value: Json) -> Room:
        try:
            return _checked(structure(value, Room))
        except Refusal as refusal:
            raise Malformed(refusal.message) from None


def _safely(step: Callable[[Room, int], Room], room: Room, now: int) -> Room:
    """Nobody asked for these steps, so there is nobody to refuse, and they would fail again for ever."""
    try:
        return step(room, now)
    except Exception:
        log.exception("The rules failed in %s", step.__name__)
        return playing.abandon(room)


def _checked(room: Room) -> Room:
    live = room.round
    games = {room.choice, *room.series, *room.playlist, *room.votes.values()}
    seats = {*room.lineup, *room.votes, *room.said, *room.cheers, *(feat.seat for feat in room.records)}
    if live:
        games.add(live.game)
        seats.update(live.seats, live.waiting, live.result.places if live.result else ())
    if not games <= set(registry.KEYS):
        raise Malformed("it names an unknown game")
    if not seats <= room.players.keys():
        raise Malformed("it names an unknown seat")
    for game, past in room.series.items():
        structure(past.options, registry.game(game).options_type)
    if any(seat != player.id for seat, player in room.players.items()):
        raise Malformed("a player is under another's seat")
    return replace(room, round=_playable(live)) if live else room


def _playable(live: Round) -> Round:
    rules = live.rules
    state = structure(live.state, rules.state_type)
    try:  # a state of the right shape may still be one that no play could reach
        for seat in (None, *live.seats):
            rules.abridge(rules.view(state, seat))
        rules.deadline(state)
        scored = {*rules.points(state), *(result.places if (result := rules.result(state)) else ())}
    except Exception:
        raise Malformed("its round cannot be played") from None
    if not scored <= set(live.seats):
        raise Malformed("its round scores a seat that is not in it")
    return replace(live, state=state)


def _rejection(room: Room, refusal: Refusal) -> Rejection:
    if refusal.who is None:
        return Rejection(refusal.reason, refusal.message)
    name = room.players[refusal.who].name if refusal.who in room.players else "Someone"
    return Rejection(refusal.reason, refusal.message.replace("{who}", name))


def _happen(room: Room, event: Arrived | Departed | Restored | Elapsed, now: int) -> Room:
    match event:
        case Arrived(device):
            return seating.arrive(room, device)
        case Departed(device):
            return seating.depart(room, device)
        case Restored():
            if (live := room.running) and live.paused_at is None:
                room = replace(room, round=replace(live, paused_at=now))
            return replace(room, restored=room.number > 0, deal_at=None)
        case Elapsed():
            return room


def _act(room: Room, event: Acted, now: int) -> Room:
    seating.check_admissible(room, event.device)
    sent = structure(event.body, Intent)
    action = _decode(room, sent.action)
    if sent.seat is not None:
        player = room.players.get(sent.seat)
        if player is None:
            mine = isinstance(action, actions.Join)
        else:
            mine = bool(event.by_host and player.bot) if sent.as_bot else player.device == event.device
        if not mine:
            raise Refusal("seat", "That is not your seat")
    handler = HANDLERS.get(type(action))
    if (handler is None or isinstance(action, _OF_A_ROUND)) and sent.round != room.number:
        raise Refusal("round", "That was for another round")
    if handler and sent.as_bot != isinstance(action, actions.Stuck):
        raise Refusal("seat", "Bots only play the game" if sent.as_bot else "Only a bot can be stuck")
    room = _paced(room, sent.seat or event.device, ACTION_RATE, now)
    return (handler or playing.play)(room, Actor(event.device, sent.seat, now, sent.as_bot), action)


def _decode(room: Room, sent: Json) -> Action:
    if type(sent) is not dict:
        raise Malformed("action must be an object")
    fields = dict(sent)
    kind = fields.pop("type", None)
    if type(kind) is not str:
        raise Malformed("type must be text")
    if cls := _ROOM_ACTIONS.get(kind):
        return structure(fields, cls)
    for cls in room.round.rules.actions if room.round else ():
        if cls.type == kind:
            return structure(fields, cls)
    for rules in map(registry.game, registry.KEYS):
        if any(cls.type == kind for cls in rules.actions):
            raise Refusal("phase", f"{rules.title} is not being played")
    raise Malformed("there is no action of that type")


def _paced(room: Room, who: str, rate: int, now: int) -> Room:
    """A leaky bucket: `pace` holds the time at which each bucket will have drained."""
    drained = max(room.pace.get(who, now), now) + 1000 // rate
    if drained - now > BURST_MS:
        raise Refusal("rate", f"Too fast: at most {rate} a second")
    pace = {key: at for key, at in room.pace.items() if at > now}
    pace[who] = drained
    return replace(room, pace=pace)
