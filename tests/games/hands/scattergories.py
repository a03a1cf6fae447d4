from tests.games.scripts.scattergories import common_words


def pen(means):
    return "field", means.hand


def write(means, *texts):
    """After the first, the field is ready for the next."""
    means.fill(pen(means), texts[0])
    for text in texts[1:]:
        means.type(text)
        means.submit()


def play(stand, means):
    words = sorted(common_words(stand.room.game.letter), key=len)[:2]
    write(means, *words)
    assert stand.room.game.answers == tuple(words)
    stand.wait_for(lambda: stand.room.phase == "results", step=10_000)
    assert stand.room.points[means.hand.seat] == 2
