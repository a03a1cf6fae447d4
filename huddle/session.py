"""This device's time in a room: its seats, its unanswered actions, and what it predicts of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.game import Action, Seat
from huddle.room import actions
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.seating import seat_id
from huddle.room.state import Room
from huddle.room.view import RoomView
from net.link import Changed, Link, Merged, Refused, Status, TurnedAway
from net.machine import Acted, Rejection
from net.schema import Json

MACHINE = RoomMachine()
CHAT_CARRIED = 20


@dataclass(frozen=True)
class Sent:
    seat: Seat | None
    action: Action | Json
    body: Json
    at: int
    as_bot: bool


@dataclass(frozen=True)
class Declined:
    """The host refused one of our players' actions."""

    seat: Seat | None
    action: Action | Json
    rejection: Rejection


News = Changed[Room] | Declined | Status | Merged | TurnedAway


class Session:
    def __init__(self, link: Link[Room]) -> None:
        self.link = link
        self.status = Status("joining")
        self.confirmed: Room | None = None
        self.pending: dict[int, Sent] = {}
        self._wanted: dict[Seat, actions.Join] = {}
        self._carried: list[tuple[Seat, Action | Json]] = []  # to send once their seats are back
        self._predicted: Room | None = None
        self._views: dict[Seat | None, RoomView] = {}

    @property
    def room(self) -> Room | None:
        """The confirmed room with our players' pending actions played on top."""
        if self._predicted is None and (room := self.confirmed):
            for sent in self.pending.values():
                outcome = room if sent.as_bot else self._predict(room, sent)
                room = room if isinstance(outcome, Rejection) else outcome
            self._predicted = room
        return self._predicted

    def view(self, seat: Seat | None) -> RoomView:
        if seat not in self._views:
            assert self.room is not None
            self._views[seat] = RoomView(self.room, self.link.device, seat)
        return self._views[seat]

    def sit(self, slot: int, name: str, face: int | None = None) -> Seat:
        """Take a seat, and take it again after every drop or merge."""
        seat = seat_id(self.link.device, slot)
        self._wanted[seat] = actions.Join(name, face)
        self.send(seat, self._wanted[seat])
        return seat

    def reseating(self, seat: Seat) -> bool:
        """Whether the room lacks a seat that it is about to be asked for, as after a merge."""
        return seat in self._wanted and not (self.confirmed and seat in self.confirmed.players)

    def stand(self, seat: Seat) -> None:
        if self._wanted.pop(seat, None):
            self.send(seat, actions.Leave())

    def step_away(self, seat: Seat) -> None:
        self._wanted.pop(seat, None)
        self.send(seat, actions.StepAway())

    def act(self, seat: Seat | None, action: Action) -> Rejection | None:
        """Show the action at once and send it, unless the room as this device sees it would refuse."""
        if self.room is None:
            return Rejection("joining", "Still joining the room")
        sent = self._wrap(seat, action, self.room)
        outcome = self._predict(self.room, sent)
        if isinstance(outcome, Rejection):
            return outcome
        self.pending[self.link.submit(sent.body)] = sent
        self._predicted, self._views = outcome, {}
        return None

    def send(self, seat: Seat | None, action: Action | Json, *, as_bot: bool = False) -> int:
        """Leave it all to the host. The ticket is in `pending` until it answers."""
        sent = self._wrap(seat, action, self.confirmed, as_bot)
        ticket = self.link.submit(sent.body)
        self.pending[ticket] = sent
        self._forget_predictions()
        return ticket

    def poll(self) -> Iterator[News]:
        for notice in self.link.poll():
            match notice:
                case Changed(room, tickets):
                    if self.confirmed and self.confirmed.seed != room.seed:
                        self._carried[:0] = self._belongings(self.confirmed)
                    self.confirmed = room
                    for ticket in tickets:
                        self._note_seating(self.pending.pop(ticket), room)
                    self._forget_predictions()
                    self._keep_seats(room)
                    if self._carried:
                        self._unpack()
                    yield notice
                case Refused(ticket, rejection):
                    sent = self.pending.pop(ticket)
                    self._forget_predictions()
                    if isinstance(sent.action, actions.Join) and sent.seat:
                        self._wanted.pop(sent.seat, None)
                    if sent.seat and self._outran_join(sent, rejection):
                        self._carried.append((sent.seat, sent.action))
                    elif not sent.as_bot:
                        yield Declined(sent.seat, sent.action, rejection)
                case Status():
                    self.status = notice
                    yield notice
                case _:
                    yield notice

    def leave(self) -> None:
        for seat in list(self._wanted):
            self.stand(seat)
        self.link.close()

    def _wrap(
        self, seat: Seat | None, action: Action | Json, seen: Room | None, as_bot: bool = False
    ) -> Sent:
        fields = to_json(action) if isinstance(action, Action) else action
        body = intent(seat, seen.number if seen else 0, fields, as_bot=as_bot)
        return Sent(seat, action, body, self.link.now(), as_bot)

    def _predict(self, room: Room, sent: Sent) -> Room | Rejection:
        return MACHINE.apply(room, Acted(self.link.device, sent.body, by_host=False), sent.at)

    def _forget_predictions(self) -> None:
        self._predicted, self._views = None, {}

    def _note_seating(self, sent: Sent, room: Room) -> None:
        """A script sits and stands by plain actions."""
        if type(sent.action) is dict and sent.seat:
            if sent.action["type"] in (actions.Leave.type, actions.StepAway.type):
                self._wanted.pop(sent.seat, None)
            elif sent.action["type"] == actions.Join.type and (player := room.players.get(sent.seat)):
                self._wanted[sent.seat] = actions.Join(player.name, player.face)

    def _keep_seats(self, room: Room) -> None:
        for seat, join in self._wanted.items():
            player = room.players.get(seat)
            if player and player.connected:
                if (player.name, player.face) != (join.name, join.face) and not self._joining(seat):
                    self._wanted[seat] = actions.Join(player.name, player.face)
            elif self.link.device in room.present and not self._joining(seat):
                self.send(seat, join)

    def _belongings(self, twin: Room) -> list[tuple[Seat, Action | Json]]:
        """What our players did in a room opened at the same moment, to do again in the one that won."""
        ours = [player for seat, player in twin.players.items() if seat in self._wanted]
        said = [line for line in twin.chat if line.seat in self._wanted][-CHAT_CARRIED:]
        bots = [player.bot for player in twin.players.values() if player.device is None and player.bot]
        return [
            *((player.id, actions.Ready()) for player in ours if player.ready),
            *((line.seat, actions.Chat(line.text)) for line in said),
            *((ours[0].id, actions.AddBot(bot)) for bot in bots if ours and twin.opener == self.link.device),
        ]

    def _outran_join(self, sent: Sent, rejection: Rejection) -> bool:
        """It was on its way during a merge, and so reached the new host before its seat did."""
        return rejection.reason == "seat" and sent.seat is not None and self.reseating(sent.seat)

    def _unpack(self) -> None:
        carried, self._carried = self._carried, []
        for seat, action in carried:
            if self.reseating(seat):
                self._carried.append((seat, action))
            else:
                self.send(seat, action)

    def _joining(self, seat: Seat) -> bool:
        return any(
            sent.seat == seat and isinstance(sent.action, actions.Join) for sent in self.pending.values()
        )
