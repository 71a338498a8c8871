"""The forms of the boarding decisions."""

from firecon.battles.choices.thrust.forms import Data, parties, unit_data
from firecon.thrust.choices import Choices, Option
from firecon.thrust.combat.boarding import defenders_of, factors_of, wreckers_of
from firecon.thrust.combat.parties import marines_of
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.phases.board import strength
from firecon.thrust.phases.shuttles import MARINES_LAND_ON, PARTIES_LAND_ON, passengers_of
from firecon.thrust.view import ThrustView

_REPEL_SLOTS = {
    "repel wreckers": ("Against wreckers", "No parties"),
    "repel others": ("Against the others", "No parties"),
    "marines at wreckers": ("Marines", "The others first"),
}


def _target(option: Option) -> Ship:
    target = option.targets[0]
    assert isinstance(target, Ship)
    return target


def _garrison(view: ThrustView, ship: Ship) -> str:
    marines, crew = defenders_of(ship, view.turn)
    return f"{ship.tag} has {ship.hull_left()} hull; marines {marines}, damage control {crew}."


def assault_label(group: Group, ship: Ship) -> str:
    marines, crew = passengers_of(group)
    mean = (marines * (7 - MARINES_LAND_ON) + crew * (7 - PARTIES_LAND_ON)) / 6
    return f"{mean:.1f} parties aboard {ship.title()}"


def _action_label(view: ThrustView, factors: int, target: Ship) -> str:
    from firecon.odds.boarding import MOST_FACTORS, chance_to_take  # a captain needs no numpy

    held = factors_of(target, view.turn)
    label = f"{target.tag}, {factors} against {held}"
    if max(factors, held) > MOST_FACTORS:
        return label
    return f"{label}: {chance_to_take(factors, held):.0%} alone"


def board_form(view: ThrustView, choices: Choices[Ship]) -> Data:
    ship = choices.unit
    most = strength(view.table, ship, view.turn)
    if not ship.sheet.continuum:
        data = unit_data(
            choices, lambda o: _action_label(view, most, _target(o)), "at target", "Stay", "Board"
        )
        return data | {"note": f"Factors: {most}. Ships that board one enemy add theirs together."}
    data = unit_data(
        choices, lambda o: f"{_target(o).tag} with {parties(o.cost)}", "at target", "Stay", "Board"
    )
    targets = dict.fromkeys(_target(option) for option in choices.slots[0].options)
    notes = [f"Marines: {marines_of(ship)}, who go first.", *(_garrison(view, t) for t in targets)]
    return data | {"note": " ".join(notes)}


def boarders_form(view: ThrustView, choices: Choices[Ship]) -> Data:
    def label(option: Option) -> str:
        rest = _target(option).troops.boarders - option.cost
        return f"{option.cost} to fight, {rest} to wreck" if rest else "All fight the marines"

    data = unit_data(choices, label, "target", "All wreck the hull")
    targets = [_target(slot.options[0]) for slot in choices.slots]
    for target, shown in zip(targets, data["slots"], strict=True):
        shown["label"] = f"{parties(target.troops.boarders)} aboard {target.tag}"
    return data | {"note": " ".join(_garrison(view, target) for target in targets)}


def repel_form(view: ThrustView, choices: Choices[Ship]) -> Data:
    def label(option: Option) -> str:
        if not option.claim:
            return "Wreckers first"
        return f"{parties(option.cost)}: {option.cost / 6:.1f} kills"

    ship = choices.unit
    data = unit_data(choices, label, "claim cost", "")
    for shown in data["slots"]:
        shown["label"], shown["idle"] = _REPEL_SLOTS[shown["key"].partition(" ")[2]]
    others = f", {ship.troops.fighting} fighting your marines" * (ship.troops.fighting > 0)
    return data | {
        "note": f"Boarders: {wreckers_of(ship)} wrecking{others}. {_garrison(view, ship)}"
    }
