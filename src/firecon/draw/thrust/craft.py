"""The log's lines and notes for Continuum's small craft."""

from collections.abc import Iterator, Mapping
from typing import Any, assert_never

from firecon.draw.scoring import in_words, scored, sentence, tried
from firecon.draw.story import Line, Part, Style, Why, line
from firecon.draw.thrust.names import Names
from firecon.draw.words import counted, listed, throw
from firecon.thrust.model.craft_events import CraftEvent, DieCard, Reacted

_SCRAMBLES = {
    1: "an accident in the hangar",
    2: "nothing gets away",
    3: "nothing gets away",
    4: "one group gets away, too late to fight",
    5: "one group gets away in time",
    6: "up to two groups get away in time",
}


def _reaction(names: Names, event: Reacted) -> str:
    ship = "" if event["ship"] is None else names.title(event["ship"])
    return {
        "arms": f"is armed for the {event['role'] or 'standard'} role",
        "pursues": f"pursues {ship}",
        "turns": "breaks off its run to dogfight",
        "evades": f"evades the ships' fire; endurance {event['endurance']}",
        "grounded": f"is aboard {ship} after a mass landing, and cannot fly again",
        "no_shot": "has no boat left that can fire from there",
    }[event["does"]]


def tell_craft(names: Names, event: CraftEvent) -> Line:
    rule = event["rule"]
    match event["kind"]:
        case "craft":
            card = names.groups[event["group"]]
            return line(2, "plain", card["side"], rule, f"{card['tag']} {_reaction(names, event)}")
        case "scramble":
            ship, die = event["ship"], event["die"]
            parts: list[Part] = [f"{names.title(ship)} scrambles ", throw([die])]
            return line(2, "plain", names.side(ship), rule, *parts, f": {_SCRAMBLES[die]}")
        case "hangar_blast":
            ship, dice = event["ship"], event["dice"]
            risk = f"Hangar #{event['system'] + 1} explodes on {event['needs']} or less "
            parts = [risk, throw(dice[:1])]
            blast: list[Part] = [", damage ", throw(dice[1:]), f": {event['damage']} hull"]
            style: Style = "grave" if dice[1:] else "quiet"
            parts += blast if dice[1:] else [": it holds"]
            return line(3, style, names.side(ship), rule, *parts)
        case _:
            assert_never(event)


def weapon_of(event: Mapping[str, Any]) -> str:
    """As it follows a squadron's tag; empty for fighters."""
    weapon = event["scoring"]["weapon"] if "scoring" in event else ""
    return f" ({weapon})" if weapon else ""


def damage_roll(event: Mapping[str, Any]) -> list[Part]:
    dice = event.get("damage_dice")
    return [", damage roll ", throw(dice)] if dice else []


def boats_lost(event: Mapping[str, Any]) -> list[Part]:
    names = listed(list(dict.fromkeys(event["boats"])))
    picked: list[Part] = [", picked by ", throw(event["dice"])] if event["dice"] else []
    return [f" loses {counted(event['lost'], 'gunboat')} ({names}", *picked, ")"]


def _scoring(card: DieCard) -> Iterator[str]:
    if not any(card["first"]):
        yield "Against this target, the first roll cannot score."
    else:
        yield sentence(f"against this target, {in_words(card['first'])}")
    if card["rerolls"]:
        faces = listed(card["rerolls"], "or")
        yield f"A {faces} also earns a re-roll, on which {in_words(card['again'])}."
    if card["damage"][1:]:
        yield f"Each hit rolls for damage: {in_words(card['damage'], 'does')}."
    elif card["damage"] not in ([0], [1]):
        yield f"Each hit does {card['damage'][0]} damage."


def why_craft(event: Mapping[str, Any]) -> Why | None:
    """Of a roll that carries its own `scoring`, a scramble or a hangar's blast."""
    if event["kind"] == "scramble":
        notes = ["A 1 wrecks the hangar, and a 2 or 3 does nothing. A 4 launches one group."]
        notes.append("A 5 launches one in time to dogfight an attacker, and a 6 two.")
        return Why(notes, [tried([event["die"]], range(4, 7))])
    if event["kind"] == "hangar_blast":
        notes = ["It explodes on 2 or less. Add 1 to that for each extra hull row lost at once."]
        notes.append("Add 1 after a mass landing.")
        notes.append("It does 1D3 damage, or double if its fighters had missiles or torpedoes.")
        return Why(notes, [tried(event["dice"][:1], range(1, event["needs"] + 1))])
    card: DieCard = event["scoring"]
    waves = event.get("waves") or event["dice"]
    throws = [scored(faces, card["again" if n else "first"]) for n, faces in enumerate(waves)]
    if event.get("damage_dice"):
        throws.append(scored(event["damage_dice"], card["damage"]))
    if event["kind"] == "defence":
        lead = "A ship's gun rolls one die at fighters, and its usual dice at gunboats."
    elif card["weapon"]:
        lead = f"The squadron rolls for each {card['weapon']} that its boats still have."
    else:
        lead = "Each fighter rolls a die."
    notes = [lead + " Each point scored is a kill." * (event["kind"] != "strafe"), *_scoring(card)]
    if event.get("risk_dice"):
        throws.append(tried(event["risk_dice"], [6]))
        notes.append("Each missile killed takes a fighter with it on a 6.")
    return Why(notes, throws)
