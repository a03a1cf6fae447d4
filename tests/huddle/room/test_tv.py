"""A screen that everyone can see, with gamepads and no keyboard."""

from dataclasses import replace

import pygame
import pytest

from games import registry
from games.sketchit.secret import blanks
from huddle.input.intents import Button
from huddle.room import actions
from huddle.room.limits import COUNTDOWN_MS
from net.machine import Restored
from tests.games.scripts import scattergories
from tests.huddle.room.helpers import finish, from_device, second_seat
from tests.means import Mouse, Pad
from tests.party import Party
from tests.stand import CODE, Stand

SIZE = (1120, 630)


def television(*phones):
    party = Party("TV", *phones)
    stand = Stand(party, size=SIZE, tv=True)
    stand.platform.settings.name = ""
    stand.wait(600, step=300)
    return party, stand


def join(stand):
    pad = Pad(stand)
    pad.button(Button.MENU)
    stand.tick(2)
    return pad


def player(pad):
    return pad.stand.party.room.players[pad.hand.seat]


def test_it_starts_with_no_seat_and_shows_the_way_in():
    party, stand = television()
    assert not party.room.players and stand.sees(CODE) and stand.sees("press Start on a gamepad")
    assert stand.target("qr")
    party.seats = [party.join("Ann")]
    party.devices = {seat: party.devices[seat] for seat in party.seats}
    party.start("boggle")
    stand.wait(600)
    assert stand.sees(f"Join: {CODE}") and party.room.round.seats == tuple(party.seats)
    finish(party)
    stand.wait_for(lambda: stand.sees("Scan to join"))
    party.do(party.seats[0], actions.HideCode())
    stand.tick(2)
    assert stand.sees("Well played!") and not stand.sees("Scan to join")


@pytest.mark.parametrize("action", [actions.HideCode(), actions.Lock()], ids=str)
def test_latecomers_have_a_qr_code_during_play_while_the_room_is_open(action):
    party, stand = television("Ann")
    party.do(party.seats[1], actions.Start("go"))
    stand.wait(600)
    mouse = Mouse(stand)
    mouse.press("small qr")
    assert stand.sees("Scan to join")
    mouse.press("Close")
    party.do(party.seats[1], action)
    stand.tick(2)
    assert not mouse.can_press("small qr")


def test_eight_pads_join_by_start_and_can_be_told_apart():
    _, stand = television("Ann")
    pads = [join(stand) for _ in range(8)]
    players = stand.party.room.players.values()
    for trait in ("name", "face", "colour"):
        assert len({getattr(each, trait) for each in players}) == 9
    assert len({pad.hand.colour for pad in pads}) == 8 and not stand.app.room.dialogs.any_open


def test_a_pad_changes_its_own_name_and_nothing_that_is_saved():
    _, stand = television()
    first, second = join(stand), join(stand)
    before = player(first), player(second), replace(stand.platform.settings)
    for pad in (second, first):
        pad.button(Button.MENU)
        pad.press("Name and face")
        pad.fill(("field", "Your name"), "y")
        stand.tick(2)
    assert [player(first).name, player(second).name] == [each.name + "y" for each in before[:2]]
    assert stand.platform.settings == before[2]


def test_nobody_waits_for_an_unplugged_pad_and_it_gets_its_seat_back():
    party, stand = television()
    first, second = join(stand), join(stand)
    from_device(party, stand.link.device, actions.Rename("Zed", 7, 7), second.hand.seat)
    before = player(second)
    second.pad.unplug()
    stand.tick(3)
    assert not party.room.players[before.id].connected and player(first).connected
    first.press("Play")
    assert party.room.round.seats == (first.hand.seat,)
    second.pad.plug()
    stand.tick(3)
    assert player(second) == before


def test_a_pad_leaves_by_the_menu_and_comes_back_by_start():
    party, stand = television()
    first, second = join(stand), join(stand)
    second.button(Button.MENU)
    second.press("Name and face")
    second.press("Just watch")
    stand.tick(2)
    assert list(party.room.players) == [first.hand.seat]
    second.button(Button.MENU)
    assert len(party.room.players) == 2


def test_after_a_restart_pads_take_their_seats_back_behind_the_welcome():
    party = Party("Ann", "Phone")
    seats = party.seats[0], second_seat(party, party.seats[0], "Zed")
    party.start("tiles")
    party.happen(Restored())
    stand = Stand(party, size=SIZE, tv=True)
    stand.wait(300)
    assert not any(party.room.players[seat].connected for seat in seats)
    pads = join(stand), join(stand)
    assert [(player(pad).name, player(pad).connected) for pad in pads] == [("Ann", True), ("Zed", True)]
    pads[1].press("Continue")
    assert not party.view().paused


def test_each_pad_is_ready_for_itself_and_reacts_while_the_others_play_on():
    party, stand = television()
    first, second = join(stand), join(stand)
    first.button(Button.REACT)
    second.press(("card", "go"))
    second.press("Ready!")
    first.press("On fire")
    assert player(second).ready and not player(first).ready
    assert party.room.votes == {second.hand.seat: "go"} and party.room.reactions[0].seat == first.hand.seat
    second.button(Button.CONFIRM)
    stand.wait(COUNTDOWN_MS + 200, step=400)
    assert party.room.round.seats == (second.hand.seat,)


def test_one_pad_runs_the_room():
    party, stand = television("Troll", "Bo")
    pad = join(stand)

    def menu(*presses):
        pad.button(Button.MENU)
        for name in presses:
            pad.press(name)
        stand.tick(2)

    menu("Players", "Remove Troll", "Remove")
    menu("Unlock the room", "Hide the code")
    pad.button(Button.BACK)
    assert [p.name for p in party.room.players.values()] == ["Bo", player(pad).name]
    assert party.room.code_hidden and not party.room.locked
    party.do(party.seats[2], actions.Ready())
    pad.press("Ready!")
    pad.press("Start")
    menu("Pause")
    assert party.view().paused
    pad.press("Continue")
    menu("End the round", "End it")
    menu("Party night", "Closing podium")
    assert party.room.finale
    menu("Leave the room", "Leave")
    assert stand.app.room is None


def test_the_menu_switches_tv_mode_on_and_off():
    party = Party("Ann", "Bo")
    stand = Stand(party, size=SIZE)
    mouse = Mouse(stand)
    mouse.press("Menu")
    mouse.press("TV mode: off")
    stand.tick(2)
    assert stand.app.tv and stand.seat not in party.room.players and stand.room.moderates
    mouse.press("TV mode: on")
    stand.tick(2)
    assert not stand.app.tv and party.room.players[stand.seat].name == "Ann"


# For each game, the same moment with other secrets. Boggle, chess and Go have none.


def _other_word(state):
    word = "".join("z" if letter.isalpha() else letter for letter in state.turn.word or "") or None
    assert not word or blanks(word, ()) == blanks(state.turn.word, ())
    return replace(state, turn=replace(state.turn, word=word, choices=("emu", "yak", "gnu")))


def _other_sheets(state):
    sheets = {
        seat: tuple(answer and answer[0] + "q" * 9 for answer in sheet)
        for seat, sheet in state.sheets.items()
    }
    return replace(state, sheets=sheets)


OTHER_SECRETS = {
    "scattergories": _other_sheets,
    "sketchit": _other_word,
    "tiles": lambda s: replace(s, racks={seat: "Q" * len(r) for seat, r in s.racks.items()}, bag=s.bag[::-1]),
    "bluff": lambda s: replace(
        s, hands={seat: (2,) * len(hand) for seat, hand in s.hands.items()}, face_down=s.face_down and 2
    ),
}
MOMENTS = [
    *((key, None, 9 if key == "scattergories" else 3) for key in registry.KEYS),
    ("sketchit", None, 0),
    ("bluff", None, 0),
    ("scattergories", scattergories.CATEGORIES, 6),
]


def _picture(key, options, steps, pads, tv, swap):
    """All that a screen gives out: its pixels, and what a screen reader is told."""
    party = Party("Ann", "Bo", "Cy")
    if pads == 2:
        second_seat(party, party.seats[0], "Di")
    elif not pads:
        party.seats.append(party.join("TV"))
        party.do(party.seats[-1], actions.Leave())
        device = party.devices.pop(party.seats[-1])
    party.start(key, options)
    party.play(steps)
    if not pads:
        party.devices[party.seats[-1]] = device
        party.do(party.seats[-1], actions.Join("TV"))
    stand = Stand(party, 0 if pads else -1, SIZE, tv=tv, reduced_motion=True)
    stand.frozen = True
    if swap:
        live = party.room.round
        party.room = replace(party.room, round=replace(live, state=OTHER_SECRETS[key](live.state)))
        assert party.room.round != live
    hands = [join(stand) for _ in range(pads * tv)]
    stand.wait(9000, step=1500)
    assert stand.app.room.play and len(stand.texts()) > 3
    for pad in hands:
        pad.pad.unplug()
    labels = [target.label for target in stand.ui.targets]
    return hash(pygame.image.tobytes(stand.platform.surface, "RGB")), labels, stand.platform.announced


@pytest.mark.parametrize("pads", [0, 1, 2])
@pytest.mark.parametrize(("key", "options", "steps"), MOMENTS, ids=str)
def test_the_picture_does_not_depend_on_any_secret(key, options, steps, pads):
    picture = _picture(key, options, steps, pads, tv=True, swap=False)
    if key in OTHER_SECRETS:
        assert picture == _picture(key, options, steps, pads, tv=True, swap=True)


@pytest.mark.parametrize(("key", "options", "steps"), [m for m in MOMENTS if m[0] in OTHER_SECRETS], ids=str)
def test_a_players_own_screen_does(key, options, steps):
    one, other = (_picture(key, options, steps, 1, tv=False, swap=swap) for swap in (False, True))
    assert one[0] != other[0]


@pytest.mark.parametrize("key", [key for key in registry.KEYS if key not in OTHER_SECRETS])
def test_the_other_games_have_no_secrets(key):
    party = Party("Ann", "Bo")
    party.start(key)
    for seed in range(10):
        party.play(1, seed)
        assert party.view(party.seats[0]).game == party.view(party.seats[1]).game == party.view().game
    finish(party)
