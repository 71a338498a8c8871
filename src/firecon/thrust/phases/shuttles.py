"""Assault shuttles take on parties as they launch, and land them on an enemy (CON-BRD-1)."""

from typing import Final

from firecon.thrust.combat.parties import arrive, depart, parties_going, roll_dice, scoring
from firecon.thrust.combat.protection import protections
from firecon.thrust.design.rules import HANGAR
from firecon.thrust.model.groups import ABOARD, CONTACT, FLYING, MERGED, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.model.troops import ASSAULT_SHUTTLES
from firecon.thrust.space.arcs import within

MARINES_LAND_ON: Final = 2
PARTIES_LAND_ON: Final = 3
_RULE: Final = "CON-BRD-1"


def any_hangar(table: Table, ships: list[Ship]) -> bool:
    return any(system.role is HANGAR for ship in ships for system in ship.sheet.systems)


def passengers_of(group: Group) -> tuple[int, int]:
    """Its marines and other parties. Empty shuttles are shot down first, and marines' last."""
    shuttles = group.kind.number - group.losses if group.place == MERGED else group.fighters
    left = group.passengers[: max(0, shuttles)]
    return left.count(MARINES_LAND_ON), left.count(PARTIES_LAND_ON)


def keeps_out_shuttles(ship: Ship) -> bool:
    """Whether an advanced screen is up, which shuttles cannot pass (CON-SCR-2)."""
    own = protections(ship.fit)
    return ship.screen() + own.area_screen > 0 and own.advanced + own.area_advanced > 0


def can_assault(group: Group, ship: Ship) -> bool:
    touches = within(group.range_to(ship.x, ship.y), CONTACT)
    return touches and not keeps_out_shuttles(ship)


def _log(state: State, group: Group, marines: int, parties: int, back: bool) -> None:
    if state.logging:
        state.log(
            {
                "kind": "embark",
                "rule": _RULE,
                "ship": group.carrier,
                "group": group.index,
                "marines": marines,
                "parties": parties,
                "back": back,
            }
        )


def embark(state: State) -> None:
    """Shuttles that have just launched are filled, and those that have landed are emptied."""
    for group in state.groups:
        if group.kind.base != ASSAULT_SHUTTLES or group.assaulted:
            continue
        ship = state.ships[group.carrier]
        if group.place == FLYING and group.launched_on == state.turn and not group.passengers:
            marines, parties = parties_going(ship, group.fighters)
            if marines + parties > 0:
                aboard = [MARINES_LAND_ON] * marines + [PARTIES_LAND_ON] * parties
                state.edit_group(group.index).passengers = aboard
                _log(state, group, marines, parties, False)
                depart(state, ship.index, marines, parties)
        elif group.place in (ABOARD, MERGED) and group.passengers:
            marines, parties = passengers_of(group)
            state.edit_group(group.index).passengers = []
            _log(state, group, marines, parties, True)
            arrive(state, ship.index, ship.index, marines, parties)


def assault(state: State, index: int, target: int) -> None:
    """Roll to land the parties of a group that has survived the point defence."""
    group = state.edit_group(index)
    marines, parties = passengers_of(group)
    group.passengers = []
    group.assaulted = True
    marine_dice = roll_dice(state, marines)
    party_dice = roll_dice(state, parties)
    marines = scoring(marine_dice, MARINES_LAND_ON)
    parties = scoring(party_dice, PARTIES_LAND_ON)
    if state.logging:
        state.log(
            {
                "kind": "assault",
                "rule": _RULE,
                "group": index,
                "target": target,
                "marine_dice": marine_dice,
                "party_dice": party_dice,
                "landed": marines + parties,
            }
        )
    if marines + parties > 0:
        arrive(state, group.carrier, target, marines, parties)
