"""Plausible Go actions, for playing at random."""

from games.go.board import SIZE
from games.go.model import Accept, Mark, Pass, Place, Resume

OPTIONS = {}
_MOVES_BEFORE_PASSING = 50


def actions(view, seat, chance):
    spots = chance.shuffled((x, y) for y in range(SIZE) for x in range(SIZE))
    stones = [(x, y) for x, y in spots if view.board[y][x] != "."]
    if view.phase == "marking":
        marks = [Mark(*spot, dead=spot not in view.dead) for spot in stones[:1]]
        return [Accept(view.edits)] * 4 + marks + [Resume()] * (not view.resumes)
    if view.turn != seat:
        return []
    moves = [Place(x, y) for x, y in spots if view.board[y][x] == "."][:3]
    return moves + [Pass()] * (4 if len(view.moves) // 2 >= _MOVES_BEFORE_PASSING else 0)
