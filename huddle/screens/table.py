"""What a play screen is, and the table that it is handed on every pass."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from games.game import Action, Refusal, Seat
from huddle.input.intents import Button, Hand
from huddle.room.actions import Choose
from huddle.room.state import Player
from huddle.room.view import RoomView
from huddle.session import Session
from huddle.ui.box import Box
from huddle.ui.theme import PINK, PLAYER_COLOURS, Colour
from huddle.ui.ui import Ui
from net.machine import Rejection

if TYPE_CHECKING:
    from huddle.app import App


V = TypeVar("V")
Views = Callable[[Seat | None], RoomView]


class Table(Generic[V]):
    """The room as this device's players may see it, and their way to act on it."""

    def __init__(
        self, app: "App", session: Session, screen: "PlayScreen[V] | None", past: Views | None = None
    ) -> None:
        """With `past` it shows the room as it was, though it acts on the room as it is."""
        self.app, self.session, self._screen = app, session, screen
        self.effects, self._views = app.effects, past or session.view
        public = self._views(None)
        self.seated = [hand for hand in app.ui.hands if hand.seat in public.players]
        # This device's players in the round. With none, it is watching.
        self.hands = [hand for hand in self.seated if hand.seat in public.seats]
        awaited = [hand for hand in self.hands if hand.seat in public.stalls_at]
        # Whose side of the table to show: the one whose turn it is, or else the first.
        self.hand: Hand | None = next(iter(awaited or self.hands), None)
        rivals = any(
            public.players[seat].device for seat in public.seats if self.hand and seat != self.hand.seat
        )
        # Whether other players can see this screen.
        self.shared = len(self.seated) > 1 or (app.tv and rivals)
        own = self.hand or next(iter(self.seated), None)
        self.room: RoomView = self._views(own.seat) if own and not self.shared else public
        self.now = session.link.now()
        self.clock = public.clock(self.now)

    @property
    def view(self) -> V:
        """Safe to draw: the one player's view on a screen of their own, and otherwise a spectator's."""
        view: V = self.room.game
        return view

    def own(self, hand: Hand) -> V:
        """This player's view, secrets and all. Draw those only where `shows(hand)`."""
        view: V = self._views(hand.seat).game
        return view

    def shows(self, hand: Hand) -> bool:
        return not self.shared or Button.PEEK in hand.held

    @property
    def live(self) -> bool:
        """Whether the round takes actions: it is neither paused nor over."""
        return self.room.phase == "playing" and not self.room.paused

    @property
    def company(self) -> object:
        """All that a picture of the players depends on, for `ui.reuse`."""
        return self.room.players, self.room.seat, [hand.seat for hand in self.seated]

    @property
    def people(self) -> list[Player]:
        """The players who are here, and not bots."""
        return [player for player in self.room.players.values() if player.device and player.connected]

    def player(self, seat: Seat) -> Player:
        return self.room.players[seat]

    def name(self, seat: Seat) -> str:
        return self.room.players[seat].name

    def colour(self, seat: Seat) -> Colour:
        return PLAYER_COLOURS[self.room.players[seat].colour % len(PLAYER_COLOURS)]

    def hand_of(self, seat: Seat | None) -> Hand | None:
        """The hand that plays `seat`, if that is on this device."""
        return next((hand for hand in self.seated if hand.seat == seat), None)

    def act(self, hand: Hand, action: Action) -> bool:
        """True if it shows from the next pass on. A refusal, now or later, goes to the screen's `refused`."""
        rejection = self.session.act(hand.seat if hand in self.seated else None, action)
        if rejection:
            self.refuse(hand, action, rejection)
        self.app.ui.motion.wake_in()
        return rejection is None

    def say(self, hand: Hand, kind: Callable[[str], Action], text: str) -> bool:
        """As `act`, for an action made of typed text, which may be refused before it is one."""
        try:
            return self.act(hand, kind(text))
        except Refusal as refusal:
            self.refuse(hand, Action(), Rejection(refusal.reason, refusal.message))
            return False

    def set_option(self, hand: Hand, field: str, value: object) -> bool:
        """Of the game in the picker."""
        return self.act(hand, Choose(options={**self.room.chosen_options, field: value}))

    def refuse(self, hand: Hand, action: Action, rejection: Rejection) -> None:
        ui = self.app.ui
        ui.sound("fail")
        ui.buzz(hand, "fail")
        if self._screen and self._screen.refused(ui, hand, action, rejection):
            ui.announce(rejection.message)
        else:
            self.effects.toast(ui, rejection.message, PINK)

    def save(self, name: str, data: bytes) -> None:
        """Give the player a file. `name` holds none of their text."""
        try:
            self.effects.toast(self.app.ui, self.app.platform.save_file(name, data))
        except OSError as error:
            self.effects.toast(self.app.ui, f"{name} could not be saved: {error.strerror}", PINK)


class PlayScreen(ABC, Generic[V]):
    """One is made for each round. It keeps only what the room does not: a half-typed word, a lifted piece."""

    colour: ClassVar[Colour]  # of the game's card
    linger: int = 900  # ms that the finished round stays up before the results
    recap_title: ClassVar[str] = "The round"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        """`keepsakes` is this game's for the whole night, on this device."""

    @staticmethod
    @abstractmethod
    def art(ui: Ui, box: Box) -> None:
        """The still picture on the game's card, in a box about 4 by 3."""

    @staticmethod
    @abstractmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        """The picture for step 0, 1 or 2 of the how-to, on the card's colour, in a box about 4 by 3."""

    @abstractmethod
    def draw(self, ui: Ui, table: Table[V], box: Box) -> None: ...

    @abstractmethod
    def recap(self, ui: Ui, table: Table[V], box: Box) -> None:
        """The game's part of the results, on a panel, in a box of at least 260 by 200."""

    def in_suspense(self, ui: Ui, table: Table[V]) -> bool:
        """Whether a reveal is being staged, which the sound of a turn or of the end would give away."""
        return False

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        """Give back what was typed or placed. True if the screen shows the message itself."""
        return False
