"""Run the protocol's simulator over many seeds, or replay one.

python -m tools.simulate --seeds 10000
python -m tools.simulate --replay 1234
"""

import argparse
import sys
import time
from collections import Counter

from tests.net.sim.scenario import GAMES, Scenario


def replay(seed: int, game: str | None, size: int | None) -> None:
    def trace(device, *words) -> None:
        print(f"{device.world.now:6} {device.name} {device.id[:4]}", " ".join(map(str, words))[:200])

    print(Scenario(seed, game, size, trace).run())


def sweep(seeds: range, game: str | None, size: int | None) -> int:
    """The number of seeds that failed."""
    outcomes, failures = [], 0
    for done, seed in enumerate(seeds):
        if done and done % 500 == 0:
            print(f"{done} seeds so far, {failures} failed", flush=True)
        try:
            outcomes.append(Scenario(seed, game, size).run())
        except Exception as error:
            failures += 1
            print(f"seed {seed}: {error!r}"[:300], flush=True)
    print(f"{len(seeds)} seeds, {failures} failed, {time.process_time():.0f} s of CPU")
    if outcomes:
        sizes = [outcome.devices for outcome in outcomes]
        print(
            f"devices: {min(sizes)} to {max(sizes)}, {sum(size > 6 for size in sizes)} rooms of more than 6"
        )
        for total in ("intents", "terms", "merges"):
            print(f"{total}: {sum(getattr(outcome, total) for outcome in outcomes)}")
        print("moves:", {key: sum(each.moves for each in outcomes if each.game == key) for key in GAMES})
        print("faults:", dict(Counter(fault for outcome in outcomes for fault in outcome.faults)))
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200, help="how many")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--replay", type=int, metavar="SEED", help="print every message of this seed")
    parser.add_argument("--game", choices=GAMES, help="by default, each in turn")
    parser.add_argument("--devices", type=int, help="by default 2 to 32, mostly few")
    options = parser.parse_args()
    if options.replay is not None:
        replay(options.replay, options.game, options.devices)
    elif sweep(range(options.first, options.first + options.seeds), options.game, options.devices):
        sys.exit(1)


if __name__ == "__main__":
    main()
