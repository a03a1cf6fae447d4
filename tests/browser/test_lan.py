"""A real window and a phone on a Wi-Fi with no internet, made of network namespaces."""

import shutil
import sys

import pytest

from tests.browser.laptop import scan
from tests.desk import Desk
from tests.lan import Network


class LanDesk(Desk):
    def __init__(self, machine, folder, site):
        self._machine = machine
        super().__init__(folder, "tiger mango jazz", "--name", "Lena", env={"HUDDLE_SITE": str(site)})

    def _start(self, command, **options):
        if command[0] == sys.executable:
            command = [*self._machine.prefix, *(word for word in command if word != "--no-lan")]
        return super()._start(command, **options)


@pytest.mark.parametrize("site", [pytest.param("pyodide", marks=pytest.mark.browser)], indirect=True)
def test_a_phone_scans_the_window_and_joins_through_the_embedded_relay(site, tmp_path):
    from tools.browser.phone import Phone, chromium, handset

    with Network() as network:
        laptop, mobile = network.machine(), network.machine()
        program = tmp_path / "chromium"
        program.write_text(f'#!/bin/sh\nexec {" ".join(mobile.prefix)} {shutil.which("chromium")} "$@"\n')
        program.chmod(0o700)
        with LanDesk(laptop, tmp_path, site) as desk, chromium(program, laptop.address) as browser:
            desk.until("Scan to join")
            link = desk.until(lambda: desk.shot(tmp_path / "shot.png") or scan(tmp_path / "shot.png"))
            page, _, fragment = link.partition("#")
            assert page.startswith(f"http://{laptop.address}:") and fragment == "tiger-mango-jazz"
            phone, encodings = Phone(handset(browser)), {}
            phone.page.on(
                "response", lambda got: encodings.update({got.url: got.headers.get("content-encoding")})
            )
            phone.join(link, "Pia")
            desk.until("Pia")
            phone.until("Lena")
            assert all(url.startswith(page) for url in phone.requests) and not phone.problems
            assert [encoding for url, encoding in encodings.items() if url.endswith(".wasm")] == ["gzip"]

            desk.process.kill()
            desk.process.wait()
            phone.until("Reconnecting")
            desk.launch()
            phone.until(lambda: phone.python("app.room.session.status.phase") == "connected")
            seated = "[p.name for p in app.room.session.confirmed.players.values() if p.connected]"
            phone.until(lambda: sorted(phone.python(seated)) == ["Lena", "Pia"])
