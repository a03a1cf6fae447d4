"""A player's side of the table: their cards, what to claim for one, and whether to believe."""

from games.bluff.model import VALUES, Believe, Challenge, PlayCard, View, card_name, claims_over
from huddle.input.intents import Button, Hand
from huddle.screens import parts
from huddle.screens.bluff import cards
from huddle.screens.bluff.scene import Scene
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.painter import TARGET
from huddle.ui.theme import CREAM, GREEN, INK, LILAC, PINK, YELLOW
from huddle.ui.ui import Ui

_GAP, _LIFT, _COVER_MS = 4, 12, 200
_TYPED = {cards.rank(value).lower(): value for value in VALUES} | {"t": 10, "0": 10}


def choices_height(width: float) -> float:
    """What the claims need, and so what the other choices get."""
    down = -(-len(VALUES) // int((width + _GAP) // (TARGET + _GAP)))
    return 54 if down == 1 else down * (TARGET + _GAP) - _GAP


class Holder:
    def __init__(self) -> None:
        self._picked: int | None = None  # a place in the hand
        self._move: object = None

    def advice(self, table: Table[View]) -> str:
        if self._picked is None or not table.hand:
            return ""
        if table.shared:
            return "What do you claim it is?"
        honest = table.view.hand[self._picked] in claims_over(table.view.claim)
        return "Claim the truth, or lie" if honest else "Too low: you will have to lie"

    def draw(self, ui: Ui, table: Table[View], scene: Scene, box: Box) -> None:
        assert table.hand
        view, mover = table.view, table.hand_of(scene.turn) if table.live else None
        if self._move != (move := (len(view.battles), view.claims, view.turn)):
            self._move, self._picked = move, None
        choices, held = box.cut_bottom(choices_height(box.w), 8)
        # While their rival thinks, anyone on the sofa may look at their own cards.
        looking = (hand for hand in (table.hand, *table.hands) if Button.PEEK in hand.held)
        hand = next(looking, table.hand)
        own, playing = table.own(hand), mover is hand and view.phase == "play"
        shown = self._draw_hand(ui, table, hand, own, held, playing=playing)
        if mover and view.phase == "respond":
            _draw_responses(ui, table, mover, choices)
        elif mover and self._picked is not None:
            self._draw_claims(ui, table, mover, choices, shown and playing)
        elif mover:
            lowest = card_name(claims_over(view.claim)[0])
            advice = "Pick a card to play face down." + (
                f" You must claim at least {lowest}." * bool(view.claim)
            )
            ui.paragraph(advice, choices, 17, ui.theme.dim, "centre", middle=True)

    def _draw_hand(
        self, ui: Ui, table: Table[View], hand: Hand, own: View, box: Box, *, playing: bool
    ) -> bool:
        """Whether the cards can be seen."""
        if not own.hand:
            out = "" if not own.turn or own.hp[hand.seat or ""] else "You are out. Enjoy the show!"
            ui.text(out, box, 18, ui.theme.dim, "centre")
            return False
        height = min(box.h - _LIFT, (box.w - 24) / 5 / cards.ASPECT, 150)
        width = height * cards.ASPECT
        pitch = min(width + 10, box.w / 5 + 1)
        # A click uncovers for a while, but not past a move: the others look back for that.
        moved = ui.motion.age("cover", self._move) < _COVER_MS
        if table.shared and moved:
            ui.motion.wake_in(_COVER_MS)
            return False
        if not parts.uncovered(ui, table, hand, box.centred(5 * pitch + 60, height + _LIFT)):
            return False
        dealt = ui.motion.age("deal", len(own.battles))
        for index, value in enumerate(own.hand):
            twin = own.hand[:index].count(value)
            x = ui.motion.ease(("held", len(own.battles), value, twin), index - (len(own.hand) - 1) / 2)
            place = Box.around((box.cx + x * pitch, box.cy + _LIFT / 2), width, height)
            key, picked = ("card", index), playing and index == self._picked
            if playing and ui.target(key, place, card_name(value), default=index == 0, only=hand):
                self._pick(ui, table, hand, index)
            lift = ui.motion.ease(key, _LIFT if picked else 4 * ui.hovered(key), 120)
            turned = 1 if table.shared else ui.motion.span(dealt, 220, 50 * index)
            centre = place.cx, place.cy - lift + 14 * (1 - ease_out(turned))
            cards.card(ui, value, centre, height, colour=YELLOW if picked else CREAM, turned=turned)
        if playing and self._picked is None and (typed := _typed_value(ui, hand)) and typed in own.hand:
            self._pick(ui, table, hand, own.hand.index(typed))
        return True

    def _pick(self, ui: Ui, table: Table[View], hand: Hand, index: int) -> None:
        self._picked = index
        card, allowed = table.own(hand).hand[index], claims_over(table.view.claim)
        # On a shared screen the cursor would give the truth away.
        ui.set_focus(hand, ("claim", card if card in allowed and not table.shared else allowed[0]))
        ui.sound("tap")
        ui.buzz(hand, "tap")

    def _draw_claims(self, ui: Ui, table: Table[View], hand: Hand, box: Box, shown: bool) -> None:
        assert self._picked is not None
        card, allowed = table.own(hand).hand[self._picked], claims_over(table.view.claim)
        down = max(1, round(box.h / (TARGET + _GAP)))
        across = -(-len(VALUES) // down)
        cells = box.centred(across * 64, box.h).grid(across, down, _GAP)
        claimed = None
        for value, cell in zip(VALUES, cells, strict=False):
            key, face = ("claim", value), cell
            if value not in allowed:
                ui.slab(cell, ui.theme.raised, 12, alpha=0.35)
            else:
                true = shown and value == card
                if ui.target(
                    key, cell, f"Claim {card_name(value)}{', the truth' * true}", radius=12, only=hand
                ):
                    claimed = value
                face = widgets.pressable(ui, key, cell, GREEN if true else LILAC, 12)
            ui.title(cards.rank(value), face, 24, INK if value in allowed else ui.theme.dim, "centre")
        ui.hints[Button.CONFIRM] = "Claim"
        if claimed := claimed or _typed_value(ui, hand):
            table.act(hand, PlayCard(card, claimed))
        elif ui.pressed(Button.BACK, hand, "Other card"):
            ui.set_focus(hand, ("card", self._picked))
            self._picked = None


def _typed_value(ui: Ui, hand: Hand) -> int | None:
    typed = ui.typed(hand)
    return _TYPED.get(typed.text.lower()) if typed else None


def _draw_responses(ui: Ui, table: Table[View], hand: Hand, box: Box) -> None:
    left = table.view.beliefs[hand.seat or ""]
    trust, doubt = box.centred(560, 72).columns(2, 10)
    label = f"Believe · {left} left" if left else "No belief left"
    believed = widgets.button(
        ui, label, trust, key="believe", colour=GREEN, enabled=left > 0, default=True, only=hand, size=20
    )
    challenged = widgets.button(ui, "Challenge!", doubt, key="challenge", colour=PINK, only=hand, size=20)
    typed = ui.typed(hand)
    letter = typed.text.lower() if typed else ""
    if believed or letter == "b":
        table.act(hand, Believe())
    elif ui.pressed(Button.ACTION, hand, "Challenge") or challenged or letter == "c":
        table.act(hand, Challenge())
