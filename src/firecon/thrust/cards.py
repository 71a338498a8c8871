"""A battle's first event, which describes the table and every unit."""

from firecon.core.goals import NO_DEFENDER, Goal, victory_terms
from firecon.thrust.design.sheet import System
from firecon.thrust.model.events import (
    GoalCard,
    GroupCard,
    MissionCard,
    RegionCard,
    ShipCard,
    Started,
    SystemCard,
    TerrainCard,
    ZoneCard,
)
from firecon.thrust.model.fit import STATUS_NAMES
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table, Zone
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import arc_names


def system_card(system: System) -> SystemCard:
    role, arcs = system.role.name, arc_names(system.arcs)
    return {"name": system.name, "kind": system.kind, "role": role, "arcs": arcs}


def _ship_card(ship: Ship) -> ShipCard:
    sheet = ship.sheet
    card: ShipCard = {
        "tag": ship.tag,
        "name": ship.name,
        "side": ship.side,
        "design": sheet.design.full_name(),
        "type": sheet.design.type,
        "mass": sheet.design.mass,
        "points": sheet.points,
        "thrust": sheet.thrust,
        "advanced": sheet.advanced,
        "rows": sheet.rows.copy(),
        "crew_boxes": sheet.crew_boxes.copy(),
        "armour": list(sheet.design.armour),
        "systems": [system_card(system) for system in sheet.systems],
        "x": ship.x,
        "y": ship.y,
        "course": ship.course,
        "velocity": ship.velocity,
        "vector": ship.vector,
        "salvoes": ship.salvoes.copy(),
    }
    if sheet.continuum:
        card["edition"] = sheet.design.edition
    if any(sheet.design.regenerative):
        card["regenerative"] = list(sheet.design.regenerative)
    if sheet.powered:
        card["power"] = ship.fit.power
    for system in sheet.systems:
        if system.turret >= 0:
            card["systems"][system.index]["turret"] = system.turret
    if sheet.design.stealth:
        card["stealth"] = sheet.design.stealth
    if sheet.design.flawed:
        card["flawed"] = True
    if sheet.beta_arcs:
        card["beta_arcs"] = True
    if ship.base:
        card["base"] = True
    if ship.returns_on:
        card["arrives"] = ship.returns_on
        card["by_ftl"] = ship.start.by_ftl
    if ship.start.cloaked_from:
        card["cloaked_until"] = ship.start.cloaked_until
    status = [STATUS_NAMES[ship.fit.status_of(system)] for system in sheet.systems]
    if ship.hull_lost or ship.armour != card["armour"] or set(status) - {"working"}:
        card["damage"] = {
            "hull_lost": ship.hull_lost,
            "armour_left": ship.armour.copy(),
            "status": status,
            "thrust": ship.fit.thrust,
        }
    if ship.biomass_spent:
        card["biomass_spent"] = ship.biomass_spent
    return card


def _group_card(group: Group) -> GroupCard:
    card: GroupCard = {
        "tag": group.tag,
        "side": group.side,
        "type": group.kind.key,
        "name": group.kind.name,
        "points": group.points,
        "ship": group.carrier,
        "hangar": group.hangar,
        "fighters": group.fighters,
        "endurance": group.endurance,
        "move": group.kind.move,
    }
    if group.kind.continuum:
        card["size"] = group.kind.size
        card["boats"] = group.kind.boats.copy()
    return card


def _terrain_card(terrain: Terrain) -> TerrainCard:
    return {
        "kind": terrain.kind,
        "name": terrain.name,
        "x": terrain.x,
        "y": terrain.y,
        "radius": terrain.radius,
        "course": terrain.course,
        "velocity": terrain.velocity,
        "ship": terrain.ship if terrain.ship >= 0 else None,
    }


def _zone_card(side: int, zone: Zone) -> ZoneCard:
    return {
        "side": side,
        "corners": [zone.west, zone.south, zone.east, zone.north],
        "velocities": [zone.slowest, zone.fastest],
        "ships": zone.ships.copy(),
    }


def _goal_card(goal: Goal) -> GoalCard:
    region: RegionCard | None = None
    if (disc := goal.region) is not None:
        region = {"name": disc.name, "x": disc.x, "y": disc.y, "radius": disc.radius}
    return {
        "side": goal.side,
        "what": goal.what,
        "text": goal.text,
        "ships": goal.units.copy(),
        "needed": goal.needed,
        "timed": goal.turns > 0,
        "points": goal.points,
        "region": region,
    }


def mission_card(sides: list[str], table: Table) -> MissionCard:
    return {
        "terrain": [_terrain_card(terrain) for terrain in table.terrain],
        "zones": [_zone_card(side, z) for side, z in enumerate(table.zones) if z is not None],
        "safe_edges": table.safe_edges.copy(),
        "goals": [_goal_card(goal) for goal in table.goals],
        "defender": None if table.defender == NO_DEFENDER else table.defender,
        "terms": victory_terms(sides, table.goals, table.defender),
    }


def start_event(name: str, sides: list[str], state: State) -> Started:
    table = state.table
    event: Started = {
        "kind": "start",
        "rule": "FT-SET-1",
        "name": name,
        "sides": sides.copy(),
        "width": table.width,
        "height": table.height,
        "turns": table.turns,
        "ships": [_ship_card(ship) for ship in state.ships],
        "groups": [_group_card(group) for group in state.groups],
        "floating": table.floating,
    }
    mission = mission_card(sides, table)
    aims = len(table.goals) > 0 or table.defender != NO_DEFENDER or any(table.safe_edges)
    if aims or mission["terrain"] or mission["zones"]:
        event["mission"] = mission
    return event
