"""Numbers and lists, as a sentence gives them."""

from collections.abc import Iterable


def figure(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def joined(words: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final
