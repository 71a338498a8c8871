"""The standing orders that a unit can take, and a sensible set for a newcomer."""

from firecon.galactica import energy
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.notation import FORMS
from firecon.galactica.orders import DEPLOY, ENERGY, STANDING, Instruction
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView
from firecon.web.desks.galactica.lines import allowed

_SHIP_RANGE = 4  # hexes that a warship keeps from its prey


def _takes(view: GalacticaView, unit: Unit, verb: str, target: int) -> bool:
    ranges = [1] if verb == "fire within" else []
    return allowed(view, Instruction(unit.index, verb, target, ranges))


def offers(view: GalacticaView, unit: Unit) -> dict[str, list[int]]:
    """Each verb that it can take, with the units that the verb may name."""
    if view.decision == DEPLOY:
        return {}  # nothing moves before the first energy, which asks for them
    on_map = [other.index for other in view.board.units if other.place == ON_MAP]
    found: dict[str, list[int]] = {}
    for verb in STANDING:
        form = FORMS[verb]
        if verb in ("launch when ready", "stay aboard") and unit.kind != FLIGHT:
            continue
        if "unit" in form.slots:
            targets = [target for target in on_map if _takes(view, unit, verb, target)]
            if targets or "unit" not in form.required:
                found[verb] = targets
        elif form.slots or _takes(view, unit, verb, NONE):
            found[verb] = []
    return found


def _must_flee(view: GalacticaView, unit: Unit) -> bool:
    theatre = view.board.theatre
    hunted = any(goal.what == "not_safe" and unit.index in goal.ships for goal in theatre.goals)
    return theatre.safe_edges[view.side] != NONE and (hunted or unit.design.civilian)


def _prey(view: GalacticaView, unit: Unit) -> Unit | None:
    """Squads want a carrier, ships a ship, and the rest whatever is nearest."""
    here = view.board.units[unit.carrier] if unit.place == ABOARD else unit
    enemies = view.enemies()
    if view.dossiers[unit.index].squads:
        enemies = [enemy for enemy in enemies if enemy.bays] or enemies
    elif unit.kind == SHIP:
        warships = [e for e in enemies if e.kind == SHIP and not e.design.civilian]
        enemies = warships or enemies
    return min(enemies, key=here.range_to, default=None)


def _ward(view: GalacticaView, unit: Unit) -> Unit | None:
    """A side that wins by holding out keeps its flights under its biggest carrier's guns."""
    if unit.kind != FLIGHT or view.board.theatre.defender != view.side:
        return None
    carriers = [ship for ship in view.friends() if ship.bays]
    return max(carriers, key=lambda ship: ship.posting.points, default=None)


def advice(view: GalacticaView, unit: Unit) -> list[Instruction]:
    board, index = view.board, unit.index
    dossier = view.dossiers[index]
    orders = []
    fleeing = _must_flee(view, unit)
    prey = _prey(view, unit)
    ward = _ward(view, unit)
    if fleeing:
        orders.append(Instruction(index, "leave by", NONE, [board.theatre.safe_edges[view.side]]))
    elif ward is not None:
        orders.append(Instruction(index, "escort", ward.index))
    elif prey is not None:
        keep = [_SHIP_RANGE] if unit.kind == SHIP else []
        orders.append(Instruction(index, "pursue", prey.index, keep))
        if dossier.squads and prey.bays:
            orders.append(Instruction(index, "dive on", prey.index))
    if unit.place == ABOARD:
        orders.append(Instruction(index, "launch when ready"))
    if unit.posting.qse:
        orders.append(Instruction(index, "pop in"))
    if view.decision == ENERGY and unit.place == ON_MAP and (fleeing or unit.kind == FLIGHT):
        flight = unit.kind == FLIGHT
        top = energy.cruising_limit(board, unit) if flight else energy.fastest(board, unit, dossier)
        if top > unit.speed:
            orders.append(Instruction(index, "speed", NONE, [top]))
    return orders
