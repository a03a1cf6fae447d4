from huddle.screens.boggle.screen import BoggleScreen

__all__ = ["BoggleScreen"]
