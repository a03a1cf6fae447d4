"""What is on screen: home, the room around a game, and one play screen per game."""
