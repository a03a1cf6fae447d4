"""Word Tiles and SketchIt at telling moments, for the list of scenes."""

from games.sketchit.canvas import Draw
from games.sketchit.state import Guess, Pick
from huddle.room import actions
from huddle.screens.sketchit.doodle import snail
from tests.games.hands.tiles import lay, longest
from tests.games.tables import SIZE, rig, with_pads
from tests.means import Keys, Touch
from tests.party import Party
from tests.stand import Stand


def started(game, options, names):
    party = Party(*names)
    party.start(game, options)
    return party


def laying(names):
    """A word typed onto a board in play, with its score on show."""
    party = started("tiles", {"bonus": True, "seconds": 120}, names[:12])
    while party.view().game.turns < 8:
        party.play(1, seed=party.now)
    stand = Stand(party, party.seats.index(party.view().game.turn), SIZE)
    lay(stand, Keys(stand), longest(stand.room.game))
    return stand


def naming_a_blank(names):
    party = started("tiles", {}, names[:1])
    rig(party, racks={party.seats[0]: "?UKEBOX"})
    stand = Stand(party, size=SIZE)
    Touch(stand).line("Blank", ("square", 5, 5))
    return stand


def sketching(names, index):
    party = started("sketchit", {"words": ["snail"]}, names)
    party.do(party.seats[0], Pick(0))
    for stroke in snail():
        party.do(party.seats[0], Draw(stroke.id, stroke.color, 22, stroke.pts))
    for seat, guess in zip(party.seats[1:], ("lollipop", "hurricane", "snail"), strict=False):
        party.do(seat, Guess(guess))
    return Stand(party, index % len(names), SIZE)


def guessing_pads(names, count=4):
    """Gamepads at one screen, each with its keyboard out, while a phone draws."""
    stand, pads = with_pads(count, None, names=(*names[:24], "Artist"))
    party = stand.party
    artist = party.seats[-1]
    party.do(artist, actions.Lineup((artist,)))
    party.start("sketchit", {"words": ["snail"]})
    party.do(artist, Pick(0))
    for stroke in snail():
        party.do(artist, Draw(stroke.id, stroke.color, 22, stroke.pts))
    stand.wait(600)
    for pad in pads:
        pad.press(("field", pad.hand))
    return stand


MOMENTS = {
    "tiles-laying": laying,
    "tiles-blank": naming_a_blank,
    "sketchit-drawing": lambda names: sketching(names, 0),
    "sketchit-guessing": lambda names: sketching(names, 1),
}
