"""The trust model, with the real primitives: what outsiders learn, and what a rogue guest can do."""

import base64
import zlib
from contextlib import suppress

import pytest

from huddle.room import actions
from huddle.room.machine import RoomMachine, intent, to_json
from huddle.room.seating import seat_id
from net import packets
from net.code import RoomKeys
from net.desktop.crypto import NativeCrypto
from net.machine import Rejection
from net.relay import frames
from net.wire import mesh
from net.wire.sealing import Identity
from tests.net.sim.party import Party
from tests.net.sim.world import ONLINE, World

CODE = "marmalade-walrus-trombone"
NAMES = ("Anastasia", "Bartholomew", "Cornelius")
WORDS = [f"{word}phone" for word in ("xylo", "saxo", "gramo")]


def body(device, action, seat=None, **options):
    return intent(seat or seat_id(device.id, 0), device.room.number, to_json(action), **options)


@pytest.fixture
def party():
    world = World(crypto=NativeCrypto())
    world.capture = []
    party = Party(3, RoomMachine(), world=world, code=CODE)
    for device, name in zip(party.devices, NAMES, strict=True):
        party.play(device, body(device, actions.Join(name)))
    return party


def chat(party):
    return [line.text for line in party.host.room.chat]


def readings(captured):
    """The bytes as they are, and what any zlib stream in them holds."""
    for data in captured:
        yield data.lower()
        for at in (at for at, byte in enumerate(data) if byte == 0x78):
            with suppress(zlib.error):
                yield zlib.decompressobj().decompress(data[at:]).lower()


def leaks(captured, secrets):
    seen = b"\n".join(readings(captured))
    spellings = (bytes, base64.b16encode, lambda data: base64.b64encode(data[: len(data) // 3 * 3]))
    return [secret for secret in secrets if any(spell(secret).lower() in seen for spell in spellings)]


def a_night(party):
    """Chat, a custom word list that travels in chunks, a late joiner and a change of host."""
    host, (ann, bo) = party.host, party.guests
    party.play(ann, body(ann, actions.Chat("meet me in the conservatory")))
    filler = ["".join(party.world.chance.choices("abcdefghij", k=20)) for _ in range(900)]
    for device in party.devices:
        party.play(device, body(device, actions.Ready()))
    party.play(bo, body(bo, actions.Start("sketchit", {"words": WORDS + filler})))
    party.add()
    party.settle()
    host.kill()
    party.settle(party.guests)
    party.world.run(5000)
    return [text.encode() for text in (*NAMES, *WORDS, "conservatory", "sketchit", *CODE.split("-"))]


def test_all_that_the_servers_see_holds_no_name_word_or_code(party):
    secrets = a_night(party)
    keys, captured = RoomKeys.of(party.world.crypto, CODE), party.world.capture
    kinds = {frame[frames.PAYLOAD_START] for frame in captured if frame[:1] == bytes([frames.SEND])}
    assert kinds == {mesh.HELLO, mesh.PACKET, mesh.CHUNK, mesh.ACK}
    assert any(b"_huddle" in data for data in captured), "no pkarr record was captured"
    assert leaks(captured, [*secrets, keys.topic, keys.secret, keys.signer]) == []


def test_the_same_search_finds_them_if_nothing_is_sealed():
    world = World()
    world.capture = []
    party = Party(3, RoomMachine(), world=world, code=CODE)
    for device, name in zip(party.devices, NAMES, strict=True):
        party.play(device, body(device, actions.Join(name)))
    secrets = a_night(party)
    assert leaks(world.capture, secrets) == secrets[:-3]


def test_a_device_without_the_code_gets_a_room_of_its_own(party):
    stranger = party.add(code="marmalade-walrus-trumpet")
    party.world.run(10_000)
    assert stranger.hosting and not stranger.room.players
    party.settle(party.without(stranger))


def test_a_device_without_the_code_cannot_join_or_read_even_knowing_every_key(party):
    members = party.devices.copy()
    stranger = party.add(code="marmalade-walrus-trumpet")
    party.world.run(1000)
    for _ in range(5):
        for member in members:
            stranger.send(member, packets.Fetch())
        party.world.run(200)
    party.play(members[1], body(members[1], actions.Chat("secret")), members)
    for frame in party.world.capture.copy():  # as if it also ran the relay
        for member in members if frame[:1] == bytes([frames.SEND]) else ():
            stranger.overhear(member, frame[frames.PAYLOAD_START :])
    party.world.run(1000)
    assert not stranger.heard
    assert stranger.id not in members[0].room.known
    party.settle(members)


@pytest.mark.parametrize("as_bot", [False, True])
@pytest.mark.parametrize("action", [actions.Chat("I concede"), actions.Join("Mine"), actions.Leave()])
def test_a_guest_cannot_act_for_anothers_seat(party, action, as_bot):
    rogue, victim = party.guests
    party.play(victim, body(victim, actions.AddBot("easy")))
    before = party.host.room
    for seat in (seat_id(victim.id, 0), seat_id(victim.id, 1), seat_id(party.host.id, 0), "bot-1"):
        rogue.submit(body(rogue, action, seat, as_bot=as_bot))
    party.settle()
    assert [rejection.reason for rejection in rogue.refused.values()] == ["seat"] * 4
    assert party.host.room == before


def test_a_guest_cannot_pose_as_the_host(party):
    host, (rogue, victim) = party.host, party.guests
    ledger, before = host.node.replica.ledger, host.state
    after = (ledger.epoch, ledger.index + 1, ledger.at)
    snapshot = rogue.node.replica.snapshot()
    snapshot.state["inner"]["locked"] = True
    poses = [
        packets.Beat(ledger.opening, ledger.term + 1, ledger.epoch, ledger.index),
        packets.Played(*after, victim.id, 1, 99, ["forged", body(victim, actions.Chat("I concede"))]),
        packets.Happened(*after, "led", rogue.id, next_epoch=5),
        snapshot,
        packets.Refer(rogue.id, rogue.id, ledger.opening, ledger.term + 1, ()),
        packets.Away(Rejection("removed", "Go away")),
        packets.Poll(gone=True),
        packets.Claim(ledger.opening, (9, 9, 9, 99, 9, 9)),
        packets.Prevail(ledger.opening),
    ]
    for _ in range(10):
        for message in poses:
            rogue.send(victim, message), rogue.send(host, message)
        party.world.run(500)
    assert {type(message) for message in victim.heard} >= set(map(type, poses))
    party.settle()
    assert party.host is host and host.node.replica.ledger == ledger
    assert victim.state == before and not victim.merges


def test_a_guest_cannot_speak_in_the_hosts_name_even_with_the_relays_help(party):
    host, (rogue, victim) = party.host, party.guests
    crypto, card = party.world.crypto, host.node.role._parts.card
    forger = Identity(crypto, RoomKeys.of(crypto, CODE), rogue.seed, card.version, card.launch + 1, True)
    forger.key = host.key
    party.world.capture.clear()
    rogue.send(victim, packets.Poll(gone=False)), party.world.run(100)
    rogue.send(victim, packets.Away(Rejection("removed", "Go away"))), party.world.run(100)
    victim.overhear(host, bytes([mesh.HELLO]) + forger.hello(victim.key, 2, answer=False))
    for frame in party.world.capture.copy():
        victim.overhear(host, frame[frames.PAYLOAD_START :])
    assert victim.node.role.host == host.id
    party.play(victim, body(victim, actions.Chat("still here")))
    assert party.host is host


@pytest.mark.parametrize("relaunched", ["nobody", "sender", "receiver"])
def test_a_replayed_packet_is_never_heard_twice(party, relaunched):
    host, (guest, _) = party.host, party.guests
    party.play(guest, body(guest, actions.Chat("once")))
    to_host = frames.datagram(host.key, b"x")[:-1]
    recorded = [frame[len(to_host) :] for frame in party.world.capture if frame.startswith(to_host)]
    for _ in range(300):  # so that some are older than the window of recent ids, and some are within it
        guest.send(host, packets.Here(0))
    party.world.run(100)
    recorded += [frame[len(to_host) :] for frame in party.world.capture if frame.startswith(to_host)]
    if device := {"sender": guest, "receiver": host}.get(relaunched):
        device.kill()
        device.launch(saved=None)
        party.settle()
    host.heard.clear()
    for datagram in recorded:
        host.overhear(guest, datagram)
    assert len(recorded) > 300 and not host.heard
    party.settle()
    assert chat(party) == ["once"]


def test_an_intent_sent_again_under_a_new_id_takes_effect_once(party):
    guest = max(party.guests, key=lambda device: device.id)
    party.play(guest, body(guest, actions.Chat("once")))
    again = packets.Intent(guest.submitted, 1, ["again", body(guest, actions.Chat("once"))])
    for _ in range(2):
        guest.send(party.host, again)
        party.world.run(100)
        party.host.tell(party.host.node.hand_over)
        party.settle()
    assert chat(party) == ["once"]


def test_no_bit_of_a_packet_can_be_changed_on_the_way(party):
    host, (guest, _) = party.host, party.guests
    party.world.cut.add((guest.key, host.key))
    guest.send(host, packets.Vote(1, 2, 3, True))
    party.world.run(5)
    datagram = party.world.capture[-1][frames.PAYLOAD_START :]
    host.heard.clear()
    for at in range(len(datagram)):
        host.overhear(guest, datagram[:at] + bytes([datagram[at] ^ 1]) + datagram[at + 1 :])
    assert not host.heard
    host.overhear(guest, datagram)
    assert list(host.heard) == [packets.Vote(1, 2, 3, True)]


def test_a_member_cannot_send_others_to_a_kind_of_network_that_they_were_not_given(party):
    guest = party.guests[0]
    guest.dials.clear()
    opening = guest.node.replica.ledger.opening
    private = ("http://127.0.0.1:1", "http://192.168.0.1:1", "http://printer.local", "file:///notes")
    party.host.send(guest, packets.Refer(party.guests[1].id, party.host.id, opening, 9, private))
    party.world.run(100)
    assert guest.dials == [] and list(guest.sockets) == [ONLINE]
