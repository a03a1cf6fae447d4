"""The page of the results and of the closing podium: panes side by side, or on a phone in tabs."""

from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


def arrange(
    ui: Ui, page: Box, titles: list[str], shares: tuple[tuple[int, int], ...]
) -> tuple[Box, dict[int, Box]]:
    """Where the buttons go, and which panes show where. Pane 0 is the podium.

    A wide screen has them side by side, by `shares` of its width. A phone has tabs.
    """
    key, first, panes = ("tab", len(titles)), int(ui.form == "low"), {}
    ui.motion.keep(key, shown := ui.motion.recall(key, 0))
    if ui.form == "wide":
        columns = page.centred(1400, page.h).columns([share for _, share in shares], 20)
        panes = {index: column for (index, _), column in zip(shares, columns, strict=True)}
        controls, panes[0] = panes[0].cut_bottom(54, 14)
        return controls, panes
    if first:
        stage, page = page.columns(2, 10)
        controls, panes[0] = stage.cut_bottom(48, 8)
    else:
        controls, page = page.cut_bottom(56, 10)
    shown = max(first, shown)
    if len(titles) - first > 1:
        tabs, page = page.cut_top(44, 8)
        widths = [ui.measure(title, 15) + 30 for title in titles[first:]]
        for index, cell in enumerate(tabs.columns(widths, 6), first):
            colour = ui.theme.text if index == shown else None
            if widgets.button(ui, titles[index], cell, key=("tab", index), colour=colour, size=15):
                ui.motion.keep(key, index)
    return controls, panes | {shown: page}


def titled(ui: Ui, box: Box, title: str) -> Box:
    """A panel, with the title that a phone has on its tab."""
    ui.panel(box)
    if ui.form != "wide":
        return box.inset(10)
    heading, box = box.inset(14).cut_top(30, 8)
    ui.title(title, heading, 22)
    return box
