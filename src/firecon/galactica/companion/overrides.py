"""What the players may overrule on a sheet."""

from firecon.galactica.charts import BOXES, FULL_FLIGHT
from firecon.galactica.designs import BAY_BOXES, BAY_FIGHTER, FLIGHT
from firecon.galactica.flights import recount
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, NEVER, Unit, changed


def parts(unit: Unit) -> dict[str, tuple[int, int]]:
    """The boxes left and built, by the names that the drawn sheet gives its groups."""
    design = unit.design
    found = {f"shield {n}": (unit.shields[n], built) for n, built in enumerate(design.shields)}
    found["armour"] = (unit.armour, design.armour)
    for n, name in enumerate(BOXES):
        found[f"box {name}"] = (unit.boxes[n], design.boxes[n])
    for bay, boxes in enumerate(design.bays):
        for n, name in enumerate(BAY_BOXES):
            found[f"bay {bay} {name}"] = (unit.bays[bay][n], boxes[n])
    for n, ready in enumerate(unit.ready):
        found[f"gun {n}"] = (int(ready != NEVER), int(unit.kind != FLIGHT))
    return {part: boxes for part, boxes in found.items() if boxes[1]}


def set_boxes(state: State, unit: Unit, part: str, left: int) -> None:
    known = parts(unit)
    if part not in known or not 0 <= left <= known[part][1]:
        raise unit.refusal("its sheet has no such boxes", "")
    unit = state.edit(unit.index)
    words = part.split()
    if part == "armour":
        unit.armour = left
    elif words[0] == "shield":
        unit.shields = changed(unit.shields, int(words[1]), left)
    elif words[0] == "box":
        unit.boxes = changed(unit.boxes, BOXES.index(words[1]), left)
    elif words[0] == "gun":
        unit.ready = changed(unit.ready, int(words[1]), 0 if left else NEVER)
    else:
        bay, box = int(words[1]), BAY_BOXES.index(words[2])
        if box == BAY_FIGHTER and left < state.board.fighters_in(unit, bay):
            raise unit.refusal("those boxes hold fighters; change their flight first", "")
        unit.bays = [changed(b, box, left) if n == bay else b for n, b in enumerate(unit.bays)]


def set_fighters(state: State, flight: Unit, ordinary: list[int], squads: list[int]) -> None:
    """Set the damage points of each fighter in a flight."""
    design, count = flight.design, len(ordinary) + len(squads)
    most = min(FULL_FLIGHT, flight.fighters + flight.fighters_lost)
    sound = all(0 < points <= design.damage_points for points in ordinary + squads)
    if flight.kind != FLIGHT or count > most or not sound:
        raise flight.refusal(f"it has at most {most} fighters of {design.damage_points} points", "")
    if len(squads) > state.setup.squads[flight.side] * int(design.death_squads):
        raise flight.refusal("it cannot hold that many Death Squads", "GAL-DSQ-1")
    if flight.carrier >= 0:
        ship = state.units[flight.carrier]
        others = state.board.fighters_in(ship, flight.bay) - flight.fighters
        if others + count > ship.bays[flight.bay][BAY_FIGHTER]:
            raise flight.refusal("its bay has too few boxes", "GAL-BAY-2")
    flight = state.edit(flight.index)
    secrets = state.edit_secrets(flight.index)
    secrets.squads_lost = max(0, secrets.squads_lost + len(secrets.squads) - len(squads))
    secrets.ordinary, secrets.squads = sorted(ordinary), sorted(squads)
    recount(flight, secrets)
    if count == 0:
        state.remove(flight, DESTROYED, "GAL-FTR-5")
