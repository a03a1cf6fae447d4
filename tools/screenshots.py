"""Renders every screen to PNG: `python -m tools.screenshots FOLDER [PATTERN...]`."""

import argparse
import os
from fnmatch import fnmatch
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")

from huddle.ui.theme import ACCENTS
from tests.gamepad import unplug_all
from tests.scenes import CROWDS, SCENES


def size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    return width, height


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Scenes: " + ", ".join(SCENES))
    parser.add_argument("folder", type=Path)
    parser.add_argument("patterns", nargs="*", default=["*"], help="scenes, such as lobby or 'chess-*'")
    parser.add_argument("--sizes", nargs="+", type=size, default=[(1920, 1080), (390, 844)], metavar="WxH")
    parser.add_argument("--players", nargs="+", type=int, choices=CROWDS, default=[1, 32])
    parser.add_argument("--accent", choices=ACCENTS, default="orange")
    parser.add_argument("--light", action="store_true")
    parser.add_argument("--large-text", action="store_true")
    args = parser.parse_args()
    chosen = [name for name in SCENES if any(fnmatch(name, pattern) for pattern in args.patterns)]
    if not chosen:
        parser.error("no scene has such a name; --help lists them")
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in chosen:
        for players in args.players:
            stand = SCENES[name](CROWDS[players])
            for width, height in args.sizes:
                stand.dress(
                    (width, height), accent=args.accent, dark=not args.light, large_text=args.large_text
                )
                stand.shot(args.folder / f"{name}_{players}_{width}x{height}.png")
            unplug_all()
    print(f"{len(chosen) * len(args.players) * len(args.sizes)} pictures are in {args.folder}")


if __name__ == "__main__":
    main()
