"""The lines for each event of the main game and the duel, told before it changes the forces."""

from collections.abc import Iterator, Mapping
from typing import Any, assert_never, cast

from firecon.draw.galactica import combat, why
from firecon.draw.galactica.forces import DUE, UNSEEN, Forces, facing_name, hex_name
from firecon.draw.galactica.opening_and_result import briefing, goal_progress, opening, result
from firecon.draw.story import Line, Style, line
from firecon.draw.words import counted, number
from firecon.galactica import events as ev

_EMPTY = "is out of ammunition, and must land to rearm"
_FATES = {"destroyed": " is destroyed", "unused": " has merged into another flight"}


def tell(forces: Forces, event: ev.GalacticaEvent) -> Iterator[Line]:
    """Impulses, speeds and moves have no lines of their own: the narrator gathers them."""
    rule = event["rule"]

    def about(text: str, style: Style = "plain", key: str = "unit") -> Line:
        """A line on the unit that the event names under this key."""
        return forces.about(cast(dict[str, int], event)[key], style, rule, text)

    match event["kind"]:
        case "start":
            start = event
            tables = "Fighter Flight table and sheets"
            yield from opening(forces, start, tables, lambda side: _force(forces, start, side))
        case "captive_hidden":
            told = f"In secret: {forces.captive} is held at {hex_name(event['hex'])}"
            yield line(2, "plain", None, rule, told)
        case "search":
            found = f"FINDS {forces.captive}" if event["found"] else "finds nobody"
            yield about(f" searches {hex_name(event['hex'])}, and {found}", "shift")
        case "arrival":
            yield about(f" arrives {_whereabouts(forces, forces.states[event['unit']])}", "shift")
        case "squads":
            yield about(f" hides {counted(event['squads'], 'Death Squad')}")
        case "placed":
            fighters = counted(event["fighters"], "fighter")
            where = _pose(event["hex"], event["facing"], event["speed"])
            yield about(f" lies in ambush, phased: {fighters} at {where}")
        case "turn":
            yield line(0, "heading", None, rule, f"Turn {event['turn']}")
        case "energy":
            yield about(_energy(event), "grave" if event["adrift"] else "quiet")
        case "impulse" | "speed" | "move":
            pass
        case "switch":
            yield about(f" switches its QSE {'ON' if event['on'] else 'OFF'}", "shift").because(
                why.SWITCH
            )
        case "shift":
            news = "phased, and off the enemy's map" if event["phased"] else "in normal space"
            yield about(f" is {news}", "shift").because(why.SHIFT)
        case "reveal":
            where = _pose(event["hex"], event["facing"], event["speed"])
            left = combat.strength(event["fighters"], event["damage_points"])
            news = f" APPEARS at {where}{f': {left}' if event['fighters'] else ''}"
            yield about(news, "shift").because(why.POP_IN)
            trail = " ".join(map(hex_name, event["trail"])) or "it did not move"
            yield line(3, "quiet", None, "", f"Its plot: {trail}")
        case "sighting":
            seen = "; ".join(_glimpse(forces, glimpse) for glimpse in event["units"])
            yield line(2, "shift", None, rule, f"SIGHTING in phased space: {seen}").because(
                why.SIGHTING
            )
        case "launch":
            way = f"facing {facing_name(event['facing'])}, speed {event['speed']}"
            flight = forces.title(event["unit"])
            yield about(f" launches {flight} from bay {event['bay'] + 1}: {way}", key="carrier")
        case "land":
            yield about(f" lands in bay {event['bay'] + 1} of {forces.title(event['carrier'])}")
        case "waved_off":
            yield about(f" cannot land on {forces.title(event['carrier'])}: {event['reason']}")
        case "refit":
            rearmed = " and rearmed" if "ammunition" in forces.states[event["unit"]] else ""
            points = counted(event["damage_points"], "point")
            yield about(f" is refitted{rearmed}: {points}", "quiet")
        case "regroup":
            card = event["card"]
            to = f"a new flight, {card['tag']}" if card else forces.title(event["to"])
            yield about(f" gives {counted(event['fighters'], 'fighter')} to {to}")
        case "fire":
            yield from combat.fired(forces, event)
        case "ammunition":
            attacks = event["attacks"]
            told = f"has ammunition for {counted(attacks, 'more attack')}" if attacks else _EMPTY
            style: Style = "quiet" if attacks else "shift"
            yield line(3, style, None, rule, f"{forces.tag(event['unit'])} {told}")
        case "flight_hit":
            yield combat.flight_hit(forces, event)
        case "hits_shared":
            yield combat.hits_shared(forces, event)
        case "volley":
            yield from combat.volley(forces, event)
        case "lost_aboard":
            lost = counted(event["lost"], "Death Squad") if event["lost"] else "no Death Squad"
            told = f"In secret: {forces.tag(event['unit'])} loses {lost}; {event['squads']} left"
            yield line(3, "quiet", forces.side(event["unit"]), rule, told)
        case "dive":
            yield from combat.dived(forces, event)
        case "shield_repair":
            before = forces.states[event["unit"]]["condition"]["shields"]
            pairs = enumerate(zip(before, event["shields"], strict=True), 1)
            mended = ", ".join(f"{shield} to {new}" for shield, (old, new) in pairs if new != old)
            yield about(f" repairs shield {mended}")
        case "fate":
            fate = event["fate"]
            gone = _FATES.get(fate, f" leaves by the {event['edge']} edge: {fate}")
            yield about(gone, "grave" if fate == "destroyed" else "plain")
        case "briefing":
            yield from briefing(forces, event)
        case "goal":
            yield goal_progress(forces, event)
        case "end":
            yield from result(forces, event)
        case _:
            assert_never(event)


def speed_entry(event: ev.SpeedSet) -> str:
    return f"at {event['speed']}{' (turbo)' if event['turbo'] else ''}"


def move_entry(event: ev.Moved) -> str:
    """The hex entered, and how if not straight ahead."""
    manoeuvre = event["manoeuvre"]
    how = "" if manoeuvre == "ahead" else f" {manoeuvre.replace('-', ' ')}"
    if manoeuvre.startswith("snap"):
        how = f" snap to {facing_name(event['facing'])}"
    elif manoeuvre in ("left", "right"):
        how += f" to {facing_name(event['facing'])}"
    place = hex_name(event["hex"]) if event["hex"] else "off the map"
    return f"{place}{how}"


def _pose(hex_number: int, facing: int, speed: int) -> str:
    return f"{hex_name(hex_number)}, facing {facing_name(facing)}, speed {speed}"


def _whereabouts(forces: Forces, unit: Mapping[str, Any]) -> str:
    if unit["carrier"] is None:
        return f"at {_pose(unit['hex'], unit['facing'], unit['speed'])}"
    return f"in bay {(unit['bay'] or 0) + 1} of {forces.tag(unit['carrier'])}"


def _glimpse(forces: Forces, glimpse: ev.Glimpse) -> str:
    fighters = f" x{glimpse['fighters']}" if glimpse["fighters"] else ""
    place = f"{hex_name(glimpse['hex'])}, facing {facing_name(glimpse['facing'])}"
    return f"{forces.title(glimpse['unit'])}{fighters} at {place}"


def _energy(event: ev.Allocated) -> str:
    if event["adrift"]:
        return f" has {number(event['output'])} energy, too little for life support, and drifts"
    battery = f" + {number(event['battery'])} battery" if event["battery"] else ""
    uses = ", ".join(f"{use} {number(cost)}" for use, cost in event["uses"].items())
    return f", energy {number(event['output'])}{battery}: {uses or 'none used'}"


def _force(forces: Forces, start: ev.Started, side: int) -> Iterator[Line]:
    for card in start["units"]:
        if card["side"] == side:
            yield line(2, "plain", None, "", _described(forces, card, start["origin"]))
    if squads := start["squads"][side]:
        yield line(2, "plain", side, "", f"{counted(squads, 'Death Squad')} among its Raiders")
    if ambushers := start["ambushers"][side]:
        yield line(2, "plain", side, "", f"{counted(ambushers, 'fighter')} in ambush, phased")
    if (attacks := start.get("ammunition")) and any(
        card["side"] == side and card["kind"] == "flight" for card in start["units"]
    ):
        told = f"Each flight has ammunition for {counted(attacks, 'attack')}"
        yield line(2, "plain", side, "GAL-FTR-7", told)
    if (captive := start.get("captive")) and captive["side"] == side:
        places = ", ".join(map(hex_name, captive["hexes"]))
        yield line(
            2, "plain", side, "GAL-VIC-3", f"Places to search for {forces.captive}: {places}"
        )
    if edge := start["safe_edges"][side]:
        yield line(2, "plain", side, "", f"Safe if it leaves by the {edge} edge")


def _described(forces: Forces, card: ev.UnitCard, origin: str) -> str:
    facts = [] if card["design"] == card["name"] else [card["design"]]
    if card["fighters"]:
        facts.append(counted(card["fighters"], "fighter"))
    if card["dark_centurions"]:
        facts.append("Dark Centurions")
    if card["qse"]:
        facts.append("QSE")
    if card["place"] == DUE:
        facts.append(f"due on turn {card['arrives']} {_whereabouts(forces, card)}")
    else:
        facts.append("may be in ambush" if card["place"] == UNSEEN else _whereabouts(forces, card))
    limits = "".join(f"; {limit}" for limit in card["limits"])
    values = "" if card["origin"] == origin else f" ({card['origin']})"
    return f"{card['tag']} {card['name']}: {', '.join(facts)}{limits}{values}"
