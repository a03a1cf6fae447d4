"""Making a move: by taps, a drag, the focus or typed squares, with a picker for promotions."""

import re

from games.chess.model import View, play_of
from huddle.input.intents import Button, Hand
from huddle.screens.chess.board import Board, draw_piece, name_of, pieces_of
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Point
from huddle.ui.targets import Drag
from huddle.ui.theme import CREAM
from huddle.ui.ui import Ui


class Mover:
    def __init__(self) -> None:
        self.picked: str | None = None
        self.carried: Point | None = None  # where a pointer holds the picked piece
        self.dropped: str | None = None  # where it let the last move go
        self._fen = ""
        self._picker: Hand | None = None
        self._picked_before_press = False
        self._promoting: str | None = None
        self._typed = ""
        self._seated: set[Hand] = set()

    def targets(self, view: View) -> list[str]:
        return sorted({uci[2:4] for uci in view.legal if uci[:2] == self.picked})

    def take_input(self, ui: Ui, table: Table[View], board: Board) -> None:
        view, self.carried = table.view, None
        pieces = pieces_of(view.fen)
        if view.fen != self._fen:
            # A piece picked up while waiting stays in hand, if it is still there to move.
            self._fen, self._promoting = view.fen, None
            if not (self._picker and _owns(view, self._picker, self.picked)):
                self.picked = None
        if view.result:
            self.picked = self._promoting = None
        for newcomer in set(table.hands) - self._seated:
            ui.set_focus(newcomer, ("square", _home(view, newcomer)))
        self._seated = set(table.hands)
        home, targets = _home(view, table.hand), self.targets(view)
        for square, cell in board.cells.items():
            label = f"{square}, {name_of(pieces[square])}" if square in pieces else square
            label += ", picked up" if square == self.picked else ", legal move" if square in targets else ""
            key = "square", square
            hand = ui.target(key, cell, label, radius=6, drags=True, default=square == home)
            if drag := ui.drag(key):
                if table.live and drag.hand in table.hands:
                    self._follow(ui, table, board, square, drag)
            elif hand and table.live and hand in table.hands:
                self._choose(ui, table, hand, square)
        for hand in table.hands if table.live else ():
            self._take_keys(ui, table, hand)

    def draw_promotion(self, ui: Ui, table: Table[View]) -> None:
        picker = self._picker
        if not (self._promoting and picker and table.live):
            return
        with widgets.dialog(ui, "Promote to", 330, 108) as shown:
            typed = ui.typed(picker)
            for kind, cell in zip("qrbn", shown.body.columns(4, 8), strict=True):
                letter, key = kind.upper() if table.view.side == "white" else kind, ("promote", kind)
                caption, cell = cell.cut_bottom(20, 4)
                ui.text(name_of(letter).split()[1].title(), caption, 15, ui.theme.dim, "centre")
                hand = ui.target(key, cell, name_of(letter), default=kind == "q", only=picker)
                face = widgets.pressable(ui, key, cell, CREAM)
                draw_piece(ui, letter, face.centre, min(face.w, face.h) * 0.9)
                if hand or (typed and typed.text.lower() == kind):
                    table.act(picker, play_of(f"{self._promoting}{kind}"))
        # A picker who has left the table must not leave it open for the others.
        if shown.closed is picker or picker not in table.hands:
            self._promoting = None

    def _take_keys(self, ui: Ui, table: Table[View], hand: Hand) -> None:
        holding = self.picked is not None and hand is self._picker
        ui.hints[Button.CONFIRM] = "Move here" if self.picked else "Pick up"
        if holding and ui.pressed(Button.BACK, hand, "Put back"):
            self.picked = None
        if typed := ui.typed(hand):
            for character in typed.text.lower():
                self._typed = self._typed[-1:] + character
                if re.fullmatch("[a-h][1-8]", self._typed):
                    ui.set_focus(hand, ("square", self._typed))
                    self._choose(ui, table, hand, self._typed)

    def _follow(self, ui: Ui, table: Table[View], board: Board, square: str, drag: Drag) -> None:
        """A pointer acts as it goes down, and again if it carries a piece elsewhere."""
        if drag.began:
            self._picked_before_press = square == self.picked
            if not self._picked_before_press:
                self._choose(ui, table, drag.hand, square)
        if square != self.picked or drag.hand is not self._picker:
            return
        if not drag.ended:
            self.carried = drag.at if drag.strayed else None
        elif (end := board.square_at(drag.at)) and end != square and drag.strayed:
            self._move(table, drag.hand, end, dropped=True)
        elif self._picked_before_press:
            self.picked = None

    def _choose(self, ui: Ui, table: Table[View], hand: Hand, square: str) -> None:
        view = table.view
        holding = self.picked is not None and hand is self._picker
        if holding and square == self.picked:
            self.picked = None
        elif _owns(view, hand, square):
            # On a shared screen, the player who is waiting must not knock a piece from the other's hand.
            if hand is table.hand:
                self.picked, self._picker = square, hand
                ui.sound("tap")
                ui.buzz(hand, "tap")
        elif holding:
            self._move(table, hand, square)
        ui.motion.wake_in()

    def _move(self, table: Table[View], hand: Hand, end: str, dropped: bool = False) -> None:
        uci = f"{self.picked}{end}"
        if f"{uci}q" in table.view.legal:
            self._promoting = uci
        elif table.act(hand, play_of(uci)):
            self.picked, self.dropped = None, end if dropped else None


def _home(view: View, hand: Hand | None) -> str:
    return "e7" if hand and hand.seat != view.white else "e2"


def _owns(view: View, hand: Hand, square: str | None) -> bool:
    """One who plays both sides has only the pieces of the side to move."""
    letter = pieces_of(view.fen).get(square or "")
    if letter is None:
        return False
    if view.white == view.black:
        return letter.isupper() == (view.side == "white")
    return hand.seat == (view.white if letter.isupper() else view.black)
