"""A quick set of the simulator's seeds, and proof that it can fail. tools/simulate.py runs many more."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from net import log
from net.replica import Replica
from net.roles import host
from net.roles.elector import Elector
from net.roles.rivals import Rivals
from tests.net.sim.scenario import GAMES, Scenario


@pytest.mark.parametrize("game", GAMES)
def test_every_game_converges_whatever_goes_wrong(game):
    first = GAMES.index(game)
    outcomes = [Scenario(seed, game).run() for seed in range(first, 4 * len(GAMES), len(GAMES))]
    assert sum(outcome.moves for outcome in outcomes) > 0


def test_a_full_room_converges_too():
    assert Scenario(1, "boggle", 32).run().moves > 0


def test_a_seed_replays_exactly_even_in_another_process():
    def replay(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-m", "tools.simulate", "--replay", "11"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )

    trace = replay("1")
    assert trace == replay("2") and trace.count("\n") > 200
    assert trace.endswith(f"{Scenario(11).run()}\n")


def a_host_forgets_which_intents_it_has_handled(patch):
    patch.setattr(host, "log", SimpleNamespace(successors=log.successors, last_handled=lambda *_: (0, 0)))
    patch.setattr(host._Guest, "seq", property(lambda _: 0, lambda *_: None))


def a_successor_ignores_longer_logs(patch):
    patch.setattr(Elector, "_is_ahead", lambda *_: False)


def no_host_ever_yields(patch):
    patch.setattr(Rivals, "_yield", lambda *_: None)


def a_guest_skips_over_a_lost_entry(patch):
    patch.setattr(Replica, "follows", lambda self, entry: entry.index > self.ledger.index)


def a_merge_is_never_announced(patch):
    patch.setattr(log, "shared", lambda ours, _: ours.index)


@pytest.mark.parametrize(
    ("plant", "caught"),
    [
        (a_host_forgets_which_intents_it_has_handled, "applied twice"),
        (a_successor_ignores_longer_logs, "when it answered, and they are lost"),
        (no_host_ever_yields, "not within"),
        (a_guest_skips_over_a_lost_entry, "differs from the host's|not within|confirmed, but|they are lost"),
        (a_merge_is_never_announced, "undone without a word"),
    ],
)
def test_a_planted_fault_is_caught(plant, caught, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=caught):
        for seed in range(300):
            Scenario(seed, "toy").run()
