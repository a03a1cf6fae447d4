"""Gives each of this device's players a seat, and follows their gamepads as they come and go."""

from typing import TYPE_CHECKING

from huddle.input.intents import Button, Hand
from huddle.room.limits import FACES, MAX_SEATS
from huddle.room.seating import seat_id
from huddle.room.state import Room
from huddle.screens.home import NICKNAMES
from huddle.session import Session
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.app import App


class Seats:
    def __init__(self, app: "App", session: Session) -> None:
        self._app, self._session = app, session
        self.joining: set[Hand] = set()  # whose Start took a seat, and is still down
        self._unplugged: set[Hand] = set()
        self._tidied = False
        self.clear()
        for hand in app.ui.hands:
            if not (app.tv and hand.slot == 0):
                self.sit(hand)

    def sit(self, hand: Hand) -> None:
        settings, room = self._app.settings, self._session.room
        players = room.players if room else {}
        if before := players.get(seat_id(self._session.link.device, hand.slot)):
            name, face = before.name, before.face
        elif hand.slot == 0 and settings.name:
            name, face = settings.name, settings.face
        else:
            worn = [player.face for player in players.values()]
            face = min(((settings.face + hand.slot + step) % FACES for step in range(FACES)), key=worn.count)
            name = NICKNAMES[face]
        hand.seat = self._session.seats.sit(hand.slot, name, face)

    def stand(self, hand: Hand) -> None:
        if hand.seat:
            self._session.seats.stand(hand.seat)
        hand.seat = hand.colour = None

    def clear(self) -> None:
        for hand in self._app.ui.hands:
            hand.seat = hand.colour = None

    def set_tv(self, on: bool) -> None:
        """A TV has no seat of its own, but a gamepad keeps the one that it plays in."""
        self._app.tv, first = on, self._app.ui.hands[0]
        if on and first.device != "pad":
            self.stand(first)
        elif not on and first.seat is None:
            self.sit(first)

    def attend(self, ui: Ui, room: Room) -> None:
        if not self._tidied:
            self._tidied = True
            # Seats from before a restart wait for their gamepads to press Start again.
            held = {hand.seat for hand in ui.hands}
            for seat, player in room.players.items():
                if player.device == self._session.link.device and player.connected and seat not in held:
                    self._session.seats.step_away(seat)
        self.joining = {hand for hand in self.joining if Button.MENU in hand.held}
        for hand in ui.hands:
            if hand.seat in room.players:
                self._follow_pad(hand, hand.seat)
            # Held and not pressed, so that it works behind a dialog too.
            elif hand.device == "pad" and Button.MENU in hand.held and hand not in self.joining:
                self.joining.add(hand)
                self.sit(hand)
                if len(room.players) < MAX_SEATS:  # or it could never reach the menu
                    ui.pressed(Button.MENU, hand)

    def _follow_pad(self, hand: Hand, seat: str) -> None:
        """Nobody waits for a seat whose only controller is unplugged."""
        only_a_pad = hand.device == "pad" and (hand.slot > 0 or self._app.tv)
        gone = only_a_pad and not self._app.controls.pads.holds(hand)
        if gone and hand not in self._unplugged:
            self._unplugged.add(hand)
            self._session.seats.step_away(seat)
        elif not gone and hand in self._unplugged:
            self._unplugged.remove(hand)
            self.sit(hand)
