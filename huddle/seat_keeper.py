"""Keeps this device's players seated: through drops, and through merges with a twin room."""

from typing import TYPE_CHECKING

from games.game import Action, Seat
from huddle.room import actions
from huddle.room.seating import seat_id
from huddle.room.state import Room
from net.machine import Rejection
from net.schema import Json

if TYPE_CHECKING:
    from huddle.session import Sent, Session

CHAT_CARRIED = 20


class SeatKeeper:
    def __init__(self, session: "Session") -> None:
        self._session, self._device = session, session.link.device
        self._wanted: dict[Seat, actions.Join] = {}
        self._carried: list[tuple[Seat, Action | Json]] = []  # to send once their seats are back

    def sit(self, slot: int, name: str, face: int | None = None) -> Seat:
        seat = seat_id(self._device, slot)
        self._wanted[seat] = actions.Join(name, face)
        self._session.send(seat, self._wanted[seat])
        return seat

    def stand(self, seat: Seat) -> None:
        if self._wanted.pop(seat, None):
            self._session.send(seat, actions.Leave())

    def stand_all(self) -> None:
        for seat in list(self._wanted):
            self.stand(seat)

    def step_away(self, seat: Seat) -> None:
        self._wanted.pop(seat, None)
        self._session.send(seat, actions.StepAway())

    def reseating(self, seat: Seat) -> bool:
        """Whether the room lacks a seat that it is about to be asked for, as after a merge."""
        room = self._session.confirmed
        return seat in self._wanted and not (room and seat in room.players)

    def follow(self, before: Room | None, room: Room, taken: list["Sent"]) -> None:
        """The room has changed, and `taken` are our actions that took effect."""
        same_seats = before and before.players is room.players and before.present is room.present
        if same_seats and not (taken or self._carried):
            return
        if before and before.seed != room.seed:
            self._carried[:0] = self._belongings(before)
        for sent in taken:
            self._note_scripted(sent, room)
        for seat, join in self._wanted.items():
            player = room.players.get(seat)
            if player and player.connected:
                if (player.name, player.face) != (join.name, join.face) and not self._joining(seat):
                    self._wanted[seat] = actions.Join(player.name, player.face)
            elif self._device in room.present and not self._joining(seat):
                self._session.send(seat, join)
        if self._carried:
            self._unpack()

    def will_retry(self, sent: "Sent", rejection: Rejection) -> bool:
        """True for an action that was on its way during a merge, and reached the new host before its seat."""
        if sent.seat and isinstance(sent.action, actions.Join):
            self._wanted.pop(sent.seat, None)
        elif sent.seat and rejection.reason == "seat" and self.reseating(sent.seat):
            self._carried.append((sent.seat, sent.action))
            return True
        return False

    def _note_scripted(self, sent: "Sent", room: Room) -> None:
        """A script sits and stands by plain actions."""
        if type(sent.action) is dict and sent.seat:
            if sent.action["type"] in (actions.Leave.type, actions.StepAway.type):
                self._wanted.pop(sent.seat, None)
            elif sent.action["type"] == actions.Join.type and (player := room.players.get(sent.seat)):
                self._wanted[sent.seat] = actions.Join(player.name, player.face)

    def _belongings(self, twin: Room) -> list[tuple[Seat, Action | Json]]:
        """What our players did in a room opened at the same moment, to do again in the one that won."""
        ours = [player for seat, player in twin.players.items() if seat in self._wanted]
        said = [line for line in twin.chat if line.seat in self._wanted][-CHAT_CARRIED:]
        bots = [player.bot for player in twin.players.values() if player.device is None and player.bot]
        return [
            *((player.id, actions.Ready()) for player in ours if player.ready),
            *((line.seat, actions.Chat(line.text)) for line in said),
            *((ours[0].id, actions.AddBot(bot)) for bot in bots if ours and twin.opener == self._device),
        ]

    def _unpack(self) -> None:
        carried, self._carried = self._carried, []
        for seat, action in carried:
            if self.reseating(seat):
                self._carried.append((seat, action))
            else:
                self._session.send(seat, action)

    def _joining(self, seat: Seat) -> bool:
        pending = self._session.pending.values()
        return any(sent.seat == seat and isinstance(sent.action, actions.Join) for sent in pending)
