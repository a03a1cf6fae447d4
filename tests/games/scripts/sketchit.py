"""Plausible SketchIt actions, for tests and tools that play at random."""

from games.sketchit.canvas import ERASER, SIDE, Clear, Draw, Undo
from games.sketchit.secret import bank
from games.sketchit.state import Guess, Pick

# So few words that a guess is often right.
OPTIONS = {"seconds": 20, "turns": 3, "words": ["snail", "ice cream", "piñata", "rocket", "yo-yo", "owl"]}


def scribble(view, chance):
    x, y = chance.between(100, 900), chance.between(100, 900)
    dx, dy = chance.between(-12, 12), chance.between(-12, 12)
    points = []
    for _ in range(chance.between(1, 24)):
        dx, dy = dx + chance.between(-4, 4), dy + chance.between(-4, 4)
        x, y = min(SIDE, max(0, x + dx)), min(SIDE, max(0, y + dy))
        points.append((x, y))
    stroke_id = max(0, view.next_id - (chance.below(4) == 0))
    return Draw(stroke_id, chance.between(0, ERASER), chance.between(4, 40), tuple(points))


def actions(view, seat, chance):
    if view.phase == "picking":
        return [Pick(chance.below(3))] if seat == view.drawer else []
    if view.phase != "drawing":
        return []
    if seat == view.drawer:
        return [
            scribble(view, chance),
            chance.choice([Clear(), *[Undo()] * 3, *[scribble(view, chance)] * 16]),
        ]
    return [] if view.word else [Guess(chance.choice(words)) for words in (OPTIONS["words"], bank())]
