"""The browser's Python agrees with the desktop's: on every game's state, and on every primitive."""

import inspect
import json

import pytest

from games import registry
from net.desktop.crypto import NativeCrypto
from net.schema import unstructure
from tests.party import Party


@pytest.fixture(scope="module")
def phone(browser, address):
    from tools.browser.phone import Phone, handset

    with handset(browser) as context:
        phone = Phone(context)
        phone.open(address)
        phone.until(lambda: phone.python("app.complete"))
        yield phone


def on_both(phone, function, *arguments):
    """What the same source gives here and there. Only the primitives differ."""
    before = f"from net.browser.crypto import PageCrypto\n{inspect.getsource(function)}"
    there = phone.python(f"{function.__name__}(PageCrypto(), *json.loads({json.dumps(arguments)!r}))", before)
    return json.loads(json.dumps(function(NativeCrypto(), *json.loads(json.dumps(arguments))))), there


def replay(_, log):
    import hashlib

    from huddle.room.machine import RoomMachine
    from net import machine
    from net.schema import dumps

    rules = RoomMachine()
    room, digests = rules.start(1), []
    for index, (kind, fields, now) in enumerate(log):
        room = rules.apply(room, getattr(machine, kind)(**fields), now)
        if index % 25 == 0 or index == len(log) - 1:
            digests.append(hashlib.sha256(dumps(rules.encode(room)).encode()).hexdigest())
    return room.phase, digests


@pytest.mark.parametrize("key", registry.KEYS)
def test_a_recorded_log_gives_the_same_digest(phone, key):
    party = Party("Ann", "Zoë 🎉")
    party.start(key)
    party.play()
    here, there = on_both(phone, replay, [(type(e).__name__, unstructure(e), now) for e, now in party.log])
    assert there == here
    assert here[0] == "results"


def primitives(crypto):
    from net.code import RoomKeys

    seed, other, nonce = bytes(range(32)), bytes(range(32, 64)), bytes(12)
    key, signature = crypto.public_key(seed), crypto.sign(seed, b"a\0b")
    cipher, room = crypto.cipher(seed), RoomKeys.of(crypto, "Tiger Mango 小明")
    sealed = cipher.seal(nonce, bytes(range(256)) * 200, b"\0aad")
    results = [
        *(key, signature, sealed, room.topic, room.signer, room.secret),
        crypto.exchange_key(seed),
        crypto.exchange(seed, crypto.exchange_key(other)),
        crypto.derive_key("a context", other),
        crypto.hkdf(seed, b"salt", b"info", 80),
        cipher.open(nonce, cipher.seal(nonce, b"", b""), b""),
        crypto.verify(key, b"a\0b", signature),
        len(crypto.random(24)) == 24 and crypto.random(24) != crypto.random(24),
    ]
    refusals = [
        *(crypto.verify(key, b"a\0c", signature), crypto.verify(key[1:], b"a\0b", signature)),
        *(crypto.verify(key, b"a\0b", b""), crypto.exchange(seed, bytes(32)), crypto.exchange(seed, b"x")),
        *(
            cipher.open(nonce, sealed[:-1], b"\0aad"),
            cipher.open(nonce, sealed, b""),
            cipher.open(nonce, b"", b""),
        ),
    ]
    return [result.hex() if type(result) is bytes else result for result in results], refusals


def test_the_primitives_agree(phone):
    here, there = on_both(phone, primitives)
    assert there == here
    assert not any(there[1])


def test_each_opens_what_the_other_sealed(phone):
    before = "from net.browser.crypto import PageCrypto\ncrypto = PageCrypto()\nsecret = bytes(range(32))"
    crypto, nonce = NativeCrypto(), bytes(12)
    secret = crypto.random(32)
    theirs = bytes.fromhex(phone.python("crypto.exchange_key(secret).hex()", before))
    cipher = crypto.cipher(crypto.hkdf(crypto.exchange(secret, theirs), b"", b"", 32))
    before += f"\nshared = crypto.exchange(secret, {crypto.exchange_key(secret)!r})"
    before += "\ncipher = crypto.cipher(crypto.hkdf(shared, b'', b'', 32))"
    sealed = cipher.seal(nonce, b"from the desktop", b"to")
    assert phone.python(f"cipher.open({nonce!r}, {sealed!r}, b'to').decode()", before) == "from the desktop"
    answer = phone.python(f"cipher.seal({nonce[1:] + b'1'!r}, b'from the phone', b'fro').hex()", before)
    assert cipher.open(nonce[1:] + b"1", bytes.fromhex(answer), b"fro") == b"from the phone"


def test_the_pages_blends_are_pygames(phone):
    before = """
import numpy, pygame
from huddle.browser import pixels
from huddle.ui import faces, shapes
ours, theirs = loop.browser.window().copy(), loop.browser.window().copy()
sprites = shapes.slab(300, 200, 40, (250, 90, 10), 8), faces.face(2, (9, 200, 99), 200)
for sprite, at in zip(sprites, ((-20, 30), (90, 90))):
    assert pixels.fade(ours, sprite, at, 150)
    sprite = sprite.copy()
    sprite.set_alpha(150)
    theirs.blit(sprite, at)
pixels.shade(ours, (96, 150, 212), pygame.Rect(100, 50, 400, 400))
theirs.fill((96, 150, 212), (100, 50, 400, 400), pygame.BLEND_RGB_MULT)
ours, theirs = (pygame.surfarray.array3d(surface).astype(int) for surface in (ours, theirs))
"""
    assert phone.python("int(numpy.abs(ours - theirs).max())", before) <= 3


def test_all_that_is_staged_imports(phone):
    before = """
import importlib, pathlib
root = pathlib.Path(main.__file__).parent
found = [path for package in ("games", "huddle", "net", "sfx") for path in root.glob(package + "/**/*.py")]
names = [".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__") for path in found]
"""
    assert "huddle.screens.chess.screen" in phone.python(
        "[importlib.import_module(n).__name__ for n in names]", before
    )
