"""The game picker, who is here, and the way in."""

from typing import TYPE_CHECKING, Any

from games import registry as games
from games.game import Choice
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import parts, registry
from huddle.screens.logo import logo
from huddle.screens.room import invite, night, readiness, roster
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out, overshoot
from huddle.ui.theme import INK, WHITE
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.screens.room.screen import RoomScreen

GO = "go on"
_VOTER = 26


def draw(ui: Ui, table: Table[Any], screen: "RoomScreen", page: Box) -> None:
    if ui.form == "wide":
        side, page = page.cut_left(min(330, page.w * 0.275), 22)
        head, side = side.cut_top(54, 16)
        ui.reuse("logo", head, lambda: logo(ui, head))
        ui.panel(side)
        invite.draw(ui, table, screen, side.inset(16))
        people, page = page.cut_bottom(118, 12)
        about, shelf = page.cut_bottom(76, 13)
        ui.panel(about)
        controls, about = about.inset(11).cut_right(236, 10)
        across, gap = 4, 13
    elif ui.form == "low":
        side, page = page.cut_left(max(182, page.w * 0.28), 10)
        head, side = side.cut_top(44, 6)
        invite.draw_brief(ui, table, screen, head)
        controls, people = side.cut_bottom(50, 8)
        about, shelf = page.cut_bottom(78 if page.w < 480 else 60, 8)
        across, gap = 3 if page.w < 480 else 4, 7
    else:
        roomy, crowd = page.h > 700, len(table.room.players) > 5
        controls, page = page.cut_bottom(56, 10)
        people, page = page.cut_bottom((140 if crowd else 112) if roomy else 84, 10)
        about, shelf = page.cut_bottom(88 if roomy else 78, 10)
        across, gap = 3, 9
    _draw_shelf(ui, table, screen, shelf, across, gap)
    if ui.form != "wide":
        ui.panel(about)
        about = about.inset(7, 6)
    if ui.form == "stacked":  # where the bar gives this button's place to the code
        corner, about = about.cut_right(44, 6)
        if widgets.icon_button(ui, "help", "How to play", corner.centred(44, 44), focusable=False):
            screen.dialogs.open("how to")
    _draw_about(ui, table, about.cut_left(6)[1])
    options, go = controls.cut_left(controls.h, 8)
    if widgets.icon_button(ui, "options", "Options", options) or ui.pressed(Button.ACTION, hint="Options"):
        screen.dialogs.open("options")
    readiness.button(ui, table, go, GO, "Ready!", "Play")
    roster.draw_strip(ui, table, screen, people)


def _draw_shelf(ui: Ui, table: Table[Any], screen: "RoomScreen", box: Box, across: int, gap: float) -> None:
    cells = box.grid(across, len(games.KEYS) // across + 1, gap)
    for index, (key, cell) in enumerate(zip(games.KEYS, cells, strict=False)):
        entered = ease_out(ui.motion.progress("shelf", ms=220, delay=25 * index))
        _draw_card(ui, table, key, cell, 16 * (1 - entered))
    free = cells[len(games.KEYS)]
    night.draw_card(ui, table, screen, Box(free.x, free.y, box.right - free.x, free.h))


def _draw_card(ui: Ui, table: Table[Any], key: str, cell: Box, sunk: float) -> None:
    """A press is a vote, which is all it takes where nobody else has voted."""
    room, rules, look = table.room.public, games.game(key), registry.screen(key)
    chosen = key == room.choice
    if hand := ui.target(("card", key), cell, rules.title, radius=18, default=chosen):
        ui.sound("pop")
        ui.set_focus(hand, GO)
        table.act(hand, actions.Vote(key) if hand in table.seated else actions.Choose(key))
    cell = cell.moved(0, sunk)
    ui.stamp(_draw_cover, cell, key, ui.hovered(("card", key)), bool(ui.drag(("card", key))))
    nook = 18 if cell.w > 150 else 11
    badge, listed = (cell.x + nook, cell.y + nook), night.coming(table)
    if chosen:
        ui.outline(cell.inset(-3), ui.theme.text, 21, 4)
    if key in listed:
        night.draw_number(ui, listed.index(key) + 1, badge)
    elif chosen:
        ui.disc(badge, 24, INK)
        ui.icon("check", badge, 15, look.colour)
    _draw_voters(ui, table, key, cell.inset(nook))


def _draw_cover(ui: Ui, cell: Box, key: str, hovered: bool, held: bool) -> None:
    rules, look = games.game(key), registry.screen(key)
    face = widgets.keytop(ui, cell, look.colour, hovered, held, 18, 5)
    words, picture = face.inset(2, 8).cut_bottom(46 if face.h > 135 else 38 if face.h > 112 else 20, 2)
    width = min(picture.w * 0.8, picture.h * 1.25)
    look.art(ui, picture.centred(width, width * 0.75))
    title, under = words.cut_top(words.h - 18 * (words.h > 20))
    ui.title(rules.title, title.inset(4 * (face.w > 100), 0), 24 if face.w > 150 else 18, INK, "centre")
    if under.h:
        players = f"1–{rules.max_seats}"
        facts = f"{players} · {rules.minutes} min"
        ui.text(facts if ui.measure(facts, 14) <= under.w else players, under, 14, INK, "centre")


def _draw_voters(ui: Ui, table: Table[Any], key: str, card: Box) -> None:
    players = table.room.players
    voters = [
        seat for seat, game in table.room.public.votes.items() if game == key and players[seat].connected
    ]
    if not voters or len(table.people) < 2:
        return
    room_for = max(1, int((card.h - 28) // (_VOTER - 3)))
    shown = voters if len(voters) <= room_for else voters[len(voters) - room_for + 1 :]
    for index in range(min(len(voters), room_for)):
        at = card.right, card.y + index * (_VOTER - 3)
        landed = overshoot(ui.motion.progress(("voter", key, index), ms=220))
        at = at[0], at[1] - 12 * (1 - landed)
        ui.disc(at, _VOTER + 3, INK)
        if index < len(shown):
            parts.avatar(ui, table, shown[index], Box.around(at, _VOTER - 5))
        else:
            ui.title(f"+{len(voters) - len(shown)}", Box.around(at, _VOTER), 14, WHITE, "centre")


def _draw_about(ui: Ui, table: Table[Any], box: Box) -> None:
    rules = table.room.rules
    text = readiness.waiting_for(table) or rules.blurb
    heading, words = box.centred(box.w, 27 + len(ui.lines(text, box.w, 15)) * ui.leading(15)).cut_top(26)
    beside = heading.cut_left(ui.title(rules.title, heading, 22).w, 10)[1]
    facts = _facts(table)
    while len(facts) > 1 and ui.measure(" · ".join(facts), 14) > beside.w:
        facts.pop()
    if facts and (rules.max_seats == 2 or ui.measure(facts[0], 14) <= beside.w):
        ui.text(" · ".join(facts), beside.moved(0, 1), 14, ui.theme.gold)
    ui.paragraph(text, words, 15, ui.theme.dim)


def _facts(table: Table[Any]) -> list[str]:
    """Who would sit at the board, and how the options stand. The most telling come first."""
    room, facts = table.room, []
    if room.rules.max_seats == len(room.contenders) == 2:
        facts.append(" v ".join(map(table.name, room.contenders)))
    for setting in room.rules.settings:
        value = getattr(room.options, setting.field)
        if isinstance(setting, Choice):
            facts.append(f"{setting.label}: {dict(setting.values).get(value, value)}")
        elif value:
            facts.insert(0, setting.label)
    return facts[:2]
