"""The short names that orders call units by."""

from typing import Final

_USABLE: Final = "ABCDEFGHIJKLNOPQRSTUVWXYZ"  # M is for markers


def tag_prefixes(sides: list[str]) -> list[str]:
    """The sides' initials, or two letters where those clash (`Co`, `Cy`), or else A and B."""
    for length in (1, 2):
        first, second = [side[:length].capitalize() for side in sides]
        plain = (first + second).isascii() and (first + second).isalpha()
        if plain and first != second and (length == 2 or (first in _USABLE and second in _USABLE)):
            return [first, second]
    return ["A", "B"]
