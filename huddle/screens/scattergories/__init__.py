from huddle.screens.scattergories.screen import ScattergoriesScreen

__all__ = ["ScattergoriesScreen"]
