"""Each action of a phase: the units that it names, who may take it, and its words."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from firecon.battles.companion.protocol import Done
from firecon.battles.companion.thrust import actions as do
from firecon.battles.companion.thrust import captain, forms
from firecon.battles.companion.thrust.seats import Seats
from firecon.battles.companion.thrust.shots import aim_of
from firecon.core.journal import EVERYONE, side_only
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Unit, tag_of
from firecon.thrust.companion import (
    decisions,
    defence,
    fighters,
    moves,
    ordnance,
    repairs,
    volleys,
)
from firecon.thrust.companion.measuring import all_but
from firecon.thrust.companion.phases import actors, measurements
from firecon.thrust.companion.play import Play, refusal
from firecon.thrust.design.weapons import GUIDED
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE, Assignment, Job
from firecon.thrust.phases.dogfights import free_rounds
from firecon.thrust.space.arcs import arcs_named

UnitT = TypeVar("UnitT", bound=Unit)


def _commanded(seats: Seats, seat: int, unit: UnitT) -> UnitT:
    if seat not in seats.players(unit.side):
        raise Refusal(tag_of(unit), "it takes its orders from the other side", "")
    return unit


def own_ship(play: Play, seats: Seats, seat: int, tag: str) -> Ship:
    """For what is secret, even from one who acts for a captain."""
    ship = play.any_ship(tag)
    if ship.side != seats.seats[seat].side:
        raise ship.refusal("it takes its orders from the other side", "")
    return play.plotted_ship(tag)


def take_step(play: Play, seats: Seats, seat: int, action: do.Step) -> Done:
    secret = side_only(seats.seats[seat].side)

    def ship_of(tag: str) -> Ship:
        return _commanded(seats, seat, play.ship(tag))

    def group_of(tag: str) -> Group:
        return _commanded(seats, seat, play.group(tag))

    match action:
        case do.WriteOrder():
            moves.write_order(play, ship := own_ship(play, seats, seat, action.ship), action.text)
            return Done(f"writes {ship.tag}'s order", secret)
        case do.Sighting():
            ship, enemy = ship_of(action.ship), play.ship(action.enemy)
            if enemy.side == ship.side:
                raise ship.refusal(f"{enemy.title()} is a friend", "")
            text = captain.order_for(play, ship, enemy, action.range, action.bearing)
            moves.write_order(play, ship, text)
            ours = ship.side == seats.seats[seat].side
            return Done(f"has the captain write {ship.tag}'s order", secret if ours else EVERYONE)
        case do.Screen():
            group, ward = group_of(action.group), _maybe(play.unit, action.ward)
            fighters.screen(play, group, ward)
            return Done(f"has {group.tag} {f'screen {tag_of(ward)}' if ward else 'fly free'}")
        case do.Pursue():
            fighters.pursue(play, group := group_of(action.group), ship := play.ship(action.ship))
            return Done(f"has {group.tag} pursue {ship.tag}")
        case do.Land():
            group, ship = group_of(action.group), play.ship(action.ship)
            fighters.land(
                play, group, ship, _maybe(play.any_group, action.joining), action.for_good
            )
            return Done(f"lands {group.tag} on {ship.tag}")
        case do.BreakAway():
            group = group_of(action.group)
            free_rounds(play.state, group, play.enemy_groups(group, action.enemies))
            return Done(f"breaks {group.tag} away")
        case do.LaunchOne():
            ship, arc = ship_of(action.ship), arcs_named([action.arc] if action.arc else [])
            at = _maybe(play.ship, action.target)
            ordnance.launch(play, ship, action.system, action.range, arc, at, action.fused)
            return Done(f"launches M{play.state.markers_placed} from {ship.tag}")
        case do.Leave():
            moves.leave(play, ship := play.ship(action.ship), action.safe)
            return Done(f"takes {ship.title()} off the table", noted=True)
        case do.Jump():
            moves.jump(play, ship := ship_of(action.ship), [*map(play.unit, action.near)])
            return Done(f"jumps {ship.tag}")
        case do.Ram():
            moves.ram_target(play, ship := ship_of(action.ship))
            return Done(f"rams with {ship.tag}")
        case do.Burst():
            marker = play.marker(action.marker)
            near = _merged(play, tag_of(marker), action, all_but(play, "", True))
            ordnance.measure_burst(play, marker, near)
            return Done(f"measures from {tag_of(marker)}")
        case do.Measure():
            asked = next((each for each in measurements(play) if each.key == action.key), None)
            if asked is None:
                raise refusal("that is not being measured now")
            near = _merged(play, asked.key, action, asked.tags)
            play.turn["near"][asked.key] = near if asked.ranged else dict.fromkeys(near, 0.0)
            return Done(f"measures for {asked.title}")
        case do.Choose():
            named = action.unit.strip().lower()
            able = [u for u in forms.deciding(play, actors(play)) if tag_of(u).lower() == named]
            if not able:
                raise refusal("that unit has no such choice now")
            decisions.choose(play, _commanded(seats, seat, able[0]), action.texts)
            return Done(f"chooses for {tag_of(able[0])}", secret)
        case do.FireStrip():
            ship = ship_of(action.ship)
            if not ship.sheet.continuum:
                raise ship.refusal("it has no spinal mount", "CON-SPN-1")
            near = _ranges(action.near, all_but(play, ship.tag, True))
            volleys.fire_spinal(play, ship, action.system, near)
            return Done(f"fires {ship.tag}'s spinal mount")
        case do.Seek():
            marker, target = play.marker(action.marker), _maybe(play.ship, action.target)
            if marker.warhead.flight == GUIDED:  # a salvo's target is only measured
                _commanded(seats, seat, marker)
            aim = NONE if action.system is None else action.system
            ordnance.seek(play, marker, target, action.range, aim)
            return Done(f"sends {tag_of(marker)} at {target.tag if target else 'nothing'}")
        case do.Dash():
            if play.phase not in ("fighters", "attacks"):
                raise refusal("secondary moves are recorded under Attacks")
            fighters.dash(play, group := group_of(action.group))
            return Done(f"makes {group.tag}'s secondary move")
        case do.Contact():
            group = play.group(action.group)
            fighters.touch(play, group, enemies := play.enemy_groups(group, action.enemies))
            return Done(f"puts {group.tag} in contact with {_tags(enemies)}")
        case do.Strike():
            group, targets = group_of(action.group), [*map(play.unit, action.targets)]
            aim = NONE if action.system is None else action.system
            fighters.attack(play, group, targets, action.range, aim)
            return Done(f"sends {group.tag} at {_tags(targets)}")
        case do.Defend():
            ship = ship_of(action.ship)
            far = [shot.system for shot in action.shots if shot.far]
            defence.assign(play, ship, [_assignment(play, ship, s) for s in action.shots], far)
            return Done(f"assigns {ship.tag}'s point defence", secret)
        case do.Fire():
            ship = ship_of(action.ship)
            laid = aim_of(play, action)
            laid.fire(laid.shots(seats.is_captains(ship)))
            return Done(f"fires {ship.tag} at {laid.target.tag}")
        case do.Repair():
            ship = ship_of(action.ship)
            jobs = [Job(ship.index, job.system, job.parties) for job in action.jobs or []]
            repairs.repair(play, ship, captain.jobs_of(play, ship) if action.jobs is None else jobs)
            return Done(f"makes {ship.tag}'s repairs")
        case do.Scram():
            repairs.scram(play, ship := ship_of(action.ship), action.do == "dump")
            return Done(
                f"dumps {ship.tag}'s core" if action.do == "dump" else f"abandons {ship.tag}"
            )


def _assignment(play: Play, ship: Ship, shot: do.DefensiveShot) -> Assignment:
    threat, friend = play.unit(shot.threat), _maybe(play.ship, shot.covering)
    if isinstance(threat, Ship):
        raise ship.refusal("point defence fires at markers and groups", "FT-PD-1")
    covering = friend.index if friend else NONE
    if isinstance(threat, Group):
        return Assignment(ship.index, shot.system, NONE, covering, threat.index, shot.split)
    return Assignment(ship.index, shot.system, threat.number, covering, NONE, shot.split)


def _ranges(given: list[do.Distance], tags: list[str]) -> dict[str, float]:
    known = {tag.lower(): tag for tag in tags}
    for each in given:
        if each.unit.strip().lower() not in known:
            raise refusal(f"{each.unit!r} is nothing that can be measured to")
    return {known[each.unit.strip().lower()]: each.range for each in given}


def _merged(play: Play, key: str, answer: do.Distances, tags: list[str]) -> dict[str, float]:
    """The earlier distances that an answer leaves alone, and then its own."""
    given = _ranges(answer.near, tags)
    if answer.replaces is None:
        return given
    replaced = {tag.strip().lower() for tag in answer.replaces}
    earlier = play.turn["near"].get(key, {})
    return {tag: earlier[tag] for tag in earlier if tag.lower() not in replaced} | given


def _maybe(find: Callable[[str], UnitT], tag: str | None) -> UnitT | None:
    return None if tag is None else find(tag)


def _tags(found: Sequence[Unit]) -> str:
    return ", ".join(map(tag_of, found)) or "nothing"
