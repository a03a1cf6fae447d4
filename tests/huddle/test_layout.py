"""The audit over every scene. The default run takes the hardest look at each; `-m looks` takes them all."""

from itertools import product

import pytest

from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.theme import ACCENTS, CONTRAST, PLAYER_COLOURS, WHITE, contrast, theme
from tests.audit import SIZES, audit, contrast_faults, faults
from tests.scenes import CROWDS, SCENES
from tests.stand import Stand

THEMES = list(product(ACCENTS, (True, False)))
every_scene = pytest.mark.parametrize("scene", SCENES)


@every_scene
def test_the_smallest_phone_with_32_long_names_and_large_text(scene):
    stand = SCENES[scene](CROWDS[32])
    accent, dark = THEMES[list(SCENES).index(scene) % len(THEMES)]
    stand.dress((360, 640), large_text=True, accent=accent, dark=dark)
    audit(stand, CROWDS[32])


@pytest.mark.looks
@pytest.mark.parametrize("players", [1, 32])
@every_scene
def test_every_size(scene, players):
    stand = SCENES[scene](CROWDS[players])
    for size, large in product(SIZES, (False, True)):
        stand.dress(size, large_text=large)
        audit(stand, CROWDS[players])


@pytest.mark.looks
@every_scene
def test_contrast_as_drawn_in_all_twenty_themes(scene):
    stand = SCENES[scene](CROWDS[32])
    for size, (accent, dark) in product(((1120, 630), (390, 844)), THEMES):
        stand.dress(size, accent=accent, dark=dark)
        assert list(contrast_faults(stand)) == [], (size, accent, dark)


@pytest.mark.parametrize(("accent", "dark"), THEMES)
def test_every_ink_reads_on_every_surface(accent, dark):
    look = theme(accent, dark)
    inks = (look.text, look.dim, look.gold, look.good, look.bad, *map(look.legible, PLAYER_COLOURS))
    for ink, ground in product(inks, (look.glow, look.edge, look.panel, look.raised, look.well)):
        assert contrast(ink, ground) >= CONTRAST, (ink, ground)
    assert contrast(WHITE, look.accent) >= CONTRAST


def test_contrast_is_wcags():
    assert contrast(WHITE, (0, 0, 0)) == pytest.approx(21)
    assert contrast(WHITE, (118, 118, 118)) == pytest.approx(4.54, abs=0.005)


def clipped_text(ui):
    with ui.clipped(Box(0, 0, 30, 40)):
        ui.text("Something", Box(0, 0, 200, 40))


def spilt_text(ui):
    ui.slab(Box(20, 0, 40, 40), ui.theme.panel)
    ui.text("Something", Box(0, 0, 200, 40))


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda ui: ui.text("Something", Box(0, 0, 50, 40)), "is cut"),
        (lambda ui: ui.text("Something", Box(-20, 0, 200, 40)), "runs off"),
        (lambda ui: ui.text("Something", Box(0, 0, 200, 40), 12), "too small for a TV"),
        (lambda ui: ui.text("Something", Box(0, 0, 200, 40), 16, ui.theme.raised), "contrast"),
        (lambda ui: [ui.text("Something", Box(x, 0, 200, 40)) for x in (0, 30)], "overlap"),
        (clipped_text, "is clipped"),
        (spilt_text, "overflows"),
        (lambda ui: ui.target("a", Box(0, 0, 20, 20), "A"), "only 20 by 20"),
        (lambda ui: ui.target("a", Box(-20, 0, 50, 50), "A"), "runs off"),
        (lambda ui: [widgets.button(ui, f"{x}", Box(x, 0, 90, 50)) for x in (0, 70)], "overlap"),
    ],
)
def test_the_audit_sees_each_kind_of_fault(draw, complaint):
    stand = Stand()
    stand.app.home.draw = draw
    stand.dress()
    assert any(complaint in fault for fault in faults(stand))
