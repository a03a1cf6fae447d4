"""The chosen game's options."""

from typing import TYPE_CHECKING, Any

from games.game import Choice, Seat
from huddle.room import actions
from huddle.screens.room.custom_list import CustomListDialog
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen") -> bool:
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
