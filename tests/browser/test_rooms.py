"""Rooms of browsers alone, and phones that come and go."""

from types import SimpleNamespace

from huddle.browser.invitation import Invitation
from huddle.room import actions
from tests.browser import moves
from tests.browser.laptop import Laptop, scan

STATUS = "app.room.session.status"
NAMES = "sorted(p.name for p in app.room.session.confirmed.players.values() if p.connected)"
NOTE_THE_ROLE_ON_SLEEP = """
def sleep(browser=loop.browser, sleep=loop.browser.sleep):
    sleep()
    js.roleOnSleep = type(browser.links[-1]._node.role).__name__
loop.browser.sleep = sleep
"""


def host(phone, address, name):
    phone.open(address)
    phone.type("Your name", name)
    phone.tap("Host a party")
    phone.find("Options")
    return phone.page.url


def say(phone, text):
    phone.tap("Chat")
    phone.type("Say something", text)
    phone.until(text)
    phone.tap("Close")


def heard(phone):
    return phone.python("[line.text for line in app.room.session.confirmed.chat]")


def test_two_browsers_play_and_one_takes_over_when_the_other_closes(new_phone, address, tmp_path):
    ann, bo = new_phone(density=1), new_phone(density=1)
    host(ann, address, "Ann")
    ann.tap("Invite friends")
    ann.find("QR code")
    ann.page.screenshot(path=tmp_path / "qr.png")
    ann.tap("QR code")
    ann.until(lambda: "Link copied" in ann.announced())
    ann.tap("Close")
    link = scan(tmp_path / "qr.png")
    assert link == ann.page.url
    bo.join(link, "Bo")
    for phone in (ann, bo):
        phone.until(lambda phone=phone: phone.python(NAMES) == ["Ann", "Bo"])
    ann.tap("Ready!")
    bo.tap("Ready!")
    ann.until(lambda: ann.python("all(p.ready for p in app.room.session.confirmed.players.values())"))
    ann.tap("Start")

    def claim(phone):
        dice, found = phone.until(lambda: phone.python(f"(g := {game}) and [g.dice, g.found]"))
        moves.boggle(phone, SimpleNamespace(dice=tuple(dice), found=found), None)
        phone.until(lambda: phone.python(f"not app.room.session.pending and len({game}.found)") > len(found))

    game = "app.room.session.view(None).game"
    claim(ann)
    bo.until(lambda: bo.python(f"len({game}.found)") == 1)
    claim(bo)
    assert ann.python(f"{STATUS}.hosting") and not bo.python(f"{STATUS}.hosting")
    ann.page.close(run_before_unload=True)
    bo.until(lambda: bo.python(f"{STATUS}.hosting"))
    claim(bo)
    assert bo.python(f"len({game}.found)") == 3


def test_the_host_switches_apps_and_returns_to_its_seat(new_phone, address, relay, tmp_path):
    phone = new_phone()
    code = Invitation.read(host(phone, address, "Ann").partition("#")[2]).code
    with Laptop(tmp_path, relay, code) as laptop:
        phone.meanwhile = laptop.frame
        seat = laptop.player("Ann").id
        assert not laptop.session.status.hosting
        sockets = []
        phone.page.on("websocket", sockets.append)
        phone.python("0", NOTE_THE_ROLE_ON_SLEEP)
        phone.show(False)
        assert phone.page.evaluate("roleOnSleep") == "Elector"
        phone.page.evaluate("requestAnimationFrame(() => window.hadAFrame = true)")
        phone.until(lambda: laptop.session.status.hosting and not laptop.player("Ann").connected)
        assert laptop.do(actions.Chat("where did Ann go?"))
        phone.pause(60)  # several of the relay's pings
        assert not phone.page.evaluate("window.hadAFrame")
        phone.show(True)
        phone.until(lambda: laptop.player("Ann").connected)
        say(phone, "back")
        phone.until(lambda: heard(phone) == ["where did Ann go?", "back"])
        assert laptop.player("Ann").id == seat and len(laptop.room.players) == 2
        assert not sockets, "the page should have kept its connection alive"


def test_a_phone_that_slept_returns_to_its_seat(new_phone, relay, tmp_path):
    with Laptop(tmp_path, relay) as laptop:
        phone = new_phone(laptop.frame)
        keep = "{const Plain = WebSocket; window.all = []; WebSocket = class extends Plain"
        phone.page.add_init_script(keep + " { constructor(...given) { super(...given); all.push(this); } }}")
        phone.join(laptop.link, "Ann")
        seat = laptop.player("Ann").id
        phone.show(False)
        phone.page.evaluate("all.forEach(socket => socket.close())")  # as a phone's system does
        laptop.until(lambda: not laptop.player("Ann").connected)
        phone.show(True)
        phone.until(lambda: laptop.player("Ann").connected)
        say(phone, "morning")
        phone.until(lambda: [line.seat for line in laptop.room.chat] == [seat])


def test_two_tabs_are_two_players_but_a_phone_that_scans_again_is_one(new_phone, relay, tmp_path):
    with Laptop(tmp_path, relay) as laptop:
        first = new_phone(laptop.frame, density=1)
        first.join(laptop.link, "Ann")
        second = new_phone(laptop.frame, first.page.context)
        second.join(laptop.link, "Bo")
        second.until(lambda: len(laptop.room.players) == 3)
        second.page.close(run_before_unload=True)

        first.show(False)
        again = new_phone(laptop.frame, first.page.context)
        again.page.goto(laptop.link, wait_until="commit")
        again.find("Options")
        say(again, "it is me")
        again.until(lambda: [line.name for line in laptop.room.chat] == ["Ann"])
        first.show(True)
        assert "another tab" in first.page.inner_text("#trouble")


def test_a_closed_tab_leaves_its_seat_to_the_next(new_phone, address):
    first = new_phone(density=1, has_touch=False, is_mobile=False)
    first.open(address)
    first.page.mouse.click(*first.find("Host a party"))
    first.find("Options")
    link, device = first.page.url, first.python("app.room.session.link.device")
    with first.page.expect_event("close"):
        first.page.close(run_before_unload=True)
    second = new_phone(context=first.page.context)
    second.page.goto(link, wait_until="commit")
    second.find("Options")
    assert second.python("app.room.session.link.device") == device


def test_a_browser_alone_finds_its_room_again_after_a_reload(new_phone, address):
    phone = new_phone()
    link = host(phone, address, "Ann")
    say(phone, "remember this")
    phone.page.reload(wait_until="commit")
    phone.find("Options")
    assert heard(phone) == ["remember this"] and phone.page.url == link
    for label in ("Menu", "Leave the room", "Leave"):
        phone.tap(label)
    phone.find("Play alone")
    assert phone.page.url == address


def test_join_may_be_pressed_before_the_scripts_have_come(new_phone, relay, tmp_path):
    with Laptop(tmp_path, relay) as laptop:
        phone, held = new_phone(laptop.frame, density=1), []
        phone.page.route("**/page.js", lambda route: held.append(route))
        phone.page.goto(laptop.link, wait_until="commit")
        phone.page.fill("#player", "Quick")
        phone.page.tap("#welcome button")
        phone.pause(0.3)
        (script,) = held  # a reload would have asked again
        script.continue_()
        phone.find("Options")
        assert laptop.player("Quick").connected
