from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import overshoot
from huddle.ui.theme import PLAYER_COLOURS
from huddle.ui.ui import Ui


def logo(ui: Ui, box: Box) -> None:
    size = min(box.w / 6.5, box.h / 1.12)
    for index, (letter, cell) in enumerate(
        zip("HUDDLE", box.centred(size * 6.5, size).columns(6, size / 10), strict=True)
    ):
        landed = ui.motion.progress("logo", ms=300, delay=45 * index)
        drop = size * (0.055 if index % 2 else -0.055) - size * 0.5 * (1 - overshoot(landed))
        widgets.tile(ui, letter, cell.moved(0, drop), PLAYER_COLOURS[index], alpha=min(1, 0.3 + landed * 3))
