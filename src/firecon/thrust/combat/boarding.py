"""The fight aboard a ship, in Continuum (CON-BRD-2, 3) and by the Fleet Book (FT-BRD-2, 3)."""

from typing import Final

from firecon.thrust.combat.damage import Attack, mark_unchecked
from firecon.thrust.combat.parties import (
    edit_troops,
    log_aboard,
    marines_of,
    remove_marines,
    roll_dice,
    scoring,
)
from firecon.thrust.model.fit import LOST
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.survivors import survives

MOST_ON_ONE: Final = 3  # damage control parties
KILLS_ON: Final = 4
_BOXES_A_FACTOR: Final = 4
_MERCHANT_BOXES: Final = 10
_RULE: Final = "CON-BRD-2"


class Stand:
    """How many damage control parties take on the wreckers, and how many the other boarders."""

    def __init__(self, on_wreckers: int, on_others: int, marines_on_wreckers: bool) -> None:
        self.on_wreckers: Final = on_wreckers
        self.on_others: Final = on_others
        self.marines_on_wreckers: Final = marines_on_wreckers  # first, that is


def defenders_of(ship: Ship, turn: int) -> tuple[int, int]:
    """Its marines and damage control parties, on the table or off it. A hulk has none."""
    if not survives(ship, turn):
        return 0, 0
    return marines_of(ship), ship.parties_at(ship.hull_lost)


def wreckers_of(ship: Ship) -> int:
    return ship.troops.boarders - ship.troops.fighting


def full_stand(ship: Ship, parties: int) -> Stand:
    """A stand by as many of these parties as can fight, against the wreckers first."""
    first = min(parties, wreckers_of(ship) * MOST_ON_ONE)
    return Stand(first, min(parties - first, ship.troops.fighting * MOST_ON_ONE), False)


def capture(state: State, index: int, rule: str) -> None:
    """A prize leaves the battle, and counts in every way as destroyed."""
    state.set_fate(index, DESTROYED, "captured", rule).returns_on = 0


def fight_aboard(state: State, index: int, stand: Stand) -> None:
    """A turn's fight. Parties take boarders in threes from the first, marines from the last."""
    ship = state.ships[index]
    marines = defenders_of(ship, state.turn)[0]
    count = ship.troops.boarders
    wreckers = wreckers_of(ship)  # they are numbered first
    alive = [True] * count
    sizes: list[int] = []
    party_dice: list[int] = []
    for first, parties in ((0, stand.on_wreckers), (wreckers, stand.on_others)):
        for set_on in range(0, parties, MOST_ON_ONE):
            sizes.append(min(MOST_ON_ONE, parties - set_on))
            party_dice.append(state.dice.roll(6))
            alive[first + set_on // MOST_ON_ONE] = party_dice[-1] < 7 - sizes[-1]
    last = wreckers - 1 if stand.marines_on_wreckers else count - 1
    marks = [(last - marine) % count for marine in range(marines)]
    marks = [mark for mark in marks if alive[mark]]
    marine_dice = roll_dice(state, len(marks))
    boarder_dice = roll_dice(state, sum(alive[n] for n in range(wreckers, count)))
    for place, mark in enumerate(marks):
        alive[mark] = alive[mark] and marine_dice[place] < KILLS_ON
    fallen = min(marines, scoring(boarder_dice, KILLS_ON))
    attack = Attack(ship)
    attack.hull = sum(alive[n] for n in range(wreckers))
    troops = edit_troops(state, index)
    troops.boarders = sum(each for each in alive)
    troops.fighting = 0
    troops.fought = stand.on_wreckers + stand.on_others
    troops.wrecked = attack.hull
    if state.logging:
        state.log(
            {
                "kind": "repel",
                "rule": _RULE,
                "ship": index,
                "boarders": count,
                "fighting": count - wreckers,
                "parties": sizes,
                "party_dice": party_dice,
                "marine_dice": marine_dice,
                "boarder_dice": boarder_dice,
                "marines_lost": fallen,
                "wreckers_left": attack.hull,
                "left": troops.boarders,
            }
        )
    remove_marines(state, index, fallen, LOST, _RULE)
    log_aboard(state, index, _RULE)
    state.tally.add(1 - ship.side, "Boarders", attack.hull)
    mark_unchecked(state, attack)
    if state.ships[index].hull_left() == 0:
        capture(state, index, "CON-BRD-3")


def factors_of(ship: Ship, turn: int) -> int:
    boxes = _MERCHANT_BOXES if ship.sheet.design.civilian else _BOXES_A_FACTOR
    whole = ship.hull_left() // boxes if survives(ship, turn) else 0
    return max(0, whole - ship.troops.factors_lost)


def _lose_factors(state: State, ships: list[int], count: int) -> None:
    """Take off boarding factors, each from the ship that then has most."""
    for _ in range(count):
        left = [factors_of(state.ships[index], state.turn) for index in ships]
        edit_troops(state, ships[left.index(max(left))]).factors_lost += 1
    for index in ships if count else []:
        log_aboard(state, index, "FT-BRD-3")


def storm(state: State, ships: list[int], target: int) -> None:
    """A whole boarding action by these ships together."""
    sent = sum(factors_of(state.ships[index], state.turn) for index in ships)
    held = factors_of(state.ships[target], state.turn)
    boarders = sent
    defenders = held
    rounds: list[list[list[int]]] = []
    taken = defenders == 0
    while boarders > 0 and not taken:
        rounds.append([roll_dice(state, boarders), roll_dice(state, defenders)])
        attack = sum(die for die in rounds[-1][0])
        defence = sum(die for die in rounds[-1][1])
        if attack > defence * 2 or defence > attack * 2:
            taken = attack > defence
            break
        boarders -= int(attack < defence)
        defenders -= int(defence < attack)
        taken = defenders == 0
    home = boarders if taken else (boarders + 1) // 2
    if state.logging:
        state.log(
            {
                "kind": "boarding_action",
                "rule": "FT-BRD-3",
                "ships": ships,
                "target": target,
                "factors": [sent, held],
                "rounds": rounds,
                "taken": taken,
                "home": home,
            }
        )
    _lose_factors(state, ships, sent - home)
    if taken:
        capture(state, target, "FT-BRD-3")
    else:
        _lose_factors(state, [target], held - defenders)
