"""What the lines say."""

from codecs import BOM_UTF8
from collections import deque
from collections.abc import Callable
from itertools import chain
from json.encoder import encode_basestring_ascii as quoted
from operator import attrgetter

from games.game import Seat
from huddle.room.state import ChatLine, Room
from huddle.room.view import RoomView
from net.link import MAX_INTENT_BYTES, Status
from net.machine import Device, Rejection
from net.schema import Json, Malformed, dumps, loads, unstructure

MAX_LINE = MAX_INTENT_BYTES
CHAT_SHOWN = 20
REACTIONS_SHOWN = 5

# The fields that the parts of a line are made from. They are only ever compared.
_FIELDS = (
    ("players", "present", "opener", "locked", "code_hidden", "notice"),
    ("players", "choice", "round", "series"),
    ("number", "choice", "lineup", "votes", "playlist", "playlist_at", "reactions", "finale"),
)
_SEATING, _ROUND, _NIGHT = (attrgetter(*fields) for fields in _FIELDS)
_ANY_PART = attrgetter(*dict.fromkeys(chain(*_FIELDS)))


def parse(line: bytes) -> dict[str, Json] | Rejection:
    if len(line) > MAX_LINE:
        return Rejection("size", f"That line is too long: the limit is {MAX_LINE // 1024} KiB")
    try:
        action: dict[str, Json] = loads(line.removeprefix(BOM_UTF8))
        if type(action) is not dict:
            raise Malformed("it is not a JSON object")
    except Malformed as error:
        cause = "it is UTF-16, and must be UTF-8" if b"{\0" in line[:5] else error
        return Rejection("malformed", f"That line is not understood: {cause}")
    return action


def rejected(rejection: Rejection) -> str:
    return dumps({"event": "rejected", "reason": rejection.reason, "message": rejection.message})


class RoomLines:
    """Most changes touch one part of a room, so each part's JSON is kept until what it came from changes."""

    def __init__(self, device: Device, seat: Seat) -> None:
        self._device, self._seat = device, seat
        self._any_part: object = None
        self._kept: dict[Callable[[RoomView], Json], tuple[object, str]] = {}
        self._parts = ""
        self._chat: tuple[ChatLine, ...] = ()
        self._chat_texts: deque[str] = deque(maxlen=CHAT_SHOWN)

    def line(self, room: Room, status: Status, now: int) -> str:
        if (sources := _ANY_PART(room)) != self._any_part or room.finale:
            self._any_part = sources
            self._describe(room)
        if room.chat is not self._chat:
            self._follow(room.chat)
        hosting = "true" if status.hosting else "false"
        clock = room.round.clock(now) if room.round else 0
        deal_in = "null" if room.deal_at is None else max(0, room.deal_at - now)
        return (
            f'{{"event":"room","hosting":{hosting},"status":"{status.phase}",{self._parts},'
            f'"clock":{clock},"deal_in":{deal_in},'
            f'"chat":[{",".join(self._chat_texts)}],"chat_length":{room.chat_length}}}'
        )

    def _describe(self, room: Room) -> None:
        view = RoomView(room, self._device, self._seat)
        parts = {
            _seating: _SEATING(room),
            _players: (room.players, view.scores),
            _round: _ROUND(room),
            _night: _NIGHT(room),
            _awards: room.finale and (room.records, room.said, room.cheers),
        }
        for describe, sources in parts.items():
            if describe not in self._kept or self._kept[describe][0] != sources:
                self._kept[describe] = sources, dumps(describe(view))[1:-1]
        self._parts = ",".join([text for _, text in self._kept.values()])

    def _follow(self, chat: tuple[ChatLine, ...]) -> None:
        one_more = chat and chat[-CHAT_SHOWN:-1] == self._chat[1 - CHAT_SHOWN :]
        if not one_more:
            self._chat_texts.clear()
        for line in chat[-1 if one_more else -CHAT_SHOWN :]:
            self._chat_texts.append(f'{{"seat":{quoted(line.seat)},"text":{quoted(line.text)}}}')
        self._chat = chat


def _seating(view: RoomView) -> Json:
    room = view.public
    return {
        "me": view.seat,
        "devices": len(room.present),
        "owner": view.moderates,
        "locked": room.locked,
        "code_hidden": room.code_hidden,
        "notice": room.notice and room.notice.text,
    }


def _players(view: RoomView) -> Json:
    players = [
        {
            "id": player.id,
            "name": player.name,
            "score": view.scores[player.id],
            "connected": player.connected,
            "ready": player.ready,
            "bot": player.bot,
            "night": player.night,
        }
        for player in view.players.values()
    ]
    return {"players": players}


def _round(view: RoomView) -> Json:
    return {
        "phase": view.phase,
        "game": view.rules.key,
        "options": view.chosen_options,
        "seats": view.seats,
        "paused": view.paused,
        "stalls_at": view.stalls_at,
        "result": unstructure(view.result),
        "view": {} if view.game is None else unstructure(view.rules.abridge(view.game)),
    }


def _night(view: RoomView) -> Json:
    room = view.public
    return {
        "round": room.number,
        "next": room.choice,
        "lineup": room.lineup,
        "votes": room.votes,
        "playlist": room.playlist[room.playlist_at :],
        "reactions": [unstructure(each) for each in room.reactions[-REACTIONS_SHOWN:]],
        "finale": room.finale,
    }


def _awards(view: RoomView) -> Json:
    awards = view.awards if view.public.finale else ()
    return {"awards": [{"title": feat.title, "seat": feat.seat, "story": feat.story} for feat in awards]}
