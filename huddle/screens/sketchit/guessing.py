"""Typing guesses, and the list of everyone's."""

from games.sketchit.state import MAX_GUESS_LENGTH, Attempt, Guess, View
from huddle.input.intents import Hand
from huddle.screens import lists, parts
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.painter import TARGET
from huddle.ui.theme import GREEN, YELLOW
from huddle.ui.ui import Ui

_ROW = 34


class Guessing:
    def __init__(self) -> None:
        self._fields: dict[Hand, Field] = {}
        self._turn = 0

    def give_back(self, hand: Hand, text: str) -> None:
        if field := self._fields.get(hand):
            field.set(field.text or text)
            field.refuse()

    def draw(self, ui: Ui, table: Table[View], box: Box) -> Box:
        """A field for each of this device's guessers, at the bottom. Returns the rest of the box."""
        view = table.view
        if view.number != self._turn:
            self._turn, self._fields = view.number, {}
        hands = [hand for hand in table.hands if hand.seat != view.drawer]
        if view.phase != "drawing" or not hands:
            return box
        # A row is left for the list of guesses, unless a crowd needs it.
        down = min(len(hands), max(1, int((box.h + 6) // (TARGET + 6)) - (len(hands) <= 4)))
        entry, rest = box.cut_bottom(down * (TARGET + 6) - (6 if down > 1 else 0), 8)
        for hand, cell in zip(hands, entry.grid(-(-len(hands) // down), down, 6), strict=False):
            if table.shared and cell.w > 100:
                portrait, cell = cell.cut_left(30, 6)
                parts.avatar(ui, table, hand.seat or "", portrait)
            if hand.seat in view.gains:
                widgets.chip(
                    ui, "You got it! " * (cell.w > 150) + f"+{view.gains[hand.seat]}", cell, GREEN, 18
                )
            else:
                self._draw_field(ui, table, hand, cell)
        return rest

    def _draw_field(self, ui: Ui, table: Table[View], hand: Hand, box: Box) -> None:
        if hand not in self._fields:
            self._fields[hand] = Field("Guess" if table.shared else "Your guess", MAX_GUESS_LENGTH, key=hand)
        field, sent = self._fields[hand], None
        field.secret = table.shared
        if hand.points and box.w > 180:
            sent, box = parts.send_button(ui, "Send", box, hand)
        if not (field.draw(ui, box, default=True, greedy=True, only=hand) or sent) or not field.text.strip():
            return
        ui.set_focus(hand, field.key)
        if table.say(hand, Guess, field.text):
            field.set()
            _answer(ui, table, hand, box)


def _answer(ui: Ui, table: Table[View], hand: Hand, box: Box) -> None:
    verdict = table.own(hand).guesses[-1].verdict
    if verdict == "right":
        ui.buzz(hand, "success")
        table.effects.burst(ui, box.centre)
    elif verdict == "close":
        ui.sound("tick", 4)
        ui.buzz(hand, "turn")
        if not table.shared:
            table.effects.toast(ui, "So close!", YELLOW)
    else:
        ui.sound("tap")


def draw_feed(ui: Ui, table: Table[View], box: Box) -> None:
    """The latest guesses, newest at the bottom."""
    view = table.view
    if box.h < _ROW:
        return
    ui.panel(box)
    box = box.inset(12, min(8, (box.h - _ROW) / 2))
    if not view.guesses:
        ui.text("Guesses show up here", box, 15, ui.theme.dim, "centre")
    with lists.feed(ui, "guesses", box, view.guesses, _ROW, upwards=True) as rows:
        for attempt, row in rows:
            _draw_attempt(ui, table, attempt, row)


def _draw_attempt(ui: Ui, table: Table[View], attempt: Attempt, row: Box) -> None:
    portrait, row = row.cut_left(26, 8)
    parts.avatar(ui, table, attempt.seat, portrait)
    if attempt.verdict == "wrong":
        ui.text(attempt.text, row, 17)
        return
    right = attempt.verdict == "right"
    note, colour = (
        (f"+{table.view.gains[attempt.seat]}", ui.theme.good) if right else ("Close!", ui.theme.gold)
    )
    corner, row = row.cut_right(ui.measure(note, 18, "display") + 2, 6)
    ui.title(note, corner, 18, colour, "right")
    news = f"{table.name(attempt.seat)} got it!"
    news = news if ui.measure(news, 14) <= row.w else "Got it!"
    ui.text(news if right else attempt.text, row, 17, colour)
