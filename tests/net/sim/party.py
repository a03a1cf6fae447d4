"""A settled room in the simulator, for tests that then do one thing to it."""

from tests.net.sim.device import Device
from tests.net.sim.world import Line, World
from tests.net.toy import Toy


def agreed(devices):
    """One host, everyone in its roster and showing its state, and no intent left unanswered."""
    hosts = [device for device in devices if device.hosting]
    if len(hosts) != 1 or not all(device.node for device in devices):
        return False
    host = hosts[0].node.replica.held
    return set(host.ledger.members) == {device.id for device in devices} and all(
        device.status.phase == "connected"
        and device.answered == device.submitted
        and device.node.replica.ledger == host.ledger
        and device.state.history == host.state.history
        for device in devices
    )


def clock_spread(devices):
    clocks = [device.node.room_time(device.time) for device in devices]
    return max(clocks) - min(clocks)


class Party:
    """`delay` is from a device to its relay, so a round trip between two devices is four of them."""

    def __init__(self, size=0, machine=None, *, seed=0, delay=5, world=None, **options):
        self.world, self.machine = world or World(seed), machine or Toy()
        self._delay, self._options = delay, options
        self.devices = []
        for number in range(size):
            self.add()
            self.world.run(20 if number else 20 * delay + 100)
        if size:
            self.settle()
            self.world.run(1000 + self.world.chance.randrange(500))

    @property
    def host(self):
        (host,) = [device for device in self.devices if device.hosting and device.frozen is None]
        return host

    @property
    def guests(self):
        return [device for device in self.devices if device.node and not device.hosting]

    def add(self, machine=None, *, found=(), **options):
        options = {"line": Line(self._delay), **self._options, **options}
        device = Device(self.world, machine or self.machine, **options)
        device.found = dict(found)
        self.devices.append(device)
        return device.launch()

    def without(self, *absent):
        return [device for device in self.devices if device not in absent]

    def settle(self, devices=None, within=30_000):
        """How long it took."""
        return self.world.until(lambda: agreed(devices or self.devices), within)

    def play(self, device, body, devices=None):
        """How long it took until all of `devices` had the action."""
        name = device.submit(body)
        watching = devices or self.devices
        return self.world.until(lambda: all(name in each.state.history for each in watching), step=1)

    def split(self, *side):
        self.world.sides = {device.key: device in side for device in self.devices}
