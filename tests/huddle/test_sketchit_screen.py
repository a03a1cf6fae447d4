import gc
import io
import math
import weakref
from itertools import combinations

import pygame
import pytest

from games.sketchit.canvas import Draw
from games.sketchit.state import Guess, Pick
from huddle.input.intents import Button
from huddle.room.actions import Choose, EndRound, Join, Pause, Resume
from huddle.screens.sketchit.paper import INKS, Paper
from huddle.ui.theme import INK, WHITE
from net.machine import Arrived, Departed
from net.schema import dumps
from tests.audit import LONG_NAMES, audit
from tests.games.hands.sketchit import on_canvas, scribble
from tests.games.studio import guessing_pads
from tests.means import MEANS, Keys, Mouse, Pad
from tests.party import Party
from tests.sofa import sofa, take_up
from tests.stand import Stand

SIZE = (390, 844)
OPTIONS = {"words": ["ice cream"], "turns": 1}
PACKET_OVERHEAD = 250  # bytes round an intent: its envelope, the seal, and the relay's and WebSocket's frames
every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)


def drawing(names=("Ann", "Bo", "Cy"), **options):
    """The first is drawing an ice cream."""
    party = Party(*names)
    party.start("sketchit", OPTIONS | options)
    party.do(party.seats[0], Pick(0))
    return party


def look(party, index=0, size=SIZE):
    stand = Stand(party, index, size)
    stand.wait(400)
    return stand


def ink_at(stand, x, y):
    return tuple(stand.platform.surface.get_at([round(n * stand.ui.scale) for n in on_canvas(stand, x, y)]))[
        :3
    ]


def finger(stand, kind, x, y):
    (px, py), box = on_canvas(stand, x, y), stand.ui.box
    return pygame.Event(kind, x=px / box.w, y=py / box.h, finger_id=1, pressure=0.8)


def paper(stand):
    """The sheet, once all its ink has arrived."""
    stand.tick(20)
    sheet = max((what for what, *_ in stand.ui.items if is_paper(what)), key=lambda what: what.width)
    return pygame.image.tobytes(sheet, "RGB")


def is_paper(what):
    return isinstance(what, pygame.Surface) and not what.get_flags() & pygame.SRCALPHA


def test_ink_reaches_the_finger_in_the_same_frame_however_slow_the_host():
    stand = look(drawing())
    stand.link.held = True
    stand.tick(events=[finger(stand, pygame.FINGERDOWN, 200, 500)])
    assert ink_at(stand, 200, 500) == INK
    for x in range(230, 800, 30):
        assert ink_at(stand, x - 4, 500) == WHITE
        stand.tick(events=[finger(stand, pygame.FINGERMOTION, x - back, 500) for back in (20, 10, 0)])
        assert ink_at(stand, x - 4, 500) != WHITE
    assert not stand.party.view().game.strokes


def test_the_screen_and_its_papers_go_with_the_round_without_waiting_for_a_collection():
    stand = look(drawing())
    screen = weakref.ref(stand.app.room.play)
    gc.disable()
    try:
        stand.party.do(stand.seat, EndRound())
        stand.party.do(stand.seat, Choose("chess"))
        stand.tick(3)
        assert screen() is None
    finally:
        gc.enable()


def test_others_see_a_stroke_while_it_is_being_drawn():
    stand = look(drawing())
    stand.tick(events=[finger(stand, pygame.FINGERDOWN, 100, 500)])
    for frame in range(1, 40):
        stand.tick(events=[finger(stand, pygame.FINGERMOTION, 100 + 10 * frame, 500)])
        (seen,) = stand.party.view(stand.party.seats[1]).game.strokes
        assert seen.pts[-1][0] >= 100 + 10 * (frame - 6)


@pytest.mark.parametrize(
    ("frames_down", "frames_up"), [(180, 0), (6, 2), (2, 3)], ids=["line", "dashes", "dots"]
)
def test_frantic_drawing_with_a_stylus_sends_at_most_ten_kilobytes_a_second(frames_down, frames_up):
    stand = look(drawing())
    before, start = len(stand.party.log), stand.now
    while stand.now - start < 3000:
        for frame in range(frames_down):
            kind = pygame.FINGERMOTION if frame else pygame.FINGERDOWN
            times = [stand.now + 4 * n for n in range(4 if frame else 1)]
            path = [(500 + 400 * math.sin(t / 60), 500 + 400 * math.sin(t / 85)) for t in times]
            events = [finger(stand, kind, *point) for point in path]
            lift = [finger(stand, pygame.FINGERUP, *path[-1])] * (frame == frames_down - 1)
            stand.tick(events=events + lift)
        stand.tick(frames_up)
    sent = [len(dumps(event.body)) + PACKET_OVERHEAD for event, _ in stand.party.log[before:]]
    assert len(sent) > 30 and sum(sent) / (stand.now - start) <= 10


@every_means
def test_a_line_is_drawn_and_undone(kind):
    stand = look(drawing())
    means = take_up(kind, stand)
    scribble(stand, means)
    stand.tick(2)
    assert ink_at(stand, 560, 500) == INK
    means.shortcut(Button.BACK if kind is Pad else Button.ERASE, "Undo")
    assert ink_at(stand, 560, 500) == WHITE


def test_held_arrows_draw_a_diagonal_and_space_keeps_the_pen_down():
    stand = look(drawing())
    stand.type(" ")
    stand.tick(events=[pygame.Event(pygame.KEYDOWN, key=key, mod=0) for key in (pygame.K_LEFT, pygame.K_UP)])
    stand.tick(50)
    stand.tick(events=[pygame.Event(pygame.KEYUP, key=key, mod=0) for key in (pygame.K_LEFT, pygame.K_UP)])
    stand.type(" ")
    stand.key("DOWN")
    (stroke,) = stand.room.game.strokes
    x, y = stroke.pts[-1]
    assert x < 370 and abs(x - y) < 20


def test_a_fresh_press_at_the_edge_takes_the_keyboard_to_the_tools():
    stand = look(drawing())
    stand.send(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0)
    stand.wait(2500, step=50)
    stand.key("DOWN")  # a repeat, and the release
    assert stand.ui.focused(stand.ui.hands[0]).label == "Canvas"
    Keys(stand).step("down")
    assert stand.ui.focused(stand.ui.hands[0]).label in INKS


def test_a_lightly_held_stick_keeps_the_cursor_moving():
    stand = look(drawing())
    pad = take_up(Pad, stand)
    pad.stick(0, 0.4)
    stand.tick(60)
    pad.stick(0, 0)
    pad.button(Button.CONFIRM)
    ((x, y),) = stand.room.game.strokes[0].pts
    assert x == 500 and 580 < y < 630


def test_the_canvas_is_the_same_everywhere_after_each_step_and_for_a_late_joiner():
    party = drawing()
    artist, guesser = look(party), look(party, 1)
    sheets = []
    for step in (100, 300, "Undo", "Clear", 700):
        if isinstance(step, str):
            artist.click(step)
        else:
            artist.drag(*(on_canvas(artist, step + 8 * n, 500 + 200 * math.sin(n / 4)) for n in range(24)))
        party.seats.append(party.join(f"Late {len(sheets)}"))
        sheets.append(paper(artist))
        assert sheets[-1] == paper(guesser) == paper(look(party, -1))
    assert sheets[2] == sheets[0] and len(set(sheets)) == 4


@every_means
def test_a_right_guess_scores_and_is_never_shown(kind):
    party = drawing()
    guesser, other = look(party, 1), look(party, 2)
    assert guesser.sees("(3, 5 letters)")
    kind(guesser).fill("Your guess: ", "icecream")
    other.wait(300)
    assert guesser.sees("You got it!") and guesser.sees("ICE CREAM") and other.sees("Bo got it!")
    assert "cream" not in " ".join(other.texts() + other.platform.announced).lower()
    Keys(other).fill("Your guess: ", " Ice-Cream ")
    assert other.sees("Everyone got it!")


def test_a_near_miss_is_told_to_its_guesser_alone():
    party = drawing()
    guesser, other = look(party, 1), look(party, 2)
    for guess in ("ice creem", "cone"):
        Mouse(guesser).fill("Your guess: ", guess)
    other.wait(300)
    assert guesser.sees("So close!") and other.sees("cone") and not other.sees("creem")


def test_a_guess_that_the_host_refuses_is_given_back():
    stand = look(drawing(), 1)
    stand.link.held = True
    Mouse(stand).fill("Your guess: ", "cone")
    stand.party.do(stand.party.seats[0], Pause())
    stand.link.release()
    stand.party.do(stand.party.seats[0], Resume())
    stand.tick(2)
    assert Mouse(stand).can_press("Your guess: cone")


def test_the_screen_says_so_while_every_guesser_is_gone():
    party = drawing(("Ann", "Bo"))
    stand, device = look(party), party.devices[party.seats[1]]
    party.happen(Departed(device))
    stand.wait(200_000, step=20_000)
    assert stand.sees("Paused until a guesser is back") and stand.sees("1:30")
    party.happen(Arrived(device))
    party.do(party.seats[1], Join("Bo"))
    stand.wait(2000)
    assert not stand.sees("Paused") and stand.sees("1:28")


def test_an_unsolved_last_word_is_shown_before_the_scores():
    stand = look(drawing(seconds=5), 1)
    stand.wait_for(lambda: stand.sees("The word was ICE CREAM"))
    stand.wait(3000, step=500)
    assert stand.room.phase == "playing" and stand.sees("Nobody got it")


def test_a_shared_screen_shows_words_only_while_the_drawer_looks():
    stand, (drawer, first, second) = sofa(3, "sketchit", OPTIONS)
    for picked in (False, True):
        with first.peeking():
            assert stand.sees("look away") and not stand.sees("ICE CREAM")
        with drawer.peeking():
            assert stand.sees("ICE CREAM")
            if not picked:
                drawer.press(("choice", 0))
    for pad in (first, second):
        pad.button(Button.CONFIRM)
    first.type("ice cream")
    second.type("cone")
    scribble(stand, drawer)
    sheet = stand.find("Canvas")
    keys = [target.box for target in stand.ui.targets if target.layer != "screen" and target.label]
    assert keys and not any(sheet.overlap(key).w and sheet.overlap(key).h for key in keys)
    assert "cream" not in " ".join(stand.texts()).lower()
    first.submit()
    second.submit()
    assert stand.room.points[first.hand.seat] > 0 and len(stand.room.game.strokes) == 1
    assert stand.sees("cone") and "cream" not in " ".join(stand.texts() + stand.platform.announced).lower()


def test_the_gallery_replays_and_saves_the_drawings_of_the_night():
    party = Party("Ann", "Bo")
    stand = look(party, size=(1120, 630))
    lines = [Draw(0, color, 30, tuple((100 + 4 * n, 500) for n in range(200))) for color in (1, 5)]
    for line in lines:
        party.start("sketchit", OPTIONS)
        drawer, guesser = sorted(party.seats, key=lambda seat: seat != party.view().game.drawer)
        for seat, action in ((drawer, Pick(0)), (drawer, line), (guesser, Guess("ice cream"))):
            party.do(seat, action)
        stand.wait(9000, step=1000)
    assert stand.sees("2/2")
    stand.click("Previous drawing")
    stand.wait(3000, step=500)
    whole = paper(stand)
    stand.click("Replay")
    assert paper(stand) != whole
    stand.click("Save as PNG")
    stand.wait_for(lambda: stand.platform.saved)
    saved, expected = pygame.image.load(io.BytesIO(stand.platform.saved["sketchit-1.png"])), Paper(1000)
    expected.show((lines[0],))
    assert saved.get_at((500, 500))[:3] == INKS["Red"]
    assert pygame.image.tobytes(saved, "RGB") == pygame.image.tobytes(expected.surface, "RGB")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (844, 390), (1280, 720)])
@pytest.mark.parametrize("word", ["ice cream", "the Great Wall of China seen from space"])
def test_drawing_and_guessing_are_laid_out_well(size, word):
    party = drawing(LONG_NAMES, words=[word])
    for seat, guess in zip(party.seats[2:], (word, "cone", word[:-1]), strict=False):
        party.do(seat, Guess(guess))
    for index in (0, 1, 2):
        stand = Stand(party, index, size, dark=False, large_text=True)
        stand.wait(600, step=200)
        audit(stand, may_cut=[word])


@pytest.mark.parametrize("count", [3, 8])
def test_a_sofa_full_of_guessers_is_laid_out_well(count):
    stand, (drawer, *_) = sofa(count, "sketchit", OPTIONS)
    stand.party.do(drawer.hand.seat, Pick(0))
    stand.wait(600)
    audit(stand)


@pytest.mark.parametrize("count", [1, 2, 4, 6])
def test_gamepads_keyboards_leave_the_drawing_and_each_other_clear(count):
    stand = guessing_pads(("Ann",), count)
    for size in (360, 640), (390, 844), (640, 360), (844, 390), (1120, 630):
        stand.frozen = True
        stand.dress(size)
        ui, paper = stand.ui, stand.app.room.play._easel._paper.surface
        (canvas,) = (pygame.Rect(area) for what, area, *_ in ui.items if what is paper)
        keyboards = [pygame.Rect(ui.area(t.box)) for t in ui.targets if t.key[0] == "on keyboard"]
        assert len(keyboards) == count and canvas.w >= 130
        assert all(map(stand.platform.surface.get_rect().contains, keyboards))
        assert not any(a.colliderect(b) for a, b in combinations([canvas, *keyboards], 2))
        assert count > 4 or not [text for text in stand.texts() if text in ("…", "S…", "Sp…")]
