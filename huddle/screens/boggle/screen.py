"""Boggle's play screen."""

from collections import Counter, defaultdict

from games.boggle.board import SHORTEST, SIDE, score
from games.boggle.rules import Claim, View
from games.game import Action
from huddle.input.intents import Button, Hand, Step
from huddle.screens import parts
from huddle.screens.boggle import finds, tray
from huddle.screens.boggle.spelling import Spelling
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.motion import ease_out, shake
from huddle.ui.theme import CREAM, GREEN, INK, LILAC, PINK, YELLOW
from huddle.ui.ui import Ui
from net.machine import Rejection

_PROMPTS = {
    "mouse": "Drag across the dice, or type",
    "touch": "Swipe or tap the dice",
    "keys": "Type a word, then press Enter",
    "pad": "Pick letters with A, submit with X",
}


class BoggleScreen(PlayScreen[View]):
    colour = PINK
    recap_title = "Missed"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._spellings: dict[Hand, Spelling] = defaultdict(Spelling)
        self._finger: Point = (0, 0)
        self._pressed_last = False
        self._cheer = ""
        self._missed = self._refusals = 0
        self._crowded = False  # with several players here, there is no line for a refusal

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        tray.draw_dice(ui, tray.cells(box.inset(-box.h * 0.04), 2, 2), "word")

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        if step == 0:
            tray.draw_dice(ui, tray.cells(box, 3, 2), "pxyela", [((0, 4, 5, 2), YELLOW)])
            return
        if step == 1:
            faces, dice = box.cut_top(box.h * 0.56, box.h * 0.06)
            for index, (cell, colour) in enumerate(zip(faces.columns(2), (GREEN, LILAC), strict=True)):
                portrait = cell.inset(box.h * (0.02, 0.08)[index]).square()
                ui.face(2 + index, colour, portrait)
                badge = portrait.right, portrait.y + portrait.h * 0.15
                ui.disc(badge, box.h * 0.2, INK)
                ui.icon(("check", "close")[index], badge, box.h * 0.13, (GREEN, CREAM)[index])
            tray.draw_dice(ui, tray.cells(dice, 4, 1), "play", [((0, 1, 2, 3), YELLOW)])
            return
        for word, row in zip(("cat", "mouse", "giraffe"), box.rows(3, 4), strict=True):
            ui.slab(row, YELLOW if word == "giraffe" else CREAM, 9, 2)
            right, left = row.inset(6, 0).cut_right(ui.measure("+5", 18, "display"), 2)
            ui.title(word.upper(), left, min(22, max(14, row.h * 0.6)), INK)
            ui.title(f"+{score(word)}", right, 18, INK, "right")

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        spelling = self._spellings[hand]
        # The host may say no after the player has moved on to the next word.
        if not isinstance(action, Claim) or spelling.word not in ("", action.word):
            return False
        spelling.word, spelling.refusal, self._cheer = action.word, rejection.message, ""
        self._refusals += 1
        return not self._crowded

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        counts, self._crowded = Counter(view.found.values()), len(table.hands) > 1
        if ui.form == "stacked":
            top, rest = box.cut_top(60, 8)
            clock, scores = top.cut_right(60, 10)
            parts.score_strip(ui, table, scores.centred(scores.w, 46), view.points)
            board, rest = rest.cut_bottom(min(rest.w, rest.h - 78), 6)
            word, feed = rest.cut_bottom(72 * bool(table.hands), 4)
        else:
            left, middle, right = parts.columns(
                ui, box, 200 if ui.form == "wide" else 140, 0.87 if ui.form == "wide" and table.hands else 1
            )
            left = parts.heading(ui, table, left)
            parts.scoreboard(ui, table, left, view.points, lambda seat: parts.plural(counts[seat], "word"))
            if ui.form == "wide":
                word, board = middle.cut_top(66, 4) if table.hands else (middle, middle)
                clock, feed = right.cut_top(150, 20)
            else:
                board, (clock, rest) = middle, right.cut_top(76, 6)
                word, feed = rest.cut_top(112 * bool(table.hands), 6)
        if feed.h >= 36:
            finds.draw_feed(ui, table, feed)
        widgets.timer(ui, clock, view.ends_at - table.clock, view.ends_at, ticks=table.live)
        self._draw_tray(ui, table, board.square())
        self._draw_words(ui, table, word)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        self._missed = finds.draw_missed(ui, table.view, box, self._missed)

    def _draw_tray(self, ui: Ui, table: Table[View], box: Box) -> None:
        dice = table.view.dice
        cells = tray.sunk(ui, box)
        if table.live:
            for hand in table.hands:
                self._take_keys(ui, table, hand)
        for die, cell in enumerate(cells):
            picker = ui.target(
                ("die", die), cell, dice[die].upper(), radius=cell.w * 0.19, pointable=False, default=die == 5
            )
            if picker and picker in table.hands and table.live:
                self._spellings[picker].press(dice, die)
        if table.live and table.hands:
            self._take_pointer(ui, table, box, cells)
        paths = []
        for hand in table.hands:
            spelling = self._spellings[hand]
            if ui.motion.changed(("letters", hand), spelling.word) and spelling.word:
                ui.sound("tap")
                ui.buzz(hand, "tap")
            if not spelling.refusal:
                paths.append((spelling.path, hand.colour or YELLOW))
        tray.draw_dice(ui, cells, dice, paths, ui.motion.age("dealt", dice))

    def _take_keys(self, ui: Ui, table: Table[View], hand: Hand) -> None:
        spelling, dice, pad = self._spellings[hand], table.view.dice, hand.device == "pad"
        if typed := ui.typed(hand):
            spelling.type(dice, "".join(c for c in typed.text if c.isascii() and c.isalpha()).lower())
        if pad:
            ui.hints[Button.CONFIRM] = "Add letter"
            self._cut_corner(ui, hand)
        if ui.pressed(Button.ACTION if pad else Button.CONFIRM, hand, "Submit"):
            self._submit(ui, table, hand)
        if ui.pressed(Button.BACK if pad else Button.ERASE, hand, "Undo"):
            spelling.undo(dice)
        if spelling.word and not pad and ui.pressed(Button.BACK, hand, "Clear"):
            spelling.clear()

    @staticmethod
    def _cut_corner(ui: Ui, hand: Hand) -> None:
        """A stick held on a diagonal goes straight to the die there."""
        x, y = hand.stick
        match ui.peek(Step, hand), ui.focus(hand):
            case Step(), ("die", int(die)) if min(abs(x), abs(y)) > 0.55 * max(abs(x), abs(y)):
                column, row = die % SIDE + (1 if x > 0 else -1), die // SIDE + (1 if y > 0 else -1)
                if 0 <= column < SIDE and 0 <= row < SIDE and ui.take(Step):
                    ui.set_focus(hand, ("die", row * SIDE + column))

    def _take_pointer(self, ui: Ui, table: Table[View], box: Box, cells: list[Box]) -> None:
        ui.target("tray", box, "", focusable=False, drags=True)
        if not (drag := ui.drag("tray")) or drag.hand not in table.hands:
            return
        spelling, dice = self._spellings[drag.hand], table.view.dice
        if drag.began:
            die = min(
                range(len(cells)),
                key=lambda index: abs(cells[index].cx - drag.start[0]) + abs(cells[index].cy - drag.start[1]),
            )
            self._pressed_last = spelling.path[-1:] == (die,) and not spelling.refusal
            self._finger, spelling.swiped = drag.start, False
            spelling.press(dice, die)
        for point, _ in drag.trail:
            spelling.sweep(dice, cells, self._finger, point)
            self._finger = point
        if drag.ended and (spelling.swiped or self._pressed_last):
            if len(spelling.word) >= SHORTEST:
                self._submit(ui, table, drag.hand)
            else:
                spelling.clear()

    def _submit(self, ui: Ui, table: Table[View], hand: Hand) -> None:
        spelling = self._spellings[hand]
        word = spelling.word
        if word and table.act(hand, Claim(word)):
            spelling.clear()
            self._cheer = f"{word.upper()} +{score(word)}"
            ui.sound("success", len(word) - SHORTEST)
            ui.buzz(hand, "success")
            ui.announce(self._cheer)

    def _draw_words(self, ui: Ui, table: Table[View], box: Box) -> None:
        """What each of this device's players is spelling."""
        theme, hands = ui.theme, table.hands
        if len(hands) > 1:
            across = min(2 if len(hands) <= 4 else 4, max(1, int(box.w // 110)))
            for hand, cell in zip(hands, box.grid(across, -(-len(hands) // across), 4), strict=False):
                spelling, cell = self._spellings[hand], cell.centred(cell.w, 40)
                ui.slab(cell, theme.panel, 12)
                if ui.motion.changed(("points", hand), table.view.points.get(hand.seat or "")):
                    table.effects.burst(ui, cell.centre, 10)
                portrait, letters = cell.inset(5, 3).cut_left(24, 4)
                parts.avatar(ui, table, hand.seat or "", portrait)
                word = spelling.word.upper()
                while ui.measure(word, 14, "display") > letters.w and len(word) > 1:
                    word = "…" + word.lstrip("…")[1:]  # the end is what its player is working on
                ui.title(word, letters, 22, theme.bad if spelling.refusal else theme.text)
            return
        if not hands:
            return
        spelling = self._spellings[hands[0]]
        line, note = box.cut_top(44 if ui.form != "stacked" else 50)
        cheered = ui.motion.age("cheer", self._cheer)
        if ui.motion.changed("cheer", self._cheer) and self._cheer:
            table.effects.burst(ui, line.centre)
        wobble = 8 * shake(ui.motion.progress("refusal", self._refusals, 300, entering=False))
        message = _PROMPTS[hands[0].device] if table.live else "Time is up!"
        if spelling.word and table.live:
            erase, letters = line.cut_left(44, 4)
            submit, letters = letters.cut_right(44, 4)
            ui.title(
                spelling.word.upper(),
                letters.moved(wobble, 0),
                42,
                theme.bad if spelling.refusal else theme.gold,
                "centre",
            )
            if ui.drag("tray"):
                message = "Let go to submit" if spelling.swiped else message
            elif hands[0].points:
                if widgets.icon_button(ui, "erase", "Undo", erase.centred(44, 44), focusable=False):
                    spelling.undo(table.view.dice)
                if widgets.icon_button(ui, "check", "Submit", submit.centred(44, 44), focusable=False):
                    self._submit(ui, table, hands[0])
        elif self._cheer and cheered < 1600:
            ui.motion.wake_in(1600 - cheered)
            ui.title(
                self._cheer,
                line.moved(0, 8 * (1 - ease_out(ui.motion.span(cheered, 200)))),
                36,
                theme.good,
                "centre",
            )
        ui.paragraph(
            spelling.refusal or message, note, 15, theme.bad if spelling.refusal else theme.dim, "centre"
        )
