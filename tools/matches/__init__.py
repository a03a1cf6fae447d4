"""Play whole rounds between bots and other players, with no room and no waiting."""

import time
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias

from games.chance import Chance
from games.game import Action, Level, Move, Seat
from games.registry import AnyGame

Player: TypeAlias = Level | Callable[[Any], Action]

THINKING_SECONDS = 1.6


def think(game: AnyGame, view: Any, seat: Seat, level: Level, chance: Chance) -> Move | None:
    """A bot's move, cut short as in the app but by CPU time, so that a busy machine does not weaken it."""
    cutoff = time.process_time() + THINKING_SECONDS
    best = None
    for move in game.think(view, seat, level, chance):
        best = move or best
        if time.process_time() > cutoff:
            break
    return best


def play(game: AnyGame, options: Any, players: Mapping[Seat, Player], seed: int) -> Any:
    """The final state of one round. The first of `players` moves first.

    A player is a bot's level, or a function from a view to an action. Either is asked whenever the game's
    `cue` for its seat changes. The game's clock jumps to the next move or deadline, and a refusal is raised.
    """
    chance = Chance(seed)
    state = game.setup(tuple(players), options, chance.seed(), {})
    now = 0
    cues: dict[Seat, Hashable] = {}
    planned: dict[Seat, tuple[int, Action]] = {}
    while game.result(state) is None:
        for seat, player in players.items():
            view = game.view(state, seat)
            cue = game.cue(view, seat)
            if cue == cues.get(seat):
                continue
            cues[seat] = cue
            planned.pop(seat, None)
            if cue is not None:
                move = Move(player(view)) if callable(player) else think(game, view, seat, player, chance)
                if move:
                    planned[seat] = (now + move.after, move.action)
        first = min(planned, key=lambda seat: planned[seat][0], default=None)
        deadline = game.deadline(state)
        if first is not None and (deadline is None or planned[first][0] < deadline):
            now, action = planned.pop(first)
            state = game.apply(state, first, action, now)
        elif deadline is not None:
            now = max(now, deadline)
            state = game.expire(state, now)
        else:
            raise RuntimeError(f"{game.title} has stalled: nobody has a move and no deadline is set")
    return state
