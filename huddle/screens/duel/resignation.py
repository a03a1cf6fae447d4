"""Giving up a game."""

from typing import Any

from games.game import Action
from huddle.input.intents import Hand
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


class Resignation:
    """The button, and the question that follows it."""

    def __init__(self, action: Action) -> None:
        self._action = action
        self._hand: Hand | None = None

    def offer(self, ui: Ui, table: Table[Any], box: Box) -> None:
        hand = widgets.button(ui, "Resign", box, icon="flag", enabled=table.live, size=15)
        if hand in table.hands:
            self._hand = hand

    def ask(self, ui: Ui, table: Table[Any]) -> None:
        hand = self._hand
        if hand is None or hand.seat is None or hand not in table.hands or not table.live:
            self._hand = None
            return
        loser = table.name(hand.seat) if len(table.room.seats) > 1 else "The side to move"
        if answer := widgets.confirm(ui, "Resign?", f"{loser} will lose this game.", "Resign", "Play on"):
            # On a shared screen, nobody resigns for someone else.
            if answer == (hand, True):
                table.act(hand, self._action)
            self._hand = None
