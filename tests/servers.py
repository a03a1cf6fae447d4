"""Relay and pkarr servers as real processes on loopback: Huddle's own, or the stock iroh pair.

with huddle_relay() as servers:
    subprocess.run([*HUDDLE, "pipe", "room", *servers.options, "--no-lan"])
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
HUDDLE = (sys.executable, str(ROOT / "main.py"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "huddle"
IROH = CACHE / "iroh" / "bin"

RELAY_CONFIG = """
http_bind_addr = "127.0.0.1:{port}"
enable_metrics = false
enable_quic_addr_discovery = false
"""
DNS_CONFIG = """
data_dir = "dns-data"
pkarr_put_rate_limit = "{rationing}"
http = {{port = {port}, bind_addr = "127.0.0.1"}}
metrics = {{disabled = true}}
mainline = {{enabled = false}}

[dns]
port = 0
bind_addr = "127.0.0.1"
default_soa = "ns.huddle.test admin.huddle.test 0 600 600 600 600"
default_ttl = 30
origins = ["huddle.test.", "."]
"""


@dataclass(frozen=True)
class Servers:
    relay: str
    pkarr: str
    process: subprocess.Popen  # the relay's

    @property
    def port(self):
        return int(self.relay.rpartition(":")[2])

    @property
    def options(self):
        return ["--relay", self.relay, "--pkarr", self.pkarr]


@contextmanager
def running(command, **options):
    """A process that is killed on the way out."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def huddle_relay(port=0, *, bind="127.0.0.1", prefix=(), **options):
    """`huddle relay`. Give an earlier one's `port` to restart it, or a tests.lan machine's `prefix`."""
    command = [*prefix, *HUDDLE, "relay", "--bind", bind, "--port", str(port)]
    with running(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, **options) as process:
        line = process.stdout.readline()
        assert "http://" in line, "huddle relay did not start"
        url = line.split()[-1]
        yield Servers(url, f"{url}/pkarr", process)


@contextmanager
def iroh_servers(*, rationed=False):
    """`iroh-relay` and `iroh-dns-server`. With `rationed`, PUTs are limited as in n0's sample settings."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(program, flag, config, **values):
            assert (IROH / program).exists(), f"{program} is missing: run tools/install_iroh.sh"
            port, path = _free_port(), Path(folder, f"{program}.toml")
            path.write_text(config.format(port=port, **values))
            process = stack.enter_context(running([IROH / program, flag, path], cwd=folder))
            _await_port(port, process)
            return f"http://127.0.0.1:{port}", process

        relay, process = start("iroh-relay", "--config-path", RELAY_CONFIG)
        dns, _ = start(
            "iroh-dns-server", "--config", DNS_CONFIG, rationing="simple" if rationed else "disabled"
        )
        yield Servers(relay, f"{dns}/pkarr", process)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _await_port(port, process):
    deadline = time.monotonic() + 30
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            assert process.poll() is None and time.monotonic() < deadline, f"{process.args[0]} did not start"
            time.sleep(0.02)
