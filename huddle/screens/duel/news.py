"""The line that says how the game stands, and the advice under it."""

from typing import Any, NamedTuple

from games.game import Seat
from huddle.screens import parts
from huddle.screens.duel import Figure
from huddle.screens.table import Table
from huddle.ui.box import Box
from huddle.ui.motion import overshoot
from huddle.ui.ui import Ui

NEWS_HEIGHT = 66  # the least that holds both


class News(NamedTuple):
    headline: str
    advice: str = ""
    urgent: bool = False  # it is for someone at this screen
    vital: bool = False  # with room for only one of the two, show the advice


def to_move(table: Table[Any], turn: Seat | None, side: str) -> str:
    only_ours = [hand.seat for hand in table.hands] == [turn] and len(table.room.seats) > 1
    return "Your move" if only_ours else f"{side} to move"


def draw_news(ui: Ui, box: Box, news: News, figure: Figure, letter: str) -> None:
    """Under the figure of the side that it is about, where there is room."""
    if ui.motion.changed("advice", news.advice) and news.vital:
        ui.announce(news.advice)
    colour = ui.theme.text if news.vital else ui.theme.dim
    if box.h < NEWS_HEIGHT and news.vital:
        ui.paragraph(news.advice, box, 14, colour, "centre", middle=True)
        return
    lines = len(ui.lines(news.advice, box.w, 15)) if news.advice and box.h >= NEWS_HEIGHT else 0
    large = ui.form == "wide"
    title, portrait = 34 if large else 26, 76 if box.h >= 190 else 0
    mark, words = box.centred(box.w, portrait + title + lines * ui.leading(15)).cut_top(portrait)
    if portrait:
        grown = overshoot(ui.motion.progress("figure", letter, entering=False))
        figure(ui, letter, mark.centre, 4 * round(11 + 6 * grown))
    line, words = words.cut_top(title)
    parts.status(ui, news.headline, line, urgent=news.urgent, size=26 if large else 19)
    if lines:
        ui.paragraph(news.advice, words, 15, colour, "centre")
