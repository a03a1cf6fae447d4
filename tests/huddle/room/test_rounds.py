"""What holds in every game: readiness, latecomers, drops, stalls, results, rotation and pauses."""

import pytest

from games import registry
from games.game import LEVELS, Refusal
from huddle.room import actions
from huddle.room.limits import COUNTDOWN_MS, GRACE_AWAY_MS, GRACE_IDLE_MS, MAX_SEATS
from huddle.room.machine import HANDLERS, intent, to_json
from net.machine import Acted, Restored
from tests.games.scripts import script
from tests.huddle.room.helpers import come_back, drop, finish, refused, win_boggle, words_on_the_board
from tests.party import Party

every_game = pytest.mark.parametrize("key", registry.KEYS)
TURN_BASED = ("chess", "go", "tiles", "bluff")
UNHURRIED = {"chess": {}, "go": {}, "tiles": {}, "bluff": {"seconds": 3600}}


def unhurried(key, *names):
    party = Party(*names)
    party.start(key, UNHURRIED.get(key, {"seconds": 3600}))
    return party


@every_game
def test_the_picker_has_what_it_needs(key):
    rules = registry.game(key)
    assert rules.key == key and rules.blurb and rules.settings and all(rules.how_to)
    assert not {action.type for action in rules.actions} & {action.type for action in HANDLERS}
    party = Party("Ann")
    for setting in rules.settings:
        for value, _ in getattr(setting, "values", ()):
            party.do(party.seats[0], actions.Choose(key, {setting.field: value}))
            assert getattr(party.view().options, setting.field) == value


@every_game
def test_it_can_be_played_alone_to_a_result(key):
    party = Party("Ann")
    party.start(key)
    assert len(party.room.round.seats) == registry.game(key).min_seats
    party.play()
    assert party.room.phase == "results" and party.room.round.result.reason


@every_game
def test_bots_of_each_level_are_dealt_in_where_they_can_play(key):
    party, rules = Party("Ann"), registry.game(key)
    for level in LEVELS:
        party.do(party.seats[0], actions.AddBot(level))
    party.start(key)
    levels = [party.room.players[seat].bot for seat in party.room.round.seats]
    assert levels == [None, *LEVELS][: rules.max_seats if rules.has_bots else 1]


def test_people_get_places_before_bots():
    party = Party("Ann")
    party.do(party.seats[0], actions.AddBot())
    bo = party.join("Bo")
    party.start("chess")
    assert party.room.round.seats == (party.seats[0], bo)


def test_a_start_with_some_not_ready_counts_down_and_they_watch():
    party = Party("Ann", "Bo", "Cy")
    ann, bo, cy = party.seats
    party.do(cy, actions.Ready())
    party.do(bo, actions.Start("bluff"))
    party.wait(COUNTDOWN_MS - 1)
    party.do(cy, actions.Start())  # asking again does not put it off
    assert party.room.phase == "lobby"
    party.wait(1)
    assert party.room.round.seats == (bo, cy)
    assert refused(party, ann, {"type": "believe"}) == "spectator"
    assert party.view(ann).game.hand == ()


@pytest.mark.parametrize("last", ["is ready", "drops", "steps away"])
def test_the_countdown_ends_once_there_is_nobody_to_wait_for(last):
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.do(ann, actions.Start())
    if last == "drops":
        drop(party, bo)
    else:
        party.do(bo, actions.Ready() if last == "is ready" else actions.StepAway())
    assert party.room.round.seats == ((ann, bo) if last == "is ready" else (ann,))


def test_choosing_another_game_stops_the_countdown():
    party = Party("Ann", "Bo")
    party.do(party.seats[0], actions.Start())
    party.do(party.seats[1], actions.Choose("go"))
    party.wait(2 * COUNTDOWN_MS)
    assert party.room.phase == "lobby"


def test_a_deal_that_cannot_happen_says_why_and_stalls_nothing():
    party = Party(*(f"P{n}" for n in range(MAX_SEATS)))
    party.do(party.seats[0], actions.Start("bluff"))  # alone, with no seat for the bot that it needs
    party.wait(COUNTDOWN_MS)
    assert party.room.phase == "lobby" and party.machine.deadline(party.room) is None
    assert party.room.notice.text == "Bluff War could not start. All 32 seats are taken."


@every_game
def test_a_latecomer_plays_where_that_is_fair_and_otherwise_watches(key):
    party = unhurried(key, "Ann", "Bo")
    cy = party.join("Cy")
    assert (cy in party.room.round.seats) == (key not in ("chess", "go", "bluff"))
    assert party.view(cy).game is not None


@every_game
def test_a_player_silent_for_two_minutes_has_the_same_seat_score_and_hand(key):
    party = unhurried(key, "Ann", "Bo")
    party.play(4)
    bo = party.seats[1]
    before = party.view(bo)
    drop(party, bo)
    party.wait(120_000)
    assert not party.room.players[bo].connected
    come_back(party, bo, "Bo")
    after = party.view(bo)
    assert after.players == before.players and after.seats == before.seats and after.scores == before.scores
    for secret in ("hand", "rack", "answers", "word", "choices"):
        assert getattr(after.game, secret, None) == getattr(before.game, secret, None)


@pytest.mark.parametrize("key", TURN_BASED)
@pytest.mark.parametrize(("gone", "grace"), [(True, GRACE_AWAY_MS), (False, GRACE_IDLE_MS)])
@pytest.mark.parametrize("remedy", ["skip", "bot", "end"])
def test_a_turn_never_hangs(key, gone, grace, remedy):
    party = Party("Owner", "Ann", "Bo")
    owner, ann, bo = party.seats
    party.do(owner, actions.Lineup((ann, bo)))
    party.start(key, UNHURRIED[key])
    if gone:
        drop(party, ann)
    action = {"skip": actions.Skip(ann), "bot": actions.HandToBot(ann), "end": actions.EndRound()}[remedy]
    party.wait(grace - 1)
    assert refused(party, bo, action) in ("grace", "owner")
    party.wait(1)
    before = party.room.round.state
    if remedy == "skip" and not party.view().can_skip(ann):
        assert key == "chess" and refused(party, bo, action) == "invalid"
        return
    party.do(bo, action)
    room = party.room
    assert {"skip": room.round.state != before, "bot": room.players[ann].bot, "end": room.round.result}[
        remedy
    ]


def test_the_grace_runs_from_the_drop_and_starts_afresh_on_return():
    party = unhurried("go", "Ann", "Bo")
    ann, bo = party.seats
    party.wait(30_000)
    drop(party, ann)
    assert party.view().stalls_at == {ann: 30_000 + GRACE_AWAY_MS}
    party.wait(60_000)
    come_back(party, ann, "Ann")
    assert refused(party, bo, actions.Skip(ann)) == "grace"


def as_bot(party, seat, action, by_host=True):
    body = intent(seat, party.room.number, action, as_bot=True)
    return party.happen(Acted(party.devices[party.seats[1]], body, by_host))


def test_a_stand_in_plays_until_its_player_moves_or_the_round_ends():
    party = unhurried("go", "Ann", "Bo")
    ann, bo = party.seats
    assert as_bot(party, ann, {"type": "goPass"}).reason == "seat"
    for ending in (lambda: party.do(ann, {"type": "goMove", "x": 2, "y": 2}), lambda: finish(party)):
        party.wait(GRACE_IDLE_MS)
        party.do(bo, actions.HandToBot(next(iter(party.room.round.waiting))))
        if party.room.players[ann].bot:
            assert as_bot(party, ann, {"type": "goPass"}, by_host=False).reason == "seat"
            assert as_bot(party, ann, to_json(actions.Chat("I am Ann"))).reason == "seat"
            assert as_bot(party, ann, {"type": "goMove", "x": 0, "y": 0}) is None
            party.do(bo, {"type": "goMove", "x": 1, "y": 1})
        ending()
        assert not any(player.bot for player in party.room.players.values())


def test_a_refusal_names_the_player():
    party = unhurried("boggle", "Ann", "Bo")
    claim = {"type": "claim", "word": words_on_the_board(party)[0]}
    party.do(party.seats[1], claim)
    assert party.attempt(party.seats[0], claim).message == "Bo found that first"


def test_an_action_for_another_round_is_refused():
    party = unhurried("go", "Ann")
    (ann,) = party.seats
    finish(party)
    party.start("go")
    for stale in ({"type": "goPass"}, to_json(actions.EndRound()), to_json(actions.Pause())):
        assert party.happen(Acted(party.devices[ann], intent(ann, 1, stale), False)).reason == "round"


@every_game
def test_a_guest_starts_and_the_host_scores_just_as_the_other_way_round(key):
    rooms = []
    for host in (0, 1):
        party = Party("Ann", "Bo")
        hosting = party.devices[party.seats[host]]
        happen = party.happen
        party.happen = lambda event, happen=happen, hosting=hosting: happen(
            Acted(event.device, event.body, event.device == hosting) if isinstance(event, Acted) else event
        )
        party.do(party.seats[host], actions.Ready())
        party.do(party.seats[1 - host], actions.Start(key, script(key).OPTIONS))
        party.play(30)
        rooms.append(party.room)
    assert rooms[0] == rooms[1]
    assert rooms[0].number == 1


@every_game
def test_play_again_is_a_fresh_round_with_the_same_players_and_the_totals_kept(key):
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.start(key)
    opening = party.room.round.state
    party.play()
    first = party.view()
    assert set(first.result.places) == {ann, bo} and first.scores == first.points
    party.do(ann, actions.Ready())
    party.do(bo, actions.Start())
    second = party.view()
    assert second.phase == "playing" and second.round_of_game == 2 and second.clock(party.now) == 0
    assert second.seats == (bo, ann) and party.room.round.state != opening
    assert second.options == first.options and second.scores == first.scores
    party.play(seed=2)
    assert party.view().scores == {seat: first.points[seat] + party.view().points[seat] for seat in (ann, bo)}


def seatings(party, key, rounds):
    for _ in range(rounds):
        party.start(key)
        yield "".join(party.room.players[seat].name for seat in party.room.round.seats)
        finish(party)


def test_a_board_goes_round_the_room_and_gives_everyone_both_colours():
    assert list(seatings(Party(*"ABCD"), "chess", 5)) == ["AB", "BC", "CD", "DA", "AB"]


def test_the_first_move_rotates_with_bots_too():
    party = Party("A")
    party.do(party.seats[0], actions.AddBot())
    assert list(seatings(party, "go", 3)) == ["ARobo", "RoboA", "ARobo"]


def test_those_left_out_of_a_full_table_are_in_next_time():
    first, second = seatings(Party(*"ABCDEFGHIJKL"), "bluff", 2)
    assert first == "ABCDEFGH" and set("IJKL") <= set(second)


def test_those_who_watched_the_chess_play_go():
    party = Party(*"ABCD")
    assert [*seatings(party, "chess", 1), *seatings(party, "go", 2)] == ["AB", "CD", "DA"]


def test_players_choose_who_sits_at_the_next_board_only():
    party = Party(*"ABCD")
    a, _, c, d = party.seats
    party.do(a, actions.Choose("chess"))
    party.do(a, actions.Lineup((d, c)))
    assert party.view().contenders == [d, c]
    assert list(seatings(party, "chess", 2)) == ["DC", "AB"]
    party.do(a, actions.Lineup((d,)))
    drop(party, d)
    assert d not in party.view().contenders
    assert refused(party, a, actions.Lineup(("nobody",))) == "invalid"
    with pytest.raises(Refusal):
        actions.Lineup((a, a))


def test_the_night_counts_places_and_not_points():
    party = Party("Ann", "Bo", "Cy", "Di")
    ann, bo, cy, _ = party.seats
    win_boggle(party, ann, bo, cy)
    assert [player.medals for player in party.room.players.values()] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
        (0, 0, 0),
    ]
    party.do(ann, actions.Lineup((ann, bo)))
    party.start("chess")
    party.do(ann, {"type": "chessResign"})
    assert [player.night for player in party.room.players.values()] == [3, 5, 1, 0]


@every_game
def test_ending_a_round_that_nobody_has_played_wins_no_medal(key):
    party = unhurried(key, "Ann", "Bo")
    finish(party)
    assert party.room.phase == "results" and not any(player.night for player in party.room.players.values())


@every_game
def test_a_pause_stops_the_clock_and_the_play(key):
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.start(key)
    party.wait(1000)
    due, before = party.machine.deadline(party.room), party.room.round
    assert refused(party, bo, actions.Pause()) == "owner"
    party.do(ann, actions.Pause())
    party.wait(3_600_000)
    assert party.view().clock(party.now) == 1000 and party.room.round.state == before.state
    assert refused(party, bo, actions.Skip(ann)) == "paused"
    party.do(bo, actions.Resume())
    assert party.machine.deadline(party.room) == (due and due + 3_600_000)
    assert party.room.round.waiting == before.waiting


@every_game
def test_a_restored_room_stays_paused_until_someone_continues(key):
    party = Party("Ann", "Bo")
    ann, bo = party.seats
    party.start(key)
    party.play(3)
    before = party.view(bo)
    party.room = party.machine.decode(party.machine.encode(party.room))
    party.happen(Restored())
    for seat in party.seats:
        drop(party, seat)
    party.wait(3_600_000)
    for seat, name in ((bo, "Bo"), (ann, "Ann")):
        come_back(party, seat, name)
        party.wait(3_600_000)
        assert party.view().paused and party.machine.standing(party.room) == "restored"
    assert party.view(bo).game == before.game
    party.do(bo, actions.Resume())
    assert not party.view().paused and party.machine.standing(party.room) == "played"


def test_a_restored_room_deals_nothing_by_itself():
    party = Party("Ann", "Bo")
    win_boggle(party, party.seats[0])
    party.do(party.seats[0], actions.Start())
    party.now += COUNTDOWN_MS
    party.happen(Restored())
    party.wait(COUNTDOWN_MS)
    assert party.room.phase == "results" and party.room.restored


def fail(*_):
    raise ZeroDivisionError


def refuse(*_):
    raise Refusal("invalid", "No")


@pytest.mark.crashes
@pytest.mark.parametrize(
    ("hook", "fault"),
    [
        ("expire", fail),
        ("expire", refuse),
        ("expire", lambda state, now: state),
        ("attend", fail),
        ("feats", fail),
    ],
)
def test_rules_that_fail_by_themselves_cost_one_round(monkeypatch, caplog, hook, fault):
    party = Party("Ann", "Bo")
    win_boggle(party, party.seats[0])
    party.start("boggle")
    monkeypatch.setattr(registry.game("boggle"), hook, fault)
    drop(party, party.seats[1])
    party.wait(60_000)
    assert party.room.phase == "lobby" and "went wrong" in party.room.notice.text
    assert not party.room.players[party.seats[1]].connected and party.room.players[party.seats[0]].night == 3
    assert "The rules failed" in caplog.text


@pytest.mark.crashes
def test_rules_that_fail_on_an_action_refuse_it(monkeypatch):
    party = unhurried("go", "Ann")
    monkeypatch.setattr(registry.game("go"), "apply", fail)
    assert refused(party, party.seats[0], {"type": "goPass"}) == "error"
