"""SketchIt's play screen: the layout, and what lies over the canvas between drawings."""

from typing import cast

from games.game import Action, Seat
from games.sketchit.canvas import Draw
from games.sketchit.state import Done, Guess, Pick, View
from huddle.input.intents import Hand
from huddle.screens import parts
from huddle.screens.sketchit import banner, docks, doodle, guessing, toolbox
from huddle.screens.sketchit.artist import Artist
from huddle.screens.sketchit.easel import Easel, mount
from huddle.screens.sketchit.gallery import Drawing, Gallery
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.theme import BLUE, GREEN, INK, YELLOW, Colour
from huddle.ui.ui import Ui
from net.machine import Rejection

_HEAD = 60
_SIDE = 236  # the least that holds the tools


class SketchItScreen(PlayScreen[View]):
    colour = BLUE
    recap_title = "Gallery"
    art = staticmethod(doodle.draw)
    illustrate = staticmethod(doodle.illustrate)

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._gallery = Gallery(cast(dict[tuple[int, int], Drawing], keepsakes.setdefault("drawings", {})))
        self._easel = Easel()
        self._guessing = guessing.Guessing()
        self._artist: Artist | None = None

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        if isinstance(action, Guess):
            self._guessing.give_back(hand, action.text)
        # Ink that was on its way when the turn ended is nobody's mistake.
        return isinstance(action, Draw) and rejection.reason == "late"

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        self._easel.clear()
        self._gallery.collect(table)
        self._gallery.draw(ui, table, box)

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        self._gallery.collect(table)
        _tell_news(ui, table)
        hand = table.hand_of(view.drawer) if view.phase == "drawing" else None
        if hand is not (self._artist and self._artist.hand):
            self._artist = Artist(table, hand) if hand else None
        if ui.form == "wide":
            left, middle, right = parts.columns(ui, box, _SIDE, 1 - (_HEAD + 6) / box.h)
            docks.beside(ui, table, middle)
            left = parts.heading(ui, table, left)
            if hand and table.shared:
                secret, left = left.cut_top(76, 8)
                banner.draw_secret(ui, table, hand, secret)
            parts.scoreboard(ui, table, left, view.points, lambda seat: _doing(view, seat), [view.drawer])
            head, canvas = middle.cut_top(_HEAD, 6)
            clock, side = right.cut_top(92 if hand else 130, 12)
        else:
            if ui.form == "low":
                canvas, side = box.cut_left(
                    min(box.h, box.w - _SIDE, docks.canvas_at_most(ui, table, box)), 10
                )
                head, side = side.cut_top(_HEAD, 4)
            else:
                head, rest = box.cut_top(_HEAD, 6)
                most = min(rest.h - toolbox.height(rest.w) - 60, docks.canvas_at_most(ui, table, rest))
                canvas, side = rest.cut_top(min(rest.w, most), 8)
            docks.after(ui, table, side)
            clock, head = head.cut_right(_HEAD, 8)
        _draw_clock(ui, table, clock)
        if hand and table.shared and ui.form != "wide":
            banner.draw_secret(ui, table, hand, head)
        else:
            banner.draw(ui, table, head)
        self._draw_canvas_and_side(ui, table, mount(ui, canvas.square()), side)

    def _draw_canvas_and_side(self, ui: Ui, table: Table[View], sheet: Box, side: Box) -> None:
        view, artist = table.view, self._artist
        strokes = view.strokes
        if artist:
            tools, side = side.cut_top(toolbox.height(side.w), 8)
            artist.work(ui, table, sheet, tools)
            strokes = artist.pen.over(table.own(artist.hand).strokes)
        self._easel.show(ui, sheet, strokes)
        if artist:
            artist.draw_cursor(ui, sheet)
        if view.phase == "picking":
            _draw_picking(ui, table, sheet)
        _draw_notice(ui, table, sheet)

        if view.practice:
            done = side.cut_top(min(52, max(44, side.h)))[0]
            if artist and widgets.button(ui, "Done", done, icon="check", colour=ui.theme.accent):
                table.act(artist.hand, Done())
            return
        if ui.form != "wide" and side.h >= 140:
            strip, side = side.cut_top(40, 8)
            parts.score_strip(ui, table, strip, view.points, [view.drawer])
        guessing.draw_feed(ui, table, self._guessing.draw(ui, table, side))


def _doing(view: View, seat: Seat) -> str:
    gain = f"+{view.gains[seat]}" if seat in view.gains else ""
    if view.phase in ("reveal", "over"):
        return gain
    return view.phase if seat == view.drawer else gain and f"got it {gain}"


def _solvers(view: View) -> list[Seat]:
    return [seat for seat in view.gains if seat != view.drawer]


def _tell_news(ui: Ui, table: Table[View]) -> None:
    view, solvers = table.view, _solvers(table.view)
    if ui.motion.changed("solvers", len(solvers)) and solvers:
        ui.sound("success", 4 if table.hand_of(solvers[-1]) else 0)
        ui.announce(f"{table.name(solvers[-1])} got it")
    if ui.motion.changed("sketch phase", view.phase) and view.phase == "reveal":
        ui.sound("reveal")
        ui.announce(f"The word was {view.word}")
    if ui.motion.changed("hint", view.hint) and view.hint and not view.word:
        ui.sound("piece")
        ui.announce("The word is " + " ".join(view.hint).replace("_", "blank"))


def _draw_clock(ui: Ui, table: Table[View], box: Box) -> None:
    view = table.view
    running = table.live and view.paused_at is None
    left = view.ends - (table.clock if view.paused_at is None else view.paused_at)
    widgets.timer(ui, box, left, view.ends - view.starts, ticks=running and view.phase != "reveal")


def _draw_picking(ui: Ui, table: Table[View], sheet: Box) -> None:
    drawer = table.view.drawer
    hand = table.hand_of(drawer)
    rise = 16 * (1 - ease_out(ui.motion.progress("picking", table.view.number)))
    box = sheet.inset(14).centred(320, 270).moved(0, rise)
    if hand is None or not (choices := table.own(hand).choices):
        portrait, words = box.centred(box.w, 180).cut_top(100, 12)
        parts.avatar(ui, table, drawer, portrait)
        ui.paragraph(f"{table.name(drawer)} is picking a word", words, 24, INK, "centre", "display")
        return
    title, box = box.cut_top(44, 10)
    ui.title("Pick a word to draw", title, 28, INK, "centre")
    if parts.uncovered(ui, table, hand, box):
        for index, (word, row) in enumerate(zip(choices, box.rows(3, 10), strict=False)):
            key, label = ("choice", index), word.upper() if len(word) < 24 else word
            if widgets.button(ui, label, row, key=key, colour=YELLOW, default=not index, only=hand, size=22):
                table.act(hand, Pick(index))


def _draw_notice(ui: Ui, table: Table[View], sheet: Box) -> None:
    view, solvers = table.view, len(_solvers(table.view))
    colour: Colour = YELLOW
    if view.paused_at is not None:
        text = "Paused until a guesser is back"
    elif view.phase != "reveal":
        return
    elif view.practice:
        text, colour = "Into the gallery it goes!", GREEN
    elif solvers == len(view.points) - 1:
        text, colour = "Everyone got it!", GREEN
    else:
        text = f"{solvers} of {len(view.points) - 1} got it" if solvers else "Nobody got it"
    landed = ease_out(ui.motion.progress("notice", text))
    box = sheet.cut_bottom(46)[0].centred(ui.measure(text, 18) + 40, 38).moved(0, 14 * (1 - landed))
    widgets.chip(ui, text, box, colour, 18, landed)
