from huddle.input.intents import Button
from tests.games.duels import point


def place(means, name):
    means.press(point(name))
    if means.name == "touch":
        means.press(f"Place {name}")


def play(stand, means):
    for name in ("A8", "A9", "B9"):
        place(means, name)
    assert stand.room.game.captures == {"B": 1, "W": 0}
    for label in ("Pass", "Pass", "Accept"):
        means.shortcut(Button.ACTION, label)
    assert stand.room.game.outcome == "B+73.5"
