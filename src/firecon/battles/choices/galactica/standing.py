"""The standing orders that a unit can take."""

from firecon.battles.choices.galactica.lines import allowed
from firecon.galactica.designs import FLIGHT
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import DEPLOY, STANDING, Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView


def _takes(view: GalacticaView, unit: Unit, verb: str, target: int) -> bool:
    ranges = [1] if verb == "fire within" else []
    return allowed(view, Instruction(unit.index, verb, target, ranges))


def targets(view: GalacticaView) -> dict[str, list[int]]:
    """The units that each verb may name. They are the same for every unit that can take it."""
    designs: dict[str, list[Unit]] = {}
    for unit in view.board.units:
        if unit.side == view.side and unit.place <= ABOARD:
            designs.setdefault(unit.design.name, []).append(unit)
    samples = [unit for alike in designs.values() for unit in alike[:2]]  # none can name itself
    on_map = [unit.index for unit in view.board.units if unit.place == ON_MAP]
    return {
        verb: [at for at in on_map if any(_takes(view, unit, verb, at) for unit in samples)]
        for verb in STANDING
        if "unit" in FORMS[verb].slots and view.decision != DEPLOY
    }


def offers(view: GalacticaView, unit: Unit, named: dict[str, list[int]]) -> list[str]:
    """The verbs that it can take, given the `targets` of each."""
    if view.decision == DEPLOY:
        return []  # nothing moves before the first energy, which asks for them

    def offered(verb: str) -> bool:
        if verb in ("launch when ready", "stay aboard") and unit.kind != FLIGHT:
            return False
        if "unit" in FORMS[verb].required:
            return any(_takes(view, unit, verb, target) for target in named[verb][:2])
        return bool(FORMS[verb].slots) or _takes(view, unit, verb, NONE)

    return [verb for verb in STANDING if offered(verb)]
