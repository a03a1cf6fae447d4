"""How others get in: the QR code, the room code, and whether this device is connected."""

from typing import TYPE_CHECKING, Any

import pygame
from pygame import Surface

from huddle import codes
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.cache import sprite
from huddle.ui.theme import GREEN, INK, PINK, WHITE, YELLOW, Colour
from huddle.ui.ui import Ui
from net.link import Status

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def describe(status: Status) -> tuple[str, Colour]:
    if status.phase == "connected":
        ways = {(True, True): "On this Wi-Fi and online", (True, False): "On this Wi-Fi only"}
        return ways.get((status.lan, status.online), "Online"), GREEN
    return {
        "alone": ("Playing alone", GREEN),
        "joining": ("Connecting…", YELLOW),
        "offline": ("You are offline", PINK),
        "reconnecting": ("Reconnecting…", YELLOW),
    }[status.phase]


@sprite
def _modules(url: str) -> Surface:
    import segno  # only rooms with a link pay for it

    matrix = segno.make_qr(url, error="L").matrix
    modules = Surface((len(matrix), len(matrix)))
    for y, row in enumerate(matrix):
        for x, dark in enumerate(row):
            modules.set_at((x, y), INK if dark else WHITE)
    return modules


@sprite
def _qr(url: str, size: int) -> Surface:
    # Whole pixels to a module, and white around it, or cameras struggle.
    modules = _modules(url)
    return pygame.transform.scale_by(modules, max(1, size // (modules.width + 6)))


def draw_qr(ui: Ui, url: str, box: Box) -> None:
    ui.slab(box.square(), WHITE, min(14, box.square().w / 10))
    ui.image(_qr(url, ui.px(box.square().w)), box.centre)


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    theme, room, code = ui.theme, table.room.public, screen.code
    line, box = box.cut_bottom(22, 6)
    _draw_status(ui, table, line, centred=True)
    if code is None:
        _draw_notice(
            ui, box, "play", "Just you", "Pick a game, and add bots if you like. Gamepads join with Start."
        )
        return
    if room.code_hidden:
        _draw_notice(ui, box, "eye", "Code hidden", "The room's owner can show it again from the menu.")
        return
    link = screen.app.platform.invite(code, table.session.status.online)
    note = "Locked: only those already here can come back." if room.locked else ""
    note = note or ("Strangers could guess this code." if codes.guessable(code) else "")
    if note:
        line, box = box.cut_bottom(len(ui.lines(note, box.w, 14)) * ui.leading(14), 4)
        ui.paragraph(note, line, 14, theme.gold, "centre")
    if link.url:
        words, picture = box.cut_right(box.w * 0.5, 12) if box.w > box.h * 1.3 else box.cut_bottom(112, 6)
        title, picture = picture.cut_top(28, 6)
        device = ui.hands[0].device
        ui.title("Scan, or tap to share" if device == "touch" else "Scan to join", title, 23, align="centre")
        draw_qr(ui, link.url, picture)
        if ui.target("qr", picture.square(), "QR code. Share the join link", focusable=device == "keys"):
            _share(ui, table, screen, link.url)
        caption, words = words.centred(words.w, 150).cut_top(22, 2)
        ui.text("or type the room code", caption, 15, theme.dim, "centre")
        ui.paragraph(code.upper(), words, 34, theme.gold, "centre", "display", middle=True)
        return
    ui.motion.wake_in(1000)  # a link can come with no news from the room
    title, box = box.cut_top(30)
    ui.title("Bring your friends", title, 23, align="centre")
    caption, box = box.cut_top(22, 4)
    ui.text("They type this room code", caption, 15, theme.dim, "centre")
    why, box = box.cut_bottom(len(ui.lines(link.why_not, box.w, 14)) * ui.leading(14), 6)
    ui.paragraph(link.why_not, why, 14, theme.dim, "centre")
    ui.paragraph(code.upper(), box, 46, theme.gold, "centre", "display", middle=True)


def draw_brief(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> None:
    """The code in two lines, for a phone. A tap shows the rest."""
    if ui.target("invite", box, "Invite friends"):
        screen.dialogs.open("invite")
    title, line = box.rows((26, 18))
    code = "Code hidden" if table.room.public.code_hidden else (screen.code or "Huddle").upper()
    ui.title(code, title, 22, ui.theme.gold)
    _draw_status(ui, table, line, centred=False)


def _share(ui: Ui, table: Table[Any], screen: "RoomScreen", url: str) -> None:
    try:
        if told := screen.app.platform.share(url):
            table.effects.toast(ui, told)
    except OSError:
        table.effects.toast(ui, "The link could not be copied", PINK)


def _draw_status(ui: Ui, table: Table[Any], box: Box, *, centred: bool) -> None:
    text, colour = describe(table.session.status)
    dot, words = (box.centred(ui.measure(text, 14) + 17, box.h) if centred else box).cut_left(10, 7)
    ui.disc(dot.centre, 10, colour)
    ui.text(text, words, 14, ui.theme.dim)


def _draw_notice(ui: Ui, box: Box, icon: str, title: str, text: str) -> None:
    mark, heading, words = box.centred(box.w, 200).rows((70, 40, 80), 4)
    ui.disc(mark.centre, mark.h, ui.theme.raised)
    ui.icon(icon, mark.centre, mark.h * 0.5, ui.theme.gold)
    ui.title(title, heading, 26, align="centre")
    ui.paragraph(text, words, 15, ui.theme.dim, "centre")
