"""What the screen says about the game and its players."""

import math

from games.chess.model import STOPPED, Offer, Side, View
from huddle.input.intents import Hand
from huddle.screens.chess.board import DARK, LIGHT, name_of, pieces_of
from huddle.screens.duel.news import News, to_move
from huddle.screens.duel.plate import Plate
from huddle.screens.table import Table
from huddle.ui.theme import GREEN, PINK
from huddle.ui.ui import Ui

KINGS: dict[Side, str] = {"white": "K", "black": "k"}
_WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
_PROMPTS = {
    "mouse": "Drag a piece, or click it and then a square.",
    "touch": "Drag a piece, or tap it and then a square.",
    "keys": "Use the arrows and Enter, or type a move like e2e4.",
    "pad": "Pick up a piece with A, and put it down with A.",
}


def asked(table: Table[View], offer: Offer | None) -> Hand | None:
    """The player on this device who has to answer, if any."""
    return next((hand for hand in table.hands if offer and hand.seat != offer.by), None)


def news(table: Table[View]) -> News:
    view = table.view
    if view.result:
        reason = view.result.reason.capitalize()
        if view.winner:
            return News(reason, f"{view.winner.title()} wins.", urgent=True)
        return News(reason) if view.result.reason == STOPPED else News("Draw", f"{reason}.", True, True)
    if offer := view.offer:
        wish = "offers a draw" if offer.kind == "draw" else "asks to take a move back"
        ours = asked(table, offer) is not None
        return News(f"{offer.kind.title()}?", f"{table.name(offer.by)} {wish}.", ours, vital=True)
    hand, headline = table.hand_of(view.turn), to_move(table, view.turn, view.side.title())
    if view.check:
        return News("Check!", f"{headline}: save the king.", urgent=hand is not None)
    return News(headline, _PROMPTS[hand.device] if hand and len(view.moves) < 4 else "", hand is not None)


def spoken(view: View) -> str:
    """The last move, for a screen reader, which would make nonsense of the notation."""
    san, start, end = view.moves[-1], view.uci[-1][:2], view.uci[-1][2:4]
    piece = name_of(pieces_of(view.fens[-2])[start]).capitalize()
    if san.startswith("O-O"):
        return f"{piece} castles {'queenside' if san.startswith('O-O-O') else 'kingside'}"
    promotion = f", and becomes a {name_of(pieces_of(view.fen)[end])}" if "=" in san else ""
    return f"{piece} from {start} {'takes on' if 'x' in san else 'to'} {end}{promotion}"


def plate(ui: Ui, table: Table[View], side: Side) -> Plate:
    view, white = table.view, side == "white"
    active = view.side == side and not view.result
    taken = [letter for letter in view.captured if letter.isupper() != white]
    letters = pieces_of(view.fen).values()
    lead = sum(_WORTH[letter.lower()] * (1 if letter.isupper() == white else -1) for letter in letters)
    seconds = _seconds_left(ui, table, side, active)
    return Plate(
        seat=view.white if white else view.black,
        side="P" if white else "p",
        caption=side.title(),
        active=active,
        spoils="".join(sorted(taken, key=lambda letter: "pnbrq".index(letter.lower()))),
        tray=LIGHT if white else DARK,
        tally=f"+{lead}" if lead > 0 else "",
        meter="" if seconds is None else f"{seconds // 60}:{seconds % 60:02}",
        lit=None if seconds is None else PINK if seconds <= 10 * active else GREEN if active else None,
    )


def _seconds_left(ui: Ui, table: Table[View], side: Side, running: bool) -> int | None:
    """A running clock ticks through its last five."""
    if (clock := table.view.clock) is None:
        return None
    left = max(0, clock.left(side) - running * max(0, table.clock - clock.since))
    seconds = math.ceil(left / 1000)
    if running and table.live and left:
        ui.motion.wake_in((left - 1) % 1000 + 1)
        if ui.motion.changed(("clock", side), seconds) and seconds <= 5:
            ui.sound("tick", 5 - seconds)
    return seconds


def scores(view: View) -> tuple[str, str]:
    if view.winner:
        return ("1", "0") if view.winner == "white" else ("0", "1")
    return ("–", "–") if view.result is None or view.result.reason == STOPPED else ("½", "½")
