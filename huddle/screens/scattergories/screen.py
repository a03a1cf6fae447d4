"""Scattergories' play screen."""

from games.game import Action, Seat
from games.scattergories.model import LETTERS, View
from huddle.input.intents import Hand
from huddle.screens import parts
from huddle.screens.scattergories import pictures, pieces, recap, review, sheet
from huddle.screens.scattergories.wall import Wall
from huddle.screens.scattergories.writing import Writing
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, pulse
from huddle.ui.theme import YELLOW
from huddle.ui.typeset import SMALLEST_TEXT
from huddle.ui.ui import Ui
from net.machine import Rejection

_SPIN_MS, _SPUN_LETTERS = 700, 9
_CROWD = 16


class ScattergoriesScreen(PlayScreen[View]):
    colour = YELLOW
    recap_title = "The answers"
    art = staticmethod(pictures.draw)
    illustrate = staticmethod(pictures.illustrate)

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._writing = Writing()
        self._slips = sheet.Slips()
        self._wall: Wall | None = None
        self._recap: list[recap.Line] | None = None

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        return rejection.reason != "late" and self._writing.give_back(hand, action, rejection.message)

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        age = ui.motion.age("page", (view.phase, len(view.revealed)))
        if view.phase == "over" and view.mode == "words":
            self._wall = self._wall or Wall(view)
            self.linger = self._wall.length
        points = view.counts if view.phase == "write" else view.points
        box = _draw_scores(ui, table, box, self._wall.scores(view, age) if self._wall else points)
        head, box = box.cut_top(
            {"wide": 92, "stacked": 68, "low": 56}[ui.form], 6 if ui.form == "low" else 10
        )
        head = _draw_letter_and_clock(ui, table, head)
        if view.phase == "write":
            self._draw_writing(ui, table, head, box)
        elif view.phase == "review":
            self._draw_review(ui, table, head, box, age)
        elif self._wall:
            _draw_prompt(ui, head, *self._wall.headline(ui, age))
            self._wall.draw(ui, table, box, age)
        else:
            _draw_prompt(ui, head, "That’s the round!", "")
            self.recap(ui, table, box)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        if self._recap is None:
            self._recap = recap.lines(table.view)
        recap.draw(ui, table, box, self._recap)

    def _draw_writing(self, ui: Ui, table: Table[View], head: Box, box: Box) -> None:
        view, writing = table.view, self._writing
        title, note = f"Words that start with {view.letter}", "3 letters or more"
        if view.categories:
            title, note = f"Answers that start with {view.letter}", "One for each category"
        if not table.hand:
            _draw_prompt(ui, head, title, note)
            if view.categories:
                sheet.draw_categories(ui, table, writing, box)
            else:
                sheet.draw_face_down(ui, table, box)
            return
        if len(table.hands) > 1:
            note = "This screen is one team"
        elif view.categories:
            index = writing.pen(table, table.hand).category
            title, note = view.categories[index], f"{index + 1} of {len(view.categories)}"
        if pieces.our_captain(table) in view.done:
            note = "Done. Waiting for the others"
        box = self._guard(ui, table, box)
        self._draw_pens_and_sheet(ui, table, table.own(table.hand), box)
        complaint = writing.complaint(table)
        _draw_prompt(ui, head, title, complaint or note, bad=bool(complaint))

    def _draw_pens_and_sheet(self, ui: Ui, table: Table[View], own: View, box: Box) -> None:
        writing = self._writing
        beside = {"wide": 150, "low": 114, "stacked": 0}[ui.form] if own.categories else 0  # for Done
        pens, box = box.cut_top(writing.height(table, box.w - beside), 6 if ui.form == "low" else 10)
        _place_keyboards(ui, table, box)
        if not own.categories:
            writing.draw(ui, table, pens)
            self._slips.draw(ui, own, box, writing.hidden)
            return
        if ui.form == "stacked":
            done, box = box.cut_bottom(48, 8)
        else:
            done, pens = pens.cut_right(beside - 10, 10)
        writing.draw(ui, table, pens)
        sheet.draw_categories(ui, table, writing, box)
        writing.draw_done(ui, table, done)

    def _guard(self, ui: Ui, table: Table[View], box: Box) -> Box:
        """Hide the sheet from rivals who can see this screen. Returns what the prompt to look away leaves."""
        rivals = (seat for seat in table.room.seats if table.player(seat).device and not table.hand_of(seat))
        self._writing.hidden = False
        if table.hand and table.shared and any(rivals):
            cover, box = box.cut_top(46, 8)
            looking = any(map(table.shows, table.hands)) or parts.uncovered(ui, table, table.hand, cover)
            if looking:
                ui.text("Everyone else, look away!", cover, 18, ui.theme.gold, "centre")
            self._writing.hidden = not looking
        return box

    @staticmethod
    def _draw_review(ui: Ui, table: Table[View], head: Box, box: Box, age: float) -> None:
        view, number = table.view, len(table.view.revealed)
        note = f"{number} of {len(view.categories)}"
        if table.hand:
            ours = pieces.our_captain(table)
            if any(answer.seat != ours and answer.verdict != "shared" for answer in view.revealed[-1]):
                note += " · Pick an answer to vote it down" if ui.form == "wide" else " · Tap to veto"
            onward, box = box.cut_bottom(48, 8)
        _draw_prompt(ui, head, view.categories[number - 1], note)
        review.draw_page(ui, table, box, age)
        if table.hand:
            review.draw_next(ui, table, onward.centred(onward.w if ui.form == "stacked" else 240, onward.h))


def _place_keyboards(ui: Ui, table: Table[View], below: Box) -> None:
    """Many keyboards would cover the letter and the clock, so they share the screen from `below` down."""
    if len(table.hands) > 3 and ui.form == "wide":
        down = -(-len(table.hands) // 4)
        dock = ui.box.inset(6).cut_bottom(min(268 * down, ui.box.h - below.y - 6))[0]
        ui.keyboards.places.update(zip(table.hands, dock.grid(4, down, 6), strict=False))


def _draw_scores(ui: Ui, table: Table[View], box: Box, points: dict[Seat, int]) -> Box:
    """Returns the rest of the page."""
    view = table.view
    done = [seat for seat, captain in view.captains.items() if captain in view.done]

    def detail(seat: Seat) -> str:
        if seat in done:
            return "Done"
        if pieces.in_team(view, seat):
            return pieces.team_name(table, view.captains[seat])
        return "Writing…" if view.phase == "write" else ""

    if ui.form == "wide" and view.phase == "review" and len(view.counts) > _CROWD:
        return box  # the answers need the whole width
    if ui.form == "stacked":
        strip, box = box.cut_top(44, 8)
        parts.score_strip(ui, table, strip, points, done)
        return box
    side, box = box.cut_left(*((230, 26) if ui.form == "wide" else (min(170, box.w * 0.23), 10)))
    parts.scoreboard(ui, table, parts.heading(ui, table, side), points, detail, done)
    return box.centred(1000, box.h)


def _draw_letter_and_clock(ui: Ui, table: Table[View], box: Box) -> Box:
    """Returns the space between them."""
    view = table.view
    tile, box = box.cut_left(box.h, 16 if ui.form == "wide" else 10)
    # The letter rolls in, as on a fruit machine.
    spun = ease_out(ui.motion.progress("spin", ms=_SPIN_MS)) if table.clock < 2 * _SPIN_MS else 1
    left = round(_SPUN_LETTERS * (1 - spun))
    letter = LETTERS[(LETTERS.index(view.letter) + 5 * left) % len(LETTERS)]
    if ui.motion.changed("letter", letter):
        ui.sound("tick", _SPUN_LETTERS - left)
    widgets.tile(ui, letter, tile, YELLOW)
    if view.deadline is not None:
        clock, box = box.cut_right(box.h, 8)
        ticks = table.live and view.phase == "write"
        widgets.timer(ui, clock, view.deadline - table.clock, view.seconds * 1000, ticks=ticks)
    return box


def _draw_prompt(ui: Ui, box: Box, title: str, note: str, *, bad: bool = False) -> None:
    if ui.motion.changed("prompt", title):
        ui.announce(title)
    hop = 4 * pulse(ui.motion.progress("prompt", title, 240, entering=False))
    size, small = (38, 18) if ui.form == "wide" else (22, 14)
    lines = 2 if ui.measure(note, small / ui.text_scale) > box.w else 1
    under, over = box.cut_bottom(ui.leading(small / ui.text_scale) * lines + 6 * (ui.form == "wide"))
    least = SMALLEST_TEXT / ui.text_scale
    needed = len(ui.lines(title, box.w, least, "display")) * ui.leading(least)
    if needed > over.h and not bad:  # a long category matters more than its note
        over, note = box, ""
    ui.paragraph(title, over.moved(0, -hop), size, face="display", middle=True)
    ui.paragraph(note, under, small, ui.theme.bad if bad else ui.theme.dim)
