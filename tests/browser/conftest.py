"""Each test that takes a `site` runs on Pyodide (`-m browser`) and on pygbag's runtime (`-m pygbag`)."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.servers import HUDDLE, Servers, running

RUNTIMES = [
    pytest.param("pyodide", marks=pytest.mark.browser),
    pytest.param("pygbag", marks=pytest.mark.pygbag),
]
MINUTES = 30  # the first test may have to compile the runtime


def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in getattr(item, "fixturenames", ()) and "tests/browser/" in item.nodeid:
            item.add_marker(pytest.mark.timeout(MINUTES * 60))


@pytest.fixture(scope="session", params=RUNTIMES)
def site(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("web") / "huddle"
    if request.param == "pygbag" and (made := os.environ.get("HUDDLE_TESTED_SITE")):
        return Path(made).resolve()
    if request.param == "pygbag":
        subprocess.run([*HUDDLE, "web", "--out", out], check=True)
    else:
        from tools.browser import builder

        builder().build(out)
    return out


@pytest.fixture(scope="module")
def relay(site):
    """`huddle relay`, serving the build."""
    env = os.environ | {"HUDDLE_SITE": str(site)}
    with running([*HUDDLE, "relay", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as process:
        url = process.stdout.readline().split()[-1]
        yield Servers(url, f"{url}/pkarr", process)


@pytest.fixture(scope="module")
def address(relay):
    from tools.browser.phone import NAME

    return f"http://{NAME}:{relay.port}/"


@pytest.fixture(scope="module")
def browser(site):
    from tools.browser.phone import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def new_phone(browser):
    """Each is a phone of its own, unless it is given another's `context`. None may have logged a crash."""
    from tools.browser.phone import Phone, handset

    phones = []

    def make(meanwhile=lambda: None, context=None, **options):
        if context is None:
            context = stack.enter_context(handset(browser, **options))
        phones.append(Phone(context, meanwhile))
        return phones[-1]

    with ExitStack() as stack:
        yield make
    assert not [problem for phone in phones for problem in phone.problems]
