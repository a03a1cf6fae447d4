"""For each parser, what must hold of any bytes, and good inputs to start from."""

import json
import logging
import tempfile
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from games import registry
from games.chance import Chance
from games.folding import folded
from games.text import UNPRINTABLE
from huddle import nearby, profile, wordfile
from huddle.pipe import lines
from huddle.room import actions
from huddle.room.limits import FACES, MAX_NAME, MAX_SEATS
from huddle.room.machine import intent, to_json
from huddle.session import MACHINE
from net import knock, packets, pkarr, saving
from net.code import RoomKeys
from net.desktop import lan, pages
from net.desktop.crypto import NativeCrypto
from net.limits import MAX_GUEST_PACKET_BYTES
from net.link import Status
from net.log import Copy
from net.machine import Acted, Elapsed, Rejection, Restored
from net.relay import client, frames
from net.relay.hub import Hub
from net.schema import Malformed, dumps, loads, unstructure
from net.wire import chunks
from net.wire.sealing import Identity
from tests.games.scripts import script
from tests.net.sim.fakes import FakeCrypto
from tests.net.sim.party import Party as Simulation
from tests.party import Party

SEED = bytes(range(32))
SEPARATOR = b"\xfe\xff"  # between the frames of a stream


@dataclass(frozen=True)
class Target:
    check: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


TARGETS = {}


def target(seeds):
    def register(check):
        TARGETS[check.__name__] = Target(check, cache(seeds))
        return check

    return register


class Repeatable(NativeCrypto):
    """The real primitives, with the same chance on every input."""

    def __init__(self, seed=0):
        self.random = Random(seed).randbytes


def as_bytes(value):
    return dumps(value).encode()


@contextmanager
def no_logged_crash():
    """The room outlives a crash in the rules by logging it, which would hide it from the fuzzer."""
    crashes, handler = [], logging.Handler()
    handler.emit = lambda record: record.exc_info and crashes.append(record.exc_info[1])
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
    if crashes:
        raise crashes[0]


# Relays and pkarr


def _frames():
    key = Repeatable().public_key(SEED)
    kinds = [
        frames.frame(tag, bytes(size)) for tag, size in ((0, 16), (2, 0), (9, 8), (10, 8), (12, 8), (13, 1))
    ]
    kinds += [frames.frame(tag, key + b"\0\0\2hello") for tag in (4, 5, 6, 7)]
    kinds += [frames.frame(frames.GONE, key), frames.frame(frames.DENIED, b"\2no")]
    return [*kinds, SEPARATOR.join(kinds[2:4] + kinds[6:8]), frames.auth(Repeatable(), SEED, bytes(16))]


@target(_frames)
def relay_frames(data):
    """Both ends, before and after the handshake. A device that misbehaves loses only its own connection."""
    crypto, stream = Repeatable(), data.split(SEPARATOR)
    for opening in ([], [frames.frame(frames.ACCEPTED)]):
        device = client.RelayClient(crypto, SEED)
        with suppress(frames.BadFrame):
            for frame in (*opening, *stream):
                if isinstance(event := device.receive(frame), client.Datagrams):
                    assert frame.endswith(b"".join(event.payloads)) and event.sender == frame[1:33]
    hub, heard, closed = Hub(crypto), [], []
    bystander = hub.connect(heard.append, lambda: closed.append(True), 0)
    sender, stranger = (hub.connect(len, list, 0) for _ in range(2))
    for connection, seed in ((bystander, SEED), (sender, bytes(32))):
        hub.receive(connection, frames.auth(crypto, seed, connection.challenge), 0)
    for frame in stream:
        hub.receive(sender, frame, 0)
        hub.receive(stranger, frame, 0)
    assert not closed and all(frame[1:33] == sender.key for frame in heard[2:])


def _records():
    bodies = [pkarr.sign(Repeatable(), SEED, 7, b"x" * size) for size in (1, 255, 256, pkarr.MAX_BLOB)]
    return [*bodies, pkarr.z32(SEED).encode()]


@target(_records)
def pkarr_bodies(data):
    """As it comes, and signed anew, since no fuzzer forges a signature."""
    crypto = Repeatable()
    key, (timestamp, packet) = crypto.public_key(SEED), pkarr.split(data)
    signed = crypto.sign(SEED, pkarr._signable(timestamp, packet)) + timestamp.to_bytes(8) + packet
    for body in (data, signed):
        store, is_dns = pkarr.Store(crypto), pages._holds_dns(body[: pkarr.MAX_BODY])
        assert store.put(key, body) == (store.get(key) == body)
        if (record := pkarr.verify(crypto, key, body)) and record.blob:
            assert is_dns and pkarr.sign(crypto, SEED, record.timestamp, record.blob) == body
    if named := pkarr.parse_key(text := data.decode(errors="replace")):
        assert pkarr.z32(named) == text


# Between devices


def _messages():
    """All that a simulated room says in opening, playing, losing its host and meeting it again."""
    party = Simulation(3)
    party.play(party.guests[0], {"note": "hi"})
    party.split(party.host)
    party.world.run(8000)
    party.split()
    party.settle()
    party.guests[0].close()
    party.world.run(500)
    heard = {(type(each), getattr(each, "kind", "")): each for one in party.devices for each in one.heard}
    no = Rejection("locked", "No")
    rare = [packets.Away(no), packets.Refusal(1, 1, no), packets.Prevail(1), packets.Intent(1, 1, "play")]
    return [packets.encode(message, 1, 2000) for message in (*heard.values(), *rare)]


@target(_messages)
def packet_schema(data):
    with suppress(Malformed):
        message, timestamp = packets.decode(data)
        assert _again(packets.decode, packets.encode(message, 1, timestamp)) == (message, timestamp)


def _again(parse, written):
    """What we wrote from something accepted must itself be accepted."""
    try:
        return parse(written)
    except Malformed as error:
        raise AssertionError("it cannot be passed on") from error


@target(_messages)
def packets_to_a_room(data):
    """A live host and a live guest each hear it from the other, and then time passes."""
    try:
        message, timestamp = packets.decode(data)
    except Malformed:
        return
    one, other = Simulation(2).devices
    # The simulator wraps bodies and states to watch them. What is inside has targets of its own.
    if isinstance(message, packets.Snapshot):
        message = replace(message, state=one.node.replica.snapshot().state)
    elif isinstance(message, packets.Intent | packets.Played):
        message = replace(message, body=["name", message.body])
    for listener, sender in ((one, other), (other, one)):
        node, now = listener.node, listener.time
        with suppress(Malformed):
            type(node).on_message(node, sender.id, sender.node._parts.card, message, timestamp)
        for step in (1, 300, 3000, 12_000):
            node.tick(now + step)
            assert node.wake > now + step


def _identity(seed):
    crypto = FakeCrypto(Random(0))  # its cipher hides nothing, so the fuzzer reaches what is sealed
    return Identity(crypto, RoomKeys.of(crypto, "code"), seed, (1, 2), 3, True)


@target(lambda: [_identity(SEED).hello(_identity(bytes(32)).key, 1, answer=False)[12:-16]])
def hellos(data):
    sender, us = _identity(SEED), _identity(bytes(32))
    wrapping = sender.hello(us.key, 1, answer=False)
    with suppress(Malformed):
        hello = us.read(sender.key, wrapping[:12] + data + wrapping[-16:])
        us.channel(sender.key, hello)
        assert hello.card == sender.card, "a card that its sender did not sign"


def _chunks():
    packets_ = (b"{}", bytes(100_000), Random(0).randbytes(20_000))
    return [SEPARATOR.join(chunks.split(number, packet)) for number, packet in enumerate(packets_, 1)]


@target(_chunks)
def chunked_packets(data):
    receiver, sender = chunks.Receiver(), chunks.Sender()
    sender.add(1, b"{}")
    for chunk in data.split(SEPARATOR):
        with suppress(Malformed):
            sender.acknowledge(chunk)
        with suppress(Malformed):
            assert len(receiver.take(chunk, MAX_GUEST_PACKET_BYTES)[1] or b"") <= MAX_GUEST_PACKET_BYTES


# Rooms


@cache
def _parties():
    """A lobby, and each game early, later and in its results."""
    parties = [Party("Ann", "Bo")]
    for game in registry.KEYS:
        for steps in (0, 12, None):
            parties.append(party := Party("Ann", "Bo", "Cy"))
            party.do(party.seats[1], actions.Chat("hi"))
            party.start(game)
            party.play(6 if steps is None else steps)
            if steps is None and party.room.running:
                party.do(party.seats[0], actions.EndRound())
    return parties


def _show(room):
    for seat in (None, *room.players):
        assert lines.RoomLines("", seat).line(room, Status("connected"), 0).isascii()


def _use(room):
    """Whatever is accepted as a room can be passed on, shown to each player, and left to run."""
    assert _again(MACHINE.decode, json.loads(dumps(MACHINE.encode(room)))) == room
    _show(room)
    for _ in range(3):
        if (due := MACHINE.deadline(room)) is not None:
            room = MACHINE.apply(room, Elapsed(), due)


@target(lambda: [as_bytes(MACHINE.encode(party.room)) for party in _parties()])
def snapshots(data):
    try:
        room = MACHINE.decode(loads(data))
    except Malformed:
        return
    _use(room)


_KEYS = RoomKeys(SEED, SEED, SEED)


def _saved_rooms():
    ledger = Simulation(2).host.node.replica.ledger
    return [as_bytes(saving.save(MACHINE, _KEYS, Copy(ledger, party.room))) for party in _parties()[::3]]


@target(_saved_rooms)
def saved_rooms(data):
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    if copy := saving.load(MACHINE, _KEYS, value):
        assert saving.load(MACHINE, _KEYS, json.loads(dumps(saving.save(MACHINE, _KEYS, copy)))) == copy
        _use(MACHINE.apply(copy.state, Restored(), copy.ledger.at))


def _lines():
    sent = [
        event.body["action"] for party in _parties() for event, _ in party.log if isinstance(event, Acted)
    ]
    for party in _parties():
        for seat in party.room.running.seats if party.room.running else ():
            ideas = script(party.room.running.game).actions(party.view(seat).game, seat, Chance(1))
            sent += map(to_json, ideas)
    seat = _parties()[0].seats[1]
    sent += [{"type": cls.type} for cls in vars(actions).values() if isinstance(getattr(cls, "type", 0), str)]
    sent += map(
        to_json, (actions.Remove(seat), actions.Skip(seat), actions.HandToBot(seat), actions.Lock(True))
    )
    sent += [{"type": "addBot", "level": "easy"}, {"type": "rename", "name": "Al", "face": 2}]
    sent += [
        {"type": "choose", "game": key, "options": unstructure(registry.game(key).options_type())}
        for key in registry.KEYS
    ]
    return list({(one["type"], one.get("game"), len(one)): as_bytes(one) for one in sent}.values())


@target(_lines)
def pipe_lines(data):
    """All the way through the rules, from whoever must act, in the lobby and in each game that it names."""
    if isinstance(action := lines.parse(data), Rejection):
        assert lines.rejected(action).isascii()
        return
    lobby, *rounds = _parties()
    meant = [
        one for one in rounds if any(cls.type == action.get("type") for cls in one.room.round.rules.actions)
    ]
    for party in (lobby, *(meant or [rounds[len(data) % len(rounds)]])):
        room = party.room
        seat = next(iter(room.running.waiting if room.running else ()), party.seats[0])
        with no_logged_crash():
            event = Acted(party.devices[seat], intent(seat, room.number, action), False)
            after = MACHINE.apply(room, event, party.now)
            lines.rejected(after) if isinstance(after, Rejection) else _use(after)


# Files


def _profiles():
    settled = profile.Profile("ab" * 32, 7, code="otter plum")
    settled.settings = replace(settled.settings, name="Zoë", face=3)
    return [profile.Profile("00" * 32).dump().encode(), b"\xef\xbb\xbf" + settled.dump().encode()]


@target(_profiles)
def profiles(data):
    try:
        read = profile.parse(data)
    except (Malformed, profile.Newer):
        return
    assert _again(profile.parse, read.dump().encode()) == read
    assert not UNPRINTABLE.search(read.settings.name + (read.code or ""))


def _word_files():
    text = 'sep=;\r\n# animals\ncat, dog;"a ""big"" one"\tpiñata\n```\nжираф\n'
    encoded = [
        text.encode(encoding, "ignore") for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")
    ]
    return [*encoded, b"{\\rtf1 cat}", b"cat\x1a", b"word\n" * 50]


@target(_word_files)
def word_files(data):
    with tempfile.TemporaryDirectory() as folder, suppress(wordfile.Unreadable):
        (path := Path(folder, "list.csv")).write_bytes(data)
        text = wordfile.text_of(path)
        entries = wordfile.entries_of(text, 40, commas=wordfile.splits_at_commas(text))
        assert 0 < len({folded(entry) for entry in entries}) == len(entries) <= wordfile.MAX_ENTRIES
        assert all(0 < len(entry) <= 40 and not UNPRINTABLE.search(entry) for entry in entries)


# The LAN


def _knocking():
    """A door with one visitor waiting, and all that the two have said."""
    door, visitor, said = knock.Door(Repeatable(1), "otter plum"), knock.Knock(Repeatable(2), "Dee", 1, 0), []
    for _ in range(2):
        said += [visitor.ask(), door.receive("here", visitor.ask(), 0)]
        visitor.answered(said[-1], 0)
    return door, visitor, said


def _knocks():
    door, visitor, said = _knocking()
    door.decide(door.callers(0)[0].ticket, True, 0)
    return [*said, visitor.ask(leaving=True), door.receive("here", visitor.ask(), 0)]


@target(_knocks)
def knocks(data):
    """No message opens the door by itself, changes the check, or gives a visitor another code."""
    door, visitor, said = _knocking()
    check, early = visitor.check, knock.Door(Repeatable(1), "otter plum")
    early.receive("here", said[0], 0)
    for each in (door, early):
        answer = json.loads(each.receive("here", data, 0))
        assert answer["verdict"] != "admitted" and not answer["sealed"]
        assert all(caller.check == check for caller in each.callers(0))
    for each in (knock.Knock(Repeatable(3), "Eve", 1, 0), visitor):
        each.answered(data, 0)
        assert each.code in (None, "otter plum" if each is visitor else None)
    assert visitor.check == check


def _announcements():
    party = _parties()[1]
    said = [nearby.announcement(party.view(seat)) for seat in party.seats]
    fields = [[f"{key}={value}".encode() for key, value in each.items()] for each in said]
    texts = [b"".join(bytes([len(field)]) + field for field in each) for each in fields]
    return [*texts, SEPARATOR.join(texts)]


@target(_announcements)
def mdns_properties(data):
    """From the TXT records of several desktops to the list on the home screen."""
    services = [
        lan.ServiceInfo(lan.SERVICE, f"a.{lan.SERVICE}", properties=text) for text in data.split(SEPARATOR)
    ]
    rooms = nearby.listed(
        (f"http://10.0.0.1:{port}", lan.properties(each)) for port, each in enumerate(services)
    )
    assert len({room.tag for room in rooms}) == len(rooms)
    for room in rooms:
        assert 0 <= room.face < FACES and 0 <= room.players <= MAX_SEATS
        assert 0 < len(room.doors) <= nearby.MAX_DOORS
        for name in (room.owner, *(door.keeper for door in room.doors)):
            assert len(name) <= MAX_NAME and not UNPRINTABLE.search(name)
