from huddle.screens.bluff.screen import BluffScreen

__all__ = ["BluffScreen"]
