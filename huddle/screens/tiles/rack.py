"""A player's own tiles on the screen: on the rack, on the board, and under a finger between the two."""

import math
from dataclasses import dataclass

from games.tiles.board import ACROSS, Play
from games.tiles.pieces import BLANK, RACK, SIZE, VALUES
from huddle.input.intents import Button
from huddle.screens import parts
from huddle.screens.tiles import board
from huddle.screens.tiles.board import Grid
from huddle.screens.tiles.draft import Piece
from huddle.screens.tiles.player import Player, slot_key, square_key
from huddle.ui.box import Box, Point
from huddle.ui.motion import overshoot, shake
from huddle.ui.painter import TARGET
from huddle.ui.theme import CREAM, GREEN, INK, PINK, YELLOW, Colour, mix
from huddle.ui.ui import Ui

_PAD = 4


def height(width: float) -> float:
    """One row where fingers allow, and otherwise two."""
    pitch = (width - 2 * _PAD) / RACK
    return (min(pitch, 60) if pitch >= TARGET else 2 * (TARGET + 2)) + 2 * _PAD


def _slots(box: Box) -> list[Box]:
    box = box.inset(_PAD)
    across, down = (RACK, 1) if box.w >= RACK * TARGET else (4, 2)
    return box.centred(across * box.h / down, box.h).grid(across, down)[:RACK]


@dataclass
class Carried:
    piece: Piece
    at: Point


class Rack:
    def __init__(self) -> None:
        self._dropped: Carried | None = None

    def draw(self, ui: Ui, player: Player, grid: Grid, box: Box) -> None:
        draft, slots = player.draft, _slots(box)
        if uncovered := parts.uncovered(ui, player.table, player.hand, box):
            ui.slab(box, board.felt(ui.theme)[0], 16)
            self._offer(ui, player, slots)
        carried = self._carry(player, grid, box, slots)
        order = draft.pieces
        if carried and box.contains(carried.at):
            order = draft.reordered(carried.piece, _nearest(slots, carried.at))
        _draw_aim(ui, player, grid, carried)

        verdict = None if carried else draft.verdict
        wobble = 6 * shake(ui.motion.progress(("complaint", player), player.complaints, 300, entering=False))
        places = {piece: slot.inset(slot.w * 0.045) for piece, slot in zip(order, slots, strict=False)}
        for piece, place in places.items() if uncovered else ():
            if piece in draft.laid or (carried and piece is carried.piece):
                ui.slab(place, board.felt(ui.theme)[1], place.w * 0.19)
        for slot, (piece, place) in enumerate(places.items()):
            if not uncovered and piece not in draft.laid:
                continue
            arrived = overshoot(ui.motion.progress(("drawn", piece), None, 200, 25 * slot))
            colour = PINK if piece.marked else YELLOW if piece is draft.held else CREAM
            if piece in draft.laid:
                place, arrived = grid.cells[draft.laid[piece]], 1
                colour = mix(GREEN, CREAM, 0.25) if isinstance(verdict, Play) else YELLOW
            elif colour != CREAM:
                place = place.moved(0, -7)
            if not (carried and piece is carried.piece):
                self._glide(ui, piece, place, colour, arrived, wobble * (piece in draft.laid))
        if isinstance(verdict, Play):
            board.draw_score(ui, grid, draft.board, verdict)
        if carried:
            # Above a finger, where it can be seen.
            place = Box.around(carried.at, slots[0].w).moved(0, -48 * (player.hand.device == "touch"))
            board.draw_tile(ui, carried.piece.face, place, YELLOW, blank=carried.piece.letter == BLANK)

    @staticmethod
    def _offer(ui: Ui, player: Player, slots: list[Box]) -> None:
        draft, hand = player.draft, player.hand
        for slot, (piece, box) in enumerate(zip(draft.pieces, slots, strict=False)):
            label = "Blank" if piece.letter == BLANK else f"{piece.letter}, worth {VALUES[piece.letter]}"
            label += ", on the board" if piece in draft.laid else ", to swap" * piece.marked
            if ui.target(slot_key(slot), box, label, radius=box.w * 0.16, drags=True, only=hand):
                player.press_slot(slot)
            if ui.focus(hand) == slot_key(slot):
                verb = "Take back" if piece in draft.laid else "Lay" if draft.aiming else "Pick"
                ui.hints[Button.CONFIRM] = "Move here" if draft.held else verb

    def _carry(self, player: Player, grid: Grid, box: Box, slots: list[Box]) -> Carried | None:
        draft = player.draft
        homes = {
            square_key(draft.laid[piece]) if piece in draft.laid else slot_key(slot): piece
            for slot, piece in enumerate(draft.pieces)
        }
        for key, piece in homes.items():
            if (drag := player.ui.drag(key)) and drag.strayed:
                if not drag.ended:
                    return Carried(piece, drag.at)
                self._dropped, square = Carried(piece, drag.at), grid.square_at(drag.at)
                if square and player.may_lay and not draft.board.taken(*square):
                    player.put(piece, square)
                elif box.inset(-8).contains(drag.at):
                    player.move(piece, _nearest(slots, drag.at))
                    player.ui.sound("tap")
                elif not square:
                    draft.take_back(piece)
                break
        return None

    def _glide(self, ui: Ui, piece: Piece, place: Box, colour: Colour, zoom: float, wobble: float) -> None:
        start: tuple[float | None, float | None] = None, None
        if self._dropped and self._dropped.piece is piece:
            start, self._dropped = self._dropped.at, None
        x = ui.motion.ease((piece, "x"), place.cx, 160, start[0])
        y = ui.motion.ease((piece, "y"), place.cy, 160, start[1])
        zoom *= ui.motion.ease((piece, "size"), place.w, 160) / place.w
        box = Box.around((x + wobble, y), place.w)
        board.draw_tile(ui, piece.face, box, colour, blank=piece.letter == BLANK, zoom=zoom)


def _nearest(slots: list[Box], point: Point) -> int:
    return min(range(len(slots)), key=lambda slot: math.dist(slots[slot].centre, point))


def _draw_aim(ui: Ui, player: Player, grid: Grid, carried: Carried | None) -> None:
    """Where the next tile would go."""
    draft, radius = player.draft, grid.side * 0.19
    if not player.may_lay:
        return
    if carried:
        if (square := grid.square_at(carried.at)) and not draft.board.taken(*square):
            x, y = square
            if player.hand.device == "touch":  # the finger hides the square itself
                ui.outline(grid.around((0, y), (SIZE - 1, y)), ui.theme.gold, radius, 1.5)
                ui.outline(grid.around((x, 0), (x, SIZE - 1)), ui.theme.gold, radius, 1.5)
            ui.slab(grid.cells[square], YELLOW, radius, alpha=0.6)
    elif draft.aiming and (square := draft.vacancy):
        ui.slab(grid.cells[square], YELLOW, radius, alpha=0.85)
        ui.icon(
            "next" if draft.heading == ACROSS else "down", grid.cells[square].centre, grid.side * 0.6, INK
        )
