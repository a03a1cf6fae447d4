"""Every screen, set up to be looked at, for the layout tests, the screenshots and the frame benchmark.

`SCENES[name](names)` gives a settled Stand, which `Stand.dress` then puts at any size and in any theme.
"""

from copy import copy
from functools import cache, partial

from games import registry
from huddle.input.intents import Button
from huddle.room import actions
from huddle.room.limits import GRACE_IDLE_MS, MAX_SEATS
from huddle.screens.room.me import Me
from huddle.screens.table import Table
from net.machine import Departed, Restored
from tests.audit import LONG_NAMES
from tests.games.duels import MOMENTS
from tests.games.scripts import scattergories
from tests.games.studio import MOMENTS as TILE_AND_INK_MOMENTS
from tests.games.tables import MOMENTS as CARD_MOMENTS
from tests.means import Pad, Touch
from tests.party import Party
from tests.stand import CODE, PartyLink, Stand
from tests.street import Street

CROWDS = {1: ("Mara",), 5: ("Mara", "Theo", "Yuki", "Sam", "Zoë 🎉"), 32: LONG_NAMES}
SIZE = (1120, 630)
# Each game by its key, and the rounds that look quite different.
ROUNDS = {key: (key, None) for key in registry.KEYS} | {
    "categories": ("scattergories", {**scattergories.CATEGORIES, "count": 6})
}
CHAT = ("Good luck, everyone!", "小明 says <b>hi</b> 🎉", "That was never a word. " * 8)


@cache
def _history(title, names):
    """The party after each step of a round played at random."""
    party = Party(*names)
    party.start(*ROUNDS[title])
    moments = [copy(party)]
    while party.room.running and len(moments) < 400:
        party.play(1, seed=len(moments))
        moments.append(copy(party))
    if party.room.running:
        party.do(party.seats[0], actions.EndRound())
        moments.append(party)
    return moments


def party_at(title, stage, names):
    """Early is just after the deal, late is when there is most to show, and the results end it."""
    *playing, over = _history(title, names)
    if stage == "late":
        party = max(
            playing[: len(playing) * 4 // 5 + 1 : 1 + len(playing) // 40],
            key=lambda party: len(repr(party.view().game)),
        )
    else:
        party = playing[0] if stage == "early" else over
    party = copy(party)
    party.devices, party.seats, party.log = dict(party.devices), list(party.seats), []
    return party


def _settled(stand):
    """Time passes for the screen alone, so that the round stays where it is."""
    stand.frozen = True
    stand.wait(6000, step=1500)
    return stand


def home(names):
    return _settled(Stand(size=SIZE, name=names[0]))


def settings(names):
    stand = home(names)
    stand.click("Settings")
    return _settled(stand)


def keyboard(names, kind=Touch):
    stand = home(names)
    means = kind(stand)
    means.press("Room code")
    means.type("tiger m")
    return _settled(stand)


def nearby(names, press=None, others=()):
    """A room on the network for each name."""
    stand = home(names)
    Street(stand).announce(*names, *others)
    if press:
        _settled(stand).click(press)
    return _settled(stand)


def at_the_door(names):
    stand = lobby(names)
    Street(stand).visitor(names[-1])
    _settled(stand).click("door")
    return _settled(stand)


def joining(names):
    stand, party = home(names), Party(names[0])
    link = PartyLink(party, party.seats[0])
    link.poll = list
    stand.app.enter(link, CODE)
    return _settled(stand)


def lobby(names, tv=False):
    party = Party(*names)
    for seat in party.seats[1::2]:
        party.do(seat, actions.Ready())
    for seat, text in zip(party.seats[::-1] * 3, CHAT, strict=False):
        party.do(seat, actions.Chat(text))
    return _settled(Stand(party, size=SIZE, tv=tv))


def dialog(name, names, game="boggle"):
    stand = lobby(names)
    room = stand.app.room
    stand.party.do(stand.seat, actions.Choose(game))
    subjects = {
        "me": Me(Table(stand.app, room.session, None), stand.ui.hands[0]),
        "remove": stand.party.seats[-1],
    }
    room.dialogs.open(name, subjects.get(name))
    return _settled(stand)


def game(title, stage, role, names):
    if role == "player":
        party = party_at(title, stage, names)
        live = party.room.round
        seat = next(seat for seat in (*live.waiting, *live.seats) if seat in party.devices)
    else:
        party = party_at(title, stage, names[: MAX_SEATS - 1])
        party.seats.append(seat := party.join("Latecomer"))
    return _settled(Stand(party, party.seats.index(seat), SIZE, tv=role == "tv"))


def results_tab(title, tab, names):
    """Upright, the results are in tabs."""
    stand = game(title, "results", "player", names)
    stand.dress((390, 844))
    stand.click(("tab", tab))
    return _settled(stand)


def paused(names):
    stand = game("boggle", "early", "player", names)
    stand.party.do(stand.party.seats[0], actions.Pause())
    return _settled(stand)


def voting(names):
    """With a playlist, votes against it and the countdown running."""
    stand = lobby(names)
    party = stand.party
    party.do(stand.seat, actions.Playlist(("go", "sketchit", "bluff")))
    for index, seat in enumerate(party.seats):
        party.do(seat, actions.Vote(("chess", "tiles", "chess")[index % 3]))
    if len(names) > 1:
        party.do(party.seats[1], actions.Start())
    return _settled(stand)


def playlist(names):
    stand = voting(names)
    stand.click("Party night")
    return _settled(stand)


@cache
def _night(names):
    party = Party(*names)
    for key in registry.KEYS:
        party.start(key)
        party.play(150, pace=100)
        if party.room.running:
            party.do(party.seats[0], actions.EndRound())
    party.do(party.seats[0], actions.EndNight())
    return party


def finale(names, tab=0):
    stand = _settled(Stand(copy(_night(names)), size=(390, 844)))
    stand.click(("tab", tab))
    return _settled(stand)


def reactions(names):
    stand = game("boggle", "results", "player", names)
    stand.click("React")
    return _settled(stand)


def waiting(names, asked=False):
    party = Party(*names)
    if len(names) == 1:
        party.join("Theo")
    party.do(party.seats[0], actions.Lineup((list(party.room.players)[1], party.seats[0])))
    party.start("go")
    party.wait(GRACE_IDLE_MS)
    stand = Stand(party, size=SIZE)
    if asked:
        stand.click("offer")
    return _settled(stand)


def restored(names):
    stand = game("boggle", "early", "player", names)
    stand.party.happen(Restored())
    for seat in stand.party.seats[2:]:
        stand.party.happen(Departed(stand.party.devices[seat]))
    return _settled(stand)


def boggle_word(names):
    """Half spelt on the keyboard, so that the focus and the hints show."""
    stand = game("boggle", "late", "player", names)
    dice = stand.room.game.dice
    stand.type(dice[0] + dice[5] + dice[6] + dice[10])
    return _settled(stand)


def boggle_pads(names):
    """Four gamepads on one screen, each part of the way through a word."""
    party = Party(*names[: MAX_SEATS - 3])
    stand = Stand(party, size=SIZE)
    pads = [Pad(stand) for _ in range(4)]
    pads[0].step("down")
    for pad in pads[1:]:
        pad.button(Button.MENU)
    for hand in stand.ui.hands[1:]:
        party.devices[hand.seat] = party.devices[stand.seat]
    party.start("boggle")
    stand.wait(700)
    for pad, path in zip(pads, ((0, 1, 2), (5, 2, 3, 7), (12, 9), (15, 14, 10)), strict=True):
        for die in path:
            pad.press(("die", die))
    return _settled(stand)


DIALOGS = ("menu", "chat", "players", "bots", "invite", "me", "leave", "remove", "end round", "new night")
SCENES = {
    "home": home,
    "settings": settings,
    "keyboard": keyboard,
    "pad-keyboard": partial(keyboard, kind=Pad),
    "nearby": nearby,
    "nearby-list": partial(nearby, press="more nearby", others=("Ann", "Bo", "Cy")),
    "knocking": lambda names: nearby(names[:1], ("nearby", names[0])),
    "at-the-door": at_the_door,
    "joining": joining,
    "lobby": lobby,
    "lobby-tv": partial(lobby, tv=True),
    **{name.replace(" ", "-"): partial(dialog, name) for name in DIALOGS},
    "paused": paused,
    "results-tv": partial(game, "boggle", "results", "tv"),
    "restored": restored,
    "voting": voting,
    "playlist": playlist,
    "reactions": reactions,
    "finale": finale,
    "awards": partial(finale, tab=1),
    "waiting": waiting,
    "stalled": partial(waiting, asked=True),
    "tonight": partial(results_tab, "boggle", 2),
    "boggle-word": boggle_word,
    "boggle-pads": boggle_pads,
}
for name, moment in (MOMENTS | CARD_MOMENTS | TILE_AND_INK_MOMENTS).items():
    SCENES[name] = lambda names, moment=moment: _settled(moment(names))
for key in registry.KEYS:
    SCENES[f"{key}-how-to"] = partial(dialog, "how to", game=key)
    SCENES[f"{key}-options"] = partial(dialog, "options", game=key)
for title in ROUNDS:
    for role in ("player", "spectator", "tv"):
        for stage in ("early", "late"):
            SCENES[f"{title}-{stage}-{role}"] = partial(game, title, stage, role)
    SCENES[f"{title}-results"] = partial(game, title, "results", "player")
    SCENES[f"{title}-recap"] = partial(results_tab, title, 1)
