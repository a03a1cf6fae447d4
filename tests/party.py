"""A room driven by hand, with no network and a clock that the test moves."""

from games.chance import Chance
from games.game import Action
from huddle.room import actions
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.seating import seat_id
from huddle.room.view import RoomView
from net.machine import Acted, Arrived, Elapsed, Rejection
from tests.games.scripts import script


class Party:
    """Each name is a device with one seat. The first is the host and the owner."""

    def __init__(self, *names, seed=1):
        self.machine = RoomMachine()
        self.room = self.machine.start(seed)
        self.now = 0
        self.log = []
        self.devices = {}
        self.seats = [self.join(name) for name in names]

    def happen(self, event):
        """The Rejection, if there was one."""
        outcome = self.machine.apply(self.room, event, self.now)
        if isinstance(outcome, Rejection):
            return outcome
        self.room = outcome
        self.log.append((event, self.now))
        return None

    def join(self, name):
        device = f"{len(self.devices) + 1:02x}" * 32
        seat = seat_id(device, 0)
        self.devices[seat] = device
        assert self.happen(Arrived(device)) is None
        self.do(seat, actions.Join(name))
        return seat

    def attempt(self, seat, action):
        as_bot = seat not in self.devices
        device = self.devices[self.seats[0] if as_bot else seat]
        sent = to_json(action) if isinstance(action, Action) else action
        return self.happen(Acted(device, intent(seat, self.room.number, sent, as_bot=as_bot), by_host=as_bot))

    def do(self, seat, action):
        rejection = self.attempt(seat, action)
        assert rejection is None, rejection

    def wait(self, ms):
        end = self.now + ms
        while (due := self.machine.deadline(self.room)) is not None and due <= end:
            self.now = max(self.now, due)
            self.happen(Elapsed())
        self.now = end

    def start(self, game, options=None):
        for seat in self.devices:
            self.do(seat, actions.Ready())
        self.do(self.seats[0], actions.Start(game, script(game).OPTIONS if options is None else options))
        assert self.room.phase == "playing"

    def view(self, seat=None):
        return RoomView(self.room, self.devices.get(seat, ""), seat)

    def play(self, steps=5000, seed=1, pace=250):
        """Play at random until the results, or for so many steps."""
        chance = Chance(seed)
        for _ in range(steps):
            if not (live := self.room.running):
                return
            seat = chance.choice(list(live.waiting) or live.seats)
            if ideas := script(live.game).actions(self.view(seat).game, seat, chance):
                self.attempt(seat, chance.choice(ideas))
            self.wait(pace)
