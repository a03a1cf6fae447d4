from huddle.screens.tiles.screen import TilesScreen

__all__ = ["TilesScreen"]
