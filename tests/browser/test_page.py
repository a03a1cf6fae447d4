"""The page: loading, the keyboard, sound, the screen, files, gamepads and screen readers."""

import json

import pytest

from games.sketchit.state import Pick
from huddle.room import actions
from tests.browser.hosts import static_host
from tests.browser.laptop import Laptop

# Chromium here has no keyboard, motor, speaker or gamepad, so these stand where a phone's would.
FITTINGS = """
window.buzzes = [];
navigator.vibrate = pattern => buzzes.push(pattern);
window.keyboard = covered => {
  Object.defineProperty(visualViewport, "height", {value: innerHeight - covered, configurable: true});
  visualViewport.dispatchEvent(new Event("resize"));
};
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) connect.call(this, window.ear = this.context.createAnalyser());
  return connect.apply(this, arguments);
};
window.loudness = () => {
  const samples = new Float32Array(2048);
  window.ear?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
window.plugIn = () => {
  const buttons = Array.from({length: 17}, () => ({pressed: false, value: 0}));
  window.pad = {id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [], buttons};
  navigator.getGamepads = () => [pad];
  dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pad}));
};
window.hold = (index, pressed) => { pad.buttons[index] = {pressed, value: +pressed}; pad.timestamp++; };
"""


@pytest.fixture
def phone(new_phone):
    phone = new_phone()
    phone.page.add_init_script(FITTINGS)
    return phone


def label_of(element):
    return element.get_attribute("aria-label")


def start_alone(phone, address, game=None):
    phone.open(address)
    phone.tap("Play alone")
    phone.find("Options")
    if game:
        phone.tap(game)


def test_solo_boggle_with_sound_vibration_and_a_screen_reader(phone, address):
    phone.open(address)
    assert phone.page.evaluate("window.ear === undefined"), "nothing may try to play before a tap"
    assert phone.page.get_by_role("textbox", name="Room code").count() == 1
    phone.tap("Play alone")
    phone.find("Options")
    phone.until(lambda: phone.page.evaluate("loudness()") > 0.001)

    def activate(name):
        phone.pause(0.8)
        phone.page.get_by_role("button", name=name, exact=True).first.dispatch_event("click")

    activate("Play")
    phone.until(lambda: "Boggle has started" in phone.announced())
    before = "from games.boggle.board import solve\nview = app.room.session.view(None).game"
    dice, (word, path) = phone.python(
        "[view.dice, min(solve(view.dice).items(), key=lambda w: len(w[0]))]", before
    )
    phone.until(lambda: sorted(n for n in phone.labels() if len(n) <= 2) == sorted(d.upper() for d in dice))
    faces = [
        button for button in phone.page.get_by_role("button").element_handles() if len(label_of(button)) <= 2
    ]
    for die in path:
        faces[die].dispatch_event("click")
        phone.pause(0.3)
    activate("Submit")
    phone.until(lambda: word in phone.python("view.found", before))
    phone.until(lambda: word.upper() in " ".join(phone.announced()).upper())
    assert phone.page.evaluate("buzzes.length")


def test_no_sound_never_blocks_play(phone, address):
    phone.page.add_init_script("delete window.AudioContext; delete window.AudioBuffer")
    start_alone(phone, address)
    phone.tap("Play")
    phone.until("Points")


def test_the_native_keyboard_never_covers_a_field(phone, address, relay, tmp_path):
    from tools.browser.phone import SIDEWAYS, UPRIGHT

    def check(label, text, submit=False):
        for size, covered in ((SIDEWAYS, 210), (UPRIGHT, 400)):
            phone.page.set_viewport_size(size)
            phone.pause(0.5)
            phone.type(label, text, submit=False)
            phone.page.evaluate(f"keyboard({covered})")
            phone.pause(0.6)
            box = phone.page.locator("#fields input:focus").bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= size["height"] - covered, (label, size)
            if submit:
                phone.page.keyboard.press("Enter")
                phone.until(lambda: phone.page.locator("#fields input:focus").input_value() == "")
            phone.page.evaluate("document.activeElement.blur(); delete visualViewport.height")
        assert "Shift" not in phone.labels(), "Huddle's own keyboard should stay away"

    phone.open(address)
    assert phone.page.evaluate("document.activeElement.tagName") != "INPUT"
    check("Your name", "Al")
    check("Room code", "ab")
    assert phone.python("[app.home.name.text, app.home.code.text]") == ["AlAl", "abab"]
    phone.tap("Play alone")
    phone.tap("Chat")
    check("Say something", "hi", submit=True)
    phone.until(
        lambda: phone.python("[line.text for line in app.room.session.confirmed.chat]") == ["hi", "hi"]
    )
    with Laptop(tmp_path, relay) as laptop:
        phone.meanwhile = laptop.frame
        phone.page.goto("about:blank")
        phone.join(f"{address}#{laptop.link.partition('#')[2]}", "Al")
        phone.tap("Ready!")
        phone.until(lambda: laptop.player("Al").ready)
        for action in (actions.Ready(), actions.Start("sketchit", {"seconds": 300}), Pick(0)):
            assert laptop.do(action)
        check("Your guess", "a hat", submit=True)
        phone.until(lambda: laptop.game(laptop.seat).guesses)


def test_an_input_method_enters_text_once_and_its_font_comes_on_demand(phone, address):
    phone.open(address)
    phone.tap("Your name")
    assert not [url for url in phone.requests if "Noto" in url]
    for draft in ("x", "xiao", "xiaoming"):
        phone.devtools.send(
            "Input.imeSetComposition", {"text": draft, "selectionStart": 0, "selectionEnd": 0}
        )
        phone.pause(0.1)
    phone.page.keyboard.insert_text("小明🎉")
    phone.until(lambda: phone.python("app.home.name.text") == "小明🎉")
    runs = "[run for _, run in typeset._runs('小明🎉', 'text')]"
    phone.until(lambda: phone.python(runs, "from huddle.ui import typeset") == ["小明", "🎉"])
    phone.page.keyboard.insert_text("and far too much more")
    phone.until(lambda: phone.page.locator("#fields input:focus").input_value() == "小明🎉")


def test_the_screen_is_sharp_turns_keeps_clear_of_the_notch_and_does_not_zoom(new_phone, address):
    from tools.browser.phone import SIDEWAYS

    phone = new_phone(density=3)
    phone.open(address)
    size = "[app.ui.form, *loop.browser.window().size]"
    assert phone.python(size) == ["stacked", 1170, 2532]
    assert phone.page.evaluate("document.getElementById('screen').width") == 1170
    phone.devtools.send("Input.synthesizePinchGesture", {"x": 195, "y": 120, "scaleFactor": 2})
    phone.devtools.send(
        "Input.synthesizeTapGesture", {"x": 195, "y": 120, "tapCount": 2, "gestureSourceType": "touch"}
    )
    assert phone.page.evaluate("visualViewport.scale") == 1
    phone.page.set_viewport_size(SIDEWAYS)
    phone.devtools.send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47, "bottom": 21}}
    )
    phone.until(lambda: phone.python(size) == ["low", 750 * 3, 369 * 3])
    assert phone.page.locator("#screen").bounding_box() == {"x": 47, "y": 0, "width": 750, "height": 369}
    phone.tap("Play alone")
    phone.find("Options")


def test_a_name_is_typed_while_it_loads_from_any_path_and_no_other_host(phone, site, relay, tmp_path):
    from tools.browser.phone import NAME

    held = []
    phone.page.route("**/*.wasm", lambda route: held.append(route))
    with static_host(site.parent) as port, Laptop(tmp_path, relay) as laptop:
        page = f"http://{NAME}:{port}/{site.name}/"
        phone.meanwhile = laptop.frame
        phone.page.goto(f"{page}#{laptop.link.partition('#')[2]}", wait_until="commit")
        phone.page.fill("#player", "Early bird")
        phone.page.tap("#welcome button")
        phone.until(lambda: held and 0 < phone.page.evaluate("document.getElementById('loaded').value") < 1)
        assert laptop.code.upper() in phone.page.inner_text("#invited").upper()
        held[0].continue_()
        laptop.player("Early bird")
        assert not phone.page.evaluate("isSecureContext")
        assert not [url for url in phone.requests if not url.startswith((page, relay.pkarr))]
        manifest = json.loads((site / "manifest.webmanifest").read_text())
        for icon in manifest["icons"]:
            width = "async url => (await createImageBitmap(await (await fetch(url)).blob())).width"
            assert icon["sizes"].startswith(f"{phone.page.evaluate(width, icon['src'])}x")


@pytest.mark.parametrize("lost", ["**/*.wasm", "**/libraries-*.pack", "**/stage.js", "**/games-*.pack"])
def test_a_failure_to_load_says_so_and_offers_another_try(phone, address, lost):
    phone.page.route(lost, lambda route: route.abort())
    phone.page.goto(address, wait_until="commit")
    phone.page.get_by_role("alert").wait_for()
    assert "could not load" in phone.page.inner_text("#trouble")
    phone.page.unroute(lost)
    with phone.page.expect_navigation(wait_until="commit"):
        phone.page.get_by_role("button", name="Try again").tap()
    phone.problems.clear()
    phone.find("Play alone")


def test_a_damaged_profile_is_set_aside_and_a_newer_one_left_alone(phone, address):
    newer = json.dumps({"format": 999})
    store = f"localStorage['huddle.1.profile'] = {newer!r}; localStorage['huddle.2.profile'] = '{{'"
    phone.page.add_init_script(store)
    start_alone(phone, address)
    assert "damaged" in " ".join(phone.announced())
    kept = phone.page.evaluate("({...localStorage})")
    assert (kept["huddle.1.profile"], kept["huddle.2.damaged"]) == (newer, "{")
    assert json.loads(kept["huddle.2.profile"])["settings"]["name"]


def test_a_list_is_picked_and_a_file_is_saved(phone, address, tmp_path):
    words = tmp_path / "our words.txt"
    words.write_bytes("café\r\npiñata\r\ncrème brûlée\r\njalapeño\r\n".encode("cp1252"))
    start_alone(phone, address, "SketchIt")
    phone.tap("Options")
    phone.tap("Your own words")
    with phone.page.expect_file_chooser() as asked:
        phone.tap("Choose a file")
    asked.value.set_files(words)
    phone.until("4 read from our words.txt")
    assert "crème brûlée" in phone.text()
    phone.tap("Use this list")
    phone.pause(0.5)
    if "Close" in phone.labels():
        phone.tap("Close")
    for label in ("Chess", "Play"):
        phone.tap(label)
    with phone.page.expect_download() as saved:
        phone.tap("Save PGN")
    assert saved.value.suggested_filename.endswith(".pgn")
    assert saved.value.path().read_text().startswith("[Event")


def test_a_gamepad_plays(phone, address):
    phone.open(address)
    phone.page.evaluate("plugIn()")

    def press(button):
        for down in ("true", "false"):
            phone.pause(0.2)
            phone.page.evaluate(f"hold({button}, {down})")
        phone.pause(0.2)

    for _ in range(4):
        press(13)  # down
        if phone.python("app.ui.focused(app.ui.hands[0]).label") == "Play alone":
            break
    press(0)
    phone.find("Options")


def test_a_laptops_browser_has_the_mouse_and_the_keys(new_phone, address):
    laptop = new_phone(viewport={"width": 1280, "height": 720}, density=1, has_touch=False, is_mobile=False)
    laptop.open(address)
    keyboard = laptop.page.keyboard
    keyboard.type("Annx", delay=30)
    keyboard.press("Backspace")
    laptop.page.mouse.click(*laptop.find("Play alone"))
    laptop.until("Ann")
    keyboard.press("F3")
    laptop.find("Say something")
    keyboard.type("hello there", delay=30)
    keyboard.press("Enter")
    laptop.until("hello there")
    keyboard.press("Escape")
    laptop.find("Options")
    keyboard.press("ArrowRight")
    laptop.until(lambda: laptop.page.evaluate("document.activeElement.ariaLabel") == "Scattergories")
