"""Who is in the room: devices, their seats, bots, and the owner's say in it."""

from typing import TypeVar

from games.game import Refusal, Seat
from huddle.room import actions
from huddle.room.copying import replace
from huddle.room.limits import COLOURS, FACES, MAX_DEVICES, MAX_NAME, MAX_REMEMBERED_DEVICES, MAX_SEATS
from huddle.room.state import Player, Room
from net.machine import Device
from net.record import record

T = TypeVar("T")

BOT_NAMES = ("Robo", "Bolt", "Pixel", "Gizmo", "Sprocket", "Widget", "Beep", "Cog", "Servo", "Chip", "Volt")


@record
class Actor:
    """Who is acting, and when. A device with no seat acts as None."""

    device: Device
    seat: Seat | None
    now: int
    as_bot: bool = False

    @property
    def seated(self) -> Seat:
        if self.seat is None:
            raise Refusal("spectator", "Take a seat first")
        return self.seat


def seat_id(device: Device, slot: int) -> Seat:
    return f"{device[:12]}-{slot}"


def check_admissible(room: Room, device: Device) -> None:
    if device in room.banned:
        raise Refusal("removed", "You were removed from this room")
    if room.locked and device not in room.known:
        raise Refusal("locked", "This room is locked")


def check_moderator(room: Room, actor: Actor) -> None:
    if not room.moderated_by(actor.device):
        owner = next((player.id for player in room.players.values() if player.device == room.owner), None)
        raise Refusal(
            "owner", "Only {who} can do that" if owner else "Only the room's owner can do that", owner
        )


def arrive(room: Room, device: Device) -> Room:
    """The device is present. Each of its seats comes back with a Join."""
    check_admissible(room, device)
    if device in room.present:
        return room
    if len(room.present) >= MAX_DEVICES:
        raise Refusal("full", f"This room is full: it holds {MAX_DEVICES} devices")
    present = (*room.present, device)
    gone = [other for other in room.known if other not in present]
    known = (*gone, *present)[-MAX_REMEMBERED_DEVICES:]
    return replace(room, present=present, known=known, opener=room.opener or device)


def depart(room: Room, device: Device) -> Room:
    players = {
        seat: replace(player, connected=False) if player.device == device else player
        for seat, player in room.players.items()
    }
    return replace(room, players=players, present=tuple(other for other in room.present if other != device))


def join(room: Room, actor: Actor, action: actions.Join) -> Room:
    seat = actor.seated
    if seat in room.players:
        return rename(room.with_player(seat, connected=True, bot=None), actor, action)
    if seat not in (seat_id(actor.device, slot) for slot in range(MAX_SEATS)):
        raise Refusal("seat", "That is not your seat")
    face = len(room.players) % FACES if action.face is None else action.face
    colour = face % COLOURS if action.colour is None else action.colour
    return _seat(room, Player(seat, actor.device, action.name.strip(), face, colour))


def rename(room: Room, actor: Actor, action: actions.Rename) -> Room:
    player = room.players[actor.seated]
    face = player.face if action.face is None else action.face
    colour = player.colour if action.colour is None else action.colour
    name = _distinct(room, player.id, action.name.strip())
    return room.with_player(player.id, name=name, face=face, colour=colour)


def step_away(room: Room, actor: Actor, _: actions.StepAway) -> Room:
    return room.with_player(actor.seated, connected=False)


def leave(room: Room, actor: Actor, _: actions.Leave) -> Room:
    """A seat with something to come back to is kept."""
    seat = actor.seated
    if (room.round and seat in room.round.seats) or any(seat in s.totals for s in room.series.values()):
        return room.with_player(seat, connected=False, ready=False)
    return unseat(room, seat)


def add_bot(room: Room, _: Actor | None, action: actions.AddBot) -> Room:
    count = room.bots_added
    name, face = BOT_NAMES[count % len(BOT_NAMES)], (count * 5 + 4) % FACES
    bot = Player(f"bot-{count + 1}", None, name, face, face % COLOURS, bot=action.level, ready=True)
    return _seat(replace(room, bots_added=count + 1), bot)


def remove_bot(room: Room, _: Actor, action: actions.RemoveBot) -> Room:
    if room.player(action.seat).device is not None:
        raise Refusal("invalid", "{who} is not a bot", action.seat)
    if room.running and action.seat in room.running.seats:
        raise Refusal("playing", "{who} is in this round", action.seat)
    return unseat(room, action.seat)


def lock(room: Room, actor: Actor, action: actions.Lock) -> Room:
    check_moderator(room, actor)
    return replace(room, locked=action.locked)


def hide_code(room: Room, actor: Actor, action: actions.HideCode) -> Room:
    check_moderator(room, actor)
    return replace(room, code_hidden=action.hidden)


def remove(room: Room, actor: Actor, action: actions.Remove) -> Room:
    """A new key costs nothing, so a ban only holds with the room locked."""
    check_moderator(room, actor)
    watchers = {seat_id(device, 0): device for device in room.watchers}
    device = watchers.get(action.seat) or room.player(action.seat).device
    if device is None:
        return remove_bot(room, actor, actions.RemoveBot(action.seat))
    if device == actor.device:
        raise Refusal("invalid", "{who} plays on this device", action.seat)
    if device == room.opener and device in room.present:
        raise Refusal("owner", "That device opened the room")
    room = depart(room, device)
    theirs = [seat for seat, player in room.players.items() if player.device == device]
    for seat in theirs:
        # Until the round is cleared away it needs the seat, but not the name, and must not wait for it.
        live = room.running
        stand_in = "medium" if live and seat in live.seats and live.rules.has_bots else None
        room = room.with_player(seat, name=_distinct(room, seat, "Removed"), bot=stand_in, ready=False)
    return replace(
        room,
        locked=True,
        banned=(*room.banned, device)[-MAX_REMEMBERED_DEVICES:],
        known=tuple(other for other in room.known if other != device),
        chat=tuple(line for line in room.chat if not line.seat.startswith(seat_id(device, 0)[:-1])),
    )


def sweep(room: Room) -> Room:
    """Unseat removed players, once no round needs them."""
    for seat, player in room.players.items():
        if player.device in room.banned and not (room.round and seat in room.round.seats):
            room = unseat(room, seat)
    return room


def _seat(room: Room, player: Player) -> Room:
    if len(room.players) >= MAX_SEATS:
        busy = room.running.seats if room.running else ()
        spare = [other for other in room.players.values() if not other.connected and other.id not in busy]
        if not spare:
            raise Refusal("full", f"All {MAX_SEATS} seats are taken")
        shown = room.round.seats if room.round else ()
        room = unseat(room, min(spare, key=lambda other: (other.id in shown, other.night)).id)
    worn = [other.colour for other in room.players.values()]
    colour = min(((player.colour + step) % COLOURS for step in range(COLOURS)), key=worn.count)
    player = replace(player, name=_distinct(room, player.id, player.name), colour=colour)
    return replace(room, players={**room.players, player.id: player})


def unseat(room: Room, gone: Seat) -> Room:
    def without(by_seat: dict[Seat, T]) -> dict[Seat, T]:
        return {seat: value for seat, value in by_seat.items() if seat != gone}

    series = {
        game: replace(
            past,
            totals=without(past.totals),
            yielded=tuple(seat for seat in past.yielded if seat != gone),
        )
        for game, past in room.series.items()
    }
    return replace(
        room,
        players=without(room.players),
        lineup=tuple(seat for seat in room.lineup if seat != gone),
        votes=without(room.votes),
        said=without(room.said),
        cheers=without(room.cheers),
        records=tuple(feat for feat in room.records if feat.seat != gone),
        series=series,
        # Results are about their players, so they cannot outlast one.
        round=None if room.round and gone in room.round.seats else room.round,
    )


def _distinct(room: Room, seat: Seat, wanted: str) -> str:
    # bytes.lower knows only ASCII, and so is the same on every Python.
    taken = {player.name.encode().lower() for player in room.players.values() if player.id != seat}
    name, number = wanted, 1
    while name.encode().lower() in taken:
        number += 1
        name = f"{wanted[: MAX_NAME - len(str(number)) - 1].rstrip(' ')} {number}"
    return name
