"""The real app on an off-screen window, with real pygame events and a clock that the test moves."""

import pygame

from huddle.app import App
from huddle.platform import Invite, Platform
from huddle.room import actions
from huddle.settings import Settings
from net.link import Changed, Refused, Status
from net.machine import Acted
from tests.party import Party
from tests.routes import named, route

FRAME_MS = 1000 / 60
CODE = "TIGER MANGO OTTER PIANO"


class PartyLink:
    """One device's link to a Party. With `held`, its intents wait for `release()`, as on a slow network."""

    def __init__(self, party, seat):
        self.party, self.device = party, party.devices[seat]
        self.held = False
        self._queue, self._tickets, self._seen = [], 0, None
        self._notices = [Status("connected", hosting=seat == party.seats[0], online=True)]

    def submit(self, body):
        self._tickets += 1
        self._queue.append((self._tickets, body))
        return self._tickets

    def release(self):
        for ticket, body in self._queue:
            outcome = self.party.happen(
                Acted(self.device, body, self.device == self.party.devices[self.party.seats[0]])
            )
            self._seen = self.party.room if outcome is None else self._seen
            self._notices.append(Refused(ticket, outcome) if outcome else Changed(self.party.room, (ticket,)))
        self._queue = []

    def poll(self):
        if not self.held:
            self.release()
        if self._seen is not self.party.room:
            self._seen = self.party.room
            self._notices.append(Changed(self.party.room))
        notices, self._notices = self._notices, []
        return notices

    def now(self):
        return self.party.now

    def close(self):
        self.release()


class OffScreen(Platform):
    monitors = 1

    def __init__(self, size, settings):
        pygame.display.init()
        pygame.display.set_mode((1, 1))
        self.settings = settings
        self.surface = pygame.Surface(size).convert()
        self.saved, self.announced, self.sounds, self.joined = {}, [], [], []
        self.hosted = None
        self.link = Invite("http://192.0.2.7:40123/#tiger-mango-otter-piano")

    def window(self):
        return self.surface

    def present(self, changed, ui):
        self.announced += ui.announcements
        self.sounds += [name for name, _ in ui.sounds]

    def connect(self, code, generated):
        self.joined.append(code)
        party = Party(self.settings.name)
        self.hosted = PartyLink(party, party.seats[0])
        return self.hosted

    def save_file(self, name, data):
        self.saved[name] = data
        return f"Saved {name}"

    def invite(self, code, online):
        return self.link


class Stand:
    """Shows `party` as its `index`-th device sees it, or with no party the home screen."""

    def __init__(self, party=None, index=0, size=(1920, 1080), tv=False, **settings):
        self.party, self.now = party, 0.0
        self.frozen = False  # the party's clock, but not the screen's
        me = party.room.players[party.seats[index]] if party else None
        self.platform = OffScreen(
            size, Settings(**({"name": me.name, "face": me.face} if me else {}), **settings)
        )
        self.app = App(self.platform, tv=tv)
        self.ui = self.app.ui
        if party:
            self.seat = party.seats[index]
            self.link = PartyLink(party, self.seat)
            self.app.enter(self.link, CODE)
            if tv:
                party.do(self.seat, actions.Leave())
        self.tick(2)

    def tick(self, frames=1, events=(), ms=FRAME_MS):
        for frame in range(frames):
            if link := self.platform.hosted:
                self.link, self.party, self.seat = link, link.party, link.party.seats[0]
            before, self.now = int(self.now), self.now + ms
            if self.party and not self.frozen:
                self.party.wait(int(self.now) - before)
            self.app.frame([*pygame.event.get(), *(events if frame == 0 else ())], self.now)
            self.app.think(0.05)

    def dress(self, size=None, **settings):
        """Resize the window or change settings, and let the screen settle."""
        if size:
            self.platform.surface = pygame.Surface(size).convert()
        vars(self.platform.settings).update(settings)
        self.ui.motion.wake_in()
        self.wait(6000, step=2000)

    def wait(self, ms, step=100):
        self.tick(max(1, round(ms / step)), ms=step)

    def wait_for(self, condition, step=250, most=2000):
        for _ in range(most):
            if condition():
                return
            self.tick(ms=step)
        raise AssertionError(f"it never happened; the screen says {self.texts()}")

    def send(self, kind, **fields):
        self.tick(events=[pygame.Event(kind, **fields)])

    # Looking

    def texts(self):
        return [line.text for line in self.ui.written]

    def sees(self, text):
        return text in " ".join(self.texts())

    @property
    def room(self):
        """As the first of this device's players sees it."""
        return self.app.room.session.view(next((hand.seat for hand in self.ui.hands if hand.seat), None))

    def find(self, name):
        return self.target(name).box

    def target(self, name):
        """The reachable target with this key or label."""
        targets = self.ui.reachable(self.ui.hands[0])
        found = [target for target in targets if name in (target.key, target.label)]
        found = found or [target for target in targets if named(target, name)]
        assert found, f"no {name!r} among {[target.label or target.key for target in targets]}"
        return found[-1]

    def shot(self, path):
        pygame.image.save(self.platform.surface, path)

    # Doing. Places are a target's key or label, or (x, y) in points.

    def _pixels(self, place):
        point = type(place) is tuple and all(isinstance(n, float) for n in place)
        x, y = place if point else self.find(place).centre
        return x * self.ui.scale, y * self.ui.scale

    def drag(self, *places):
        first, *rest = [self._pixels(place) for place in places]
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        for at in rest:
            self.send(pygame.MOUSEMOTION, pos=at)
        self.send(pygame.MOUSEBUTTONUP, pos=(rest or [first])[-1], button=1)

    def swipe(self, *places):
        """With the mouse events that SDL adds to every touch."""
        points, (w, h) = [self._pixels(place) for place in places], self.platform.surface.size
        kinds = [(pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN)]
        kinds += [(pygame.FINGERMOTION, pygame.MOUSEMOTION)] * (len(points) - 1) + [
            (pygame.FINGERUP, pygame.MOUSEBUTTONUP)
        ]
        for (finger, mouse), (x, y) in zip(kinds, [*points, points[-1]], strict=True):
            touch = pygame.Event(finger, x=x / w, y=y / h, finger_id=1, pressure=1.0)
            self.tick(events=[pygame.Event(mouse, pos=(x, y), button=1, touch=True), touch])

    click, tap = drag, swipe

    def key(self, name, mod=0):
        key = getattr(pygame, f"K_{name}")
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        self.send(pygame.KEYUP, key=key, mod=mod)

    def go_to(self, name):
        """Walk the focus to a target with the arrow keys."""
        route(self.ui, self.ui.hands[0], name, lambda direction: self.key(direction.upper()))

    def type(self, text):
        for character in text:
            self.send(pygame.TEXTINPUT, text=character)
