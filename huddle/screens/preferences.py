"""The settings dialog."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import ACCENTS
from huddle.ui.ui import Ui
from huddle.ui.widgets import ON_OFF

if TYPE_CHECKING:
    from huddle.app import App

Row = tuple[str, str, Sequence[tuple[object, str]]]

SOUND: tuple[Row, ...] = (
    ("volume", "Volume", [(level, f"{level * 10}%") for level in range(1, 11)]),
    ("muted", "Mute", ON_OFF),
)
_OTHERS: tuple[Row, ...] = (
    ("music", "Lobby music", ON_OFF),
    ("rumble", "Rumble", ON_OFF),
    ("dark", "Theme", ((True, "Dark"), (False, "Light"))),
    ("accent", "Colour", [(name, name.capitalize()) for name in ACCENTS]),
    ("large_text", "Larger text", ON_OFF),
    ("reduced_motion", "Less motion", ON_OFF),
)


def draw_row(ui: Ui, app: "App", row: Row, box: Box) -> None:
    field, label, values = row
    if picked := widgets.picker(ui, label, box, values, getattr(app.settings, field)):
        setattr(app.settings, field, picked[1])
        app.platform.settings_changed()


def draw(ui: Ui, app: "App", *, offer_quit: bool = False) -> bool:
    """False once it is closed."""
    rows, monitors = [*SOUND, *_OTHERS], app.platform.monitors
    if monitors:
        rows.append(("fullscreen", "Fullscreen", ON_OFF))
    if monitors > 1:
        rows.append(("monitor", "Monitor", [(index, str(index + 1)) for index in range(monitors)]))
    quits = offer_quit and monitors > 0
    with widgets.sheet(ui, "Settings", len(rows) + quits) as (shown, cells):
        for row, cell in zip(rows, cells, strict=False):
            draw_row(ui, app, row, cell)
        if quits and widgets.button(ui, "Quit Huddle", cells[-1], icon="close"):
            app.running = False
    return not shown.closed
