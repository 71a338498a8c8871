"""The log's lines, notes and scenes for the Sa'Vasku's power, biomass, drones and leeches."""

from functools import partial
from typing import Any, assert_never

from firecon.draw.story import Line
from firecon.draw.thrust.names import Names, damage_text
from firecon.draw.words import at_least, counted, throw
from firecon.thrust.model.power_events import PowerAllotted, PowerEvent

NOTES = {
    "power": "The move is paid first. How the rest is split between Attack and Repair is secret.",
    "power_spent": "Spent biomass comes off the far end of the hull, and causes no threshold.",
    "grown": "A group takes 6 power and 6 biomass. It can launch from the next turn.",
    "leeches_feed": "Each leech does 2 damage a turn, to armour first, until it is killed.",
    "leech_fought": "Each extra party, or point of Repair power, lowers the roll needed.",
    "regrowth": "A repair costs the system's mass in power. If it works, it uses 1 biomass.",
}


def _split(event: PowerAllotted) -> str:
    rest = event["total"] - event["move"] - event["defence"] - event["growth"]
    shares = {
        "to move": event["move"],
        f"for screen {event['screen']}": event["defence"],
        "for drones": event["growth"],
        "for attack and repair": rest,
    }
    told = ", ".join(f"{power} {use}" for use, power in shares.items() if power)
    return f" has {event['total']} power: {told}" if told else " has no power"


def tell_power(names: Names, event: PowerEvent) -> Line:
    ship = event["ship"]
    about = partial(names.about, event["rule"], ship)

    match event["kind"]:
        case "power":
            return about("quiet", _split(event))
        case "power_spent":
            biomass = f" and {event['biomass']} biomass" * (event["biomass"] > 0)
            return about("quiet", f" spends {event['power']} power{biomass}")
        case "grown":
            tag = names.groups[event["group"]]["tag"]
            return about("plain", f" grows {tag}, {event['drones']} drones, from its biomass")
        case "absorbed":
            tag = names.groups[event["group"]]["tag"]
            return about("plain", f" absorbs {tag}, and regains {event['drones']} biomass")
        case "leech":
            return about("hit", f" now has {_leeches(event['leeches'])} on its hull")
        case "leeches_feed":
            return about("hit", f" is eaten by {_leeches(event['leeches'])}: {damage_text(event)}")
        case "leech_fought":
            die = throw([event["die"]], event["needs"])
            job = f" fights a leech, needs {at_least(event['needs'])} "
            result = f": killed, {event['leeches'] or 'none'} left" if die.marked else ": fails"
            return about("plain" if die.marked else "quiet", job, die, result)
        case "regrowth":
            die = throw([event["die"]], event["needs"])
            system = names.called(ship, event["system"])
            job = f", {event['power']} power on {system}, needs {at_least(event['needs'])} "
            result = ": repaired, for 1 biomass" if die.marked else ": fails"
            return about("plain" if die.marked else "quiet", job, die, result)
        case _:
            assert_never(event)


def _leeches(count: int) -> str:
    return counted(count, "leech", "leeches")


def ship_changes(event: PowerEvent) -> dict[str, Any]:
    """To its ship, by the names of assets/model.js."""
    names = {"biomass_spent": "biomassSpent", "leeches": "leeches", "screen": "screenNodes"}
    return {names[key]: value for key, value in event.items() if key in names}
