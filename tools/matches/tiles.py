"""Play the Word Tiles bots against each other: `python -m tools.matches.tiles [GAMES]`."""

import sys
from statistics import mean

from games.game import Level
from games.tiles import GAME
from games.tiles.actions import Options
from tools.matches import play

PAIRS: tuple[tuple[Level, Level], ...] = (("medium", "easy"), ("hard", "medium"))


def main(games: int = 100) -> None:
    for name, options in ("plain", Options()), ("bonus squares and blanks", Options(bonus=True, blanks=True)):
        for stronger, weaker in PAIRS:
            orders = (stronger, weaker), (weaker, stronger)
            ends = [
                GAME.points(play(GAME, options, {level: level for level in orders[seed % 2]}, seed))
                for seed in range(games)
            ]
            wins = sum(points[stronger] > points[weaker] for points in ends)
            scores = " to ".join(f"{mean(points[level] for points in ends):.0f}" for level in orders[0])
            print(f"{name}: {stronger} beats {weaker} in {wins} of {games}, on average {scores}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
