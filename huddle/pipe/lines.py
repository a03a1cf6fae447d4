"""What the lines say."""

from codecs import BOM_UTF8
from typing import Any

from huddle.room.view import RoomView
from net.link import MAX_INTENT_BYTES, Status
from net.machine import Rejection
from net.schema import Json, Malformed, dumps, loads, unstructure

MAX_LINE = MAX_INTENT_BYTES
CHAT_SHOWN = 20
REACTIONS_SHOWN = 5


def parse(line: bytes) -> dict[str, Json] | Rejection:
    if len(line) > MAX_LINE:
        return Rejection("size", f"That line is too long: the limit is {MAX_LINE // 1024} KiB")
    try:
        action: dict[str, Json] = loads(line.removeprefix(BOM_UTF8))
        if type(action) is not dict:
            raise Malformed("it is not a JSON object")
    except Malformed as error:
        cause = "it is UTF-16, and must be UTF-8" if b"\0" in line[:4] and b"{" in line[:4] else error
        return Rejection("malformed", f"That line is not understood: {cause}")
    return action


def rejected(rejection: Rejection) -> str:
    return dumps({"event": "rejected", "reason": rejection.reason, "message": rejection.message})


class RoomLines:
    """Most changes touch one part of a room, so each part's JSON is kept until what it came from changes."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[tuple[object, ...], str]] = {}

    def line(self, view: RoomView, status: Status, now: int) -> str:
        room = view.public
        head = {
            "event": "room",
            "me": view.seat,
            "hosting": status.hosting,
            "status": status.phase,
            "phase": view.phase,
            "game": view.rules.key,
            "devices": len(room.present),
            "round": room.number,
            "clock": view.clock(now),
            "deal_in": None if room.deal_at is None else max(0, room.deal_at - now),
            "owner": view.moderates,
            "locked": room.locked,
            "code_hidden": room.code_hidden,
            "lineup": room.lineup,
            "next": room.choice,
            "votes": room.votes,
            "playlist": room.playlist[room.playlist_at :],
            "finale": room.finale,
            "notice": room.notice and room.notice.text,
            "chat_length": room.chat_length,
        }
        parts = (
            self._part(_chat, view, room.chat),
            self._part(_reactions, view, room.reactions),
            self._part(_night, view, room.players, room.records),
            self._part(_players, view, room.players, room.choice, *view.sources),
            self._part(_round, view, view.seat, room.choice, *view.sources),
        )
        return f"{dumps(head)[:-1]},{','.join(parts)}}}"

    def _part(self, make: Any, view: RoomView, *sources: object) -> str:
        known = self._parts.get(make)
        if known is None or any(old is not new for old, new in zip(known[0], sources, strict=True)):
            known = self._parts[make] = sources, dumps(make(view))[1:-1]
        return known[1]


def _chat(view: RoomView) -> Json:
    return {"chat": [{"seat": line.seat, "text": line.text} for line in view.public.chat[-CHAT_SHOWN:]]}


def _reactions(view: RoomView) -> Json:
    return {"reactions": [unstructure(each) for each in view.public.reactions[-REACTIONS_SHOWN:]]}


def _night(view: RoomView) -> Json:
    return {"awards": [{"title": feat.title, "seat": feat.seat, "story": feat.story} for feat in view.awards]}


def _players(view: RoomView) -> Json:
    return {
        "players": [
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
    }


def _round(view: RoomView) -> Json:
    return {
        "options": view.chosen_options,
        "seats": view.seats,
        "paused": view.paused,
        "stalls_at": view.stalls_at,
        "result": unstructure(view.result),
        "view": {} if view.game is None else unstructure(view.rules.abridge(view.game)),
    }
