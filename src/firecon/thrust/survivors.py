"""Which ships and fighters come home from a battle (FT-CAMP-6)."""

from string import ascii_lowercase

from firecon.thrust.design.rules import HANGAR, POWER_CORE
from firecon.thrust.model.fit import WRECKED
from firecon.thrust.model.groups import ABOARD, FLYING, FighterType, Group
from firecon.thrust.model.ship import DESTROYED, HULK, Ship


class Hangar:
    """A surviving ship's hangar, with the fighters that have landed in it."""

    def __init__(self, ship: int, system: int, kind: FighterType | None, works: bool) -> None:
        self.ship = ship
        self.system = system
        self.kind = kind
        self.works = works
        self.fighters = 0

    def take(self, kind: FighterType, fighters: int) -> int:
        """Land fighters here, and return how many there is no room for."""
        if not self.works or (self.fighters and self.kind != kind):
            return fighters
        taken = min(fighters, kind.number - self.fighters)
        self.kind = kind
        self.fighters += taken
        return fighters - taken


def survives(ship: Ship, turn: int) -> bool:
    """Whether a ship comes home. A hulk does not, even if it has drifted off the table."""
    dumped = any(
        system.role is POWER_CORE and ship.fit.status[system.index] == WRECKED
        for system in ship.sheet.systems
    )
    airless = 0 < ship.air_until <= turn
    lost = ship.fate in (HULK, DESTROYED) or ship.is_dummy()
    return not (lost or ship.abandoned or dumped or airless)


def boats_left(ship: Ship, home: list[int], groups: list[Group]) -> list[int]:
    """The numbers of the gunboats that it brought and still has. `home` are the survivors."""
    left: list[int] = []
    for group in groups:
        living = group.place == FLYING or (group.place == ABOARD and group.carrier in home)
        if living and group.tag.rstrip(ascii_lowercase) == ship.tag:
            numbers = group.kind.boat_numbers
            left += [n for boat, n in enumerate(numbers) if boat not in group.lost_boats]
    return left


def land_fighters(
    ships: list[Ship], kinds: list[list[FighterType | None]], groups: list[Group]
) -> list[list[Hangar]]:
    """The hangars of a side's surviving ships. `kinds` are what each ship's were loaded with.

    A group keeps its hangar if it can. The rest fill gaps among their own type, then empty
    hangars, and any that are left over are lost.
    """
    by_ship: list[list[Hangar]] = []
    for number, ship in enumerate(ships):
        systems = [system for system in ship.sheet.systems if system.role is HANGAR]
        by_ship.append(
            [
                Hangar(ship.index, system.index, kinds[number][place], ship.fit.works(system))
                for place, system in enumerate(systems)
            ]
        )
    hangars = [hangar for own in by_ship for hangar in own]
    home = [ship.index for ship in ships]
    living = [g for g in groups if g.place == ABOARD and g.carrier in home]
    living += [g for g in groups if g.place == FLYING]
    living = [g for g in living if not g.is_drone()]
    living = [group for group in living if not group.kind.boats]
    left = [group.fighters for group in living]
    for choice in range(3):
        for number, group in enumerate(living):
            for hangar in hangars:
                own_hangar = hangar.ship == group.carrier and hangar.system == group.hangar
                suits = own_hangar if choice == 0 else choice == 2 or hangar.kind == group.built
                if left[number] and suits:
                    left[number] = hangar.take(group.built, left[number])
    return by_ship
