"""`huddle pipe`: play by JSON lines, with no window."""

import gc
from contextlib import closing

from huddle.desktop.options import Options
from huddle.desktop.store import Store
from huddle.pipe.player import Player
from huddle.pipe.streams import plug_closed
from net.desktop import link


def run(options: Options, code: str, name: str | None) -> int:
    async def play() -> None:
        player = Player(store, code, settings.name or "Player")
        gc.freeze()  # or a full collection would walk all the code in the middle of a move
        await player.play()

    plug_closed()
    with closing(Store(options, code, name)) as store:
        store.log_to_file()
        settings = store.profile.settings
        settings.name = name or settings.name
        link.run(play())
    return 0
