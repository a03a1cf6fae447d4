"""Chromium as a touch phone. It finds controls as a screen reader would, and really touches them."""

import json
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

UPRIGHT, SIDEWAYS = {"width": 390, "height": 844}, {"width": 844, "height": 390}
PATIENCE = 45
NAME = "party.test"  # loopback, under a name that browsers do not trust as they do localhost

_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
    "--no-proxy-server",
)
_ELEMENTS = """selector => [...document.querySelectorAll(selector)].map(element => {
    const box = element.getBoundingClientRect();
    return [element.ariaLabel, box.x + box.width / 2, box.y + box.height / 2];
})"""

_ASK = """code => {
    Object.assign(window, {question: code, answer: null});
    const run = window.runPython ?? Module.PyRun_SimpleString.bind(Module);
    run("#!\\nexec(str(__import__('js').question), {})\\n");
}"""


@contextmanager
def chromium(program=None, reachable="127.0.0.1"):
    """No other host or name resolves."""
    program = program or shutil.which("chromium")
    assert program, "chromium is not installed"
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE {reachable}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*_FLAGS, rules])
        try:
            yield browser
        finally:
            browser.close()


def handset(browser, density=2, **options):
    """One phone's storage and screen. Its pages are its tabs."""
    return browser.new_context(
        **{"viewport": UPRIGHT, "device_scale_factor": density, "has_touch": True, "is_mobile": True}
        | options
    )


class Phone:
    """One tab. `meanwhile` is called all through every wait."""

    def __init__(self, context, meanwhile=lambda: None):
        self.page, self.meanwhile = context.new_page(), meanwhile
        self.page.set_default_timeout(PATIENCE * 1000)
        self.devtools = context.new_cdp_session(self.page)
        self.problems, self.requests, self.console = [], [], []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", lambda line: "Traceback" in line.text and self.problems.append(line.text))
        self.page.on("console", lambda line: self.console.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url):
        """The home screen."""
        self.page.goto(url, wait_until="commit")
        self.find("Play alone")

    def join(self, url, name):
        self.page.goto(url, wait_until="commit")
        self.page.fill("#player", name)
        self.page.tap("#welcome button")
        self.find("Options")

    # Looking

    def labels(self):
        return [label for label, *_ in self.controls()]

    def text(self):
        return " ".join(self.page.locator("#controls p").all_text_contents())

    def announced(self):
        return self.page.locator("#announcements p").all_text_contents()

    def until(self, holds, seconds=PATIENCE):
        """`holds` is a function or a text to see."""
        deadline = time.monotonic() + seconds
        while not (found := holds in self.text() if isinstance(holds, str) else holds()):
            assert not self.problems, "\n".join(self.console[-40:] + self.problems)
            assert time.monotonic() < deadline, str(
                (holds, self.text(), self.labels(), self.announced()[-3:])
            )
            self.pause(0.03)
        return found

    def pause(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.meanwhile()
            self.page.wait_for_timeout(15)

    def find(self, name):
        """The middle of the control whose label is this or starts with it, once it is there and still."""

        def look():
            controls = self.controls()
            exact = [at for label, *at in controls if label == name]
            return next(iter(exact or [at for label, *at in controls if label.startswith(name)]), None)

        def still():
            if at := look():
                self.pause(0.25)  # the elements follow the canvas five times a second
            return at == look() and at

        try:
            return self.until(still)
        except AssertionError as error:
            raise AssertionError(f"no control {name!r}: {error}") from None

    def python(self, expression, before=""):
        """Its value in the page's Python, by way of JSON. `app` and `loop` are the running ones."""
        setup = "import js, json, main; loop = main.frame.__self__; app = loop.app"
        self.page.evaluate(_ASK, f"{setup}\n{before}\njs.answer = json.dumps({expression})")
        return json.loads(self.until(lambda: self.page.evaluate("answer")))

    # Doing. A place is a control's name, or (x, y) on the page.

    def swipe(self, *places):
        first, *rest = [self.find(place) if isinstance(place, str) else place for place in places]
        for kind, at in (("touchStart", first), *(("touchMove", at) for at in rest), ("touchEnd", None)):
            points = [{"x": at[0], "y": at[1]}] if at else []
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    tap = swipe

    def type(self, field, text, submit=True):
        """As a phone's keyboard does: text arrives with no key events."""
        self.tap(field)
        self.until(lambda: self.page.evaluate("document.activeElement.matches('#fields input')"))
        self.page.keyboard.insert_text(text)
        if submit:
            self.page.keyboard.press("Enter")

    def show(self, visible):
        """Switch to another app, or back. A headless page is always on show, so it is told otherwise."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            not visible,
        )

    def controls(self):
        return self.page.evaluate(_ELEMENTS, "#stage:not([inert]) [aria-label]")
