"""Bluff War's balance: how often the first seat wins, and how the hard bot does against fixed habits.

    python -m tools.matches.bluff [--games N] [--seed N]

Exits with 1 if a figure misses its target.
"""

import argparse
import math
import sys
from collections.abc import Callable
from itertools import pairwise

from games.bluff import GAME
from games.bluff.model import ACE, Believe, Challenge, Options, PlayCard, View, claims_over
from games.chance import Chance
from games.game import LEVELS, Action
from tools.matches import Player, play

Playing = Callable[[View, Chance], PlayCard]
Doubting = Callable[[View, Chance], bool]


def honest(view: View) -> list[int]:
    return [card for card in view.hand if card in claims_over(view.claim)]


def truth_or_least_lie(view: View, cards: list[int]) -> PlayCard:
    return PlayCard(cards[0], cards[0]) if cards else PlayCard(view.hand[0], claims_over(view.claim)[0])


PLAYING: dict[str, Playing] = {
    "lowest honest card": lambda view, _: truth_or_least_lie(view, honest(view)),
    "highest honest card": lambda view, _: truth_or_least_lie(view, honest(view)[::-1]),
    "least claim, lowest card": lambda view, _: truth_or_least_lie(view, []),
    "always claims an ace": lambda view, _: PlayCard(view.hand[-1], ACE),
    "at random": lambda view, luck: PlayCard(luck.choice(view.hand), luck.choice(claims_over(view.claim))),
}
DOUBTING: dict[str, Doubting] = {
    "when unable to beat": lambda view, _: not honest(view),
    "always": lambda *_: True,
    "only when forced": lambda *_: False,
    "on a queen or more": lambda view, _: (view.claim or 0) >= 12,
    "on a coin toss": lambda _, luck: luck.below(2) == 0,
}


def habit(playing: Playing, doubting: Doubting, chance: Chance) -> Player:
    def act(view: View) -> Action:
        if view.phase == "play":
            return playing(view, chance)
        return Challenge() if not view.beliefs[view.turn or ""] or doubting(view, chance) else Believe()

    return act


def share(ours: Player, theirs: Player, games: int, chance: Chance, *, alternate: bool = True) -> float:
    """The percentage of duels that `ours` wins, moving first in every other one, or in all."""
    orders = ({"ours": ours, "theirs": theirs}, {"theirs": theirs, "ours": ours})
    finals = (play(GAME, Options(), orders[alternate and game % 2], chance.seed()) for game in range(games))
    return 100 * sum(GAME.points(final)["ours"] for final in finals) / games


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=4000, help="duels for each figure")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    games, chance, met = arguments.games, Chance(arguments.seed), []

    def report(label: str, won: float, low: int, high: int = 100) -> None:
        met.append(low <= won <= high)
        print(f"  {label:<50}{won:5.1f}%{'' if met[-1] else '  MISSED'}", flush=True)

    print(f"{games} duels a figure, so each is within {98 / math.sqrt(games):.1f} points at 95% confidence")
    print("The first seat against its equal (target 45-55%)")
    for level in LEVELS:
        report(level, share(level, level, games, chance, alternate=False), 45, 55)
    plain = habit(PLAYING["lowest honest card"], DOUBTING["when unable to beat"], chance)
    report("the plainest habit", share(plain, plain, games, chance, alternate=False), 45, 55)
    print("Each level against the one below (target 55%)")
    for weaker, stronger in pairwise(LEVELS):
        report(f"{stronger} against {weaker}", share(stronger, weaker, games, chance), 55)
    print("Hard against each habit of playing / challenging (target 55%)")
    for plays, playing in PLAYING.items():
        for doubts, doubting in DOUBTING.items():
            report(f"{plays} / {doubts}", share("hard", habit(playing, doubting, chance), games, chance), 55)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
