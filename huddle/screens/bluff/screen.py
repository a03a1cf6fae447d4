"""Bluff War's play screen."""

from functools import partial

from games.bluff.model import ACE, REVEAL_MS, Battle, View, card_name
from games.game import Seat
from huddle.screens import lists, parts
from huddle.screens.bluff import arena, cards
from huddle.screens.bluff.holder import Holder, choices_height
from huddle.screens.bluff.scene import Director, Scene
from huddle.screens.table import PlayScreen, Table
from huddle.ui.box import Box
from huddle.ui.theme import GREEN, INK, ORANGE, PINK, WHITE
from huddle.ui.ui import Ui

_BATTLE = 52


class BluffScreen(PlayScreen[View]):
    colour = ORANGE
    recap_title = "The battles"

    def __init__(self, keepsakes: dict[str, object]) -> None:
        self._director = Director()
        self._holder = Holder()

    @staticmethod
    def art(ui: Ui, box: Box) -> None:
        cards.card(ui, None, (box.cx - box.h * 0.24, box.cy), box.h * 0.86, degrees=12)
        cards.card(ui, ACE, (box.cx + box.h * 0.24, box.cy), box.h * 0.86, degrees=-12)

    @staticmethod
    def illustrate(ui: Ui, box: Box, step: int) -> None:
        if step == 1:
            rows = box.centred(box.w, box.h * 0.8).rows(2, 6)
            labels = [("Believe", GREEN, rows[0]), ("Challenge!", PINK, rows[1])]
        else:
            left, right = box.columns((2, 3), 4)
            cards.card(ui, 4 if step else None, left.centre, min(box.h, left.w / cards.ASPECT))
            upper, lower = right.centred(right.w, box.h * 0.76).rows(2, 4)
            labels = [("A king!", WHITE, upper), *[("-2 HP", PINK, lower)] * bool(step)]
        for words, colour, place in labels:
            ui.slab(place, colour, 10, 3)
            ui.title(words, place.cut_bottom(3)[1].inset(4, 0), 20, INK, "centre")

    def in_suspense(self, ui: Ui, table: Table[View]) -> bool:
        scene = self._director.scene(ui, table)
        return scene.battle is not None and scene.age < REVEAL_MS

    def draw(self, ui: Ui, table: Table[View], box: Box) -> None:
        scene = self._director.scene(ui, table)
        self.linger = REVEAL_MS + 500 if scene.battle else PlayScreen.linger
        if ui.form == "wide":
            side, box = box.cut_left(230, 26)
            box = box.centred(1000, box.h)
            _draw_side(ui, table, scene, parts.heading(ui, table, side))
        elif len(table.view.seats) > 2:
            box = _draw_strip(ui, table, scene, box)
        if table.hands and not scene.battle:  # a reveal has the whole table
            if ui.form == "low":
                box, own = box.columns(2, 8)
                own = own.centred(own.w, choices_height(own.w) + 150)
            else:
                held = 136 if ui.form == "wide" else min(box.w * 0.27, 130, box.h * 0.16) + 20
                own, box = box.cut_bottom(choices_height(box.w) + held, 4)
            self._holder.draw(ui, table, scene, own)
        arena.draw(ui, table, scene, box, "" if scene.battle else self._holder.advice(table))

    def recap(self, ui: Ui, table: Table[View], box: Box) -> None:
        battles = table.view.battles
        if not battles:
            ui.text("Nobody was challenged", box, 18, ui.theme.dim, "centre")
        with lists.scrolled(ui, "battles", box, len(battles), _BATTLE, from_end=True) as rows:
            for index, row in rows:
                _draw_battle(ui, table, battles[index], row)


def _draw_side(ui: Ui, table: Table[View], scene: Scene, box: Box) -> None:
    """Everyone in the order of play, and under them the latest battles."""
    view = table.view
    pitch = min(70, (box.h + 6) / len(view.seats))
    for seat in view.seats:
        plate, box = box.cut_top(pitch - 6, 6)
        inputs = plate, table.company, scene.hp[seat], seat == scene.turn
        ui.reuse(("plate", seat), inputs, partial(_draw_plate, ui, table, scene, seat, plate))
    past = view.battles[: len(view.battles) - (scene.battle is not None)]
    if past and (room_for := int((box.h - 56) // _BATTLE)) > 0:
        panel = box.cut_top(4)[1].cut_top(48 + _BATTLE * min(room_for, len(past)))[0]
        ui.panel(panel)
        title, box = panel.inset(12, 8).cut_top(32)
        ui.title("Turned over", title, 19)
        for battle in past[: -room_for - 1 : -1]:
            row, box = box.cut_top(_BATTLE)
            _draw_battle(ui, table, battle, row)


def _draw_strip(ui: Ui, table: Table[View], scene: Scene, box: Box) -> Box:
    """Everyone, across the top of a phone. Returns the rest of the page."""
    seats = table.view.seats
    down = -(-len(seats) // int(box.w // 70))
    strip, box = box.cut_top((40 if down > 1 else 52) * down - 4, 6)
    for seat, plate in zip(seats, strip.grid(-(-len(seats) // down), down, 4), strict=False):
        _draw_plate(ui, table, scene, seat, plate)
    return box


def _draw_plate(ui: Ui, table: Table[View], scene: Scene, seat: Seat, box: Box) -> None:
    ui.slab(box, ui.theme.panel, 13)
    if seat == scene.turn:
        ui.outline(box, ui.theme.legible(table.colour(seat)), 13, 2.5)
    roomy = box.w > 110 and box.h > 44
    face, rest = box.inset(8 if roomy else 5, 3).cut_left(min(box.h - 14, box.w * 0.3), 8 if roomy else 3)
    arena.portrait(ui, table, scene, seat, face)
    if roomy:
        name, rest = rest.centred(rest.w, 44).rows((22, 19))
        ui.text(table.name(seat), name, 17, None if scene.hp[seat] else ui.theme.dim)
    arena.hearts(ui, rest, scene.hp[seat], table.view.full_hp)


def _draw_battle(ui: Ui, table: Table[View], battle: Battle, box: Box) -> None:
    claim = battle.claims[-1]
    card, words = box.cut_left(32, 8)
    cards.card(ui, battle.card, card.centre, 44)
    said, cost = words.inset(0, 5).rows(2)
    face, said = said.cut_left(20, 5)
    parts.avatar(ui, table, claim.seat, face)
    verdict = f"Bluffed {card_name(claim.value)}" if battle.lied else "Told the truth"
    ui.text(verdict, said, 16, ui.theme.bad if battle.lied else ui.theme.good)
    ui.text(f"{table.name(battle.loser)} lost {battle.stakes} HP", cost, 14, ui.theme.dim)
