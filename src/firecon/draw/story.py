"""A battle as it is told, in any game: lines of a log, grouped into the steps of a replay."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, Protocol

Style = Literal["heading", "plain", "quiet", "hit", "grave", "shift"]  # shift: in or out of sight

Ranges = dict[str, list[tuple[str, str]]]  # by weapon: each band, and what is rolled there

# A name in an edited record must not be able to steer a terminal.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


# Throws and lines are never changed. They are not frozen, since that slows a replay by a tenth.
@dataclass(slots=True, unsafe_hash=True)
class Throw:
    """Dice rolled together. `marked` holds the places of those that did something."""

    faces: tuple[int, ...]
    marked: tuple[int, ...] = ()
    needs: str = ""  # the faces that score, unless all do or the line's text gives them
    scores: tuple[int | str, ...] = ()  # by die, unless the line's text gives them

    def __str__(self) -> str:
        return f"[{' '.join(map(str, self.faces))}]"


Part = str | Throw


@dataclass(frozen=True)
class Why:
    """What a page adds to a line: notes to open, and its first throws with their scores."""

    notes: Sequence[str]
    throws: Sequence[Throw] = ()


@dataclass(slots=True, unsafe_hash=True)
class Line:
    parts: tuple[Part, ...]  # plain text, never markup, with the dice kept apart
    rule: str
    depth: int  # 0 for a heading
    side: int | None
    style: Style
    why: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(map(str, self.parts))

    def because(self, why: Why | None) -> "Line":
        if why is None:
            return self
        throws = iter(why.throws)
        parts = [p if isinstance(p, str) else next(throws, p) for p in self.parts]
        for place, (lead, part) in enumerate(pairwise(parts), 1):
            if isinstance(part, Throw) and isinstance(lead, str) and " needs " in lead:
                parts[place] = replace(part, needs="")  # the text has said it
        return Line(tuple(parts), self.rule, self.depth, self.side, self.style, tuple(why.notes))


def _safe(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub("?", text)


def line(depth: int, style: Style, side: int | None, rule: str, *parts: Part) -> Line:
    safe = [_safe(p) if isinstance(p, str) else p for p in parts if p]
    return Line(tuple(safe), _safe(rule), depth, side, style)


@dataclass
class Step:
    """One stop of the scrubber. `scene` is JSON data that only the game's own script reads."""

    turn: int | None  # none before and after play
    title: str
    lines: list[Line] = field(default_factory=list)
    scene: dict[str, Any] = field(default_factory=dict)
    # Notes repeat, so a page is sent each one once, and after that only its number.
    note_numbers: dict[str, int] = field(default_factory=dict)  # of those in its lines
    new_notes: list[str] = field(default_factory=list)


class Narrator(Protocol):
    """Hears a game's events in order. An event that names nothing known is a `LookupError`."""

    @property
    def steps(self) -> list[Step]: ...

    def hear(self, event: Any) -> None: ...
