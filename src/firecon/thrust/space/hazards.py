"""What terrain does to a ship that moves through it (FT-AST-2, FT-TER-1, FT-TER-3, CON-TER)."""

from typing import Final

from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.combat.protection import protections
from firecon.thrust.design.weapons import DIRECT, PENETRATING, PLAIN
from firecon.thrust.model.events import Battered
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.space.cinematic import Move
from firecon.thrust.space.moves import track
from firecon.thrust.space.rims import clear_spot

SAFE_IN_DUST: Final = 12  # the highest velocity
NEVER_DODGES: Final = 7
_DUST_DIE: Final = Mechanic(  # a beam's
    [[0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 1, 2], [0, 0, 0, 0, 1, 1]], [6], [1]
)
_METEOR_DIE: Final = Mechanic([[1, 2, 3, 4, 5, 6]], [], [1])


def meets(
    terrain: Terrain, x: float, y: float, bend_x: float, bend_y: float, end_x: float, end_y: float
) -> bool:
    """Whether a move meets terrain that has already made its own."""
    if terrain.solid and terrain.velocity > 0.0:
        # Seen from the asteroid, it ran over a ship that moved the other way.
        past_x = x + SIN[terrain.course] * terrain.velocity
        past_y = y + COS[terrain.course] * terrain.velocity
        return terrain.crosses(x, y, past_x, past_y) or terrain.covers(end_x, end_y)
    return terrain.crosses(x, y, bend_x, bend_y) or terrain.crosses(bend_x, bend_y, end_x, end_y)


def encounters(table: Table, ship: Ship, move: Move) -> list[Terrain]:
    """The terrain that a move meets, nearest first, on a table that has `drifted`."""
    if ship.base:
        return []
    start, bend, end = track(ship, move)
    if ship.vector:  # its burns act all through the turn, so it goes straight to the end
        bend = start
    met = [t for t in table.terrain if meets(t, ship.x, ship.y, bend[0], bend[1], end[0], end[1])]
    if len(met) > 1:
        met.sort(key=lambda t: length(t.x - ship.x, t.y - ship.y) - t.radius)
    return met


def agility(ship: Ship) -> int:
    """The thrust that it dodges with. In Continuum an advanced drive counts double (CON-TER-1)."""
    return ship.thrust() * (2 if ship.sheet.continuum and ship.sheet.advanced else 1)


def dodge_needs(terrain: Terrain, velocity: int, thrust: int) -> int:
    """The least die that misses a solid body. Nothing dodges a planet."""
    return NEVER_DODGES if terrain.kind == "planet" else min(NEVER_DODGES, velocity - thrust)


def crash_chance(terrain: Terrain, velocity: int, thrust: int) -> float:
    return max(0, dodge_needs(terrain, velocity, thrust) - 1) / 6 if terrain.solid else 0.0


def hazard_dice(terrain: Terrain, velocity: int) -> int:
    if terrain.solid:
        return 0
    return int(velocity > SAFE_IN_DUST) if terrain.dust else velocity // 6


def hazard_attack(terrain: Terrain, ship: Ship) -> tuple[Mechanic, int]:
    """Its die, and how armour takes the damage."""
    if terrain.dust:
        return _DUST_DIE, PENETRATING
    return _METEOR_DIE, DIRECT if ship.sheet.continuum else PLAIN  # CON-TER-2


def _screen_against(terrain: Terrain, ship: Ship) -> int:
    """Only advanced screens help, and only against dust (CON-TER-2)."""
    if not terrain.dust or not ship.sheet.continuum:
        return 0
    return min(protections(ship.fit).advanced, ship.screen())


def mean_damage(terrain: Terrain, ship: Ship, velocity: int) -> float:
    dice = hazard_dice(terrain, velocity)
    if dice == 0:
        return 0.0
    return dice * hazard_attack(terrain, ship)[0].mean(_screen_against(terrain, ship))


def _dodges(state: State, ship: Ship, terrain: Terrain) -> bool:
    needs = dodge_needs(terrain, ship.velocity, agility(ship))
    die = state.dice.roll(6) if 1 < needs < NEVER_DODGES else 0
    dodged = needs <= max(1, die)
    if dodged and terrain.covers(ship.x, ship.y) and state.table.holds(ship.x, ship.y):
        ship = state.edit(ship.index)
        ship.x, ship.y = clear_spot(state.table, ship.x, ship.y)
    rams_base = not dodged and terrain.ship >= 0 and state.ships[terrain.ship].on_table()
    blow = state.dice.roll(6) if rams_base else 0
    rule = "CON-TER-1" if ship.sheet.continuum else "FT-AST-2"
    rule = "FT-BASE-1" if terrain.ship >= 0 else rule
    if state.logging:
        state.log(
            {
                "kind": "collision",
                "rule": rule,
                "ship": ship.index,
                "terrain": terrain.number,
                "needs": max(1, needs),
                "die": die,
                "dodged": dodged,
                "x": ship.x,
                "y": ship.y,
                "damage_die": blow,
                "damage": blow * ship.hull_left(),
            }
        )
    if not dodged:
        state.set_fate(ship.index, DESTROYED, "collision", rule)
    if rams_base:
        attack = Attack(state.ships[terrain.ship])
        attack.strike(0, blow * ship.hull_left())
        land(state, attack)
    return dodged


def _batter(state: State, ship: Ship, terrain: Terrain, attack: Attack) -> None:
    mechanic, effect = hazard_attack(terrain, ship)
    dice = hazard_dice(terrain, ship.velocity)
    screen = _screen_against(terrain, ship)
    roll = mechanic.roll(state.dice, dice, screen)
    state.tally.damage[1 - ship.side].add_roll(roll.total, mechanic, dice, screen)
    attack.take(mechanic, roll, effect)
    if state.logging:
        armour, hull = attack.latest()
        rule = "FT-TER-1" if terrain.dust else "FT-TER-3"
        event: Battered = {
            "kind": "hazard",
            "rule": "CON-TER-2" if ship.sheet.continuum else rule,
            "ship": ship.index,
            "terrain": terrain.number,
            "dice": roll.waves,
            "damage": roll.total,
            "armour": armour,
            "hull": hull,
        }
        if screen:
            event["screen"] = screen
        state.log(event)


def run_hazards(state: State, before: Ship, move: Move) -> None:
    """Roll for the terrain that a ship has just moved through. Its damage is one attack."""
    met = encounters(state.table, before, move)
    for terrain in met:
        if terrain.solid and not _dodges(state, state.ships[before.index], terrain):
            return
    ship = state.ships[before.index]
    attack = Attack(ship)
    for terrain in met:
        if hazard_dice(terrain, ship.velocity) > 0:
            _batter(state, ship, terrain, attack)
    land(state, attack)
