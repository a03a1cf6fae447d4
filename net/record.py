"""Small values that every packet makes several of."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A dataclass that only mypy holds frozen. Python's own guard would triple the cost of making one."""
    return dataclass(slots=True)(cls)
