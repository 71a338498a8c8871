"""The lines for shots, dives and damage, with all their dice."""

from collections.abc import Iterator
from itertools import groupby

from firecon.draw.galactica import why
from firecon.draw.galactica.forces import Forces
from firecon.draw.story import Line, Part, Style, Throw, line
from firecon.draw.words import counted, listed, throw
from firecon.galactica import events as ev

_BOXES = {
    "f_hull": "forward hull",
    "a_hull": "aft hull",
    "l_engine": "left engine",
    "c_engine": "centre engine",
    "r_engine": "right engine",
    "apr": "reactor",
    "flag": "flag bridge",
    "emer": "emergency bridge",
    "aux": "auxiliary control",
    "excess": "excess damage",
    "nothing": "nothing left to hit",
    "bay_fighter": "empty fighter box",
}
_DUELLIST_BOXES = {"f_hull": "hull", "c_engine": "engine"}
# An event has one rule, but its lines may also rest on these.
_GUN_RULES = {"Pulsar": "GAL-WPN-3"}
_HALVING_RULE = "GAL-WPN-4"
_CHART_RULE = "GAL-DAC-1"
_CHAIN_RULE = "GAL-BAY-3"


def strength(fighters: int, points: int) -> str:
    return f"{counted(fighters, 'fighter')} with {counted(points, 'point')}"


def _left(fighters: int, points: int) -> str:
    return f"{strength(fighters, points)} left" if fighters else "none left"


def _gun(forces: Forces, unit: int, gun: int) -> str:
    if gun < 0:
        raise LookupError("no such weapon")
    return str(forces.cards[unit]["guns"][gun]["name"])


def _shield(forces: Forces, unit: int, shield: int | None) -> str:
    shielded = any(forces.cards[unit]["condition"]["shields"])
    return f" on shield {shield + 1}" if shielded and shield is not None else ""


def _numbers(guns: list[int]) -> str:
    """As orders number them, with runs shortened: #1-3,7."""
    runs = groupby(enumerate(guns), lambda pair: pair[1] - pair[0])
    spans = [[gun + 1 for _, gun in run] for _, run in runs]
    return "#" + ",".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else f"{s[0]}" for s in spans)


def _dice(rolls: list[ev.GunRoll]) -> Throw:
    marked = tuple(place for place, roll in enumerate(rolls) if roll["damage"])
    scores = tuple(roll["damage"] for roll in rolls)
    return Throw(tuple(roll["die"] for roll in rolls), marked, scores=scores)


def fired(forces: Forces, event: ev.Fired) -> Iterator[Line]:
    unit, rule, damage = event["unit"], event["rule"], event["damage"]
    shield = _shield(forces, event["target"], event["shield"])
    aim = f" fires at {forces.title(event['target'])}{shield}, range {event['range']}"
    yield forces.about(unit, "plain", rule, aim).because(why.aim(shield))
    modifiers = "".join(f" {by:+d} {reason}" for reason, by in event["modifiers"].items())
    modifiers = modifiers and f",{modifiers}"
    if event["fighters"]:
        net = sum(event["modifiers"].values())
        total = sum(roll["die"] for roll in event["rolls"]) + net
        outcome = f" (counts as {total})" if net else ""
        outcome += f": {damage} damage" if damage else ": miss"
        column = f"{counted(event['fighters'], 'fighter')}{modifiers} "
        dice = _dice(event["rolls"])
        told = line(3, "hit" if damage else "quiet", None, "", column, dice, outcome)
        yield told.because(why.shots(forces, event, event["rolls"]))
        return
    batteries: dict[str, list[ev.GunRoll]] = {}
    for roll in event["rolls"]:
        batteries.setdefault(_gun(forces, unit, roll["gun"]), []).append(roll)
    for name, rolls in batteries.items():
        scores = [roll["damage"] for roll in rolls]
        added = f"{'+'.join(map(str, scores))} = " if len(scores) > 1 else ""
        guns = f"{name} {_numbers([roll['gun'] for roll in rolls])}{modifiers} "
        outcome = ": " + (f"{added}{sum(scores)} damage" if any(scores) else "miss")
        style: Style = "hit" if any(scores) else "quiet"
        told = line(3, style, None, _GUN_RULES.get(name, rule), guns, _dice(rolls), outcome)
        yield told.because(why.shots(forces, event, rolls))
    if event["halved"] and damage:
        rolled = sum(roll["damage"] for roll in event["rolls"])
        halved = f"{rolled} halved against fighters: {damage}"
        yield line(3, "hit", None, _HALVING_RULE, halved).because(why.HALVED)


def flight_hit(forces: Forces, event: ev.FlightHit) -> Line:
    killed = f", loses {event['killed']}" if event["killed"] else ""
    left = _left(event["fighters"], event["damage_points"])
    took = f" takes {event['damage']}{killed}: {left}"
    told = forces.about(event["unit"], "hit", event["rule"], took)
    return told.because(why.flight_hit(forces, event))


def hits_shared(forces: Forces, event: ev.HitsShared) -> Line:
    parts: list[Part] = [f"In secret, on a d{event['sides']}"]
    needs = 0
    for place, roll in enumerate(event["rolls"]):
        if roll["die"] and roll["needs"] != needs:
            needs = roll["needs"]
            parts.append(f" (a Squad on {needs}{' or less' if needs > 1 else ''})")
        parts.append(", " if place else ": ")
        if roll["die"]:
            parts += [Throw((roll["die"],), (0,) if roll["squad"] else ()), " "]
        fate = "killed" if roll["killed"] else f"takes {roll['damage']}"
        parts.append(f"{'Squad' if roll['squad'] else 'Raider'} {fate}")
    parts.append(f"; {counted(event['squads'], 'Death Squad')} left")
    told = line(3, "quiet", forces.side(event["unit"]), event["rule"], *parts)
    return told.because(why.hits_shared(event))


def dived(forces: Forces, event: ev.Dived) -> Iterator[Line]:
    damage = event["damage"]
    outcome = f"strikes for {damage}" if damage else "shot down"
    aim = f"bay {event['bay'] + 1} of {forces.title(event['target'])}"
    dive = f"DEATH SQUAD from {forces.title(event['unit'])} dives at {aim} "
    die = throw([event["die"]], 1 if damage else 0)
    told = line(2, "grave", forces.side(event["unit"]), event["rule"], dive, die, f": {outcome}")
    yield told.because(why.dive(event))
    left = _left(event["fighters"], event["damage_points"])
    yield line(3, "quiet", None, "", f"{forces.tag(event['unit'])} loses it: {left}")


def box_name(forces: Forces, event: ev.Volley, hit: ev.Hit) -> str:
    unit, box = event["unit"], hit["box"]
    if hit["gun"] is not None:
        return f"{_gun(forces, unit, hit['gun'])} #{hit['gun'] + 1}"
    bay = "" if hit["bay"] in (None, event["bay"]) else f"bay {(hit['bay'] or 0) + 1} "
    if hit["flight"] is not None:
        return f"{bay}fighter of {forces.tag(hit['flight'])}"
    if forces.cards[unit]["kind"] == "duellist":
        return _DUELLIST_BOXES.get(box, box)
    return bay + _BOXES.get(box, box.removeprefix("bay_").replace("_", " "))


def _grouped(forces: Forces, event: ev.Volley, hits: list[ev.Hit]) -> list[Part]:
    """Each kind of box once, in the order first struck, with the dice for every one."""
    boxes: dict[str, list[list[int]]] = {}
    for hit in hits:
        boxes.setdefault(box_name(forces, event, hit), []).append(hit["dice"])
    parts: list[Part] = []
    for name, throws in boxes.items():
        parts.append(f"{', ' if parts else ''}{name}{f' x{len(throws)}' if throws[1:] else ''}")
        for dice in filter(None, throws):
            # A chain draws a box by its number, which is not a die.
            parts += [" ", f"({dice[0]})" if hits[0]["chained"] else Throw(tuple(dice))]
    return parts


def volley(forces: Forces, event: ev.Volley) -> Iterator[Line]:
    unit, rule, shield, now = event["unit"], event["rule"], event["shield"], event["condition"]
    hits = [hit for hit in event["hits"] if not hit["chained"]]
    chained = [hit for hit in event["hits"] if hit["chained"]]
    layers = [f"{event['reinforcement']} reinforcement"] if event["reinforcement"] else []
    if event["shield_boxes"]:
        layers.append(f"{event['shield_boxes']} shield ({now['shields'][shield or 0]} left)")
    if event["armour"]:
        layers.append(f"{event['armour']} armour ({now['armour']} left)")
    inside = event["damage"] - event["reinforcement"] - event["shield_boxes"] - event["armour"]
    if inside:
        layers.append(f"{inside} internal")
    if event["source"] == "chain":
        took = f" takes {event['damage']} internal from its exploding fighters"
    elif event["bay"] is not None:
        stopped = f": {listed(layers)}" if inside < event["damage"] else ""
        took = f" takes {event['damage']} in bay {event['bay'] + 1}{stopped}"
    else:
        where = _shield(forces, unit, shield)
        split = f": {', '.join(layers)}" if inside < event["damage"] else ", all internal"
        took = f" takes {event['damage']}{where}{split}"
    yield forces.about(unit, "hit", rule, took).because(why.volley(forces, event, inside))
    if hits:
        chart = _CHART_RULE if event["source"] == "chain" else rule
        again = event["source"] == "dive" and any(hit["dice"][1:] for hit in hits)
        lead = "Hits, with re-rolls: " if again else "Hits: "
        told = line(3, "plain", None, chart, lead, *_grouped(forces, event, hits))
        yield told.because(why.hits(forces, event, hits, _BOXES))
    if chained:
        lost = sum(hit["flight"] is not None for hit in event["hits"])
        news = f"CHAIN REACTION: {counted(lost, 'fighter')} lost aboard {forces.title(unit)}"
        yield line(2, "grave", forces.side(unit), _CHAIN_RULE, news).because(why.CHAIN)
        yield line(
            3, "plain", None, _CHAIN_RULE, "Boxes drawn: ", *_grouped(forces, event, chained)
        )
