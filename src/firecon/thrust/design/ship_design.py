"""A ship design as its author wrote it, legal or not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fitting:
    """One line of a design's systems. Zero means not stated."""

    kind: str
    count: int = 1
    size: int = 0  # the class
    arcs: int = 0
    mass: int = 0
    carries: int = 0


@dataclass(frozen=True)
class Design:
    name: str
    mass: int
    thrust: int
    hull: int
    fittings: tuple[Fitting, ...] = ()
    rows: int = 4
    armour: tuple[int, ...] = ()  # innermost first
    ftl: bool = False
    drive: str = "standard"
    civilian: bool = False
    book_hull: bool = False
    faction: str = ""
    type: str = ""

    def full_name(self) -> str:
        return f"{self.faction}/{self.name}" if self.faction else self.name
