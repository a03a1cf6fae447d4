"""Lists of rows of one height: long ones that scroll, and feeds of the latest few."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui

T = TypeVar("T")


@contextmanager
def scrolled(
    ui: Ui, key: Hashable, box: Box, count: int, pitch: float, *, from_end: bool = False, spare: int = 0
) -> Iterator[list[tuple[int, Box]]]:
    """The rows in sight with their indices, and `spare` more at each end for the focus to step to."""
    with widgets.scrolling(ui, key, box, count * pitch, from_end=from_end) as content:
        first = math.floor((box.y - content.y + 0.5) / pitch) - spare
        end = math.ceil((box.bottom - content.y - 0.5) / pitch) + spare
        indices = range(max(0, first), min(count, end))
        yield [(index, Box(box.x, content.y + index * pitch, box.w, pitch)) for index in indices]


@contextmanager
def feed(
    ui: Ui, key: Hashable, box: Box, items: Sequence[T], least: float, *, upwards: bool = False
) -> Iterator[list[tuple[T, Box]]]:
    """The last of `items`, in rows at least so high. A new one pushes in from the top, or `upwards`."""
    slide = (1 - ui.motion.progress(key, items[-1:], 180, entering=False)) ** 2
    count = max(1, int(box.h // least))
    pitch = box.h / count
    newest, step = (box.cut_bottom(pitch)[0], -pitch) if upwards else (box.cut_top(pitch)[0], pitch)
    latest = items[::-1][: count + (slide > 0)]
    with ui.clipped(box):
        yield [(item, newest.moved(0, (age - slide) * step)) for age, item in enumerate(latest)]
