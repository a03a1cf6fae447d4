"""Game records in the Smart Game Format (FF[4])."""

import re
from collections.abc import Mapping

from games.game import Seat
from games.go.board import POINTS, SIZE, coordinates
from games.go.model import COLOURS, Spot, View, in_points

_PASS = "--"
_AXIS = "abcdefghi"
_MOVES_PER_LINE = 12


def letters(spot: Spot | None) -> str:
    """A move as `Position.moves` keeps it. None is a pass."""
    return _AXIS[spot[0]] + _AXIS[spot[1]] if spot else _PASS


_SPOTS = {letters(spot): spot for spot in (None, *map(coordinates, POINTS))}


def spots_in(moves: str) -> list[Spot | None]:
    return list(map(_SPOTS.__getitem__, re.findall("..", moves)))


def _text(value: str) -> str:
    return re.sub(r"([]\\])", r"\\\1", value)


def _territory(view: View) -> str:
    marks = ""
    for colour in COLOURS:
        owned = [
            f"[{letters((x, y))}]"
            for y, row in enumerate(view.territory or ())
            for x, owner in enumerate(row)
            if owner == colour != view.board[y][x]
        ]
        marks += f"T{colour}{''.join(owned)}" if owned else ""
    return marks


def record(view: View, names: Mapping[Seat, str], date: str | None = None) -> str:
    """The game so far, to be saved as UTF-8. `date` is YYYY-MM-DD."""
    facts = {
        "GM": "1",
        "FF": "4",
        "CA": "UTF-8",
        "SZ": str(SIZE),
        "RU": "Chinese",
        "KM": in_points(view.komi_halves),
        "PB": names.get(view.players["B"]),
        "PW": names.get(view.players["W"]),
        "DT": date,
        "RE": view.outcome,
    }
    root = "".join(f"{key}[{_text(value)}]" for key, value in facts.items() if value)
    nodes = "".join(
        ("" if number % _MOVES_PER_LINE else "\n")
        + f";{COLOURS[number % 2]}[{letters(spot) if spot else ''}]"
        for number, spot in enumerate(spots_in(view.moves))
    )
    return f"(;{root}{nodes}{_territory(view)})\n"
