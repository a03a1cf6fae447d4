"""Fills a game's custom list from a file: choose or drop one, see what was read, and accept it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from games.game import CustomList
from huddle import wordfile
from huddle.input.intents import Hand
from huddle.room.actions import Choose
from huddle.screens import lists
from huddle.screens.room.folders import Folders
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

Entries = tuple[str, ...]

_CHIP = 34
_ADVICE = (
    "Choose a text or CSV file, or drop one here. Put each entry on its own line, or commas between them."
)


class CustomListDialog:
    """`path` is a file that was dropped before it opened."""

    def __init__(self, setting: CustomList, path: str | None = None) -> None:
        self._setting, self._unread = setting, path
        self._file: Path | None = None
        self._entries: Entries = ()
        self._commas = True
        self._problem = ""
        self._folders = Folders()

    def draw(self, ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
        """False once it is closed."""
        if self._setting not in table.room.rules.settings:  # someone has picked another game
            return False
        drop = ui.dropped()
        if path := drop.path if drop else self._unread:
            self._unread = None
            self._read(ui, Path(path))
        height = 210 if table.app.platform.has_picker and not self._file else 440
        with widgets.dialog(ui, self._setting.label, 600, height) as shown:
            if self._file:
                hand, entries = self._draw_preview(ui, self._file, shown.body), self._entries
            else:
                hand, entries = self._draw_chooser(ui, table, shown.body), ()
        return not (shown.closed or (hand and self._use(ui, table, hand, entries)))

    def _use(self, ui: Ui, table: Table[Any], hand: Hand, entries: Entries) -> bool:
        setting = self._setting
        options = {**table.room.chosen_options, setting.field: list(entries)}
        if not table.act(hand, Choose(options=options | dict(setting.implies if entries else ()))):
            return False
        table.effects.toast(ui, f"{setting.label}: {len(entries):,}" if entries else "Back to Huddle’s list")
        return True

    def _read(self, ui: Ui, path: Path, commas: bool | None = None) -> None:
        self._file, self._entries, self._problem = path, (), ""
        try:
            text = wordfile.text_of(path)
            self._commas = wordfile.splits_at_commas(text) if commas is None else commas
            self._entries = wordfile.entries_of(text, self._setting.longest, commas=self._commas)
        except wordfile.Unreadable as error:
            self._problem = str(error)
        ui.sound("fail" if self._problem else "card")
        ui.announce(self._problem or f"{len(self._entries):,} read from {path.name}")

    def _draw_chooser(self, ui: Ui, table: Table[Any], box: Box) -> Hand | None:
        """The hand that asked for Huddle's list again."""
        platform, reset = table.app.platform, None
        if current := getattr(table.room.options, self._setting.field):
            footer, box = box.cut_bottom(48, 8)
            reset = widgets.button(ui, f"Remove the {len(current):,} in use", footer, key="reset", icon="bin")
        note, box = box.cut_top(len(ui.lines(_ADVICE, box.w, 15)) * ui.leading(15), 8)
        problem = self._folders.problem
        ui.paragraph(problem or _ADVICE, note, 15, ui.theme.bad if problem else ui.theme.dim)
        if not platform.has_picker:
            if path := self._folders.draw(ui, box):
                self._read(ui, path)
        elif widgets.button(
            ui, "Choose a file", box.centred(260, 56), icon="folder", colour=ui.theme.accent, default=True
        ):
            platform.pick_file()
        return reset

    def _draw_preview(self, ui: Ui, path: Path, box: Box) -> Hand | None:
        """The hand that accepted what was read."""
        entries = self._entries
        footer, box = box.cut_bottom(50, 8)
        option, box = box.cut_bottom(TARGET, 8)
        heading, box = box.cut_top(26, 6)
        caption = f"{len(entries):,} read from {path.name}" if entries else f"{path.name} was not used"
        ui.text(caption, heading, 16, ui.theme.dim)
        ui.slab(box, ui.theme.well)
        if entries:
            self._draw_entries(ui, box.inset(10, 8))
        else:
            ui.paragraph(self._problem, box.inset(16, 4), 18, ui.theme.bad, "centre", middle=True)
        if picked := widgets.picker(ui, "Split at commas", option, widgets.ON_OFF, self._commas):
            self._read(ui, path, picked[1])
        other, use = footer.columns(2, 10)
        if widgets.button(ui, "Another file", other, key=("another", path.name), default=not entries):
            self._file = None
        accent = ui.theme.accent
        return widgets.button(ui, "Use this list", use, colour=accent, enabled=bool(entries), default=True)

    def _draw_entries(self, ui: Ui, box: Box) -> None:
        # Even columns, so that only the rows in sight are ever measured.
        entries = self._entries
        across = max(1, int(box.w // (ui.measure(max(entries, key=len), 15) + 28)))
        rows = -(-len(entries) // across)
        with lists.scrolled(ui, ("preview", self._file), box, rows, _CHIP) as lines:
            for row, line in lines:
                cells = line.cut_top(_CHIP - 5)[0].columns(across, 5)
                for cell, entry in zip(cells, entries[row * across : (row + 1) * across], strict=False):
                    widgets.chip(ui, entry, cell, ui.theme.raised)
