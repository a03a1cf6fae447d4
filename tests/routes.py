"""Finds the steps that take a hand's focus to a target, as a player would by looking."""

from huddle.ui.targets import step_from

STEPS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}


def named(target, name):
    """By key, by label, or by a label's part before its value, as in "Volume: 70%"."""
    return name in (target.key, target.label, target.label.partition(": ")[0])


def paths(ui, hand):
    """Every target that the focus can walk to, nearest first, with the steps there."""
    targets = [target for target in ui.reachable(hand) if target.focusable]
    found = [(here, [])] if (here := ui.focused(hand)) else []
    seen = {target.key for target, _ in found}
    for target, steps in found:
        yield target, steps
        for step, direction in STEPS.items():
            if (other := step_from(target, *step, targets)).key not in seen:
                seen.add(other.key)
                found.append((other, [*steps, direction]))


def route(ui, hand, name, take_step):
    for _ in range(100):
        steps = next((steps for target, steps in paths(ui, hand) if named(target, name)), None)
        assert steps is not None, f"no way to {name!r} among {[t.label for t, _ in paths(ui, hand)]}"
        if not steps:
            return
        take_step(steps[0])
    raise AssertionError(f"the focus never came to {name!r}")
