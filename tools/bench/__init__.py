"""Benchmarks. Each module has `rows()`: a measure, Huddle's figure, the peer's, and the target."""

from collections.abc import Iterable

Row = tuple[str, str, str, str]


def show(rows: Iterable[Row]) -> None:
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
