"""Searching lists of whole numbers. Compiled, `in` and `index` compare them as objects."""


def place_of(numbers: list[int], number: int) -> int:
    """The number's index, or -1 if it is not there."""
    for place, each in enumerate(numbers):
        if each == number:
            return place
    return -1


def listed(numbers: list[int], number: int) -> bool:
    return place_of(numbers, number) >= 0
