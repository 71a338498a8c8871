"""What only a ship's own side knows of it (FT-CLK-1, FT-RFX-1, FT-SEN-1)."""

from typing import Final

from firecon.core.dice import Dice
from firecon.thrust.model.busy import REFLEX
from firecon.thrust.model.ship import BOGEY, DUE, VANISHED, Ship

# The names of a ship's secret facts, each a whole number.
CLOAKED_ON: Final = "cloaked_on"  # a turn
UNCLOAKS_ON: Final = "uncloaks_on"  # as this turn's movement ends
BOGEY_NUMBER: Final = "bogey"
SCANNING: Final = "scanning"
REFLEX_ON: Final = "reflex"  # until the ship is attacked, and `Ship.busy` says so
FACTS: Final = [CLOAKED_ON, UNCLOAKS_ON, BOGEY_NUMBER, SCANNING, REFLEX_ON]

_ESCORT: Final = 44  # the greatest mass of one
_CRUISER: Final = 90
_NO_FACTS: Final[dict[str, int]] = {}


def size_group(ship: Ship) -> str:
    """What its bogey looks like (FT-SEN-1, FT-SEN-3)."""
    design = ship.sheet.design
    if ship.fit.count("capital_weasel"):
        return "capital"
    if ship.fit.count("cruiser_weasel"):
        return "cruiser"
    if design.civilian:
        return "merchant"
    return (
        "escort" if design.mass <= _ESCORT else "cruiser" if design.mass <= _CRUISER else "capital"
    )


def shuffled(ships: list[Ship], dice: Dice) -> dict[int, Ship]:
    """By index, the ship whose place each takes when bogeys of a size change places at random."""
    sizes = [size_group(ship) for ship in ships]
    taken: dict[int, Ship] = {}
    for ship, size in zip(ships, sizes, strict=True):
        free = [s.index for n, s in enumerate(ships) if sizes[n] == size and s.index not in taken]
        taken[free[dice.roll(len(free)) - 1]] = ship
    return taken


class Bogey:
    """All that shows of a ship that has yet to be identified."""

    def __init__(self, number: int, ship: Ship) -> None:
        self.number: Final = number
        self.side: Final[int] = ship.side
        self.size: Final[str] = size_group(ship)
        self.x: Final[float] = ship.x
        self.y: Final[float] = ship.y
        self.course: Final[int] = ship.course
        self.velocity: Final[int] = ship.velocity
        self.drift_x: Final[float] = ship.drift_x
        self.drift_y: Final[float] = ship.drift_y


class Secrets:
    """Both sides' secrets, by ship. It is replaced and never changed."""

    def __init__(self, selves: dict[int, Ship], facts: dict[int, dict[str, int]]) -> None:
        self.selves: Final = selves  # of the ships that are hidden, or will arrive cloaked
        self.facts: Final = facts  # about any ship, hidden or not
        self.exist: Final[bool] = len(facts) > 0

    def fact(self, index: int, name: str) -> int:
        """A fact's value, or 0 if there is none."""
        return self.facts.get(index, _NO_FACTS).get(name, 0)

    def with_fact(self, index: int, name: str, value: int) -> "Secrets":
        own = self.facts.get(index, _NO_FACTS).copy()
        own[name] = value
        facts = self.facts.copy()
        facts[index] = {key: own[key] for key in FACTS if own.get(key, 0)}
        if not facts[index]:
            del facts[index]
        return Secrets(self.selves, facts)

    def with_self(self, ship: Ship) -> "Secrets":
        selves = self.selves.copy()
        selves[ship.index] = ship
        return Secrets(selves, self.facts)

    def without_self(self, index: int) -> "Secrets":
        return Secrets({n: ship for n, ship in self.selves.items() if n != index}, self.facts)

    def with_fields(self, ships: list[Ship], side: int) -> list[Ship]:
        """The ships, with the side's secret reflex fields shown. The same list if it has none."""
        known = ships
        for index in self.facts:
            if self.fact(index, REFLEX_ON) and ships[index].side == side:
                known = known.copy()
                known[index] = ships[index].copy()
                known[index].busy |= REFLEX
        return known

    def hidden(self) -> list[Ship]:
        """The hidden ships in play as they truly are, in the order of the fleets."""
        return [self.selves[n] for n in sorted(self.selves) if self.selves[n].fate != DUE]

    def bogeys(self) -> list[Ship]:
        """The bogeys as they truly are, by number, so that the order gives nothing away."""
        numbered = {self.fact(index, BOGEY_NUMBER): ship for index, ship in self.selves.items()}
        return [numbered[number] for number in sorted(numbered) if number > 0]


NO_SECRETS: Final = Secrets({}, {})


class Known:
    """A side's own secrets, and what everyone can see of all that is hidden."""

    def __init__(self, secrets: Secrets, ships: list[Ship], side: int) -> None:
        own = [ship.index for ship in ships if ship.side == side]
        self.own: Final = Secrets(
            {index: secrets.selves[index] for index in own if index in secrets.selves},
            {index: secrets.facts[index] for index in own if index in secrets.facts},
        )
        self.bogeys: Final = [
            Bogey(secrets.fact(ship.index, BOGEY_NUMBER), ship) for ship in secrets.bogeys()
        ]
        self.unidentified: Final = [ship.index for ship in ships if ship.fate == BOGEY]
        # By ship, the turn on which it left its marker, or came into play with none (FT-CLK-2).
        self.vanished: Final = {
            ship.index: secrets.fact(ship.index, CLOAKED_ON)
            for ship in ships
            if ship.fate == VANISHED
        }


NOTHING_HIDDEN: Final = Known(NO_SECRETS, [], 0)
