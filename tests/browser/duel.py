"""A phone, whose player is Pia, against a laptop."""

from games.chance import Chance
from huddle.room import actions
from tests.browser import moves
from tests.games.scripts import script

MOVES = 3
UNHURRIED = {"boggle": {"seconds": 600}, "scattergories": {"seconds": 600}, "bluff": {"seconds": 120}}
UNHURRIED["sketchit"] = {"seconds": 300, "words": moves.SKETCHES}


def deal(laptop, phone, key):
    if laptop.room.running:
        laptop.do(actions.EndRound())
    if laptop.room.round:
        phone.tap("Other games")
    laptop.do(actions.Choose(key))
    phone.tap("Ready!")
    phone.until(lambda: laptop.player("Pia").ready)
    laptop.do(actions.Ready())
    laptop.do(actions.Start(key, UNHURRIED.get(key, {})))
    phone.until(lambda: laptop.room.running)


def play(laptop, phone, key):
    """Until the laptop has seen a few of the phone's moves, with its own in between."""
    deal(laptop, phone, key)
    seat, chance, made = laptop.player("Pia").id, Chance(1), 0
    for _ in range(400):
        _answer(laptop, key, chance)
        if made == MOVES or not laptop.room.running:
            break
        if arrived := getattr(moves, key)(phone, laptop.game(seat), seat):
            phone.until(lambda arrived=arrived: arrived(laptop.game(seat)))
            made += 1
        phone.pause(0.1)
    assert made == MOVES or (made and not laptop.room.running)


def _answer(laptop, key, chance):
    view = laptop.game(laptop.seat)
    ideas = script(key).actions(view, laptop.seat, chance)
    if ideas and ideas[0].type != "sketchGuess":  # a right one would end the phone's drawing
        laptop.do(ideas[0])
