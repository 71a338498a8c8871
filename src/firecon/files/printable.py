"""Finding what there is to print: ships, fleets, or the sides of a scenario, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from firecon.files.disk import is_file, read_toml
from firecon.files.errors import Faults, InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup
from firecon.files.galactica.values import galactica_rules
from firecon.files.house_rules import RulesSource, files_of, find_house_rules
from firecon.files.setup import Setup
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.fleet_reading import find_fleets
from firecon.files.thrust.fleets import Fleet, in_edition
from firecon.files.thrust.rules import load_rules
from firecon.galactica.cards import limits
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.designs import FLIGHT, Design, Values
from firecon.galactica.hexes import DIRECTIONS, hex_number
from firecon.galactica.order_text import format_instruction
from firecon.galactica.quick.events import UnitCard
from firecon.galactica.quick.scenario import QuickScenario
from firecon.galactica.scenario import GalacticaScenario
from firecon.galactica.setup import NONE
from firecon.galactica.starting_damage import StartingDamage
from firecon.galactica.unit import DUE, Unit
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import EDITION_NAMES
from firecon.thrust.scenario import ThrustScenario


@dataclass(frozen=True)
class ThrustSide:
    fleet: Fleet
    rules: Rules
    scenario: ThrustScenario | None = None  # if the fleet is a side of one
    number: int = 0  # of that side
    story: str = ""
    vector: bool = False  # how its ships move


@dataclass(frozen=True)
class Counter:
    """A Galactica unit. `points` are for all of it."""

    tag: str
    name: str
    design: Design
    points: int
    fighters: int = 0
    start: str = ""
    notes: tuple[str, ...] = ()
    qse: bool = False
    orders: str = ""  # the standing orders that it starts with
    damage: StartingDamage | None = None


@dataclass(frozen=True)
class GalacticaSide:
    name: str
    units: list[Counter]
    values: Values
    scenario: GalacticaScenario | None = None  # these three are as in ThrustSide
    number: int = 0
    story: str = ""


@dataclass(frozen=True)
class QuickSide:
    name: str
    cards: list[UnitCard]
    scenario: QuickScenario
    number: int
    story: str


Side = ThrustSide | GalacticaSide | QuickSide


def _thrust_sides(setup: Setup) -> list[Side]:
    from firecon.files.thrust.survivors import starting_fleets

    scenario = setup.scenario
    assert isinstance(scenario, ThrustScenario)
    fleets = [replace(f, name=f"{scenario.name}: {f.name}") for f in starting_fleets(setup)]
    vector = {ship.side for ship in scenario.ships if ship.vector}
    return [
        ThrustSide(fleet, scenario.rules, scenario, number, setup.description, number in vector)
        for number, fleet in enumerate(fleets)
    ]


def _start(unit: Unit, scenario: GalacticaScenario) -> str:
    if unit.carrier != NONE:
        return f"Aboard {scenario.units[unit.carrier].tag}, bay {unit.bay + 1}"
    for ambush in scenario.setup.ambushes:
        if unit.index in ambush.units:
            return f"In ambush, phased, {ambush.distance}+ hexes from enemy ships"
    return (
        f"Arrives on turn {unit.spec.arrives} at " * (unit.place == DUE)
        + f"{hex_number(unit.q, unit.r):04}, facing {DIRECTIONS[unit.facing]}, speed {unit.speed}"
        + ", phased if it likes" * unit.spec.may_start_phased
    )


def _counter(unit: Unit, scenario: GalacticaScenario) -> Counter:
    spec = unit.spec
    fighters = max(1, unit.fighters) if unit.kind == FLIGHT else 0
    notes = ["QSE"] * spec.qse + ["Dark Centurions"] * spec.dark_centurions
    notes += [f"handicap +{spec.handicap}"] * (spec.handicap > 0)
    orders = "; ".join(
        format_instruction(scenario.units, order).removeprefix(f"{unit.tag} ")
        for order in scenario.orders
        if order.unit == unit.index
    )
    points, start = spec.points * max(1, fighters), _start(unit, scenario)
    told = (*notes, *limits(spec))
    return Counter(
        unit.tag,
        spec.name,
        unit.design,
        points,
        fighters,
        start,
        told,
        spec.qse,
        orders,
        spec.damage,
    )


def scenario_sides(setup: Setup) -> list[Side]:
    scenario, story = setup.scenario, setup.description
    if not isinstance(scenario, GalacticaScenario | QuickScenario):
        return _thrust_sides(setup)
    sides: list[Side] = []
    for number, side in enumerate(scenario.sides):
        name = f"{scenario.name}: {side}"
        if isinstance(scenario, QuickScenario):
            cards = [unit.counter.card for unit in scenario.units if unit.side == number]
            sides.append(QuickSide(name, cards, scenario, number, story))
        else:
            units = [_counter(unit, scenario) for unit in scenario.units if unit.side == number]
            sides.append(GalacticaSide(name, units, scenario.setup.values, scenario, number, story))
    return sides


def _galactica_design(name: str, rule_files: Sequence[RulesSource]) -> tuple[Counter, Values]:
    """A fighter's name gives a full flight, and with `duellist` after it, the duel's sheet."""
    form = galactica_rules([find_house_rules(file) for file in rule_files])
    designs = {f"{key} duellist": design for key, design in form.duel_designs().items()}
    designs |= form.designs()
    known = {as_lookup(design.name): design for design in designs.values()}
    known |= {as_lookup(key): design for key, design in designs.items()}
    design = known.get(as_lookup(name))
    if design is None:
        raise InputError("", f"{quoted(name)} is not a Galactica design{suggestion(name, designs)}")
    fighters = FULL_FLIGHT if design.kind == FLIGHT else 0
    counter = Counter("", design.name, design, design.points * max(1, fighters), fighters)
    return counter, form.values.build()


def _is_scenario(reference: str) -> bool:
    if is_file(Path(reference)):
        try:
            return "sides" in map(as_key, read_toml(Path(reference)))
        except InputError:  # JSON or a share code, or else a fault that the fleet reader reports
            return False
    if "/" in reference:
        return False
    from firecon.files.scenarios import built_in_scenarios

    named = as_lookup(reference) in map(as_lookup, built_in_scenarios())
    return named and catalogue_ship(reference) is None


def _lone_ships(fleets: list[Fleet], edition: str) -> Fleet:
    lone = [fleet for fleet in fleets if not fleet.name and fleet.edition == edition]
    left_out = tuple(fault for fleet in lone for fault in fleet.left_out)
    return Fleet("", [ship for fleet in lone for ship in fleet.ships], left_out=left_out)


def _refuse_other_edition(reference: str, side: Side, edition: str | None) -> None:
    if edition and isinstance(side, ThrustSide):
        own = side.rules.edition
        if load_rules([], edition).edition != own:
            why = f"is a {EDITION_NAMES[own]} scenario, and --edition does not convert it"
            raise InputError(reference, why)


def find_sides(
    references: Sequence[str], rules: Sequence[RulesSource], edition: str | None = None
) -> tuple[list[Side], list[Path]]:
    """With the files that were read. The lone ships of a game or an edition make one side.

    Ships and fleets are converted to `edition`, if it is given.
    """
    sides: list[Side] = []
    paths = files_of(rules)
    fleets: list[Fleet] = []
    designs: list[tuple[Counter, Values]] = []
    in_force: Rules | None = None
    faults = Faults()
    for reference in references:
        game, _, name = reference.partition("/")
        with faults.of():
            if name and as_lookup(game) == "galactica" and not is_file(Path(reference)):
                designs.append(_galactica_design(name, rules))
            elif _is_scenario(reference):
                from firecon.files.scenarios import find_scenario

                setup = find_scenario(reference, rules)
                sides += scenario_sides(setup)
                _refuse_other_edition(reference, sides[-1], edition)
                paths += setup.paths
            else:
                in_force = in_force or load_rules(rules, edition)
                found = find_fleets(reference, in_force, partial=True)
                fleets += in_edition(found, edition, in_force)
    faults += [f"{quoted(fleet.name)} has no ships" for fleet in fleets if not fleet.ships]
    if faults:
        raise InputError("", *dict.fromkeys(faults))
    if in_force:
        paths += [path for fleet in fleets for path in fleet.paths]
        named = [fleet for fleet in fleets if fleet.name]
        lone = [_lone_ships(fleets, each) for each in EDITION_NAMES]
        sides += [ThrustSide(fleet, in_force) for fleet in named + lone if fleet.ships]
    if designs:
        sides.append(GalacticaSide("Galactica", [unit for unit, _ in designs], designs[0][1]))
    return sides, paths
