"""An immutable sequence whose end can be changed without copying the rest, as a tuple's cannot."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

T = TypeVar("T")

# The type of a field that holds a rope or a tuple. Either crosses the network as a tuple does.
if TYPE_CHECKING:
    Items: TypeAlias = Sequence[T]
else:
    Items = tuple[T, ...]

_TAIL = 64  # items, after which they join the body


class Rope(Sequence[T]):
    """A body that its later versions share, and a short tail. It equals the tuple of its items."""

    __slots__ = ("body", "tail")

    def __init__(self, body: tuple[T, ...], tail: tuple[T, ...]) -> None:
        self.body, self.tail = body, tail

    def __len__(self) -> int:
        return len(self.body) + len(self.tail)

    def __iter__(self) -> Iterator[T]:
        return chain(self.body, self.tail)

    def __reversed__(self) -> Iterator[T]:
        return chain(reversed(self.tail), reversed(self.body))

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[T, ...]: ...
    def __getitem__(self, at: int | slice) -> T | tuple[T, ...]:
        split, span = len(self.body), range(len(self))[at]
        if isinstance(span, int):
            return self.body[span] if span < split else self.tail[span - split]
        if span.step != 1:
            return tuple(self)[at]
        start, stop = span.start, span.stop
        return self.body[start:stop] + self.tail[max(0, start - split) : max(0, stop - split)]

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Rope | tuple) and len(self) == len(other) == alike(self, other)

    def __repr__(self) -> str:
        return repr(tuple(self))


def spliced(items: Sequence[T], keep: int, more: Sequence[T] = ()) -> Rope[T]:
    """The first `keep` of `items`, and then `more`."""
    if isinstance(items, Rope) and 0 <= (recent := keep - len(items.body)) < _TAIL:
        return Rope(items.body, (*items.tail[:recent], *more))
    return Rope(tuple(items[:keep]), tuple(more))


def alike(one: Sequence[T], other: Sequence[T]) -> int:
    """How many items the two begin with in common."""
    same = 0
    if isinstance(one, Rope) and isinstance(other, Rope) and one.body is other.body:
        same, one, other = len(one.body), one.tail, other.tail
    for mine, theirs in zip(one, other, strict=False):
        if mine is not theirs and mine != theirs:
            break
        same += 1
    return same
