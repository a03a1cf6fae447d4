"""Each game through `huddle pipe`, early and late in a long round: `python -m tools.bench.moves [SEED]`.

Two pipes and a watching one meet through `huddle relay`. A move is timed until the watcher has printed it.
"""

import secrets
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from games import registry
from games.chance import Chance
from huddle.room.machine import to_json
from net.schema import structure
from tests.games.scripts import script
from tests.pipes import Pipe, Pipes, deal
from tests.servers import huddle_relay
from tools.bench import Row, show

MOVES = 1500  # or the round's end
LONG = {"boggle": {}, "scattergories": {}, "sketchit": {"seconds": 3600}, "bluff": {"hp": 10}}


def play(game: str, players: list[Pipe], watcher: Pipe, chance: Chance) -> list[float]:
    rules, times = registry.game(game), []
    view_type = type(rules.view(rules.setup(("a", "b"), rules.options_type(), 0, {}), None))
    deal(game, *players, **LONG.get(game, {}))
    watcher.until(lambda room: room["round"] == players[0].room["round"])
    for _ in range(MOVES):
        if watcher.room["phase"] != "playing":
            return times
        pipe = chance.choice([p for p in players if p.me in watcher.room["stalls_at"]] or players)
        ideas = script(game).actions(structure(pipe.view, view_type), pipe.me, chance)
        # Guesses and clearing would keep the canvas small.
        if ideas := [idea for idea in ideas if idea.type not in ("sketchGuess", "sketchClear", "sketchUndo")]:
            seen = {each: len(each.rooms) for each in (*players, watcher)}
            refusals, began = len(pipe.rejections), time.perf_counter()
            pipe.send(**to_json(chance.choice(ideas)))
            pipe.until(lambda _: len(pipe.rooms) > seen[pipe] or len(pipe.rejections) > refusals)  # noqa: B023
            if len(pipe.rejections) == refusals:
                for each, count in seen.items():
                    each.until(lambda _, each=each, count=count: len(each.rooms) > count)
                times.append((watcher.heard_at - began) * 1000)
            time.sleep(0.01)
    players[0].send("endRound")
    for pipe in players:
        pipe.until(lambda room: room["phase"] == "results")
    return times


def rows(seed: int | None = None) -> Iterator[Row]:
    chance = Chance(secrets.randbits(32) if seed is None else seed)
    with tempfile.TemporaryDirectory() as folder, huddle_relay() as servers, Pipes(servers, folder) as pipes:
        watcher = pipes.join("Watcher")
        watcher.send("leave")
        watcher.until(lambda room: not room["players"])
        players = [pipes.join("Ann"), pipes.join("Bo")]
        for game in registry.KEYS:
            times = play(game, players, watcher, chance)
            part = max(3, len(times) // 5)
            figure = f"{median(times[:part]):.1f} ms, then {median(times[-part:]):.1f} ms"
            yield (
                f"{registry.game(game).title} by pipe, early and late in {len(times)} moves",
                figure,
                "",
                "flat",
            )


if __name__ == "__main__":
    show(rows(*map(int, sys.argv[1:])))
