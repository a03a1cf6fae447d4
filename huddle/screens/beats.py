"""The timing of a staged reveal. Reduced motion stills its movements, but keeps its pauses."""

from collections.abc import Hashable

from huddle.ui.ui import Ui


def reached(ui: Ui, age: float, at: float) -> bool:
    """Whether a scene that is `age` ms old has come to `at`. If not, the screen is woken then."""
    if age < at:
        ui.motion.wake_in(at - age)
    return age >= at


def strikes(ui: Ui, key: Hashable, age: float, at: float) -> bool:
    """True on the one pass where the scene comes to `at`: the moment for its sound."""
    passed = reached(ui, age, at)
    return ui.motion.changed(("beat", key, at), passed) and passed
