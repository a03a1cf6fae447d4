"""For each game, `OPTIONS` for a short round and `actions(view, seat, chance)`: plausible things to try."""

from importlib import import_module


def script(key):
    return import_module(f"{__name__}.{key}")
