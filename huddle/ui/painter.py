"""Drawing in points. Each call adds cached sprites to the frame's list; the stage paints them later."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pygame import Surface

from huddle.ui import faces, icons, shapes, typeset
from huddle.ui.box import Box, Point
from huddle.ui.stage import SHADE, Area, Item
from huddle.ui.theme import Colour, Theme, theme
from huddle.ui.typeset import SMALLEST_TEXT, Face

Align = Literal["left", "centre", "right"]

TARGET = 44  # the least that a finger can hit
LEADING = 1.32
_SLACK = {"left": 0, "centre": 0.5, "right": 1}
_BIG = 25_000  # pixels: a slab or an outline beyond this has fills for its middle, which paint much faster


class Written(NamedTuple):
    """A line of text as it came out, for screen readers and tests."""

    text: str
    area: Area
    size: int
    colour: Colour
    clip: Area | None
    order: int  # its place among the frame's items
    whole: str  # before it was cut to fit

    def later(self, places: int) -> "Written":
        text, area, size, colour, clip, order, whole = self
        return Written(text, area, size, colour, clip, order + places, whole)


class Painter:
    def __init__(self) -> None:
        self.theme: Theme = theme()
        self.scale = 1.0  # pixels per point
        self.text_scale = 1.0
        self.items: list[Item] = []
        self.damage: list[Area] = []
        self.written: list[Written] = []
        self.painting = True  # not in a pass that only answers an intent
        self._window: Box | None = None  # what drawing is clipped to
        self._clip: Area | None = None  # the same in pixels

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def area(self, box: Box) -> Area:
        """The size does not depend on the position, so that a moving thing keeps its sprite."""
        k = self.scale
        return round(box[0] * k), round(box[1] * k), max(1, round(box[2] * k)), max(1, round(box[3] * k))

    def image(
        self, surface: Surface, centre: Point, alpha: float = 1, zoom: float = 1, degrees: float = 0
    ) -> None:
        """`surface` is in pixels. Zoom and turn only small sprites: each step is a new one."""
        if alpha <= 0 or zoom < 0.03 or not self.painting:
            return
        if zoom != 1 or degrees:
            surface = shapes.transformed(surface, round(zoom * 32) / 32, round(degrees / 3) * 3 % 360)
        w, h = surface.size
        area = round(centre[0] * self.scale - w / 2), round(centre[1] * self.scale - h / 2), w, h
        self.items.append((surface, area, 255 if alpha >= 1 else round(alpha * 255), self._clip))

    def hidden(self, box: Box) -> bool:
        """Whether a list has scrolled it out of sight, so that it need not be drawn."""
        window = self._window
        return window is not None and not -box.h < box.y - window.y < window.h

    def repaint(self, box: Box) -> None:
        """Say that a surface on show was drawn on here."""
        x, y, w, h = self.area(box)
        self.damage.append((x - 1, y - 1, w + 2, h + 2))

    def fill(self, box: Box, colour: Colour) -> None:
        """Neighbouring fills meet exactly."""
        x, y = self.px(box.x), self.px(box.y)
        area = x, y, max(1, self.px(box.right) - x), max(1, self.px(box.bottom) - y)
        self.items.append((colour, area, 255, self._clip))

    def shade(self, box: Box, colour: Colour) -> None:
        self.items.append((colour, self.area(box), SHADE, self._clip))

    def slab(self, box: Box, colour: Colour, radius: float = 14, lip: float = 0, alpha: float = 1) -> None:
        if not self.painting:
            return
        x, y, w, h = area = self.area(box)
        r, edge, clip = round(radius * self.scale), round(lip * self.scale), self._clip
        cap = r + edge
        if w * h < _BIG or h <= 2 * cap or r < 1 or alpha < 1:
            self.items.append((shapes.slab(w, h, r, colour, edge), area, round(min(1, alpha) * 255), clip))
            return
        self.items += (
            (shapes.slab_end(w, r, colour, edge, False), (x, y, w, r), 255, clip),
            (shapes.slab_end(w, r, colour, edge, True), (x, y + h - cap, w, cap), 255, clip),
            (colour, (x, y + r, w, h - r - cap), 255, clip),
        )

    def panel(self, box: Box) -> None:
        self.slab(box, self.theme.panel, 18)

    def outline(self, box: Box, colour: Colour, radius: float = 14, stroke: float = 3) -> None:
        x, y, w, h = area = self.area(box)
        r, thick, clip = self.px(radius), max(1, self.px(stroke)), self._clip
        if w * h < _BIG or h <= 2 * r or r < thick:
            self.items.append((shapes.outline(w, h, r, colour, thick), area, 255, clip))
            return
        top, bottom = (shapes.outline_end(w, r, colour, thick, low) for low in (False, True))
        self.items += (
            (top, (x, y, w, r), 255, clip),
            (bottom, (x, y + h - r, w, r), 255, clip),
            (colour, (x, y + r, thick, h - 2 * r), 255, clip),
            (colour, (x + w - thick, y + r, thick, h - 2 * r), 255, clip),
        )

    def disc(self, centre: Point, size: float, colour: Colour, stroke: float = 0, alpha: float = 1) -> None:
        if not self.painting:
            return
        self.image(
            shapes.disc(self.px(size), colour, max(1, self.px(stroke)) if stroke else 0), centre, alpha
        )

    def line(self, a: Point, b: Point, width: float, colour: Colour, alpha: float = 1) -> None:
        sprite = shapes.capsule(self.px(b[0] - a[0]), self.px(b[1] - a[1]), max(1, self.px(width)), colour)
        self.image(sprite, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), alpha)

    def svg(self, source: str, box: Box, alpha: float = 1) -> None:
        self.image(shapes.svg(source, self.px(box.w), self.px(box.h)), box.centre, alpha)

    def icon(self, name: str, centre: Point, size: float, colour: Colour | None = None) -> None:
        self.image(icons.icon(name, self.px(size), colour or self.theme.text), centre)

    def face(
        self,
        index: int,
        colour: Colour,
        box: Box,
        *,
        robot: bool = False,
        asleep: bool = False,
        zoom: float = 1,
    ) -> None:
        if not self.painting:
            return
        sprite = faces.face(index, colour, self.px(min(box.w, box.h)), robot, asleep)
        self.image(sprite, box.centre, 0.5 if asleep else 1, zoom)

    def measure(self, text: str, size: float, face: Face = "text") -> float:
        return (typeset.width(text, face, self._text_px(size)) + 1) / self.scale

    def text(
        self,
        text: str,
        box: Box,
        size: float = 16,
        colour: Colour | None = None,
        align: Align = "left",
        face: Face = "text",
        alpha: float = 1,
    ) -> Box:
        """One line, centred in the box's height. It shrinks to fit, then is cut. Returns what it covers."""
        if not text or alpha <= 0:
            return Box(box.x, box.y, 0, box.h)
        k, colour = self.scale, colour or self.theme.text
        shown, fitted, w = typeset.setting(text, face, size, box[2], box[3], k, self.text_scale)
        x = round(box[0] * k + (box[2] * k - w) * _SLACK[align])
        if self.painting:
            sprite = typeset.render(shown, face, fitted, colour)
            area = x, round((box[1] + box[3] / 2) * k - sprite.height / 2), w, sprite.height
            self.written.append(Written(shown, area, fitted, colour, self._clip, len(self.items), text))
            self.items.append((sprite, area, 255 if alpha >= 1 else round(alpha * 255), self._clip))
        return Box(x / k, box[1], w / k, box[3])

    def title(
        self, text: str, box: Box, size: float = 24, colour: Colour | None = None, align: Align = "left"
    ) -> Box:
        return self.text(text, box, size, colour, align, "display")

    def lines(self, text: str, width: float, size: float = 16, face: Face = "text") -> tuple[str, ...]:
        return typeset.wrap(text, face, self._text_px(size), self.px(width))

    def leading(self, size: float = 16) -> float:
        return self._text_px(size) / self.scale * LEADING

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = 16,
        colour: Colour | None = None,
        align: Align = "left",
        face: Face = "text",
        *,
        middle: bool = False,
    ) -> float:
        """Wrapped from the top, smaller if it must be. Returns the height used."""
        least = min(size, SMALLEST_TEXT / self.text_scale)
        while (
            len(lines := self.lines(text, box.w, size, face)) * self.leading(size) > box.h + 1
            and size > least
        ):
            size = max(least, size * 0.92)
        step = self.leading(size)
        room = max(1, int((box.h + 1) / step))
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 :]))
        top = box.cy - len(lines) * step / 2 if middle else box.y
        for index, line in enumerate(lines):
            self.text(line, Box(box.x, top + index * step, box.w, step), size, colour, align, face)
        return len(lines) * step

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self._clip, self._window
        self._window = box.overlap(self._window) if self._window else box
        self._clip = self.area(self._window)
        try:
            yield
        finally:
            self._clip, self._window = outer

    def _text_px(self, size: float) -> int:
        return typeset.pixels(size, self.scale, self.text_scale)
