"""Each game's play screen, imported when first needed."""

from functools import cache
from importlib import import_module
from typing import Any

from huddle.screens.table import PlayScreen

SCREENS = {
    "boggle": "BoggleScreen",
    "scattergories": "ScattergoriesScreen",
    "sketchit": "SketchItScreen",
    "chess": "ChessScreen",
    "go": "GoScreen",
    "tiles": "TilesScreen",
    "bluff": "BluffScreen",
}


@cache
def screen(key: str) -> type[PlayScreen[Any]]:
    found: type[PlayScreen[Any]] = getattr(import_module(f"huddle.screens.{key}"), SCREENS[key])
    return found
