"""Follows the room from lobby to play to results, and outlives a crash in any of them."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from games import registry as games
from games.game import Action
from huddle.bots import Bots
from huddle.input.intents import Button
from huddle.room.actions import React
from huddle.room.state import Room
from huddle.screens import registry
from huddle.screens.knocks import Knocks
from huddle.screens.logo import logo
from huddle.screens.room import finale, frame, interruptions, lobby, readiness, results
from huddle.screens.room.bookmark import Bookmark
from huddle.screens.room.dialogs import Dialogs
from huddle.screens.room.news import tell_news
from huddle.screens.room.reactions import Reactions
from huddle.screens.room.seats import Seats
from huddle.screens.table import PlayScreen, Table
from huddle.session import Declined, Session
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import PINK
from huddle.ui.ui import Ui
from net.link import Link, Merged, TurnedAway

if TYPE_CHECKING:
    from huddle.app import App

MOST_FAILURES = 3


class RoomScreen:
    def __init__(self, app: "App", link: Link[Room], code: str | None) -> None:
        self.app, self.code = app, code
        self.session = Session(link)
        self.bots = Bots(self.session)
        self.dialogs = Dialogs(self)
        self.knocks = Knocks(self)
        self.play: PlayScreen[Any] | None = None
        self.reactions = Reactions()
        self.bookmark = Bookmark(self.session)
        self._declined: list[Declined] = []
        self._round: object = None
        self._failures = 0
        self._keepsakes: dict[str, dict[str, object]] = defaultdict(dict)
        self.seats = Seats(app, self.session)

    @property
    def waiting(self) -> bool:
        return self.session.confirmed is not None and self.session.confirmed.phase == "lobby"

    def leave(self) -> None:
        self.session.leave()
        self.seats.clear()

    def recover(self) -> None:
        """After a crash: no dialog, then a fresh screen, and in the end a plain one until the next round."""
        if self.dialogs.any_open:
            self.dialogs.close()
        else:
            self._failures, self.play = self._failures + 1, None

    def poll(self) -> bool:
        """True if anything happened."""
        app, heard = self.app, False
        for news in self.session.poll():
            heard = True
            match news:
                case Declined():
                    self._declined.append(news)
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
        self.seats.attend(ui, self.session.room)
        unattended = self.app.tv and not any(hand.seat for hand in ui.hands)
        self.bookmark.look(ui, self.session.room, unattended=unattended)
        table, past = Table(self.app, self.session, self._screen()), self.bookmark.views
        shown = Table(self.app, self.session, self.play, past) if past else table
        for hand in table.seated:
            hand.colour = table.colour(hand.seat) if hand.seat and len(table.seated) > 1 else None
        self._tell_refusals(ui, table)
        suspense = self.play is not None and self.play.in_suspense(ui, shown)
        tell_news(ui, table, chat_open=self.dialogs.showing("chat"), suspense=suspense)
        self.knocks.listen(ui, table)
        free = frame.draw_bar(ui, table, shown, self)
        self._draw_page(ui, table, shown, frame.page(ui))
        frame.take_shortcuts(ui, self)
        self.reactions.draw_trays(ui, table, frame.tray_corner(ui))
        if not self.dialogs.any_open:
            interruptions.draw_pause(ui, table, self)
        self.dialogs.draw(ui, table)
        frame.draw_hints(ui, free)
        self.reactions.draw(ui, table)
        self.bookmark.mark(ui, self.session.room)

    def _tell_refusals(self, ui: Ui, table: Table[Any]) -> None:
        """While drawing, where a screen that crashes on hearing one is caught."""
        while self._declined:
            declined = self._declined.pop(0)
            if isinstance(declined.action, Action) and not isinstance(declined.action, React):
                hand = next((hand for hand in ui.hands if hand.seat == declined.seat), ui.hands[0])
                table.refuse(hand, declined.action, declined.rejection)

    def _screen(self) -> PlayScreen[Any] | None:
        view = (self.bookmark.views or self.session.view)(None)
        current = view.phase != "lobby" and (view.public.number, view.rules.key)
        if current != self._round:
            self._round, self._failures, self.play = current, 0, None
            if current:
                self.dialogs.close()  # nobody should miss the deal behind one
        if current and self.play is None and self._failures < MOST_FAILURES:
            self.play = registry.screen(view.rules.key)(self._keepsakes[view.rules.key])
        return self.play

    def _draw_page(self, ui: Ui, table: Table[Any], shown: Table[Any], page: Box) -> None:
        """`shown` is `table`, unless this screen has stayed behind."""
        room, play = shown.room, self.play
        ended = ui.motion.age("phase", room.phase, entering=False)
        if room.paused:
            return  # or a pause would be free thinking time
        if room.phase == "results" and not (play and ended < play.linger):
            if self._failures <= MOST_FAILURES:
                results.draw_controls(ui, table, shown, self, results.draw(ui, shown, self, page))
            else:
                self._draw_plain(ui, table, page)
        elif self._failures >= MOST_FAILURES:
            self._draw_plain(ui, table, page)
        elif play:
            if room.phase == "results":
                ui.motion.wake_in(play.linger - ended)
            play.draw(ui, shown, frame.game_page(ui, table))
        elif room.public.finale:
            finale.draw_controls(ui, table, self, finale.draw(ui, shown, page))
        else:
            lobby.draw(ui, table, self, page)

    def _draw_plain(self, ui: Ui, table: Table[Any], page: Box) -> None:
        if self.bookmark.views:
            self.bookmark.catch_up(ui)
        go, words = page.centred(420, 190).cut_bottom(56, 10)
        text = "This round cannot be shown here. You will be back in for the next one."
        if table.room.phase != "playing":
            text = (
                f"This screen cannot be shown here. Next up is {games.game(table.room.public.choice).title}."
            )
            readiness.button(ui, table, go.centred(220, 56), lobby.GO, "Ready!", "Play", default=True)
        ui.paragraph(text, words, 20, align="centre", middle=True)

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
