"""The quick reference to the terrain, bases and arrivals that a scenario uses."""

from itertools import count

from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.tables import table
from firecon.draw.thrust.blast_words import reach_words
from firecon.thrust.combat.direct_fire import SEES_THROUGH_DUST
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.model.terrain import BASE
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.space.departures import JUMP_CLEARANCE
from firecon.thrust.space.hazards import NEVER_DODGES, SAFE_IN_DUST, hazard_dice

_BLOCKS = "No fire, ordnance, burst or fighter attack passes through one; a graze is clear."
_DODGE = (
    "A ship whose path crosses one must roll at least its new velocity less its thrust, or be "
    f"destroyed: it is safe at 1 or less, and lost at {NEVER_DODGES} or more. If it dodges but "
    "ends inside, move it to the nearest point of the rim."
)
_DRIFT = "Terrain drifts each turn after ordnance is launched, just before ships move (FT-AST-1)."
_DRIFTING_BODY = (
    " A ship meets a drifting body only if the body runs over it before it moves, or if it ends "
    "its move inside (FT-AST-2)."
)
_DUST = (
    "For a line of fire that touches a cloud, a ship rolls once for each target: under "
    f"{SEES_THROUGH_DUST}, all that it aimed at that target is wasted. Otherwise the target has "
    f"one more level of screen, up to {MAX_SCREEN}. Fighters meet that screen, but need no roll. "
    f"A ship whose path touches a cloud at a velocity over {SAFE_IN_DUST} takes one beam die, "
    "unscreened (FT-TER-1)."
)
_BASE = "A base never moves, and may fire through its aft arc (FT-BASE-1)."
_BASE_DISC = (
    " Its disc blocks all lines but those to or from the base. A ship that fails to dodge it also "
    "damages the base, armour first, by 1D6 × the hull boxes that the ship had left."
)
_BY_EDGE = (
    "Set the ship at its place as its turn starts. It takes orders and moves as usual (FT-SET-3)."
)
_BY_FTL = (
    "After other ships have moved, set the ship 1D6 mu from its place, towards a D12 on the "
    "clock, but on the table and outside any solid body. That is its move, and it may fire "
    f"(FT-FTL-1). Once all are placed, one within {JUMP_CLEARANCE:g} mu of a ship or a solid body "
    "takes 1D6 damage, where a 6 means 6 × 1D6. Other ships that near take 2D6, and fighters and "
    "ordnance there are lost. It all ignores armour (FT-FTL-2)."
)


def scenario_reference(scenario: ThrustScenario, width: float) -> list[Figure]:
    terrain = {each.kind: each for each in scenario.table.terrain}
    drifting = [each for each in scenario.table.terrain if each.velocity]
    by_ftl = {ship.start.by_ftl for ship in scenario.ships if ship.returns_on}
    continuum = scenario.ships[0].sheet.continuum
    rows = []
    if "asteroid" in terrain:
        twice = " An advanced drive counts double (CON-TER-1)." * continuum
        rows.append(["Asteroids", f"{_BLOCKS} {_DODGE} (FT-AST-1, FT-AST-2){twice}"])
    if "planet" in terrain:
        fate = "A ship whose path crosses one is destroyed."
        rows.append(["Planets", f"{_BLOCKS} {fate} (FT-AST-1, FT-AST-2)"])
    if "dust_cloud" in terrain:
        rows.append(["Dust clouds", _DUST + " Advanced screens do count (CON-TER-2)." * continuum])
    if meteors := terrain.get("meteors"):
        step = next(velocity for velocity in count(1) if hazard_dice(meteors, velocity))
        armour = "It ignores armour (CON-TER-2)" if continuum else "Armour takes it first"
        text = (
            f"A ship whose path touches a field takes 1D6 damage for each full {step} of its new "
            f"velocity. {armour}, and screens do nothing (FT-TER-3)."
        )
        rows.append(["Meteors", text])
    for side, name in enumerate(scenario.sides):
        if mines := [mine for mine in scenario.table.mines if mine.side == side]:
            places = ", ".join(f"({mine.x:g},\xa0{mine.y:g})" for mine in mines)
            each = f"Each attacks the first enemy ship, once: {reach_words(mines[0].blast)}"
            rows.append(["Mines", f"Live mines of {name} are at {places}. {each} (FT-MINE-2)."])
    if drifting:
        rows.append(["Drift", _DRIFT + _DRIFTING_BODY * any(each.solid for each in drifting)])
    if any(ship.base for ship in scenario.ships):
        dodge = " It is dodged as an asteroid is." if "asteroid" in terrain else f" {_DODGE}"
        rows.append(["Bases", _BASE + (dodge + _BASE_DISC) * (BASE in terrain)])
    rows += [["Arrivals", _BY_EDGE]] * (False in by_ftl)
    advanced = " A ship with an advanced FTL drive rolls none of this (CON-FTL-1)." * continuum
    rows += [["FTL arrivals", _BY_FTL + advanced]] * (True in by_ftl)
    return table("Rules of this scenario", [("", 17), ("", 83)], rows, width)
