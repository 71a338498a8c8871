"""Lists, where compiled code is slow: `in` and `index` compare objects, and a new one is dear."""

from typing import TypeVar

T = TypeVar("T")


def appended(things: list[T], thing: T) -> list[T]:
    """The list with one more. An empty one is left as it is.

    So a search can start from a shared empty list, and make none if it finds nothing.
    """
    if not things:
        return [thing]
    things.append(thing)
    return things


def place_of(numbers: list[int], number: int) -> int:
    """The number's index, or -1 if it is not there."""
    for place, each in enumerate(numbers):
        if each == number:
            return place
    return -1


def listed(numbers: list[int], number: int) -> bool:
    return place_of(numbers, number) >= 0
