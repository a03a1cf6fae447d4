"""One pass over the screen: it draws, and on the way it answers at most one intent.

A screen asks `ui.target(...)` or `ui.pressed(...)` as it draws, and is told which hand did it, if any. The
first to ask takes the intent. Pointers and focus go by the targets of the pass before.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple

from huddle.input.intents import Button, Drop, Hand, Intent, Pointer, Press, Release, Scroll, Step, Type
from huddle.ui import cache
from huddle.ui.box import Box, Point
from huddle.ui.keyboard import Keyboards
from huddle.ui.motion import Motion
from huddle.ui.painter import Painter, Written
from huddle.ui.stage import Item
from huddle.ui.targets import Drag, Target, step_from
from huddle.ui.theme import Theme

T = TypeVar("T", Press, Step, Type, Scroll, Release)
Details = TypeVarTuple("Details")
Form = Literal["wide", "low", "stacked"]  # a TV or laptop, a phone on its side, a phone upright
Haptic = Literal["tap", "success", "fail", "turn", "win"]

_WIDE, _UPRIGHT = (1920 / 1.75, 1080 / 1.75), (390, 720)
_BASE = "screen"


class _Drawn(NamedTuple):
    inputs: object
    state: dict[Hashable, Any]
    due: float
    first: int
    items: list[Item]
    written: list[Written]
    targets: list[Target]
    keys: frozenset[Hashable]  # of those targets
    hovered: Hashable  # which of them, if any


class Ui(Painter):
    def __init__(self, hands: list[Hand]) -> None:
        super().__init__()
        self.hands = hands
        self.motion = Motion()
        self.keyboards = Keyboards()
        self.box = Box(0, 0, 0, 0)
        self.form: Form = "wide"
        self.targets: list[Target] = []
        self.hints: dict[Button, str] = {}
        # What the passes of this frame ask of the device. The app empties these.
        self.sounds: list[tuple[str, int]] = []
        self.haptics: list[tuple[Hand, Haptic]] = []
        self.announcements: list[str] = []

        self._intent: Intent | None = None
        self._layer: Hashable = _BASE
        self._layers: list[tuple[Hashable, Hand | None]] = []
        self._top: dict[Hand, Hashable] = {}
        self._dimmed: list[Hashable] = []  # the layers behind a dialog
        self._focus: dict[tuple[Hand, Hashable], Hashable] = {}
        self._focus_was: dict[tuple[Hand, Hashable], Box] = {}
        self._drags: dict[int | None, Drag] = {}
        self._tapped: Drag | None = None
        self._mouse: Point | None = None
        self._hovered: Hashable = None
        self._look: object = None  # what every drawing depends on
        self._stepping: set[Hashable] = set()  # the layers in which this pass has asked for a step
        self._began_with: object = None

    def resize(self, size: tuple[int, int], density: float = 1) -> None:
        """`density` is the least number of pixels to a point at which fingers and eyes can cope."""
        w, h = size
        design = _WIDE if w > h * 1.05 else _UPRIGHT
        smallest = (640, 360) if design is _WIDE else (360, 640)
        floor = min(density, w / smallest[0], h / smallest[1])
        self.scale = max(floor, min(w / design[0], h / design[1]), 0.25)
        self.box = Box(0, 0, max(smallest[0], w / self.scale), max(smallest[1], h / self.scale))
        self.form = (
            "stacked" if design is _UPRIGHT else "wide" if self.box.h >= 540 and self.box.w >= 940 else "low"
        )

    # A pass

    def track(self, pointer: Pointer) -> None:
        """Moves need no pass of their own."""
        at = pointer.at[0] / self.scale, pointer.at[1] / self.scale
        self._mouse = at if pointer.finger is None else None
        if pointer.phase == "down" and (target := self._under(at, pointer.hand)):
            scroller = self._under(at, pointer.hand, scrolling=True)
            key = None if target.drags and target is not scroller else scroller and scroller.key
            self._drags[pointer.finger] = Drag(pointer.hand, target.key, at, at, scroller=key)
            if target.focusable:
                self._focus[pointer.hand, target.layer] = target.key
        if drag := self._drags.get(pointer.finger):
            drag.at, drag.ended = at, pointer.phase == "up"
            drag.trail.append((at, pointer.pressure))
            drag.strayed |= math.dist(at, drag.start) > drag.SLOP
            if drag.strayed and drag.scroller is not None:
                drag.key = drag.scroller
            if drag.ended and (target := self._under(at, pointer.hand)) and target.key == drag.key:
                self._tapped = None if target.drags and drag.strayed else drag

    def steer(self, step: Step) -> bool:
        """Nor does a step that only moves the focus. False if the screen might want it, and must be asked."""
        layer = self._top.get(step.hand)
        if layer in self._stepping or self._situation() != self._began_with:
            return False
        if not (current := self.focused(step.hand)):
            return False
        options = [target for target in self.reachable(step.hand) if target.focusable]
        self._rest_focus(step.hand, step_from(current, step.dx, step.dy, options))
        return True

    def _situation(self) -> object:
        """What decides who asks for a step, and can change between one pass and the next."""
        return [hand.device for hand in self.hands], dict(self._focus), self._top

    def begin(self, now: float, intent: Intent | None = None) -> None:
        if isinstance(intent, Pointer):
            self.track(intent)
        hovered = self._under(self._mouse, self.hands[0]) if self._mouse else None
        self._hovered = hovered and hovered.key
        self._intent, self.painting = intent, intent is None
        self.motion.begin(now)
        self.items, self.written, self.targets, self.hints = [], [], [], {}
        self._layer, self._layers = _BASE, [(_BASE, None)]
        self._look = self.scale, self.box, self.text_scale, self.theme, cache.edition()
        self._stepping, self._began_with = set(), self._situation()

    def end(self) -> None:
        top = {
            hand: [name for name, owner in self._layers if owner in (None, hand)][-1] for hand in self.hands
        }
        if top != self._top:
            self.motion.wake_in()
        self._top = top
        dialog = max(index for index, (_, owner) in enumerate(self._layers) if owner is None)
        self._dimmed = [name for name, _ in self._layers[:dialog]]
        open_layers = {name for name, _ in self._layers}
        self._focus = {at: key for at, key in self._focus.items() if at[1] in open_layers}
        for hand in self.hands:
            self._settle_focus(hand)
        self._intent = self._tapped = None
        self._drags = {finger: drag for finger, drag in self._drags.items() if not drag.ended}
        for drag in self._drags.values():
            drag.trail, drag.began = [], False

    @contextmanager
    def layer(self, name: Hashable, owner: Hand | None = None) -> Iterator[None]:
        """What is drawn inside takes all input, or all of one hand's, from what is below."""
        outer, self._layer = self._layer, name
        self._layers.append((name, owner))
        if owner in (None, self.hands[0]):
            self.hints = {}
        try:
            yield
        finally:
            self._layer = outer

    def stamp(self, draw: Callable[["Ui", Box, *Details], object], box: Box, *details: *Details) -> None:
        """Show what `draw(ui, box, *details)` draws, which is worked out once wherever the box goes.

        It gets a blank `ui` with no motion, input or clipping. Pass a plain function and hashable details.
        """
        if not self.painting or self.hidden(box):
            return
        items, written = _stamp(draw, box.w, box.h, details, self.scale, self.text_scale, self.theme)
        left, top, clip, first = (
            round(box.x * self.scale),
            round(box.y * self.scale),
            self._clip,
            len(self.items),
        )
        for what, (x, y, w, h), alpha, _ in items:
            self.items.append((what, (x + left, y + top, w, h), alpha, clip))
        for text, _, size, colour, _, order, whole in written:
            area = self.items[first + order][1]
            self.written.append(Written(text, area, size, colour, clip, first + order, whole))

    def reuse(self, key: Hashable, inputs: object, draw: Callable[[], object]) -> None:
        """Call `draw` only if it would draw something new, and otherwise show what it last drew.

        `inputs` must hold all that it depends on, besides its motion and the pointer on its own targets.
        It may answer a press of those, but ask for no other input. Behind a dialog it does not animate.
        """
        motion, still = self.motion, self.motion.reduced or self._layer in self._dimmed
        inputs = inputs, self._look, self._window, self._layer, still
        drawn: _Drawn | None = motion.recall(("reuse", key))
        if drawn and drawn.inputs == inputs and motion.now < drawn.due and self._untouched(drawn):
            self._replay(drawn)
        else:
            drawn = self._record(inputs, draw, still)
        motion.keep(("reuse", key), drawn)
        motion.resume(drawn.state, drawn.due)

    def _record(self, inputs: object, draw: Callable[[], object], still: bool) -> _Drawn:
        first, first_line, first_target = len(self.items), len(self.written), len(self.targets)
        state, due = self.motion.record(draw, still=still)
        items, written, targets = self.items[first:], self.written[first_line:], self.targets[first_target:]
        keys = frozenset([target.key for target in targets])
        if not self.painting or self._pressing(keys):
            inputs = None  # it is not fit to show again
        hovered = self._hovered if self._hovered in keys else None
        return _Drawn(inputs, state, due, first, items, written, targets, keys, hovered)

    def _replay(self, drawn: _Drawn) -> None:
        shift = len(self.items) - drawn.first
        self.items += drawn.items
        self.targets += drawn.targets
        self.written += [line.later(shift) for line in drawn.written] if shift else drawn.written

    def _untouched(self, drawn: _Drawn) -> bool:
        keys = drawn.keys
        return not keys or (
            drawn.hovered == (self._hovered if self._hovered in keys else None) and not self._pressing(keys)
        )

    def _pressing(self, keys: frozenset[Hashable]) -> bool:
        if (intent := self._intent) and _confirms(intent) and self.focus(intent.hand) in keys:
            return True
        return bool(self._drags) and any(drag.key in keys for drag in self._drags.values())

    # Asking for input

    def take(self, kind: type[T], hand: Hand | None = None) -> T | None:
        intent = self.peek(kind, hand)
        if intent:
            self._intent = None
        return intent

    def peek(self, kind: type[T], hand: Hand | None = None) -> T | None:
        """Ask for a `Step` on every pass in which one might be taken, or `steer` spends it on the focus."""
        if kind is Step:
            self._stepping.add(self._layer)
        intent = self._intent
        return (
            intent
            if type(intent) is kind and hand in (None, intent.hand) and self.reaches(intent.hand)
            else None
        )

    def reaches(self, hand: Hand) -> bool:
        """Whether this hand's input gets to the layer being drawn."""
        return self._top.get(hand, _BASE) == self._layer

    def pressed(self, button: Button, hand: Hand | None = None, hint: str = "") -> Hand | None:
        if hint:
            self.hints.setdefault(button, hint)
        if presser := self.peek_button(button, hand):
            self._intent = None
        return presser

    def peek_button(self, button: Button, hand: Hand | None = None) -> Hand | None:
        press = self.peek(Press, hand)
        return press.hand if press and press.button is button else None

    def dropped(self) -> Drop | None:
        """A file dropped on the window, whatever layer is on top."""
        return self._intent if isinstance(self._intent, Drop) else None

    def typed(self, hand: Hand | None = None) -> Type | None:
        """Text from the keyboard. Spaces are left to press the focused target."""
        typed = self.peek(Type, hand)
        return self.take(Type) if typed and typed.text.strip() else None

    def target(
        self,
        key: Hashable,
        box: Box,
        label: str,
        *,
        radius: float = 14,
        default: bool = False,
        focusable: bool = True,
        pointable: bool = True,
        drags: bool = False,
        only: Hand | None = None,
        sideways: bool = False,
    ) -> Hand | None:
        """The hand that tapped, clicked or confirmed it. Keys are unique, and later targets lie on top.

        A `sideways` target takes steps to the left and right for itself.
        """
        visible = box.overlap(self._window) if self._window else box
        layer = self._layer
        self.targets.append(
            Target(
                key, box, label, layer, radius, visible, default, focusable, pointable, drags, only, sideways
            )
        )
        if self._tapped and self._tapped.key == key:
            hand, self._tapped = self._tapped.hand, None
            return hand
        intent = self._intent
        if intent and _confirms(intent) and self.reaches(intent.hand) and self.focus(intent.hand) == key:
            self._intent = None
            return intent.hand
        return None

    def drag(self, key: Hashable) -> Drag | None:
        return next((drag for drag in self._drags.values() if drag.key == key), None) if self._drags else None

    def catch(self, scroller: Hashable, gliding: bool) -> bool:
        """Whether a finger rests on something in this list. One that stops a glide presses nothing."""
        resting = [drag for drag in self._drags.values() if drag.scroller == scroller]
        for drag in resting if gliding else ():
            drag.key, drag.strayed = scroller, True
        return bool(resting)

    def hovered(self, key: Hashable) -> bool:
        return key == self._hovered

    @property
    def mouse(self) -> Point | None:
        return self._mouse

    def focus(self, hand: Hand) -> Hashable | None:
        return self._focus.get((hand, self._layer))

    def has_focus(self, key: Hashable) -> bool:
        """Any hand's."""
        return key in self._focus.values()

    def focused(self, hand: Hand) -> Target | None:
        """After a pass, the target that has this hand's focus."""
        key = self._focus.get((hand, self._top.get(hand, _BASE)))
        return next((target for target in self.reachable(hand) if target.key == key), None)

    def set_focus(self, hand: Hand, key: Hashable) -> None:
        self._focus[hand, self._layer] = key
        self.motion.wake_in()

    # Answering the player

    def sound(self, name: str, step: int = 0) -> None:
        self.sounds.append((name, step))

    def buzz(self, hand: Hand, pattern: Haptic) -> None:
        self.haptics.append((hand, pattern))

    def announce(self, text: str) -> None:
        self.announcements.append(text)

    def reachable(self, hand: Hand) -> list[Target]:
        layer = self._top.get(hand, _BASE)
        return [target for target in self.targets if target.layer == layer and target.only in (None, hand)]

    def _under(self, at: Point, hand: Hand, scrolling: bool = False) -> Target | None:
        for target in reversed(self.reachable(hand)):
            if (
                target.pointable
                and target.visible.contains(at)
                and (not scrolling or is_scroller(target.key))
            ):
                return target
        return None

    def _settle_focus(self, hand: Hand) -> None:
        """Answer steps that no screen took, find a home for a lost focus, and draw it."""
        where, options = (
            (hand, self._top[hand]),
            [target for target in self.reachable(hand) if target.focusable],
        )
        if not options:
            return
        before = self._focus.get(where)
        current = next((target for target in options if target.key == before), None)
        intent = self._intent
        if current is None:
            was = self._focus_was.get(where) if before is not None else None
            nearest = min(options, key=lambda t: math.dist(t.box.centre, was.centre)) if was else options[0]
            current = next((target for target in options if target.default), nearest)
        elif isinstance(intent, Step) and intent.hand is hand:
            current = step_from(current, intent.dx, intent.dy, options)
        elif isinstance(intent, Press) and intent.hand is hand and intent.button in _CYCLE:
            current = options[(options.index(current) + _CYCLE[intent.button]) % len(options)]
        self._rest_focus(hand, current)
        if current.key != before:
            self.motion.wake_in()
        if not hand.points and current.visible.w and current.visible.h:
            self._draw_focus(hand, current)

    def _rest_focus(self, hand: Hand, target: Target) -> None:
        self._focus[hand, target.layer], self._focus_was[hand, target.layer] = target.key, target.box

    def _draw_focus(self, hand: Hand, target: Target) -> None:
        spread = 4.5 + 3 * (hand.slot % 3)
        box = target.visible.inset(-spread)
        x = self.motion.ease((hand, target.layer, "x"), box.cx, 120)
        y = self.motion.ease((hand, target.layer, "y"), box.cy, 120)
        colour = self.theme.legible(hand.colour) if hand.colour else self.theme.text
        # The halo shows it on a board of the ring's own shade.
        self.outline(Box.around((x, y), box.w + 4, box.h + 4), self.theme.well, target.radius + spread + 2, 7)
        self.outline(Box.around((x, y), box.w, box.h), colour, target.radius + spread, 3)


@cache.sprite
def _stamp(
    draw: Callable[..., object],
    w: float,
    h: float,
    details: tuple[Any, ...],
    scale: float,
    text: float,
    theme: Theme,
) -> tuple[list[Item], list[Written]]:
    canvas = Ui([])
    canvas.scale, canvas.text_scale, canvas.theme = scale, text, theme
    canvas.motion.reduced = True
    draw(canvas, Box(0, 0, w, h), *details)
    return canvas.items, canvas.written


_CYCLE = {Button.CYCLE: 1, Button.CYCLE_BACK: -1}


def is_scroller(key: Hashable) -> bool:
    return isinstance(key, tuple) and key[0] == "scroll"


def _confirms(intent: Intent) -> bool:
    if isinstance(intent, Press):
        return intent.button is Button.CONFIRM
    return isinstance(intent, Type) and intent.text == " "
