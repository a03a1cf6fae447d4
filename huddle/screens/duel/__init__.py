"""What the screens of chess and Go share: two players across a board, their moves, and the replay."""

from collections.abc import Callable

from huddle.ui.box import Point
from huddle.ui.ui import Ui

# Draws the piece or stone that a letter stands for, at a centre and a size.
Figure = Callable[[Ui, str, Point, float], None]
