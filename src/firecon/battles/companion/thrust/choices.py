"""What a seat's units may do in the phase."""

from firecon.battles.companion.thrust import forms, views
from firecon.battles.companion.thrust.captain import can_pay, cost_of, defence_of, jobs_of
from firecon.thrust.choices import Unit, tag_of
from firecon.thrust.combat.can_fire import open_arcs
from firecon.thrust.combat.craft_dice import has_needles
from firecon.thrust.combat.parties import may_help
from firecon.thrust.companion import defence, fighters, fire, moves, ordnance
from firecon.thrust.companion.measuring import all_but
from firecon.thrust.companion.play import Play, mine_tag
from firecon.thrust.design.weapons import BURSTS, GUIDED
from firecon.thrust.model.groups import ATTACK_RANGE, DASH_RANGE, SCREEN_RANGE, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, warhead_of
from firecon.thrust.model.troops import ASSAULT_SHUTTLES
from firecon.thrust.orders import NONE, Assignment
from firecon.thrust.phases.continuum_defend import can_split
from firecon.thrust.phases.continuum_launch import can_fuse, is_rocket_pod, rocket_targets
from firecon.thrust.phases.declare import attack_range
from firecon.thrust.phases.instructions import INSTRUCTIONS
from firecon.thrust.phases.launch import holds_fire, reach_of
from firecon.thrust.phases.repair import MAX_PARTIES
from firecon.thrust.phases.second_stage import least_flight
from firecon.thrust.phases.threats import Threat, assignments_of, threat_of
from firecon.thrust.phases.threats import defence_of as point_defence_of
from firecon.thrust.space.arcs import ALL_ARCS, arc_names
from firecon.thrust.space.sighting import is_afloat


def _orders(play: Play, ship: Ship, captains: bool, written: bool) -> views.OrderChoices:
    listed = moves.PLOTTING.choices(play.view(ship.side), ship)
    plain = [slot for slot in listed.slots if slot.key.split()[1] not in INSTRUCTIONS]
    extras = [option.text.partition(" ")[2] for slot in plain for option in slot.options]
    return {
        "ship": ship.tag,
        "written": written,
        "vector": ship.vector,
        "moves": [
            {"text": move.text(), "turn": move.turn, "change": move.change}
            for move in ([] if captains else listed.moves)
        ],
        "extras": [] if captains else extras,
        "instructions": [] if captains else forms.instructions(ship, listed.slots),
    }


def _flight(play: Play, group: Group) -> views.FlightChoices:
    options = fighters.FLYING_PHASE.choices(play.view(group.side), group).slots[0].options
    duties = [option.text.split()[1:] for option in options]
    return {
        "group": group.tag,
        "wards": [words[1] for words in duties if words[0] == "screen"],
        "landings": [
            {
                "ship": words[2],
                "joining": words[4] if words[3:4] == ["with"] else None,
                "for_good": words[3:4] == ["for"],
            }
            for words in duties
            if words[0] == "land"
        ],
        "screen_range": SCREEN_RANGE,
        "pursue": next((words[1] for words in duties if words[0] == "pursue"), None),
        "dash_range": group.kind.dash if fighters.may_dash(play, group) else 0.0,
    }


def _racks(play: Play, ship: Ship) -> list[views.RackChoice]:
    plot, found = play.state.plots[ship.side], list[views.RackChoice]()
    for rack in [] if holds_fire(ship, plot) else ordnance.ready_racks(play, ship):
        warhead = warhead_of(rack)
        assert warhead is not None
        guided = warhead.flight == GUIDED
        arcs = [] if guided else arc_names(ordnance.rack_arcs(play, ship, rack, plot))
        reach = warhead.reach if rack.flak else reach_of(ship, rack, play.state.turn, ship.salvoes)
        aimed = is_rocket_pod(rack)
        targets = (
            rocket_targets(play.state.table, play.state.ships, plot, ship, rack) if aimed else []
        )
        if (arcs or guided) and (targets or not aimed):
            found.append(
                {
                    "ship": ship.tag,
                    "system": rack.index,
                    "name": f"{rack.name} flak" if rack.flak else rack.name,
                    "reach": reach,
                    "standard_reach": warhead.reach,
                    "arcs": arcs,
                    "least": least_flight(reach) if rack.two_stage else 0.0,
                    "targets": [target.tag for target in targets],
                    "fuse": can_fuse(rack),
                }
            )
    return found


def _enemies(play: Play, side: int) -> list[str]:
    return [ship.tag for ship in play.state.ships if ship.side != side and ship.on_table()]


def _is_ranged(play: Play, group: Group, tag: str) -> bool:
    target = play.unit(tag)
    if isinstance(target, Ship) and not group.kind.boats:
        shuttles = group.kind.base == ASSAULT_SHUTTLES  # they must touch it
        return shuttles or attack_range(play.state.ships, group, target) < group.kind.reach
    return bool(group.kind.boats or (isinstance(target, Group) and target.kind.boats))


def _attacks(play: Play, unit: Group | Marker) -> views.AttackChoices:
    if isinstance(unit, Group):
        targets = [tag_of(target) for target in fighters.possible_targets(play, unit)]
    else:
        targets = _enemies(play, unit.side)
    if isinstance(unit, Marker) and unit.warhead.flight == BURSTS:
        missiles = [m for m in play.state.markers if m.warhead.flight != BURSTS]
        catches = unit.warhead.radius or unit.warhead.locks
        others = [*fighters.in_flight(play), *(missiles if catches else [])]
        targets += _enemies(play, 1 - unit.side) + [tag_of(other) for other in others]
        targets += [mine_tag(mine) for mine in play.state.mines if unit.warhead.locks]
    return {
        "unit": tag_of(unit),
        "targets": targets,
        "dash": isinstance(unit, Group) and fighters.may_dash(play, unit),
        "reach": unit.kind.reach if isinstance(unit, Group) else ATTACK_RANGE,
        "dash_range": unit.kind.dash if isinstance(unit, Group) else DASH_RANGE,
        "ranged": [t for t in targets if isinstance(unit, Group) and _is_ranged(play, unit, t)],
        "needles": isinstance(unit, Group) and has_needles(unit),
    }


def _defence(play: Play, ship: Ship, found: list[Threat], captains: bool) -> views.DefenceChoices:
    far = play.turn["far"].get(ship.tag, [])

    def option(each: Assignment, beyond: bool = False) -> views.DefenceOption:
        covering = None if each.covering == NONE else play.state.ships[each.covering].tag
        return {"threat": threat_of(found, each).name, "covering": covering, "far": beyond}

    given = defence.assigned(play, ship, found)
    standing = defence_of(play, ship, found, captains) if given is None else given
    advice = defence_of(play, ship, found, True) if given is None else []
    suggested = {each.weapon: option(each) for each in advice}
    chosen = {(each.weapon, each.split): option(each, each.weapon in far) for each in standing}
    weapons: list[views.DefenceWeapon] = []
    for weapon in ship.fit.defences:
        legal = assignments_of(play.state.table, ship, weapon, found, True)
        kind = point_defence_of(ship, weapon)
        if not legal or kind is None or not can_pay(play, ship, legal[:1]):
            continue
        near = [option(each) for each in legal]
        apart = [each for each in legal if defence.close_range(ship, each, threat_of(found, each))]
        first: views.DefenceWeapon = {
            "system": weapon.index,
            "name": weapon.name,
            "arcs": arc_names(ordnance.as_seen(ship, weapon.arcs % ALL_ARCS)),
            "cover": kind.cover,
            "close": kind.close,
            "split": False,
            "options": near + [option(each, True) for each in apart],
            "chosen": chosen.get((weapon.index, False)),
            "suggested": suggested.get(weapon.index),
            "cost": cost_of(weapon),
        }
        weapons.append(first)
        if can_split(ship, weapon) and len(near) > 1:
            second = chosen.get((weapon.index, True))
            weapons.append(
                {**first, "split": True, "options": near, "chosen": second, "suggested": None}
            )
    return {"ship": ship.tag, "weapons": weapons}


def _fire(play: Play, ship: Ship) -> views.FireChoices:
    mounts, arcs = fire.ready_mounts(play, ship), 0
    for mount in mounts:
        allowed = open_arcs(play.state.table, ship.thrusted, ship.base)
        arcs |= mount.arcs & (ALL_ARCS if ship.sheet.continuum else allowed)  # CON-SEN-2
    return {
        "ship": ship.tag,
        "targets": [
            s.tag
            for s in play.state.ships
            if is_afloat(s) and (s.side != ship.side or may_help(ship, s))
        ],
        "reach": max(mount.gun.reach for mount in mounts),
        "arcs": arc_names(ordnance.as_seen(ship, arcs)),
        "fire_controls": fire.free_fire_controls(play, ship),
        "has_fired": ship.tag in play.turn["fire_controls"],
        "beta_arcs": ship.sheet.beta_arcs,
        "strips": [
            {
                "system": mount.index,
                "name": mount.system.name,
                "instruction": f"Lay a strip {mount.gun.reach:g} mu long and "
                f"{mount.gun.rule.strip:g} mu wide, within 15 degrees of the bow. "
                "Give the range to all that is in it, friends too.",
                "units": all_but(play, ship.tag, True),
            }
            for mount in mounts
            if mount.gun.rule.strip
        ],
    }


def _repair(play: Play, ship: Ship) -> views.RepairChoices:
    parties = {job.system: job.parties for job in jobs_of(play, ship)}
    return {
        "ship": ship.tag,
        "parties": ship.parties(),
        "most": min(MAX_PARTIES, ship.parties()),
        "systems": [
            {"system": each.index, "name": each.name, "suggested": parties.get(each.index, 0)}
            for each in ship.fit.repairable
        ],
    }


def choices(
    play: Play, units: list[Unit], captains: list[Unit], written: set[int]
) -> views.Choices:
    """For some of the phase's actors. `written` is the ships that have an order."""
    phase, turn = play.phase, play.turn
    ships = [unit for unit in units if isinstance(unit, Ship)]
    craft = [unit for unit in units if not isinstance(unit, Ship)]
    threats = defence.threats_now(play)
    deciding = forms.deciding(play, units)
    return {
        "orders": [
            _orders(play, s, s in captains, s.index in written) for s in ships if phase == "orders"
        ],
        "fighters": [
            _flight(play, g) for g in craft if phase == "fighters" and isinstance(g, Group)
        ],
        "launch": [rack for ship in ships if phase == "launch" for rack in _racks(play, ship)],
        "move": [
            {"ship": s.tag, "jump": s.tag in turn["jumpers"], "ram": turn["rams"].get(s.tag)}
            for s in ships
            if phase == "move"
        ],
        "attacks": [_attacks(play, unit) for unit in craft if phase == "attacks"],
        "defence": [_defence(play, s, threats, s in captains) for s in ships if phase == "defence"],
        "fire": [_fire(play, ship) for ship in ships if phase == "fire"],
        "repair": [
            _repair(play, ship) for ship in ships if phase == "repair" and ship not in deciding
        ],
        "cores": [ship.tag for ship in ships if phase == "cores"],
        "measure": forms.measurements(play),
        "decide": [forms.decision(play, unit) for unit in deciding],
    }
