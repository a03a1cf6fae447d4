"""This device's time in a room: its unanswered actions, and what it predicts of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.game import Action, Seat
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.state import Room
from huddle.room.view import RoomView
from huddle.seat_keeper import SeatKeeper
from net.link import Changed, Link, Merged, Refused, Status, TurnedAway
from net.machine import Acted, Rejection
from net.record import record
from net.schema import Json

MACHINE = RoomMachine()


@record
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
        self.seats = SeatKeeper(self)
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
                    before, self.confirmed = self.confirmed, room
                    self._forget_predictions()
                    self.seats.follow(before, room, list(map(self.pending.pop, tickets)))
                    yield notice
                case Refused(ticket, rejection):
                    sent = self.pending.pop(ticket)
                    self._forget_predictions()
                    if not (self.seats.will_retry(sent, rejection) or sent.as_bot):
                        yield Declined(sent.seat, sent.action, rejection)
                case Status():
                    self.status = notice
                    yield notice
                case _:
                    yield notice

    def leave(self) -> None:
        self.seats.stand_all()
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
