"""The join link, and when a desktop shows a QR code for it."""

import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huddle.browser.invitation import Invitation
from huddle.desktop import site
from huddle.desktop.options import Options
from huddle.desktop.site import Site
from huddle.platform import Invite
from huddle.web import cache, stamp
from net.code import canonical
from net.config import PUBLIC_PKARR, PUBLIC_RELAYS
from tests.browser.hosts import static_host
from tests.party import Party
from tests.stand import Stand

LAN = "http://192.168.1.5:40123"
CODE = "tiger mango"
PUBLIC = Options(PUBLIC_RELAYS, PUBLIC_PKARR, False, True, Path())
LOOPBACK = replace(PUBLIC, relays=("http://127.0.0.1:1",), pkarr="http://127.0.0.1:1/pkarr")
OFFLINE = replace(PUBLIC, relays=(), pkarr=None, offline=True)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), max_size=64).filter(canonical))
def test_any_code_survives_the_link(code):
    sent = Invitation(code, "https://relay.example:8443", "http://10.0.0.2/pkarr", True)
    read = Invitation.read(sent.fragment)
    assert canonical(read.code) == canonical(code) and replace(read, code=code) == sent


@given(st.text())
def test_no_fragment_breaks_the_page(text):
    read = Invitation.read(f"#{text}&relay={text}")
    assert read.code is None or (canonical(read.code) and len(read.code) <= 64)
    assert read.relay is None or read.relay.strip().lower().startswith("http")


def test_a_page_from_a_relay_goes_beyond_it_only_when_told():
    assert Invitation.read("#a").servers(from_relay=True) == ((), None)
    assert Invitation.read("#a&online").servers(from_relay=True) == (PUBLIC_RELAYS, PUBLIC_PKARR)
    assert Invitation.read("#a&relay=http://r/").servers(from_relay=False) == (("http://r",), PUBLIC_PKARR)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A Site whose builds are only noted, in `start.builds`, and succeed once `start.online`."""

    def build(_):
        start.builds += 1
        if start.online:
            put_build(tmp_path / "site")
        return start.online

    def start(options):
        sites.append(Site(options))
        sites[-1].start()
        return sites[-1]

    sites, start.builds, start.online = [], 0, False
    monkeypatch.delenv("HUDDLE_SITE")
    monkeypatch.setattr(cache, "CACHE", tmp_path)
    monkeypatch.setattr(Site, "_build", build)
    for name in ("LOOK_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(site, name, 0.02)
    yield start
    for made in sites:
        made.close()


def put_build(folder, **changes):
    folder.mkdir(exist_ok=True)
    (folder / stamp.NAME).write_text(replace(stamp.current(), **changes).dump())


def settles(made, wanted, lan=LAN, online=True):
    deadline = time.monotonic() + 30
    while (found := made.invite(CODE, lan, online)) != wanted:
        assert time.monotonic() < deadline, found
        time.sleep(0.01)


def test_the_desktop_builds_the_first_time_it_is_online(start):
    made = start(PUBLIC)
    settles(made, Invite(why_not=site.NEEDS_INTERNET))
    start.online = True
    settles(made, Invite(f"{LAN}/#tiger-mango&online"))
    settles(made, Invite(why_not=site.NO_NETWORK), lan=None)
    before = start.builds
    settles(start(PUBLIC), Invite(f"{LAN}/#tiger-mango&online"))
    settles(start(OFFLINE), Invite(f"{LAN}/#tiger-mango"), online=False)
    assert start.builds == before


@pytest.mark.parametrize("options", [OFFLINE, LOOPBACK])
def test_it_never_builds_when_told_to_stay_near(start, tmp_path, options):
    put_build(tmp_path / "site", huddle=(0,))
    made = start(options)
    assert not made.builds and made.invite(CODE, LAN, False) == Invite(why_not=site.NOT_BUILT)
    put_build(tmp_path / "site", sources="older")
    settles(made, Invite(f"{LAN}/#tiger-mango"))
    assert start.builds == 0


def test_tests_and_no_lan_never_build(start, monkeypatch):
    assert start(replace(PUBLIC, lan=False)).invite(CODE, None, True) == Invite(why_not=site.NO_LAN)
    monkeypatch.undo()
    assert not Site(PUBLIC).builds


def test_a_published_build_is_shown_only_if_it_is_there_and_fits(start, tmp_path):
    with static_host(tmp_path) as port:
        url = f"http://127.0.0.1:{port}/pages"
        made = start(replace(LOOPBACK, web_url=url, lan=False))
        settles(made, Invite(why_not=site.UNREACHABLE))
        put_build(tmp_path / "pages", huddle=(0,))
        settles(made, Invite(why_not=site.OTHER_VERSION))
        put_build(tmp_path / "pages")
        settles(made, Invite(f"{url}/#tiger-mango&relay={LOOPBACK.relays[0]}&pkarr={LOOPBACK.pkarr}"))
        settles(made, Invite(why_not=site.UNREACHABLE), online=False)


def test_the_lobby_says_why_there_is_no_qr_code_and_shows_one_when_it_can():
    stand = Stand(Party("Ann"))
    link, stand.platform.link = stand.platform.link, Invite(why_not=site.BUILDING)
    stand.platform.share = lambda url: f"Copied {url[:7]}"
    stand.click("Boggle")
    stand.wait(3000)
    assert stand.sees("The QR code will appear") and not stand.sees("Scan to join")
    stand.platform.link = link
    stand.wait(1100)
    stand.click("qr")
    assert stand.sees("Scan to join") and stand.sees("Copied http://")
