import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.schema import Malformed, dumps
from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS
from tests.party import Party
from tests.servers import ROOT

SECONDS = 7
# An altered game can fail its rules later on. The room logs that, ends the round and goes on.
ALTERING_A_GAME = ("snapshots", "saved_rooms")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.crashes] * (name in ALTERING_A_GAME)) for name in TARGETS]
)
@settings(max_examples=40)
@given(data=st.data())
def test_what_must_hold_holds_of_altered_input(name, data):
    target, chance = TARGETS[name], data.draw(st.randoms(use_true_random=True))
    given_ = data.draw(st.sampled_from(target.seeds()))
    for _ in range(data.draw(st.integers(0, 3))):
        at, cut, patch = chance.randint(0, len(given_)), chance.randrange(4), data.draw(st.binary(max_size=4))
        given_ = (chance.random() < 0.8 and mutated(given_, chance)) or given_[:at] + patch + given_[
            at + cut :
        ]
    target.check(given_)


def test_a_round_that_scores_a_stranger_is_malformed():
    party = Party("Ann", "Bo")
    party.start("go")
    room = json.loads(dumps(party.machine.encode(party.room)))
    room["round"]["state"]["result"] = {"reason": "ended early", "places": {"nobody": 1}}
    with pytest.raises(Malformed, match="scores a seat"):
        party.machine.decode(room)


@pytest.mark.fuzz
@pytest.mark.parametrize("name", TARGETS)
def test_atheris_finds_no_crash_hang_or_runaway_memory(name, tmp_path):
    command = [sys.executable, "-m", "tests.fuzz", name, tmp_path, f"-max_total_time={SECONDS}", "-seed=1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    assert int(re.search(r"DONE\s+cov: (\d+)", done.stderr)[1]) > 10, "the parser was not reached"
