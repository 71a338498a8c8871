"""The standing orders that a unit can take."""

from firecon.galactica.designs import FLIGHT
from firecon.galactica.notation import FORMS
from firecon.galactica.orders import DEPLOY, STANDING, Instruction
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import ON_MAP, Unit
from firecon.galactica.view import GalacticaView
from firecon.web.desks.galactica.lines import allowed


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
