"""Everyone mashes everything at once. No screen may crash."""

import random

import pygame
import pytest

from huddle.input.controls import ARROWS, KEYS
from tests.audit import SIZES
from tests.gamepad import BUTTONS, PLUGGED, Gamepad
from tests.scenes import CROWDS, SCENES


def mash(stand, chance):
    """One frame's events."""
    size, ui = stand.platform.surface.size, stand.ui
    for _ in range(chance.choice((0, 1, 1, 1, 2, 4))):
        box = chance.choice([target.box for target in ui.reachable(ui.hands[0])] or [ui.box])
        at = (box.x + box.w * chance.random()) * ui.scale, (box.y + box.h * chance.random()) * ui.scale
        finger = {
            "x": at[0] / size[0],
            "y": at[1] / size[1],
            "finger_id": chance.randrange(2),
            "pressure": 0.5,
        }
        key = {"key": chance.choice([*KEYS, *ARROWS, *ARROWS, pygame.K_DELETE]), "mod": 0, "unicode": ""}
        kinds, fields = chance.choice(
            [
                (
                    (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP),
                    {"pos": at, "button": 1},
                ),
                ((pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP), finger),
                ((pygame.KEYDOWN, pygame.KEYUP), key),
                ((pygame.TEXTINPUT,), {"text": chance.choice("aeqst 17é小")}),
                ((pygame.MOUSEWHEEL,), {"precise_y": chance.uniform(-3, 3)}),
            ]
        )
        yield from (pygame.Event(kind, **fields) for kind in kinds if chance.random() < 0.8)


def ransack(scene, seed, frames):
    chance = random.Random(f"{scene} {seed}")
    stand = SCENES[scene](CROWDS[chance.choice((1, 5))])
    stand.frozen, stand.app.think = False, lambda seconds: None
    pads = [Gamepad(stand) for _ in range(3)]
    for frame in range(frames):
        if frame % 80 == 0:
            stand.platform.surface = pygame.Surface(chance.choice(SIZES[:6])).convert()
        pad, roll = chance.choice(pads), chance.random()
        if pad not in PLUGGED:
            pad.plug()
        elif roll < 0.01:
            pad.unplug()
        elif roll < 0.1:
            pad.stick(chance.choice((0, 0, 1, -1)), chance.choice((0, 0, 1, -1)))
        elif roll < 0.13:
            pad.trigger(chance.random() < 0.5)
        elif roll < 0.5:
            pad.press(chance.choice([*BUTTONS, *"AAAAABBBBX"]))
        elif roll < 0.6 and stand.party:
            stand.party.play(1, seed=frame)
        stand.tick(events=list(mash(stand, chance)), ms=chance.choice((16, 16, 400)))
        assert stand.ui.items


@pytest.mark.parametrize(
    "scene", ["home", "lobby", *(name for name in SCENES if name.endswith("late-player"))]
)
def test_a_short_mash(scene):
    ransack(scene, 0, 60)


@pytest.mark.looks
@pytest.mark.parametrize("scene", SCENES)
def test_a_long_mash(scene):
    ransack(scene, 1, 240)
