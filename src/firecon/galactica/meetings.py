"""How enemies that share a hex lay just before they met (GAL-MAP-3).

A meeting is one number: the pair's key, and then the offset from its lower index. Meetings are
kept sorted, so that a view does not tell which came first. Views share them, so they are
replaced and never changed.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from firecon.galactica.setup import NONE

LONGEST: Final = 7  # hexes along either axis, that an offset has room for


def meeting(key: i64, dq: i64, dr: i64) -> i64:
    return key << 8 | dq + LONGEST << 4 | dr + LONGEST


def key_of(met: i64) -> i64:
    return met >> 8


def offset_of(met: i64) -> tuple[i64, i64]:
    return (met >> 4 & 15) - LONGEST, (met & 15) - LONGEST


def find(meetings: vec[i64], key: i64) -> i64:
    """A pair's meeting, or NONE."""
    low: i64 = 0
    high = len(meetings)
    while low < high:
        middle = low + high >> 1
        if key_of(meetings[middle]) == key:
            return meetings[middle]
        if key_of(meetings[middle]) < key:
            low = middle + 1
        else:
            high = middle
    return NONE


def merged(old: vec[i64], new: list[int]) -> vec[i64]:
    """Old meetings and new ones, which take the place of any for the same pair."""
    if len(new) > 1:
        new.sort()
    found = vec[i64](capacity=len(old) + len(new))
    place: i64 = 0
    last: i64 = NONE
    for met in new:
        key = key_of(met)
        while place < len(old) and key_of(old[place]) <= key:
            if key_of(old[place]) < key:
                found = append(found, old[place])
            place += 1
        if key != last:
            found = append(found, met)
        last = key
    for rest in range(place, len(old)):
        found = append(found, old[rest])
    return found
