"""Laying out a scenario's table: its terrain and zones, where each ship starts, and the goals."""

from collections import Counter
from dataclasses import dataclass

from firecon.core.goals import Goal
from firecon.files.errors import Faults, InputError
from firecon.files.forms import place
from firecon.files.thrust.scenario_forms import (
    MOST_TERRAIN,
    GoalForm,
    ScenarioForm,
    SideForm,
    TerrainForm,
    UnitForm,
)
from firecon.thrust.goals import counts
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table, Zone
from firecon.thrust.model.terrain import BASE, Terrain
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.secrets.cloaks import can_vanish
from firecon.thrust.space import deployment
from firecon.thrust.space.arcs import length, within
from firecon.thrust.space.rims import clear_spot


@dataclass(frozen=True)
class Spot:
    """Where one ship starts or arrives. It is number `nth` of a `line` of its side's units."""

    line: int
    nth: int
    x: float
    y: float
    course: int
    velocity: int


def terrain_of(forms: list[TerrainForm]) -> list[Terrain]:
    """One with no name is called after its kind, and numbered if there are several."""
    kinds = Counter(form.kind for form in forms if form.name is None)
    seen: Counter[str] = Counter()
    terrain = []
    for number, form in enumerate(forms):
        seen[form.kind] += form.name is None
        name = form.kind.replace("_", " ").capitalize()
        name = form.name or (f"{name} {seen[form.kind]}" if kinds[form.kind] > 1 else name)
        drift = form.course or 12, form.velocity
        terrain.append(Terrain(number, form.kind, name, *form.at, form.radius, *drift))
    return terrain


def zone_of(side: SideForm, edge: str, table: Table) -> Zone | None:
    if side.deploy is None:
        return None
    given = side.deploy.zone
    corners = [*given[0], *given[1]] if given else deployment.strip_along(table, edge)
    usual = deployment.STARTING_VELOCITY if side.velocity is None else side.velocity
    velocities = side.deploy.velocity or [0, usual]
    return Zone(corners, min(velocities), max(velocities))


def _wave(unit: UnitForm, edge: str) -> tuple[int | None, str]:
    """The turn and the edge of the line that it starts in."""
    return None if unit.deploys() else unit.arrives, unit.by or edge


def spots_of(
    side: SideForm, edge: str, table: Table, zone: Zone | None, masses: list[int]
) -> list[Spot]:
    """For each ship of a side in turn. `masses` is by line."""
    waves: dict[tuple[int | None, str], list[int]] = {}
    for unit, mass in zip(side.units, masses, strict=True):
        if unit.at is None:
            waves.setdefault(_wave(unit, edge), []).extend([mass] * unit.ships())
    lines = {
        (turn, by): iter(
            deployment.across_zone(zone, by, wave)
            if zone and not turn
            else deployment.along_edge(table, by, wave)
        )
        for (turn, by), wave in waves.items()
    }
    usual = deployment.STARTING_VELOCITY if side.velocity is None else side.velocity
    if zone and side.velocity is None and side.deploy and side.deploy.velocity:
        usual = (zone.slowest + zone.fastest) // 2
    spots = []
    for number, unit in enumerate(side.units):
        course = unit.course or deployment.INWARD.get(unit.by or edge, deployment.INWARD[edge])
        velocity = 0 if unit.base else usual if unit.velocity is None else unit.velocity
        spacing = deployment.FTL_SPACING if unit.by == "ftl" else deployment.SPACING
        for nth in range(unit.ships()):
            if unit.at is None:
                x, y = next(lines[_wave(unit, edge)])
            else:
                x, y = deployment.abreast(*unit.at, course, nth * spacing)
            spots.append(Spot(number, nth, x, y, course, velocity))
    return spots


def _misplaced(table: Table, x: float, y: float, radius: float, bodies: list[Terrain]) -> str:
    """Why a point, or the whole of a disc, is out of play; empty if it is not."""
    beyond = length(max(0.0, -x, x - table.width), max(0.0, -y, y - table.height))
    if not table.floating and not within(beyond, radius):
        return f"off the {table.width:g} by {table.height:g} table"
    for body in bodies:
        # A disc that only reaches the rim is of no use, but a ship may rest there.
        swallowed = radius > 0 and within(length(x - body.x, y - body.y) + radius, body.radius)
        if body.solid and (swallowed or (radius == 0 and body.covers(x, y))):
            return f"inside {body.name}"
    return ""


def _unit_faults(table: Table, ship: Ship, unit: UnitForm, zone: Zone | None) -> dict[str, str]:
    """By the key that is to blame."""
    faults = {}
    design = ship.sheet.design
    # What drifts will be elsewhere by the time that a reinforcement arrives.
    bodies = [
        t for t in table.terrain if t.ship != ship.index and not (t.velocity and unit.arrives)
    ]
    if why := _misplaced(table, ship.x, ship.y, 0.0, bodies):
        faults["at"] = f"puts a ship at {ship.x:g}, {ship.y:g}, {why}"
    if zone and not zone.slowest <= ship.velocity <= zone.fastest:
        allowed = f"its side deploys at {zone.slowest} to {zone.fastest}"
        faults["velocity"] = f"is {ship.velocity}, and {allowed}; a unit with `at` may have any"
    if unit.base and (ship.sheet.thrust or design.ftl):
        faults["base"] = "needs a design with thrust 0 and no FTL drive"
    if (unit.arrives or 0) > table.turns:
        faults["arrives"] = f"is after the last turn, which is {table.turns}"
    if unit.cloaked and not can_vanish(ship):
        kinds = "`cloak` or `cloaking_field`" if ship.sheet.continuum else "`cloak`"
        faults["cloaked"] = f"needs a design with a working {kinds}"
    elif ship.start.cloaked_until > table.turns:
        faults["cloaked"] = f"lasts beyond the last turn, which is {table.turns}"
    if unit.by == "ftl" and not design.ftl:
        faults["by"] = "is ftl, and the design has no FTL drive"
    return faults


def _goal(scenario: ThrustScenario, side: int, form: GoalForm) -> Goal:
    table = scenario.table
    names = {
        ship.index: (ship.name, ship.sheet.design.name, ship.sheet.design.full_name(), ship.tag)
        for ship in scenario.ships
        if ship.side == form.owner(side) and not ship.is_dummy()
    }
    if form.what in ("safe", "not_safe") and not table.safe_edges[form.owner(side)]:
        raise ValueError(f"needs {scenario.sides[form.owner(side)]} to have a `safe_edge`")
    fixed = [body for body in table.terrain if body.kind != BASE and not body.velocity]
    if form.at and (why := _misplaced(table, *form.at, form.radius or 0.0, fixed)):
        raise ValueError(f"has all of its area {why}")
    goal = form.build(side, names, table.turns, "table", form.at)
    if (
        form.what == "crippled"
        and sum(counts(goal, scenario.ships[n]) for n in goal.units) >= goal.count
    ):
        raise ValueError("is met before the battle starts")
    return goal


def _lay_mines(scenario: ThrustScenario, side: int, places: list[tuple[float, float]]) -> None:
    """FT-MINE-4."""
    table, kind = scenario.table, scenario.rules.systems.get("mine")
    for x, y in places:
        if kind is None or kind.blast is None:
            raise ValueError("needs rules in which `mine` has a `blast`")
        if why := _misplaced(table, x, y, 0.0, []):
            raise ValueError(f"puts a mine at {x:g}, {y:g}, {why}")
        table.mines = [*table.mines, Mine(len(table.mines) + 1, side, -1, -1, kind.blast, x, y, 0)]


def finish_table(
    form: ScenarioForm, scenario: ThrustScenario, spots: list[Spot], source: str
) -> None:
    """Add what names ships: the bases' discs, who may deploy, and the goals. Then check it all."""
    table, faults = scenario.table, Faults()
    units = [
        form.sides[ship.side].units[spot.line]
        for ship, spot in zip(scenario.ships, spots, strict=True)
    ]
    for ship, unit in zip(scenario.ships, units, strict=True):
        if unit.radius:
            disc = ship.name, ship.x, ship.y, unit.radius
            table.terrain.append(Terrain(len(table.terrain), BASE, *disc, ship=ship.index))
    if len(table.terrain) > MOST_TERRAIN:
        limit = f"is over the limit of {MOST_TERRAIN} pieces, counting each base with a `radius`"
        raise InputError(source, f"terrain: {limit}")
    for number, piece in enumerate(form.terrain):
        if not piece.velocity and (why := _misplaced(table, *piece.at, piece.radius, [])):
            faults.append(f"{place('terrain', number)}.at: puts all of it {why}")
    strays: dict[str, str] = {}
    for ship, unit, spot in zip(scenario.ships, units, spots, strict=True):
        zone = table.zones[ship.side] if unit.deploys() else None
        if zone:
            zone.ships.append(ship.index)
            ship.x, ship.y = clear_spot(table, ship.x, ship.y, zone)
        where = place("sides", ship.side, "units", spot.line)
        for key, why in _unit_faults(table, ship, unit, zone).items():
            strays[f"{where}.{key}"] = why
    faults += [f"{where}: {why}" for where, why in strays.items()]
    for number, side in enumerate(form.sides):
        if (zone := table.zones[number]) is not None:
            where = place("sides", number, "deploy")
            if not (table.holds(zone.west, zone.south) and table.holds(zone.east, zone.north)):
                faults.append(f"{where}.zone: is not all on the table")
            if not zone.ships:
                table.zones[number] = None
        with faults.of(place("sides", number, "mines")):
            _lay_mines(scenario, number, side.mines)
        if side.safe_edge and table.floating:
            faults.append(f"{place('sides', number, 'safe_edge')}: a floating table has no edges")
        for line, goal in enumerate(side.goals):
            with faults.of(place("sides", number, "goals", line)):
                table.goals.append(_goal(scenario, number, goal))
    faults.raise_if_any(source)
