"""Each decision's title, and the labels and notes on its units' forms."""

from collections.abc import Callable
from typing import Any, NamedTuple

from firecon.battles.choices.thrust import blasts, craft, dangers
from firecon.battles.choices.thrust.boarding import (
    assault_label,
    board_form,
    boarders_form,
    repel_form,
)
from firecon.battles.choices.thrust.dust import LineOfFire
from firecon.battles.choices.thrust.forms import (
    Data,
    as_ordered,
    numbered,
    parties,
    place,
    unit_data,
    with_kind,
)
from firecon.battles.choices.thrust.moves import helm_data
from firecon.battles.choices.thrust.ordnance import launch_form, stage_form
from firecon.battles.choices.thrust.power import has_dice, repair_form, usual_shares, with_costs
from firecon.battles.choices.thrust.volleys import SightedLine
from firecon.thrust.choices import Choices, Option, joined, tag_of
from firecon.thrust.model.busy import REFLEX
from firecon.thrust.model.groups import Group
from firecon.thrust.model.secrets import UNCLOAKS_ON
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker
from firecon.thrust.phases.emp import fails_on, hits_of
from firecon.thrust.phases.instructions import INSTRUCTIONS
from firecon.thrust.space.arcs import arc_names, range_text, within
from firecon.thrust.view import ThrustView

_MOST_TO_RAM = 12


def _target(option: Option) -> str:
    target = option.targets[0]
    if option.aim:
        return f"{tag_of(target)}'s {numbered(option.aim)}"
    return with_kind(target)


def _extra(ship: Ship, option: Option) -> str:
    text = option.text.partition(" ")[2]
    if instruction := INSTRUCTIONS.get(text.partition(" ")[0]):
        return instruction.label(ship, text)
    return f"Ram {_target(option)}" if option.targets else as_ordered(option)


def _deploy(view: ThrustView, choices: Choices[Ship]) -> Data:
    """Its slots for course and velocity go as a `station`, since there may be many of each."""
    ship, zone = choices.unit, view.table.zones[view.side]
    assert zone is not None
    del choices.slots[1:]
    station = {"course": ship.course, "velocity": ship.velocity}
    station |= {"slowest": zone.slowest, "fastest": zone.fastest}
    note = f"{ship.sheet.design.name}, thrust {ship.fit.thrust}"
    if ship.start.cloaked_from:
        note += f"; arrives here on turn {ship.returns_on}" * (ship.returns_on > 0)
        note += f"; cloaked until it has moved on turn {ship.start.cloaked_until}"
    return unit_data(choices, as_ordered, "", "") | {"station": station, "note": note}


def _plot(view: ThrustView, choices: Choices[Ship]) -> Data:
    ship = choices.unit
    for slot in choices.slots:
        if slot.key.endswith(" ram"):
            del slot.options[_MOST_TO_RAM:]
    data = unit_data(choices, lambda option: _extra(ship, option), "", "No", "Ram")
    for slot, shown in zip(choices.slots, data["slots"], strict=True):
        key = slot.key.partition(" ")[2]
        if key == "ram":
            continue
        shown["bars"] = slot.bars
        if " launch " in slot.key and slot.options[0].claim:  # on a tube
            shown["options"][0]["claim"] = slot.options[0].claim
        instruction = INSTRUCTIONS.get(key.partition(" ")[0])
        standing = instruction.standing(ship, key) if instruction else ""
        if instruction is None or (len(slot.options) == 1 and not standing):  # a switch
            shown |= {"label": _extra(ship, slot.options[0]), "idle": ""}
            continue
        shown["label"] = instruction.title(ship, key)
        if standing:
            shown["idle"] = f"{instruction.label(ship, standing)} (as now)"
            same = f"{ship.tag} {standing}"
            shown["options"] = [each for each in shown["options"] if each["text"] != same]
    data["slots"] = [s for s in data["slots"] if s["options"] or s["key"].endswith(" ram")]
    if not choices.partial and dangers.may_meet_any(view.table, ship):
        data["risks"] = dangers.of_moves(view.table, ship, choices.moves)
    blasts.add_risks(view, choices, data)
    data["note"] = f"Velocity {ship.velocity}, thrust {ship.thrust()}"
    if turn := view.known.own.fact(ship.index, UNCLOAKS_ON):
        data["note"] += f"; cloaked until it has moved on turn {turn}"
    if ship.sheet.continuum:
        data["deck"] = craft.deck_note(view, ship)
    return usual_shares(data) | helm_data(choices) | ({"vector": True} if ship.vector else {})


def _fly(view: ThrustView, choices: Choices[Group]) -> Data:
    group = choices.unit
    note = f"Endurance {group.endurance}"
    note += "; a new launch moves half as far" * (
        view.decision == "fly" and group.pace < group.kind.move
    )
    if view.decision != "fly":
        note += f"; a move of up to {group.kind.dash:g} mu costs 1"
    return unit_data(choices, as_ordered, "at target", "Hold", "Move") | {"note": note}


def _steer(view: ThrustView, choices: Choices[Marker]) -> Data:
    note = f"Turns left: {choices.unit.turns_left}"
    return unit_data(choices, as_ordered, "", "") | helm_data(choices) | {"note": note}


def _declare(view: ThrustView, choices: Choices[Any]) -> Data:
    def label(option: Option) -> str:
        group, ship = choices.unit, option.targets[0]
        if view.ships[0].sheet.continuum and not isinstance(ship, Ship):
            return craft.target_title(ship)
        if not isinstance(group, Group) or not isinstance(ship, Ship):
            return _target(option)
        if group.passengers:
            return assault_label(group, ship)
        line = LineOfFire(view.table, group, ship)
        if group.kind.continuum:
            mean = craft.strike_mean(view, group, ship)
        else:
            mean = group.fighters * group.kind.against["ship"].mean(line.screen)
        return f"{mean:.1f} at {_target(option)}{line.note()}"

    keys = "at target needs"
    if choices.partial or not choices.slots[0].several:
        return unit_data(choices, label, keys, "Nothing", "Attack")
    options = choices.slots[0].options
    options += [joined(options)] if len(options) > 1 else []
    idle = "Fight its dogfight"
    return unit_data(choices, lambda o: f"Dogfight {o.text.split()[2]}", keys, idle, "Attack")


def _threat(option: Option) -> str:
    words = option.text.partition(" at ")[2].removesuffix(" split")
    if len(option.targets) > 1:
        return words
    threat = option.targets[0]
    return words.replace(tag_of(threat), with_kind(threat), 1)


def _defend(view: ThrustView, choices: Choices[Ship]) -> Data:
    """Covering a friend is left out where the weapon can fire at that threat for its own ship."""
    for slot in choices.slots:
        plain = [option.targets for option in slot.options if " covering " not in option.text]
        slot.options = [
            o for o in slot.options if " covering " not in o.text or o.targets not in plain
        ]
    choices.slots = [s for s in choices.slots if s.options[1:] or not s.key.endswith(" split")]
    data = unit_data(choices, _threat, "at target claim", "Hold")
    for shown in data["slots"]:
        if shown["key"].endswith(" split"):
            shown |= {"label": f"{shown['label']}, second die", "idle": "With the first"}
    return with_costs(choices, data)


def _best_arcs(choices: Choices[Ship]) -> dict[Any, int]:
    """Where a target is in several arcs, the form shows only the one with most guns."""
    guns: dict[Any, dict[str, int]] = {}
    for slot in choices.slots:
        for option in slot.options:
            guns.setdefault(option.targets[0], {})[slot.key] = option.arcs
    arcs = [1 << bit for bit in range(6)]
    return {t: max(arcs, key=lambda arc: sum(arc & a > 0 for a in guns[t].values())) for t in guns}


def _blocked(view: ThrustView, ship: Ship) -> list[Data]:
    """The enemies in range that a body hides (FT-AST-1)."""
    return [
        {"tag": enemy.tag, "name": enemy.name, "at": place(enemy), "note": f"behind {body.name}"}
        for enemy in view.enemies()
        if within(ship.range_to(enemy), ship.fit.reach)
        and (body := view.table.blocker(ship.x, ship.y, enemy.x, enemy.y))
    ]


def _fire(view: ThrustView, choices: Choices[Ship]) -> Data:
    ship, arcs = choices.unit, _best_arcs(choices)
    for slot in choices.slots:
        slot.options = [
            o for o in slot.options if o.arcs & arcs[o.targets[0]] and has_dice(slot, o)
        ]
    choices.slots = [slot for slot in choices.slots if slot.options or slot.area]
    data = unit_data(choices, _target, "target claim", "Hold")
    lines = {
        enemy: SightedLine(view, ship, enemy)
        if ship.sheet.continuum
        else LineOfFire(view.table, ship, enemy)
        for enemy in arcs
    }
    for slot, shown in zip(choices.slots, data["slots"], strict=True):
        assert slot.system
        gun = slot.system.gun
        # The page keeps these back, unless nothing else bears.
        shown["oneUse"] = slot.system.one_use or bool(gun and gun.rule.strip)
        for option, shot in zip(slot.options, shown["options"], strict=True):
            enemy: Any = option.targets[0]
            line = lines[enemy]
            if isinstance(line, SightedLine):
                shot |= line.shot(slot.system, option, shot["label"])
                continue
            assert slot.system.gun
            gun = slot.system.gun.loaded(option.load)
            shot["mean"] = line.lock_on * gun.mean(ship.range_to(enemy), line.screen)
            shot["mean"] *= line.past_field(gun.screened)
    targets = []
    # A friend is only in a transporter's menu, so that the page never aims at it unasked.
    for enemy in sorted((s for s in arcs if s.side != ship.side), key=ship.range_to):
        note = f"{range_text(ship.range_to(enemy))}, arc {arc_names(arcs[enemy])[0]}"
        note += lines[enemy].note()
        targets.append({"tag": enemy.tag, "name": enemy.name, "at": place(enemy), "note": note})
    if ship.busy & REFLEX:
        data["idle"] = "Its reflex field is on, so it can only hold. The enemy does not know yet."
    if not choices.partial:
        data["blocked"] = _blocked(view, ship)
    return with_costs(choices, data) | {
        "targets": targets,
        "note": f"Fire controls: {choices.limit}",
    }


def _emp(view: ThrustView, choices: Choices[Ship]) -> Data:
    data = unit_data(choices, _target, "target", "Any system")
    for number, shown in enumerate(data["slots"], 1):
        shown["label"] = f"Hit {number}"
    odds = {s.tag: fails_on(s) for s in hits_of(view.ships, choices.unit)}
    notes = [f"{tag}'s systems fail on {needs}{'+' * (needs < 6)}" for tag, needs in odds.items()]
    return data | {"note": "; ".join(notes)}


def _repair(view: ThrustView, choices: Choices[Ship]) -> Data:
    data = unit_data(choices, lambda option: parties(option.cost), "claim cost", "Leave")
    return repair_form(choices, data | {"note": f"Damage control parties: {choices.limit}"})


def nothing_to_plot(view: ThrustView) -> str:
    """For a side that owes a plot, and has no ship to give it to."""
    due = [ship for ship in view.ships if ship.side == view.side and ship.returns_on]
    why = (
        "None of your ships can be steered." if view.friends() else "You have no ship on the table."
    )
    if due:
        first = min(due, key=lambda ship: ship.returns_on)
        why += f" {first.title()} arrives on turn {first.returns_on}."
    return f"{why} Commit to go on."


class Wording(NamedTuple):
    title: str
    form: Callable[[ThrustView, Choices[Any]], Data]
    public: bool = False  # the enemy may watch: ships have moved, and it is not written in secret


WORDING = {
    "deploy": Wording("Deploy", _deploy),
    "plot": Wording("Plot moves", _plot),
    "fly": Wording("Move fighters", _fly),
    "launch": Wording("Launch ordnance", launch_form),
    "stage": Wording("Second stages", stage_form),
    "steer": Wording("Steer missiles", _steer),
    "release": Wording("Craft ordnance", craft.release_form),
    "robots": Wording("Robots move again", _fly),
    "scramble": Wording("Scramble fighters", craft.scramble_form, public=True),
    "dogfight": Wording("Turn and fight?", craft.break_off_form, public=True),
    "repel": Wording("Repel gunboats", craft.shoot_form, public=True),
    "shoot": Wording("Fire at small craft", craft.shoot_form, public=True),
    "evade": Wording("Evade?", craft.evade_form, public=True),
    "dash": Wording("Secondary moves", _fly),
    "declare": Wording("Declare attacks", _declare),
    "defend": Wording("Point defence", _defend, public=True),
    "big_guns": Wording("Big guns", blasts.big_gun_form),
    "fire": Wording("Fire", _fire, public=True),
    "board": Wording("Board", board_form),
    "boarders": Wording("Boarders' tasks", boarders_form, public=True),
    "resist": Wording("Repel boarders", repel_form, public=True),
    "emp": Wording("EMP tests", _emp, public=True),
    "repair": Wording("Damage control", _repair, public=True),
    "scram": Wording(
        "Unstable cores",
        lambda _, c: unit_data(c, as_ordered, "", "Stay aboard", "Crew"),
        public=True,
    ),
}
