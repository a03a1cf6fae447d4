"""What a player's presses, typing and drags do to their draft, and what of it goes to the room."""

import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from games.game import Action, Refusal
from games.tiles.actions import Arrange, Exchange, Pass
from games.tiles.board import ACROSS, Play, Square
from games.tiles.rules import View
from huddle.input.intents import Button, Hand
from huddle.screens.table import Table
from huddle.screens.tiles import board
from huddle.screens.tiles.draft import Draft, Mode, Piece, spelling
from huddle.ui.ui import Ui


def square_key(square: Square) -> Hashable:
    return "square", *square


def slot_key(slot: int) -> Hashable:
    return "slot", slot


@dataclass
class Complaint:
    message: str = ""
    about: object = None  # it stands until the draft is changed
    count: int = 0


class Player:
    """`attend` comes first on each pass."""

    ui: Ui
    table: Table[View]

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.draft = Draft()
        self._complaint = Complaint()

    @property
    def on_turn(self) -> bool:
        return self.table.view.turn == self.hand.seat

    @property
    def may_lay(self) -> bool:
        """Planning ahead on a shared screen would show the rack."""
        return self.draft.mode == "lay" and (self.on_turn or not self.table.shared)

    @property
    def complaint(self) -> str:
        return self._complaint.message if self._complaint.about == self._situation else ""

    @property
    def complaints(self) -> int:
        return self._complaint.count

    @property
    def _situation(self) -> object:
        draft = self.draft
        return dict(draft.laid), draft.mode, [piece.marked for piece in draft.pieces], self.table.view.turns

    def attend(self, ui: Ui, table: Table[View]) -> None:
        self.ui, self.table = ui, table
        draft, view = self.draft, table.own(self.hand)
        draft.follow(view.position, "".join(view.rack))
        if not self.on_turn and (draft.mode != "lay" or (table.shared and (draft.laid or draft.aiming))):
            draft.recall()

    def complain(self, message: str) -> None:
        self._complaint = Complaint(message, self._situation, self._complaint.count + 1)

    def take_shortcuts(self) -> None:
        ui, hand, draft = self.ui, self.hand, self.draft
        pad = hand.device == "pad"
        if typed := ui.typed(hand):
            self._follow_focus()
            for letter in typed.text.upper():
                self._type(letter)
        on_board = self._follow_focus()
        if draft.mode != "lay":
            if ui.pressed(Button.ACTION, hand, draft.mode.capitalize()):
                self.commit()
            elif ui.pressed(Button.BACK, hand, "Cancel"):
                self.begin("lay")
            return
        if draft.laid:
            enter = on_board and not pad and not draft.held and ui.pressed(Button.CONFIRM, hand, "Play")
            if enter or ui.pressed(Button.ACTION, hand, "Play" * pad):
                self.commit()
            elif ui.pressed(Button.BACK if pad else Button.ERASE, hand, "Undo"):
                draft.undo()
                self._clack("tap")
            elif not pad and ui.pressed(Button.BACK, hand, "Recall"):
                self.recall()
        elif (draft.held or (draft.aiming and pad)) and ui.pressed(Button.BACK, hand, "Back"):
            draft.recall()
            ui.set_focus(hand, square_key(draft.cursor))
        if ui.pressed(Button.PREVIOUS, hand, "Shuffle"):
            self.shuffle()
        if ui.pressed(Button.NEXT, hand, "Down" if draft.heading == ACROSS else "Across"):
            self._turn()

    def press_square(self, square: Square) -> None:
        draft, device = self.draft, self.hand.device
        if not self.may_lay:
            return
        if draft.held and not draft.board.taken(*square):
            self.put(draft.held, square)
        elif piece := draft.at(square):
            draft.take_back(piece)
            draft.cursor = square
            self._clack("tap")
        elif draft.aiming and draft.cursor == square and device != "pad":
            # A finger has no Escape key, so the third tap puts the arrow away.
            draft.aiming = draft.heading == ACROSS or device == "keys"
            self._turn()
        else:
            draft.aim(square)
            self.ui.sound("tap")
            if device == "pad":
                spare = (slot for slot, piece in enumerate(draft.pieces) if piece not in draft.laid)
                self.ui.set_focus(self.hand, slot_key(next(spare, 0)))

    def press_slot(self, slot: int) -> None:
        draft, piece = self.draft, self.draft.pieces[slot]
        if draft.mode == "swap":
            piece.marked = not piece.marked
        elif draft.held and draft.held is not piece:
            self.move(draft.held, slot)
        elif piece in draft.laid:
            draft.cursor = draft.laid[piece]
            draft.take_back(piece)
        elif draft.aiming and self.may_lay:
            self._try_laying(lambda: draft.put_next(piece))
            return
        else:
            draft.held = None if draft.held else piece
        self._clack("tap")

    def put(self, piece: Piece, square: Square) -> None:
        self.draft.put(piece, square)
        self.draft.cursor, self.draft.aiming = square, False
        self._clack("piece")

    def move(self, piece: Piece, slot: int) -> None:
        self.draft.take_back(piece)
        self._arrange(self.draft.reordered(piece, slot))

    def shuffle(self) -> None:
        order, rack = self.draft.pieces, self.draft.rack
        while spelling(order) == rack and len(set(rack)) > 1:
            order = random.sample(order, len(order))
        self._arrange(order)
        self.ui.sound("card")

    def recall(self) -> None:
        self.draft.cursor = next(iter(self.draft.laid.values()), self.draft.cursor)
        self.draft.recall()
        self._clack("card")

    def begin(self, mode: Mode) -> None:
        draft = self.draft
        draft.recall()
        draft.mode = mode
        focus = {"swap": slot_key(0), "pass": "commit", "lay": square_key(draft.cursor)}
        self.ui.set_focus(self.hand, focus[mode])

    def commit(self) -> None:
        draft = self.draft
        gone = list(draft.laid) if draft.mode == "lay" else [piece for piece in draft.pieces if piece.marked]
        if draft.mode != "pass" and not gone:
            self._refuse("Choose the tiles to swap" if draft.mode == "swap" else "Lay some tiles first")
            return
        action: Action = draft.action if draft.mode == "lay" else Exchange(spelling(gone)) if gone else Pass()
        if self.table.act(self.hand, action):
            draft.part_with(gone)
            self.ui.set_focus(self.hand, square_key(draft.cursor))

    def _type(self, letter: str) -> None:
        draft = self.draft
        if draft.mode == "swap":
            same = [piece for piece in draft.pieces if piece.letter == letter]
            unmarked = [piece for piece in same if not piece.marked]
            for piece in unmarked[:1] or same:
                piece.marked = bool(unmarked)
        elif self.may_lay and letter.isascii() and letter.isalpha():
            self._try_laying(lambda: draft.type(letter))

    def _try_laying(self, lay: Callable[[], None]) -> None:
        try:
            lay()
        except Refusal as refusal:
            self._refuse(refusal.message)
        else:
            self._clack("piece")

    def _follow_focus(self) -> bool:
        """The arrow keys and the cross move the cursor. True if the focus is on the board."""
        draft, device = self.draft, self.hand.device
        match self.ui.focus(self.hand):
            case ("square", int(x), int(y)):
                if device == "keys" or (device == "pad" and (x, y) != draft.cursor):
                    draft.cursor, draft.aiming = (x, y), device == "keys" and self.may_lay and not draft.held
                return True
        if device == "keys":
            draft.aiming = False
        return False

    def _turn(self) -> None:
        self.draft.turn()
        self.ui.sound("tap")
        self.ui.announce("Across" if self.draft.heading == ACROSS else "Down")

    def _arrange(self, order: list[Piece]) -> None:
        letters = spelling(order)
        if letters == self.draft.rack or self.table.act(self.hand, Arrange(letters)):
            self.draft.pieces = order
        self.draft.held = None

    def _clack(self, sound: str) -> None:
        ui, draft = self.ui, self.draft
        ui.sound(sound)
        ui.buzz(self.hand, "tap")
        on_rack = ui.focus(self.hand) in map(slot_key, range(len(draft.pieces)))
        if self.hand.points or not on_rack or (draft.aiming and self.hand.device == "keys"):
            ui.set_focus(self.hand, square_key(draft.cursor))
        if sound == "piece" and draft.laid:
            piece, verdict = next(reversed(draft.laid)), draft.verdict
            score = f", {verdict.words[0]} for {verdict.points}" if isinstance(verdict, Play) else ""
            ui.announce(f"{piece.face} on {board.name(draft.laid[piece])}{score}")

    def _refuse(self, message: str) -> None:
        self.complain(message)
        self.ui.sound("fail")
        self.ui.buzz(self.hand, "fail")
        self.ui.announce(message)
