"""The table: two players face to face, the card between them, and the reveal."""

import math

from games.bluff.model import Battle, View, card_name
from games.game import Seat
from huddle.screens import parts
from huddle.screens.beats import reached, strikes
from huddle.screens.bluff import cards
from huddle.screens.bluff.scene import FLIP_AT, FLIP_MS, HIT_AT, THROW_AT, TICKS, VERDICT_AT, Scene, outcome
from huddle.screens.table import Table
from huddle.ui import shapes, widgets
from huddle.ui.box import Box, Point, between
from huddle.ui.motion import ease_out, overshoot, pulse, shake
from huddle.ui.theme import BLUE, CREAM, GREEN, INK, PINK, YELLOW, Colour, mix
from huddle.ui.ui import Ui

_TILTS = (6, -6, 3)
_TAIL = "M4 0h92L50 56z"


def draw(ui: Ui, table: Table[View], scene: Scene, box: Box, advice: str) -> None:
    """`advice` takes the place of the usual caption."""
    view, battle = table.view, scene.battle
    # The lights go down for a reveal.
    ui.slab(box, ui.theme.well if battle else ui.theme.panel, 24, 5)
    box = box.cut_bottom(4)[1]
    box = box.inset(*((18, 12) if ui.form == "wide" else (8, 8)))
    top, box = box.cut_top(min(88 if ui.form == "wide" else 64, max(44, box.h * 0.19)), 4)
    caption, floor = box.cut_bottom(24 if ui.form == "low" else 32, 2)
    stakes, middle = top.cut_left(top.h + 2, 6)
    clock, middle = middle.cut_right(top.h + 2, 6)
    if ui.form == "wide":
        label, middle = middle.cut_left(90)[0], middle.inset(70, 0).centred(middle.w, 64)
        ui.text("" if battle else "at stake", label, 16, ui.theme.dim)
    left, pile, right = _lay_out(floor)
    places = dict(zip(scene.pair, (left, right), strict=True))
    for seat, place in places.items():
        _draw_player(ui, table, scene, seat, place)
    if view.deadline is not None and not battle:
        ours = table.hand_of(view.turn) is not None
        widgets.timer(ui, clock, view.deadline - table.clock, view.seconds * 1000, ticks=ours)
    _draw_pile(ui, scene, places, pile.centre, pile.h)
    _draw_speech(ui, table, scene, middle, places)
    _draw_stakes(ui, scene, stakes.square(), places[battle.loser].centre if battle else stakes.centre)
    if battle:
        _sound_reveal(ui, table, scene, battle, places)
    words, urgent = (advice, True) if advice else _caption(ui, table, scene)
    parts.status(ui, words, caption, urgent=urgent, size=24 if ui.form == "wide" else 19)


def _lay_out(floor: Box) -> tuple[Box, Box, Box]:
    """One player, the card and the other: in a row, or on a tall table with the card below."""
    if floor.h > floor.w:
        players, rest = floor.cut_top(min(180, floor.h * 0.38))
        left, right = players.inset(0, 6).columns(2, 12)
        return left, rest.centred(rest.w, min(rest.h * 0.84, 340)), right
    height = min(floor.h * 0.84, floor.w * 0.46, 320)
    side = (floor.w - height * cards.ASPECT * 1.2) / 2
    left, right = floor.cut_left(side)[0], floor.cut_right(side)[0]
    return left.centred(230, left.h), floor.centred(floor.w, height), right.centred(230, right.h)


def hearts(ui: Ui, box: Box, hp: int, full: int, *, centred: bool = False) -> None:
    """A heart for each point, or one and a number where they would be too small."""
    size = min(box.h, box.w / full)
    if size < 13:
        heart, number = (box.centred(42, box.h) if centred else box).cut_left(17, 3)
        cards.heart(ui, heart.centre, 17, PINK if hp else ui.theme.raised)
        ui.title(str(hp), number, 18)
        return
    row = box.centred(size * full, size) if centred else box.cut_left(size * full)[0]
    for index, cell in enumerate(row.columns(full)):
        cards.heart(ui, cell.centre, size * 0.88, PINK if index < hp else ui.theme.raised)


def portrait(ui: Ui, table: Table[View], scene: Scene, seat: Seat, box: Box) -> None:
    if scene.hp[seat]:
        parts.avatar(ui, table, seat, box)
    else:
        player = table.player(seat)
        ui.face(player.face, table.colour(seat), box, robot=player.bot is not None, asleep=True)


def _draw_player(ui: Ui, table: Table[View], scene: Scene, seat: Seat, box: Box) -> None:
    size, left = min(150, box.w * 0.8, box.h - 58), seat == scene.pair[0]
    entered = ease_out(ui.motion.progress(("side", left), seat, 240, entering=False))
    box = box.centred(box.w, size + 58).moved((-14 if left else 14) * (1 - entered), 0)
    head, words = box.cut_top(size, 6)
    name, health = words.rows(2)
    hit = scene.battle is not None and scene.battle.loser == seat and reached(ui, scene.age, HIT_AT)
    reel = ui.motion.span(scene.age, 420, HIT_AT) if hit else 1
    if seat == scene.turn:
        ui.disc(head.centre, size + 8, ui.theme.gold, 3)
    portrait(ui, table, scene, seat, Box.around(head.centre, size * 0.78).moved(12 * shake(reel), 0))
    ui.text(table.name(seat), name, 20 if ui.form == "wide" else 16, align="centre")
    hearts(ui, health, scene.hp[seat], table.view.full_hp, centred=True)
    if hit and scene.battle:
        badge = Box.around((head.cx + size * 0.3, head.y + 24 - 10 * ease_out(reel)), min(52, size * 0.6))
        ui.disc(badge.centre, badge.w, PINK)
        ui.title(f"-{scene.stakes}", badge, badge.w * 0.56, INK, "centre")


def _draw_pile(ui: Ui, scene: Scene, places: dict[Seat, Box], centre: Point, height: float) -> None:
    landed = ease_out(ui.motion.progress("card", scene.claims, 280, entering=False))
    if ui.motion.changed("card", scene.claims) and scene.claims:
        ui.sound("card")
    if not scene.claims:
        cards.card(ui, None, centre, height, alpha=0.18)
        return
    if not (battle := scene.battle):
        for tilt in _TILTS[: len(scene.claims) - 1]:
            cards.card(ui, None, centre, height, degrees=tilt, alpha=0.5)
        cards.card(ui, None, between(places[scene.claims[-1].seat].centre, centre, landed), height)
        return
    age = scene.age
    turned = ui.motion.span(age, FLIP_MS, FLIP_AT) if reached(ui, age, FLIP_AT) else 0
    tension = ui.motion.span(age, FLIP_AT)
    tremble = 3.5 * tension * math.sin(age / 16) * (tension < 1)
    at = centre[0] + tremble, centre[1] - 12 * pulse(turned)
    cards.card(ui, battle.card, at, height, turned=turned)
    if reached(ui, age, VERDICT_AT):
        frame = Box.around(centre, height * cards.ASPECT + 8, height + 8)
        ui.outline(frame, PINK if battle.lied else GREEN, height * 0.1 + 4, 5)


def _draw_speech(ui: Ui, table: Table[View], scene: Scene, box: Box, places: dict[Seat, Box]) -> None:
    """The standing claim, the challenge to it, or the verdict."""
    speaker: Seat | None
    colour: Colour
    battle = scene.battle
    if battle and reached(ui, scene.age, VERDICT_AT):
        speaker, words, colour = None, *(("A lie!", PINK) if battle.lied else ("True!", GREEN))
    elif battle:
        speaker, words, colour = battle.challenger, "Challenge!", YELLOW
    elif scene.claims:
        speaker, words, colour = scene.claims[-1].seat, f"It’s {card_name(scene.claims[-1].value)}", BLUE
    else:
        return
    size = min(38, box.h * 0.6)
    popped = overshoot(ui.motion.progress("speech", (speaker, words), 240))
    bubble = box.centred(ui.measure(words, size, "display") + 44, box.h - 6).moved(0, 10 * (1 - popped) - 3)
    if speaker:
        towards = places[speaker].cx
        bubble = bubble._replace(x=min(max(box.x, (towards + box.cx - bubble.w) / 2), box.right - bubble.w))
        tail = Box.around((min(max(bubble.x + 26, towards), bubble.right - 26), bubble.bottom + 4), 22, 13)
        ui.svg(shapes.drawing(f'<path d="{_TAIL}" fill="{shapes.css(colour)}"/>', 100, 59), tail)
    ui.slab(bubble, colour, 16)
    ui.title(words, bubble.inset(10, 0), size, INK, "centre")


def _draw_stakes(ui: Ui, scene: Scene, box: Box, victim: Point) -> None:
    """A heart with the HP at stake on it. In a reveal it is thrown at the loser."""
    beat = pulse(ui.motion.progress("stakes", scene.stakes, 300, entering=False))
    if ui.motion.changed("stakes", scene.stakes) and scene.stakes > 1:
        ui.sound("success", scene.stakes - 2)
    if scene.battle and reached(ui, scene.age, HIT_AT):
        return
    if scene.battle and not ui.motion.reduced:
        thrown = ui.motion.span(scene.age, HIT_AT - THROW_AT, THROW_AT)
        box = Box.around(between(box.centre, victim, thrown**2), box.w)
    cards.heart(ui, box.centre, box.w, mix(PINK, CREAM, 0.1), 1 + 0.25 * beat)
    ui.title(str(scene.stakes), box.moved(0, -box.h * 0.04), box.h * 0.52, INK, "centre")


def _sound_reveal(ui: Ui, table: Table[View], scene: Scene, battle: Battle, places: dict[Seat, Box]) -> None:
    for step, at in enumerate(TICKS):
        if strikes(ui, "reveal", scene.age, at):
            ui.sound("tick", step)
    if strikes(ui, "reveal", scene.age, FLIP_AT):
        ui.sound("reveal")
    if strikes(ui, "reveal", scene.age, HIT_AT):
        ui.sound("hit")
        for seat, place in places.items():
            if hand := table.hand_of(seat):
                ui.buzz(hand, "fail" if seat == battle.loser else "success")
            if seat != battle.loser:
                table.effects.burst(ui, place.centre)


def _caption(ui: Ui, table: Table[View], scene: Scene) -> tuple[str, bool]:
    """And whether it is for this screen's players to act on."""
    view = table.view
    if battle := scene.battle:
        claim, loser = battle.claims[-1], table.name(battle.loser)
        if reached(ui, scene.age, HIT_AT):
            return (
                f"{loser} loses {battle.stakes} HP" if scene.hp[battle.loser] else f"{loser} is out!"
            ), True
        if reached(ui, scene.age, VERDICT_AT):
            return outcome(table, battle), False
        return f"Is it really {card_name(claim.value)}?", False
    if scene.turn is None:
        return "The round is over", False
    name, ours = table.name(scene.turn), table.hand_of(scene.turn) is not None
    if view.phase == "respond":
        claimed = card_name(scene.claims[-1].value)
        if ours:
            return f"{name}: is it {claimed}?" if table.shared else f"Is it really {claimed}?", True
        return f"Will {name} believe it is {claimed}?", False
    who = "You" if ours and not table.shared else name
    if scene.claims:
        return f"{who} believed it, and must beat it", ours
    return "Your lead" if who == "You" else f"{name} leads", ours
