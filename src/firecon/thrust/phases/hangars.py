"""Launching and recovering fighters, and losing them (FT-FTR-2, FT-FTR-3)."""

from typing import Literal

from firecon.thrust.choices import Option, Slot
from firecon.thrust.design.rules import HANGAR
from firecon.thrust.model.busy import NO_DECK, why_busy
from firecon.thrust.model.craft_events import Reaction
from firecon.thrust.model.events import FightersLost, TookOff
from firecon.thrust.model.groups import ABOARD, FLYING, GROUNDED, IDLE, LOST, MERGED, NONE, Group
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.decks import (
    berths,
    is_catapulted,
    landings_left,
    needs_tube,
    within_tubes,
)
from firecon.thrust.phases.drones import absorb, free_womb
from firecon.thrust.space.cinematic import STRAIGHT_ON

LossCause = Literal["fire", "blast", "hangar", "missile", "jump"]


def deck_closed(ship: Ship, plot: Plot, catapult: bool = False) -> str:
    """Why a ship with these orders cannot launch or recover; empty if it can."""
    if not ship.in_control() or ship.jumping:
        return f"{ship.title()} is out of control, or about to jump"
    if not catapult and plot.moves.get(ship.index, STRAIGHT_ON).uses_thrust():
        return f"{ship.title()} uses thrust this turn"
    extras = plot.extras.get(ship.index, NO_EXTRAS)
    if busy := (ship.busy | extras.busy) & NO_DECK:
        return f"{ship.title()} {why_busy(busy)[0]}"
    return f"{ship.title()} is shrouded" if extras.shroud else ""


def can_take_off(group: Group, turn: int) -> bool:
    return group.place == ABOARD and group.ready_on <= turn


def ready_groups(groups: list[Group], ship: Ship, turn: int) -> list[Group]:
    """All that a ship can launch together."""
    ready = [group for group in groups if group.carrier == ship.index and can_take_off(group, turn)]
    return within_tubes(ship, ready)


def launch_slots(ship: Ship, groups: list[Group], turn: int) -> list[Slot]:
    """A launch bars a move, unless it is by catapult. Each claim is on a tube."""
    slots: list[Slot] = []
    for group in groups:
        if group.carrier == ship.index and can_take_off(group, turn):
            text = f"{ship.tag} launch {group.tag}"
            bars = [] if is_catapulted(ship, group) else [ship.tag]
            option = Option(text, claim=group.tag if needs_tube(ship, group) else "")
            slots.append(Slot(text, [option], bars=[*bars, f"{ship.tag} shroud"]))
    return slots


def empty_berth(groups: list[Group], ship: Ship, group: Group) -> int:
    """An empty hangar or bay that works and suits the group; else NONE."""
    taken = 0  # a bit for each system
    for other in groups:
        if other.place == ABOARD and other.carrier == ship.index and other.hangar != NONE:
            taken |= 1 << other.hangar
    for hangar in berths(ship, group):
        if ship.fit.works(hangar) and taken & hangar.bit == 0:
            return hangar.index
    return NONE


def free_hangar(groups: list[Group], ship: Ship, turn: int, group: Group) -> int:
    """A working, empty hangar, if the ship may recover another group this turn; else NONE."""
    if group.is_drone():
        return free_womb(groups, ship, group)
    if group.kind.boats or may_recover(groups, ship, turn):
        return empty_berth(groups, ship, group)
    return NONE


def can_cram(groups: list[Group], ship: Ship, turn: int, group: Group) -> bool:
    """Whether only a mass landing would get it aboard (CON-FTR-3)."""
    if not ship.sheet.continuum or group.is_drone() or may_recover(groups, ship, turn):
        return False
    return not group.kind.boats and empty_berth(groups, ship, group) != NONE


def may_recover(groups: list[Group], ship: Ship, turn: int) -> bool:
    if ship.sheet.continuum:
        return landings_left(groups, ship, turn) > 0
    hangars = sum(system.role is HANGAR for system in ship.sheet.systems)
    landed = sum(g.carrier == ship.index and g.landed_on == turn for g in groups)
    return landed < (hangars + 1) // 2


def can_merge(group: Group, other: Group, ship: Ship) -> bool:
    aboard = other.place == ABOARD and other.carrier == ship.index
    alike = other.built.key == group.built.key and not group.is_drone()
    if group.kind.boats or (aboard and ship.sheet.continuum and not _rearms(ship, other)):
        return False
    return aboard and alike and other.fighters + group.fighters <= group.kind.size


def _rearms(ship: Ship, group: Group) -> bool:
    return any(berth.index == group.hangar for berth in berths(ship, group))


def put_in_flight(
    state: State, index: int, x: float, y: float, rule: str, scatter: list[int] | None = None
) -> Group:
    group = state.edit_group(index)
    group.place = FLYING
    group.launched_on = state.turn
    group.x = x
    group.y = y
    if state.logging:
        event: TookOff = {
            "kind": "take_off",
            "rule": rule,
            "group": index,
            "ship": group.carrier,
            "x": x,
            "y": y,
        }
        if group.kind.continuum:
            event["endurance"] = group.endurance
            event["armed"] = group.armed
        if scatter is not None:
            event["scatter"] = scatter
        state.log(event)
    return group


def take_off(state: State) -> None:
    for plot in state.plots:
        for ship, extras in plot.extras.items():
            for index in extras.launch:
                carrier = state.ships[ship]
                rule = "CON-FTR-2" if carrier.sheet.continuum else "FT-FTR-2"
                put_in_flight(state, index, carrier.x, carrier.y, rule)


def release_screens(state: State, ship: int, group: int) -> None:
    for other in state.groups:
        if other.ward_ship == ship and other.ward_group == group:
            freed = state.edit_group(other.index)
            freed.ward_ship = NONE
            freed.ward_group = NONE


def leave_the_table(state: State, group: Group, place: int) -> None:
    group.place = place
    group.ward_ship = NONE
    group.ward_group = NONE
    group.attack = IDLE
    release_screens(state, NONE, group.index)


def recover(state: State, index: int, ship: Ship, joining: int) -> None:
    hangar = free_hangar(state.groups, ship, state.turn, state.groups[index])
    group = state.edit_group(index)
    if group.is_drone():
        leave_the_table(state, group, MERGED)
        absorb(state, group)
        return
    die = state.dice.roll(6)
    group.ready_on = GROUNDED if die == 1 else state.turn + (1 if die == 6 else 2)
    group.carrier = ship.index
    group.hangar = hangar
    group.landed_on = state.turn
    leave_the_table(state, group, ABOARD if joining == NONE else MERGED)
    if joining != NONE:
        merged = state.edit_group(joining)
        merged.fighters += group.fighters
        merged.ready_on = max(merged.ready_on, group.ready_on)
        group.fighters = 0
        group = merged
    group.endurance = group.kind.endurance
    group.armed = True
    if group.kind.continuum:
        group.used = []
        group.become(0 if group.built.one_strike else group.variant)
    group.balked = 0
    group.quarry = NONE
    if state.logging:
        state.log(
            {
                "kind": "recovery",
                "rule": "FT-FTR-3",
                "group": index,
                "ship": ship.index,
                "joining": None if joining == NONE else joining,
                "die": die,
                "ready_on": None if group.ready_on == GROUNDED else group.ready_on,
                "fighters": group.fighters,
                "endurance": group.endurance,
            }
        )


def note_craft(state: State, group: Group, does: Reaction, rule: str, ship: int = NONE) -> None:
    if state.logging:
        state.log(
            {
                "kind": "craft",
                "rule": rule,
                "group": group.index,
                "does": does,
                "ship": None if ship == NONE else ship,
                "role": group.kind.role,
                "endurance": group.endurance,
            }
        )


def cram(state: State, index: int, ship: Ship) -> None:
    """A mass landing grounds every fighter group that lands on the ship this turn (CON-FTR-3)."""
    hangar = empty_berth(state.groups, ship, state.groups[index])
    group = state.edit_group(index)
    group.carrier = ship.index
    group.hangar = hangar
    group.landed_on = state.turn
    leave_the_table(state, group, ABOARD)
    for other in state.groups:
        landed = other.carrier == ship.index and other.landed_on == state.turn
        if landed and other.place == ABOARD and not other.crammed and not other.kind.boats:
            grounded = state.edit_group(other.index)
            grounded.crammed = True
            grounded.ready_on = GROUNDED
            note_craft(state, grounded, "grounded", "CON-FTR-3", ship.index)


def _lose_boats(state: State, group: Group, kills: int) -> tuple[list[str], list[int]]:
    """Choose the lost boats. Returns their names, and any dice that picked them (CON-GUN-2)."""
    names = group.kind.boats
    left = [boat for boat in range(len(names)) if boat not in group.lost_boats]
    alike = len({names[boat] for boat in left}) == 1 and not group.used
    lost: list[int] = []
    dice: list[int] = []
    while len(lost) < kills:
        if alike or kills - len(lost) == len(left):
            lost.append(left.pop())
        else:
            dice.append(state.dice.roll(len(left)))
            lost.append(left.pop(dice[-1] - 1))
    group.lost_boats = group.lost_boats + lost
    return [names[boat] for boat in lost], dice


def lose_fighters(state: State, index: int, kills: int, cause: LossCause, rule: str) -> None:
    """Take fighters off a group. Kills beyond its number are wasted."""
    kills = min(kills, state.groups[index].fighters)
    if kills == 0:
        return
    group = state.edit_group(index)
    group.fighters -= kills
    group.losses += kills
    boats = _lose_boats(state, group, kills) if group.kind.boats else None
    if group.fighters == 0:
        leave_the_table(state, group, LOST)
    if state.logging:
        event: FightersLost = {
            "kind": "fighters_lost",
            "rule": rule,
            "group": index,
            "cause": cause,
            "lost": kills,
            "fighters": group.fighters,
        }
        if boats is not None:
            event["boats"] = boats[0]
            event["dice"] = boats[1]
        state.log(event)


def resolve_fighter_losses(state: State) -> None:
    """Fighters die with their hangar or their ship (FT-THR-3), and screens outlive their wards."""
    for group in state.groups:
        if group.place == ABOARD:
            ship = state.ships[group.carrier]
            housed = group.hangar == NONE or ship.fit.works(ship.sheet.systems[group.hangar])
            if ship.fate == DESTROYED or not housed:
                lose_fighters(state, group.index, group.fighters, "hangar", "FT-THR-3")
        elif group.ward_ship != NONE and not state.ships[group.ward_ship].on_table():
            release_screens(state, group.ward_ship, NONE)
