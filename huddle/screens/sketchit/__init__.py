"""SketchIt's play screen and its ink."""

from huddle.screens.sketchit.screen import SketchItScreen

__all__ = ["SketchItScreen"]
