"""After a round: the podium, the game's recap, and the night's leaderboard."""

from typing import TYPE_CHECKING, Any

from games import registry as games
from games.game import Seat
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import parts
from huddle.screens.beats import reached
from huddle.screens.room import frame, invite, panes, podium, readiness
from huddle.screens.room.podium import Standing
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

SHARED_LOOK_MS = 2500
_TONIGHT_MS = 80  # it fills after the recap, as setting all the page's text at once would drop a frame


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen", page: Box) -> Box:
    """Returns the place for the controls."""
    room, result, play = table.room, table.room.result, screen.play
    assert result is not None
    standings = [
        Standing(seat, place, None if room.rules.counts_wins else room.points[seat], _total(table, seat))
        for seat, place in sorted(result.places.items(), key=lambda item: item[1])
    ]
    headline = "Well played!" if len(standings) == 1 else podium.winners(table, standings) or "It's a draw!"
    reason = result.reason[:1].upper() + result.reason[1:]
    podium.celebrate(ui, table, standings, f"{headline} {reason}")
    titles = ["Podium", play.recap_title if play else "The round", "Tonight"]
    controls, boxes = panes.arrange(ui, page, titles, ((2, 25), (0, 41), (1, 34)))
    for index, box in boxes.items():
        if index == 0:
            podium.draw(ui, table, box, headline, reason, standings)
        elif index == 2:
            inside = panes.titled(ui, box, titles[index])
            if reached(ui, ui.motion.age("tonight"), _TONIGHT_MS):
                _draw_tonight(ui, table, _invite_on_a_tv(ui, table, screen, inside))
        elif play:
            play.recap(ui, table, panes.titled(ui, box, titles[index]))
    return controls


def draw_controls(ui: Ui, table: Table[Any], shown: Table[Any], screen: "RoomScreen", box: Box) -> None:
    room, behind = table.room.public, shown is not table
    other, onward = box.columns((5, 6), 10)
    # X is a move in most games, and a late press of it must not take the podium from the rest of the sofa.
    settled = not table.shared or reached(ui, ui.motion.age("results"), SHARED_LOOK_MS)
    pressed = ui.pressed(Button.ACTION, hint="Other games")
    if hand := widgets.button(ui, "Other games", other) or (pressed if settled else None):
        screen.bookmark.catch_up(ui)
        if not behind or room.finale:
            table.act(hand, actions.Choose())
    if room.finale or (room.playlist and not room.listed_next and not behind):
        if hand := widgets.button(ui, "Closing podium", onward, colour=ui.theme.accent, default=True):
            screen.bookmark.catch_up(ui)
            table.act(hand, actions.EndNight())
    else:
        again = room.choice == shown.room.rules.key and not room.listed_next
        title = games.game(room.choice).title
        label, start = ("Play again", "Start") if again else (f"Next: {title}", f"Start {title}")
        readiness.button(ui, table, onward, "again", label, label, start, default=True)


def _total(table: Table[Any], seat: Seat) -> str:
    total = table.room.scores[seat]
    if table.room.rules.counts_wins:
        return parts.plural(total, "win") if total else ""
    return f"{total} in all" if total != table.room.points.get(seat, 0) else ""


def _invite_on_a_tv(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box) -> Box:
    """A party that plays again and again never sees the lobby's QR code. Returns the rest of the box."""
    if (url := frame.link_on_show(ui, screen)) is None:
        return box
    corner, box = box.cut_bottom(136, 10)
    picture, words = corner.cut_left(136, 8)
    invite.draw_qr(ui, url, picture)
    ui.paragraph("Scan to join", words, 20, face="display", align="centre", middle=True)
    return box


def _draw_tonight(ui: Ui, table: Table[Any], box: Box) -> None:
    notes = ["Gold 3 · silver 2 · bronze 1"]
    if (result := table.room.result) and max(result.places.values()) <= 3:  # a step that won no medal
        notes.append("Beat someone for a medal")
    foot, box = box.cut_bottom(20 * len(notes), 6)
    for note, line in zip(notes, foot.rows(len(notes)), strict=True):
        ui.text(note, line, 14, ui.theme.dim, "centre")
    points = {seat: player.night for seat, player in table.room.players.items()}
    most = 3 if box.w > 300 else 1 if box.w < 240 else 2

    def detail(seat: Seat) -> str:
        won = podium.medals(table, seat)
        return ", ".join(won) if len(won) <= most else parts.plural(sum(table.player(seat).medals), "medal")

    parts.scoreboard(ui, table, box, points, detail, on_panel=True)
