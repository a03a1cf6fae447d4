"""Several gamepads at one screen."""

from huddle.input.intents import Button
from tests.means import Pad
from tests.party import Party
from tests.stand import Stand


def take_up(kind, stand):
    """A pad has no hand until it is first pressed, and that press must not move anything."""
    means = kind(stand)
    if kind is Pad:
        means.button(Button.BACK)
    return means


def sofa(count, game, options, size=(1120, 630)):
    """The stand and its pads, in the order of play, just after the deal."""
    party = Party("Ann")
    stand = Stand(party, size=size)
    pads = [take_up(Pad, stand), *(Pad(stand) for _ in range(count - 1))]
    for pad in pads[1:]:
        pad.button(Button.MENU)
        party.devices[pad.hand.seat] = party.devices[stand.seat]
    party.start(game, options)
    stand.wait(500)
    return stand, sorted(pads, key=lambda pad: stand.room.seats.index(pad.hand.seat))
