"""The events of a game, each with the sides that may see it."""

from collections.abc import Mapping
from typing import Any, Final

Event = Mapping[str, Any]

# An audience has a bit for each side. The referee is neither side, and sees every event.
REFEREE: Final = 0
EVERYONE: Final = 3


def side_only(side: int) -> int:
    return 1 << side


class Journal:
    """Events in order. An event's number for a side is its place in that side's own list."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.audiences: list[int] = []

    def add(self, event: Event, audience: int) -> None:
        self.events.append(event)
        self.audiences.append(audience)

    def seen_by(self, audience: int) -> list[Event]:
        """The events that an audience saw: `side_only(side)`, `EVERYONE`, or `REFEREE` for all."""
        return [
            event
            for event, seen in zip(self.events, self.audiences, strict=True)
            if seen & audience == audience
        ]
