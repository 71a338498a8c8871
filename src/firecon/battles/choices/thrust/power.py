"""What a Sa'Vasku ship's forms say of its power and biomass."""

from firecon.battles.choices.thrust.forms import Data
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.design.weapons import LEECH
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.phases.power import split_of
from firecon.thrust.view import ThrustView


def pools(view: ThrustView, ship: Ship, plot: Plot) -> Data:
    """For its ghost, while it is plotted."""
    if not ship.sheet.powered:
        return {}
    split = split_of(view.ships, ship, plot)
    shares = {"Move": split.move, "Attack": split.attack, "Defence": split.defence}
    return {"pools": shares | {"Repair": split.repair + split.growth}}


def usual_shares(data: Data) -> Data:
    """A plot's form, where a pool that is left alone gets its usual share."""
    for slot in data["slots"]:
        if slot["key"].split()[1] == "power":
            slot |= {"label": f"{slot['label']} power", "idle": "Usual share"}
    return data


def has_dice(slot: Slot, option: Option) -> bool:
    """The form always gives a stinger its number."""
    return option.load > 0 or not (slot.system and slot.system.gun and slot.system.gun.rule.power)


def _load(option: Option) -> str:
    if option.load > 0:
        return f", {option.load} {'die' if option.load == 1 else 'dice'}"
    return ", leech" if option.load == LEECH else ", lance" * (option.biomass > 0)


def with_costs(choices: Choices[Ship], data: Data) -> Data:
    """A form for fire or defence, with what each option costs and what the ship has."""
    ship = choices.unit
    if not ship.sheet.powered or (choices.partial and not choices.slots):
        return data
    for slot, shown in zip(choices.slots, data["slots"], strict=True):
        if slot.system and slot.system.biomass:
            shown["oneUse"] = True  # it is kept back unless nothing else bears
        for option, each in zip(slot.options, shown["options"], strict=True):
            if option.power or option.biomass:
                cost = f"{option.power} power" + ", 1 biomass" * (option.biomass == 1)
                target = option.targets[0]
                if isinstance(target, Ship):  # a phone's menu has no room for its name and cost
                    each["label"] = target.tag + _load(option)
                else:
                    each["label"] += f" ({cost})"
    return data | {"power": choices.power, "biomass": choices.biomass}


def repair_form(choices: Choices[Ship], data: Data) -> Data:
    """With leeches named, and power in place of parties for a ship that has no crew."""
    node = choices.unit.sheet.node
    for slot, shown in zip(choices.slots, data["slots"], strict=True):
        if slot.system is None:
            shown["label"] = slot.key.partition(" ")[2].capitalize()
        for option, each in zip(slot.options, shown["options"], strict=True):
            if node:
                each["label"] = f"{option.cost} power"
    if not node:
        return data
    note = f"Repair power: {choices.limit}. A repair works on 4+, and then uses 1 biomass."
    if not choices.slots:
        note = "Its plot left too little power for repairs. Give Repair more when you next plot."
    return data | {"note": note, "biomass": choices.biomass}
