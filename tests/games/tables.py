"""Scattergories and Bluff War at telling moments, for their screens' tests and for the list of scenes."""

import tempfile
from dataclasses import replace
from pathlib import Path

import pygame

from games.bluff.model import Challenge, PlayCard
from games.scattergories.model import Done, Submit, Vote
from huddle.input.intents import Button
from huddle.room import actions
from huddle.screens.bluff.scene import HIT_AT
from tests.games.scripts.scattergories import common_words
from tests.means import Pad
from tests.party import Party
from tests.stand import Stand

SIZE = (1120, 630)
PAIR = ("Ann", "Bo")
CARDS = (2, 5, 9, 13, 14)
CATEGORIES = {"mode": "categories", "seconds": 60, "count": 3}


def rig(party, **changes):
    live = party.room.round
    party.room = replace(party.room, round=replace(live, state=replace(live.state, **changes)))


def dealt(party, game, options):
    """With the letter S, or with CARDS in every hand."""
    party.start(game, options)
    seats = party.room.round.seats
    rig(party, **({"hands": dict.fromkeys(seats, CARDS)} if game == "bluff" else {"letter": "S"}))


def seated(game, options=None, names=PAIR, index=0, size=SIZE, **settings):
    party = Party(*names)
    dealt(party, game, options or {})
    stand = Stand(party, index, size, **settings)
    stand.wait(1500, step=500)
    return stand


def with_pads(count, game, options=None, names=PAIR):
    """The first of `names` has a screen with `count` gamepads, and the others have phones."""
    party = Party(*names)
    stand = Stand(party, size=SIZE)
    pads = [Pad(stand) for _ in range(count)]
    pads[0].step("left")
    for pad in pads[1:]:
        pad.button(Button.MENU)
        party.devices[pad.hand.seat] = party.devices[stand.seat]
    if game:
        dealt(party, game, options or {})
    stand.wait(1500, step=500)
    return stand, pads


def in_review(answers, names=PAIR, **settings):
    """The first page of the reveal, just begun. `answers` are the first category's, in seat order."""
    stand = seated("scattergories", CATEGORIES, names, **settings)
    for seat, text in zip(stand.party.seats, answers, strict=False):
        stand.party.do(seat, Submit(text, 0))
    for seat in stand.party.seats:
        stand.party.do(seat, Done())
    stand.tick()
    return stand


def drop(stand, path):
    stand.send(pygame.DROPFILE, file=str(path))
    stand.wait(300)


def in_lobby(game, names=PAIR, size=SIZE):
    party = Party(*names)
    party.do(party.seats[0], actions.Choose(game))
    return Stand(party, size=size)


def voting(names):
    answers = ["Sea lion", "sea-lion", "Sofa", "Saint Bernard puppy", *common_words("S")]
    stand = in_review(answers, names)
    party = stand.party
    for author, voters in zip(party.seats[2:4], (party.seats, party.seats[:1]), strict=False):
        for voter in voters:
            party.attempt(voter, Vote(0, author))
    return stand


def crowded_page(names):
    """Everyone has given a different answer of the greatest length."""
    answers = [f"Saint Bernard puppy in a raincoat no. {number:02}" for number in range(len(names))]
    return in_review(answers[:31], (*names[:31], "TV"), index=-1, tv=True)


def team(names, options):
    stand, pads = with_pads(4, "scattergories", options, names[:29])
    for pad, word in zip(pads, ("sun", "sea", "sky"), strict=False):
        pad.fill(("field", pad.hand), word)
        pad.button(Button.BACK)
    return stand


def held(stand, ms):
    """Stop the screen's clock so far into a reveal, which would otherwise be over before anyone looked."""
    stand.wait(ms)
    tick = stand.tick
    stand.tick = lambda frames=1, events=(), ms=0: tick(frames, events, 0)
    return stand


def wall(names):
    stand, words = seated("scattergories", {"seconds": 5}, names, reduced_motion=True), common_words("S")
    for index, seat in enumerate(stand.party.seats):
        for word in (words * 5)[7 * index : 7 * index + 9]:
            stand.party.do(seat, Submit(word))
    stand.wait_for(lambda: stand.sees("left standing"))
    return held(stand, 100)


def claiming(names):
    stand = seated("bluff", names=names)
    stand.type("9")
    return stand


def hit(names):
    stand = seated("bluff", names=(*names, "Rival")[:8], reduced_motion=True)
    first, second, *_ = stand.party.seats
    stand.party.do(first, PlayCard(2, 12))
    stand.party.do(second, Challenge())
    return held(stand, HIT_AT + 300)


def custom_list(names, content):
    stand = in_lobby("scattergories", names)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "party.csv")
        path.write_bytes(content)
        drop(stand, path)
    return stand


_LIST = "\n".join(f"{kind} in Zoë’s {room}" for kind in ("Things", "A smell") for room in ("car", "bag"))
MOMENTS = {
    "scattergories-wall": wall,
    "scattergories-team": lambda names: team(names, {}),
    "categories-team": lambda names: team(names, CATEGORIES),
    "categories-voting": voting,
    "categories-crowded": crowded_page,
    "bluff-claiming": claiming,
    "bluff-covered": lambda names: with_pads(2, "bluff", names=names[:6])[0],
    "bluff-hit": hit,
    "custom-list": lambda names: custom_list(names, _LIST.encode()),
    "custom-list-refused": lambda names: custom_list(names, b"%PDF-1.7\n"),
}
