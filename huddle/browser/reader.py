"""Tells the page what the canvas shows, so that a screen reader finds real elements over it."""

import itertools
from collections.abc import Hashable

from pygame import Rect

from huddle.ui.stage import SHADE
from huddle.ui.targets import Target
from huddle.ui.ui import Ui, is_scroller
from net.browser.page import call

EVERY_MS = 200


class Reader:
    def __init__(self) -> None:
        self.targets: dict[int, Target] = {}
        self._numbers: dict[Hashable, int] = {}
        self._count = itertools.count()
        self._stale = False
        self._due = 0.0

    def drawn(self, ui: Ui) -> None:
        self._stale = True
        if ui.announcements:
            call("reader.announce", ui.announcements)

    def step(self, ui: Ui, now: float) -> None:
        if not self._stale or now < self._due:
            return
        self._stale, self._due = False, now + EVERY_MS
        hand = ui.hands[0]
        labelled = [target for target in ui.reachable(hand) if target.label and not is_scroller(target.key)]
        shown = [target for target in labelled if not _is_field(target)]  # those are the keyboard's
        self._numbers = {t.key: self._numbers.get(t.key) or next(self._count) + 1 for t in shown}
        self.targets = {self._numbers[target.key]: target for target in shown}
        focused = ui.focused(hand) if hand.device == "keys" else None
        controls = [
            (number, "button" if t.focusable or t.pointable else "img", t.label, ui.area(t.box), _in_sight(t))
            for number, t in self.targets.items()
        ]
        call("reader.show", controls, _prose(ui, labelled), focused and self._numbers.get(focused.key))


def _is_field(target: Target) -> bool:
    return isinstance(target.key, tuple) and target.key[0] == "field"


def _in_sight(target: Target) -> bool:
    return target.visible.contains(target.box.centre)


def _prose(ui: Ui, controls: list[Target]) -> list[tuple[str, tuple[int, ...]]]:
    """The text that is neither under a dialog nor part of a control's label."""
    shade = max((order for order, item in enumerate(ui.items) if item[2] == SHADE), default=-1)
    areas = [Rect(ui.area(target.box)) for target in controls]
    return [
        (line.whole, line.area)
        for line in ui.written
        if line.order > shade
        and not any(
            line.whole.casefold() in controls[index].label.casefold()
            for index in Rect(line.area).collidelistall(areas)
        )
    ]
