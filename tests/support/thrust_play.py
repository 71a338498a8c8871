"""Random Full Thrust battles to test with, and what must hold at their every decision."""

import functools
import math
import random
from collections import Counter

from firecon.files.scenarios import scenario_from
from firecon.files.thrust.catalogue import catalogue, catalogue_ship
from firecon.files.thrust.rule_forms import OptionsForm
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.sheet import unplayable
from firecon.thrust.model.fit import SPENT, WRECKED
from firecon.thrust.model.groups import ABOARD, FLYING
from firecon.thrust.model.secrets import REFLEX_ON
from firecon.thrust.model.ship import DESTROYED, SAFE
from firecon.thrust.phases.instructions import INSTRUCTIONS
from firecon.thrust.space.arcs import ARC_NAMES
from support.thrust_missions import add_mission, check_mission


@functools.cache
def playable_names():
    rules = standard_rules()
    designs = [ship.build() for ship in catalogue()]
    legal = [design for design in designs if not price(design, rules).problems]
    return [design.full_name() for design in legal if not unplayable(design, rules)]


def odd_design(rng):
    """What the catalogue lacks: needles, layered armour, deep hulls, weapons facing aft."""
    systems = [{"kind": "fire_control", "count": rng.randint(1, 3)}]
    for kind in rng.choices([k for k in standard_rules().systems.values() if k.playable], k=9):
        if kind.needs:
            mass, sized = rng.randint(2, 9), standard_rules().systems[kind.needs].sizing.sized
            systems.append({"kind": kind.needs} | ({"mass": mass} if sized else {}))
        system = {"kind": kind.key}
        size = rng.randint(1, 2) if kind.sizing.has_classes() else 0
        if size:
            system["class"] = size
        if kind.sizing.mounts:
            first, count = rng.randrange(6), rng.choice(list(kind.sizing.mounts_of(size or 1)))
            system["arcs"] = [ARC_NAMES[(first + step) % 6] for step in range(count)]
        if kind.sizing.sized:
            system["mass"] = rng.randint(1, 5)
        systems.append(system)
    design = {
        "name": "Odd",
        "mass": rng.randint(60, 140),
        "thrust": rng.randint(0, 6),
        "drive": rng.choice(["standard", "advanced"]),
        "ftl": rng.random() < 0.5,
        "hull": rng.randint(10, 24),
        "rows": rng.randint(3, 6),
        "armour": [rng.randint(1, 4) for _ in range(rng.randint(0, 3))],
        "systems": systems,
    }
    legal = not price(ShipForm(**design).build(), standard_rules()).problems
    return design if legal else odd_design(rng)


def random_loadout(rng, design):
    rules = standard_rules()
    counts = Counter()
    for fitting in design.systems:
        counts[fitting.kind] += fitting.count
    settings = {
        kind: rng.choices(list(rules.systems[kind].settings), k=count)
        for kind, count in counts.items()
        if len(rules.systems[kind].settings) > 1
    }
    room = sum(fitting.mass // 3 for fitting in design.systems if fitting.kind == "magazine")
    types = [*rules.fighters, "fast interceptor", "heavy long-range torpedo", "3 heavy attack"]
    fighters = rng.choices(types, k=counts["hangar"])
    return {"settings": settings, "fighters": fighters, "er_salvoes": rng.randint(0, room)}


def random_keys(seed):
    """Fleets that start close, often on whole numbers, so that boundaries and ties turn up.

    All but one battle in five has terrain, goals and the like.
    """
    rng = random.Random(seed)
    designs = {f"Odd {number}": odd_design(rng) for number in range(2)}
    size = rng.choice([30, 60, 200])

    def design_of(name):
        return ShipForm(**designs[name]) if name in designs else catalogue_ship(name)

    def unit(name=None):
        name = name or rng.choice(rng.choice([playable_names(), playable_names(), list(designs)]))
        return {
            "design": name,
            **random_loadout(rng, design_of(name)),
            "at": [size / 2 + rng.randint(-4, 4) * rng.choice([0, 1, 2.5]) for _ in "xy"],
            "course": rng.randint(1, 12),
            "velocity": rng.choice([0, 0, 1, 2, 4, 9]),
        }

    keys = {
        "table": [size, size],
        "turns": rng.randint(3, 12),
        "options": {
            name: rng.random() < 0.6 for name in OptionsForm.model_fields if name != "boarding"
        },
        "designs": designs,
        "sides": [
            {
                "name": name,
                "movement": rng.choice(["cinematic", "vector"]),
                "units": [unit() for _ in range(rng.randint(1, 5))],
            }
            for name in ("Blue", "Red")
        ],
    }
    # Each catalogue ship takes its turn, under one movement system and then the other.
    names = playable_names()
    keys["sides"][0]["units"].append(unit(names[seed % len(names)]))
    keys["sides"][0]["movement"] = ["cinematic", "vector"][seed // len(names) % 2]
    keys["options"]["boarding"] = seed % 3 == 2
    keys["options"]["withdrawal"] &= rng.random() < 0.2
    if seed % 5:
        add_mission(rng, keys, design_of)
    return keys


def random_setup(seed):
    return scenario_from(random_keys(seed), f"random {seed}")


def depth(table, ship):
    """How far it is inside a body: 0 on a rim, and negative in open space."""
    bodies = [body for body in table.terrain if body.solid]
    return max((b.radius - math.hypot(b.x - ship.x, b.y - ship.y) for b in bodies), default=-1)


def check_ship(table, before, ship, placed):
    """If it was `placed`, it deployed, arrived or came back, and did not move."""
    sheet, fit = ship.sheet, ship.fit
    assert before.hull_lost <= ship.hull_lost <= sheet.hull, "hull is never repaired"
    for layer, (now, then) in enumerate(zip(ship.armour, before.armour, strict=True)):
        regrown = sum(sheet.design.regenerative[layer : layer + 1])
        assert 0 <= now <= min(then + regrown, sheet.design.armour[layer]), "CON-ARM-1"
    assert min(ship.hull_left(), ship.biomass_spent, ship.power, ship.leeches) >= 0
    assert ship.hull_left() > 0 or ship.fate == DESTROYED or ship.unchecked, "CON-SEQ-2"
    assert ship.fate >= min(before.fate, DESTROYED) or before.returns_on, (
        "nothing comes back from its fate"
    )
    assert table.holds(ship.x, ship.y) or not ship.on_table()
    assert all(0 <= now <= then for now, then in zip(ship.salvoes, before.salvoes, strict=True))
    assert 1 <= ship.course <= 12
    assert ship.velocity >= 0
    on_a_rim = abs(depth(table, ship)) < 1e-6
    if ship.vector and not placed:
        assert abs(ship.velocity - before.velocity) <= before.thrust() * 1.5 + 0.5
        assert before.range_to(ship) <= ship.velocity + 0.5 + 1e-9 or on_a_rim
    elif not placed:
        turn = min((ship.course - before.course) % 12, (before.course - ship.course) % 12)
        spent = abs(ship.velocity - before.velocity) + turn
        pivots = before.velocity == ship.velocity == 0 < before.thrust() and not sheet.continuum
        assert spent <= before.thrust() or pivots
        assert before.range_to(ship) <= ship.velocity + 1e-9 or on_a_rim
    assert 0 <= fit.drive_wrecked <= fit.drive_hits <= 2
    for then, now in zip(before.fit.status, fit.status, strict=True):
        assert now == then or then not in (SPENT, WRECKED), "spent or wrecked stays so"
    assert len(set(ship.fired)) == len(ship.fired)


def check_groups(before, after):
    groups = after.groups
    bought = [group for group in groups if not group.is_drone()]
    assert sum(group.fighters + group.losses - group.built.number for group in bought) == 0
    fleet_ships = [
        (group.carrier, group.hangar)
        for group in groups
        if group.place == ABOARD and group.hangar >= 0
    ]
    assert len(set(fleet_ships)) == len(fleet_ships), "a hangar holds one group"
    for then, group in zip(before.groups, groups, strict=True):
        assert group.losses >= then.losses
        assert (group.place <= FLYING) == (1 <= group.fighters <= group.kind.size)
        assert 0 <= group.endurance <= group.kind.endurance
        if group.place == FLYING and group.ward_ship >= 0 and after.decision == "plot":
            ward = after.ships[group.ward_ship]
            assert ward.on_table()
            assert group.range_to(ward.x, ward.y) <= 3 + 1e-6, "FT-FTR-7"


def check_step(before, after):
    """Two views of one side, an order apart."""
    assert before.turn <= after.turn <= min(before.turn + 1, after.table.turns)
    for then, now in zip(before.ships, after.ships, strict=True):
        # A view shows a hidden ship only now and then, so its steps cannot be followed.
        hides = before.known.own.facts or after.known.own.facts or then.is_hidden()
        if then is not now and not (hides or now.is_hidden()):
            in_play = (
                then.on_table()
                or then.returns_on
                or then.exploding  # if it died cloaked, its wrecked rack is forgotten a step later
                or then.troops.boarders
                or now.troops is not then.troops
            )
            assert in_play, "a ship that is gone changes no more"
            check_ship(after.table, then, now, then.returns_on or before.turn == 0)
        assert now.base or not now.on_table() or depth(after.table, now) < 1e-6, "FT-AST-2"
    for index in after.ready + after.enemy_ready:
        flying = after.decision == "fly"
        if flying:
            assert after.groups[index].place == FLYING
        else:
            assert after.ships[index].may_attack() or after.known.own.fact(index, REFLEX_ON)
    check_groups(before, after)


def check_end(view, events):
    """The events must add up to the final state, with no weapon used twice in a turn."""
    lost = [card.get("damage", {}).get("hull_lost", 0) for card in events[0]["ships"]]
    used = set()
    for event in events:
        assert event["rule"].startswith(("FT-", "CON-"))
        if event["kind"] == "turn":
            used.clear()
        elif event["kind"] == "damage":
            lost[event["ship"]] += event["hull"]
        elif (
            event["kind"] in ("shot", "defence", "launch")
            and "split" not in event
            and "origin" not in event
        ):
            strip = event["rule"].startswith("CON-SPN")
            assert strip or (event["ship"], event["system"]) not in used, "FT-SEQ-2"
            used.add((event["ship"], event["system"]))
    assert lost == [ship.hull_lost for ship in view.ships]
    assert events[-1]["kind"] == "end"
    assert (
        view.turn == view.table.turns
        or not (view.friends() and view.enemies())
        or events[-1]["withdrew"]
        or (
            events[-1]["winner"] == view.table.defender
            and any(s.side == view.table.defender and s.fate == SAFE for s in view.ships)
        )
        or any(
            met and not goal.points
            for goal, met in zip(view.table.goals, events[-1].get("met", []), strict=True)
        )
    )
    check_mission(events)


# Events that show a system at work, and do not name it.
_SYSTEM_EVENTS = {
    "take_off": "hangar",
    "shroud": "vapour_shroud",
    "jump": "ftl",
    "regeneration": "regenerative armour",
}
_NOT_A_USE = ("repair", "threshold", "systems", "salvoes_lost")


def systems_used(events, orders):
    """By side, a count of each kind of system or fighter that did something.

    That is any system that an event names as its ship's, and any instruction that was plotted.
    """
    ships, groups = events[0]["ships"], events[0]["groups"]
    used = [Counter(), Counter()]
    for event in (event for event in events if event["kind"] not in _NOT_A_USE):
        ship = None if "origin" in event else event.get("ship")
        card = ships[ship] if isinstance(ship, int) else None
        if event["kind"] in ("strafe", "assault", "dogfight", "interception"):
            group = groups[event["group"]]
            used[group["side"]][f"{group['type']} fighters"] += 1
        elif card and event["kind"] in _SYSTEM_EVENTS:
            used[card["side"]][_SYSTEM_EVENTS[event["kind"]]] += 1
        elif card and isinstance(event.get("system"), int):
            kind = card["systems"][event["system"]]["kind"]
            used[card["side"]][kind] += 1
            if event.get("covering") is not None and kind != "scattergun":
                used[card["side"]]["adfc"] += 1
    for side, text in orders:
        words = [line.split()[1] for line in text.split("; ") if " " in line]
        used[side].update(f"`{word}` order" for word in words if word in INSTRUCTIONS)
    return used
