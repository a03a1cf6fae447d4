"""One device's whole protocol, with no I/O.

A driver tells it what happened, with the time in monotonic milliseconds. After each call it carries out
and clears `effects`, passes `notices` to the app, and sees to it that `tick` is called at `wake`.
"""

from typing import Generic, TypeVar

from net import saving
from net.clock import LONG_AGO, NEVER, Clock
from net.code import RoomKeys
from net.config import Config
from net.crypto import Crypto
from net.effects import Effect
from net.limits import PROTOCOL_VERSION
from net.link import Notice, Phase, Status, TurnedAway
from net.machine import Device, Machine, Rejection
from net.packets import Message
from net.relay import client
from net.replica import Replica
from net.roles.elector import Elector
from net.roles.guest import Guest
from net.roles.host import Host
from net.roles.role import Elect, Follow, Lead, Leave, Open, Parts, Role, Transition
from net.roles.seeker import Seeker
from net.schema import Json
from net.wire.mesh import Mesh
from net.wire.relays import Relays
from net.wire.rendezvous import Rendezvous
from net.wire.sealing import Card, Hello, Identity

S = TypeVar("S")

FIRST_DIAL_MS = 2000  # before a device that no relay has answered says that it is offline
CLOSING_MS = 2000  # for the next answer, once the app has closed the link

WE_ARE_OLDER = Rejection("version", "That room runs a newer Huddle. Update yours to join it.")
THEY_ARE_OLDER = Rejection(
    "version", "That room runs an older Huddle. Its players must update before you can join."
)


class Node(Generic[S]):
    def __init__(
        self, machine: Machine[S], config: Config, crypto: Crypto, keys: RoomKeys, now: int, wall: int
    ) -> None:
        """`wall` is the Unix time in milliseconds. It only dates pkarr records, and may be wrong."""
        self.effects: list[Effect] = []
        self.notices: list[Notice[S]] = []
        self.finished = False
        self._machine, self._keys = machine, keys
        self._clock = clock = Clock(now)
        version = (PROTOCOL_VERSION, *machine.version)
        identity = Identity(crypto, keys, config.seed, version, config.launch, config.desktop)
        self.device: Device = identity.key.hex()
        self._relays = relays = Relays(crypto, config.seed, clock, self.effects)
        self._rendezvous = rendezvous = Rendezvous(crypto, keys, clock, self.effects, wall)
        self._mesh = mesh = Mesh(identity, relays, clock, self.effects, self)
        self.replica = replica = Replica(machine, self.device, config.launch, self.notices)
        self._parts = Parts(self.device, identity.card, crypto, clock, relays, rendezvous, mesh, replica)
        self._status: Status | None = None
        self._lan, self._offline_at = config.lan, now + FIRST_DIAL_MS
        self._saved: tuple[object, Json] = None, None
        self._closing: tuple[int, int] | None = None  # how many intents were left, and since when
        for url in config.relays:
            relays.add(url.rstrip("/"), "configured")
        if config.pkarr:
            rendezvous.add(config.pkarr)
        saved = saving.load(machine, keys, config.saved)
        self.role: Role[S] = (
            Host(self._parts, Open(saved, ())) if config.fresh else Seeker(self._parts, saved, lan=config.lan)
        )
        self._settle()

    # What the driver asks

    @property
    def wake(self) -> int:
        return NEVER if self.finished else self._clock.wake

    def room_time(self, now: int) -> int:
        """Safe from any thread."""
        return now + self._clock.offset if self.replica.copy else 0

    def saved(self) -> Json:
        """Safe from any thread. It is the same object for as long as the room is unchanged."""
        if (copy := self.replica.copy) and copy is not self._saved[0]:
            self._saved = copy, saving.save(self._machine, self._keys, copy)
        return self._saved[1]

    # What the driver tells

    def tick(self, now: int) -> None:
        self._clock.now = now
        self._settle()

    def received(self, relay: str, frame: bytes, now: int) -> None:
        self._clock.now = now
        event = self._relays.received(relay, frame)
        if isinstance(event, client.Datagrams):
            for payload in event.payloads:
                self._mesh.receive(relay, event.sender, payload)
        elif isinstance(event, client.Gone):
            self._mesh.gone(relay, event.peer)
        elif isinstance(event, client.Ready):
            self._mesh.greet_again()
            self.role.on_relay()
        self._settle()

    def closed(self, relay: str, now: int) -> None:
        self._clock.now = now
        self._relays.closed(relay)
        self._mesh.gone(relay)
        self._settle()

    def answered(self, url: str, status: int, body: bytes, now: int) -> None:
        self._clock.now = now
        if listing := self._rendezvous.answered(url, status, body):
            members = self.replica.ledger.members if self.replica.copy else {}
            if any(device not in members for device in listing.devices):
                self._relays.hint(listing.relays)
            self.role.on_listed(listing.devices)
        self._settle()

    def add_servers(self, relay: str, pkarr: str, now: int, *, own: bool = False) -> None:
        """A desktop on the LAN offers these. `own` if it is this one."""
        self._relays.add(relay, "found")
        self._rendezvous.add(pkarr, own=own)
        self.tick(now)

    def remove_servers(self, relay: str, pkarr: str, now: int) -> None:
        self._relays.remove(relay)
        self._rendezvous.remove(pkarr)
        self.tick(now)

    def submit(self, body: Json, now: int) -> int:
        self._clock.now = now
        ticket = self.replica.submit(body)
        self._become(self.role.flush())
        self._settle()
        return ticket

    def hand_over(self, now: int) -> None:
        """This device is about to stop running for a while. If it hosts, let another."""
        self._clock.now = now
        if isinstance(self.role, Host):
            self._become(self.role.hand_over())
        self._settle()

    def close(self, now: int) -> None:
        """`finished` turns true once the queued intents are answered and the goodbye is in `effects`."""
        self._closing = self._closing or (len(self.replica.outbox), now)
        self._clock.stir()
        self.tick(now)

    # What the mesh tells and asks

    def on_message(self, sender: Device, card: Card, message: Message, timestamp: int) -> None:
        if transition := self.role.on_message(sender, card, message, timestamp):
            self._become(transition)

    def on_lost(self, device: Device) -> None:
        self._become(self.role.on_lost(device))

    def on_other_version(self, hello: Hello) -> None:
        ours, theirs = self._parts.card.version, hello.card.version
        if self.stake() < 2 and hello.stake and (self.stake(), ours) < (hello.stake, theirs):
            self._become(Leave(WE_ARE_OLDER if ours < theirs else THEY_ARE_OLDER))

    def stake(self) -> int:
        if (copy := self.replica.copy) is None:
            return 0
        return 1 if len(copy.ledger.members) < 2 and self._machine.standing(copy.state) == "fresh" else 2

    def trusts(self, device: Device) -> bool:
        return self.role.trusts(device)

    def _become(self, transition: Transition[S] | None) -> None:
        if transition is None or self.finished:
            return
        match transition:
            case Follow():
                self.role = Guest(self._parts, transition)
            case Elect():
                self.role = Elector(self._parts, transition)
            case Lead() | Open():
                self.role = Host(self._parts, transition)
            case Leave(rejection):
                self._finish()
                self.notices.append(TurnedAway(rejection))
        self._clock.stir()

    def _finish(self) -> None:
        self.role.say_goodbye()
        self.role, self.finished = Role(self._parts), True

    def _settle(self) -> None:
        clock = self._clock
        while clock.wake <= clock.now and not self.finished:
            clock.wake = NEVER
            self._relays.tick()
            self._mesh.tick()
            self._become(self.role.tick())
            self._rendezvous.tick()
            self._report()
        if self._closing and not self.finished:
            left = len(self.replica.outbox)
            if left < self._closing[0]:
                self._closing = (left, clock.now)
            if not left or clock.due(self._closing[1] + CLOSING_MS):
                self._finish()

    def _phase(self) -> Phase:
        relays = self._relays
        if self.replica.copy is None:
            return "joining"
        if relays.ever_up:
            return "connected" if relays.up and self.role.in_touch() else "reconnecting"
        if relays.all_failed() and not self._lan:
            self._offline_at = LONG_AGO
        return "offline" if self._clock.due(self._offline_at) else "joining"

    def _report(self) -> None:
        relays = self._relays
        status = Status(self._phase(), isinstance(self.role, Host), relays.online, relays.lan)
        if status != self._status and not self.finished:
            self._status = status
            self.notices.append(status)
