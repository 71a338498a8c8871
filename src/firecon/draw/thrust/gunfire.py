"""The log's lines and notes for direct fire."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from firecon.draw.scoring import in_words, scored, sentence
from firecon.draw.story import Line, Part, Style, Throw, Why, line
from firecon.draw.thrust.fire_rules import special_rules
from firecon.draw.thrust.names import Names, damage_text, screened, waves
from firecon.draw.words import at_least, counted, listed, number, throw
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import LEECH, Gun
from firecon.thrust.model import events as ev
from firecon.thrust.model import gun_events as guns
from firecon.thrust.space.arcs import length

_FLEET_BOOK = guns.ShotDetail(  # whose shots carry no detail
    mode="",
    hindrances=[],
    to_hit=[],
    first=[],
    again=[],
    rerolls=[],
    damage=[1],
    times=1,
    emp=0,
    rounds=None,
)
_HINDRANCES = {
    "stealth 1": "Stealth 1 shrinks each range band to five sixths.",
    "stealth 2": "Stealth 2 shrinks each range band to two thirds.",
    "holofield": "A holofield weakens beam dice, and adds to the range of other direct fire.",
    "cloaked": "A cloaking device adds to the range, and subtracts from each die.",
    "astern by enhanced sensors": "Fire astern by enhanced sensors hits only on a 6.",
    "astern by superior sensors": "Fire astern by superior sensors takes 1 from each die.",
}
NOTES = {
    "strip": "Everything in the strip takes the full dice, friend or enemy. The mount cannot fire "
    "next turn, and its ship cannot thrust, turn or jump.",
    "strip_hit": "Each hit kills one small craft or missile.",
    "misfire": "An overload that rolls a 1 rolls again. A second 1 wrecks the tube.",
    "emp": "Each EMP hit is one test of a system that the attacker chose. A test fails on 6 after "
    "one hit, on 5+ after two and otherwise on 4+. Each hull row just lost makes that 1 worse.",
    "flaw": "A flawed ship rolls for its flaw at each threshold check. Above mass 90 it rolls as "
    "a core system does.",
}


def _setting(names: Names, event: guns.Adjusted) -> str:
    system = "" if event["system"] is None else names.called(event["ship"], event["system"])
    value = event["value"]
    return {
        "turret": f" turns {system} to {value}",
        "mode": f" sets {system} to {value}" + ", and cannot fire it this turn" * event["lasts"],
        "active": " goes active, and so has only stealth 1 this turn",
        "ecm": f" switches its area ECM {value}",
        "stealth": f" switches its stealth fields {value}",
    }[event["what"]]


def mark_of(names: Names, event: guns.Adjusted) -> tuple[str, str]:
    """A key, and the words for the ship's card; none once there is nothing to show."""
    if event["what"] == "stealth":
        return "stealth", "stealth fields off" * (event["value"] == "off")
    if event["system"] is None:
        words = "active" if event["what"] == "active" else "area ECM" * (event["value"] == "on")
        return event["what"], words
    name = "turret " * (event["what"] == "turret")
    return str(event["system"]), f"{name}#{event['system'] + 1} {event['value']}"


def _emp(names: Names, event: guns.EmpTested) -> list[Part]:
    parts: list[Part] = [f" takes {counted(event['hits'], 'EMP hit')}"]
    parts.append(f", failing on {at_least(event['needs'])}")
    tests = zip(event["systems"], event["dice"], strict=True)
    for place, (system, run) in enumerate(groupby(tests, lambda test: test[0])):
        dice = throw([die for _, die in run], event["needs"])
        fates = tuple("fails" if face >= event["needs"] else "ok" for face in dice.faces)
        called = names.called(event["ship"], system)
        parts += [f"{',' if place else ':'} {called} ", replace(dice, scores=fates)]
    return parts


def tell_gunfire(names: Names, event: guns.GunEvent) -> Iterator[Line]:
    if event["kind"] == "fire_over":
        return
    ship = event["ship"]
    about = partial(names.about, event["rule"], ship)

    match event["kind"]:
        case "setting":
            yield about("plain", _setting(names, event))
        case "strip":
            (x, y), (to_x, to_y) = event["track"]
            size = f"a strip {number(length(to_x - x, to_y - y))} by {number(event['width'])} mu"
            yield about("plain", f" fires {names.called(ship, event['system'])}: {size}", depth=1)
        case "strip_hit":
            group = event["group"]
            unit = f"M{event['marker']}" if group is None else names.groups[group]["tag"]
            hits = f": {counted(event['hits'], 'hit')}" if event["hits"] else ": miss"
            style: Style = "hit" if event["hits"] else "quiet"
            yield about(style, f" catches {unit} in the strip", *waves(event["dice"]), hits)
        case "misfire":
            wrecked = event["die"] == 1
            die = Throw((event["die"],), (0,) if wrecked else ())
            fate = ": it is wrecked" if wrecked else ": it holds"
            tube = names.called(ship, event["system"])
            yield about("grave" if wrecked else "quiet", f", {tube} misfires ", die, fate, depth=3)
        case "emp":
            yield about("plain", *_emp(names, event))
        case "flaw":
            die = throw([event["die"]], event["needs"])
            fate = ": it gives way" if die.marked else ": it holds"
            risk = f", flaw fails on {at_least(event['needs'])} "
            yield about("grave" if die.marked else "quiet", risk, die, fate, depth=3)


def tell_shot(names: Names, event: ev.ShotFired) -> Line:
    aimed, needs, hits = event["aimed_at"], event["needs"], event["hits"]
    detail = event.get("detail", _FLEET_BOOK)
    mode = detail["mode"]
    parts: list[Part] = [
        names.called(event["ship"], event["system"]),
        f" ({mode})" if mode not in ("", "standard") else "",
        ", leech" if event.get("load") == LEECH else "",
        "" if aimed is None else f" at {names.called(event['target'], aimed)}",
        "".join(f", {words}" for words in detail["hindrances"]),
        f", needs {at_least(needs)}" if 1 < needs < 7 else "",
        screened(event["screen"]),
    ]
    struck = bool(detail["to_hit"] and event["dice"])
    if detail["to_hit"]:
        parts += [" ", throw(detail["to_hit"], needs), ": a hit, damage roll" * struck]
    parts += waves(event["dice"], 0 if detail["to_hit"] else needs)
    if detail["emp"]:
        parts.append(f": {counted(detail['emp'], 'EMP hit')}")
    elif event["damage_dice"]:
        parts += [f": {counted(hits, 'hit')}, damage roll ", throw(event["damage_dice"])]
    elif hits != event["damage"]:
        parts.append(f": {counted(hits, 'hit')}")
    if event["damage"] or not hits or detail["damage"] != [0]:
        parts.append(f": {damage_text(event)}" if hits or struck else ": miss")
    if (rounds := detail["rounds"]) is not None:
        parts.append(f"; {counted(rounds, 'torpedo', 'torpedoes') if rounds else 'none'} left")
    style: Style = "hit" if event["damage"] or detail["emp"] else "quiet"
    return line(2, style, names.side(event["ship"]), event["rule"], *parts)


def gun_fired(weapon: System, detail: guns.ShotDetail) -> Gun | None:
    return next((mode.gun for mode in weapon.modes if mode.key == detail["mode"]), weapon.gun)


def why_volley(gun: Gun, event: ev.ShotFired, detail: guns.ShotDetail) -> Why:
    """From the event's own rows, which have the target's defences worked in."""
    first, again, damage = detail["first"], detail["again"], detail["damage"]
    throws = [throw(detail["to_hit"], event["needs"])] if detail["to_hit"] else []
    throws += [scored(faces, again if n else first) for n, faces in enumerate(event["dice"])]
    if event["needs"] and not detail["to_hit"]:  # the line says so already
        throws = [replace(thrown, needs="") for thrown in throws]
    if event["damage_dice"]:
        throws.append(scored(event["damage_dice"], damage))
    bands = counted(len(gun.bands), "range band")
    notes = [f"It has {bands} of {number(gun.width)} mu."]
    notes += [_HINDRANCES[words] for words in detail["hindrances"] if words in _HINDRANCES]
    against = f"against screen {event['screen']}, " * (event["screen"] > 0)
    notes.append(sentence(against + in_words(first)))
    if detail["rerolls"]:
        worth = "" if again == first else f", on which {in_words(again)}"
        notes.append(f"A {listed(detail['rerolls'], 'or')} also earns a re-roll{worth}.")
    if damage[1:]:
        rolls = counted(detail["times"], "die", "dice")
        notes.append(f"Each hit rolls {rolls} for damage: {in_words(damage, 'does')}.")
    elif damage != [0] and damage[0] * detail["times"] != 1:
        notes.append(f"Each hit does {damage[0] * detail['times']} damage.")
    notes += special_rules(gun.rule)
    if event["aimed_at"] is not None:
        faces = listed(gun.knockout, "or")
        notes.append(f"A {faces} also wrecks the system named, once every ship has fired.")
    return Why(notes, throws)
