"""Marines and damage control parties: sending them, raids and their checks (CON-BRD-1, 3, 4)."""

from typing import Final, Literal

from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.fit import LOST, SPENT
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.troops import MARINES, Troops
from firecon.thrust.orders import NONE

RAID_FAILS_ON: Final = 4  # and its party gets back on this or more
RAID_WRECKS_ON: Final = 5
_RULE: Final = "CON-BRD-1"


def is_transporter(gun: Gun) -> bool:
    """Whether it sends its ship's own parties. A boarding torpedo brings its own."""
    return gun.rule.boarders > 0 and max(gun.bands[0].mechanic.damage) == 0


def _own_marines(ship: Ship) -> list[System]:
    return [s for s in ship.sheet.systems if s.kind == MARINES and ship.fit.works(s)]


def marines_of(ship: Ship) -> int:
    """The marine parties that can act. Those back from a raid do nothing more that turn."""
    return max(0, len(_own_marines(ship)) + ship.troops.marines - ship.troops.raided)


def parties_to_send(ship: Ship) -> int:
    """The damage control parties that it had when ships began to fire (CON-SEQ-2)."""
    return ship.parties_at(ship.hull_lost - ship.unchecked)


def can_send(ship: Ship) -> bool:
    return marines_of(ship) + parties_to_send(ship) > 0


def may_help(ship: Ship, friend: Ship) -> bool:
    """Whether a friend has a use for its parties."""
    needy = friend.troops.boarders > 0 or len(friend.fit.repairable) > 0
    if not needy or friend.index == ship.index or friend.fate != FIGHTING:
        return False
    return any(is_transporter(mount.gun) for mount in ship.fit.mounts)


def edit_troops(state: State, index: int) -> Troops:
    ship = state.edit(index)
    ship.troops = ship.troops.copy()
    ship.troops.involved = True
    return ship.troops


def log_aboard(state: State, index: int, rule: str) -> None:
    if state.logging:
        troops = state.ships[index].troops
        state.log(
            {
                "kind": "aboard",
                "rule": rule,
                "ship": index,
                "boarders": troops.boarders,
                "marines": troops.marines,
                "parties": troops.parties,
                "crew_away": troops.crew_away,
                "factors_lost": troops.factors_lost,
            }
        )


def remove_marines(state: State, index: int, count: int, status: int, rule: str) -> None:
    """Take off marine parties, starting with those that are not on the ship's sheet."""
    troops = edit_troops(state, index)
    guests = min(count, troops.marines)
    troops.marines -= guests
    own = _own_marines(state.ships[index])[: count - guests]
    state.cross_off(index, own, status, "party", rule)


def _remove_parties(state: State, index: int, count: int) -> None:
    """Take off damage control parties: guests, then bought ones, then the crew's own."""
    had = parties_to_send(state.ships[index])
    troops = edit_troops(state, index)
    ship = state.ships[index]
    guests = min(count, troops.parties)
    troops.parties -= guests
    bought = [s for s in ship.sheet.bought_parties if ship.fit.works(s)][: count - guests]
    crew = count - guests - len(bought)
    if crew > 0:
        troops.crew_away += crew
        troops.crew_kept = had - count
    state.cross_off(index, bought, SPENT, "party", _RULE)


def parties_going(ship: Ship, count: int, marines_first: bool = True) -> tuple[int, int]:
    """The marines and the damage control parties that would go, up to `count` in all."""
    marines = marines_of(ship)
    parties = parties_to_send(ship)
    if marines_first:
        return min(count, marines), min(max(0, count - marines), parties)
    return min(max(0, count - parties), marines), min(count, parties)


def depart(state: State, index: int, marines: int, parties: int) -> None:
    remove_marines(state, index, marines, SPENT, _RULE)
    _remove_parties(state, index, parties)
    log_aboard(state, index, _RULE)


def arrive(state: State, sender: int, index: int, marines: int, parties: int) -> None:
    troops = edit_troops(state, index)
    if state.ships[sender].side == state.ships[index].side:
        troops.marines += marines
        troops.parties += parties
    else:
        if troops.boarders == 0:
            troops.leader = sender
        troops.boarders += marines + parties
        troops.arrived += marines + parties
    log_aboard(state, index, _RULE)


def send(
    state: State,
    index: int,
    target: int,
    count: int,
    by: Literal["transporter", "torpedo", "alongside"],
) -> None:
    """Send parties to a ship. Marines go first, except to a friend that has no boarders."""
    ship = state.ships[index]
    other = state.ships[target]
    marines, parties = parties_going(
        ship, count, other.side != ship.side or other.troops.boarders > 0
    )
    if by == "torpedo":
        marines, parties = count, 0
    if state.logging:
        state.log(
            {
                "kind": "parties_sent",
                "rule": "CON-WPN-9" if by == "torpedo" else _RULE,
                "ship": index,
                "by": by,
                "target": target,
                "marines": marines,
                "parties": parties,
            }
        )
    if marines + parties > 0:
        if by != "torpedo":
            depart(state, index, marines, parties)
        arrive(state, index, target, marines, parties)


def _raid(state: State, index: int, target: int, system: int) -> None:
    """Roll a raid on a system. If it succeeds, the system is lost once every ship has fired."""
    dice = [state.dice.roll(6)]
    if dice[0] == RAID_FAILS_ON:
        dice.append(state.dice.roll(6))
    wrecks = dice[0] >= RAID_WRECKS_ON
    survives = dice[0] in (1, 6) or (len(dice) > 1 and dice[1] >= RAID_FAILS_ON)
    if state.logging:
        state.log(
            {
                "kind": "raid",
                "rule": "CON-BRD-4",
                "ship": index,
                "target": target,
                "aimed_at": system,
                "dice": dice,
                "wrecks": wrecks,
                "survives": survives,
            }
        )
    if wrecks:
        raided = state.edit(target)
        raided.needled = [*raided.needled, system]
    if not survives:
        remove_marines(state, index, 1, LOST, "CON-BRD-4")
        log_aboard(state, index, "CON-BRD-4")
    elif dice[0] > 1:
        edit_troops(state, index).raided += 1


def deliver(state: State, index: int, gun: Gun, target: int, system: int, hits: int) -> None:
    """What a transporter's or a boarding torpedo's hits do. `system` is a raid's, or NONE."""
    count = hits * gun.rule.boarders
    if system != NONE:
        for _ in range(count):
            if marines_of(state.ships[index]) > 0 and system not in state.ships[target].needled:
                _raid(state, index, target, system)
    elif count > 0:
        send(state, index, target, count, "transporter" if is_transporter(gun) else "torpedo")


def roll_dice(state: State, count: int) -> list[int]:
    return [state.dice.roll(6) for _ in range(count)]


def scoring(dice: list[int], needs: int) -> int:
    return sum(die >= needs for die in dice)


def check_troops(state: State, index: int, fails_on: int) -> None:
    """The threshold check of the boarders, all the marines, and parties not on the sheet."""
    ship = state.ships[index]
    troops = ship.troops
    boarders = roll_dice(state, max(0, troops.boarders - troops.arrived))
    marines = roll_dice(state, len(_own_marines(ship)) + troops.marines)
    parties = roll_dice(state, troops.parties)
    if not (boarders or marines or parties):
        return
    if state.logging:
        state.log(
            {
                "kind": "troop_check",
                "rule": "CON-BRD-3",
                "ship": index,
                "needs": max(1, fails_on),
                "boarder_dice": boarders,
                "marine_dice": marines,
                "party_dice": parties,
            }
        )
    troops = edit_troops(state, index)
    troops.boarders -= scoring(boarders, fails_on)
    troops.parties -= scoring(parties, fails_on)
    remove_marines(state, index, scoring(marines, fails_on), LOST, "CON-BRD-3")
    log_aboard(state, index, "CON-BRD-3")
