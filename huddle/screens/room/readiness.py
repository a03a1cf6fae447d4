"""The one button that gets a round going, in the lobby and on the results."""

import math
from typing import Any

from huddle.room import actions
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN
from huddle.ui.ui import Ui


def button(
    ui: Ui,
    table: Table[Any],
    box: Box,
    key: str,
    ready_label: str,
    alone_label: str,
    start_label: str = "Start",
    *,
    default: bool = False,
) -> None:
    """The first press says ready, and the second starts. Someone with nobody to wait for presses once."""
    room = table.room
    people = table.people
    ours = {hand: player for player in people if (hand := table.hand_of(player.id))}
    unready = [hand for hand, player in ours.items() if not player.ready]
    alone, deal_at = len(people) == len(ours) == 1, room.public.deal_at
    left = max(0, (deal_at or 0) - table.now)
    seconds = math.ceil(left / 1000)
    if ui.motion.changed("countdown", seconds) and seconds:
        ui.sound("tick")
    if deal_at is not None:
        ui.motion.wake_in(left % 1000 + 1)
        label = f"I'm in ({seconds})" if unready else f"Starting ({seconds})"
    else:
        label = alone_label if alone or not ours else ready_label if unready else start_label
    colour = ui.theme.accent if unready or alone else GREEN
    hand = widgets.button(ui, label, box, key=key, colour=colour, default=default, size=19)
    if hand in unready and not alone:
        table.act(hand, actions.Ready())
    elif hand and deal_at is None:
        table.act(hand, actions.Start())


def waiting_for(table: Table[Any]) -> str:
    """During the countdown, who will be left to watch."""
    late = [player.name for player in table.room.players.values() if player.connected and not player.ready]
    if table.room.public.deal_at is None or not late:
        return ""
    return f"Last call for {late[0]}" + (f" and {len(late) - 1} more" if late[1:] else "")
