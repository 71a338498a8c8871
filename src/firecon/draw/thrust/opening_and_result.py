"""The first and last lines of a Full Thrust log."""

from collections.abc import Iterator

from firecon.draw.story import Line, line
from firecon.draw.thrust.fighters import named_groups
from firecon.draw.thrust.mission import goal_line, tell_ground, tell_terms, tell_terrain
from firecon.draw.thrust.movement import heading
from firecon.draw.thrust.names import Names, damage_text, point, salvoes_text
from firecon.draw.words import counted, listed, number
from firecon.thrust.model import events as ev

_SCORED_FOR = {
    "fled": "left the table",
    "hulk": "a hulk",
    "captured": "captured",
    "forfeit": "still cloaked",
}


def tell_start(names: Names, event: ev.Started) -> Iterator[Line]:
    table = f"Table {number(event['width'])} by {number(event['height'])} mu"
    if event["floating"]:
        table = "Played with models" if names.models else "Floating table"
    yield line(0, "heading", None, "", event["name"])
    yield line(1, "plain", None, event["rule"], f"{table}, {counted(event['turns'], 'turn')}")
    yield from tell_terrain(names)
    mission = event.get("mission")
    deploying = [ship for zone in mission["zones"] for ship in zone["ships"]] if mission else []
    for side, name in names.sides.items():
        ships = {i: card for i, card in names.ships.items() if card["side"] == side}
        craft = [group for group in names.groups.values() if group["side"] == side]
        points = number(sum(each["points"] for each in (*ships.values(), *craft)))
        yield line(1, "plain", side, "", f"{name}: {counted(len(ships), 'ship')}, {points} points")
        if mission:
            yield from tell_ground(mission, side)
        for index, card in ships.items():
            kind = f"{card['design']} {card['type']}".strip()
            worth = f"{kind}, " * (kind != card["name"]) + f"{number(card['points'])} points"
            yield names.about("", index, "plain", f": {worth}")
            place = "" if names.models else f"; {_place(card, index in deploying)}"
            yield line(3, "quiet", side, "", _fittings(card) + place)
            if "damage" in card:
                for text in _old_damage(names, index, card["damage"]):
                    yield line(3, "hit", side, "FT-SET-4", text)
            aboard = [i for i, group in names.groups.items() if group["ship"] == index]
            if groups := [i for i in aboard if names.groups[i]["fighters"]]:
                cost = number(sum(names.groups[i]["points"] for i in aboard))
                carried = f"Carries {cost} points of small craft: {named_groups(names, groups)}"
                yield line(3, "quiet", side, "", carried)
    if mission:
        yield from tell_terms(mission)


def _fittings(card: ev.ShipCard) -> str:
    hull = "/".join(str(boxes) for boxes in card["rows"] if boxes)
    layers = "/".join(map(str, reversed(card["armour"])))
    armour = f", armour {layers}" if any(card["armour"]) else ""
    salvoes = f", {salvoes_text(card['salvoes'])}" if card["salvoes"] else ""
    drive = f"{'vector ' if card['vector'] else ''}thrust {card['thrust']}"
    return f"Hull {hull}{armour}{'' if card.get('base') else f', {drive}'}{salvoes}"


def _place(card: ev.ShipCard, deploying: bool) -> str:
    if "cloaked_until" in card:
        due = f"due on turn {card['arrives']}, " if "arrives" in card else ""
        return f"to be deployed in secret, {due}cloaked until turn {card['cloaked_until']}"
    if deploying:
        return "to be deployed"
    at = point(card["x"], card["y"])
    if card.get("base"):
        return f"a base, fixed at {at}, facing {card['course']}"
    place = f"{at}, {heading(card, card['course'], card['velocity'])}"
    if "arrives" not in card:
        return f"at {place}"
    return f"due on turn {card['arrives']} {'by FTL near' if card.get('by_ftl') else 'at'} {place}"


def _old_damage(names: Names, ship: int, damage: ev.DamageCard) -> Iterator[str]:
    armour = sum(names.ships[ship]["armour"]) - sum(damage["armour_left"])
    boxes = {"armour": armour, "hull": damage["hull_lost"]}
    losses = [damage_text(boxes)] if any(boxes.values()) else []
    spent = []
    for system, status in enumerate(damage["status"]):
        if status == "spent":
            spent.append(names.called(ship, system))
        elif status != "working":
            drive = names.system(ship, system)["role"] == "drive"
            notes = [f"thrust now {damage['thrust']}"] if drive else []
            notes += ["beyond repair"] if status == "wrecked" else []
            losses.append(names.called(ship, system) + (f" ({', '.join(notes)})" if notes else ""))
    if losses:
        yield f"Has already lost {listed(losses)}"
    if spent:
        yield f"Has already spent {listed(spent)}"


def _why_scored(names: Names, award: ev.Award) -> str:
    """The row of FT-END-4's table."""
    by_share = {25: "damaged", 50: "crippled"}.get(award["percent"], "destroyed")
    return _SCORED_FOR.get(names.fates.get(award["ship"], ""), by_share)


def tell_end(names: Names, event: ev.Ended) -> Iterator[Line]:
    rule = event["rule"]
    score = event["score"]
    yield line(0, "heading", None, "", "Result")
    ends = zip(event.get("progress", []), event.get("met", []), strict=True)
    bonuses = []
    for goal, (progress, met) in enumerate(ends):
        yield goal_line(names, goal, progress, met, "FT-GOAL-1", over=True)
        if met and names.goals[goal]["points"]:
            bonuses.append(names.goals[goal])
    for side, name in names.sides.items():
        earned = [bonus for bonus in bonuses if bonus["side"] == side]
        awards = [award for award in event["awards"] if names.side(award["ship"]) != side]
        groups = {
            group: points
            for group, points in enumerate(event["fighter_points"])
            if points and names.groups[group]["side"] != side
        }
        terms = [award["points"] for award in awards] + ([sum(groups.values())] if groups else [])
        terms += [bonus["points"] for bonus in earned]
        total = f"{' + '.join(map(str, terms))} = {score[side]}" if len(terms) > 1 else score[side]
        yield line(1, "plain", side, rule, f"{name} scored {total}")
        for award in awards:
            ship = award["ship"]
            share = f"{award['percent']}% of {number(names.ships[ship]['points'])}"
            text = f"{names.title(ship)}, {_why_scored(names, award)}: {share} = {award['points']}"
            yield line(2, "quiet", 1 - side, "", text)
        if groups:
            shares = ", ".join(f"{names.groups[g]['tag']} {n}" for g, n in groups.items())
            yield line(2, "quiet", 1 - side, "", f"Small craft lost: {shares}")
        for bonus in earned:
            yield line(2, "quiet", side, "", f"Goal met, {bonus['text']}: {bonus['points']}")
    for side in event["withdrew"]:
        yield line(1, "grave", side, rule, f"{names.sides[side]} withdrew")
    yield line(1, "heading", event["winner"], rule, _verdict(names, event))


def _verdict(names: Names, event: ev.Ended) -> str:
    """Who has won, how well, and why. A record of release 0.1.0 has no grade and no reason."""
    winner, score = event["winner"], event["score"]
    grade, reason = event.get("grade"), event.get("reason")
    victory = f" a {grade} victory" if grade else ""
    who = "A draw" if winner is None else f"{names.sides[winner]} won{victory}"
    first = winner or 0  # after a withdrawal, the winner may have the lower score
    why = f": {reason}" if reason else ""
    if reason in (None, "the higher score", "equal scores"):
        why += f", {score[first]} to {score[1 - first]}"
    return f"{who} on turn {event['turn']}{why}"
