"""A phone scans a desktop's QR code, and plays all seven games against it by touch."""

import os
from pathlib import Path

import pytest

from games import registry
from huddle.room import actions
from tests.browser import duel, moves
from tests.browser.laptop import Laptop


@pytest.fixture(scope="module")
def party(browser, relay, tmp_path_factory):
    from tools.browser.phone import Phone, handset

    with Laptop(tmp_path_factory.mktemp("laptop"), relay) as laptop, handset(browser) as context:
        phone = Phone(context, laptop.frame)
        phone.join(laptop.link, "Pia")
        yield laptop, phone, laptop.player("Pia").id


def photograph(phone, title):
    """Upright and on its side, into the folder that HUDDLE_SHOTS names."""
    from tools.browser.phone import SIDEWAYS, UPRIGHT

    if folder := os.environ.get("HUDDLE_SHOTS"):
        for size in (SIDEWAYS, UPRIGHT):
            phone.page.set_viewport_size(size)
            phone.pause(1.5)
            phone.page.screenshot(path=Path(folder, f"{size['width']}-{title}.png"))


def test_the_link_keeps_the_code_from_every_server(party):
    laptop, phone, _ = party
    photograph(phone, "lobby")
    word = laptop.code.split()[0].lower()
    assert word in laptop.link.partition("#")[2].lower()
    assert not [url for url in phone.requests if f"{word}-" in url.partition("#")[0].lower()]


@pytest.mark.parametrize("key", registry.KEYS)
def test_a_phone_plays_against_a_desktop(party, key):
    laptop, phone, _ = party
    duel.play(laptop, phone, key)
    photograph(phone, key)
    if laptop.room.running:
        laptop.do(actions.EndRound())
    phone.find("Other games")
    photograph(phone, f"{key}-results")
    assert phone.python("app.room.session.view(None).points") == laptop.session.view(None).points
    assert not phone.problems


def test_a_reload_returns_to_its_seat_in_the_round(party):
    laptop, phone, seat = party
    duel.deal(laptop, phone, "boggle")
    for _ in range(2):
        arrived = moves.boggle(phone, laptop.game(seat), seat)
        phone.until(lambda arrived=arrived: arrived(laptop.game(seat)))
        phone.page.reload(wait_until="commit")
    phone.find("Menu")
    phone.until(lambda: laptop.player("Pia").connected)
    assert sorted(player.name for player in laptop.room.players.values()) == ["Lena", "Pia"]
