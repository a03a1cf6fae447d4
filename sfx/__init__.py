"""Huddle's sounds, synthesized with numpy: a name in, mono 16-bit samples out."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sfx import lobby, synth
from sfx.recipes import RECIPES

NAMES = (*RECIPES, "lobby")
MAX_STEP = 10  # Two octaves.


def render(name: str, rate: int, step: int = 0) -> NDArray[np.int16]:
    """The sound at `rate` Hz. `step`, held to 0..MAX_STEP, raises `success` and `tick` along the scale."""
    if name == "lobby":
        return np.concatenate(list(lobby_pieces(rate)))
    return synth.to_int16(synth.play(RECIPES[name], rate, min(max(step, 0), MAX_STEP)))


def lobby_pieces(rate: int) -> Iterator[NDArray[np.int16]]:
    """The lobby loop in consecutive pieces, each quick enough to make between two frames."""
    return map(synth.to_int16, lobby.pieces(rate))
