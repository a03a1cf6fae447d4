"""Looking through folders for a list, where the system offers no file picker."""

import os
from itertools import islice
from pathlib import Path

from huddle.screens import lists
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.ui import Ui

_SUFFIXES = (".txt", ".csv", ".tsv")
_MOST_SCANNED = 2000  # so that a huge folder cannot freeze the window


class Folders:
    def __init__(self) -> None:
        self.problem = ""
        self._folder: Path | None = None
        self._listing: list[tuple[str, bool]] = []

    def draw(self, ui: Ui, box: Box) -> Path | None:
        """The file that was chosen, if any."""
        folder, chosen = self._folder or Path.home(), None
        if self._folder is None:
            self._folder = folder
            self._enter(folder)
        bar, box = box.cut_top(TARGET, 8)
        up, name = bar.cut_left(TARGET + 8, 10)
        ui.text(folder.name or str(folder), name, 18)
        listing = self._listing  # a press puts another in its place
        if not listing:
            ui.text("No lists or folders here", box, 16, ui.theme.dim, "centre")
        with lists.scrolled(ui, ("files", folder), box, len(listing), TARGET + 4, spare=1) as rows:
            for index, line in rows:
                entry, is_folder = listing[index]
                key, row = ("file", folder.name, entry), line.cut_top(TARGET)[0]
                if ui.target(key, row, entry, default=index == 0):
                    ui.sound("tap")
                    if is_folder:
                        self._enter(folder / entry)
                    else:
                        chosen = folder / entry
                face = widgets.pressable(ui, key, row, ui.theme.raised, lip=2)
                mark, words = face.inset(10, 0).cut_left(24, 10)
                icon, colour = ("folder", ui.theme.dim) if is_folder else ("file", ui.theme.gold)
                ui.icon(icon, mark.centre, 20, colour)
                ui.text(entry, words)
        if widgets.icon_button(ui, "up", "Parent folder", up):
            self._enter(folder.parent)
        return chosen

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as scan:
                found = [(item.name, item.is_dir()) for item in islice(scan, _MOST_SCANNED)]
        except OSError as error:
            self.problem = f"That folder cannot be opened: {error.strerror}."
            return
        useful = [
            (name, is_folder)
            for name, is_folder in found
            if not name.startswith(".") and (is_folder or name.lower().endswith(_SUFFIXES))
        ]
        self._listing = sorted(useful, key=lambda item: (item[1], item[0].casefold()))
        self._folder, self.problem = folder, ""
