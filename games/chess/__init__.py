"""Chess, on the `chess` library."""

from games.chess.rules import Chess

GAME = Chess()
