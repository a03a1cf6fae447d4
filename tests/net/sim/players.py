"""What simulated people do next, on the toy machine or in a real room."""

from games import registry
from games.chance import Chance
from huddle.room import actions
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.seating import seat_id
from huddle.room.view import RoomView
from tests.games.scripts import script
from tests.net.toy import Toy


class ToyPlayers:
    machine = Toy()

    def is_of_the_game(self, move):
        return "note" in move

    def move(self, device, chance):
        note = {"note": chance.randbytes(40_000 if chance.random() < 0.01 else 2).hex()}
        return chance.choice([note, note, note, "play", "nonsense", {"alarm": chance.randrange(2000)}])


class RoomPlayers:
    machine = RoomMachine()

    def __init__(self, game):
        self._game, self._script = game, script(game)

    def move(self, device, chance):
        room, seat = device.room, seat_id(device.id, 0)
        return intent(seat, room.number, to_json(self._action(room, device, seat, chance)))

    def is_of_the_game(self, move):
        return any(move["action"]["type"] == action.type for action in registry.game(self._game).actions)

    def _action(self, room, device, seat, chance):
        player, live = room.players.get(seat), room.running
        if player is None or not player.connected:
            return actions.Join(device.name)
        if live is None:
            everyone = all(each.ready for each in room.players.values() if each is not player)
            start = everyone or chance.random() < 0.1
            return actions.Start(self._game, self._script.OPTIONS) if start else actions.Ready()
        if live.paused_at is not None:
            return actions.Resume()
        if seat in live.seats:
            view = RoomView(room, device.id, seat).game
            if ideas := self._script.actions(view, seat, Chance(chance.getrandbits(32))):
                return chance.choice(ideas)
        return actions.Chat("hello")
