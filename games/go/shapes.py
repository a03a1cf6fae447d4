"""What the eight points around an empty one say about playing there."""

import re
from functools import cache

from games.go.board import BLACK, BOTH, RIM, ROW, WHITE

PLAIN, EYE, URGENT = range(3)

# `cells >> 2 * (point - CORNER) & WINDOW` is the neighbourhood of a point.
CORNER = ROW + 1
_OFFSETS = tuple(row * ROW + column for row in range(3) for column in range(3))
WINDOW = sum(RIM << 2 * offset for offset in _OFFSETS)

# The contact-fight shapes that MoGo's playouts made known, in any orientation and either colouring.
# X and O are stones, - is empty, # is the rim, x and o are anything but that stone, and ? is anything.
_URGENT = (
    "XOX --- ???",  # hane
    "XO- --- ?-?",
    "XO? X-- x-?",
    "-O- X-- ---",
    "XO? O-o ?o?",  # cuts
    "XO? O-X ???",
    "?X? O-O ooo",
    "OX? o-O ???",
    "X-? O-? ###",  # on the edge
    "OX? X-O ###",
    "?X? x-O ###",
    "?XO x-x ###",
    "?OX X-O ###",
)
_TURNED = (6, 3, 0, 7, 4, 1, 8, 5, 2)
_MIRRORED = (2, 1, 0, 5, 4, 3, 8, 7, 6)
_COLOURS_ALLOWED = {"X": "1", "O": "2", "-": "0", "#": "3", "x": "[^1]", "o": "[^2]", "?": "."}


@cache
def _urgent() -> re.Pattern[str]:
    forms = set()
    for shape in _URGENT:
        form = shape.replace(" ", "")
        for order in (_TURNED, _TURNED, _TURNED, _MIRRORED) * 2:
            form = "".join(form[index] for index in order)
            forms |= {form, form.translate(str.maketrans("XOxo", "OXox"))}
    return re.compile("|".join(sorted(forms)).translate(str.maketrans(_COLOURS_ALLOWED)))


class _Shapes(dict[int, int]):
    """PLAIN, EYE or URGENT for one colour, by neighbourhood, each worked out when first met."""

    def __init__(self, colour: int) -> None:
        self._colour = colour

    def __missing__(self, window: int) -> int:
        around = [window >> 2 * offset & RIM for offset in _OFFSETS]
        if set(around[1::2]) <= {self._colour, RIM}:
            flaws = around[::2].count(BOTH - self._colour) + (RIM in around)
            kind = EYE if flaws < 2 else PLAIN
        else:
            kind = URGENT if _urgent().match("%d%d%d%d%d%d%d%d%d" % tuple(around)) else PLAIN  # noqa: UP031
        self[window] = kind
        return kind


SHAPES = {BLACK: _Shapes(BLACK), WHITE: _Shapes(WHITE)}


def shape_at(cells: int, point: int, colour: int) -> int:
    return SHAPES[colour][cells >> 2 * (point - CORNER) & WINDOW]
