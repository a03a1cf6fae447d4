"""What stands beside the board: the two players, their prisoners, and the moves."""

from games.go.model import COLOURS, NAMES, OTHER, View, in_points, name_of
from games.go.sgf import moves_of
from huddle.screens import parts
from huddle.screens.go import words
from huddle.screens.go.goban import WOOD, stone
from huddle.screens.table import Table
from huddle.ui.box import Box, Point
from huddle.ui.motion import overshoot
from huddle.ui.theme import GREEN, INK
from huddle.ui.ui import Ui


def token(ui: Ui, colour: str, centre: Point, size: float) -> None:
    """A stone on a scrap of wood, so that both colours show in every theme."""
    ui.disc(centre, size, WOOD)
    ui.image(stone(colour, ui.px(size * 0.88)), centre)


def has_won(view: View, colour: str) -> bool:
    return (view.outcome or "").startswith(f"{colour}+")


def player(ui: Ui, table: Table[View], colour: str, box: Box, *, on_panel: bool = False) -> None:
    view = table.view
    seat, komi = view.players[colour], view.komi_halves * (colour == "W")
    accepted = view.phase == "marking" and seat in view.accepted
    if accepted:
        detail = "Accepted"
    elif view.area:
        detail = f"{view.area[colour]} + {in_points(komi)}" if komi else NAMES[colour]
    else:
        detail = f"{view.captures[colour]} captured"
    active = not accepted if view.phase == "marking" else view.phase == "playing" and colour == view.colour
    figure, leading = words.total(view, colour), has_won(view, colour)
    parts.player_card(ui, table, seat, box, figure, detail, active=active, leading=leading, on_panel=on_panel)
    portrait = min(56, box.h - 8)
    token(ui, colour, (box.x + portrait - 6, box.cy + portrait * 0.28), portrait * 0.46)
    if accepted:
        badge, size = (box.right - 6, box.y + 5), 22 * overshoot(ui.motion.progress(("accepted", colour)))
        ui.disc(badge, max(2, size), GREEN)
        ui.icon("check", badge, 15, INK)


def prisoners(ui: Ui, view: View, colour: str, box: Box) -> None:
    """The stones that `colour` has taken, in a tray. They overlap as it fills."""
    ui.slab(box, WOOD, 14, 4)
    inside, count = box.inset(20, 0).moved(0, -2), view.captures[colour]
    if not count:
        ui.text("No captures yet", inside, 14, INK, "centre")
    sprite = stone(OTHER[colour], ui.px(26))
    shown = min(count, 40)
    pitch = ui.motion.ease(("tray", colour), min(26, inside.w / max(1, shown - 1)))
    for index in range(shown):
        landed = ui.motion.progress(("prisoner", colour, index), ms=160, delay=220)
        ui.image(sprite, (min(inside.right, inside.x + index * pitch), inside.cy), landed)


def moves(ui: Ui, view: View, box: Box) -> None:
    """The latest, Black's and White's side by side."""
    played = moves_of(view)
    ui.panel(box)
    title, box = box.inset(14, 10).cut_top(28, 2)
    ui.title("Moves", title, 19)
    ui.text(f"Komi {in_points(view.komi_halves)}", title, 14, ui.theme.dim, "right")
    fit = max(1, int(box.h // 30))
    first = ui.motion.ease("moves", max(0, (len(played) + 1) // 2 - fit))
    with ui.clipped(box):
        for index in range(2 * int(first), min(len(played), 2 * (int(first) + fit + 1))):
            row = Box(box.x, box.y + (index // 2 - first) * box.h / fit, box.w, box.h / fit)
            number, pair = row.cut_left(32)
            if not index % 2:
                ui.text(str(index + 1), number, 14, ui.theme.dim)
            mark, name = pair.columns(2)[index % 2].cut_left(20, 6)
            token(ui, COLOURS[index % 2], mark.centre, 20)
            ui.text(name_of(played[index]), name, 16, ui.theme.gold if index == len(played) - 1 else None)
