"""`python -m tests.fuzz TARGET FOLDER [-max_total_time=60 ...]` fuzzes one parser with atheris.

FOLDER keeps the corpus and any input that fails. Name such an input in place of FOLDER to replay it.
"""

import logging
import os
import sys
from pathlib import Path
from random import Random

import atheris

from tests.fuzz.mutation import mutated

LIMITS = ["-timeout=10", "-rss_limit_mb=1024", "-max_len=65536", "-len_control=0"]

with atheris.instrument_imports(include=["games", "huddle", "net"]):
    from games import registry
    from tests.fuzz.targets import TARGETS

    for key in registry.KEYS:
        registry.game(key)


def mutate(data, most, seed):
    chance = Random(seed)
    changed = mutated(data, chance) if chance.random() < 0.7 else None
    return (
        changed if changed and len(changed) <= most else atheris.Mutate(data, min(most, 2 * len(data) + 64))
    )


def main(name, place, *flags):
    target, path = TARGETS[name], Path(place)
    logging.getLogger().addHandler(logging.NullHandler())
    if not path.is_file():
        (path := path / name).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(target.seeds()):
            (path / f"seed-{number}").write_bytes(seed)
        flags = (f"-artifact_prefix={Path(place)}{os.sep}{name}-", *flags)
    atheris.Setup([sys.argv[0], *LIMITS, *flags, str(path)], target.check, custom_mutator=mutate)
    atheris.Fuzz()


if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
main(*sys.argv[1:])
