"""Plausible Word Tiles actions."""

from games.tiles.actions import Arrange, Exchange, Lay, Pass
from games.tiles.moves import plays
from games.words import COMMON, commonness

OPTIONS = {"bonus": True, "blanks": True}


def actions(view, seat, chance):
    if not view.rack:
        return []
    arrange = Arrange("".join(chance.shuffled(view.rack)))
    if view.turn != seat:
        return [arrange] if chance.below(4) == 0 else []
    found = [play for batch in plays(view.position, "".join(view.rack)) for play in batch]
    found = [play for play in found if commonness(play.word) <= COMMON]
    if not found:
        return [Pass()]
    longest = sorted(found, key=lambda play: len(play.places))[-5:]
    other = chance.choice(
        [arrange, Pass(), Exchange(view.rack[0]), Lay(((0, 0, view.rack[0].replace("?", "Q")),))]
    )
    return [*(Lay(play.tiles) for play in longest), other]
