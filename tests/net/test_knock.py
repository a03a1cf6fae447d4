import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net import knock
from net.desktop.crypto import NativeCrypto
from net.knock import Answer, Ask, Door, Knock, encode
from net.schema import structure

CRYPTO = NativeCrypto()
CODE = "otter plum tango violet"
HERE = "192.168.1.7"


def exchange(visitor, door, now=0, address=HERE):
    """What an eavesdropper sees of one ask and its answer."""
    ask = visitor.ask()
    visitor.answered(answer := door.receive(address, ask, now), now)
    return ask + answer


def arrive(door, name="Dee", now=0, address=HERE):
    visitor = Knock(CRYPTO, name, 3, now)
    for _ in range(2):
        exchange(visitor, door, now, address)
    return visitor


def verdict(door, ask, now=0, address=HERE):
    return json.loads(door.receive(address, encode(ask), now))["verdict"]


@pytest.fixture
def door():
    return Door(CRYPTO, CODE)


@given(
    st.text(max_size=knock.MAX_NAME),
    st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=64),
)
def test_both_ends_show_one_check_and_the_code_arrives(name, code):
    door = Door(CRYPTO, code)
    visitor = arrive(door, name)
    (caller,) = door.callers(0)
    assert (caller.name, caller.face, caller.check) == (name, 3, visitor.check)
    assert (visitor.stage, visitor.code) == ("waiting", None)
    assert door.decide(caller.ticket, True, 0)
    exchange(visitor, door)
    assert (visitor.stage, visitor.code, door.callers(0)) == ("admitted", code, ())


def test_the_wire_shows_neither_the_code_nor_its_length():
    sizes = set()
    for code in ("abc", CODE, "🎲" * 64):
        door, visitor = Door(CRYPTO, code), Knock(CRYPTO, "Dee", 0, 0)
        seen = exchange(visitor, door) + exchange(visitor, door)
        door.decide(door.callers(0)[0].ticket, True, 0)
        seen += exchange(visitor, door)
        assert visitor.code == code
        assert CODE.encode() not in seen and CODE.encode().hex().encode() not in seen
        sizes.add(len(seen))
    assert len(sizes) == 1


def test_someone_in_the_middle_makes_the_checks_differ(door):
    visitor = arrive(Door(CRYPTO, "the middle"))
    arrive(door)
    assert door.callers(0)[0].check != visitor.check


def test_the_visitor_shows_its_key_only_after_the_door_has_and_never_takes_another(door):
    visitor = Knock(CRYPTO, "Dee", 0, 0)
    visitor.answered(b"", 0)
    assert json.loads(visitor.ask())["visitor"] is None
    exchange(visitor, door)
    check = visitor.check
    visitor.answered(encode(Answer("waiting", CRYPTO.exchange_key(bytes(range(32))).hex())), 0)
    assert check is not None and visitor.check == check


@pytest.mark.parametrize(
    "change", [{"key": CRYPTO.exchange_key(bytes(32)).hex()}, {"name": "Ann"}, {"face": 9}]
)
def test_a_visitor_cannot_change_after_seeing_the_doors_key(door, change):
    visitor = Knock(CRYPTO, "Dee", 0, 0)
    exchange(visitor, door)
    ask = structure(json.loads(visitor.ask()), Ask)
    assert verdict(door, replace(ask, visitor=replace(ask.visitor, **change))) == "declined"
    assert door.callers(0) == ()


def test_a_door_gives_no_key_to_a_visitor_that_it_has_already_seen(door):
    assert verdict(door, structure(json.loads(arrive(Door(CRYPTO, "other")).ask()), Ask)) == "expired"


def test_a_code_sealed_for_another_visitor_is_not_taken(door):
    ann, bo = arrive(door, "Ann"), arrive(door, "Bo")
    door.decide(door.callers(0)[0].ticket, True, 0)
    for visitor in (bo, Knock(CRYPTO, "Cy", 0, 0)):
        visitor.answered(door.receive(HERE, ann.ask(), 0), 0)
        assert visitor.code is None and not visitor.over


def test_another_address_cannot_call_off_a_knock(door):
    door.receive("192.168.1.66", arrive(door).ask(leaving=True), 0)
    assert len(door.callers(0)) == 1


def test_whoever_is_declined_must_wait_and_others_need_not(door):
    visitor = arrive(door)
    door.decide(door.callers(0)[0].ticket, False, 0)
    exchange(visitor, door)
    assert (visitor.stage, visitor.code) == ("declined", None)
    assert arrive(door, now=knock.RATION_MS - 1).stage == "busy"
    assert arrive(door, now=knock.RATION_MS - 1, address="192.168.1.8").stage == "waiting"
    assert arrive(door, now=knock.RATION_MS).stage == "waiting"


def test_locking_refuses_new_knocks_and_those_waiting(door):
    early = arrive(door)
    ticket = door.callers(0)[0].ticket
    door.locked = True
    assert not door.decide(ticket, True, 0)
    exchange(early, door)
    assert early.stage == arrive(door).stage == "locked"
    door.locked = False
    assert door.callers(0) == ()


def test_a_knock_ends_when_its_visitor_leaves_falls_silent_or_has_waited_a_minute(door):
    door.receive(HERE, arrive(door, "Leaver").ask(leaving=True), 0)
    arrive(door, "Silent")
    patient = arrive(door, "Patient")
    assert [caller.name for caller in door.callers(0)] == ["Silent", "Patient"]
    for now in range(0, knock.PATIENCE_MS, 1000):
        exchange(patient, door, now)
    (caller,) = door.callers(now)
    assert caller.name == "Patient"
    assert not door.decide(caller.ticket, True, knock.PATIENCE_MS)
    exchange(patient, door, knock.PATIENCE_MS)
    assert patient.stage == "expired"


def test_a_visitor_waits_for_ever_neither_on_a_dead_door_nor_on_a_stalling_one(door):
    unheard, stalled = Knock(CRYPTO, "Dee", 0, 0), arrive(door)
    unheard.answered(b"", knock.SILENCE_MS - 1)
    assert not unheard.over
    unheard.answered(b"Not found", knock.SILENCE_MS)
    stalled.answered(encode(Answer("waiting")), knock.PATIENCE_MS + knock.SILENCE_MS)
    assert (unheard.stage, stalled.stage) == ("unreachable", "expired")


@pytest.mark.parametrize(("addresses", "most"), [(1, knock.KNOCKS_PER_ADDRESS), (200, knock.KNOCKS_IN_ALL)])
def test_a_flood_is_rationed(door, addresses, most):
    heard = []
    for number, now in enumerate(range(0, 3 * knock.RATION_MS, 250)):
        ask = Ask(knock.VERSION, f"{number:064x}")
        if verdict(door, ask, now, f"10.0.0.{number % addresses}") == "waiting":
            heard.append(now)
        assert len(door._visits) <= 2 * knock.KNOCKS_IN_ALL
    assert len(heard) == 3 * most
    assert all(later - first >= knock.RATION_MS for first, later in zip(heard, heard[most:], strict=False))


def test_only_a_few_wait_at_once(door):
    stages = [arrive(door, address=f"10.0.0.{number}").stage for number in range(knock.MAX_WAITING + 1)]
    assert stages == ["waiting"] * knock.MAX_WAITING + ["busy"]


def test_another_version_is_told_so(door):
    assert verdict(door, Ask(knock.VERSION + 1, "")) == "version"
