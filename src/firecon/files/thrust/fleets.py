"""A fleet and its ships."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, model_validator

from firecon.files.errors import Faults, InputError
from firecon.files.forms import Name, Whole
from firecon.files.setup import MOST_UNITS
from firecon.files.share_codes import LONGEST_CODE
from firecon.files.thrust.conditions import ConditionForm, Fresh, carried_over
from firecon.files.thrust.converting import converted, kept_loadout
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import ShipForm
from firecon.files.words import plural
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import FLEET_BOOK
from firecon.thrust.model.condition import Condition


class FleetShipForm(ConditionForm, LoadoutForm):
    """A line of a fleet, or of a scenario's side."""

    design: Annotated[str, Field(min_length=1, max_length=LONGEST_CODE)]
    count: Annotated[Whole, Field(ge=1, le=MOST_UNITS)] | None = None
    name: Name | None = None
    names: list[Name] = Field(default=[], max_length=MOST_UNITS)

    def ships(self) -> int:
        return self.count or len(self.names) or 1

    def name_of(self, number: int, design: str) -> str:
        return self.names[number] if self.names else self.name or design

    @model_validator(mode="after")
    def _a_name_each(self) -> "FleetShipForm":
        if self.name and self.names:
            raise ValueError("takes `name` or `names`, not both")
        if self.names and len(self.names) != self.ships():
            raise ValueError(f"has {len(self.names)} names for {self.ships()} ships")
        return self


@dataclass(frozen=True)
class FleetShip:
    """One ship of a fleet. `notes` tell what an import changed."""

    design: ShipForm
    name: str
    loadout: LoadoutForm
    notes: tuple[str, ...] = ()
    damage: ConditionForm = field(default_factory=cache(ConditionForm))  # never changed

    def fresh(self, rules: Rules) -> Fresh:
        return Fresh.of(self.design.build(), self.loadout, rules)

    def condition(self, rules: Rules) -> Condition:
        return self.damage.condition(self.fresh(rules)) if self.is_damaged() else Condition()

    def is_damaged(self) -> bool:
        """Spent stores count."""
        return bool(self.damage.damage_keys())

    def repaired(self) -> "FleetShip":
        return replace(self, damage=ConditionForm())

    def in_condition(self, condition: Condition, rules: Rules) -> "FleetShip":
        return replace(self, damage=ConditionForm.of(condition, self.fresh(rules)))

    def rebuilt(self, design: ShipForm, loadout: LoadoutForm, rules: Rules) -> "FleetShip":
        """The same ship to another design, with as much of its damage as that can have."""
        ship = FleetShip(design, self.name, loadout, self.notes)
        if not self.is_damaged():
            return ship
        damage = carried_over(self.condition(rules), self.fresh(rules), ship.fresh(rules))
        return ship.in_condition(damage, rules)

    def line_keys(self) -> dict[str, Any]:
        """Its load-out and damage, for its line in a fleet."""
        return self.loadout.model_dump(exclude_defaults=True) | self.damage.damage_keys()

    def points(self, rules: Rules) -> tuple[float, float]:
        """NPV and CPV, with its fighters and gunboats."""
        design = self.design.build()
        bill = price(design, rules)
        craft = self.loadout.bill(design, rules)
        return bill.npv + craft.npv, bill.cpv + craft.cpv

    def in_edition(self, edition: str, rules: Rules) -> "FleetShip":
        if self.design.edition == edition:
            return self
        design, changes = converted(self.design, edition, rules)
        loadout, dropped = kept_loadout(self.loadout, design, rules)
        notes = tuple(dict.fromkeys([*self.notes, *changes, *dropped]))
        return replace(self.rebuilt(design, loadout, rules), notes=notes)


@dataclass(frozen=True)
class Fleet:
    """A lone ship is a fleet of one, with no name."""

    name: str
    ships: list[FleetShip]
    points: str = "npv"
    limit: float | None = None
    description: str = ""
    paths: list[Path] = field(default_factory=list)  # the files that it was read from
    empty_edition: str = FLEET_BOOK  # while it has no ship
    left_out: tuple[str, ...] = ()  # each ship of an import that could not be read, and why

    @property
    def edition(self) -> str:
        """Its ships share one."""
        return self.ships[0].design.edition if self.ships else self.empty_edition

    def in_edition(self, edition: str, rules: Rules) -> "Fleet":
        """Each ship's notes list what changed."""
        ships = [ship.in_edition(edition, rules) for ship in self.ships]
        return replace(self, ships=ships, empty_edition=edition)

    def total(self, rules: Rules) -> float:
        return sum(fleet_ship.points(rules)[self.points == "cpv"] for fleet_ship in self.ships)


def fleet_ship_of(
    ship: ShipForm, rules: Rules, line: FleetShipForm | None = None, number: int = 0
) -> FleetShip:
    loadout = ship.loadout if line is None else ship.loadout.under(line)
    name = ship.name if line is None else line.name_of(number, ship.name)
    fleet_ship = FleetShip(ship, name, loadout)
    if line is not None and (damage := line.damage_keys()):
        fleet_ship = replace(fleet_ship, damage=ConditionForm(**damage))
    try:
        loadout.check(ship.build(), rules)
        fleet_ship.condition(rules)
    except ValueError as error:
        raise InputError("", str(error)) from None
    return fleet_ship


def left_out_notes(fleets: list[Fleet]) -> list[str]:
    return [f"Left out: {fault}" for fleet in fleets for fault in fleet.left_out]


def damage_notes(fleets: list[Fleet], format: str) -> list[str]:
    """For a format that has no place for damage."""
    damaged = sum(ship.is_damaged() for fleet in fleets for ship in fleet.ships)
    ships = plural(damaged, "ship")
    note = f"The damage and spent stores of {ships} are dropped: {format} has no place for them."
    return [f"{note} A TOML file keeps them."] * (damaged > 0)


def whole(fleets: list[Fleet], partial: bool = False) -> list[Fleet]:
    if not partial:
        Faults(fault for fleet in fleets for fault in fleet.left_out).raise_if_any()
    return fleets


def ships_of(fleets: list[Fleet]) -> list[FleetShip]:
    """For a use that needs every ship: it is an error if an import left one out."""
    return [fleet_ship for fleet in whole(fleets) for fleet_ship in fleet.ships]


def in_edition(fleets: list[Fleet], asked: str | None, rules: Rules) -> list[Fleet]:
    """Converted if the user asked for an edition, which is then that of `rules`."""
    return [fleet.in_edition(rules.edition, rules) for fleet in fleets] if asked else fleets


def only_ship(fleets: list[Fleet], source: str) -> FleetShip:
    if len(ships := ships_of(fleets)) != 1:
        raise InputError(source, f"holds {len(ships)} ships, and one is wanted here")
    return ships[0]
