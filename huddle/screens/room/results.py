"""The podium, the game's recap, and the night's leaderboard."""

from typing import Any

from games.game import Result, Seat
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens import parts
from huddle.screens.room import readiness
from huddle.screens.table import PlayScreen, Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.theme import GREEN, INK, MEDALS
from huddle.ui.ui import Ui


def headline(table: Table[Any], result: Result) -> str:
    winners = [seat for seat, place in result.places.items() if place == 1]
    if len(table.room.seats) == 1:
        return "Well played!"
    if len(winners) == 1:
        return f"{table.name(winners[0])} wins!"
    if len(winners) == 2 < len(result.places):
        return f"{table.name(winners[0])} and {table.name(winners[1])} win!"
    return "It's a draw!"


class Results:
    def __init__(self) -> None:
        self._tab = 0
        self._celebrated = False

    def draw(self, ui: Ui, table: Table[Any], play: PlayScreen[Any] | None, page: Box) -> None:
        result = table.room.result
        assert result is not None
        self._celebrate(ui, table, result)
        titles = ["Podium", play.recap_title if play else "The round", "Tonight"]
        if ui.form == "wide":
            tonight, stage, recap = page.centred(1400, page.h).columns((25, 41, 34), 20)
            controls, stage = stage.cut_bottom(54, 14)
            panes = {0: stage, 1: recap, 2: tonight}
        elif ui.form == "low":
            stage, side = page.columns(2, 10)
            controls, stage = stage.cut_bottom(48, 8)
            tabs, side = side.cut_top(44, 6)
            panes = {0: stage, self._draw_tabs(ui, tabs, titles, 1): side}
        else:
            controls, page = page.cut_bottom(56, 10)
            tabs, page = page.cut_top(44, 10)
            panes = {self._draw_tabs(ui, tabs, titles, 0): page}
        for index, box in panes.items():
            if index == 0:
                _draw_stage(ui, table, result, box)
                continue
            ui.panel(box)
            box = box.inset(14 if ui.form == "wide" else 10)
            if ui.form == "wide":
                title, box = box.cut_top(30, 8)
                ui.title(titles[index], title, 22)
            if index == 2:
                _draw_tonight(ui, table, box)
            elif play:
                play.recap(ui, table, box)
        other, again = controls.columns((5, 6), 10)
        if hand := widgets.button(ui, "Other games", other) or ui.pressed(Button.ACTION, hint="Other games"):
            table.act(hand, actions.Choose())
        readiness.button(ui, table, again, "again", "Play again", "Play again")

    def _celebrate(self, ui: Ui, table: Table[Any], result: Result) -> None:
        if not self._celebrated:
            self._celebrated = True
            table.effects.shower(ui)
            ui.announce(f"{headline(table, result)} {result.reason}")
            winners = [hand for hand in table.hands if hand.seat and result.places.get(hand.seat) == 1]
            ui.sound("win" if winners or not table.hands else "reveal")
            for hand in winners:
                ui.buzz(hand, "win")

    def _draw_tabs(self, ui: Ui, box: Box, titles: list[str], first: int) -> int:
        self._tab = max(self._tab, first)
        for index, cell in enumerate(box.columns(len(titles) - first, 6), first):
            colour = ui.theme.text if index == self._tab else None
            if widgets.button(ui, titles[index], cell, key=("tab", index), colour=colour, size=15):
                self._tab = index
        return self._tab


def _draw_stage(ui: Ui, table: Table[Any], result: Result, box: Box) -> None:
    low = box.h < 340
    title, box = box.cut_top(36 if low else 56)
    ui.title(headline(table, result), title, 30 if low else 46, ui.theme.gold, "centre")
    reason, box = box.cut_top(22, 4 if low else 10)
    ui.text(result.reason[:1].upper() + result.reason[1:], reason, 17, ui.theme.dim, "centre")
    ranked = sorted(result.places, key=lambda seat: result.places[seat])
    if (rest := ranked[3:]) and not low:
        rows = min(-(-len(rest) // 2), int((box.h - 250) // 38))
        below, box = box.cut_bottom(rows * 38 - 4, 10)
        _draw_rest(ui, table, result, rest, below)
    podium(ui, table, box, [(seat, result.places[seat], _score_line(table, seat)) for seat in ranked[:3]])


def _score_line(table: Table[Any], seat: Seat) -> str:
    points, total = table.room.points.get(seat, 0), table.room.scores[seat]
    return parts.plural(points, "pt") + (f"\n{total} in all" if total != points else "")


def podium(ui: Ui, table: Table[Any], box: Box, top: list[tuple[Seat, int, str]]) -> None:
    """Up to three (seat, place, caption), best first. The steps rise from third to first."""
    box = box.centred(min(box.w, 150 * len(top)), 400)
    columns = box.columns(len(top), 8)
    head = min(84, box.h * 0.24)
    tallest = box.h - head - 48
    for order, (seat, place, caption) in enumerate(top):
        column = columns[(1, 0, 2)[order] if len(top) == 3 else order]
        height = max(46, tallest * (1, 0.76, 0.58)[min(place, 3) - 1])
        sunk = height * (1 - ease_out(ui.motion.progress("podium", ms=300, delay=160 * (len(top) - order))))
        step = column.cut_bottom(height)[0].moved(0, sunk)
        with ui.clipped(column):
            ui.slab(step, MEDALS[min(place, 3) - 1], 16, 5)
            lines = caption.split("\n")[: int((height - 34) // 20)]
            number, under = step.inset(4, 6).cut_top(min(60, height - 16 - 20 * len(lines)))
            ui.title(str(place), number, 48, INK, "centre")
            for line, text in zip(under.cut_top(20 * len(lines))[0].rows(len(lines)), lines, strict=True):
                ui.text(text, line, 16, INK, "centre")
        ui.text(table.name(seat), Box(step.x, step.y - 28, step.w, 26), 18, align="centre")
        portrait = Box.around((step.cx, step.y - 28 - head / 2), head)
        parts.avatar(ui, table, seat, portrait)
        if place == 1:
            ui.icon("crown", (step.cx, portrait.y - 9), 24, ui.theme.gold)
        if table.player(seat).ready and table.player(seat).device:
            ui.disc((portrait.right, portrait.y + 10), 24, GREEN)
            ui.icon("check", (portrait.right, portrait.y + 10), 16, INK)


def _draw_rest(ui: Ui, table: Table[Any], result: Result, seats: list[Seat], box: Box) -> None:
    rows = -(-len(seats) // 2)
    with widgets.scrolling(ui, "places", box, rows * 38 - 4) as content:
        for seat, cell in zip(seats, content.grid(2, rows, 4), strict=False):
            if cell.bottom > box.y and cell.y < box.bottom:
                place, card = cell.cut_left(24, 3)
                ui.text(str(result.places[seat]), place, 14, ui.theme.dim, "right")
                parts.player_card(ui, table, seat, card, str(table.room.points.get(seat, 0)))


def _draw_tonight(ui: Ui, table: Table[Any], box: Box) -> None:
    players = table.room.players

    def medals(seat: Seat) -> str:
        won = zip(players[seat].medals, ("gold", "silver", "bronze"), strict=True)
        return ", ".join(f"{count} {name}" for count, name in won if count) or "no medals yet"

    note, box = box.cut_bottom(20, 6)
    ui.text("Gold 3 · silver 2 · bronze 1", note, 14, ui.theme.dim, "centre")
    parts.scoreboard(
        ui, table, box, {seat: player.night for seat, player in players.items()}, medals, on_panel=True
    )
