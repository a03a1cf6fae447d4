"""Go on a 9×9 board, with area scoring."""

from games.go.rules import Go

GAME = Go()
