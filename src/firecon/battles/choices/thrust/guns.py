"""Ships' weapons: ordnance, point defence and fire."""

from collections.abc import Iterable, Iterator

from firecon.battles.choices.thrust.offers import (
    Data,
    aims,
    numbered,
    option,
    place,
    point,
    slot,
    slot_key,
    unit,
)
from firecon.core.nearby import on_table
from firecon.thrust.design.sheet import Mount
from firecon.thrust.design.weapons import GUIDED
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.phases import defend as point_defence
from firecon.thrust.phases.defend import Threat
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.space.arcs import COS, SIN, arc_names, range_text, turned
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.lines_of_fire import can_fire, open_arcs
from firecon.thrust.view import ThrustView


def _racks(view: ThrustView, ship: Ship) -> list[Data]:
    slots = []
    salvoes = ship.salvoes.copy()
    allowed = open_arcs(view.table, view.plot.moves.get(ship.index, STRAIGHT_ON).uses_main_drive())
    courses = [turned(ship.course, points) for points in range(0, 12, 2)]
    for rack in [] if holds_fire(ship, view.plot) else ship.fit.racks:
        reach = reach_of(ship, rack, view.turn, salvoes)
        warhead = rack.warhead
        if reach < 0.0 or warhead is None:
            continue
        key = slot_key(ship.tag, rack.index)
        verb = f"{ship.tag} launch {rack.index + 1}"
        arcs = rack.arcs & allowed
        sectors = [c * 30 for c in courses if ship.arcs_to(SIN[c], COS[c]) & arcs]
        if warhead.flight == GUIDED:
            slots.append(slot(key, numbered(rack), "", [option(verb, numbered(rack))]))
        elif sectors:
            radius = max(warhead.homing, warhead.blast_radius(warhead.strength))
            area = {"verb": f"{verb} at", "reach": reach, "sectors": sectors, "radius": radius}
            slots.append(slot(key, numbered(rack), "", [], area=area))
            draw_salvo(rack, reach, salvoes)  # so that all those offered can launch together
    return slots


def launch(view: ThrustView) -> list[Data]:
    return [unit(view.ships[index], _racks(view, view.ships[index])) for index in view.ready]


def _defence(view: ThrustView, each: Assignment, threats: list[Threat]) -> Data:
    ship, threat = view.ships[each.ship], point_defence.threat_of(threats, each)
    weapon = ship.sheet.systems[each.weapon]
    friend = "" if each.covering == NONE else view.ships[each.covering].tag
    words = threat.name + (friend and f" covering {friend}")
    text = f"{ship.tag} fire {weapon.index + 1} at {words}"
    claim = friend if weapon.defence and weapon.defence.needs_adfc else ""
    return option(text, words, at=point(threat.x, threat.y), target=threat.name, claim=claim)


def defend(view: ThrustView) -> list[Data]:
    facing: dict[int, list[Threat]] = {}
    for threat in point_defence.threats(view.ships, view.markers, view.groups):
        for victim in threat.victims:
            facing.setdefault(victim.index, []).append(threat)
    victims = on_table(ship for ship in view.friends() if ship.index in facing)

    def near(ship: Ship) -> Iterator[Threat]:
        """Those at the ship, and at friends that it might cover."""
        defences = [weapon.defence for weapon in ship.fit.defences if weapon.defence]
        covers = [each.cover for each in defences if ship.fit.adfcs or not each.needs_adfc]
        yield from facing.get(ship.index, [])
        for friend in victims.within((ship.x, ship.y), max(covers)) if any(covers) else ():
            yield from facing[friend.index]

    return [
        unit(ship, [], partial=True)
        for ship in view.friends()
        if any(point_defence.choices(view.table, [ship], [t], view.side) for t in near(ship))
    ]


def defend_details(view: ThrustView, tags: set[str]) -> list[Data]:
    threats = point_defence.threats(view.ships, view.markers, view.groups)
    ships = [ship for ship in view.ships if ship.tag in tags]
    slots: dict[int, list[Data]] = {}
    for assignments in point_defence.choices(view.table, ships, threats, view.side):
        ship = view.ships[assignments[0].ship]
        weapon = ship.sheet.systems[assignments[0].weapon]
        options = [_defence(view, each, threats) for each in assignments]
        key = slot_key(ship.tag, weapon.index)
        slots.setdefault(ship.index, []).append(slot(key, numbered(weapon), "Hold", options))
    return [unit(view.ships[i], own, limit=view.ships[i].fit.adfcs) for i, own in slots.items()]


def defences(view: ThrustView, order: Defend) -> list[Data]:
    """The options that an order takes."""
    threats = point_defence.threats(view.ships, view.markers, view.groups)
    return [_defence(view, each, threats) for each in order.assignments]


def _bearing(view: ThrustView, ship: Ship, target: Ship) -> tuple[int, list[Mount]]:
    """One arc must serve every shot, so where there is a choice take the one with most guns."""
    arcs, distance = view.firing_arcs(ship, target), ship.range_to(target)
    each = [
        (arc, [m for m in ship.fit.mounts if can_fire(ship, m, target, arc, distance)])
        for arc in (1 << bit for bit in range(6))
        if arcs & arc
    ]
    return max(each, key=lambda pair: len(pair[1]), default=(0, []))


def _battery(view: ThrustView, ship: Ship, enemies: Iterable[Ship], partial: bool) -> Data:
    """A ship's shots at these enemies, or if `partial` at the first that it can fire at."""
    options: dict[int, list[Data]] = {mount.index: [] for mount in ship.fit.mounts}
    targets: list[Data] = []
    for enemy in enemies:
        distance = ship.range_to(enemy)
        arc, mounts = _bearing(view, ship, enemy)
        mounts = [m for m in mounts if ship.fit.fire_controls or not m.gun.needs_fire_control]
        for mount in mounts:
            mean = mount.gun.mean(distance, enemy.screen())
            for aim, words in aims(enemy, mount.gun.aimed):
                text = f"{ship.tag} fire {mount.index + 1} at {enemy.tag}{aim}"
                claim = enemy.tag + aim if mount.gun.needs_fire_control or aim else ""
                shot = option(text, enemy.tag + words, target=enemy.tag, mean=mean, claim=claim)
                options[mount.index].append(shot)
        if mounts:
            note = f"{range_text(distance)}, arc {arc_names(arc)[0]}"
            targets.append({"tag": enemy.tag, "name": enemy.name, "at": place(enemy), "note": note})
            if partial:
                break
    slots = [
        slot(
            slot_key(ship.tag, mount.index),
            numbered(mount.system),
            "Hold",
            options[mount.index],
            oneUse=mount.system.one_use,
        )
        for mount in ship.fit.mounts
        if options[mount.index]
    ]
    controls = ship.fit.fire_controls
    note = f"Fire controls: {controls}"
    return unit(ship, slots, targets=targets, limit=controls, note=note, partial=partial)


def _batteries(view: ThrustView, ships: list[Ship], partial: bool) -> list[Data]:
    enemies = on_table(view.enemies())
    return [_battery(view, s, enemies.within((s.x, s.y), s.fit.reach), partial) for s in ships]


def fire(view: ThrustView) -> list[Data]:
    return _batteries(view, [view.ships[index] for index in view.ready], True)


def fire_details(view: ThrustView, tags: set[str]) -> list[Data]:
    return _batteries(view, [view.ships[i] for i in view.ready if view.ships[i].tag in tags], False)
