"""The games, in the picker's order. Each is the `GAME` of its folder, imported when first needed."""

from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from games.game import Game

AnyGame: TypeAlias = Game[Any, Any, Any]

KEYS = (
    "boggle",
    "scattergories",
    "sketchit",
    "chess",
    "go",
    "tiles",
    "bluff",
)


@cache
def game(key: str) -> AnyGame:
    found: AnyGame = import_module(f"games.{key}").GAME
    return found
