"""What the table shows. The rules deal again at once after a challenge, so a reveal shows the past."""

from dataclasses import dataclass

from games.bluff.model import REVEAL_MS, Battle, Claim, View, card_name, next_alive
from games.game import Seat
from huddle.screens.beats import reached
from huddle.screens.table import Table
from huddle.ui.ui import Ui

# The reveal, in ms from the challenge: the pause, the flip, the hit.
TICKS = (250, 520, 760, 930)
FLIP_AT, FLIP_MS = 1050, 240
VERDICT_AT = FLIP_AT + FLIP_MS
THROW_AT, HIT_AT = 1650, 1900


@dataclass(frozen=True)
class Scene:
    claims: tuple[Claim, ...]
    stakes: int
    hp: dict[Seat, int]
    pair: tuple[Seat, Seat]  # who face each other, left and right
    turn: Seat | None
    battle: Battle | None = None  # the one being revealed
    age: float = 0  # of the reveal


class Director:
    """Starts a reveal for each battle that ends while the screen is up."""

    def __init__(self) -> None:
        self._battles: int | None = None
        self._began: float | None = None

    def scene(self, ui: Ui, table: Table[View]) -> Scene:
        view = table.view
        if self._battles is not None and len(view.battles) != self._battles:
            self._began = ui.motion.now if len(view.battles) > self._battles else None
        self._battles = len(view.battles)
        if self._began is not None:
            age = ui.motion.now - self._began
            if not reached(ui, age, REVEAL_MS) or view.result:
                return _reveal(ui, table, age)
            self._began = None
        claimant = view.claims[-1].seat if view.claims else view.turn or max(view.hp, key=view.hp.__getitem__)
        rival = view.turn if view.claims and view.turn else next_alive(view.seats, view.hp, claimant)
        if rival == claimant:
            rival = next(seat for seat in view.seats if seat != claimant)
        return Scene(view.claims, view.stakes, view.hp, _sides(table, claimant, rival), view.turn)


def _reveal(ui: Ui, table: Table[View], age: float) -> Scene:
    view, battle = table.view, table.view.battles[-1]
    hp = view.hp
    if not reached(ui, age, HIT_AT):
        lost = sum(past.stakes for past in view.battles[:-1] if past.loser == battle.loser)
        hp = hp | {battle.loser: view.full_hp - lost}
    pair = _sides(table, battle.claims[-1].seat, battle.challenger)
    return Scene(battle.claims, battle.stakes, hp, pair, None, battle, age)


def _sides(table: Table[View], one: Seat, other: Seat) -> tuple[Seat, Seat]:
    """This device's player stands on the left."""
    left, right = sorted((one, other), key=lambda s: (not table.hand_of(s), table.view.seats.index(s)))
    return left, right


def outcome(table: Table[View], battle: Battle) -> str:
    name = table.name(battle.claims[-1].seat)
    return f"{name} lied: it was {card_name(battle.card)}" if battle.lied else f"{name} told the truth"
