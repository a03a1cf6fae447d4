from huddle.input.intents import Button


def on_canvas(stand, x, y):
    """The place of a point of the drawing."""
    sheet = stand.find("Canvas")
    return sheet.x + sheet.w * x / 1000, sheet.y + sheet.h * y / 1000


def scribble(stand, means):
    """A line from the middle to the right."""
    if means.points:
        means.line(*(on_canvas(stand, x, 500) for x in range(500, 700, 40)))
        return
    if means.name == "pad":  # the stick brings the focus back from the tools
        means.stick(0.3, 0)
    else:
        means.go_to("Canvas")
    with means.holding(Button.CONFIRM):
        if means.name == "pad":
            means.stick(1, 0)
            stand.tick(10)
            means.stick(0, 0)
        else:
            for _ in range(10):
                means.step("right")


def play(stand, means):
    while stand.room.phase == "playing":
        means.press(("choice", 1))
        stand.tick()
        means.shortcut(Button.NEXT, "Red")
        scribble(stand, means)
        (stroke,) = stand.room.game.strokes
        assert stroke.color == 1
        assert stroke.pts[-1][0] > 600
        if means.name == "keys":
            means.button(Button.CYCLE)
        means.press("Done")
        stand.wait_for(lambda: stand.room.game.phase != "reveal", step=1000)
