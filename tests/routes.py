"""Finds the steps that take a hand's focus to a target, as a player would by looking."""

from huddle.ui.targets import neighbour

STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))


def route(ui, hand, name, take_step):
    for _ in range(60):
        targets = [target for target in ui.reachable(hand) if target.focusable]
        here = ui.focused(hand)
        if name in (here.key, here.label):
            return
        paths, frontier = {here.key: []}, [here]
        for target in frontier:
            for step in STEPS:
                if (other := neighbour(target.box, *step, targets)) and other.key not in paths:
                    paths[other.key] = [*paths[target.key], step]
                    frontier.append(other)
        goal = next((target for target in frontier if name in (target.key, target.label)), None)
        assert goal, f"{name!r} cannot be reached among {[target.label for target in targets]}"
        take_step(paths[goal.key][0])
    raise AssertionError(f"the focus never came to {name!r}")
