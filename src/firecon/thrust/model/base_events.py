"""The fields that many events share. Not compiled: see `firecon.core.saved`."""

from typing_extensions import TypedDict


class Ruled(TypedDict):
    rule: str


class OfShip(Ruled):
    ship: int


class OfGroup(Ruled):
    group: int


class OfMarker(Ruled):
    marker: int
