"""Typing answers: a pen for each of this device's players, who share one sheet."""

from dataclasses import dataclass

from games.game import Action, Refusal
from games.scattergories.answers import checked_answer
from games.scattergories.model import MAX_ANSWER, Done, Erase, Submit, View
from huddle.input.intents import Button, Hand, Step
from huddle.screens import parts
from huddle.screens.beats import reached
from huddle.screens.scattergories.pieces import DOTS, our_captain
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.painter import TARGET
from huddle.ui.theme import GREEN, PINK
from huddle.ui.ui import Ui

# An answer that is typed but not entered is handed in after this pause, and at once when time is this short.
_SAVE_MS = 1200
_MOST_ACROSS = 4


@dataclass
class Pen:
    field: Field
    category: int = 0
    refusal: str = ""
    discreet: str = ""  # the refusal without the word in it
    refused: str = ""  # the text that the refusal is about


class Writing:
    def __init__(self) -> None:
        self.pens: dict[Hand, Pen] = {}
        self.hidden = False  # whether rivals could read this screen just now
        self._drafts: dict[int, str] = {}  # refused answers, kept while their pen is elsewhere

    def pen(self, table: Table[View], hand: Hand) -> Pen:
        if hand not in self.pens:
            self.pens[hand] = Pen(Field("", MAX_ANSWER, upper=table.view.mode == "words", key=hand))
            if categories := table.view.categories:
                self._open(table, hand, (len(self.pens) - 1) % len(categories))
        return self.pens[hand]

    def draft(self, category: int) -> str:
        return self._drafts.get(category, "")

    def give_back(self, hand: Hand, action: Action, message: str) -> bool:
        """True if the pen shows the message itself."""
        if not isinstance(action, Submit) or not (pen := self.pens.get(hand)):
            return False
        if action.category is not None:
            self._drafts[action.category] = action.word
            if action.category != pen.category:
                return False
        # The host may say no after the player has moved on to the next word.
        pen.field.set(pen.field.text or action.word)
        pen.field.refuse()
        pen.refused, pen.refusal = pen.field.text, message
        pen.discreet = message if action.category is not None else _without(action.word, message)
        return True

    def complaint(self, table: Table[View]) -> str:
        for hand in table.hands:
            pen = self.pen(table, hand)
            if pen.refusal and pen.refused == pen.field.text:
                who = f"{table.name(hand.seat or '')}: " if len(table.hands) > 1 else ""
                return who + (pen.discreet if self.hidden else pen.refusal)
        return ""

    @staticmethod
    def height(table: Table[View], width: float) -> float:
        down = -(-len(table.hands) // _across(table, width))
        return 52 if down == 1 else down * (TARGET + 6) - 6

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        across = _across(table, box.w)
        grid = box.grid(across, -(-len(table.hands) // across), 6)
        for hand, cell in zip(table.hands, grid, strict=False):
            if len(table.hands) > 1:
                portrait, cell = cell.cut_left(10)[1].cut_left(26, 10)
                parts.avatar(ui, table, hand.seat or "", portrait)
            self._draw_pen(ui, table, hand, cell)

    def draw_done(self, ui: Ui, table: Table[View], box: Box) -> None:
        done = our_captain(table) in table.view.done
        label, colour = ("Not done", None) if done else ("Done", GREEN)
        pressed = widgets.button(
            ui, label, box, key="pencil", colour=colour, icon="undo" if done else "check"
        )
        hand = pressed or ui.pressed(Button.ACTION, hint=label)
        if hand and hand in table.hands and (done or all(self._save(table, each) for each in table.hands)):
            table.act(hand, Done(not done))

    def turn_to(self, ui: Ui, table: Table[View], hand: Hand, category: int) -> None:
        """Leave a category for another, handing in what is typed."""
        pen = self.pen(table, hand)
        if not self._save(table, hand) and pen.refusal:
            table.effects.toast(ui, pen.refusal, PINK)
        self._open(table, hand, category % len(table.view.categories))
        ui.sound("tap")
        self._resume(ui, hand, pen)

    def _draw_pen(self, ui: Ui, table: Table[View], hand: Hand, box: Box) -> None:
        view, pen, sent = table.view, self.pen(table, hand), None
        field = pen.field
        field.secret, field.label = self.hidden, f"{view.letter}…"
        step = ui.peek(Step, hand) if view.categories and hand.device != "pad" else None
        if step and step.dy and ui.take(Step):
            self.turn_to(ui, table, hand, pen.category + step.dy)
        if hand.points and len(table.hands) == 1:
            sent, box = parts.send_button(ui, "Add", box, hand)
        if field.draw(ui, box, size=22, default=True, greedy=True, only=hand) or sent:
            self._enter(ui, table, hand, pen)
        elif view.categories:
            self._save_quietly(ui, table, hand, pen)
        if view.categories and len(table.hands) > 1:
            field.label = view.categories[pen.category]  # for its keyboard, which may cover the sheet
        if not hand.points:
            ui.hints.setdefault(Button.CONFIRM, "Write" if hand.device == "pad" else "Add")

    def _enter(self, ui: Ui, table: Table[View], hand: Hand, pen: Pen) -> None:
        text, view = pen.field.text.strip(), table.view
        if not view.categories and not text:
            return
        accepted = self._save(table, hand) if view.categories else table.act(hand, Submit(pen.field.text))
        if accepted and text:
            ui.sound("success", 0 if self.hidden else min(6, max(0, len(text) - 3)))
            ui.buzz(hand, "success")
            ui.announce("Added" if self.hidden else f"Added {text}")
        if accepted and view.categories:
            sheet = table.own(hand).answers
            taken = [other.category for other in self.pens.values()]
            onward = [*range(pen.category + 1, len(sheet)), *range(pen.category)]
            free = [index for index in onward if not sheet[index] and index not in taken]
            if free:
                self.turn_to(ui, table, hand, free[0])
            return
        if accepted:
            pen.field.set()
        self._resume(ui, hand, pen)

    @staticmethod
    def _resume(ui: Ui, hand: Hand, pen: Pen) -> None:
        if hand.device in ("pad", "touch"):
            pen.field.open_keyboard(ui, hand)
        if hand.device != "pad":
            ui.set_focus(hand, pen.field.key)

    def _open(self, table: Table[View], hand: Hand, category: int) -> None:
        pen = self.pens[hand]
        pen.category, pen.refusal = category, ""
        pen.field.set(self.draft(category) or table.own(hand).answers[category])

    def _save(self, table: Table[View], hand: Hand) -> bool:
        """Make the sheet say what the pen does."""
        pen = self.pen(table, hand)
        text, index = pen.field.text, pen.category
        self._drafts.pop(index, None)
        if text.strip() == table.own(hand).answers[index]:
            return True
        if not table.act(hand, Submit(text, index) if text.strip() else Erase(index)):
            return False
        for other in self.pens.values():
            if other is not pen and other.category == index:
                other.field.set(text)
        return True

    def _save_quietly(self, ui: Ui, table: Table[View], hand: Hand, pen: Pen) -> None:
        view, text = table.own(hand), pen.field.text.strip()
        still = ui.motion.age(("typing", hand), text)
        if not view.deadline or view.phase != "write" or text == view.answers[pen.category]:
            return
        if reached(ui, still, _SAVE_MS) or reached(ui, table.clock, view.deadline - _SAVE_MS):
            others = [answer for index, answer in enumerate(view.answers) if index != pen.category]
            try:
                if text:
                    checked_answer(text, view.letter, others)
            except Refusal:
                return  # it may be half typed
            self._save(table, hand)


def _without(word: str, message: str) -> str:
    word = word.strip().upper()
    return message.replace(word, DOTS) if len(word) > 1 else message


def _across(table: Table[View], width: float) -> int:
    return max(1, min(len(table.hands), _MOST_ACROSS, int(width // 145)))
