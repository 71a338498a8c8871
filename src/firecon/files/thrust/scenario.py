"""The Full Thrust scenario format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, model_validator

from firecon.files.errors import Faults, InputError, quoted
from firecon.files.forms import Form, Name, Real, Whole, as_key, fill, one_of, place
from firecon.files.house_rules import HouseRules, named_by_scenario
from firecon.files.setup import MOST_TURNS, MOST_UNITS, RulesFiles, ScenarioHead, Setup
from firecon.files.thrust.fleets import (
    DesignFinder,
    FleetShipForm,
    fleet_ship_of,
    fleets_in,
    read_fleets,
    ships_of,
)
from firecon.files.thrust.rule_forms import OptionsForm, RulesForm
from firecon.files.thrust.rules import stored_form, thrust_form
from firecon.files.thrust.ships import DesignForm, ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.sheet import Sheet, unplayable
from firecon.thrust.design.ship_design import Design
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.table import Table
from firecon.thrust.scenario import GAME, ThrustScenario, Unit
from firecon.thrust.space.deployment import (
    INWARD,
    SPACING,
    STARTING_VELOCITY,
    abreast,
    along_edge,
    edges,
)

Span = Annotated[Real, Field(ge=1, le=10000)]


Movement = Annotated[str, one_of("cinematic", "vector")]


class UnitForm(FleetShipForm):
    at: tuple[Real, Real] | None = None
    course: Annotated[Whole, Field(ge=1, le=12)] | None = None
    velocity: Annotated[Whole, Field(ge=0, le=1000)] = STARTING_VELOCITY


class SideForm(Form):
    name: Name
    edge: Annotated[str, one_of(*INWARD)] | None = None
    movement: Movement | None = None
    fleet: Any = None  # a file beside the scenario, or a fleet's keys
    units: list[UnitForm] = Field(default=[], max_length=MOST_UNITS)

    @model_validator(mode="after")
    def _within_the_limit(self) -> "SideForm":
        if not self.units and self.fleet is None:
            raise ValueError("needs `units` or a `fleet`")
        if sum(unit.ships() for unit in self.units) > MOST_UNITS:
            raise ValueError(f"has more than the limit of {MOST_UNITS} units a side")
        return self


class ScenarioForm(ScenarioHead):
    game: Annotated[str, one_of(GAME)] = GAME
    turns: Annotated[Whole, Field(ge=1, le=MOST_TURNS)] = 12
    table: tuple[Span, Span] = (72.0, 48.0)
    movement: Movement = "cinematic"
    points: Annotated[str, one_of("npv", "cpv")] = "npv"
    options: OptionsForm = Field(default_factory=OptionsForm)
    designs: dict[str, DesignForm] = Field(default={}, max_length=2 * MOST_UNITS)
    sides: list[SideForm] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _distinct(self) -> "ScenarioForm":
        first, second = self.sides
        self.require_distinct(first.name, second.name)
        if first.edge and first.edge == second.edge:
            raise ValueError(f"sides: both start on the {first.edge} edge")
        return self


class _RulesKey(Form):
    rules: RulesFiles = []


class _UnitBuilder:
    """Makes each design that a scenario names ready to fight, once."""

    def __init__(self, form: ScenarioForm, rules: Rules, folder: Path | None) -> None:
        self.form = form
        self.rules = rules
        self.finder = DesignFinder(form.designs, rules, folder)
        self.designs: dict[str, ShipForm] = {}
        self.built: dict[str, Design] = {}
        self.sheets: dict[tuple[str, str], Sheet] = {}

    def add_fleet(self, side: SideForm, number: int) -> None:
        """Turn a side's `fleet` into units and designs of the scenario's own."""
        if isinstance(side.fleet, str):
            path = self.finder.beside(side.fleet)
            if path is None:
                raise InputError("", f"{quoted(side.fleet)} is not a file beside the scenario")
            fleets = read_fleets(path, self.rules)
        else:
            fleets = fleets_in(side.fleet, "", self.rules, self.finder.folder)
        fleet_ships = ships_of(fleets)
        total = len(fleet_ships) + sum(unit.ships() for unit in side.units)
        if len(fleets) > 1 or not 0 < total <= MOST_UNITS:
            raise InputError("", f"should be one fleet, for a side of 1 to {MOST_UNITS} ships")
        self.finder.paths += fleets[0].paths
        designs: list[ShipForm] = []
        for fleet_ship in fleet_ships:
            designs += [fleet_ship.design] * (fleet_ship.design not in designs)
            key = f"side {number + 1} design {designs.index(fleet_ship.design) + 1}"
            self.form.designs[key] = fleet_ship.design
            keys = {"design": key, "name": fleet_ship.name, **fleet_ship.loadout.model_dump()}
            side.units.append(UnitForm.model_validate(keys))
        side.fleet = None

    def add_design(self, name: str) -> None:
        if name in self.built:
            return
        self.designs[name] = self.finder.design(name)
        design = self.designs[name].build()
        ship = design.full_name()
        faults = [f"{ship} is illegal. {fault}" for fault in price(design, self.rules).problems]
        if missing := unplayable(design, self.rules):
            faults.append(f"{ship} carries what Firecon cannot play yet: {', '.join(missing)}")
        if faults:
            raise InputError("", *faults)
        self.built[name] = design

    def fit_out(self, unit: UnitForm) -> tuple[Sheet, list[int], list[FighterType | None]]:
        design = self.built[unit.design]
        loadout = fleet_ship_of(self.designs[unit.design], self.rules, unit).loadout
        settings = loadout.chosen_settings(design, self.rules)
        loads = loadout.salvoes(design, self.rules), loadout.by_hangar(design, self.rules)
        key = (unit.design, repr(settings))
        if key not in self.sheets:
            self.sheets[key] = Sheet(design, self.rules, self.form.points == "cpv", settings)
        return self.sheets[key], *loads


def _deploy(
    side: SideForm, edge: str, table: Table, builder: _UnitBuilder
) -> list[tuple[int, Unit]]:
    """Each ship of a side, with the number of its line in `units`."""
    unplaced = [unit for unit in side.units if unit.at is None for _ in range(unit.ships())]
    line = iter(along_edge(table, edge, [builder.built[unit.design].mass for unit in unplaced]))
    vector = (side.movement or builder.form.movement) == "vector"
    fleet = []
    for number, unit in enumerate(side.units):
        sheet, salvoes, fighters = builder.fit_out(unit)
        course = unit.course or INWARD[edge]
        for count in range(unit.ships()):
            x, y = next(line) if unit.at is None else abreast(*unit.at, course, count * SPACING)
            name = unit.name_of(count, sheet.design.name)
            fleet.append(
                (number, Unit(sheet, name, x, y, course, unit.velocity, vector, salvoes, fighters))
            )
    return fleet


def _build(form: ScenarioForm, rules: RulesForm, source: str, folder: Path | None) -> Setup:
    builder = _UnitBuilder(form, rules.build(form.options), folder)
    faults = Faults()
    for side_number, side in enumerate(form.sides):
        if side.fleet is not None:
            with faults.of(place("sides", side_number, "fleet")):
                builder.add_fleet(side, side_number)
        for number, unit in enumerate(side.units):
            where = place("sides", side_number, "units", number)
            with faults.of(f"{where}.design"):
                builder.add_design(unit.design)
                with faults.of(where):
                    builder.fit_out(unit)
    faults.raise_if_any(source)

    table = Table(*form.table, form.turns, builder.rules.options)
    fleets: list[list[Unit]] = []
    for side_number, edge in enumerate(edges(table, form.sides[0].edge, form.sides[1].edge)):
        fleet = _deploy(form.sides[side_number], edge, table, builder)
        fleets.append([ship for _, ship in fleet])
        strays = {number: ship for number, ship in fleet if not table.holds(ship.x, ship.y)}
        faults += [
            f"{place('sides', side_number, 'units', number, 'at')}: puts a ship at "
            f"{ship.x:g}, {ship.y:g}, off the {table.width:g} by {table.height:g} table"
            for number, ship in strays.items()
        ]
    faults.raise_if_any(source)

    names, by_cpv = [side.name for side in form.sides], form.points == "cpv"
    scenario = ThrustScenario(form.name, names, table, fleets, by_cpv, builder.rules)
    for unit in (unit for side in form.sides for unit in side.units):
        # The stored form states every key, so each unit takes in its design's own load-out.
        for key, value in builder.designs[unit.design].loadout.under(unit):
            setattr(unit, key, value)
    whole = form.model_copy(update={"designs": builder.designs})
    document = {
        "scenario": whole.as_stored(),
        "rules": rules.model_dump(mode="json", exclude_unset=True, exclude={"options"}),
    }
    return Setup(scenario, form.description, document, tuple(builder.finder.paths))


def read_thrust(
    data: dict[str, Any], source: str, folder: Path | None, house_rules: Sequence[HouseRules]
) -> Setup:
    # The rules come first, since they say what kinds of system the designs may have.
    head = fill(_RulesKey, {k: v for k, v in data.items() if as_key(k) == "rules"}, source)
    files = [*named_by_scenario(head.rules, source, folder), *house_rules]
    rules = thrust_form(files)
    form = fill(ScenarioForm, data, source, kinds=rules.systems)
    # The scenario's options outrank the files that it names, but not those given on top of it.
    on_top = {key for file in house_rules for key in file.data.get("options", {})}
    own = form.options.model_dump(exclude_unset=True, exclude=on_top)
    form.options = rules.options.model_copy(update=own)
    setup = _build(form, rules, source, folder)
    return replace(setup, paths=(*setup.paths, *(file.path for file in files if file.path)))


def rebuild_thrust(document: dict[str, Any], source: str) -> Setup:
    rules = stored_form(document.get("rules"), source)
    form = fill(ScenarioForm, document.get("scenario"), source, kinds=rules.systems)
    return _build(form, rules, source, None)
