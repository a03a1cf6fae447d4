"""Pieces that play screens share: the page, players, scores, and the cover over a secret."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from games.game import Seat
from huddle.input.intents import Button, Hand
from huddle.screens import hints
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import pulse
from huddle.ui.theme import CREAM, INK, Colour
from huddle.ui.ui import Ui

Detail = Callable[[Seat], str]


def columns(ui: Ui, box: Box, side: float = 200, ratio: float = 1) -> tuple[Box, Box, Box]:
    """Left, middle and right on a wide or low screen: the middle at most `ratio` as wide as high."""
    gap = 26 if ui.form == "wide" else 10
    middle = box.centred(min(box.h * ratio, box.w - 2 * (side + gap)), box.h)
    width = min(340, middle.x - box.x - gap)
    return (
        Box(middle.x - gap - width, box.y, width, box.h),
        middle,
        Box(middle.right + gap, box.y, width, box.h),
    )


def heading(ui: Ui, table: Table[Any], box: Box) -> Box:
    """The game and the round, at the top of a column. Returns the rest. Phones have it in their bar."""
    if ui.form != "wide":
        return box
    title, rest = box.cut_top(42)
    ui.title(table.room.rules.title, title, 36)
    line, rest = rest.cut_top(22, 14)
    ui.text(subtitle(table), line, 16, ui.theme.dim)
    return rest


def subtitle(table: Table[Any]) -> str:
    return f"Round {table.room.round_of_game}" + ("" if table.hands or table.app.tv else " · watching")


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Likeness(NamedTuple):
    """All that a picture of a player depends on, for `ui.stamp`."""

    name: str
    face: int
    colour: Colour
    robot: bool
    asleep: bool

    def draw(self, ui: Ui, box: Box) -> None:
        ui.face(self.face, self.colour, box, robot=self.robot, asleep=self.asleep)


def likeness(table: Table[Any], seat: Seat) -> Likeness:
    player = table.player(seat)
    robot = player.bot is not None
    return Likeness(player.name, player.face, table.colour(seat), robot, not (player.connected or robot))


def avatar(ui: Ui, table: Table[Any], seat: Seat, box: Box) -> None:
    if ui.painting:
        likeness(table, seat).draw(ui, box)


def counted(ui: Ui, key: object, value: int) -> str:
    """A score that counts up to its value."""
    return str(round(ui.motion.ease(("count", key), value, 300)))


def _ground(ui: Ui, table: Table[Any], seat: Seat) -> Colour:
    """This device's own players stand out from the rest, by a tint that leaves all text legible."""
    theme = ui.theme
    if not table.hand_of(seat) or len(table.room.players) == len(table.seated):
        return theme.panel
    return theme.raised if theme.dark else CREAM


def player_card(
    ui: Ui,
    table: Table[Any],
    seat: Seat,
    box: Box,
    figure: str = "",
    detail: str = "",
    *,
    active: bool = False,
    leading: bool = False,
    on_panel: bool = False,
) -> None:
    """Face, name, a detail if there is room, and a figure such as the score. `active` marks the turn."""
    if ui.painting and not ui.hidden(box):
        ground = ui.theme.raised if on_panel else _ground(ui, table, seat)
        ui.stamp(_draw_card, box, likeness(table, seat), figure, detail, ground, active, leading)


def _draw_card(
    ui: Ui, box: Box, who: Likeness, figure: str, detail: str, ground: Colour, active: bool, leading: bool
) -> None:
    theme, radius = ui.theme, min(16, box.h * 0.3)
    ui.slab(box, ground, radius)
    if active:
        ui.outline(box, theme.legible(who.colour), radius, 2.5)
    pad = min(10, box.h * 0.13)
    portrait, rest = box.inset(pad + 1, pad).cut_left(min(48, box.h - 2 * pad), pad)
    who.draw(ui, portrait)
    if figure:
        size = min(30, max(16, box.h * 0.46))
        number, rest = rest.cut_right(ui.measure(figure, size, "display") + 4, 8)
        ui.title(figure, number, size, theme.gold if leading else theme.text)
    if detail and box.h >= 46 and (rest.w >= 70 or ui.measure(detail, 14) <= rest.w):
        name, under = rest.centred(rest.w, 40).rows((21, 19))
        ui.text(who.name, name, 18 if box.h > 56 else 16)
        ui.text(detail, under, 14, theme.dim)
    else:
        ui.text(who.name, rest, 18 if box.h > 56 else 16 if box.h > 34 else 14)


def _ranked(table: Table[Any], points: Mapping[Seat, int], room_for: int) -> list[Seat]:
    """The best first. This device's players are never among those left out."""
    ranked = sorted(points, key=lambda seat: -points[seat])
    ours = [hand.seat for hand in table.seated if hand.seat in points][:room_for]
    others = [seat for seat in ranked if seat not in ours][: room_for - len(ours)]
    return [seat for seat in ranked if seat in ours or seat in others]


def scoreboard(
    ui: Ui,
    table: Table[Any],
    box: Box,
    points: Mapping[Seat, int],
    detail: Detail | None = None,
    active: Sequence[Seat | None] = (),
    *,
    on_panel: bool = False,
) -> None:
    """A column of players by score, who overtake each other. In a crowd it shows the leaders."""
    room_for = max(1, int((box.h + 4) // 34))
    shown = _ranked(table, points, room_for if len(points) <= room_for else max(1, room_for - 1))
    pitch = min(78, (box.h + 4 - 26 * (len(shown) < len(points))) / max(1, len(shown)))
    height, best = pitch - (10 if pitch > 64 else 6 if pitch > 44 else 4), max(points.values(), default=0)
    rows = [
        (seat, points[seat], detail(seat) if detail and height >= 46 else "", seat in active)
        for seat in shown
    ]

    def draw() -> None:
        for index, (seat, score, under, on) in reversed(list(enumerate(rows))):
            row = Box(box.x, box.y + pitch * ui.motion.ease(("rank", seat, box.x), index, 280), box.w, height)
            figure, leading = counted(ui, (seat, box.x), score), score == best > 0
            player_card(ui, table, seat, row, figure, under, active=on, leading=leading, on_panel=on_panel)

    ui.reuse(("scoreboard", box.x), (rows, box, pitch, best, on_panel, table.company), draw)
    if len(shown) < len(points):
        ui.text(f"and {len(points) - len(shown)} more", box.cut_bottom(22)[0], 14, ui.theme.dim, "centre")


def score_strip(
    ui: Ui, table: Table[Any], box: Box, points: Mapping[Seat, int], active: Sequence[Seat | None] = ()
) -> None:
    """The scoreboard as one row, about 44 high, for phones. Names show where there is room."""
    shown = _ranked(table, points, max(1, int(box.w // 72)))
    pitch, best = min(190, (box.w + 6) / max(1, len(shown))), max(points.values(), default=0)
    for index, seat in enumerate(shown):
        cell = Box(
            box.x + pitch * ui.motion.ease(("rank", seat, "strip"), index, 280), box.y, pitch - 6, box.h
        )
        figure, leading = counted(ui, (seat, "strip"), points[seat]), points[seat] == best > 0
        if cell.w >= 125:
            player_card(ui, table, seat, cell, figure, active=seat in active, leading=leading)
            continue
        ui.slab(cell, _ground(ui, table, seat), 13)
        if seat in active:
            ui.outline(cell, ui.theme.legible(table.colour(seat)), 13, 2.5)
        portrait, number = cell.inset(6).cut_left(min(28, cell.h - 12), 2)
        avatar(ui, table, seat, portrait)
        ui.title(figure, number, 19, ui.theme.gold if leading else None, "centre")


def status(ui: Ui, text: str, box: Box, *, urgent: bool = False, size: float = 18) -> None:
    """A line such as "Your turn", which hops and is announced when it changes."""
    if ui.motion.changed(("status", box.x), text):
        ui.announce(text)
    hop = pulse(ui.motion.progress(("status", box.x), text, 260, entering=False))
    ui.text(text, box.moved(0, -4 * hop * urgent), size, ui.theme.gold if urgent else ui.theme.dim, "centre")


def send_button(ui: Ui, label: str, box: Box, only: Hand | None = None) -> tuple[Hand | None, Box]:
    """At the right of a line of text entry. Returns who pressed it, and the rest of the line."""
    send, rest = box.cut_right(52, 6)
    colour = ui.theme.accent
    return widgets.button(ui, label, send, icon="send", show_label=False, colour=colour, only=only), rest


def uncovered(ui: Ui, table: Table[Any], hand: Hand, box: Box) -> bool:
    """Whether this player's secret may be drawn in `box` now. If not, it asks the others to look away."""
    if not table.shared or hand.seat is None:
        return True
    key = ("cover", hand)
    ui.hints.setdefault(Button.PEEK, "Hold to look")
    # A mouse cannot hold and play at once, so a click uncovers for a while.
    age = ui.motion.age(key, ui.motion.recall(key, 0), entering=False)
    ui.motion.keep(key, ui.motion.recall(key, 0))
    if age < 8000:
        ui.motion.wake_in(8000 - age)
    if table.shows(hand) or age < 8000:
        return True
    if ui.target(key, box, "Show my secret", focusable=False, only=hand):
        ui.motion.keep(key, ui.motion.recall(key) + 1)
    ui.slab(box, ui.theme.well, 14)
    ui.outline(box, ui.theme.legible(table.colour(hand.seat)), 14, 2)
    how = "press here" if hand.points else f"hold {hints.name(Button.PEEK, hand)}"
    words = f"Everyone else, look away! {table.name(hand.seat)}, {how} to see."
    inside = box.inset(10, 4)
    if box.h >= 96 and box.w >= 300:
        badge, inside = inside.centred(inside.w, 104).cut_top(44, 2)
        ui.disc(badge.centre, 42, table.colour(hand.seat))
        ui.icon("eye", badge.centre, 26, INK)
    ui.paragraph(words, inside, 18, align="centre", middle=True)
    return False
