"""Rules and bots, a folder per game. No pygame, no I/O, no clock."""
