"""Follows the room from lobby to play to results, and gives each local player a seat."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from games.game import Action
from huddle.bots import Bots
from huddle.input.intents import Button, Hand
from huddle.room.limits import FACES
from huddle.room.state import Room
from huddle.screens import registry
from huddle.screens.home import NICKNAMES
from huddle.screens.knocks import Knocks
from huddle.screens.logo import logo
from huddle.screens.room import frame, interruptions, lobby
from huddle.screens.room.dialogs import Dialogs
from huddle.screens.room.news import tell_news
from huddle.screens.room.results import Results
from huddle.screens.table import PlayScreen, Table
from huddle.session import Declined, Session
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import PINK
from huddle.ui.ui import Ui
from net.link import Link, Merged, TurnedAway

if TYPE_CHECKING:
    from huddle.app import App


class RoomScreen:
    def __init__(self, app: "App", link: Link[Room], code: str | None) -> None:
        self.app, self.code = app, code
        self.session = Session(link)
        self.bots = Bots(self.session)
        self.dialogs = Dialogs(self)
        self.knocks = Knocks(self)
        self.play: PlayScreen[Any] | None = None
        self._results = Results()
        self._round: object = None
        self._failures = 0
        self._keepsakes: dict[str, dict[str, object]] = defaultdict(dict)
        for hand in app.ui.hands:
            hand.seat = hand.colour = None
            if not (app.tv and hand.slot == 0):
                self.sit(hand)

    @property
    def waiting(self) -> bool:
        return self.session.confirmed is not None and self.session.confirmed.phase == "lobby"

    def sit(self, hand: Hand) -> None:
        settings = self.app.settings
        face = (settings.face + hand.slot) % FACES
        name = settings.name if hand.slot == 0 and settings.name else NICKNAMES[face]
        hand.seat = self.session.sit(hand.slot, name, face)

    def stand(self, hand: Hand) -> None:
        if hand.seat:
            self.session.stand(hand.seat)
        hand.seat = hand.colour = None

    def leave(self) -> None:
        self.session.leave()
        for hand in self.app.ui.hands:
            hand.seat = hand.colour = None

    def recover(self) -> None:
        """After a crash: a fresh screen, and if that fails too, none until the next round."""
        self._failures += 1
        self.dialogs.close()
        self.play, self._results = None, Results()

    def poll(self) -> bool:
        """True if anything happened."""
        app, heard = self.app, False
        for news in self.session.poll():
            heard = True
            match news:
                case Declined(seat, Action() as action, rejection):
                    hand = next((hand for hand in app.ui.hands if hand.seat == seat), app.ui.hands[0])
                    if self.session.room:
                        Table(app, self.session, self.play).refuse(hand, action, rejection)
                case Merged(undone=True):
                    app.effects.toast(app.ui, "The room went on without you, so your last moves were undone.")
                case TurnedAway(rejection):
                    app.effects.toast(app.ui, rejection.message, PINK)
                    app.leave()
                    break
        return heard

    def draw(self, ui: Ui) -> None:
        if self.session.room is None:
            self._draw_joining(ui)
            return
        for hand in ui.hands:
            # Whoever has no seat takes one with Start.
            if (
                hand.seat not in self.session.room.players
                and hand.device == "pad"
                and ui.pressed(Button.MENU, hand)
            ):
                self.sit(hand)
        table = Table(self.app, self.session, self._screen())
        for hand in table.seated:
            hand.colour = table.colour(hand.seat) if hand.seat and len(table.seated) > 1 else None
        tell_news(ui, table, chat_open=self.dialogs.showing("chat"))
        self.knocks.listen(ui, table)
        page = frame.page(ui)
        phase = table.room.phase
        ended = ui.motion.age("phase", phase, entering=False)
        if phase == "lobby":
            lobby.draw(ui, table, self, page)
        elif phase == "playing" or (self.play and ended < self.play.linger):
            if phase == "results" and self.play:
                ui.motion.wake_in(self.play.linger - ended)
            self._draw_play(ui, table, page)
        else:
            self._results.draw(ui, table, self.play, page)
        frame.buttons(ui, table, self)
        interruptions.draw(ui, table, self)
        self.dialogs.draw(ui, table)
        frame.footer(ui, table, self)

    def _screen(self) -> PlayScreen[Any] | None:
        view = self.session.view(None)
        current = view.phase != "lobby" and (view.public.number, view.rules.key)
        if current != self._round:
            self._round, self._failures, self.play, self._results = current, 0, None, Results()
            if current:
                self.dialogs.close()  # nobody should miss the deal behind one
        if current and self.play is None and self._failures < 3:
            self.play = registry.screen(view.rules.key)(self._keepsakes[view.rules.key])
        return self.play

    def _draw_play(self, ui: Ui, table: Table[Any], page: Box) -> None:
        if table.room.paused:
            return  # or a pause would be free thinking time
        if self.play:
            self.play.draw(ui, table, page)
        else:
            words = "This round cannot be shown here. You will be back in for the next one."
            ui.paragraph(words, page.centred(420, 120), 20, align="centre", middle=True)

    def _draw_joining(self, ui: Ui) -> None:
        head, words, code, cancel = ui.box.inset(16).centred(340, 260).rows((70, 40, 50, 50), 12)
        logo(ui, head)
        dots = int(ui.motion.age("joining") // 300) % 4
        ui.motion.wake_in(100)
        covered = ui.text("Looking for the room", words, 18, ui.theme.dim, "centre")
        ui.text("." * dots, Box(covered.right, words.y, 30, words.h), 18, ui.theme.dim)
        ui.title((self.code or "").upper(), code, 30, ui.theme.gold, "centre")
        if widgets.button(ui, "Cancel", cancel.centred(160, 50)) or ui.pressed(Button.BACK):
            self.app.leave()
