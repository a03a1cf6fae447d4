"""The room: a pure function, like a game, that wraps the game being played."""
