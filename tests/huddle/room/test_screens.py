"""The room's screens, from the lobby to the closing podium, by real events."""

import pytest

from games import registry
from huddle.input.intents import Button
from huddle.room import actions, limits
from huddle.screens.room.lobby import GO
from huddle.screens.room.reactions import FLOAT_MS, MOST_FLOATING
from net.link import Merged, Status, TurnedAway
from net.machine import Arrived, Rejection, Restored
from tests.huddle.room.helpers import device, drop, finish, from_device, win_boggle
from tests.means import MEANS, Keys, Mouse, Pad, Touch
from tests.party import Party
from tests.stand import CODE, Stand

WIDE, UPRIGHT, SIDEWAYS = (1120, 630), (390, 844), (844, 390)
every_means = pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
every_form = pytest.mark.parametrize("size", [WIDE, UPRIGHT, SIDEWAYS], ids=str)


def seen_by(party, index=0, kind=Mouse, size=None, **settings):
    stand = Stand(party, index, size or (UPRIGHT if kind is Touch else WIDE), **settings)
    stand.wait(600, step=300)
    means = kind(stand)
    press = means.press
    means.press = lambda name: (press(name), stand.tick(2))  # time for the room to answer
    return stand, means


def step_up(means, label):
    if means.points:
        box = means.stand.find(("picker", label))
        means.line((box.right - 20.0, float(box.cy)))
    else:
        means.press(("picker", label))


def menu(means, *presses):
    means.shortcut(Button.MENU, "Menu")
    for name in presses:
        means.press(name)
    means.stand.tick(2)


def hears(stand, notice):
    stand.link._notices.append(notice)
    stand.tick(2)


def at_results(stand):
    stand.wait_for(lambda: stand.sees("Other games"))
    stand.wait(1200, step=400)


@every_form
def test_the_lobby_has_the_code_the_players_and_each_games_description(size):
    stand, mouse = seen_by(Party("Ann", "Bo"), size=size)
    assert all(map(stand.sees, (CODE, "Online", "Ann", "Bo")))
    for key in registry.KEYS:
        mouse.press(("card", key))
        assert stand.party.room.choice == key and stand.sees(registry.game(key).blurb)


@every_means
def test_the_how_to_is_one_press_away_in_the_lobby_and_in_play(kind):
    party = Party("Ann", "Bo")
    stand, means = seen_by(party, kind=kind)
    for key in ("boggle", "go"):
        means.shortcut(Button.HELP, "How to play")
        assert all(map(stand.sees, registry.game(key).how_to))
        party.start("go") if key == "boggle" else means.press("Got it")
        stand.wait(300)
        assert not stand.sees("How to play " + registry.game(key).title)


@every_means
def test_options_bots_and_the_lineup_reach_the_deal(kind):
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    stand, means = seen_by(party, kind=kind)
    means.press("Add a bot")
    means.press("Hard")
    means.press(("card", "chess"))
    assert stand.sees("Ann v Bo")
    means.shortcut(Button.ACTION, "Options")
    for name in ("Clock", *["Moves first"] * 3, *["Against"] * 2):
        step_up(means, name)
    means.press("Done")
    assert stand.sees("Cy v Bo") and party.room.players["bot-1"].bot == "hard"
    for seat in (bo, cy):
        party.do(seat, actions.Ready())
    means.press("Ready!")
    means.press("Start")
    assert party.room.round.seats == (cy, bo) and party.view().game.options.seconds == 180
    assert party.room.players[ann].ready


def test_the_countdown_names_who_is_late_and_lets_them_in():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, _ = party.seats
    stand, mouse = seen_by(party, 1)
    party.do(ann, actions.Start("bluff"))
    stand.wait(2100)
    assert stand.sees("Last call for Bo and 1 more") and stand.sees("I'm in (4)")
    assert stand.platform.sounds.count("tick") == 3
    mouse.press(GO)
    assert stand.sees("Last call for Cy") and stand.sees("Starting (4)")
    stand.wait(4000)
    assert party.room.round.seats == (ann, bo) and "Bluff War has started" in stand.platform.announced


@every_means
def test_someone_left_out_watches_and_can_join_in(kind):
    party = Party("Ann", "Bo")
    stand, means = seen_by(party, 1, kind)
    party.do(party.seats[0], actions.Start())
    stand.wait(limits.COUNTDOWN_MS + 500, step=500)
    assert stand.sees("Join in") and party.seats[1] not in party.room.round.seats
    means.press("Join in") if means.points else menu(means, "Join in")
    assert party.seats[1] in party.room.round.seats and not stand.sees("Join in")


@every_means
def test_chat(kind):
    party = Party("Ann", "Bo")
    stand, means = seen_by(party, kind=kind)
    party.do(party.seats[1], actions.Chat("<b>hi</b> {who}"))
    stand.wait(200)
    assert stand.sees("Bo: <b>hi</b> {who}") and "chat" in stand.platform.sounds
    means.shortcut(Button.CHAT, "Chat")
    means.fill(stand.app.room.dialogs.chat.field.key, "yo")
    assert [line.text for line in party.room.chat] == ["<b>hi</b> {who}", "yo"]


def test_a_refused_chat_line_says_why_and_is_not_lost():
    party = Party("Ann", "Bo")
    party.start("sketchit")
    party.do(party.seats[0], {"type": "sketchPick", "index": 0})
    stand, keys = seen_by(party, kind=Keys)
    keys.button(Button.CHAT)
    keys.type(word := stand.room.game.word)
    keys.submit()
    assert stand.sees("That would give the word away") and not party.room.chat
    assert stand.app.room.dialogs.chat.field.text == word


@every_means
def test_a_pause_hides_the_board_until_anyone_continues(kind):
    party = Party("Ann", "Bo")
    party.start("boggle")
    stand, means = seen_by(party, kind=kind)
    face = stand.room.game.board[0][0]
    assert face in stand.texts()
    menu(means, "Pause")
    assert stand.sees("Paused") and face not in stand.texts()
    stand, means = seen_by(party, 1)
    menu(means)
    assert not (means.can_press("End the round") or means.can_press("Lock the room"))
    means.press("Close")
    stand.tick()
    means.press("Continue")
    stand.wait(1000, step=250)
    assert face in stand.texts() and not party.view().paused


@every_means
def test_a_player_who_has_gone_can_be_skipped(kind):
    party = Party("Ann", "Bo")
    party.start("go")
    stand, means = seen_by(party, 1, kind)
    drop(party, party.seats[0])
    stand.wait(limits.GRACE_AWAY_MS - 1000, step=1000)
    assert not means.can_press("offer")
    stand.wait(1100)
    means.press("offer") if means.points else menu(means, "Waiting for Ann")
    means.press("Skip this turn")
    stand.tick(2)
    assert party.view().game.turn == party.seats[1] and not stand.app.room.dialogs.any_open


def test_only_remedies_that_work_are_offered_and_a_stand_in_really_plays():
    party = Party("Ann", "Bo")
    party.start("chess", {})
    party.do(party.seats[0], {"type": "chessMove", "from": "e2", "to": "e4"})
    party.wait(limits.GRACE_IDLE_MS)
    stand, mouse = seen_by(party)
    mouse.press("offer")
    assert not mouse.can_press("Skip this turn")
    mouse.press("Let a bot play for them")
    stand.wait_for(lambda: len(party.view().game.moves) == 2, step=500)


@every_form
def test_results_name_the_winner_the_reason_and_the_nights_standing(size):
    party = Party("Ann", "Bo", "Cy", "Di")
    win_boggle(party, *party.seats[1:])
    stand, mouse = seen_by(party, size=size)
    at_results(stand)
    assert stand.sees("Bo wins!") and stand.sees("Ended early · you came 4th")
    assert stand.platform.announced.count("Bo wins! Ended early") == 1
    if size != WIDE:
        mouse.press("Tonight")
        stand.wait(300)
    assert all(map(stand.sees, ("1 gold", "1 silver", "1 bronze")))


@pytest.mark.parametrize("key", registry.KEYS)
def test_play_again_after_each_game(key):
    party = Party("Ann", "Bo")
    party.start(key)
    stand, mouse = seen_by(party, 1)
    first = stand.app.room.play
    finish(party)
    at_results(stand)
    assert stand.sees("It's a draw!")
    party.do(party.seats[0], actions.Ready())
    mouse.press("Play again")
    mouse.press("Start")
    stand.tick(2)
    assert party.room.round.seats == tuple(party.seats[::-1]) and party.room.round.game == key
    assert stand.app.room.play not in (None, first)


@every_means
def test_moderation(kind):
    party = Party("Ann", "Bo")
    party.happen(Arrived(device(7)))
    stand, means = seen_by(party, kind=kind)
    menu(means, "Hide the code", "Lock the room")
    assert party.room.locked and party.room.code_hidden
    means.press("Unlock the room")
    means.press("Players")
    means.press("Remove watcher 1")
    means.press("Cancel")
    assert not party.room.banned
    means.press("Remove watcher 1")
    means.press("Remove")
    menu(means, "Players", "Remove Bo")
    assert stand.sees("Remove Bo?")
    means.press("Remove")
    assert party.room.banned == (device(7), party.devices[party.seats[1]]) and party.room.locked


@every_form
def test_a_hidden_code_is_nowhere_on_any_screen(size):
    party = Party("Ann", "Bo")
    party.do(party.seats[0], actions.HideCode())
    stand, mouse = seen_by(party, 1, size=size)
    for step in (
        lambda: None,
        lambda: party.start("go"),
        lambda: finish(party),
        lambda: menu(mouse, "Invite friends"),
    ):
        step()
        stand.wait(1500, step=500)
        assert not stand.sees("TIGER") and "qr" not in [target.key for target in stand.ui.targets]
    assert stand.sees("Code hidden")


def test_a_duels_podium_counts_wins_and_not_points():
    party = Party("Ann", "Bo")
    for _ in range(2):
        party.start("go")
        party.do(party.seats[0], {"type": "goResign"})
    stand, _ = seen_by(party)
    at_results(stand)
    assert "2 wins" in stand.texts() and "0 pts" not in stand.texts()


def test_someone_removed_is_told_and_goes_home():
    stand, _ = seen_by(Party("Ann", "Bo"), 1)
    hears(stand, TurnedAway(Rejection("removed", "You were removed from this room")))
    assert stand.app.room is None and stand.sees("You were removed from this room")


@every_means
def test_name_face_and_colour_then_watching_and_sitting_down_again(kind):
    party = Party("Ann", "Bo")
    stand, means = seen_by(party, kind=kind)
    menu(means, "Name and face", "Next face")
    step_up(means, "Colour")
    means.fill(("field", "Your name"), "ie")
    stand.tick(2)
    ann = party.room.players[stand.seat]
    assert sorted(ann.name) == sorted("Annie") and (ann.face, ann.colour) == (1, 1)
    assert (stand.platform.settings.name, stand.platform.settings.face) == (ann.name, 1)
    menu(means, "Name and face", "Just watch")
    assert stand.seat not in party.room.players
    menu(means, *["Take a seat"] * (kind is not Pad))
    assert party.room.players[stand.seat].name == ann.name


def test_leaving_asks_first():
    party = Party("Ann", "Bo")
    stand, mouse = seen_by(party, 1)
    menu(mouse, "Leave the room", "Cancel")
    assert stand.app.room
    mouse.press("Leave the room")
    mouse.press("Leave")
    assert stand.app.room is None and stand.seat not in party.room.players


@pytest.mark.parametrize("size", [WIDE, UPRIGHT], ids=str)
@pytest.mark.parametrize("playing", [False, True])
def test_the_status_is_honest_for_as_long_as_it_lasts(size, playing):
    party = Party("Ann", "Bo")
    if playing:
        party.start("go")
    stand, _ = seen_by(party, size=size)
    for phase, words in (("reconnecting", "Reconnecting…"), ("offline", "You are offline")):
        hears(stand, Status(phase))
        stand.wait(8000, step=2000)
        assert words in stand.texts()
    hears(stand, Status("connected", online=True))
    assert stand.sees("Connected again") and not stand.sees("offline")
    hears(stand, Merged(undone=True))
    assert stand.sees("were undone")


@every_means
def test_a_restored_room_waits_for_continue(kind):
    party = Party("Ann", "Bo")
    party.start("boggle")
    party.happen(Restored())
    drop(party, party.seats[1])
    stand, means = seen_by(party, kind=kind)
    stand.wait(60_000, step=20_000)
    assert stand.sees("Welcome back") and stand.sees("away") and stand.room.clock(party.now) == 0
    means.press("Continue")
    stand.wait(1000)
    assert not stand.sees("Welcome back") and stand.room.clock(party.now) >= 1000


def test_a_card_pressed_against_the_majority_is_a_vote_only():
    party = Party("Ann", "Bo", "Cy")
    for seat in party.seats[1:]:
        party.do(seat, actions.Vote("go"))
    stand, mouse = seen_by(party)
    mouse.press(("card", "chess"))
    assert party.room.votes[stand.seat] == "chess" and stand.sees(registry.game("go").blurb)


@every_means
def test_a_playlist_leads_through_its_games_to_the_closing_podium(kind):
    party = Party("Ann")
    stand, means = seen_by(party, kind=kind)
    means.press("Party night")
    for key in ("go", "chess", "boggle", "chess"):
        means.press(("listed", key))
    assert not means.can_press("Closing podium")
    means.press("Done")
    means.press("Play")
    for game, onward in (("go", "Next: Boggle"), ("boggle", "Closing podium")):
        assert party.room.round.game == game
        party.play(12 * (game == "boggle"))
        finish(party)
        at_results(stand)
        means.press(onward)
    stand.wait(3000, step=500)
    assert stand.sees("What a night!") and stand.sees("2 rounds played")
    if kind is Touch:
        means.press("Awards")
        stand.wait(1500, step=300)
    assert all(stand.sees(feat.title) and stand.sees(feat.story) for feat in party.view().awards)
    assert stand.sees("Word hunter") and "Word hunter: Ann" in " ".join(stand.platform.announced)
    means.press("New night")
    means.press("Start")
    stand.tick(2)
    assert means.can_press("Play") and not party.room.rounds_played


def test_a_surprise_playlist_has_a_place_for_everyone():
    party = Party(*"ABCDEFGHI")
    _, mouse = seen_by(party)
    mouse.press("Party night")
    mouse.press("Surprise us")
    assert sorted(party.room.playlist) == ["boggle", "scattergories", "sketchit", "tiles"]
    mouse.press("Clear")
    assert not party.room.playlist


@every_means
def test_reactions_in_the_lobby_in_play_and_on_the_results(kind):
    party = Party("Ann", "Bo")
    stand, means = seen_by(party, kind=kind)
    for step, label in (
        (lambda: None, "Ha ha"),
        (lambda: party.start("boggle"), "Wow"),
        (lambda: finish(party), "Hooray"),
    ):
        step()
        stand.wait(FLOAT_MS + 600, step=600)
        means.shortcut(Button.REACT, "React")
        means.press(label)
        stand.tick(2)
        assert [each.reaction for each in stand.app.room.reactions.floating] == [party.room.reactions[-1]]
    assert [reaction.emoji for reaction in party.room.reactions] == ["laugh", "wow", "party"]


def test_a_reaction_rises_on_every_screen_once_and_a_latecomer_sees_no_old_ones():
    party = Party("Ann", "Bo")
    party.do(party.seats[0], actions.React("cry"))
    stand, _ = seen_by(party, 1)
    before = set(stand.ui.items)
    assert not stand.app.room.reactions.floating
    party.happen(Arrived(device(5)))
    from_device(party, device(5), actions.React("fire"))
    heights = []
    for _ in range(3):
        stand.wait(400)
        (new,) = set(stand.ui.items) - before
        heights.append(new[1][1])
    assert heights[0] > heights[1] > heights[2]
    stand.wait(FLOAT_MS)
    assert set(stand.ui.items) == before


def test_mashing_a_reaction_is_limited_without_scolding():
    party = Party("Ann", "Bo")
    stand, mouse = seen_by(party)
    stand.frozen = True
    mouse.press("React")
    for _ in range(20):
        mouse.press("Love it")
    assert party.room.cheers[stand.seat] == 12 and "fail" not in stand.platform.sounds
    for _ in range(10):
        party.do(party.seats[1], actions.React("wow"))
    stand.tick()
    assert len(stand.app.room.reactions.floating) == MOST_FLOATING


@pytest.mark.parametrize(("code", "warned"), [(CODE, False), ("party 2027", True)])
def test_the_lobby_says_when_strangers_could_guess_the_code(code, warned):
    stand, _ = seen_by(Party("Ann"))
    stand.app.room.code = code
    stand.wait(600, step=300)
    stand.click("Options")
    assert stand.sees("Strangers could guess") == warned


def test_the_results_say_why_a_step_won_no_medal_and_which_game_would_start():
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    win_boggle(party, ann, bo)
    stand, mouse = seen_by(party)
    at_results(stand)
    assert stand.sees("Beat someone for a medal")
    party.do(bo, actions.Vote("go"))
    stand.tick(2)
    mouse.press("Next: Go")
    assert stand.sees("Start Go")


def test_a_bots_level_gives_way_where_it_would_be_cut():
    party = Party("Ann", "Bo", "Cy", "Di")
    party.do(party.seats[0], actions.AddBot())
    assert seen_by(party)[0].sees("medium bot")
    assert "bot" in [line.whole for line in seen_by(party, size=UPRIGHT)[0].ui.written]
