"""The direct instructions that a unit can take at this decision."""

from firecon.galactica import energy
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.death_squads import ripest_bay
from firecon.galactica.designs import BAY_HULL, FLIGHT, SHIP
from firecon.galactica.gunner import standing_fire
from firecon.galactica.hexes import hex_number
from firecon.galactica.manoeuvres import AHEAD, MANOEUVRES, forbids, perform
from firecon.galactica.movement import in_group, moves_wanted
from firecon.galactica.orders import (
    CLOAK,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    MOVE,
    PLOT,
    Instruction,
)
from firecon.galactica.sighting import damage_for, modifiers
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView
from firecon.web.desks.galactica.lines import Data, allowed, line_data
from firecon.web.desks.galactica.power import power_form


def course(unit: Unit, moves: list[int]) -> list[list[Data]]:
    """For each move of a plot, every manoeuvre that is legal after those before it."""
    steps = []
    unit = unit.copy()
    for chosen in moves:
        options = []
        for move in range(len(MANOEUVRES)):
            if not forbids(unit, move):
                trial = unit.copy()
                perform(trial, move)
                place = hex_number(trial.q, trial.r)
                options.append({"move": move, "hex": place, "facing": trial.facing})
        steps.append(options)
        perform(unit, chosen)
    return steps


def _moves(view: GalacticaView, unit: Unit) -> Data:
    hidden = view.decision == PLOT
    count = moves_wanted(view.board, unit) if hidden else in_group(view.board, unit, view.group)
    moves = [AHEAD] * count
    legal = moves and allowed(view, Instruction(unit.index, "move", NONE, moves))
    return {"course": course(unit, moves)} if legal else {}


def _mean_damage(view: GalacticaView, unit: Unit, gun: int, target: Unit) -> float:
    modifier = sum(modifiers(view.board, unit, target).values())
    weapon, distance = unit.design.guns[gun], unit.range_to(target)
    total = sum(damage_for(view.board, unit, weapon, distance, d + modifier) for d in range(1, 7))
    return total / (12 if unit.kind == SHIP and target.kind == FLIGHT else 6)  # GAL-WPN-4


def _volley(view: GalacticaView, unit: Unit, target: Unit, guns: list[Data]) -> list[int]:
    """The weapons that can do harm, as many as the capacitor pays for, the best first."""
    chosen: list[int] = []
    for gun in sorted(guns, key=lambda gun: -gun["mean"]):
        more = [*chosen, gun["gun"]]
        if gun["mean"] and allowed(view, Instruction(unit.index, "fire", target.index, more)):
            chosen = more
    return chosen


def _shots(view: GalacticaView, unit: Unit) -> Data:
    board = view.board
    targets = []
    enemies = [u for u in board.units if u.side != unit.side and board.can_touch(unit, u)]
    for target in sorted(enemies, key=unit.range_to):
        guns: list[Data] = [
            {"gun": n, "name": gun.name, "mean": round(_mean_damage(view, unit, n, target), 2)}
            for n, gun in enumerate(unit.design.guns)
            if allowed(view, Instruction(unit.index, "fire", target.index, [n]))
        ]
        if guns:
            shot = {"target": target.index, "range": unit.range_to(target), "guns": guns}
            targets.append(shot | {"volley": _volley(view, unit, target, guns)})
    if not targets:
        return {}
    dossier = view.dossiers[unit.index]
    planned = [line_data(shot) for shot in standing_fire(board, unit, dossier)]
    return {"shots": targets, "planned": planned}


def affordable(view: GalacticaView, unit: Unit, shots: list[Instruction]) -> list[int]:
    """The weapons not yet in `shots` that could still be paid for."""
    spare = set()
    for target in _shots(view, unit).get("shots", []):
        for gun in target["guns"]:
            shot = Instruction(unit.index, "fire", target["target"], [gun["gun"]])
            if gun["gun"] not in spare and allowed(view, *shots, shot):
                spare.add(gun["gun"])
    return sorted(spare)


def _dives(view: GalacticaView, unit: Unit) -> Data:
    dives = [
        {
            "target": ship.index,
            "best": ripest_bay(view.board, ship),
            "bays": [
                {"fighters": view.board.fighters_in(ship, bay), "hull": boxes[BAY_HULL]}
                for bay, boxes in enumerate(ship.bays)
            ],
        }
        for ship in view.enemies()
        if ship.bays and allowed(view, Instruction(unit.index, "dive", ship.index, [1, 0]))
    ]
    return {"dives": dives} if dives else {}


def _landings(view: GalacticaView, unit: Unit) -> Data:
    tries = [
        Instruction(unit.index, "land on", ship.index, [bay])
        for ship in view.friends()
        for bay in range(len(ship.bays))
    ]
    landings = [line_data(order) for order in tries if allowed(view, order)]
    return {"landings": landings} if landings else {}


def _hangar(view: GalacticaView, unit: Unit) -> Data:
    found: Data = {}
    if allowed(view, Instruction(unit.index, "launch")):
        top = energy.cruising_limit(view.board, unit)
        found["launch"] = {"top": top, "carrier": unit.carrier, "bay": unit.bay}
    mates = [u.index for u in view.board.units if u.place == ABOARD and u.carrier == unit.carrier]
    tries = [
        Instruction(unit.index, "regroup", mate, [fighters, squads])
        for mate in [NONE, *mates]
        for fighters in range(1, min(FULL_FLIGHT, unit.fighters) + 1)
        for squads in range(min(fighters, len(view.dossiers[unit.index].squads)) + 1)
    ]
    regroupings = [line_data(order) for order in tries if allowed(view, order)]
    return found | {"regroupings": regroupings} if regroupings else found


def direct_choices(view: GalacticaView, unit: Unit) -> Data:
    """Empty for a unit that can do nothing now."""
    decision = view.decision
    if unit.place != ON_MAP:
        return _hangar(view, unit) if decision == LAUNCH else {}
    if decision == ENERGY:
        return {"power": power_form(view, unit)}
    if decision == CLOAK:
        return {"switch": True} if allowed(view, Instruction(unit.index, "switch")) else {}
    lister = {PLOT: _moves, MOVE: _moves, DIVE: _dives, LAND: _landings, FIRE: _shots}.get(decision)
    return lister(view, unit) if lister else {}
