"""Wording that studies and odds share."""

from collections.abc import Iterable


def with_counts(names: Iterable[tuple[str, int]]) -> str:
    """As in "Victoria, 2 × Vandenburg"."""
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in names)
