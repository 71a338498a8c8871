"""What each handful of dice is for, from the event that tells of it."""

from collections.abc import Iterator

from firecon.battles.choices.thrust.forms import numbered
from firecon.battles.companion.protocol import Handful
from firecon.thrust.model.events import ThrustEvent
from firecon.thrust.model.state import State


def _waves(
    waves: list[list[int]], purpose: str, side: int | None, weapon: str = "", pool: str = ""
) -> Iterator[Handful]:
    for faces in waves[:1]:
        yield Handful(len(faces), purpose, side, [weapon] * len(faces) if pool else [], pool)
    for faces in waves[1:]:
        yield Handful(len(faces), f"Re-roll: {purpose}", side)


def handfuls(state: State, sides: list[str], event: ThrustEvent) -> Iterator[Handful]:
    """Its faces are made up from the first that is still wanted, so a purpose gives none away."""
    ships, groups = state.ships, state.groups

    def about(ship: int, count: int, purpose: str, labels: list[str] | None = None) -> Handful:
        return Handful(count, f"{ships[ship].title()}: {purpose}", ships[ship].side, labels or [])

    def system(ship: int, index: int) -> str:
        return numbered(ships[ship].sheet.systems[index])

    match event["kind"]:
        case "initiative":
            for number in range(len(event["dice"])):
                yield Handful(2, "Initiative, again" if number else "Initiative", None, sides)
        case "shot":
            firer = ships[event["ship"]]
            weapon, target = system(firer.index, event["system"]), ships[event["target"]].tag
            shot = f"{firer.tag}'s {weapon} at {target}"
            needs = f", needing {event['needs']}+" if event["needs"] else ""
            pool = f"{firer.tag}'s weapons at {target}"
            if to_hit := event["detail"]["to_hit"] if "detail" in event else []:
                yield from _waves([to_hit], shot + needs, firer.side, weapon + needs, pool)
                yield from _waves(event["dice"], f"Hits: {shot}", firer.side)
            else:
                yield from _waves(event["dice"], shot + needs, firer.side, weapon + needs, pool)
            yield Handful(len(event["damage_dice"]), f"Damage: {shot}", firer.side)
        case "threshold":
            labels = [system(event["ship"], roll["system"]) for roll in event["rolls"]]
            check = (
                f"{'threshold' if event['rows'] else 'EMP'} check, failing on {event['fails_on']}+"
            )
            yield about(event["ship"], len(labels), check, labels)
        case "defence":
            group = event["group"]
            threat = f"M{event['marker']}" if group is None else groups[group].tag
            firer = ships[event["ship"]]
            shot = f"{system(firer.index, event['system'])} at {threat}"
            shot += ", second die" * ("split" in event)
            waves = event.get("waves", [[face] for face in event["dice"]])
            pool = f"{firer.tag}'s point defence"
            yield from _waves(waves, f"{firer.tag}'s {shot}", firer.side, shot, pool)
        case "blast":
            blast = f"M{event['marker']}'s blast on {ships[event['target']].title()}"
            yield Handful(len(event["dice"]), blast)
        case "impact":
            on = f"M{event['marker']} at {ships[event['target']].title()}"
            if event["effect"] == "salvo":
                yield Handful(1, f"Missiles on target: {on}")
            yield Handful(len(event["dice"]), f"Damage: {on}")
            yield Handful(1, f"{'EMP' if event['effect'] == 'emp' else 'Needle'}: {on}")
        case "dogfight":
            targets = ", ".join(groups[target].tag for target in event["targets"])
            wing = groups[event["group"]]
            yield from _waves(event["dice"], f"{wing.title()} at {targets}", wing.side)
        case "strafe":
            wing = groups[event["group"]]
            run = f"{wing.title()} at {ships[event['target']].title()}"
            yield from _waves(event["dice"], run, wing.side)
            yield Handful(len(event.get("damage_dice", [])), f"Damage: {run}", wing.side)
        case "fighters_lost":
            for _ in event.get("dice", []):
                yield Handful(1, f"{groups[event['group']].title()}: which of those left is lost")
        case "assault":
            landing = f"{groups[event['group']].tag} at {ships[event['target']].title()}"
            yield Handful(len(event["marine_dice"]), f"Marines landing: {landing}")
            yield Handful(len(event["party_dice"]), f"Other parties landing: {landing}")
        case "raid":
            yield about(event["ship"], 1, f"raid on {ships[event['target']].tag}")
            yield about(event["ship"], 1, "whether the raiders get back")
        case "repel":
            yield about(event["ship"], len(event["party_dice"]), "parties against boarders")
            yield about(event["ship"], len(event["marine_dice"]), "marines against boarders")
            yield about(event["ship"], len(event["boarder_dice"]), "boarders against its marines")
        case "troop_check":
            lost = f"aboard, lost on {event['needs']}+"
            yield about(event["ship"], len(event["boarder_dice"]), f"boarders {lost}")
            yield about(event["ship"], len(event["marine_dice"]), f"marines {lost}")
            yield about(event["ship"], len(event["party_dice"]), f"parties {lost}")
        case "boarding_action":
            for boarders, defenders in event["rounds"]:
                yield about(event["target"], len(boarders), "its boarders' dice")
                yield about(event["target"], len(defenders), "its defenders' dice")
        case "scramble":
            yield about(event["ship"], 1, "scrambling fighters")
        case "hangar_blast":
            yield about(event["ship"], 1, f"hangar, which explodes on {event['needs']} or less")
            yield about(event["ship"], 1, "damage from the hangar")
        case "interception":
            wing = groups[event["group"]]
            yield from _waves(event["dice"], f"{wing.title()} at M{event['marker']}", wing.side)
            yield Handful(len(event["risk_dice"]), f"{wing.title()}: losses to missiles", wing.side)
        case "morale" | "recovery":
            wing = groups[event["group"]]
            why = "morale" if event["kind"] == "morale" else "time to rearm"
            yield Handful(1, f"{wing.title()}: {why}", wing.side)
        case "repair" | "regrowth":
            needs = f"{event['needs']}{' or less' if ships[event['ship']].sheet.continuum else '+'}"
            job = f"repair {system(event['ship'], event['system'])}, needing {needs}"
            yield about(event["ship"], 1, job)
        case "launch":
            if "dice" in event:
                rockets = f"rockets at {ships[event['target']].tag}, needing {event['needs']}+"
                yield about(event["ship"], len(event["dice"]), rockets)
        case "home":
            yield Handful(1, f"M{event['marker']}: which of the nearest ships, in the order listed")
        case "caught" | "strip_hit":
            group = event["group"]
            victim = f"M{event['marker']}" if group is None else groups[group].title()
            yield from _waves(event["dice"], f"Kills on {victim}", None)
        case "grazed":
            yield about(event["ship"], 1, "damage from a burst nearby")
        case "struck":
            ship, index = event["ship"], event["system"]
            by = f"Mine {event['mine']}"
            if event["mine"] is None and ship is not None and index is not None:
                by = f"{ships[ship].tag}'s {system(ship, index)}"
            yield from _waves(event["dice"], f"{by} at {ships[event['target']].title()}", None)
        case "mine_swept":
            yield about(event["ship"], 1, f"sweeping mine {event['mine']}")
        case "charged":
            yield about(event["ship"], 1, f"charging {system(event['ship'], event['system'])}")
        case "charge_rolled":
            yield about(event["ship"], 1, f"damaged charge, which goes off on {event['needs']}+")
        case "misfire":
            yield about(event["ship"], 1, "misfire, which wrecks the tube on a 1")
        case "flaw":
            yield about(event["ship"], 1, f"design flaw, which destroys it on {event['needs']}+")
        case "emp":
            for index in event["systems"]:  # one that fails takes no more tests
                test = f"EMP test of {system(event['ship'], index)}, failing on {event['needs']}+"
                yield about(event["ship"], 1, test)
        case "regeneration":
            yield about(event["ship"], len(event["dice"]), "regenerative armour")
        case "leech_fought":
            yield about(event["ship"], 1, f"killing a leech, needing {event['needs']}+")
        case "power_core":
            yield about(event["ship"], 1, f"power core, which blows on {event['needs']}+")
        case "bridge":
            yield about(event["ship"], 1, "turns out of control")
        case "life_support":
            yield about(event["ship"], 1, "turns of air left")
        case "dust":
            yield about(event["ship"], 1, "locking on through dust")
        case "away":
            yield about(event["ship"], 1, "coming back to the table")
        case "jump":
            yield about(event["ship"], 1, "jumping near another ship")
        case "shock":
            yield about(event["ship"], len(event["dice"]), "damage from the jump")
        case "arrival":
            yield about(event["ship"], 1, "direction off its mark")
            yield about(event["ship"], 1, "distance off its mark")
        case "ram":
            both = [ships[event["ship"]].tag, ships[event["target"]].tag]
            yield about(event["ship"], 1, "nerve to ram")
            yield about(event["ship"], 2, "ramming, against the target's dodge", both)
            yield about(event["ship"], 2, "damage dealt by ramming", both)
