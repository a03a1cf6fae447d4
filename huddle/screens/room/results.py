"""After a round: the podium, the game's recap, and the night's leaderboard."""

from typing import Any

from games import registry as games
from games.game import Seat
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import parts
from huddle.screens.room import invite, podium, readiness
from huddle.screens.room.podium import Standing
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui


def draw(ui: Ui, table: Table[Any], play: PlayScreen[Any] | None, code: str | None, page: Box) -> None:
    room, result = table.room, table.room.result
    assert result is not None
    standings = [
        Standing(seat, place, None if room.rules.counts_wins else room.points[seat], _total(table, seat))
        for seat, place in sorted(result.places.items(), key=lambda item: item[1])
    ]
    headline = "Well played!" if len(standings) == 1 else podium.winners(table, standings) or "It's a draw!"
    reason = result.reason[:1].upper() + result.reason[1:]
    podium.celebrate(ui, table, standings, f"{headline} {reason}")
    titles = ["Podium", play.recap_title if play else "The round", "Tonight"]
    controls, panes = arrange(ui, page, titles, ((2, 25), (0, 41), (1, 34)))
    for index, box in panes.items():
        if index == 0:
            podium.draw(ui, table, box, headline, reason, standings)
        elif index == 2:
            _draw_tonight(ui, table, _invite_on_a_tv(ui, table, code, pane(ui, box, titles[index])))
        elif play:
            play.recap(ui, table, pane(ui, box, titles[index]))
    other, onward = controls.columns((5, 6), 10)
    if hand := widgets.button(ui, "Other games", other) or ui.pressed(Button.ACTION, hint="Other games"):
        table.act(hand, actions.Choose())
    if listed := room.public.listed_next:
        label = f"Next: {games.game(listed).title}"
        readiness.button(ui, table, onward, "again", label, label)
    elif not room.public.playlist:
        readiness.button(ui, table, onward, "again", "Play again", "Play again")
    elif hand := widgets.button(ui, "Closing podium", onward, colour=ui.theme.accent, default=True):
        table.act(hand, actions.EndNight())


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


def pane(ui: Ui, box: Box, title: str) -> Box:
    """A panel, with the title that a phone has on its tab."""
    ui.panel(box)
    if ui.form != "wide":
        return box.inset(10)
    heading, box = box.inset(14).cut_top(30, 8)
    ui.title(title, heading, 22)
    return box


def medals(table: Table[Any], seat: Seat) -> list[str]:
    won = zip(table.player(seat).medals, ("gold", "silver", "bronze"), strict=True)
    return [f"{count} {name}" for count, name in won if count]


def _total(table: Table[Any], seat: Seat) -> str:
    total = table.room.scores[seat]
    if table.room.rules.counts_wins:
        return parts.plural(total, "win") if total else ""
    return f"{total} in all" if total != table.room.points.get(seat, 0) else ""


def _invite_on_a_tv(ui: Ui, table: Table[Any], code: str | None, box: Box) -> Box:
    """A party that plays again and again never sees the lobby's QR code. Returns the rest of the box."""
    room = table.room.public
    if not (code and table.app.tv and ui.form == "wide") or room.code_hidden or room.locked:
        return box
    if (url := table.app.platform.invite(code, table.session.status.online).url) is None:
        return box
    corner, box = box.cut_bottom(136, 10)
    picture, words = corner.cut_left(136, 8)
    invite.draw_qr(ui, url, picture)
    ui.paragraph("Scan to join", words, 20, face="display", align="centre", middle=True)
    return box


def _draw_tonight(ui: Ui, table: Table[Any], box: Box) -> None:
    note, box = box.cut_bottom(20, 6)
    ui.text("Gold 3 · silver 2 · bronze 1", note, 14, ui.theme.dim, "centre")
    points = {seat: player.night for seat, player in table.room.players.items()}
    most = 3 if box.w > 300 else 1 if box.w < 240 else 2

    def detail(seat: Seat) -> str:
        won = medals(table, seat)
        return ", ".join(won) if len(won) <= most else parts.plural(sum(table.player(seat).medals), "medal")

    parts.scoreboard(ui, table, box, points, detail, on_panel=True)
