"""The night's drawings, kept on this device alone, to replay and to save."""

import tempfile
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import pygame

from games.sketchit.canvas import SIDE, Stroke
from games.sketchit.state import View
from huddle.screens.sketchit.easel import Easel, mount
from huddle.screens.sketchit.paper import Paper
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.ui import Ui

MAX_DRAWINGS = 300
_REPLAY_MS = 5_000
_EXPORT_SHARE = 0.006  # seconds of each frame
_MS_A_POINT = 10  # so that a small drawing is not dragged out


@dataclass(frozen=True)
class Drawing:
    word: str
    artist: str
    # Each stroke's colour, width, counts, coordinates and pressures. As objects they take thirty times more.
    packed: "array[int]"

    @staticmethod
    def of(word: str, artist: str, strokes: Sequence[Stroke]) -> "Drawing":
        parts = (chain((s.color, s.width, len(s.pts), len(s.pressure)), *s.pts, s.pressure) for s in strokes)
        return Drawing(word, artist, array("H", chain.from_iterable(parts)))

    def strokes(self) -> tuple[Stroke, ...]:
        numbers, strokes = iter(self.packed), list[Stroke]()
        for color, width, points, pressures in zip(*[numbers] * 4, strict=True):
            pts = tuple(islice(zip(numbers, numbers, strict=True), points))
            strokes.append(Stroke(len(strokes), color, width, pts, tuple(islice(numbers, pressures))))
        return tuple(strokes)


def beginning(strokes: tuple[Stroke, ...], points: int) -> tuple[Stroke, ...]:
    """The drawing as it was after that many points."""
    for at, stroke in enumerate(strokes):
        if points <= len(stroke.pts):
            return (
                *strokes[:at],
                replace(stroke, pts=stroke.pts[:points], pressure=stroke.pressure[:points]),
            )
        points -= len(stroke.pts)
    return strokes


def png(paper: Paper) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # the browser's pygame writes to paths only
        path = Path(folder, "drawing.png")
        pygame.image.save(paper.surface, path)
        return path.read_bytes()


class Gallery:
    def __init__(self, drawings: dict[tuple[int, int], Drawing]) -> None:
        """`drawings` lasts the night, by round and turn."""
        self._drawings = drawings
        self._easel = Easel()
        self._index: int | None = None
        self._strokes: tuple[Stroke, ...] = ()
        self._points = self._replays = 0
        self._export: Paper | None = None

    def collect(self, table: Table[View]) -> None:
        view, key = table.view, (table.room.public.number, table.view.number)
        if view.phase in ("reveal", "over") and view.word and view.strokes and key not in self._drawings:
            self._drawings[key] = Drawing.of(view.word, table.name(view.drawer), view.strokes)
            if len(self._drawings) > MAX_DRAWINGS:
                del self._drawings[next(iter(self._drawings))]

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        if not self._drawings:
            ui.text("Nothing was drawn", box, 18, ui.theme.dim, "centre")
            return
        if self._index is None:
            self._select(min(sum(key[0] < table.room.public.number for key in self._drawings), self._last))
        assert self._index is not None
        drawing = list(self._drawings.values())[self._index]
        if box.w > box.h + 60:
            picture, rest = box.cut_left(min(box.h, box.w - 2 * TARGET - 60), 10)
            caption, buttons = rest.centred(rest.w, 2 * TARGET + 62).cut_top(50, 6)
            cells = buttons.grid(2, 2, 6)
        else:
            box = box.centred(box.w, box.w + 112)
            buttons, rest = box.cut_bottom(TARGET + 4, 6)
            caption, picture = rest.cut_bottom(50, 8)
            cells = buttons.columns(4, 6)
        self._easel.show(ui, mount(ui, picture.square()), self._replayed(ui))
        word, credit = caption.rows((28, 22))
        ui.title(drawing.word.upper(), word, 24, ui.theme.gold, "centre")
        ui.text(f"{drawing.artist} · {self._index + 1}/{self._last + 1}", credit, 15, ui.theme.dim, "centre")
        self._draw_buttons(ui, cells, self._index)
        if self._export:
            ui.motion.wake_in()
            if self._export.show(self._strokes, _EXPORT_SHARE):
                table.save(f"sketchit-{self._index + 1}.png", png(self._export))
                self._export = None

    @property
    def _last(self) -> int:
        return len(self._drawings) - 1

    def _select(self, index: int) -> None:
        self._index, self._replays = index % len(self._drawings), 0
        self._strokes = list(self._drawings.values())[self._index].strokes()
        self._points = sum(len(stroke.pts) for stroke in self._strokes)

    def _replayed(self, ui: Ui) -> tuple[Stroke, ...]:
        share = ui.motion.age("replay", (self._index, self._replays)) / min(
            _REPLAY_MS, self._points * _MS_A_POINT
        )
        if share >= 1 or (ui.motion.reduced and not self._replays):
            return self._strokes
        ui.motion.wake_in()
        return beginning(self._strokes, 1 + int(share * self._points))

    def _draw_buttons(self, ui: Ui, cells: list[Box], index: int) -> None:
        previous, following, replay, save = cells
        for cell, icon, label, step in (
            (previous, "back", "Previous drawing", -1),
            (following, "next", "Next drawing", 1),
        ):
            if (
                widgets.button(ui, label, cell, icon=icon, show_label=False, enabled=self._last > 0)
                and not self._export
            ):
                self._select(index + step)
                ui.motion.wake_in()
        if widgets.icon_button(ui, "play", "Replay", replay):
            self._replays += 1
            ui.motion.wake_in()
        if widgets.icon_button(ui, "save", "Save as PNG", save):
            self._export = self._export or Paper(SIDE)
