"""A bad argument, a bad folder or no display gets one clear sentence."""

import os
import subprocess

import pytest

from huddle import cli
from net.config import PUBLIC_PKARR, PUBLIC_RELAYS
from tests.servers import HUDDLE


def options(*arguments, command="pipe"):
    return cli._options(cli._parser(command).parse_args(arguments))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--frobnicate"], "--frobnicate"),
        (["--size", "big"], "1280x720"),
        (["--size", "10x10"], "360"),
        (["--name", "x" * 17], "at most 16"),
        (["--name", "a\nb"], "printable"),
        (["--relay", "example.com"], "http://"),
        (["--pkarr", "http://host:port"], "http://"),
        (["--offline", "pipe", "room"], "options last"),
        (["pipe"], "ROOM"),
        (["pipe", " - "], "more than spaces"),
        (["pipe", "x" * 65], "at most 64"),
        (["pipe", "room", "--tv"], "--tv"),
        (["relay", "--port", "70000"], "65535"),
        (["relay", "--port", "٣"], "65535"),
    ],
)
def test_a_bad_argument_gets_one_sentence(arguments, cause, capsys):
    assert cli.main(arguments) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and cause in err


def test_the_public_servers_are_the_default_and_offline_drops_them(monkeypatch):
    for name in ("HUDDLE_RELAY", "HUDDLE_PKARR"):
        monkeypatch.delenv(name, raising=False)
    default = options("room")
    assert (default.relays, default.pkarr, default.lan) == (PUBLIC_RELAYS, PUBLIC_PKARR, True)
    offline = options("room", "--offline", "--relay", "https://relay.example.com")
    assert (offline.relays, offline.pkarr, offline.lan) == ((), None, True)
    near = options("room", "--offline", "--no-lan", "--relay", "http://192.168.1.5:3340/")
    assert (near.relays, near.lan) == (("http://192.168.1.5:3340",), False)


def test_the_environment_names_servers_and_options_win(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("HUDDLE_RELAY", "http://127.0.0.1:1")
    monkeypatch.setenv("HUDDLE_PKARR", "http://127.0.0.1:1/pkarr")
    monkeypatch.setenv("HUDDLE_DATA_DIR", str(tmp_path))
    chosen = options("room", "--pkarr", "http://127.0.0.1:2/pkarr")
    assert (chosen.relays, chosen.pkarr) == (("http://127.0.0.1:1",), "http://127.0.0.1:2/pkarr")
    assert chosen.data_dir == tmp_path
    monkeypatch.setenv("HUDDLE_RELAY", "nonsense")
    assert cli.main(["pipe", "room", "--offline", "--no-lan"]) == 2
    assert "nonsense" in capsys.readouterr().err


@pytest.mark.parametrize("command", [None, *cli.COMMANDS])
def test_every_command_takes_the_five_options(command):
    five = ["--relay", "http://a", "--pkarr", "http://b", "--offline", "--no-lan", "--data-dir", "d"]
    assert options(*["room"] * (command == "pipe"), *five, command=command).data_dir.name == "d"


def test_a_data_folder_that_cannot_be_used_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["pipe", "room", "--offline", "--no-lan", "--data-dir", str(tmp_path / "file")]) == 1
    assert "--data-dir" in capsys.readouterr().err


def test_a_display_that_is_missing_gets_one_sentence(tmp_path):
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    env["XDG_RUNTIME_DIR"] = str(tmp_path)
    if os.name == "nt" or os.uname().sysname == "Darwin":  # which always have one
        env["SDL_VIDEODRIVER"] = "missing"
    command = [*HUDDLE, "--offline", "--no-lan", "--data-dir", tmp_path]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1 and "cannot open a window" in done.stderr
