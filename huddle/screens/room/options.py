"""The chosen game's options and its how-to."""

from typing import TYPE_CHECKING, Any

from games.game import Choice, Seat
from huddle.room import actions
from huddle.screens import registry
from huddle.screens.room.custom_list import CustomListDialog
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def draw_options(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
    room, rules = table.room, table.room.rules
    able = [seat for seat, player in room.players.items() if player.connected]
    places = rules.max_seats if rules.max_seats == 2 and len(able) > 1 else 0
    with widgets.sheet(ui, f"{rules.title} options", len(rules.settings) + places + 1) as (shown, cells):
        for setting, cell in zip(rules.settings, cells, strict=False):
            current = getattr(room.options, setting.field)
            if isinstance(setting, Choice):
                if picked := widgets.picker(ui, setting.label, cell, setting.values, current):
                    table.set_option(picked[0], setting.field, picked[1])
            elif widgets.button(
                ui,
                f"{setting.label}: {len(current) or 'none'}",
                cell,
                key=setting.field,
                icon="file",
                size=16,
            ):
                screen.dialogs.open("custom list", CustomListDialog(setting))
        for place in range(places):
            _draw_place(ui, table, cells[len(rules.settings) + place], place, able)
        if widgets.button(ui, "Done", cells[-1], colour=ui.theme.accent):
            return False
    return not shown.closed


def _draw_place(ui: Ui, table: Table[Any], box: Box, place: int, able: list[Seat]) -> None:
    lineup: list[Seat | None] = [*table.room.public.lineup, None, None][:2]
    values = [(None, "Take turns"), *((seat, table.name(seat)) for seat in able if seat != lineup[1 - place])]
    if picked := widgets.picker(ui, ("Moves first", "Against")[place], box, values, lineup[place]):
        lineup[place] = picked[1]
        if picked[1] and not lineup[0]:
            lineup[0] = next(seat for seat in (*table.room.contenders, *able) if seat != picked[1])
        elif not lineup[0]:
            lineup = []
        table.act(picked[0], actions.Lineup(tuple(filter(None, lineup))))


def draw_how_to(ui: Ui, table: Table[Any]) -> bool:
    rules = table.room.rules
    look, upright = registry.screen(rules.key), ui.form == "stacked"
    with widgets.dialog(ui, f"How to play {rules.title}", *((400, 540) if upright else (800, 380))) as shown:
        done, body = shown.body.cut_bottom(48, 10) if ui.form != "low" else (None, shown.body)
        for step, cell in enumerate(body.rows(3, 10) if upright else body.columns(3, 16)):
            picture, words = (
                cell.cut_left(cell.w * 0.4, 12)
                if upright
                else cell.cut_top(cell.h * (0.6 if done else 0.52), 10)
            )
            ui.slab(picture, look.colour, 16, 4)
            width = min(picture.w - 14, (picture.h - 18) / 0.75)
            look.illustrate(ui, picture.centred(width, width * 0.75).moved(0, -2), step)
            ui.paragraph(rules.how_to[step], words, 19 if ui.form == "wide" else 17, middle=upright)
        if done and widgets.button(ui, "Got it", done.centred(220, 48), colour=ui.theme.accent):
            return False
    return not shown.closed
