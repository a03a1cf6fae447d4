from huddle.room import actions
from tests.party import Party


def test_a_numbered_name_has_one_space():
    party = Party("Sixteen chars ab", "Sixteen chars ab")
    assert party.room.players[party.seats[1]].name == "Sixteen chars 2"


def test_the_drawer_cannot_take_the_word_as_a_name():
    party = Party("Ann", "Bo")
    party.start("sketchit", {"words": ["ice cream"]})
    drawer = party.view().game.drawer
    party.do(drawer, {"type": "sketchPick", "index": 0})
    assert party.attempt(drawer, actions.Rename("IceCream")).reason == "secret"
    party.do(drawer, actions.Rename("Picasso"))
