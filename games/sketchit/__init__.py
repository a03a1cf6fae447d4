"""SketchIt: one player draws a secret word and the others race to guess it."""

from games.sketchit.rules import SketchIt

GAME = SketchIt()
