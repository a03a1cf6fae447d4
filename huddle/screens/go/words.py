"""What the screen says about the game."""

from games.go.model import MAX_RESUMES, NAMES, OTHER, View, in_points
from huddle.screens.table import Table

_PROMPTS = {
    "mouse": "Click a point to place a stone.",
    "touch": "Tap a point, then tap it again to place your stone.",
    "keys": "Choose a point with the arrows, then press Enter.",
    "pad": "Choose a point, then press A.",
}


def total(view: View, colour: str) -> str:
    """Area and komi together, once there is a count."""
    return in_points(2 * view.area[colour] + view.komi_halves * (colour == "W")) if view.area else ""


def _standing(view: View) -> str:
    assert view.area
    lead = 2 * (view.area["B"] - view.area["W"]) - view.komi_halves
    if not lead:
        return "Level"
    return f"{NAMES['B' if lead > 0 else 'W']} {'wins' if view.result else 'leads'} by {in_points(abs(lead))}"


def headline(table: Table[View]) -> str:
    view = table.view
    if view.area:
        return _standing(view)
    if view.outcome in ("B+R", "W+R"):
        return f"{NAMES['W' if view.outcome == 'B+R' else 'B']} resigned"
    if view.turn is None:
        return "Ended early"
    if len(table.room.seats) == 1:
        return f"{NAMES[view.colour]} to play"
    return (
        "Your turn"
        if [hand.seat for hand in table.hands] == [view.turn]
        else f"{table.name(view.turn)}'s turn"
    )


def advice(table: Table[View]) -> str:
    view, ours = table.view, table.hand_of(table.view.turn)
    if view.result:
        return ""
    if view.phase == "marking":
        if not table.hands:
            return "The players are agreeing which stones are dead."
        if all(hand.seat in view.accepted for hand in table.hands):
            return f"Waiting for {table.name(view.turn or '')} to accept."
        changed = "The marks have changed. " if view.edits else "Faded stones are dead. "
        return changed + "Pick a group to change it, then accept."
    passed = f"{NAMES[OTHER[view.colour]]} passed. " if view.passes else ""
    if view.resumes == MAX_RESUMES:
        return passed + "The next count is final: capture dead stones before you pass."
    if passed:
        return passed + "One more pass ends the game."
    if view.resumes:
        return "Play has resumed, to settle which stones are dead."
    if ours and view.ko:
        return "Ko: the square cannot be taken back this turn."
    return _PROMPTS[ours.device] if ours else ""
