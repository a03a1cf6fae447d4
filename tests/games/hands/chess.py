from tests.games.duels import FOOLS_MATE, square


def move(means, uci):
    """Each means in its own way: a drag, two taps, typing, or the cross."""
    start, end = square(uci[:2]), square(uci[2:4])
    if means.name == "mouse":
        means.line(start, end)
    elif means.name == "keys":
        means.type(uci)
    else:
        means.press(start)
        means.press(end)


def play(stand, means):
    for uci in FOOLS_MATE.split():
        move(means, uci)
    assert stand.room.result.reason == "checkmate"
