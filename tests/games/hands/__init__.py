"""For each game, `play(stand, means)`: from the deal to the results, by one means of input and no other.

`launch` comes before it, so one player has hosted a party and started the game with its usual options.
"""

from importlib import import_module

from huddle.screens.room.lobby import GO


def hands(key):
    return import_module(f"{__name__}.{key}")


def launch(stand, means, key, others=()):
    """From the home screen to the deal."""
    means.press("Host a party")
    stand.wait(500)
    means.press(("card", key))
    for player in (*others, means) if others else ():
        player.press(GO)
    means.press(GO)
    stand.wait_for(lambda: stand.room.phase == "playing")
    stand.wait(700)
    assert stand.room.rules.key == key
