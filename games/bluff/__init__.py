"""Bluff War: a fast duel of lies."""

from games.bluff.rules import BluffWar

GAME = BluffWar()
