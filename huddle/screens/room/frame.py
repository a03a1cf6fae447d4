"""What surrounds every screen of a room: its buttons, the hints, the code and the latest chat."""

from typing import TYPE_CHECKING, Any

from huddle.input.intents import Button, Hand
from huddle.screens import hints, parts
from huddle.screens.room import interruptions, invite
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.painter import TARGET
from huddle.ui.theme import INK, PINK, YELLOW
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

CHAT_SHOWN_MS = 9000
_QR_ABOVE, _QR_BELOW = 22, 6  # how far the QR code stands out of the bar
_SMILE = "M12 3a9 9 0 1 0 .1 0zM8.3 14q3.7 4 7.4 0M9 9.5v.1M15 9.5v.1"
_UNPLUGGED = "M3 9q9-8 18 0M7 13.5q5-4.5 10 0M12 18.5v.1M4 3l16 18"
_BUTTONS = (
    ("how to", "help", "How to play", Button.HELP),
    ("react", _SMILE, "React", Button.REACT),
    ("chat", "chat", "Chat", Button.CHAT),
    ("menu", "menu", "Menu", Button.MENU),
)


def _split(ui: Ui) -> tuple[Box, Box]:
    """The bar, and the page."""
    if ui.form == "wide":
        return ui.box.inset(34, 0).cut_top(26)[1].cut_bottom(12)[1].cut_bottom(TARGET, 10)
    if ui.form == "low":
        return ui.box.inset(8).cut_right(TARGET, 8)
    return ui.box.inset(12, 10).cut_top(TARGET, 10)


def page(ui: Ui) -> Box:
    return _split(ui)[1]


def game_page(ui: Ui, table: Table[Any]) -> Box:
    """A TV leaves room for the QR code even while there is none, so that a board never jumps."""
    return page(ui).cut_bottom(_QR_ABOVE - 6 if table.app.tv and ui.form == "wide" else 0)[1]


def link_on_show(ui: Ui, screen: "RoomScreen") -> str | None:
    """The link that a TV offers to latecomers."""
    room, app = screen.session.view(None).public, screen.app
    if not (screen.code and app.tv and ui.form == "wide") or room.code_hidden or room.locked:
        return None
    return app.platform.invite(screen.code, screen.session.status.online).url


def tray_corner(ui: Ui) -> Point:
    """The top right of the reactions' tray, next to its button."""
    bar, rest = _split(ui)
    if ui.form == "wide":
        return bar.right, bar.y - 70
    return rest.right, rest.y + 90 * (ui.form == "low")


def draw_bar(ui: Ui, table: Table[Any], shown: Table[Any], screen: "RoomScreen") -> Box:
    """Before the page, so that a game's dialogs dim it. Returns what is left for the hints."""
    bar, room = _split(ui)[0], table.room.public
    picking = shown.room.phase == "lobby" and not shown.room.public.finale
    buttons = _BUTTONS[ui.form == "stacked" and picking :]
    length = len(buttons) * (TARGET + 4) - 4
    if ui.form == "low":
        strip, bar = bar.cut_top(length, 8)
        cells = strip.rows(len(buttons), 4)[::-1]
    else:
        strip, bar = bar.cut_right(length, 8)
        cells = strip.columns(len(buttons), 4)
    for cell, (name, icon, label, _) in zip(cells, buttons, strict=True):
        # They have shortcuts, so the focus passes them by.
        if hand := widgets.icon_button(ui, icon, label, cell, ("bar", name), False):
            _open(ui, screen, name, hand)
    if room.chat_length > screen.dialogs.chat.read:
        ui.disc((cells[-2].right - 6, cells[-2].y + 5), 13, PINK)
    bar = screen.knocks.button(ui, table, bar)
    if table.room.phase == "playing" and (url := link_on_show(ui, screen)):
        bar = _draw_qr(ui, screen, url, bar)
    if offer := interruptions.offer(ui, table, screen):
        return _draw_offer(ui, offer, bar)
    if ui.form == "wide":
        return _draw_note(ui, table, screen, bar.cut_right(8)[1], elsewhere=not picking)
    if ui.form == "low":
        if _trouble(table):
            ui.icon(_UNPLUGGED, bar.cut_bottom(TARGET)[0].centre, 24, ui.theme.gold)
    elif picking and screen.knocks.callers and screen.code and not room.code_hidden:
        ui.paragraph(screen.code.upper(), bar, 16, ui.theme.gold, face="display", middle=True)
    elif picking:
        invite.draw_brief(ui, table, screen, bar)
    else:
        _draw_title(ui, shown, bar)
    return bar


def take_shortcuts(ui: Ui, screen: "RoomScreen") -> None:
    """After the page, which has the first claim to a button."""
    for name, _, label, shortcut in _BUTTONS:
        if hand := ui.pressed(shortcut, hint=label):
            _open(ui, screen, name, hand)
    if (hand := ui.peek_button(Button.BACK)) and hand.device == "keys":
        ui.pressed(Button.BACK)
        _open(ui, screen, "menu", hand)


def draw_hints(ui: Ui, box: Box) -> None:
    if ui.form == "wide":
        ui.hints.setdefault(Button.CONFIRM, "Choose")
        hints.draw(ui, box, ui.hints, grounded=not any(map(ui.reaches, ui.hands)))


def _open(ui: Ui, screen: "RoomScreen", name: str, hand: Hand) -> None:
    screen.dialogs.opener = hand
    screen.reactions.open(ui, hand) if name == "react" else screen.dialogs.open(name)


def _trouble(table: Table[Any]) -> str:
    status = table.session.status
    return invite.describe(status)[0] if status.phase in ("reconnecting", "offline") else ""


def _draw_qr(ui: Ui, screen: "RoomScreen", url: str, bar: Box) -> Box:
    """A press shows it large. The focus passes it by, and the menu has it too."""
    side = bar.h + _QR_ABOVE + _QR_BELOW
    corner, bar = bar.cut_right(side + 4, 4)
    box = Box(corner.x, corner.y - _QR_ABOVE, side, side)
    if ui.target("small qr", box, "QR code. Invite friends", focusable=False):
        screen.dialogs.open("invite")
    invite.draw_qr(ui, url, box)
    return bar


def _draw_offer(ui: Ui, offer: interruptions.Offer, bar: Box) -> Box:
    """The focus passes it by, and the menu has it too."""
    if ui.form == "low":
        box, bar = bar.cut_bottom(TARGET)
    else:
        box, bar = bar.cut_right(min(bar.w, ui.measure(offer.label, 15) + 60), 12)
    if hand := ui.target("offer", box, offer.label, focusable=False):
        ui.sound("tap")
        offer.take(hand)
    face = widgets.pressable(ui, "offer", box, YELLOW)
    if face.w < 80:
        ui.icon(offer.icon, face.centre, 22, INK)
    elif ui.form == "wide":
        mark, words = face.inset(12, 0).cut_left(20, 8)
        ui.icon(offer.icon, mark.centre, 20, INK)
        ui.text(offer.label, words, 15, INK)
    else:
        ui.paragraph(offer.label, face.inset(6, 1), 14, INK, "centre", middle=True)
    return bar


def _draw_note(ui: Ui, table: Table[Any], screen: "RoomScreen", bar: Box, *, elsewhere: bool) -> Box:
    """The latest chat, or else, `elsewhere` than in the lobby, which has them, the status or the code."""
    room = table.room.public
    age = ui.motion.age("latest chat", room.chat_length, entering=False)
    text, colour = "", ui.theme.dim
    if room.chat and age < CHAT_SHOWN_MS and not screen.dialogs.showing("chat"):
        ui.motion.wake_in(CHAT_SHOWN_MS - age)
        text, colour = f"{room.chat[-1].name}: {room.chat[-1].text}", ui.theme.text
    elif elsewhere and _trouble(table):
        text, colour = _trouble(table), ui.theme.gold
    elif elsewhere and screen.code and not (room.code_hidden or room.locked):
        text = f"Join: {screen.code.upper()}"
    note, bar = bar.cut_right(min(ui.measure(text, 15), bar.w * 0.55), 12)
    ui.text(text, note, 15, colour, "right")
    return bar


def _draw_title(ui: Ui, table: Table[Any], box: Box) -> None:
    if box.w < 100:  # someone is knocking
        return
    title, under = box.rows((26, 18))
    finale, trouble = table.room.public.finale, _trouble(table)
    ui.title("Party night" if finale else table.room.rules.title, title, 24)
    line = trouble or ("That's a wrap" if finale else parts.subtitle(table))
    ui.text(line, under, 14, ui.theme.gold if trouble else ui.theme.dim)
