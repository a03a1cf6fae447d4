"""The room around the games: lobby, results, chat and menus."""

from huddle.screens.room.screen import RoomScreen

__all__ = ["RoomScreen"]
