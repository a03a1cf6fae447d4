"""`python -m tests.probe FILE ARGUMENTS` is `huddle ARGUMENTS`, and keeps in FILE what its window shows."""

import json
import sys
from pathlib import Path

from huddle import cli
from huddle.desktop.platform import Desktop
from huddle.screens.home import Home
from huddle.screens.room import RoomScreen
from net.schema import unstructure

path, present, draw, draw_home = Path(sys.argv[1]), Desktop.present, RoomScreen.draw, Home.draw
seen = {}


def forget_room(screen, ui):
    seen.clear()
    draw_home(screen, ui)


def note_room(screen, ui):
    seen.clear()
    draw(screen, ui)
    if screen.session.room:
        view = screen.session.view(ui.hands[0].seat)
        seen.update(me=view.seat, phase=view.phase, points=view.points, view=unstructure(view.game))
        seen.update(code=screen.code, pending=len(screen.session.pending))


def note_frame(desktop, changed, ui):
    present(desktop, changed, ui)
    window = desktop.frame._window
    targets = [
        (repr(target.key), target.label, [n * ui.scale for n in target.box])
        for target in ui.reachable(ui.hands[0])
    ]
    shown = {"texts": [line.whole for line in ui.written], "targets": targets, "room": seen}
    shown.update(size=desktop.window().size, position=window.position)
    path.with_suffix(".draft").write_text(json.dumps(shown))
    path.with_suffix(".draft").replace(path)


Desktop.present, RoomScreen.draw, Home.draw = note_frame, note_room, forget_room
sys.exit(cli.main(sys.argv[2:]))
