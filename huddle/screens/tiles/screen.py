"""Word Tiles' play screen."""

from functools import partial
from itertools import repeat

from games.game import Action, Seat
from games.tiles.actions import Exchange, Lay
from games.tiles.board import Board, Square
from games.tiles.pieces import RACK, SIZE
from games.tiles.rules import View
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.table import PlayScreen, Table
from huddle.screens.tiles import board, panels, pictures, rack
from huddle.screens.tiles.blank import ask_letter
from huddle.screens.tiles.board import Grid
from huddle.screens.tiles.player import Player, square_key
from huddle.ui.box import Box
from huddle.ui.theme import CREAM, GREEN, mix
from huddle.ui.ui import Ui
from net.machine import Rejection

_TURN, _NOTE, _STRIP = 44, 24, 40
_CHIP = 64  # a face and what it lost


class TilesScreen(PlayScreen[View]):
    colour = GREEN
    linger = 1600
    recap_title = "The board"
    art = staticmethod(pictures.draw)
    illustrate = staticmethod(pictures.illustrate)

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._players: dict[Hand, Player] = {}
        self._rack = rack.Rack()
        self._refusals: dict[Hand, tuple[Action, str]] = {}

    def refused(self, ui: Ui, hand: Hand, action: Action, rejection: Rejection) -> bool:
        if isinstance(action, Lay | Exchange):
            self._refusals[hand] = action, rejection.message
        return hand in self._refusals

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        view, player = table.view, self._attend(ui, table)
        # The room for a rack stays when the round ends, so that the board does not jump.
        playing = bool(table.hands)
        if ui.form == "wide":
            tray = rack.height(box.h) + 8 if playing else 0
            left, middle, side = parts.columns(ui, box, 220, 1 - tray / box.h)
            left = parts.heading(ui, table, left)
            parts.scoreboard(ui, table, left, view.points, lambda seat: _holding(view, seat), [view.turn])
            field, tray_box = middle.cut_top(middle.w, 8)
            tray_box = tray_box.cut_top(rack.height(middle.w))[0]
            turn, side = side.cut_top(_TURN + 8, 8)
            buttons, side = side.cut_bottom(panels.buttons_height(ui, side.w) * playing, 6 * playing)
            note, history = side.cut_bottom(2 * _NOTE, 6)
        else:
            width = box.w if ui.form == "stacked" else max(208, box.w - box.h - 10)
            below = (rack.height(width) + panels.buttons_height(ui, width) + 12) * playing
            if ui.form == "low":
                side, field = box.cut_right(width, 10)
                controls, side = side.cut_bottom(below)
                note, side = side.cut_bottom(_NOTE if width > 320 else 38, 2)
            else:
                controls, side = box.cut_bottom(below)
                note, side = side.cut_bottom(_NOTE + 2, 2)
                field, side = side.cut_bottom(min(side.w + 12, side.h - _STRIP - _TURN - 4), 2)
                field = field.inset(-6, 0)
            strip, side = side.cut_top(_STRIP, 2 if side.h < 140 else 8)
            parts.score_strip(ui, table, strip, view.points, [view.turn])
            turn, history = side.cut_bottom(_TURN, 2)
            buttons, tray_box = controls.cut_top(4)[1].cut_bottom(panels.buttons_height(ui, width), 8)
        grid = board.grid_in(field, ui.scale)
        panels.draw_history(ui, table, history)
        panels.draw_turn(ui, table, turn)
        self._draw_board(ui, table, grid, player)
        if player:
            panels.draw_buttons(ui, player, buttons)
        text, colour = panels.advice(ui, table, player)
        ui.paragraph(text, note, 16, colour, "centre", middle=True)
        if player:
            self._rack.draw(ui, player, grid, tray_box)
            if blank := player.draft.unnamed:
                ask_letter(ui, player, blank, grid.frame)

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        view = table.view
        lost = [seat for seat in view.seats if view.leftover.get(seat)]
        if lost:
            if box.w > box.h + 100:
                listing, box = box.cut_right(min(190, max(2 * _CHIP, box.w - box.h - 10)), 10)
            else:
                rows = max(-(-len(lost) // int(box.w // _CHIP)), min(len(lost), (box.h - box.w - 32) // 28))
                listing, box = box.cut_bottom(26 + 28 * rows, 6)
            _draw_leftovers(ui, table, lost, listing)
        board.draw(ui, board.grid_in(box, ui.scale), view.position)

    def _attend(self, ui: Ui, table: Table[View]) -> Player | None:
        """The player whose rack is out. On a shared screen, another may look at theirs while it lies idle."""
        if not table.live or table.hand is None:
            return None
        for hand in table.hands:
            player = self._players[hand] = self._players.get(hand) or Player(hand)
            player.attend(ui, table)
            if refusal := self._refusals.pop(hand, None):
                if isinstance(refusal[0], Lay) and not player.draft.laid:
                    player.draft.restore(refusal[0])
                player.complain(refusal[1])
        player = self._players[table.hand]
        if not (table.shows(table.hand) or player.draft.laid):
            player = self._players[next((hand for hand in table.hands if table.shows(hand)), table.hand)]
        player.take_shortcuts()
        return player

    @staticmethod
    def _draw_board(ui: Ui, table: Table[View], grid: Grid, player: Player | None) -> None:
        view = table.view
        position, last = view.position, next((turn for turn in reversed(view.history) if turn.play), None)
        play, age = last.play if last else None, ui.motion.age("play", position.rows, entering=False)
        board.draw(ui, grid, position, play, mix(CREAM, table.colour(last.seat), 0.4) if last else CREAM, age)
        if ui.motion.changed("turns", view.turns) and view.history:
            _tell_news(ui, table, grid)

        laid = {square: piece.face for piece, square in player.draft.laid.items()} if player else {}
        for y in range(SIZE):
            ours = {square: face for square, face in laid.items() if square[1] == y}
            cursor = player.draft.cursor if player and player.draft.cursor[1] == y else None
            inputs = grid, position.rows[y], position.squares[y], player, ours, cursor
            ui.reuse(("squares", y), inputs, partial(_offer_row, ui, grid, position, y, player, ours))
        if player and player.hand.device == "pad" and player.may_lay:
            ui.hints.setdefault(Button.CONFIRM, "Lay here" if player.draft.held else "Choose")


def _offer_row(
    ui: Ui, grid: Grid, position: Board, y: int, player: Player | None, ours: dict[Square, str]
) -> None:
    """`ours` has the faces of the player's tiles that lie in it."""
    hand, cursor = (player.hand, player.draft.cursor) if player else (None, None)
    radius, margin = grid.side * 0.12, (grid.side - grid.pitch) / 2
    for square in zip(range(SIZE), repeat(y)):
        label = (
            f"{board.name(square)}: your {ours[square]}" if square in ours else board.label(position, square)
        )
        key, cell = square_key(square), grid.cells[square].inset(margin)
        pressed = ui.target(
            key, cell, label, radius=radius, default=square == cursor, drags=square in ours, only=hand
        )
        if player and pressed:
            player.press_square(square)


def _holding(view: View, seat: Seat) -> str:
    """Racks are all full until the bag runs out."""
    if not view.bag:
        return parts.plural(view.held[seat], "tile")
    return "playing" if seat == view.turn else ""


def _tell_news(ui: Ui, table: Table[View], grid: Grid) -> None:
    turn = table.view.history[-1]
    ui.announce(panels.tell(table, turn))
    hand = table.hand_of(turn.seat)
    if not turn.play:
        ui.sound("card")
        return
    tiles = turn.play.tiles
    ui.sound(*(("success", len(tiles) - 1) if hand else ("piece", 0)))
    if hand:
        ui.buzz(hand, "success")
    if hand or len(tiles) == RACK:
        table.effects.burst(
            ui, grid.cells[tiles[len(tiles) // 2][:2]].centre, 60 if len(tiles) == RACK else 12
        )


def _draw_leftovers(ui: Ui, table: Table[View], seats: list[Seat], box: Box) -> None:
    """In a crowd, faces stand for names."""
    across = -(-len(seats) // int((box.h - 25) // 28))
    down = -(-len(seats) // across)
    title, box = box.centred(220 if across == 1 else 76 * across, 26 + 28 * down).cut_top(26)
    ui.text("Tiles left over", title, 15, ui.theme.dim, "centre")
    for seat, cell in zip(seats, box.grid(across, down), strict=False):
        portrait, row = cell.cut_left(24, 4)
        points, row = row.cut_right(36) if across == 1 else (row, row)
        parts.avatar(ui, table, seat, portrait)
        ui.title(
            f"-{table.view.leftover[seat]}", points, 18, ui.theme.bad, "right" if across == 1 else "left"
        )
        if across == 1:
            ui.text(table.name(seat), row, 15)
