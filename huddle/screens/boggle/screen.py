"""Boggle's play screen."""

from collections import Counter, defaultdict
from itertools import islice

from games.boggle.board import SHORTEST, score
from games.boggle.rules import Claim, View
from games.game import Action
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.boggle import tray
from huddle.screens.boggle.spelling import Spelling
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box, Point
from huddle.ui.motion import ease_out, shake
from huddle.ui.theme import CREAM, INK, PINK, YELLOW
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
    recap_title = "Words you missed"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._spellings: dict[Hand, Spelling] = defaultdict(Spelling)
        self._finger: Point = (0, 0)
        self._pressed_last = False
        self._cheer = ""
        self._missed = 0

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        tray.draw_dice(ui, tray.cells(box.inset(-box.h * 0.04), 2, 2), "word")

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        if step == 0:
            tray.draw_dice(ui, tray.cells(box, 3, 2), "pxyela", [((0, 4, 5, 2), YELLOW)])
            return
        lines = (
            (("PLAY", "Yours!"), ("PLAY", "Taken"))
            if step == 1
            else (("CAT", "+1"), ("CASTLE", "+3"), ("CASTAWAY", "+11"))
        )
        for index, ((word, note), row) in enumerate(
            zip(lines, box.centred(box.w, box.h * len(lines) / 3).rows(len(lines), 4), strict=True)
        ):
            ui.slab(row, YELLOW if index == (0 if step == 1 else 2) else CREAM, 9, 2)
            right, left = row.inset(7, 0).cut_right(ui.measure(note, 15, "display"), 2)
            ui.title(word, left, min(20, row.h * 0.6), INK)
            ui.title(note, right, 15, INK, "right")

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        spelling = self._spellings[hand]
        # The host may say no after the player has moved on to the next word.
        if not isinstance(action, Claim) or spelling.word not in ("", action.word):
            return False
        spelling.word, spelling.refusal, self._cheer = action.word, rejection.message, ""
        return True

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        counts = Counter(view.found.values())
        if ui.form == "stacked":
            top, rest = box.cut_top(60, 8)
            clock, scores = top.cut_right(60, 10)
            parts.score_strip(ui, table, scores.centred(scores.w, 46), view.points)
            board, rest = rest.cut_bottom(min(rest.w, rest.h - 84), 6)
            word, found = rest.cut_bottom(78, 4)
            self._draw_own_words(ui, table, found)
        else:
            left, middle, right = parts.columns(
                ui, box, 200 if ui.form == "wide" else 140, 0.87 if ui.form == "wide" else 1
            )
            left = parts.heading(ui, table, left)
            parts.scoreboard(ui, table, left, view.points, lambda seat: parts.plural(counts[seat], "word"))
            if ui.form == "wide":
                word, board = middle.cut_top(66, 4)
                clock, feed = right.cut_top(150, 20)
            else:
                board, (clock, rest) = middle, right.cut_top(76, 6)
                word, feed = rest.cut_top(120, 6)
            self._draw_feed(ui, table, feed)
        widgets.timer(ui, clock, view.ends_at - table.clock, view.ends_at, ticks=table.live)
        self._draw_tray(ui, table, board.square())
        self._draw_words(ui, table, word)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        if not view.missed:
            ui.text("None. You found them all!", box, 18, ui.theme.dim, "centre")
            return
        if box.w > box.h * 1.2:
            board, listing = box.cut_left(min(box.h, box.w - 140), 8)
        else:
            board, listing = box.cut_top(min(box.w, max(box.h * 0.45, box.h - 250)), 8)
        across = max(1, int(listing.w // 135))
        missed = view.missed[: across * max(1, int((listing.h + 5) // 49))]
        for index, (entry, cell) in enumerate(
            zip(
                missed,
                listing.cut_top(49 * -(-len(missed) // across) - 5)[0].grid(
                    across, -(-len(missed) // across), 5
                ),
                strict=False,
            )
        ):
            key = ("missed", index)
            if (
                ui.target(key, cell, entry.word)
                or ui.hovered(key)
                or any(ui.focus(hand) == key for hand in ui.hands)
            ):
                self._missed = index
            chosen = index == self._missed
            ui.slab(cell, YELLOW if chosen else ui.theme.raised, 12)
            points, word = cell.inset(10, 0).cut_right(26)
            ui.text(entry.word.upper(), word, 16, INK if chosen else None)
            ui.title(str(score(entry.word)), points, 18, INK if chosen else ui.theme.dim, "right")
        path = view.missed[self._missed].path
        drawn = 1 + int(len(path) * ui.motion.progress("missed", self._missed, 70 * len(path)))
        tray.draw_dice(ui, tray.cells(board), view.dice, [(path[:drawn], YELLOW)])

    def _draw_tray(self, ui: Ui, table: Table[View], box: Box) -> None:
        dice = table.view.dice
        ui.slab(box, ui.theme.well, box.w * 0.07)
        cells = tray.cells(box.inset(box.w * 0.022))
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
        if ui.pressed(Button.ACTION if pad else Button.CONFIRM, hand, "Submit"):
            self._submit(ui, table, hand)
        if ui.pressed(Button.BACK if pad else Button.ERASE, hand, "Undo"):
            spelling.undo(dice)
        if spelling.word and not pad and ui.pressed(Button.BACK, hand, "Clear"):
            spelling.clear()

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
            across = min(4, len(hands), max(1, int(box.w // 110)))
            for hand, cell in zip(hands, box.grid(across, -(-len(hands) // across), 4), strict=False):
                spelling, cell = self._spellings[hand], cell.centred(cell.w, 40)
                ui.slab(cell, theme.panel, 12)
                portrait, letters = cell.inset(5, 3).cut_left(24, 4)
                parts.avatar(ui, table, hand.seat or "", portrait)
                ui.title(spelling.word.upper(), letters, 22, theme.bad if spelling.refusal else theme.text)
            return
        if not hands:
            return
        spelling = self._spellings[hands[0]]
        line, note = box.cut_top(44 if ui.form != "stacked" else 50)
        cheered = ui.motion.age("cheer", self._cheer)
        if ui.motion.changed("cheer", self._cheer) and self._cheer:
            table.effects.burst(ui, line.centre)
        message = _PROMPTS[hands[0].device] if table.live else "Time is up!"
        if spelling.word and table.live:
            wobble = 8 * shake(ui.motion.progress("refusal", spelling.refusal, 300)) * bool(spelling.refusal)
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

    @staticmethod
    def _draw_feed(ui: Ui, table: Table[View], box: Box) -> None:
        found = table.view.found
        ui.panel(box)
        title, box = box.inset(14, 10).cut_top(28, 2)
        ui.title("Just found", title, 19)
        if not found:
            ui.text("Nothing yet", box.cut_top(36)[0], 16, ui.theme.dim)
        slide = len(found) - ui.motion.ease("feed", len(found))
        pitch = box.h / max(1, box.h // 38)
        with ui.clipped(box):
            for index, (word, seat) in enumerate(
                islice(reversed(found.items()), round(box.h / pitch) + (slide > 0))
            ):
                portrait, row = Box(box.x, box.y + (index - slide) * pitch, box.w, pitch).cut_left(28, 8)
                parts.avatar(ui, table, seat, portrait)
                points, row = row.cut_right(34)
                ui.text(word.upper(), row, 18)
                ui.title(f"+{score(word)}", points, 20, ui.theme.legible(table.colour(seat)), "right")

    @staticmethod
    def _draw_own_words(ui: Ui, table: Table[View], box: Box) -> None:
        ours = [hand.seat for hand in table.hands]
        latest = (
            word.upper() for word, seat in reversed(table.view.found.items()) if seat in ours or not ours
        )
        words = list(islice(latest, 30))
        for word, cell in zip(
            words, widgets.flow(box, [ui.measure(w, 15) + 24 for w in words], 32), strict=True
        ):
            if cell.bottom <= box.bottom:
                widgets.chip(ui, word, cell)
