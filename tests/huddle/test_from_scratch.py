"""Nothing that the kit skips or keeps may show: every frame equals one that is drawn from scratch."""

import random
import zlib

import pygame
import pytest

from huddle.room import actions
from huddle.screens import nearby
from huddle.screens.sketchit import easel
from huddle.ui import ui as kit
from huddle.ui.stage import Stage
from huddle.ui.ui import Ui
from tests import scenes
from tests.gamepad import unplug_all
from tests.scenes import CROWDS, SCENES

KEYS = ("DOWN", "RIGHT", "UP", "LEFT", "DOWN", "RIGHT", "TAB", "RETURN")
ALWAYS = (
    *("lobby", "players", "settings", "nearby-list", "awards", "boggle-results", "chess-how-to"),
    *("tiles-laying", "categories-voting", "sketchit-drawing", "go-marking"),
    *(f"{title}-early-player" for title in scenes.ROUNDS),
)


def happenings(stand):
    """Moves, focus, hover, presses, confetti, and changes of name, theme and size."""
    chance, ui, party = random.Random(1), stand.ui, stand.party
    stand.frozen = False
    for turn in range(24):
        key = getattr(pygame, f"K_{chance.choice(KEYS)}")
        events = [pygame.Event(kind, key=key, mod=0, unicode="") for kind in (pygame.KEYDOWN, pygame.KEYUP)]
        if turn % 4 == 3 and (targets := [target for target in ui.reachable(ui.hands[0]) if target.label]):
            at = [n * ui.scale for n in chance.choice(targets).box.centre]
            click = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
            events = [pygame.Event(kind, pos=at, button=1) for kind in click[: 3 if turn > 8 else 1]]
        if party and turn % 3 == 2:
            party.play(1 if turn < 20 else 400, seed=turn, pace=0)
        if party and turn == 4:
            party.attempt(party.seats[-1], {"type": "rename", "name": "Renamed", "face": 7})
            party.attempt(party.seats[-1], actions.Ready())
        if turn in (1, 12):
            stand.app.effects.shower(ui)
        elif turn == 9:
            stand.app.settings.dark ^= True
        elif turn == 13:
            stand.app.settings.large_text ^= True
        elif turn == 17:
            stand.platform.surface = pygame.Surface((390, 844)).convert()
        for event in (*events, None):
            stand.tick(events=[event] if event else [], ms=chance.choice((17, 60, 200)))
            yield


def frames(scene, from_scratch):
    """What a display holds that is sent only the changed parts, and what the screen says and offers."""
    random.seed(1)
    stand, display, seen = SCENES[scene](CROWDS[5]), pygame.Surface((1120, 844)), []
    stand.app.think = lambda seconds: None
    stand.dress(scenes.SIZE)
    ui, platform = stand.ui, stand.platform
    display.blit(platform.surface)

    def present(changed, ui):
        display.blits([(platform.surface, area, area) for area in changed])
        seen.append((ui.announcements, ui.sounds))
        if from_scratch:
            stand.app._stage = Stage()

    platform.present = present
    for _ in happenings(stand):
        targets = [(t.label, t.box, t.visible, t.default, t.drags, t.focusable) for t in ui.targets]
        focused = ui.focused(ui.hands[0])
        seen.append((ui.written, targets, focused and focused.box, zlib.crc32(display.get_buffer())))
    unplug_all()
    return seen


@pytest.mark.parametrize(
    "scene", [name if name in ALWAYS else pytest.param(name, marks=pytest.mark.looks) for name in SCENES]
)
def test_every_frame_equals_one_drawn_from_scratch(scene, monkeypatch):
    monkeypatch.setattr(easel, "_FRAME_SHARE", 60)
    monkeypatch.setattr(nearby, "check_words", lambda check: ("NOT", "AT", "RANDOM"))
    quick, reuse = frames(scene, from_scratch=False), Ui.reuse
    monkeypatch.setattr(Ui, "reuse", lambda ui, key, inputs, draw: reuse(ui, key, object(), draw))
    monkeypatch.setattr(Ui, "steer", lambda ui, step: False)
    monkeypatch.setattr(kit, "_stamp", kit._stamp.__wrapped__)
    for frame, (ours, whole) in enumerate(zip(quick, frames(scene, from_scratch=True), strict=True)):
        assert ours == whole, frame
