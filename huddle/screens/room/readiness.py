"""The one button that gets a round going, in the lobby and on the results."""

import math
from typing import Any

from huddle.room import actions
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import GREEN
from huddle.ui.ui import Ui


def button(ui: Ui, table: Table[Any], box: Box, key: str, ready_label: str, alone_label: str) -> None:
    """The first press says ready, and the second starts. Someone with nobody to wait for presses once."""
    room = table.room
    people = [player for player in room.players.values() if player.device and player.connected]
    unready = [hand for hand in table.seated if hand.seat and not table.player(hand.seat).ready]
    alone, counting = len(people) == len(table.seated) == 1, room.public.deal_at is not None
    if room.public.deal_at is not None:
        left = max(0, room.public.deal_at - table.now)
        seconds = math.ceil(left / 1000)
        ui.motion.wake_in(left % 1000 + 1)
        if ui.motion.changed("countdown", seconds):
            ui.sound("tick")
        label = f"I'm in! {seconds}" if unready else f"Starting {seconds}"
    else:
        label = alone_label if alone else ready_label if unready else "Start"
    colour = ui.theme.accent if unready or alone else GREEN
    hand = widgets.button(ui, label, box, key=key, colour=colour, default=room.phase == "results")
    if hand in unready and not alone:
        table.act(hand, actions.Ready())
    elif hand and not counting:
        table.act(hand, actions.Start())
