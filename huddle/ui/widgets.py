"""Buttons, pickers, lists and dialogs."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from huddle.input.intents import Button, Hand, Scroll, Step
from huddle.ui import shapes
from huddle.ui.box import Box
from huddle.ui.motion import ease_out
from huddle.ui.painter import TARGET
from huddle.ui.theme import BLUE, CREAM, GREEN, INK, PINK, WHITE, YELLOW, Colour, lettering, mix
from huddle.ui.typeset import SMALLEST_TEXT, Face

if TYPE_CHECKING:
    from huddle.ui.ui import Ui

T = TypeVar("T")


def pressable(ui: Ui, key: Hashable, box: Box, colour: Colour, radius: float = 14, lip: float = 4) -> Box:
    """A slab that sinks under a finger. Returns its top face."""
    return keytop(ui, box, colour, ui.hovered(key), bool(ui.drag(key)), radius, lip)


def keytop(
    ui: Ui, box: Box, colour: Colour, hovered: bool, held: bool, radius: float = 14, lip: float = 4
) -> Box:
    """The picture of a `pressable`."""
    if held:
        box, lip = Box(box.x, box.y + lip * 0.75, box.w, box.h - lip * 0.75), lip * 0.25
    theme = ui.theme
    if colour == theme.raised and not theme.dark:
        # No one tint shows on both a white panel and the pale backdrop, so it has a rim.
        ui.slab(box, mix(theme.well, theme.dim, 0.22), radius)
        top = Box(box.x + 1.5, box.y + 1.5, box.w - 3, box.h - 2.5 - lip)
        ui.slab(top, mix(WHITE, colour, 0.8 if hovered else 0.25), radius - 1.5)
    else:
        ui.slab(box, mix(colour, WHITE, 0.1) if hovered else colour, radius, lip)
    return Box(box.x, box.y, box.w, box.h - lip)


def button(
    ui: Ui,
    label: str,
    box: Box,
    *,
    key: Hashable = None,
    colour: Colour | None = None,
    icon: str | None = None,
    show_label: bool = True,
    enabled: bool = True,
    default: bool = False,
    focusable: bool = True,
    only: Hand | None = None,
    size: float = 17,
    cap: str = "",
) -> Hand | None:
    """Pass `colour=ui.theme.accent` for the main thing to do. The key is the label unless given.

    `cap` names the gamepad's button that does the same, to show in place of the icon.
    """
    key = label if key is None else key
    hand = ui.target(key, box, label, default=default, focusable=focusable, only=only) if enabled else None
    pointer = (ui.hovered(key), bool(ui.drag(key))) if enabled else None
    ui.stamp(_draw_button, box, label, colour, icon, show_label, size, cap, pointer)
    if hand:
        ui.sound("tap")
        ui.buzz(hand, "tap")
    return hand


def _draw_button(
    ui: Ui,
    box: Box,
    label: str,
    colour: Colour | None,
    icon: str | None,
    show_label: bool,
    size: float,
    cap: str,
    pointer: tuple[bool, bool] | None,
) -> None:
    """`pointer` is whether it is hovered and held, or None if it is disabled."""
    if pointer:
        face, ink = keytop(ui, box, colour or ui.theme.raised, *pointer), lettering(colour or ui.theme.raised)
    else:
        face, ink = box, ui.theme.dim
        ui.slab(box, ui.theme.raised, alpha=0.35)
    font: Face = "display" if colour and pointer else "text"
    size = size * 1.2 if font == "display" else size
    room = face.inset(min(8, max(1, face.w / 2 - 14)), 0)
    needed = ui.measure(label, size, font)
    if cap and (width := keycap_width(ui, cap)) + 6 + ui.measure(label, 14, font) <= room.w:
        mark, words = room.centred(width + 6 + needed, room.h).cut_left(width, 6)
        keycap(ui, cap, mark.centred(width, 24))
        ui.text(label, words, size, ink, face=font)
    elif icon and not (show_label and ui.measure(label, 14, font) <= room.w):
        ui.icon(icon, face.centre, 22, ink)
    elif icon and needed + 28 <= room.w:
        mark, words = room.centred(needed + 28, room.h).cut_left(20, 8)
        ui.icon(icon, mark.centre, 20, ink)
        ui.text(label, words, size, ink, face=font)
    else:
        ui.text(label, room, size, ink, "centre", font)


def keycap_width(ui: Ui, name: str) -> float:
    return 24 if len(name) == 1 else ui.measure(name, 14) + 14


def keycap(ui: Ui, name: str, box: Box, rounded: bool = True) -> None:
    """A gamepad's button, or with square corners a key."""
    ui.slab(box, {"A": GREEN, "B": PINK, "X": BLUE, "Y": YELLOW}.get(name, CREAM), 12 if rounded else 7)
    ui.text(name, box, 14, INK, "centre")


def icon_button(
    ui: Ui, icon: str, label: str, box: Box, key: Hashable = None, focusable: bool = True
) -> Hand | None:
    return button(ui, label, box, key=key, icon=icon, show_label=False, focusable=focusable)


def picker(
    ui: Ui, label: str, box: Box, values: Sequence[tuple[T, str]], current: T, key: Hashable = None
) -> tuple[Hand, T] | None:
    """A row that steps through labelled values, by arrows or a press. Off and On make a switch."""
    key = ("picker", label) if key is None else key
    index = next((i for i, (value, _) in enumerate(values) if value == current), None)
    shown = str(current) if index is None else values[index][1]
    hand, step = ui.target(key, box, f"{label}: {shown}", sideways=True), 1
    ui.slab(box, ui.theme.raised, 14)
    if sorted(text for _, text in values) == ["Off", "On"]:
        control, caption = box.cut_right(72)
        _switch(ui, key, control.centred(48, 28), shown == "On")
    else:
        spare = box.w - 14 - ui.measure(label, 16)
        needed = max(ui.measure(shown, SMALLEST_TEXT / ui.text_scale) + 64, spare)
        control, caption = box.cut_right(min(box.w * 0.62, 200, needed) if spare >= 130 else box.w * 0.55)
        ui.text(shown, control.inset(32, 0), 16, align="centre")
        ui.icon("back", (control.x + 19, box.cy), 16)
        ui.icon("next", (control.right - 19, box.cy), 16)
        if back := ui.target(
            (key, "less"), control.cut_left(TARGET)[0], f"Previous {label}", focusable=False
        ):
            hand, step = back, -1
    ui.paragraph(label, caption.cut_left(14)[1], 16, ui.theme.dim, middle=True)
    turn = ui.peek(Step) if ui.has_focus(key) else None
    if turn and turn.dx and ui.focus(turn.hand) == key and ui.take(Step):
        hand, step = turn.hand, turn.dx
    if hand is None:
        return None
    ui.sound("tap")
    return hand, values[((index or 0) + step) % len(values)][0]


ON_OFF = ((False, "Off"), (True, "On"))


def _switch(ui: Ui, key: Hashable, box: Box, on: bool) -> None:
    knob = box.x + box.h / 2 + (box.w - box.h) * ui.motion.ease((key, "knob"), on, 140), box.cy
    ui.slab(box, GREEN if on else ui.theme.well, box.h / 2)
    ui.disc(knob, box.h - 6, INK if on else ui.theme.dim)
    if on:
        ui.icon("check", knob, 13, GREEN)


def chip(
    ui: Ui, text: str, box: Box, colour: Colour | None = None, size: float = 15, alpha: float = 1
) -> None:
    ui.slab(box, colour or ui.theme.panel, box.h / 2, alpha=alpha)
    ui.text(
        text,
        box.inset(min(8, box.h / 4), 0),
        size,
        lettering(colour or ui.theme.panel),
        "centre",
        alpha=alpha,
    )


def flow(box: Box, widths: Sequence[float], height: float = 30, gap: float = 7) -> list[Box]:
    """Boxes laid out like words on a page. They may run past the bottom."""
    placed, x, y = [], box.x, box.y
    for width in widths:
        if x > box.x and x + width > box.right:
            x, y = box.x, y + height + gap
        placed.append(Box(x, y, min(width, box.w), height))
        x += width + gap
    return placed


def tile(ui: Ui, letter: str, box: Box, colour: Colour = CREAM, alpha: float = 1) -> None:
    """A lettered die or tile."""
    if not ui.painting:
        return
    lip = max(2, box.h * 0.065)
    ui.slab(box, colour, box.w * 0.19, lip, alpha)
    face = Box(box.x, box.y, box.w, box.h - lip)
    ui.text(letter, face.inset(box.w * 0.06, 0), box.h * 0.56, INK, "centre", "display", alpha)


def clock_text(ms: float) -> str:
    minutes, seconds = divmod(math.ceil(max(0, ms) / 1000), 60)
    return f"{minutes}:{seconds:02}" if minutes else str(seconds)


def timer(ui: Ui, box: Box, left: float, total: float, *, ticks: bool = True) -> None:
    """A ring that runs down, and ticks through its last five seconds."""
    box, left = box.square(), max(0, min(left, total))
    colour = PINK if left <= min(10_000, total / 4) else YELLOW if left <= total / 4 else GREEN
    stroke = box.w * 0.075
    ui.disc(box.centre, box.w, ui.theme.panel)
    ui.disc(box.centre, box.w, ui.theme.raised, stroke)
    turns = math.ceil(left / max(1, total) * 360) / 360
    if turns:
        ui.image(shapes.arc(ui.px(box.w), max(2, ui.px(stroke)), turns, colour), box.centre)
        ui.motion.wake_in(min(left % 1000, left % (total / 360)) + 1)
    second = math.ceil(left / 1000)
    size, ink = max(15, box.w * (0.3 if second >= 60 else 0.42)), ui.theme.bad if colour is PINK else None
    ui.title(clock_text(left), box.inset(box.w * 0.12), size, ink, "centre")
    if ui.motion.changed(("timer", total), second) and ticks and 0 < second <= 5:
        ui.sound("tick", 5 - second)


@contextmanager
def scrolling(ui: Ui, key: Hashable, box: Box, height: float, *, from_end: bool = False) -> Iterator[Box]:
    """Yields the box of the whole content, to draw into; skip what lies outside `box`.

    It moves by wheel, by drag with momentum, and after the focus. With nothing to focus inside, it takes
    the focus itself and moves by steps. `from_end` starts at the bottom and stays there as the content grows.
    """
    key, limit, motion = ("scroll", key), max(0, height - box.h), ui.motion
    offset, speed, then, old_limit, takes_focus = motion.recall(key) or (
        limit * from_end,
        0,
        motion.now,
        limit,
        False,
    )
    if from_end and offset >= old_limit - 1:
        offset = limit
    elapsed = min(100, motion.now - then)
    if limit:
        ui.target(key, box, "List", focusable=takes_focus, drags=True)
    if drag := ui.drag(key):
        moved = motion.recall((key, "finger"), drag.start[1]) - drag.at[1]
        motion.keep((key, "finger"), drag.at[1])
        offset += moved
        speed = speed + (moved / elapsed - speed) * min(1, elapsed / 40) if elapsed else speed
        motion.wake_in()
    elif ui.catch(key, abs(speed) > 0.1):
        speed = 0
    elif abs(speed) > 0.02:
        offset, speed = offset + speed * elapsed, speed * 0.996**elapsed
        motion.wake_in()
    if ui.mouse and box.contains(ui.mouse) and (wheel := ui.take(Scroll)):
        offset += wheel.lines * 48
    if (
        ui.has_focus(key)
        and (step := ui.peek(Step))
        and ui.focus(step.hand) == key
        and (offset > 0 if step.dy < 0 else step.dy and offset < limit)
    ):
        ui.take(Step)
        offset += step.dy * box.h / 3
    offset = min(limit, max(0, offset))
    first = len(ui.targets)
    with ui.clipped(box):
        yield Box(box.x, box.y - offset, box.w, max(height, box.h))
    inside = [target for target in ui.targets[first:] if target.focusable]
    for hand in ui.hands:
        focus = ui.focus(hand)
        focused = next((target.box for target in inside if target.key == focus), None)
        if motion.changed((key, hand), focus) and focused and not hand.points:
            offset += max(0, focused.bottom + 24 - box.bottom) - max(0, box.y - focused.y + 24)
            motion.wake_in()
    if limit:
        thumb = max(24, box.h * box.h / height)
        along = (box.h - thumb) * min(1, max(0, offset / limit))
        ui.slab(Box(box.right + 3, box.y + along, 4, thumb), ui.theme.dim, 2, alpha=0.5)
    motion.keep(key, (offset, speed if 0 < offset < limit else 0, motion.now, limit, not inside))


@dataclass
class Dialog:
    body: Box
    closed: Hand | None


@contextmanager
def dialog(
    ui: Ui, title: str, width: float, height: float, *, closable: bool = True, key: Hashable = None
) -> Iterator[Dialog]:
    """A panel over everything, with a body of at most this size. Draw it last."""
    key = ("dialog", title if key is None else key)
    with ui.layer(key):
        ui.shade(
            ui.box,
            mix(ui.theme.raised, WHITE, 0.3) if ui.theme.dark else mix(ui.theme.dim, (176, 172, 188), 0.8),
        )
        margin = 8 if ui.form == "low" else 12
        frame = ui.box.inset(margin).centred(width + 36, height + 82)
        frame = frame.moved(0, 18 * (1 - ease_out(ui.motion.progress(key, ms=160))))
        outside = ui.target((key, "outside"), ui.box, "", focusable=False)
        ui.target((key, "inside"), frame, "", focusable=False)
        ui.slab(frame, ui.theme.panel, 22, 5 * ui.theme.dark)
        head, body = frame.inset(18, 0).cut_top(12)[1].cut_bottom(20)[1].cut_top(TARGET, 6)
        corner, head = head.cut_right(TARGET * closable, 8)
        ui.title(title, head, 26)
        shown = Dialog(body, None)
        if closable:
            shown.closed = (
                icon_button(ui, "close", "Close", corner, (key, "close"), focusable=False) or outside
            )
        yield shown
        if closable:
            shown.closed = shown.closed or ui.pressed(Button.BACK, hint="Close")


def confirm(ui: Ui, title: str, text: str, yes: str, no: str = "Cancel") -> tuple[Hand, bool] | None:
    """Asks until it returns an answer."""
    with dialog(ui, title, 360, 124) as shown:
        buttons, words = shown.body.cut_bottom(50, 8)
        ui.paragraph(text, words, 16, ui.theme.dim)
        left, right = buttons.columns(2, 10)
        declined = button(ui, no, left, key=(title, False), default=True)
        accepted = button(ui, yes, right, key=(title, True), colour=ui.theme.accent)
    hand = accepted or declined or shown.closed
    return (hand, accepted is not None) if hand else None


@contextmanager
def sheet(ui: Ui, title: str, count: int, *, key: Hashable = None) -> Iterator[tuple[Dialog, list[Box]]]:
    """A dialog of `count` rows, in two columns where one is too long, and scrolling if need be."""
    across = 2 if ui.form != "stacked" and count > (7 if ui.form == "wide" else 4) else 1
    down = -(-count // across)
    height = down * 56 - 8
    with (
        dialog(ui, title, 390 * across, height, key=key) as shown,
        scrolling(ui, (title, key), shown.body, height) as content,
    ):
        yield shown, [cell for column in content.columns(across, 8) for cell in column.rows(down, 8)][:count]
