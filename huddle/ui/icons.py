"""Line icons on a 24-point grid."""

from pygame import Surface

from huddle.ui import shapes
from huddle.ui.cache import sprite
from huddle.ui.theme import Colour

PATHS = {
    "back": "M15 5 8 12l7 7",
    "next": "M9 5l7 7-7 7",
    "up": "M5 15l7-7 7 7",
    "down": "M5 9l7 7 7-7",
    "check": "M5 12.5l5 5 9-10.5",
    "close": "M6 6l12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "help": "M8 8.5a4 4 0 1 1 6.2 3.3C12.8 12.7 12 13.3 12 15M12 20v.1",
    "chat": "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z",
    "options": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "play": "M8 5v14l11-7z",
    "pause": "M8 5v14M16 5v14",
    "undo": "M8 4 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
    "again": "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5",
    "swap": "M4 8h15l-4-4M20 16H5l4 4",
    "shuffle": "M3 7h3c5 0 6 10 11 10h4l-3 3M3 17h3c5 0 6-10 11-10h4l-3-3",
    "erase": "M9 5h12v14H9l-6-7zM12.5 10l4 4M16.5 10l-4 4",
    "bin": "M4 7h16M9 4h6M6.5 7l1 13h9l1-13",
    "save": "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
    "flag": "M6 21V4h12l-3 4.5 3 4.5H6",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 11.5v1",
    "lock": "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
    "crown": "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
    "keyboard": "M2.5 6h19v12h-19zM7 10v.1M12 10v.1M17 10v.1M9 14h6",
    "send": "M4 12h15M13 6l6 6-6 6",
    "file": "M6 3h8l5 5v13H6zM13 4v5h5",
    "folder": "M3 5h6l2 3h10v11H3z",
    "shift": "M12 4l8 8h-4v7H8v-7H4z",
}


@sprite
def icon(name: str, size: int, colour: Colour) -> Surface:
    """`name` is a key of PATHS, or a path of the caller's own."""
    path = f'<path d="{PATHS.get(name, name)}" fill="none" stroke="{shapes.css(colour)}" stroke-width="2.8"/>'
    return shapes.svg(shapes.drawing(path, 24, 24), size, size)
