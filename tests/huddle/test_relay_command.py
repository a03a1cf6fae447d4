import signal
import socket
import subprocess
import sys

import pytest

from huddle.commands import relay
from huddle.errors import Fatal
from tests.net.relay.peers import dial, in_loop
from tests.servers import huddle_relay


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@in_loop
async def test_a_signal_ends_it_quietly_with_a_device_connected(number):
    with huddle_relay(stderr=subprocess.PIPE) as servers:
        async with dial(servers.relay) as ann:
            servers.process.send_signal(number)
            assert servers.process.communicate(timeout=20) == ("", "")
            assert (servers.process.returncode, await ann.event()) == (0, None)


def test_a_busy_port_is_fatal(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Fatal, match="Cannot listen"):
        relay.run(*taken.getsockname())
