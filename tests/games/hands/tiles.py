from games.tiles.board import judge
from games.tiles.moves import plays
from huddle.input.intents import Button


def longest(view):
    found = (play for batch in plays(view.position, "".join(view.rack)) for play in batch)
    return max(found, key=lambda play: len(play.tiles)).tiles


def slot_of(stand, letter):
    """The key of a rack tile that is not on the board."""
    return next(
        target.key
        for target in stand.ui.targets
        if target.label.startswith(f"{letter}, worth") and target.label[-1].isdigit()
    )


def lay(stand, means, tiles):
    """A mouse drags. The others choose the first square and the direction, and then the letters."""
    if means.name == "mouse":
        for x, y, letter in tiles:
            means.line(slot_of(stand, letter), ("square", x, y))
        return
    first, down = ("square", *tiles[0][:2]), tiles[0][1] != tiles[-1][1]
    means.go_to(first) if means.name == "keys" else means.press(first)
    if stand.ui.hints[Button.NEXT] == ("Down" if down else "Across"):
        means.shortcut(Button.NEXT, first)
    for *_, letter in tiles:
        means.type(letter.lower()) if means.name == "keys" else means.press(slot_of(stand, letter))


def play(stand, means):
    stand.wait_for(lambda: stand.room.game.turn == means.hand.seat)
    for _ in range(2):
        view = stand.room.game
        tiles, seat = longest(view), means.hand.seat
        lay(stand, means, tiles)
        means.shortcut(Button.ACTION, "commit")
        gain = judge(view.position, "".join(view.rack), tiles).points
        assert stand.room.points[seat] == view.points[seat] + gain
    for _ in range(2):
        means.press("Pass")
        means.press("Pass turn")
