"""Who are you, and where is the party?"""

from typing import TYPE_CHECKING

from games.game import Refusal
from games.text import checked
from huddle import codes
from huddle.input.intents import Button
from huddle.room.limits import COLOURS, FACES, MAX_NAME
from huddle.screens import hints, preferences
from huddle.screens.logo import logo
from huddle.screens.nearby import NearbyRooms
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.motion import pulse
from huddle.ui.theme import GREEN, PINK, PLAYER_COLOURS
from huddle.ui.ui import Ui
from net.code import canonical

if TYPE_CHECKING:
    from huddle.app import App

# For those who would rather play than type, by face.
NICKNAMES = (
    "Pip",
    "Tofu",
    "Daisy",
    "Boo",
    "Whiskers",
    "Honey",
    "Teddy",
    "Drizzle",
    "Sunny",
    "Cupid",
    "Gem",
    "Mochi",
)

_NEARBY_HEIGHT = {"wide": 60, "low": 52, "stacked": 54}


class Home:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.name = Field("Your name", MAX_NAME, app.settings.name)
        self.code = Field("Room code", codes.MAX_LENGTH, upper=True)
        self._in_settings = False
        around = app.platform.neighbourhood
        self._nearby = NearbyRooms(app, around, self.named) if around else None

    def recover(self) -> None:
        self._in_settings = False
        if self._nearby:
            self._nearby.close()

    def draw(self, ui: Ui) -> None:
        page = ui.box.inset(*{"wide": (32, 18), "low": (16, 10), "stacked": (16, 12)}[ui.form])
        footer = page.cut_bottom(44)[0]
        strip = (_NEARBY_HEIGHT[ui.form], 12) if self._nearby else (0, 0)
        if ui.form == "stacked":
            head, rest = page.cut_bottom(50)[1].centred(440, 690).cut_top(min(130, page.h * 0.13), 8)
            nearby, rest = rest.cut_bottom(*strip)
            doors, you = rest.cut_bottom(min(262, rest.h - 170), 12)
            corner = footer.cut_right(44)[0]
        elif ui.form == "low":
            corner, rest = page.cut_right(44, 10)
            nearby, rest = rest.centred(820, 400).cut_bottom(*strip)
            you, doors = rest.columns(2, 12)
            head, you = you.cut_top(62, 8)
            corner = corner.cut_top(44)[0]
        else:
            nearby, rest = page.cut_bottom(44)[1].centred(760, 490 + sum(strip)).cut_bottom(*strip)
            head, rest = rest.cut_top(rest.h * 0.32, 22)
            you, doors = rest.columns((4, 5), 18)
            corner = footer.cut_right(44)[0]
        if ui.form != "low":
            tagline, head = head.cut_bottom(26, 8)
            ui.text("Seven party games. Bring everyone.", tagline, 19, ui.theme.dim, "centre")
        logo(ui, head)
        self._draw_you(ui, you)
        self._draw_doors(ui, doors)
        if self._nearby:
            self._nearby.draw(ui, nearby)
        if widgets.icon_button(ui, "menu", "Settings", corner) or ui.pressed(Button.MENU, hint="Settings"):
            self._in_settings = True
        ui.hints.setdefault(Button.CONFIRM, "Choose")
        if self._in_settings:
            self._in_settings = preferences.draw(ui, self._app, offer_quit=True)
        if self._nearby:
            self._nearby.finish(ui)
        if ui.form == "wide":
            hints.draw(ui, footer.cut_right(60)[1], ui.hints)

    def _draw_you(self, ui: Ui, box: Box) -> None:
        settings = self._app.settings
        ui.panel(box)
        entry, stage = box.inset(18).cut_bottom(52, 10)
        portrait = stage.centred(stage.w - 110, 170).square()
        hop = pulse(ui.motion.progress("face", settings.face, entering=False))
        ui.face(settings.face, PLAYER_COLOURS[settings.face % COLOURS], portrait.moved(0, -12 * hop))
        for step, icon, label, x in (
            (-1, "back", "Previous face", stage.x + 23),
            (1, "next", "Next face", stage.right - 23),
        ):
            if widgets.icon_button(ui, icon, label, Box.around((x, stage.cy), 46)):
                settings.face = (settings.face + step) % FACES
        pad = ui.hands[0].device == "pad"
        if hand := self.name.draw(ui, entry, size=20, default=not (self.name.text or pad)):
            ui.set_focus(hand, "Host a party")

    def _draw_doors(self, ui: Ui, box: Box) -> None:
        app = self._app
        ui.panel(box)
        margin, gap = (18, 10) if box.h >= 250 else (12, 6)
        host, caption, joining, alone = box.inset(margin).rows((64, 24, 54, 52), gap)
        if widgets.button(
            ui, "Host a party", host, colour=ui.theme.accent, default=True, size=21
        ) and self.named(ui):
            app.join(codes.generate(), generated=True)
        ui.text("or type a friend's code", caption.moved(0, gap * 0.4), 15, ui.theme.dim, "centre")
        go, entry = joining.cut_right(80, 8)
        if any((self.code.draw(ui, entry), widgets.button(ui, "Join", go, colour=GREEN))):
            if not canonical(self.code.text):
                self.code.refuse()
                app.effects.toast(ui, "Type the code that is on your friend's screen")
            elif self.named(ui):
                app.join(self.code.text.strip())
        if widgets.button(ui, "Play alone", alone, icon="play") and self.named(ui):
            app.play_alone()

    def named(self, ui: Ui) -> bool:
        settings = self._app.settings
        try:
            settings.name = checked(self.name.text.strip() or NICKNAMES[settings.face], "A name", MAX_NAME)
        except Refusal as refusal:
            self.name.refuse()
            self._app.effects.toast(ui, refusal.message, PINK)
            return False
        self._app.platform.settings_changed()
        return True
