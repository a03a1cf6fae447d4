"""Huddle on a computer: its window, its files, and the servers that it was told to use."""
