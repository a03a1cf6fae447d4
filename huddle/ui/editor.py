"""pygame_gui's text entry does the editing: caret, selection, clipboard and shortcuts.

The kit draws the result itself, because a pygame_gui element has one font, and names need several.
"""

from functools import cache
from typing import TYPE_CHECKING

import pygame
from pygame import Event

if TYPE_CHECKING:
    from pygame_gui.elements import UITextEntryLine

Selection = tuple[int, int]


@cache
def entry() -> "UITextEntryLine":
    # Imported here, so that the first frame does not wait for it.
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine

    line = UITextEntryLine(pygame.Rect(0, 0, 64, 32), UIManager((64, 32), enable_live_theme_updates=False))
    line.is_focused = True
    line.drawable_shape = None  # with nothing to lay out, it only edits
    return line


def edit(text: str, caret: int, selection: Selection, key: Event) -> tuple[str, int, Selection]:
    line = entry()
    line.text, line.edit_position, line.select_range = text, caret, list(selection)
    line.process_event(key)
    return line.text, line.edit_position, (line.select_range[0], line.select_range[1])
