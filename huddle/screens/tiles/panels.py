"""What stands round the board: the buttons, the line of advice, the bag and the latest turns."""

from games.tiles.board import Play
from games.tiles.pieces import RACK
from games.tiles.rules import PASSES_TO_END, Turn, View
from huddle.screens import lists, parts
from huddle.screens.table import Table
from huddle.screens.tiles.player import Player
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.painter import TARGET
from huddle.ui.theme import Colour
from huddle.ui.ui import Ui

_PROMPTS = {
    "mouse": "Drag tiles, or click and type",
    "touch": "Drag tiles, or tap a square, then tiles",
    "keys": "Move to a square and type a word",
    "pad": "Choose a square, then your tiles",
}
_BAG = "M9 8 7 3.5h10L15 8M9 8h6c4 3 6 7 5 10s-15 3-16 0 1-7 5-10z"
_ONE_ROW = 330


def buttons_height(ui: Ui, width: float) -> float:
    return 3 * TARGET + 20 if ui.form == "wide" else TARGET + 4 if width >= _ONE_ROW else 2 * TARGET + 6


def draw_buttons(ui: Ui, player: Player, box: Box) -> None:
    draft, hand, wide = player.draft, player.hand, ui.form == "wide"
    if wide:
        main, rest = box.cut_bottom(TARGET + 8, 6)
        small = rest.grid(2, 2, 6)
    elif box.w >= _ONE_ROW:
        *small, main = box.columns((44, 44, 60, 60, 100), 5)
    else:
        rest, main = box.rows(2, 6)
        pass_, main = main.cut_left(64, 6)
        small = [*rest.columns(3, 6), pass_]
    shuffle, recall, swap, pass_ = small
    verdict = draft.verdict
    if draft.mode == "lay":
        if widgets.button(ui, "Shuffle", shuffle, icon="shuffle", only=hand, show_label=wide):
            player.shuffle()
        if widgets.button(
            ui, "Recall", recall, icon="undo", enabled=bool(draft.laid), only=hand, show_label=wide
        ):
            player.recall()
        swappable = player.on_turn and player.table.view.bag > 0
        if widgets.button(ui, "Swap", swap, icon="swap" if wide else None, enabled=swappable, only=hand):
            player.begin("swap")
        if widgets.button(
            ui, "Pass", pass_, icon="next" if wide else None, enabled=player.on_turn, only=hand
        ):
            player.begin("pass")
        label, ready = f"Play +{verdict.points}" if isinstance(verdict, Play) else "Play", bool(draft.laid)
    else:
        # Under the finger that asked, so that a double tap does not give up the turn.
        cancel = Box(swap.x, swap.y, pass_.right - swap.x, swap.h) if swap.y == pass_.y else pass_
        if widgets.button(ui, "Cancel", cancel, only=hand):
            player.begin("lay")
        count = sum(piece.marked for piece in draft.pieces)
        label, ready = (f"Swap {count}", count > 0) if draft.mode == "swap" else ("Pass turn", True)
    colour = ui.theme.accent if player.on_turn else None
    if widgets.button(ui, label, main, key="commit", colour=colour, enabled=ready, only=hand):
        player.commit()


def advice(ui: Ui, table: Table[View], player: Player | None) -> tuple[str, Colour]:
    view, theme = table.view, ui.theme
    if player and player.complaint:
        return player.complaint, theme.bad
    if player and player.draft.mode == "swap":
        return "Choose tiles to swap. It takes your turn", theme.text
    last_chance = view.passes + 1 >= PASSES_TO_END * len(view.seats)
    if player and player.draft.mode == "pass":
        return "Passing now ends the game" if last_chance else "Pass, and score nothing?", theme.text
    if verdict := player and player.draft.verdict:
        if isinstance(verdict, str):
            return verdict, theme.dim
        return ", ".join(verdict.words).upper() + " · all seven!" * (len(verdict.tiles) == RACK), theme.good
    if last_chance and not view.result:
        return "One more pass ends the game", theme.dim
    if player and player.on_turn and view.turns < len(view.seats):
        return _PROMPTS[player.hand.device], theme.dim
    return tell(table, view.history[-1]) if view.history else "", theme.dim


def main_word(play: Play) -> str:
    """The word that the tiles were laid along, which may not be the longest that they formed."""

    def holds_them_in_order(word: str) -> bool:
        rest = iter(word)
        return all(letter in rest for *_, letter in play.tiles)

    return next(filter(holds_them_in_order, map(str.upper, play.words)))


def tell(table: Table[View], turn: Turn) -> str:
    deed = f"played {main_word(turn.play)} for {turn.play.points}" if turn.play else _deed(turn)
    return f"{table.name(turn.seat)} {deed}"


def _deed(turn: Turn) -> str:
    if turn.kind == "exchange":
        return f"swapped {parts.plural(turn.exchanged, 'tile')}"
    return "passed" if turn.kind == "pass" else "was skipped"


def draw_turn(ui: Ui, table: Table[View], box: Box) -> None:
    """The bag, whose turn it is, and their time."""
    view = table.view
    bag, line = box.cut_left(58, 4)
    mark, count = bag.cut_left(24, 3)
    ui.icon(_BAG, mark.centre, 22, ui.theme.dim)
    ui.title(parts.counted(ui, "bag", view.bag), count, 20, ui.theme.dim)
    if view.deadline is not None or line.w > 250:
        clock, line = line.cut_right(58 if line.w > 250 else box.h, 4)
        if view.deadline is not None:
            total, ours = view.options.seconds * 1000, table.hand_of(view.turn) is not None
            widgets.timer(ui, clock.cut_right(box.h)[0], view.deadline - table.clock, total, ticks=ours)
    if view.turn is None:
        text = "Game over"
    else:
        text = (
            "Your turn"
            if table.hand_of(view.turn) and not table.shared
            else f"{table.name(view.turn)}'s turn"
        )
    parts.status(ui, text, line, urgent=table.hand_of(view.turn) is not None, size=20)


def draw_history(ui: Ui, table: Table[View], box: Box) -> None:
    """The newest first."""
    view = table.view
    if box.h < 44:
        return
    ui.panel(box)
    box = box.inset(12, 6)
    if not view.history:
        ui.paragraph(
            "The first word covers the star and scores double", box, 15, ui.theme.dim, "centre", middle=True
        )
    with lists.feed(ui, "history", box, view.history, 32) as rows:
        for turn, line in rows:
            ui.stamp(_draw_deed, line, turn, parts.likeness(table, turn.seat))


def _draw_deed(ui: Ui, box: Box, turn: Turn, who: parts.Likeness) -> None:
    portrait, row = box.cut_left(26, 8)
    who.draw(ui, portrait)
    if turn.play:
        points, row = row.cut_right(46)
        ui.text(main_word(turn.play), row, 17)
        ui.title(f"+{turn.play.points}", points, 19, ui.theme.legible(who.colour), "right")
    else:
        ui.text(_deed(turn), row, 15, ui.theme.dim)
