"""One seed's party: who comes, what goes wrong, and what must hold once it has all been put right.

Devices check as they go that no intent applies twice and that a successor loses nothing its voters held.
"""

import hashlib
import logging
from dataclasses import dataclass, replace

from games import registry
from net.schema import dumps
from tests.net.sim.device import Device
from tests.net.sim.party import agreed, clock_spread
from tests.net.sim.players import RoomPlayers, ToyPlayers
from tests.net.sim.world import LAN, ONLINE, STANDBY, Line, World

GAMES = ("toy", *registry.KEYS)
TROUBLE_MS = 7000
CLOCKS_AGREE_MS = 250  # the slowest lines take half of that from host to guest


@dataclass(frozen=True)
class Outcome:
    game: str
    devices: int
    faults: tuple[str, ...]
    intents: int  # in the history that everyone ended with
    moves: int  # those of them that were the game's own
    terms: int
    merges: int
    fingerprint: str


class Alarm(logging.Handler):
    """Devices outlive a drifted copy or a crash in the rules, and only log it. A seed must not."""

    def emit(self, record):
        raise AssertionError(self.format(record))

    def __enter__(self):
        logging.root.addHandler(self)

    def __exit__(self, *_):
        logging.root.removeHandler(self)


class Scenario:
    def __init__(self, seed, game=None, size=None, trace=None):
        self.world = world = World(seed)
        self.chance = chance = world.chance
        world.trace = trace or world.trace
        self.game = game or GAMES[seed % len(GAMES)]
        self.players = ToyPlayers() if self.game == "toy" else RoomPlayers(self.game)
        self.faults = []
        self.saves = {}
        self.moves = set()
        size = size or (chance.randint(7, 32) if chance.random() < 0.04 else chance.randint(2, 6))
        layout = chance.choice(["one relay", "one relay", "two relays", "lan and online"])
        for url in {"one relay": (), "two relays": (STANDBY,), "lan and online": LAN}[layout]:
            world.serve(url)
        self._bridge = chance.randrange(2)
        self.devices = [self._device(number, layout) for number in range(size)]

    def run(self):
        with Alarm(logging.WARNING):
            self._play()
        return self._outcome()

    def _play(self):
        world, chance, devices = self.world, self.chance, self.devices
        for device in devices:
            first = device is devices[0] or chance.random() < 0.15
            world.at(0 if first else chance.randrange(100, 700), device.launch)
        end = 1500 + TROUBLE_MS
        for device in devices:
            for _ in range(3):
                world.at(chance.randrange(700, 1500), self._act, device)
        for _ in range(30):
            world.at(chance.randrange(1500, end), self._act)
        for _ in range(chance.randint(1, 4)):
            world.at(chance.randrange(1500, end - 1000), self._strike, chance.choice(FAULTS))
        for device in devices:
            world.at(chance.randrange(1500, end), self._save, device)
        world.run(end)
        world.until(lambda: not self._heal(), step=250)
        world.until(lambda: agreed(devices), within=60_000, step=250)
        self._act()
        world.until(lambda: agreed(devices), within=60_000, step=250)
        world.until(lambda: clock_spread(devices) < CLOCKS_AGREE_MS, within=3000, step=250)

    def _outcome(self):
        devices, ledger = self.devices, self.devices[0].node.replica.ledger
        states = {dumps(device.machine.encode(device.state)) for device in devices}
        assert len(states) == 1, "the same log gave different states"
        history = devices[0].state.history
        # A refusal is undone with the rest of its side, if another side had taken the intent and wins.
        kept = {ledger.epoch, *dict(ledger.lineage)}
        refused = {name for d in devices for name, epoch in d.refused_in.items() if epoch in kept}
        assert refused.isdisjoint(history), "refused, but applied"
        fingerprint = hashlib.sha256(f"{states}{ledger}{self.world.datagrams}".encode()).hexdigest()[:12]
        merges = sum(len(device.merges) for device in devices)
        counts = len(history), len(self.moves.intersection(history)), ledger.term, merges
        return Outcome(self.game, len(devices), tuple(self.faults), *counts, fingerprint)

    def _device(self, number, layout):
        chance = self.chance
        line = Line(delay=chance.choice([1, 5, 25, 60]), jitter=chance.choice([0, 0, 10, 80]))
        options = {"relays": (ONLINE, STANDBY) if layout == "two relays" else (ONLINE,)}
        found = {}
        if layout == "lan and online" and (number < 2 or chance.random() < 0.5):
            # The first two run relays, which stop when they do. At least one of them is online too.
            found = {url: number == owner for owner, url in enumerate(LAN)}
            both = number == self._bridge or chance.random() < 0.2
            options = {"lan": True} if both else {"lan": True, "relays": ()}
        device = Device(self.world, self.players.machine, line=line, desktop=chance.random() < 0.6, **options)
        device.found = found
        device.wall += chance.choice([0, 0, -300_000, 300_000, 10**11])
        device.speed = chance.choice([1.0, 1.0, 0.999, 1.001])
        return device

    def _act(self, device=None):
        running = [each for each in self.devices if each.node and each.state and each.frozen is None]
        if device is None and running:
            # Mostly whoever the game is waiting for.
            live = getattr(running[0].room, "running", None)
            due = [each for each in running if live and f"{each.id[:12]}-0" in live.waiting]
            device = self.chance.choice(due if due and self.chance.random() < 0.7 else running)
        if device in running:
            for _ in range(self.chance.choice([1, 1, 1, 3])):
                if device.node:
                    name = device.submit(move := self.players.move(device, self.chance))
                    if self.players.is_of_the_game(move):
                        self.moves.add(name)

    def _strike(self, fault):
        running = [device for device in self.devices if device.node]
        if running:
            hosts = [device for device in running if device.hosting]
            victim = self.chance.choice(hosts if hosts and self.chance.random() < 0.7 else running)
            self.faults.append(fault.__name__)
            self.world.trace(victim, "suffers", fault.__name__)
            for _ in range(3):  # so that intents are in flight
                self._act()
            self.world.at(self.world.now + self.chance.randrange(150), fault, self, victim)

    def _soon(self, repair, *arguments):
        self.world.at(self.world.now + self.chance.randrange(100, 6000), repair, *arguments)

    def _save(self, device):
        if device.node:
            self.saves[device] = device.saved()

    def _heal(self):
        """Whether some device is still on its way out, and has yet to be launched again."""
        self.world.sides.clear()
        self.world.cut.clear()
        for server in self.world.servers.values():
            server.up = True
        for device in self.devices:
            device.line = Line(device.line.delay)
            device.thaw()
            self._relaunch(device)
        return any(device.closing or not device.node for device in self.devices)

    def _relaunch(self, device):
        if device.node is None:
            device.launch(saved=self.saves.get(device))

    # Faults

    def crash(self, victim, silently=False):
        if victim.node:
            if self.chance.random() < 0.7:
                self._save(victim)
            victim.kill(silently=silently)
            self._soon(self._relaunch, victim)

    def leave(self, victim):
        if victim.node:
            victim.close()
            self.saves.pop(victim, None)
            self._soon(self._relaunch, victim)

    def restart(self, victim):
        """So quickly that the others may not have missed it, and with an old copy of the room or none."""
        if victim.node:
            victim.kill(silently=self.chance.random() < 0.5)
            self.world.at(self.world.now + self.chance.randrange(300), self._relaunch, victim)

    def power_cut(self, victim):
        self.crash(victim, silently=True)

    def blackout(self, _):
        for device in self.devices:
            self.crash(device)

    def crash_unheard(self, victim):
        """Its last entries reach only some of the room."""
        self.lossy(victim, loss=0.6)
        for _ in range(3):
            self._act(victim)
        self.crash(victim)

    def freeze(self, victim):
        if victim.node:
            victim.freeze()
            self._soon(victim.thaw)

    def hide(self, victim):
        if victim.node:
            victim.tell(victim.node.hand_over)
            self.freeze(victim)

    def lossy(self, victim, loss=None):
        rates = {key: self.chance.random() * 0.3 for key in ("loss", "doubling", "reordering")}
        victim.line = replace(victim.line, **rates | ({"loss": loss} if loss else {}))

    def bad_wifi(self, _):
        for device in self.devices:
            self.lossy(device)

    def slow(self, victim):
        victim.line = replace(victim.line, jitter=self.chance.randrange(300, 3000))

    def one_way(self, victim):
        way = self.chance.choice(["deaf", "mute"])
        setattr(victim.line, way, True)
        self._soon(lambda: setattr(victim.line, way, False))

    def estrange(self, victim):
        """Some devices cannot hear it, though it hears them and everyone else hears all."""
        self.world.cut |= {(victim.key, d.key) for d in self.devices if self.chance.random() < 0.5}
        self._soon(self.world.cut.clear)

    def partition(self, victim):
        self.world.sides = {d.key: d is victim or self.chance.random() < 0.4 for d in self.devices}
        self._soon(self.world.sides.clear)

    def relay_restart(self, _):
        server = self.chance.choice(list(self.world.servers.values()))
        server.stop(silently=self.chance.random() < 0.3)
        self._soon(setattr, server, "up", True)


FAULTS = (
    *(Scenario.crash, Scenario.power_cut, Scenario.blackout, Scenario.crash_unheard, Scenario.freeze),
    *(Scenario.hide, Scenario.lossy, Scenario.bad_wifi, Scenario.slow, Scenario.one_way, Scenario.estrange),
    *(Scenario.partition, Scenario.partition, Scenario.relay_restart, Scenario.leave, Scenario.restart),
)
