import math
from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.sketchit.canvas import ERASER, Canvas, Draw, Stroke
from huddle.screens.sketchit import paper
from huddle.screens.sketchit.freehand import outline
from huddle.screens.sketchit.gallery import Drawing
from huddle.screens.sketchit.paper import Paper
from huddle.screens.sketchit.pen import SEND_MS, Pen

POINTS = st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 1000)), min_size=1, max_size=30).map(tuple)


def wave(count, y=500, step=4):
    return tuple((100 + at * step % 800, y + round(80 * math.sin(at / 15))) for at in range(count))


def pixels(sheet):
    return pygame.surfarray.array3d(sheet.surface).astype(int)


def painted(*strokes, side=1000):
    sheet = Paper(side)
    assert sheet.show(strokes)
    return pixels(sheet)


def darkness(*strokes):
    """From 0 to 1 for each pixel, in the first ink."""
    return (255 - painted(*strokes)[:, :, 0]) / (255 - pygame.Color(paper.COLORS[0]).r)


def test_a_dot_is_a_smooth_disc():
    ink = darkness(Stroke(0, 0, 40, ((500, 500),), (50,)))
    assert ink.sum() == pytest.approx(math.pi * 20**2, rel=0.01)
    assert np.abs(ink - ink[::-1, ::-1].T).max() < 0.02
    assert ((ink > 0.1) & (ink < 0.9)).sum() > 60


def test_slow_lines_are_thicker_than_fast_ones_and_both_taper():
    slow, fast = (outline(tuple((x * step, 0) for x in range(20)), 20).radii for step in (3, 50))
    assert slow[10] > 1.4 * fast[10]
    for radii in (slow, fast):
        assert max(radii[0], radii[-1]) < radii[10] / 2


def test_real_pressure_sets_the_width():
    light, hard = (outline(wave(30), 20, (force,) * 30).radii[15] for force in (10, 90))
    assert hard > 3 * light


def test_a_shaky_line_is_steadied():
    shaky = tuple((100 + 3 * at, 500 + at % 2 * 3) for at in range(40))
    assert np.ptp(outline(shaky, 10).centres.imag[5:-5]) < 0.3


def test_a_square_keeps_its_corners_and_straight_sides():
    ink = darkness(Stroke(0, 0, 12, ((200, 200), (800, 200), (800, 800), (200, 800), (200, 200))))
    assert min(ink[800, 200], ink[800, 800], ink[500, 200], ink[800, 500]) == 1
    assert ink[210:790, 210:790].max() == 0


def test_a_few_points_on_a_circle_make_a_circle():
    ring = [(500 + 300 * math.cos(at / 2), 500 + 300 * math.sin(at / 2)) for at in range(5)]
    ink = darkness(Stroke(0, 0, 8, tuple((round(x), round(y)) for x, y in ring)))
    assert ink[round(500 + 300 * math.cos(0.75)), round(500 + 300 * math.sin(0.75))] == 1


def test_the_eraser_leaves_clean_paper():
    assert darkness(Stroke(0, 0, 10, wave(50)), Stroke(1, ERASER, 30, wave(50))).max() == 0


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["undo", "clear", "more", "more", "new", "old"]), max_size=14), st.data())
def test_painting_step_by_step_equals_painting_at_once(steps, data):
    canvas, sheet = Canvas(), Paper(120)
    for step in steps:
        if step == "clear":
            canvas = canvas.cleared()
        elif step == "undo":
            canvas = canvas.undone() if canvas.strokes or canvas.wiped else canvas
        else:
            number = max(0, canvas.next_id - {"new": 0, "more": 1, "old": 2}[step])
            color, width = data.draw(st.integers(0, ERASER)), data.draw(st.integers(1, 100))
            canvas = canvas.drawn(Draw(number, color, width, data.draw(POINTS)))
        sheet.show(canvas.strokes, data.draw(st.sampled_from([0, math.inf])))
    while not sheet.show(canvas.strokes, 0):
        pass
    assert np.abs(pixels(sheet) - painted(*canvas.strokes, side=120)).max() <= 2


def test_a_stroke_painted_point_by_point_equals_the_whole():
    stroke, sheet = Stroke(0, 0, 20, wave(80)), Paper(400)
    for count in range(1, 81):
        sheet.show((replace(stroke, pts=stroke.pts[:count]),))
    assert np.abs(pixels(sheet) - painted(stroke, side=400)).max() <= 2


def test_a_new_point_or_an_undo_does_not_go_over_old_ink(monkeypatch):
    old = tuple(Stroke(number, 0, 8, wave(40, 100 + number * 20)) for number in range(20))
    sheet, shaped = Paper(300), []
    sheet.show((*old, Stroke(20, 1, 8, wave(500))))
    monkeypatch.setattr(paper, "outline", lambda pts, *rest: shaped.append(len(pts)) or outline(pts, *rest))
    sheet.show((*old, Stroke(20, 1, 8, wave(501))))
    sheet.show(old[:-2])
    assert len(shaped) == 1
    assert shaped[0] < 30


def test_the_pen_shows_ink_before_it_sends_it():
    sent = []
    pen = Pen(lambda draw: sent.append(draw) is None)
    pen.press(Draw(0, 0, 10, ((10, 10),)), 0)
    pen.move((20, 20), 16)
    pen.update(16)
    assert len(sent) == 1
    assert pen.over(Canvas().drawn(sent[0]).strokes)[0].pts == ((10, 10), (20, 20))
    pen.move((30, 20), 17)
    pen.lift(17)
    assert sent[1].pts == ((20, 20), (30, 20))


def test_a_very_fast_mouse_makes_few_points_and_fewer_actions():
    sent = []
    pen = Pen(lambda draw: sent.append(draw) is None)
    pen.press(Draw(0, 0, 10, ((500, 500),)), 0)
    for now in range(1, 1001):
        pen.move((500 + round(400 * math.sin(now / 60)), 500 + round(300 * math.sin(now / 90))), now)
        pen.update(now)
    assert len(sent) == 1 + 1000 // SEND_MS
    assert sum(len(draw.pts) for draw in sent) < 150


def test_a_refusal_lifts_the_pen():
    answers = [True, False]
    pen = Pen(lambda _: answers.pop(0))
    pen.press(Draw(0, 0, 10, ((10, 10),)), 0)
    pen.move((50, 50), SEND_MS)
    pen.update(SEND_MS)
    assert not pen.down


def test_the_gallery_keeps_a_drawing_exactly():
    strokes = (Stroke(0, 3, 20, wave(5), (1, 2, 3, 4, 100)), Stroke(1, ERASER, 100, ((0, 1000),)))
    assert Drawing.of("owl", "Ann", strokes).strokes() == strokes
