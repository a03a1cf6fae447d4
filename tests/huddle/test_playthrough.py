"""From launch to a finished round of every game, by each means of input alone."""

import pytest

from games import registry
from huddle.input.intents import Button
from tests.games.hands import hands, launch
from tests.means import MEANS
from tests.stand import Stand


@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
@pytest.mark.parametrize("key", registry.KEYS)
def test_from_launch_to_the_results_and_back_to_the_lobby(key, kind):
    stand = Stand(size=(390, 844) if kind.name == "touch" else (1120, 630))
    means = kind(stand)
    launch(stand, means, key)
    hands(key).play(stand, means)
    assert stand.room.phase == "results"
    stand.wait_for(lambda: means.can_press("Play again"))
    means.shortcut(Button.ACTION, "Other games")
    assert stand.room.phase == "lobby"
