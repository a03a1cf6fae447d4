"""The chess screen."""

from huddle.screens.chess.screen import ChessScreen

__all__ = ["ChessScreen"]
