from games.bluff.model import ACE


def claim(means, place, value):
    means.press(("card", place))
    means.press(("claim", value))


def play(stand, means):
    """Always claim an ace, and believe once a battle."""

    def asked():
        return stand.room.phase == "results" or any(map(means.can_press, (("card", 0), "challenge")))

    while stand.wait_for(asked, step=900) or stand.room.phase == "playing":
        before = stand.room.game
        if before.phase == "play":
            claim(means, 1, ACE)
        else:
            means.press("believe" if before.stakes < 3 else "challenge")
        assert stand.room.game != before
    assert stand.room.result.reason == "last one standing"
