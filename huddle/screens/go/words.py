"""What the screen says about the game and its players."""

from games.go.model import MAX_RESUMES, NAMES, OTHER, View, in_points
from huddle.screens.duel.news import News, to_move
from huddle.screens.duel.plate import Plate
from huddle.screens.go.goban import WOOD
from huddle.screens.table import Table
from huddle.ui.theme import YELLOW

_PROMPTS = {
    "mouse": "Click a point to place a stone.",
    "touch": "Tap a point, then tap it again to confirm.",
    "keys": "Use the arrows and Enter, or type a point like e5.",
    "pad": "Choose a point, then press A.",
}


def _total_halves(view: View, colour: str) -> int:
    return 2 * view.area[colour] + view.komi_halves * (colour == "W") if view.area else 0


def _lead_halves(view: View, colour: str) -> int:
    return _total_halves(view, colour) - _total_halves(view, OTHER[colour])


def score(view: View, colour: str) -> str:
    """Area and komi together. A game that ended with no count has only a winner, or not even that."""
    if view.area:
        return in_points(_total_halves(view, colour))
    return "Won" if view.outcome == f"{colour}+R" else "–"


def subject(view: View) -> str:
    """The colour that the news is about."""
    if view.area:
        return "B" if _lead_halves(view, "B") > 0 else "W"
    return view.outcome[0] if view.outcome in ("B+R", "W+R") else view.colour


def news(table: Table[View]) -> News:
    view, colour = table.view, subject(table.view)
    if view.area:
        lead, verb = _lead_halves(view, colour), "wins" if view.result else "leads"
        standing = f"{NAMES[colour]} {verb} by {in_points(lead)}" if lead else "Level"
        return News(standing, "" if view.result else _marking_advice(table), True, not view.result)
    if view.result:
        return News("Ended early" if view.outcome == "Void" else f"{NAMES[OTHER[colour]]} resigned", "", True)
    hand, headline = table.hand_of(view.turn), to_move(table, view.turn, NAMES[colour])
    if warning := _warning(view):
        return News(headline, warning, hand is not None, vital=True)
    return News(headline, _PROMPTS[hand.device] if hand and len(view.moves) < 8 else "", hand is not None)


def _marking_advice(table: Table[View]) -> str:
    view = table.view
    if not table.hands:
        return "The players are agreeing which stones are dead."
    if all(hand.seat in view.accepted for hand in table.hands):
        return f"Waiting for {table.name(view.turn or '')} to accept."
    changed = "The marks have changed." if view.edits else "Faded stones are dead."
    return f"{changed} Pick a group to switch it, or accept."


def _warning(view: View) -> str:
    passed = f"{NAMES[OTHER[view.colour]]} passed. " if view.passes else ""
    if view.resumes == MAX_RESUMES:
        return passed + "The next count is final: capture dead stones first."
    if passed:
        return passed + "One more pass ends play."
    if view.ko:
        return "Ko: the marked point is barred for one move."
    return "Playing on, to settle which stones are dead." if view.resumes else ""


def plate(table: Table[View], colour: str, *, roomy: bool) -> Plate:
    view = table.view
    seat, marking = view.players[colour], view.phase == "marking"
    accepted = marking and seat in view.accepted
    komi = f" · komi {in_points(view.komi_halves)}" if colour == "W" and view.komi_halves else ""
    # A small plate has one line for both, and at the count the caption matters more.
    taken = view.captures[colour] if roomy or not marking else 0
    return Plate(
        seat=seat,
        side=colour,
        caption="Accepted" if accepted else "Deciding" if marking else NAMES[colour] + komi,
        active=not accepted if marking else view.phase == "playing" and colour == view.colour,
        spoils=OTHER[colour] * taken,
        tray=WOOD,
        tally=str(taken),
        meter=score(view, colour) if view.area else "",
        lit=YELLOW if _lead_halves(view, colour) > 0 else None,
        ticked=accepted,
    )
