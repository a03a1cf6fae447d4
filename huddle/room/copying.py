"""`dataclasses.replace` for the room's own plain dataclasses, without going through `__init__`.

Every device copies the room several times for each action, and the standard one takes ten times as long.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks the fields
else:

    def replace(original, /, **changes):
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
