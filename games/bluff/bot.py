"""Bluff War's bots. Easy plays on a whim, medium by rules of thumb, and hard reads its rival and plans."""

from collections.abc import Iterator
from functools import cache

from games.bluff.model import ACE, COPIES, Believe, Challenge, PlayCard, View, claims_over, next_alive
from games.bluff.reading import Reading
from games.chance import Chance
from games.game import Action, Level, Move, Seat

# How far the hard bot's judgement of a move is shaken, in chance of winning, so that it has no sure tell.
_WHIM = 0.03


def think(view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move]:
    choose = {"easy": _on_a_whim, "medium": _by_thumb, "hard": _by_plan}[level]
    forced = view.phase == "respond" and not view.beliefs[seat]
    action = Challenge() if forced else choose(view, seat, chance)
    # The pause says nothing about the hand. It is longest while a reveal is still on screen.
    yield Move(action, 1750 if view.battles and not view.claims else chance.between(1100, 1700))


def _honest(view: View) -> list[int]:
    return [card for card in view.hand if card in claims_over(view.claim)]


def _play(view: View, claim: int) -> PlayCard:
    """The truth if the hand holds it, and otherwise its lowest card."""
    return PlayCard(claim if claim in view.hand else view.hand[0], claim)


def _on_a_whim(view: View, seat: Seat, chance: Chance) -> Action:
    if view.phase == "respond":
        return Challenge() if chance.below(3) == 0 else Believe()
    honest = _honest(view)
    return _play(view, chance.choice(honest if honest and chance.below(2) else claims_over(view.claim)))


def _by_thumb(view: View, seat: Seat, chance: Chance) -> Action:
    honest = _honest(view)
    if view.phase == "respond":
        return Challenge() if chance.below(100) < (12 if honest else 85) else Believe()
    truthful = honest and chance.below(100) < 80
    return _play(view, chance.choice(honest[:2] if truthful else claims_over(view.claim)[:3]))


def _by_plan(view: View, seat: Seat, chance: Chance) -> Action:
    plan = _Plan(view, seat)
    moves: dict[Action, float]
    if view.phase == "play":
        moves = {_play(view, claim): plan.claiming(claim, 0, 0) for claim in claims_over(view.claim)}
    else:
        moves = {Challenge(): plan.challenging_now(), Believe(): plan.playing_over(view.claim, 0)}
    return max(moves, key=lambda move: moves[move] + _WHIM * chance.below(1000) / 1000)


class _Plan:
    """What each move is worth, as a chance of outlasting a rival, looking to the end of the battle.

    `lap` counts the cards that the bot will have played between now and the move in question.
    """

    def __init__(self, view: View, seat: Seat) -> None:
        self._view, self._seat = view, seat
        self._rival = next_alive(view.seats, view.hp, seat)
        self._duel = next_alive(view.seats, view.hp, self._rival) == seat
        self._reading = Reading(view, self._rival)
        self._stakes = len(view.claims) + 1  # on the bot's next card
        self._beliefs = view.beliefs[seat] - (view.phase == "respond")
        self._replies = cache(self._reading.claims)
        self.claiming = cache(self._weigh_claim)

    def challenging_now(self) -> float:
        view = self._view
        claim = view.claims[-1]
        reading = self._reading if claim.seat == self._rival else Reading(view, claim.seat)
        honest, lie = reading.claims(view.claims[-2].value if view.claims[1:] else None)[claim.value]
        return self._showdown(lie / (lie + honest * self._scarcity(claim.value)), view.stakes, claim.seat)

    def playing_over(self, standing: int | None, lap: int, aces_spent: int = 0) -> float:
        return max(self.claiming(claim, lap, aces_spent) for claim in claims_over(standing))

    def _weigh_claim(self, claim: int, lap: int, aces_spent: int) -> float:
        view, stakes = self._view, self._stakes + 2 * lap
        challenged = self._showdown(view.hand.count(claim) > aces_spent, stakes, self._rival)
        if view.beliefs[self._rival] <= lap:
            return challenged
        doubt = self._reading.challenges(claim)
        # At a bigger table, a believed claim is somebody else's trouble.
        believed = (
            self._after_belief(claim, lap, aces_spent) if self._duel else self._showdown(1, 0, self._rival)
        )
        return doubt * challenged + (1 - doubt) * believed

    def _after_belief(self, claim: int, lap: int, aces_spent: int) -> float:
        worth = total = 0.0
        for reply, (honest, lie) in self._replies(claim).items():
            odds = honest * self._scarcity(reply) + lie
            best = self._showdown(lie / odds, self._stakes + 2 * lap + 1, self._rival)
            if self._beliefs > lap:
                best = max(best, self.playing_over(reply, lap + 1, aces_spent + (claim == ACE)))
            worth, total = worth + odds * best, total + odds
        return worth / total

    def _scarcity(self, value: int) -> float:
        return 1 - self._view.hand.count(value) / COPIES

    def _showdown(self, wins: float, stakes: int, rival: Seat) -> float:
        mine, theirs = self._view.hp[self._seat], self._view.hp[rival]
        return wins * _outlasts(mine, theirs - stakes) + (1 - wins) * _outlasts(mine - stakes, theirs)


def _outlasts(mine: int, theirs: int) -> float:
    """Roughly the chance of winning from these HP. The last point is worth more, as blows overshoot."""
    if min(mine, theirs) <= 0:
        return float(mine > 0)
    return (mine + 0.7) / (mine + theirs + 1.4)
