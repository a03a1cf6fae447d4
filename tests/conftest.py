import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")
# Or a desktop under test would serve, and might rebuild, the real web build.
os.environ["HUDDLE_SITE"] = os.path.join(os.devnull, "site")  # noqa: PTH118

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_swallowed_crash(caplog, request):
    """Huddle outlives a crash in a screen, a bot or the rules. A test must not, unless it says so."""
    yield
    for pad in list(getattr(sys.modules.get("tests.gamepad"), "PLUGGED", ())):
        pad.unplug()
    crashes = [
        record
        for record in caplog.get_records("call")
        if record.name.startswith("huddle") and record.exc_info
    ]
    if crashes and not request.node.get_closest_marker("crashes"):
        raise crashes[0].exc_info[1]
