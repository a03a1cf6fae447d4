"""The reveal of a Words round: every word goes up on a wall, and then the duplicates fall."""

from games.game import Seat
from games.scattergories.model import View
from huddle.screens import parts
from huddle.screens.beats import reached, strikes
from huddle.screens.scattergories import pieces
from huddle.screens.scattergories.pieces import Word
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, shake
from huddle.ui.theme import CREAM, GREEN, INK
from huddle.ui.ui import Ui

_SHOW_AT, _SHOW_MS, _PAUSE_MS, _CANCEL_MS, _REST_MS = 500, 1400, 800, 1800, 2200
_MOST_FACES, _MOST_WORDS = 3, 160
_SIZES = (30, 24, 20, 17, 15)


class Wall:
    def __init__(self, view: View) -> None:
        self._words = pieces.grouped(view.revealed[0])
        self.duplicates = sum(word.cancelled for word in self._words)
        self._cancel_at = _SHOW_AT + _SHOW_MS + _PAUSE_MS
        self._scored_at = self._cancel_at + min(_CANCEL_MS, 300 * self.duplicates)
        self.length = self._scored_at + _REST_MS if self._words else 1500
        self._laid_for: object = None
        self._placed: list[tuple[Word, Box]] = []
        self._size = 0

    def headline(self, ui: Ui, age: float) -> tuple[str, str]:
        if not self._words or not reached(ui, age, self._cancel_at):
            return "Pencils down!", parts.plural(len(self._words), "word") + " on the table"
        if not reached(ui, age, self._scored_at):
            return "Duplicates cancel", "Great minds score nothing"
        left = parts.plural(len(self._words) - self.duplicates, "word")
        return f"{left} left standing", "Each scores 1"

    def scores(self, view: View, age: float) -> dict[Seat, int]:
        """They start at the words written, and drop as the duplicates do."""
        fallen = min(1, max(0, age - self._cancel_at) / max(1, self._scored_at - self._cancel_at))
        return {seat: n - round((n - view.points[seat]) * fallen) for seat, n in view.counts.items()}

    def draw(self, ui: Ui, table: Table[View], box: Box, age: float) -> None:
        if self._laid_for != (wanted := (box, ui.scale, ui.text_scale)):
            self._laid_for = wanted
            self._lay_out(ui, box.cut_bottom(24)[1])
        if self._words and strikes(ui, "scored", age, self._scored_at):
            ui.sound("reveal")
            ui.announce(f"{parts.plural(self.duplicates, 'duplicate')} cancelled")
        scored, shown = reached(ui, age, self._scored_at), 0
        falling, fallen = sum(word.cancelled for word, _ in self._placed), 0
        for word, place in self._placed:
            shows_at = _SHOW_AT + _SHOW_MS * shown / len(self._placed)
            if not reached(ui, age, shows_at):
                break
            shown += 1
            falls_at = self._cancel_at + (self._scored_at - self._cancel_at) * fallen / max(1, falling)
            struck = (
                ui.motion.span(age, 240, falls_at) if word.cancelled and reached(ui, age, falls_at) else 0
            )
            fallen += struck > 0
            drop = 16 * (1 - ease_out(ui.motion.span(age, 160, shows_at)))
            self._draw_word(ui, table, word, place.moved(4 * shake(struck), -drop), struck, scored)
        for sound, count in (("pop", shown * 8 // max(8, len(self._placed))), ("card", fallen)):
            if ui.motion.changed(("wall", sound), count):
                ui.sound(sound)
        if more := len(self._words) - len(self._placed):
            ui.text(f"and {more:,} more", box.cut_bottom(22)[0], 15, ui.theme.dim, "centre")

    def _draw_word(
        self, ui: Ui, table: Table[View], word: Word, box: Box, struck: float, scored: bool
    ) -> None:
        ui.slab(box, ui.theme.panel if struck else CREAM, box.h * 0.28, 2)
        if scored and not struck:
            ui.outline(box, GREEN, box.h * 0.28, 3)
        rest = box.cut_bottom(2)[1].inset(6, 0)
        for seat in word.seats[:_MOST_FACES]:
            portrait, rest = rest.cut_left(self._size * 1.1, 1)
            parts.avatar(ui, table, seat, portrait)
        covered = ui.title(word.text, rest, self._size, ui.theme.dim if struck else INK, "centre")
        pieces.strike(ui, covered, ease_out(struck), ui.theme.bad)

    def _lay_out(self, ui: Ui, box: Box) -> None:
        """As large as fits. If not all do, duplicates and the longest of the rest share the wall."""
        falling = [word for word in self._words if word.cancelled]
        standing = sorted((w for w in self._words if not w.cancelled), key=lambda word: -len(word.text))
        turns = [(n, w) for words in (falling, standing) for n, w in enumerate(words[:_MOST_WORDS])]
        chosen = [word for _, word in sorted(turns, key=lambda turn: turn[0])][:_MOST_WORDS]
        # A guess at what could fit, which saves measuring every word at every size.
        sizes = [size for size in _SIZES[:-1] if len(chosen) * 9 * size * size < box.w * box.h]
        for self._size in (*sizes, _SIZES[-1]):
            places = self._flow(ui, box, sorted(chosen))
            if not places or places[-1].bottom <= box.bottom:
                break
        while places and places[-1].bottom > box.bottom:
            del chosen[min(len(chosen) - 1, sum(place.bottom <= box.bottom for place in places)) :]
            places = self._flow(ui, box, sorted(chosen))
        ends = {place.y: place.right for place in places}
        down = (box.bottom - places[-1].bottom) / 2 if places else 0
        centred = [place.moved((box.right - ends[place.y]) / 2, down) for place in places]
        self._placed = list(zip(sorted(chosen), centred, strict=True))

    def _flow(self, ui: Ui, box: Box, words: list[Word]) -> list[Box]:
        size = self._size
        widths = [
            ui.measure(word.text, size, "display") + (size * 1.1 + 1) * len(word.seats[:_MOST_FACES]) + 20
            for word in words
        ]
        return widgets.flow(box, widths, size * 1.5 + 8, 6)
