"""Why a Galactica roll came out as it did, in the figures of the table that was read."""

from collections.abc import Iterator, Mapping
from typing import Any

from firecon.core.mechanics import D6
from firecon.draw.galactica.forces import Forces
from firecon.draw.galactica.ranges import gun_kind
from firecon.draw.scoring import in_words, scored, sentence
from firecon.draw.story import Throw, Why
from firecon.draw.words import at_least, counted, listed, spans
from firecon.galactica import events as ev
from firecon.galactica.charts import BAY_CHART, DAC, DIVE_DAMAGE, DUEL_CHART
from firecon.galactica.qse import CYCLE, SIGHT
from firecon.galactica.quick import events as quick

_MODIFIERS = {
    "guns": "for its type's guns",
    "range": "for the range",
    "dogfight": "for the better dogfight rating",
    "crippled": "since it is crippled",
    "Cylon": "for an ordinary Cylon pilot",
}
_CELLS_TOLD = 4  # of a row of the damage chart

HALVED = Why(["A ship's guns track fighters badly, so its total is halved, rounding up."])
CHAIN = Why(
    [
        "A fighter destroyed in its box explodes, and takes another box of the bay with it. "
        "That goes on while the box drawn holds a fighter.",
        "Each explosion then adds one hit inside the ship.",
    ]
)
SWITCH = Why(
    [
        "The craft changes space as the next impulse starts.",
        f"Its generator can switch again {CYCLE} impulses after this one.",
    ]
)
SHIFT = Why(
    [
        "No shot passes between phased and normal space.",
        "A phased craft can see units in normal space, but they cannot see it.",
    ]
)
POP_IN = Why(
    [
        "A pop-in: the craft has moved in secret, and switching off shows where it is.",
        "It is still phased for this impulse. From the next it can fire and be fired on, for at "
        f"least {CYCLE} impulses.",
    ]
)
SIGHTING = Why([f"Phased enemies see each other within {SIGHT} hexes, and may fight."])
QUICK_SWITCH = Why(["The switch acts at once. No attack passes between phased and normal space."])


def aim(shield: str) -> Why | None:
    return Why(["A shot strikes the shield that faces the firer."]) if shield else None


def shots(forces: Forces, event: ev.Fired, rolls: list[ev.GunRoll]) -> Why | None:
    """Like weapons of one unit, or a flight's one die."""
    if (scenario := forces.scenario) is None or not rolls:
        return None
    distance, by = event["range"], sum(event["modifiers"].values())
    if fighters := event["fighters"]:
        row = [scenario.setup.values.flight_damage(fighters, face + by) for face in D6]
        table = f"A flight rolls one die, on the column for {counted(fighters, 'fighter')}."
    else:
        gun = scenario.units[event["unit"]].design.guns[rolls[0]["gun"]]
        if (chart := gun.chart) is None:
            return None
        row = [chart.damage(distance, face + by) for face in D6]
        alike = [n for n in range(gun.reach + 1) if chart.rows[n] == chart.rows[distance]]
        band = f"{alike[0]}–{alike[-1]}" if alike[1:] else distance
        table = f"Each {gun_kind(gun)} rolls one die, on its table's column for range {band}."
    thrown = scored([roll["die"] for roll in rolls], row)
    if thrown.scores != tuple(roll["damage"] for roll in rolls):
        return None  # the record was edited, or made by another version
    notes = [f"{table} Low is good."]
    reasons = [f"{n:+d} {_MODIFIERS.get(why, why)}" for why, n in event["modifiers"].items()]
    notes += [f"Added to the die: {listed(reasons)}."] if reasons else []
    notes.append(sentence("with that counted, " * bool(by) + in_words(row, "does")))
    marked = tuple(place for place, score in enumerate(thrown.scores) if score)
    return Why(notes, [Throw(thrown.faces, marked, thrown.needs, thrown.scores)])


def flight_hit(forces: Forces, event: ev.FlightHit) -> Why:
    each = counted(forces.cards[event["unit"]]["damage_points"], "point")
    return Why([f"Each fighter has {each}. Damage finishes one fighter before it hurts another."])


def hits_shared(event: ev.HitsShared) -> Why:
    odds = "the number of Squads" if event["sides"] == 8 else "the Squads' share of the flight"
    return Why(
        [
            f"A secret die says whether a Squad or a Raider is hit. The odds depend on {odds}.",
            "Damage left over from a kill rolls again. With one kind left, no die is needed.",
        ]
    )


def dive(event: ev.Dived) -> Why:
    notes = [f"One die is the whole dive: {in_words(DIVE_DAMAGE, 'does')}."]
    notes.append("The Squad is lost, hit or miss. The damage falls on the bay that it chose.")
    return Why(notes, [scored([event["die"]], DIVE_DAMAGE)])


def _layers(before: Mapping[str, Any], event: ev.Volley, inside: int) -> Iterator[str]:
    if event["reinforcement"]:
        yield f"Energy spent on reinforcement stopped {event['reinforcement']} first."
    facing = event["shield"]
    if before["shields"] and (facing is not None or event["bay"] is None):
        name = "The shield" if facing is None else f"Shield {facing + 1}"
        had = before["shields"][facing or 0]
        if event["shield_boxes"]:
            yield f"{name} had {counted(had, 'box', 'boxes')}, and stopped {event['shield_boxes']}."
        elif event["damage"] > event["reinforcement"] and any(before["shields"]):
            yield f"{name} {'was not powered' if had else 'was already down'}."
    if event["source"] == "dive":
        yield f"{'Shields and armour do' if facing is None else 'Armour does'} not stop a dive."
    if event["armour"]:
        armour = counted(before["armour"], "box", "boxes")
        yield f"Armour had {armour}, and stopped {event['armour']}."
    yield f"{inside} got inside, where each point takes a box." if inside else "Nothing got inside."


def volley(forces: Forces, event: ev.Volley, inside: int) -> Why:
    if event["source"] == "chain":
        return CHAIN
    return Why(list(_layers(forces.states[event["unit"]]["condition"], event, inside)))


def _chart(cells: list[str]) -> str:
    return ", ".join(f"{box} on {faces}" for faces, box in spans(cells, 1))


def hits(forces: Forces, event: ev.Volley, rolled: list[ev.Hit], boxes: Mapping[str, str]) -> Why:
    """`boxes` has the log's names for those of the damage chart."""
    if event["source"] == "dive":
        lead = f"Each point rolls for a box of the bay: {_chart(BAY_CHART)}."
        return Why([lead, "It rolls again for what the bay lacks. The bay's hull goes last."])
    if forces.cards[event["unit"]]["kind"] == "duellist":
        lead = f"Each point rolls for a box: {_chart(DUEL_CHART)}."
        return Why([lead, "The hull takes any hit on what is already gone."])
    notes = [
        "Each point rolls two dice on the damage chart, and takes the first box of that row that "
        "the ship still has. A starred box is taken only once a volley."
    ]
    rows = dict(enumerate(DAC, 2))
    for roll in sorted({sum(hit["dice"]) for hit in rolled} & rows.keys()):
        cells = rows[roll][:_CELLS_TOLD]
        names = [boxes.get(c.name, c.name.replace("_", " ")) + "*" * c.once for c in cells]
        notes.append(f"Row {roll}: {', '.join(names)}…")
    return Why(notes)


def quick_attack(forces: Forces, event: quick.Attacked) -> Why:
    firer, column = forces.cards[event["unit"]], forces.cards[event["target"]]["defends_as"]
    needs = at_least(event["needs"])
    notes = [f"On the attack table, a {firer['attacks_as']} needs {needs} against a {column}."]
    notes += [f"This craft adds {event['bonus']} to its die."] * (event["bonus"] != 0)
    reach = counted(firer["range"], "hex", "hexes")
    return Why([*notes, f"Its range is {reach}, and a closer shot is no easier."])


def quick_ram(forces: Forces, event: quick.Rammed) -> Why:
    kind = "fighter" if forces.cards[event["target"]]["fighter"] else "ship"
    needs = f"A ram needs {at_least(event['needs'])} against a {kind}."
    return Why([needs, "The rammer is destroyed whatever it rolls."])
