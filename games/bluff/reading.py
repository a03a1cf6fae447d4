"""Reading a rival: from their claims and answers so far, the odds of what they will do next.

A rival is taken to have one way of answering and one way of playing, out of a few of each. Every way starts
with a prior weight, which is multiplied by how likely it made each thing that the rival was seen to do.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from games.bluff.model import ACE, BELIEFS, HAND, VALUES, Claim, View, claims_over
from games.game import Seat

Odds = dict[int, float]

# The chance of challenging a claim that they could beat, on a 2 and on an ace.
_DOUBTS = {(0.02, 0.02): 0.4, (-0.6, 0.9): 0.3, (0.3, 0.5): 0.2, (0.95, 0.95): 0.1}
# The chance of challenging, and not bluffing on, when they hold nothing that beats it.
_CORNERED = {0.97: 0.7, 0.15: 0.3}
# The chance of lying with an honest card in hand.
_BLUFFS = {0.02: 0.55, 0.3: 0.3, 0.9: 0.15}
# Their choice among honest cards.
_PICKS = {"lowest": 0.45, "highest": 0.25, "any": 0.3}


def _none_among(values: int) -> float:
    """The chance that a hand holds none of so many values."""
    return (1 - values / len(VALUES)) ** HAND


@cache
def _stuck(standing: int | None) -> float:
    return _none_among(len(claims_over(standing)))


@cache
def _honest_odds(pick: str, standing: int | None) -> Odds:
    """For each value, the chance that a hand can beat the claim and that this is the card picked."""
    allowed = claims_over(standing)
    if pick == "any":
        return dict.fromkeys(allowed, (1 - _stuck(standing)) / len(allowed))
    order = allowed if pick == "lowest" else allowed[::-1]
    return {value: _none_among(ahead) - _none_among(ahead + 1) for ahead, value in enumerate(order)}


@cache
def _lie_odds(standing: int | None) -> Odds:
    """Half of all lies keep close to the standing claim, and the rest could be anything."""
    allowed = claims_over(standing)
    near = allowed[:2]
    return {value: 0.5 / len(allowed) + 0.5 * (value in near) / len(near) for value in allowed}


@cache
def _answer_odds(doubt: tuple[float, float], cornered: float, claim: int) -> tuple[float, float]:
    """The chances of believing with an honest card to play, and of believing without one."""
    low, high = doubt
    trust = 1 - max(0.02, low + (high - low) * (claim - VALUES[0]) / (ACE - VALUES[0]))
    return trust * (1 - _stuck(claim)), trust * _stuck(claim) * (1 - cornered)


def _battles(view: View) -> Iterator[tuple[tuple[Claim, ...], Seat | None, bool | None]]:
    """The claims of each recent battle, who challenged the last of them, and whether it was a lie."""
    for battle in view.battles[-12:]:
        yield battle.claims, battle.challenger, battle.lied
    yield view.claims, None, None


class Reading:
    def __init__(self, view: View, rival: Seat) -> None:
        self._answers = {(d, c): _DOUBTS[d] * _CORNERED[c] for d, c in product(_DOUBTS, _CORNERED)}
        self._plays = {(b, p): _BLUFFS[b] * _PICKS[p] for b, p in product(_BLUFFS, _PICKS)}
        for claims, challenger, lied in _battles(view):
            standing, believed = None, 0
            for index, claim in enumerate(claims, 1):
                if claim.seat == rival:
                    if standing:
                        believed += 1
                        self._saw_answer(standing, challenged=False)
                    # The claim still on the table is what `claims` is asked about, so it is not counted here.
                    if challenger or index < len(claims) or view.phase != "respond":
                        self._saw_claim(standing, claim.value, lied if index == len(claims) else None)
                standing = claim.value
            if challenger == rival and standing and believed < BELIEFS:
                self._saw_answer(standing, challenged=True)

    def challenges(self, claim: int) -> float:
        """The chance that they challenge `claim` while they still have the choice."""
        return 1 - sum(self._believes(claim))

    def claims(self, standing: int | None) -> dict[int, tuple[float, float]]:
        """For each value that they could claim next, the chances that they do so honestly and as a lie."""
        able, picks, bluffs = self._able(standing), dict.fromkeys(_PICKS, 0.0), 0.0
        total = sum(self._plays.values())
        for (bluff, pick), weight in self._plays.items():
            picks[pick] += weight / total * (1 - bluff) * able / (1 - _stuck(standing))
            bluffs += weight / total * bluff
        honest = [(weight, _honest_odds(pick, standing)) for pick, weight in picks.items()]
        return {
            value: (sum(weight * odds[value] for weight, odds in honest), lie * (1 - able + able * bluffs))
            for value, lie in _lie_odds(standing).items()
        }

    def _believes(self, claim: int) -> tuple[float, float]:
        able = unable = total = 0.0
        for (doubt, cornered), weight in self._answers.items():
            with_card, without = _answer_odds(doubt, cornered, claim)
            able, unable, total = able + weight * with_card, unable + weight * without, total + weight
        return able / total, unable / total

    def _able(self, standing: int | None) -> float:
        """The chance that they hold an honest card, given that they chose to play on."""
        if standing is None:
            return 1
        able, unable = self._believes(standing)
        return able / (able + unable)

    def _saw_answer(self, claim: int, *, challenged: bool) -> None:
        for way in self._answers:
            believes = sum(_answer_odds(*way, claim))
            self._answers[way] *= 1 - believes if challenged else believes

    def _saw_claim(self, standing: int | None, value: int, lied: bool | None) -> None:
        able = self._able(standing)
        for bluff, pick in self._plays:
            honest = able * (1 - bluff) * _honest_odds(pick, standing)[value] / (1 - _stuck(standing))
            lie = (1 - able + able * bluff) * _lie_odds(standing)[value]
            self._plays[bluff, pick] *= honest + lie if lied is None else lie if lied else honest
