from huddle.screens.go.screen import GoScreen

__all__ = ["GoScreen"]
