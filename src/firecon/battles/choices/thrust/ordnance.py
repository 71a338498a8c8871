"""The forms for launching ordnance, and for a missile's second stage."""

from firecon.battles.choices.thrust.forms import Data, as_ordered, unit_data
from firecon.thrust.choices import Choices
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker
from firecon.thrust.view import ThrustView


def launch_form(view: ThrustView, choices: Choices[Ship]) -> Data:
    ship = choices.unit
    data = unit_data(choices, as_ordered, "", "")
    slots = {slot.key: slot for slot in choices.slots}
    for shown in data["slots"]:
        slot = slots[shown["key"]]
        rack = slot.system
        assert rack is not None
        if " fuse " in slot.key:
            shown["label"] = f"Fuse #{rack.index + 1} to burst where placed"
        elif rack.warhead is not None and rack.warhead.needs:
            shown["idle"] = "Hold"
            for option, aim in zip(slot.options, shown["options"], strict=True):
                target = option.targets[0]
                assert isinstance(target, Ship)
                needs = rack.warhead.needs_at(ship.range_to(target))
                aim |= {"label": f"{needs}+ at {target.title()}", "target": target.tag}
    return data


def stage_form(view: ThrustView, choices: Choices[Marker]) -> Data:
    note = f"Course {choices.unit.course}"
    return unit_data(choices, as_ordered, "", "", "Second stage") | {"note": note}
