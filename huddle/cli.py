"""The command line. Each command is imported only when it runs, so that none pays for another."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import platformdirs

from games.game import Refusal
from games.text import checked
from huddle import codes
from huddle.desktop.options import Options
from huddle.errors import Fatal
from huddle.room.limits import MAX_NAME
from net.code import canonical
from net.config import PUBLIC_PKARR, PUBLIC_RELAYS

COMMANDS = {
    "pipe": "play by JSON lines, with no window",
    "relay": "run the embedded relay alone",
    "web": "build the browser version",
}
_SIDES = range(360, 8193)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except (Fatal, _Usage) as error:
        print(f"huddle: {error}", file=sys.stderr)
        return 2 if isinstance(error, _Usage) else 1
    except KeyboardInterrupt:
        return 130


def _run(arguments: list[str]) -> int:
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else None
    given = _parser(command).parse_args(arguments)
    options = _options(given)
    match command:
        case "pipe":
            from huddle.commands import pipe

            return pipe.run(options, _code(given.room), given.name)
        case "relay":
            from huddle.commands import relay
            from huddle.web import cache

            return relay.run(given.bind, given.port, cache.site())
        case "web":
            from huddle.commands import web

            return web.run(given.out, given.watch, given.offline)
    if given.room and given.room[0] in COMMANDS:
        raise _Usage(f"Write `{given.room[0]}` first, and the options last.")
    gc.disable()  # until all is loaded: it would find nothing, and take a tenth of the launch
    from huddle.commands import play

    code = _code(given.room) if given.room else None
    return play.run(options, code, given.name, given.size, given.windowed or bool(given.size), given.tv)


class _Usage(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _Usage(f"{message} (see `{self.prog} --help`).")


def _parser(command: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"huddle {command}" if command else "huddle",
        description=COMMANDS[command].capitalize() + "." if command else "Seven party games.",
        epilog=None if command else "\n".join(f"huddle {name:6} {what}" for name, what in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    if command in (None, "pipe"):
        add("room", metavar="ROOM", nargs="+" if command else "*", help="the room code")
        add("--name", type=_name, help="your name")
    if command is None:
        add("--windowed", action="store_true", help="open in a window, not fullscreen")
        add("--size", type=_size, metavar="WxH", help="the window's size")
        add("--tv", action="store_true", help="be a shared screen, with no seat and no secrets")
        add("--web-url", type=_url, metavar="URL", help="a published browser build, for the join link")
    elif command == "relay":
        add("--bind", metavar="ADDR", default="127.0.0.1", help="0.0.0.0 serves other computers too")
        add("--port", type=_port, metavar="N", default=3340, help="0 picks a free one (default: 3340)")
    elif command == "web":
        add("--out", type=Path, metavar="DIR", help="where to put it (default: this desktop's own copy)")
        add("--watch", type=_port, metavar="PORT", nargs="?", const=8000, help="serve, and rebuild on change")
    add = parser.add_argument_group("options of every command").add_argument
    for flag, kind, metavar, what in (
        ("relay", _url, "URL", "an iroh relay, in place of the public ones"),
        ("pkarr", _url, "URL", "a pkarr server, in place of the public one"),
        ("data-dir", Path, "DIR", "where the profile lives"),
    ):
        variable = "HUDDLE_" + flag.upper().replace("-", "_")
        default = os.environ.get(variable) or None
        add(f"--{flag}", type=kind, metavar=metavar, default=default, help=f"{what} (also {variable})")
    add("--offline", action="store_true", help="contact nothing beyond the LAN")
    add("--no-lan", action="store_true", help="no mDNS and no embedded relay")
    return parser


def _options(given: argparse.Namespace) -> Options:
    def allowed(url: str) -> bool:
        return not given.offline or _on_lan(urlsplit(url).hostname or "")

    pkarr = given.pkarr or PUBLIC_PKARR
    return Options(
        relays=tuple(filter(allowed, [given.relay] if given.relay else PUBLIC_RELAYS)),
        pkarr=pkarr if allowed(pkarr) else None,
        offline=given.offline,
        lan=not given.no_lan,
        data_dir=given.data_dir or platformdirs.user_data_path("huddle", appauthor=False),
        web_url=getattr(given, "web_url", None),
    )


def _on_lan(host: str) -> bool:
    try:
        return ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".local")


def _code(words: list[str]) -> str:
    try:
        code = checked(" ".join(words), "A room code", codes.MAX_LENGTH)
    except Refusal as refusal:
        raise _Usage(f"{refusal.message}.") from None
    if not canonical(code):
        raise _Usage("A room code needs more than spaces and hyphens.")
    return code


def _name(text: str) -> str:
    try:
        return checked(text, "a name", MAX_NAME)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(refusal.message) from None


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.lower())
    if not match or int(match[1]) not in _SIDES or int(match[2]) not in _SIDES:
        raise argparse.ArgumentTypeError(f"write it as 1280x720, each side {_SIDES[0]} to {_SIDES[-1]}")
    return int(match[1]), int(match[2])


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _url(text: str) -> str:
    text = text.strip()
    try:
        parts = urlsplit(text)
        fit = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        fit = False
    if not fit or not re.fullmatch(r"[^\s?#]+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not an address like http://127.0.0.1:3340")
    return text.rstrip("/")
