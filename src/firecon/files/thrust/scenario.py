"""Reading a Full Thrust scenario."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from firecon.files.errors import Faults, InputError, quoted
from firecon.files.forms import Form, as_key, fill, place
from firecon.files.house_rules import HouseRules, named_by_scenario
from firecon.files.setup import MOST_UNITS, Basis, RulesFiles, Setup
from firecon.files.thrust.battle_notes import inert_notes, limit_notes
from firecon.files.thrust.battlefield import Spot, finish_table, spots_of, terrain_of, zone_of
from firecon.files.thrust.converting import cannot_meet
from firecon.files.thrust.fleet_reading import DesignFinder, fleets_in, read_fleets, saved_fleets
from firecon.files.thrust.fleets import fleet_ship_of, ships_of
from firecon.files.thrust.hidden_units import add_dummies, add_zone
from firecon.files.thrust.rule_forms import RulesForm
from firecon.files.thrust.rules import (
    edition_of,
    editions_with,
    for_another_edition,
    for_edition,
    standard_rules,
    stored_rules,
    thrust_form,
)
from firecon.files.thrust.scenario_forms import ScenarioForm, SideForm, UnitForm
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.craft import Squadron
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.sheet import Sheet, unplayable
from firecon.thrust.design.ship_design import FLEET_BOOK, Design
from firecon.thrust.model.condition import Condition
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.table import Table
from firecon.thrust.scenario import ThrustScenario, Unit
from firecon.thrust.space.deployment import edges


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
        self.notes: list[str] = []
        self.faults = Faults()

    def find_designs(self) -> str:
        """Gives the edition of the first."""
        for side_number, side in enumerate(self.form.sides):
            if side.fleet is not None:
                with self.faults.of(place("sides", side_number, "fleet")):
                    self.add_fleet(side, side_number)
            for number, unit in enumerate(side.units):
                with self.faults.of(f"{place('sides', side_number, 'units', number)}.design"):
                    self.designs[unit.design] = self.finder.design(unit.design)
        return next((design.edition for design in self.designs.values()), FLEET_BOOK)

    def add_fleet(self, side: SideForm, number: int) -> None:
        """Turn a side's `fleet` into units and designs of the scenario's own."""
        if isinstance(side.fleet, str):
            path = self.finder.beside(side.fleet)
            saved = [] if path else saved_fleets(side.fleet, self.rules)
            if not (path or saved):
                raise InputError("", f"{quoted(side.fleet)} is not a file beside the scenario")
            fleets = read_fleets(path, self.rules) if path else saved
        else:
            fleets = fleets_in(side.fleet, "", self.rules, self.finder.folder)
        fleet_ships = ships_of(fleets)
        total = len(fleet_ships) + sum(unit.ships() for unit in side.units)
        if len(fleets) > 1 or not 0 < total <= MOST_UNITS:
            raise InputError("", f"should be one fleet, for a side of 1 to {MOST_UNITS} ships")
        self.finder.paths += fleets[0].paths
        self.notes += limit_notes(fleets[0], self.rules)
        designs: list[ShipForm] = []
        for fleet_ship in fleet_ships:
            designs += [fleet_ship.design] * (fleet_ship.design not in designs)
            key = f"side {number + 1} design {designs.index(fleet_ship.design) + 1}"
            self.form.designs[key] = fleet_ship.design
            keys = {"design": key, "name": fleet_ship.name, **fleet_ship.loadout.model_dump()}
            side.units.append(UnitForm.model_validate(keys | fleet_ship.damage.damage_keys()))
        side.fleet = None

    def add_design(self, name: str) -> None:
        if name in self.built:
            return
        design = self.designs[name].build()
        ship = design.full_name()
        if design.edition != self.form.edition:
            raise InputError("", cannot_meet(ship, design.edition, self.form.edition))
        faults = [f"{ship} is illegal. {fault}" for fault in price(design, self.rules).problems]
        if missing := unplayable(design, self.rules):
            faults.append(f"{ship} carries what Firecon cannot play yet: {', '.join(missing)}")
        if faults:
            raise InputError("", *faults)
        self.built[name] = design

    def fit_out(
        self, unit: UnitForm
    ) -> tuple[Sheet, list[int], list[FighterType | None], Condition, list[Squadron]]:
        design = self.built[unit.design]
        fleet_ship = fleet_ship_of(self.designs[unit.design], self.rules, unit)
        loadout = fleet_ship.loadout
        settings = loadout.chosen_settings(design, self.rules)
        loads = loadout.salvoes(design, self.rules), loadout.by_hangar(design, self.rules)
        key = (unit.design, repr(settings))
        if key not in self.sheets:
            self.sheets[key] = Sheet(design, self.rules, self.form.points == "cpv", settings)
        return (
            self.sheets[key],
            *loads,
            fleet_ship.condition(self.rules),
            loadout.squadrons(design, self.rules),
        )

    def units(self, side: SideForm, spots: list[Spot]) -> list[Unit]:
        vector = (side.movement or self.form.movement) == "vector"
        fitted = [self.fit_out(line) for line in side.units]
        units = []
        for spot in spots:
            line, (sheet, salvoes, fighters, condition, boats) = (
                side.units[spot.line],
                fitted[spot.line],
            )
            units.append(
                Unit(
                    sheet,
                    line.name_of(spot.nth, sheet.design.name),
                    spot.x,
                    spot.y,
                    spot.course,
                    spot.velocity,
                    vector,
                    salvoes,
                    fighters,
                    condition,
                    line.arrives or 0,
                    line.by == "ftl",
                    line.base,
                    boats,
                    line.cloaked,
                )
            )
        return units


def _build(builder: _UnitBuilder, rules: RulesForm, in_force: Rules, source: str) -> Setup:
    """Once the builder has found the designs."""
    form, faults = builder.form, builder.faults
    builder.rules = replace(in_force, options=form.options.build())
    for side_number, side in enumerate(form.sides):
        if side.dummies and not form.options.bogeys:
            builder.notes.append(f"With `bogeys` off, no dummies are placed for {side.name}.")
        with faults.of(place("sides", side_number, "dummies")):
            builder.designs |= {
                name: builder.finder.design(name) for name in add_dummies(form, side)
            }
        add_zone(form, side)
        for number, unit in enumerate(side.units):
            if unit.design not in builder.designs:
                continue
            where = place("sides", side_number, "units", number)
            with faults.of(f"{where}.design"):
                builder.add_design(unit.design)
                with faults.of(where):
                    builder.fit_out(unit)
    faults.raise_if_any(source)

    table = Table(*form.table, form.turns, builder.rules.options)
    table.terrain = terrain_of(form.terrain)
    table.safe_edges = [side.safe_edge or "" for side in form.sides]
    table.defender = form.defender()
    table.fights_again = [side.fights_again for side in form.sides]
    fleets: list[list[Unit]] = []
    spots: list[Spot] = []
    for number, edge in enumerate(edges(table, form.sides[0].edge, form.sides[1].edge)):
        side = form.sides[number]
        table.zones[number] = zone_of(side, edge, table)
        masses = [builder.built[unit.design].mass for unit in side.units]
        own = spots_of(side, edge, table, table.zones[number], masses)
        fleets.append(builder.units(side, own))
        spots += own
    inert = [inert_notes(builder.designs[u.design] for u in side.units) for side in form.sides]
    briefings = [
        "\n\n".join([side.briefing, *inert[n]]).strip() for n, side in enumerate(form.sides)
    ]
    by_cpv = form.points == "cpv"
    scenario = ThrustScenario(
        form.name, form.side_names(), table, fleets, by_cpv, builder.rules, briefings
    )
    finish_table(form, scenario, spots, source)
    for unit in (unit for side in form.sides for unit in side.units):
        # The stored form states every key, so each unit takes in its design's own load-out.
        for key, value in builder.designs[unit.design].loadout.under(unit):
            setattr(unit, key, value)
    whole = form.model_copy(update={"designs": builder.designs})
    document = {
        "scenario": whole.as_stored(),
        "rules": rules.model_dump(mode="json", exclude_unset=True, exclude={"options"}),
    }
    notes = tuple(dict.fromkeys([*builder.notes, *inert[0], *inert[1]]))
    basis = Basis(form.edition, notes=notes)
    return Setup(scenario, form.description, document, tuple(builder.finder.paths), basis)


def read_thrust(
    data: dict[str, Any], source: str, folder: Path | None, house_rules: Sequence[HouseRules]
) -> Setup:
    # The rules come first, since they say what kinds of system the designs may have.
    head = fill(_RulesKey, {k: v for k, v in data.items() if as_key(k) == "rules"}, source)
    files = [*named_by_scenario(head.rules, source, folder), *house_rules]
    usual = edition_of(data, source, FLEET_BOOK)  # of any design or file that states none
    rules = thrust_form(files, usual)
    in_force = rules.build(editions_with(files, usual)) if files else standard_rules(usual)
    form = fill(ScenarioForm, data, source, rules=in_force)
    builder = _UnitBuilder(form, in_force, folder)
    edition = builder.find_designs()
    if edition != usual and "edition" not in form.model_fields_set:
        form.edition = edition
        rules = thrust_form(for_edition(files, edition, usual), edition)
        in_force = in_force.of(edition)
    # The scenario's options outrank the files that it names, but not those given on top of it.
    applied = for_edition(house_rules, form.edition, usual)
    on_top = {key for file in applied for key in file.data.get("options", {})}
    own = form.options.model_dump(exclude_unset=True, exclude=on_top)
    form.options = rules.options.model_copy(update=own)
    if form.edition != FLEET_BOOK:
        builder.notes += for_another_edition(files, form.edition, usual)
    setup = _build(builder, rules, in_force, source)
    return replace(setup, paths=(*setup.paths, *(file.path for file in files if file.path)))


def rebuild_thrust(document: dict[str, Any], source: str) -> Setup:
    rules, in_force = stored_rules(document.get("rules"), source)
    form = fill(ScenarioForm, document.get("scenario"), source, rules=in_force)
    builder = _UnitBuilder(form, in_force, None)
    builder.find_designs()
    return _build(builder, rules, in_force, source)
