"""Touch, text, motion, sound and painting, on the real screens."""

import numpy as np
import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import sfx
from games.text import UNPRINTABLE
from huddle.desktop.speaker import CHANNELS, MixerSpeaker
from huddle.input.intents import Button
from huddle.room import actions
from huddle.ui import cache, shapes, typeset
from huddle.ui.box import Box
from huddle.ui.painter import Painter
from huddle.ui.stage import Stage
from huddle.ui.theme import PINK, WHITE
from tests import scenes
from tests.audit import LONG_NAMES, audit
from tests.means import MEANS, Keys, Touch
from tests.party import Party
from tests.stand import Stand

PHONE = (390, 844)
every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)


def finger(stand, kind, at, finger_id=1):
    x, y = at[0] / stand.ui.box.w, at[1] / stand.ui.box.h
    stand.send(kind, x=x, y=y, finger_id=finger_id, pressure=1.0)


# Touch


def test_a_tap_that_arrives_as_a_finger_and_a_mouse_is_one_action():
    stand = Stand(size=PHONE, face=0)
    stand.tap("Next face")
    assert stand.app.settings.face == 1 and stand.platform.sounds == ["tap"]


def test_a_finger_that_slides_off_a_button_does_not_press_it():
    stand = Stand(size=PHONE, face=0)
    stand.swipe("Next face", "Play alone")
    assert stand.app.settings.face == 0 and stand.app.room is None


def test_a_second_finger_does_not_spoil_the_first():
    stand = Stand(size=PHONE, face=0)
    at = stand.find("Next face").centre
    finger(stand, pygame.FINGERDOWN, at)
    finger(stand, pygame.FINGERDOWN, (2, 2), 2)
    finger(stand, pygame.FINGERUP, (2, 2), 2)
    finger(stand, pygame.FINGERUP, at)
    assert stand.app.settings.face == 1


@pytest.fixture
def long_list():
    stand = scenes.dialog("players", LONG_NAMES)
    stand.dress(PHONE)
    return stand


def scrolled(stand):
    return -stand.find(stand.party.seats[1]).y


def flick(stand, rest=0):
    x = stand.find(stand.party.seats[1]).cx  # on the buttons, which a drag must not press
    stand.swipe(*[(float(x), float(y)) for y in (600, 570, 540, 510, 480, *[480] * rest)])


def test_a_flicked_list_glides_on_and_slows_to_rest(long_list):
    start = scrolled(long_list)
    flick(long_list)
    marks = [scrolled(long_list)]
    for _ in range(3):
        long_list.tick(8)
        marks.append(scrolled(long_list))
    assert marks[0] - start >= 120
    first, second, third = np.diff(marks)
    assert first > second > third > 0
    long_list.wait(3000)
    assert long_list.ui.motion.due > long_list.now + 1000 and long_list.sees("Players")


def test_a_list_follows_the_finger_and_stays_where_it_rests(long_list):
    start = scrolled(long_list)
    flick(long_list, rest=12)
    long_list.wait(1000)
    assert scrolled(long_list) - start == pytest.approx(120, abs=3)


def test_a_touch_stops_a_glide_and_presses_nothing(long_list):
    flick(long_list)
    button = next(t for t in long_list.ui.targets if t.label.startswith("Remove") and t.box.y > 400)
    long_list.tap(button.box.centre)
    stopped = scrolled(long_list)
    long_list.wait(500)
    assert scrolled(long_list) == stopped and not long_list.sees("Remove")


@every_means
def test_the_end_of_a_long_list_can_be_reached(long_list, kind):
    kind(long_list).press(f"Remove {LONG_NAMES[-1]}")
    assert long_list.sees(f"Remove {LONG_NAMES[-1]}?")


@every_means
def test_every_setting_can_be_changed(kind):
    stand = Stand(size=(1120, 630))
    means, before = kind(stand), dict(vars(stand.app.settings))
    means.press("Settings")
    stand.wait(300)
    for target in [target for target in stand.ui.targets if target.sideways]:
        means.line((target.box.right - 9, target.box.cy)) if means.points else means.press(target.key)
    unchanged = {field for field, value in vars(stand.app.settings).items() if value == before[field]}
    assert unchanged <= {"name", "face", "monitor"}


# Text


@every_means
def test_a_name_can_be_entered(kind):
    stand = Stand(size=PHONE)
    means = kind(stand)
    means.fill("Your name", "Zé 2🎉")
    means.press("Play alone")
    stand.tick()
    assert stand.room.me.name == "Zé 2🎉"


def test_an_input_method_enters_its_text_once():
    stand = Stand(size=PHONE)
    stand.click("Your name")
    stand.type("a")
    for draft in ("x", "xiao", "xiaoming"):
        stand.send(pygame.TEXTEDITING, text=draft, start=len(draft), length=0)
    assert stand.sees("axiaoming")
    stand.key("BACKSPACE")
    stand.key("RETURN")
    stand.send(pygame.TEXTINPUT, text="小明")
    assert stand.app.home.name.text == "a小明" and not stand.sees("xiao")


def test_a_field_edits_like_any_other():
    stand = Stand(size=PHONE)
    stand.click("Your name")
    stand.type("Mxra")
    for key in ("LEFT", "LEFT", "BACKSPACE"):
        stand.key(key)
    stand.type("a")
    assert stand.app.home.name.text == "Mara"
    stand.key("a", pygame.KMOD_LCTRL)
    stand.type("x" * 20)
    assert stand.app.home.name.text == "x" * 16


def test_a_code_can_be_pasted_and_copied():
    stand = Stand(size=PHONE)
    stand.click("Room code")
    pygame.scrap.put_text("tiger mango\n")
    stand.key("v", pygame.KMOD_LCTRL)
    assert stand.app.home.code.text.strip() == "tiger mango"
    pygame.scrap.put_text("something else")
    stand.key("a", pygame.KMOD_LCTRL)
    stand.key("x", pygame.KMOD_LCTRL)
    assert (stand.app.home.code.text, pygame.scrap.get_text().strip()) == ("", "tiger mango")


@pytest.mark.parametrize("face", ["text", "display"])
def test_other_scripts_and_emoji_are_drawn_without_boxes(face):
    def picture(text):
        return pygame.image.tobytes(typeset.render(text, face, 24, WHITE), "RGBA")

    pygame.font.init()
    characters = "小明ëŁЖωあ한שع🎉❤?"
    assert len({picture(character) for character in characters}) == len(characters)
    assert picture("\U0010fffd") == picture("?")
    assert picture("Zoe\u0308") == picture("Zoë")


@pytest.mark.parametrize("text", ["Wolfgang 12, fjord", "小明 🎉", "مرحبا"])
def test_a_font_that_has_served_other_sizes_draws_like_a_new_one(text):
    def picture(size):
        typeset.forget()
        return pygame.image.tobytes(typeset.render(text, "text", size, WHITE), "RGBA")

    pygame.font.init()
    resized = {size: picture(size) for size in (*range(10, 90, 3), 24, 11)}
    for size, drawn in resized.items():
        typeset._OPEN.clear()
        assert picture(size) == drawn, size


def test_text_is_measured_again_when_a_font_arrives(monkeypatch):
    stand = Stand(Party("小明"), size=(1120, 630))

    def width():
        typeset.forget()
        stand.dress()
        return next(line.area[2] for line in stand.ui.written if line.text == "小明")

    with monkeypatch.context() as patch:
        path = typeset.font_path
        patch.setattr(typeset, "font_path", lambda name: None if name.endswith(".otf") else path(name))
        without = width()
    assert width() > without


def test_such_names_are_the_same_on_all_devices():
    party = Party("小明", "Zoë 🎉")
    for index in (0, 1):
        assert {"小明", "Zoë 🎉"} <= set(Stand(party, index, (1120, 630)).texts())


NASTY = [
    '<img src="/x">',
    "<font color=#f00>",
    "%s {0} %{x}",
    "pygame-gui.OK",
    "\u200b",
    "\u202ea",
    "\0",
    "\ud800",
]
NASTY += [
    "a" + "\u0301" * 15,
    "👩‍👩‍👧‍👦",
    "مرحبا abc שלום",
    "﷽" * 16,
    "\u200d\ufe0f",
    "a\tb\nc",
    "&amp;",
    "W" * 16,
]
any_text = st.lists(st.sampled_from(NASTY) | st.text(st.characters(), max_size=8), max_size=4).map("".join)


@settings(max_examples=300)
@given(any_text, st.sampled_from(["text", "display"]), st.integers(1, 300))
def test_any_string_is_drawn_within_its_room(text, face, room):
    pygame.font.init()
    shown, size = typeset.fit(text, face, 20, 14, room)
    assert shown == "…" or typeset.render(shown, face, size, WHITE).width <= room
    assert "".join(typeset.wrap(text, face, 16, room)).replace(" ", "") == text.replace(" ", "")


def style(stand, theirs):
    """How all the text that is not a player's looks."""
    ours = [
        line
        for line in stand.ui.written
        if not any(line.whole in text or text in line.whole for text in theirs)
    ]
    return {(line.text, line.size, line.colour) for line in ours}


def tour(name, said):
    """Bo takes a name and chats. Ann sees that in the lobby, the dialogs, a round and its results."""
    party = Party("Ann", "Bo")
    party.attempt(party.seats[1], {"type": "rename", "name": name})
    party.attempt(party.seats[1], {"type": "chat", "text": said})
    stand = Stand(party, size=(1120, 630), reduced_motion=True)
    yield stand
    for dialog in ("chat", "players"):
        stand.app.room.dialogs.open(dialog)
        stand.tick(2)
        yield stand
    party.start("boggle")
    stand.tick(2)
    yield stand
    party.do(party.seats[0], actions.EndRound())
    stand.wait(3000, step=1000)
    yield stand


@pytest.fixture(scope="module")
def plain_styles():
    return [style(stand, ("Bo", "hello")) for stand in tour("Bo", "hello")]


@settings(max_examples=20)
@given(name=any_text, said=any_text)
@example(name=NASTY[0], said=NASTY[0] + NASTY[1])
@example(name="﷽" * 16, said="﷽" * 200)
@example(name=NASTY[8], said=NASTY[10] * 12)
def test_no_name_or_chat_can_crash_or_restyle_a_screen(plain_styles, name, said):
    for plain, stand in zip(plain_styles, tour(name[:16], said), strict=True):
        now = {
            line.text: (line.size, line.colour) for line in stand.ui.written if line.text not in name + said
        }
        assert all(
            now[text] in {(s, c) for t, s, c in plain if t == text} for text, _, _ in plain if text in now
        )
        assert len(now.keys() & {text for text, _, _ in plain}) > len(plain) / 2
        assert all(
            stand.platform.surface.get_rect().contains(line.clip or line.area) for line in stand.ui.written
        )


def test_two_players_of_one_name_can_be_told_apart_however_short_it_is_cut():
    stand = Stand(Party(*["W" * 16] * 2), size=(844, 390))
    stand.party.start("boggle")
    stand.wait(500)
    assert len({text for text in stand.texts() if text.startswith("WW") and "…" in text}) == 2


def test_markup_is_shown_as_it_was_typed():
    stands = tour("<b>Bo</b>", NASTY[0])
    next(stands)
    assert {"<b>Bo</b>", NASTY[0]} <= set(next(stands).texts())


@settings(max_examples=25)
@given(any_text)
def test_anything_can_be_typed(text):
    stand = Stand(size=PHONE)
    stand.click("Your name")
    stand.send(pygame.TEXTINPUT, text=text)
    assert not UNPRINTABLE.search(stand.app.home.name.text)
    stand.key("BACKSPACE")
    stand.click("Play alone")


# Motion and painting


def moving_frames(stand):
    count = 0
    for _ in range(30):
        before = stand.ui.items
        stand.tick()
        count += stand.ui.items != before or stand.app.effects.falling
    return count


@pytest.mark.parametrize("stage", ["early", "results"])
@pytest.mark.parametrize("key", scenes.ROUNDS)
def test_reduced_motion_stills_a_deal_and_the_podium(key, stage):
    def frames(reduced):
        stand = Stand(scenes.party_at(key, stage, scenes.CROWDS[5]), size=PHONE, reduced_motion=reduced)
        stand.frozen = True
        return moving_frames(stand)

    assert frames(reduced=True) <= 1
    assert (key != "boggle" and stage == "early") or frames(reduced=False) > 10


@pytest.mark.parametrize("scene", ["home", "lobby", "menu", "chat", "boggle-results"])
def test_an_idle_screen_is_not_drawn_again(scene):
    stand = scenes.SCENES[scene](scenes.CROWDS[32])
    stand.wait(10_000, step=1000)
    before = stand.ui.items
    stand.tick(60)
    assert stand.ui.items is before


@pytest.mark.parametrize("key", scenes.ROUNDS)
def test_painting_only_the_changes_gives_the_whole_picture(key):
    stand = Stand(scenes.party_at(key, "early", scenes.CROWDS[5]), size=(1120, 630))
    ui, window = stand.ui, stand.platform.surface
    backdrop, keys = shapes.backdrop(window.size, ui.theme.glow, ui.theme.edge), Keys(stand)
    for step in range(24):
        stand.party.play(1 if step < 18 else 400, seed=step)
        stand.tick(2, ms=70)
        if step in (8, 11):
            keys.button(Button.MENU if step == 8 else Button.BACK)
        whole = window.copy()
        Stage().paint(whole, backdrop, ui.items, [], stand.app.effects.confetti(ui.scale, stand.now))
        assert np.array_equal(pygame.surfarray.pixels3d(whole), pygame.surfarray.pixels3d(window)), step


@pytest.mark.parametrize("key", ["boggle", "tiles"])
def test_reusing_a_drawing_never_shows(key):
    def frames(stand):
        party = stand.party
        for step in range(150):
            if step == 20:
                party.do(party.seats[1], actions.Rename("Renamed", 7))
                party.do(party.seats[1], actions.Ready())
            elif step == 40:
                party.start(key)
            elif step % 30 == 15:
                stand.app.settings.dark ^= True
            elif step % 8 == 0:
                party.play(3 if step < 100 else 400, seed=step)
            stand.key("DOWN") if step % 7 == 0 else stand.tick(ms=60)
            yield stand.ui.written, [item[1:] for item in stand.ui.items[: stand.ui.written[-1].order]]

    reusing, redrawing = (Stand(Party(*scenes.CROWDS[5]), size=(1120, 630)) for _ in range(2))
    redrawing.ui.reuse = lambda key, inputs, draw: draw()
    assert list(frames(reusing)) == list(frames(redrawing))


def test_confetti_falls_over_a_still_screen_with_no_pass_and_leaves_no_trace():
    stand = scenes.SCENES["menu"](scenes.CROWDS[5])
    window, items = stand.platform.surface, stand.ui.items
    before = pygame.image.tobytes(window, "RGB")
    stand.app.effects.shower(stand.ui)
    stand.wait(1000)
    assert pygame.image.tobytes(window, "RGB") != before and stand.ui.items is items
    stand.wait(5000)
    assert pygame.image.tobytes(window, "RGB") == before and not stand.app.effects.falling


@pytest.mark.parametrize(("radius", "lip"), [(1, 0), (2, 4), (14, 0), (18, 5)])
def test_a_large_slab_made_of_pieces_is_the_same_as_a_whole_one(radius, lip):
    def picture(items):
        window = pygame.Surface((320, 320)).convert()
        Stage().paint(window, window.copy(), items, [])
        return pygame.image.tobytes(window, "RGB")

    Stand()
    painter = Painter()
    painter.slab(Box(10, 10, 300, 300), PINK, radius, lip)
    whole = shapes.slab(300, 300, radius, PINK, lip), (10, 10, 300, 300), 255, None
    assert len(painter.items) > 1 and picture(painter.items) == picture([whole])


@pytest.mark.parametrize("turns", [0.01, 0.3, 0.5, 0.9, 1])
def test_a_timers_arc_covers_its_share_of_the_ring(turns):
    Stand()
    arc = shapes.arc(200, 4, turns, WHITE)
    share = pygame.surfarray.array_alpha(arc).sum() / 255 / (np.pi * 196 * 4)
    assert share == pytest.approx(turns, abs=0.02)
    assert arc.get_at((198, 100)).a == pytest.approx(255 * (turns > 0.25), abs=30)


def test_the_sprites_kept_stay_within_their_budget():
    Stand()
    for shade in range(250):
        shapes.slab(400, 300, 12, (shade, 0, 0), 0)
    kept = {*cache._kept.young.values(), *cache._kept.old.values()}
    assert sum(4 * sprite.width * sprite.height for sprite in kept) < 36e6


@pytest.mark.parametrize("size", [(1, 1), (90, 400), (400, 60), (360, 360), (5120, 1080)])
def test_no_window_is_too_odd_to_draw(size):
    for scene in ("keyboard", "lobby", "boggle-word", "boggle-results"):
        stand = scenes.SCENES[scene](scenes.CROWDS[5])
        stand.dress(size)
        assert stand.ui.items


def test_the_keyboard_does_not_hide_what_is_typed():
    stand = Stand(size=(640, 360))
    touch = Touch(stand)
    touch.press("Room code")
    touch.type("tiger")
    stand.wait(1000)
    assert stand.ui.written[-1].text == "Done" and stand.texts().count("TIGER") == 2
    audit(stand)


# Sound


def test_sounds_on_top_of_each_other_cannot_clip():
    speaker = MixerSpeaker()
    try:
        for name in ("win", "hit", "stone", "end", *sfx.NAMES[:-1]) * 2:
            speaker.play(name, 0, 1)
        sounds = [sound for index in range(CHANNELS) if (sound := pygame.Channel(index).get_sound())]
        peaks = [abs(pygame.sndarray.array(sound)).max() / 32768 * sound.get_volume() for sound in sounds]
    finally:
        pygame.mixer.quit()
    music = max(abs(piece).max() for piece in sfx.lobby_pieces(22_050)) / 32768
    assert len(peaks) > 1 and sum(peaks) + music < 1


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    stand = Stand(Party("Ann"), size=PHONE)
    stand.app.speaker = MixerSpeaker()
    stand.tap("Options")
    assert pygame.mixer.get_init() is None and stand.platform.sounds == ["tap"]
