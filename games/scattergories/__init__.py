"""Scattergories: think of what nobody else will, starting with one letter."""

from games.scattergories.rules import Scattergories

GAME = Scattergories()
