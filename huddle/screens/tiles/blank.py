"""Asking which letter a blank stands for."""

from string import ascii_uppercase

from huddle.input.intents import Button
from huddle.screens.tiles.draft import Piece
from huddle.screens.tiles.player import Player
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import CREAM
from huddle.ui.ui import Ui


def ask_letter(ui: Ui, player: Player, blank: Piece, over: Box) -> None:
    """A blank that is given no letter goes back to the rack."""
    hand, box = player.hand, over.centred(330, 320)
    with ui.layer("blank", hand):
        outside = ui.target("off letters", ui.box, "", focusable=False, only=hand)
        ui.target("on letters", box, "", focusable=False, only=hand)
        ui.slab(box, ui.theme.panel, 18, 4)
        ui.outline(box, ui.theme.gold, 18, 2)
        title, letters = box.inset(8, 10).cut_top(30, 2)
        ui.title("Which letter?", title, 22, align="centre")
        typed = ui.typed(hand)
        for letter, cell in zip(ascii_uppercase, letters.grid(6, 5, 4), strict=False):
            pressed = widgets.button(ui, letter, cell, key=("blank", letter), colour=CREAM, only=hand)
            if pressed or (typed and typed.text.upper() == letter):
                blank.face = letter
        if outside or ui.pressed(Button.BACK, hand, "Cancel"):
            player.draft.take_back(blank)
