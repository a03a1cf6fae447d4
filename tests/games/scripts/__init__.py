"""For each game, `OPTIONS` for a short round and `actions(view, seat, chance)`: plausible things to try."""

from importlib import import_module

# The shortest rounds that still reach their own end.
_BRIEF = {
    "boggle": {"seconds": 5},
    "scattergories": {"seconds": 5},
    "sketchit": {"seconds": 5, "turns": 1},
    "bluff": {"hp": 1},
}


def script(key):
    return import_module(f"{__name__}.{key}")


def brief(key):
    """Options for a round that is played in real time."""
    return script(key).OPTIONS | _BRIEF.get(key, {})
