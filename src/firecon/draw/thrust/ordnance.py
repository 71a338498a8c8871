"""The lines of the log for markers: torpedoes, plasma bolts, salvoes and heavy missiles."""

from typing import assert_never

from firecon.draw.story import Line, Part, Style, line
from firecon.draw.thrust.names import Names, damage_text, kills_text, salvoes_text, screened, waves
from firecon.draw.words import at_least, counted, throw
from firecon.thrust.model import events as ev
from firecon.thrust.model.ordnance_events import OrdnanceEvent
from firecon.thrust.space.arcs import range_text

_ENDS = {
    "wasted": "finds no target",
    "shot_down": "is shot down",
    "burnt_out": "burns out",
    "blast": "is lost in the blast",
    "jump": "is lost in the jump",
    "missed": "misses",
}


def tell_launch(names: Names, event: ev.Launched) -> Line:
    ship = event["ship"]
    if "group" in event:
        group = names.groups[event["group"]]
        rack = {"seeks": "a salvo", "aimed": "rockets"}.get(event["flight"], "a plasma bolt")
        text = f"{group['tag']} {group['name']} launch {rack} as M{event['marker']}"
    else:
        rack = names.called(ship, event["system"])
        text = f"{names.title(ship)} launches M{event['marker']} from {rack}"
    if "target" in event:
        aim = f"{text}, at {names.title(event['target'])}, needs {at_least(event['needs'])} "
        dice = throw(event["dice"], event["needs"])
        hits = f": {event['strength'] or 'none'} on target"
        return line(2, "plain", names.side(ship), event["rule"], aim, dice, hits)
    if event["flight"] == "flak":
        text = f"{names.title(ship)} places flak burst M{event['marker']} from {rack}"
    if event["flight"] != "guided":  # which starts from the ship
        text += names.place(", aimed at", event["x"], event["y"])
    if "fused" in event:
        text += ", fused to burst there"
    if event["salvoes"] != names.salvoes[ship]:
        text += f"; {salvoes_text(event['salvoes'])} left"
    return line(2, "plain", names.side(ship), event["rule"], text)


def tell_marker(names: Names, event: ev.MarkerEvent) -> Line:
    side = names.side(names.markers[event["marker"]]["ship"])

    def about(style: Style, *parts: Part) -> Line:
        return line(2, style, side, event["rule"], f"M{event['marker']}", *parts)

    match event["kind"]:
        case "home":
            return about("plain", *_home(names, event))
        case "burst":
            burst = f" bursts at strength {event['strength']}"
            return about("plain", burst if event["strength"] else " is shot down")
        case "missile_move":
            x, y = event["track"][-1]
            left = event["turns_left"]
            fuel = f"{counted(left, 'turn')} left" if left else "its last turn"
            course = "" if names.models else f", course {event['course']}"
            return about("plain", f" flies{names.place(' to', x, y)}{course}; {fuel}")
        case "lock_on":
            return about("plain", f" locks on to {names.title(event['target'])}")
        case "impact":
            harmless = not event["damage"] and event["effect"] != "emp"
            return about("quiet" if harmless else "hit", *_impact(names, event))
        case "marker_gone":
            return about("quiet", f" {_ENDS[event['cause']]}")
        case _:
            assert_never(event)


def tell_ordnance(names: Names, event: OrdnanceEvent) -> Line:
    rule = event["rule"]
    match event["kind"]:
        case "coast":
            side = names.side(names.markers[event["marker"]]["ship"])
            news = f"M{event['marker']} finds no target, and keeps its second stage for next turn"
            return line(2, "plain", side, rule, news)
        case "caught":
            if event["group"] is not None:
                group = names.groups[event["group"]]
                tag, side = group["tag"], group["side"]
            else:
                launch = names.markers[event["marker"] or 0]
                tag, side = f"M{launch['marker']}", names.side(launch["ship"])
            left = kills_text(event["kills"], event["strength"])
            parts = [f"{tag} is caught in the blast", *waves(event["dice"])]
            style: Style = "hit" if event["kills"] else "quiet"
            return line(3, style, side, rule, *parts, f": {left if event['kills'] else 'no harm'}")
        case "rack_explodes":
            ship = event["ship"]
            news = f"{names.title(ship)}: {names.called(ship, event['system'])} explodes"
            return line(2, "grave", names.side(ship), rule, news)
        case "grazed":
            ship = event["ship"]
            where = f"{names.title(ship)} is caught in the blast{screened(event['screen'])} "
            style = "hit" if event["damage"] else "quiet"
            die = throw([event["die"]])
            return line(3, style, names.side(ship), rule, where, die, f": {damage_text(event)}")
        case _:
            assert_never(event)


def _home(names: Names, event: ev.Homed) -> list[Part]:
    if names.markers[event["marker"]]["flight"] == "aimed":
        return [f" follows {names.title(event['target'])}"]
    target = f"{names.title(event['target'])}, {range_text(event['distance'])} away"
    parts: list[Part] = [f" homes on {target}"]
    if event["tied"] > 1:
        parts += [f", picked from {event['tied']} equally near ", throw([event["die"]])]
    if names.markers[event["marker"]]["flight"] != "seeks":  # a salvo stays where it is
        parts.append(names.place(", to", event["x"], event["y"]))
    return parts


def _impact(names: Names, event: ev.Impact) -> list[Part]:
    target = names.title(event["target"]) + screened(event["screen"])
    die = throw([event["die"]])
    damage: list[Part] = [throw(event["dice"]), f": {damage_text(event)}"]
    if event["effect"] == "emp":
        return [f" fires its EMP at {target} ", die]
    if event["effect"] == "salvo":
        parts: list[Part] = [f" attacks {target}, missiles on target ", die]
        if not event["missiles"]:
            return [*parts, ": none get through"]
        if stopped := event["die"] - event["missiles"]:
            parts.append(f" less {stopped} lost")
        return [*parts, f": {counted(event['missiles'], 'hit')}, damage roll ", *damage]
    rockets = names.markers[event["marker"]]["flight"] == "aimed"
    number = f" with {counted(event['missiles'], 'rocket')}" if rockets else ""
    parts = [f" hits {target}{number} ", *damage]
    if event["aimed_at"] is not None:
        parts += [f"; needle at {names.called(event['target'], event['aimed_at'])} ", die]
    return parts
