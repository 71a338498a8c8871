"""Why a Full Thrust check came out as it did: those that no weapon's table decides."""

from dataclasses import replace
from itertools import accumulate

from firecon.core.mechanics import D6
from firecon.draw.scoring import tried
from firecon.draw.story import Why
from firecon.draw.thrust import boarding, gunfire, power, reflex
from firecon.draw.thrust.names import Names
from firecon.draw.thrust.secrets import why_secret
from firecon.draw.words import at_least, counted, listed
from firecon.thrust.combat.fighters import balks
from firecon.thrust.combat.thresholds import failure_number
from firecon.thrust.model import events as ev
from firecon.thrust.space import departures, ramming

_NOTES = {
    "initiative": "The higher die fires first. The loser moves fighters and launches first.",
    "boundary": "The target lies exactly between two arcs, so a die picks one.",
    "dust": "Dust lies in the line of fire. One die decides for every weapon aimed at this target, "
    "which then counts as better screened.",
    **gunfire.NOTES,
    **boarding.NOTES,
    "repair": "Each extra party on a system lowers the roll needed. Hull and armour stay lost.",
    "regeneration": "Each damaged regenerative box rolls a die as the turn ends. It grows back on "
    "5 or 6, and on 1 is gone for the battle.",
    "power_core": "A damaged power core rolls every turn until it is repaired or dumped.",
    "bridge": "The die says how long the ship is out of control. It coasts, and cannot fire.",
    "life_support": "The air lasts as many turns as the die shows. Then the ship is a hulk.",
    "recovery": "The die says how soon the group can launch again: the higher, the sooner.",
    "shock": "A jump too near another ship does damage that ignores screens and armour.",
    **power.NOTES,
}


def why_check(names: Names, event: ev.ThrustEvent) -> Why | None:
    match event["kind"]:
        case "threshold":
            return Why(_threshold(names, event))
        case "damage" if event["hull"]:
            return _next_row(names, event)
        case "morale":
            holds = [face for face in D6 if not balks(face, event["fighters"])]
            note = (
                "A group with losses must roll no higher than its number of fighters to press on."
            )
            return Why([note], [tried([event["die"]], holds)])
        case "reflex":
            return reflex.NOTE
        case "appear" | "scan":
            return why_secret(event)
        case "away":
            die = tried([event["die"]], range(departures.RETURNS_ON, 7))
            return Why([f"On {die.needs} the ship is away for that many turns."], [die])
        case "ram":
            die = tried([event["die"]], [ramming.NERVE])
            contest = "Then each ship adds its thrust to a die, and the rammer must score more."
            return Why([f"The crew goes in only on a {die.needs}. {contest}"], [die])
        case "jump" if event["die"]:
            return _jump(event["die"])
        case "collision" if event["die"]:
            twice = ["An advanced drive counts double."] * (event["rule"] == "CON-TER-1")
            return Why(
                ["To dodge, a ship must roll at least its velocity less its thrust.", *twice]
            )
        case "repair" if event["rule"] == "CON-DC-1":
            return Why(["A repair succeeds on a roll no higher than the number of parties."])
    return Why([_NOTES[event["kind"]]]) if event["kind"] in _NOTES else None


def _threshold(names: Names, event: ev.Threshold) -> list[str]:
    rows = event["rows"]
    if not rows:
        return ["The EMP makes every working system roll a die."]
    checks = range(1, len(names.ships[event["ship"]]["rows"]))
    series = [f"{at_least(failure_number(row - 1, row))} after row {row}" for row in checks]
    notes = ["When a hull row is lost, every working system rolls a die."]
    notes += [f"A system fails on {listed(series)}."] if series else []
    if rows[1:]:
        alone, now = at_least(failure_number(rows[-1] - 1, rows[-1])), at_least(event["fails_on"])
        notes.append(f"One attack took {len(rows)} rows, which worsens {alone} to {now}.")
    if any(roll["failed"] and roll["die"] < event["fails_on"] for roll in event["rolls"]):
        notes.append("Sensors fail more easily: add 1 to their die.")
    if any(system["role"] == "bridge" for system in names.ships[event["ship"]]["systems"]):
        core = event["core_fails_on"]
        fate = f"fail only on {at_least(core)}" if core in D6 else "are safe from this check"
        notes.append(f"The bridge, life support and power core {fate}.")
    return notes


def _next_row(names: Names, event: ev.Damaged) -> Why | None:
    ends = list(accumulate(names.ships[event["ship"]]["rows"]))
    for row, end in enumerate(ends, 1):
        if (left := end - event["hull_lost"]) > 0:
            then = "destroys the ship" if end == ends[-1] else "brings a threshold check"
            return Why(
                [f"Hull row {row} has {counted(left, 'box', 'boxes')} left. Its loss {then}."]
            )
    return None


def _jump(die: int) -> Why:
    fails, destroys = departures.JUMP_FAILS_ON, departures.JUMP_DESTROYS_ON
    fate = "fails" if die == fails else "destroyed" if die >= destroys else "leaves, damaged"
    leaves = tried([die], range(fails + 1, destroys))
    note = (
        f"Within {departures.JUMP_CLEARANCE:g} mu of another ship, a jump fails on {fails} and "
        f"destroys the ship on {at_least(destroys)}. Otherwise it leaves, damaged."
    )
    return Why([note], [replace(leaves, scores=(fate,))])
