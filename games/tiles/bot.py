"""The Word Tiles bots. Each level weighs, in its own way, every play whose words it knows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations

from games.chance import Chance
from games.game import Action, Level, Move
from games.tiles.actions import Exchange, Lay, Pass
from games.tiles.board import judge, without
from games.tiles.moves import Found, plays
from games.tiles.pieces import BLANK, VALUES
from games.tiles.rules import View
from games.words import COMMON, RARE, commonness

VOCABULARY: dict[Level, int] = {"easy": 20, "medium": COMMON, "hard": RARE}

# Roughly the points that a tile adds to the next turn by staying on the rack.
_KEEPING = {
    BLANK: 22,
    "s": 7,
    "er": 3,
    "anti": 1,
    "ldzx": 0,
    "ochmp": -1,
    "gbky": -3,
    "ufj": -4,
    "wv": -5,
    "q": -10,
}
_KEEP = {letter: worth for letters, worth in _KEEPING.items() for letter in letters}


def think(view: View, level: Level, chance: Chance) -> Iterator[Move | None]:
    pace = chance.between(1100, 1700)
    merit = _merit(view, level, chance)
    action, kept = _without_playing(view)
    # Only the hard bot gives up a play for a better rack.
    best = _rack_worth(kept) if level == "hard" and isinstance(action, Exchange) else float("-inf")
    board, rack, rarest = view.position, "".join(view.rack), VOCABULARY[level]
    for batch in plays(board, rack):
        for found in batch:
            if commonness(found.word) > rarest or (worth := merit(found)) <= best:
                continue
            if max(map(commonness, judge(board, rack, found.tiles).words)) <= rarest:
                best, action = worth, Lay(found.tiles)
        yield Move(action, pace)


def _merit(view: View, level: Level, chance: Chance) -> Callable[[Found], float]:
    if level == "easy":
        aim = chance.between(5, 10) * (1.5 if view.options.bonus else 1)
        # Real-looking words leave the others more to build on than two-letter ones.
        return lambda found: min(len(found.word), 4) - abs(found.points - aim) + chance.below(100) / 100
    if level == "medium":
        return lambda found: found.points * chance.between(60, 100) + 30 * len(found.word)
    if view.bag:
        return lambda found: found.points + _rack_worth(found.kept)
    return lambda found: found.points - sum(1 + VALUES[tile.upper()] for tile in found.kept)


def _without_playing(view: View) -> tuple[Action, str]:
    """The best exchange and what it keeps. Once the board has stalled it is a pass, so that games end."""
    rack = "".join(sorted(view.rack)).lower()
    if not view.bag or view.idle >= 2 * len(view.seats):
        return Pass(), rack
    sizes = range(max(0, len(rack) - view.bag), len(rack))
    kept = max(("".join(tiles) for size in sizes for tiles in combinations(rack, size)), key=_rack_worth)
    return Exchange(without(rack, kept)), kept


@lru_cache(maxsize=1 << 10)
def _rack_worth(kept: str) -> float:
    """Good letters, no repeats, and about two vowels to three consonants."""
    letters = kept.replace(BLANK, "")
    vowels = sum(letter in "aeiou" for letter in letters)
    repeats = len(letters) - len(set(letters))
    return sum(_KEEP[tile] for tile in kept) - 4 * repeats - 2 * (vowels - 0.4 * len(letters)) ** 2
