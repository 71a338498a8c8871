"""Scoring (FT-END-4)."""

from firecon.core.game import DRAW, Outcome
from firecon.thrust.model.events import Award
from firecon.thrust.model.fit import WORKING
from firecon.thrust.model.groups import ABOARD, FULL_GROUP, Group
from firecon.thrust.model.ship import DESTROYED, FIGHTING, HULK, Ship
from firecon.thrust.model.state import State


def _disarmed(ship: Ship) -> bool:
    """Whether it had a reusable weapon and has none now. Point defence does not count."""
    had = False
    for system in ship.sheet.systems:
        if system.warhead is not None and not system.one_use:
            if ship.fit.works(system):
                return False
            had = True
    for mount in ship.sheet.mounts:
        if not mount.system.one_use and not mount.gun.bare_hulls_only:
            if ship.fit.status[mount.index] == WORKING:
                return False
            had = True
    return had


def percent_lost(ship: Ship) -> int:
    """The share of its points that a ship gives the enemy, for what it has lost in play."""
    if not ship.on_table():
        return 100
    sheet = ship.sheet
    blind = ship.fit.fire_controls == 0 and any(s.role.fire_control for s in sheet.systems)
    adrift = ship.fit.thrust == 0 and sheet.thrust > 0
    if ship.fate == HULK or ship.hull_lost * 2 >= sheet.hull or blind or adrift or _disarmed(ship):
        return 50
    return 25 if ship.hull_lost > 0 else 0


def points_lost(ship: Ship) -> int:
    return int(ship.sheet.points * percent_lost(ship) / 100)


def fighter_points_lost(state: State, group: Group) -> int:
    """In proportion. Those aboard a ship that has left are lost with it."""
    gone = group.place == ABOARD and not state.ships[group.carrier].on_table()
    return int(group.points * (group.losses + group.fighters * gone) / FULL_GROUP)


def withdrawing(state: State) -> list[int]:
    """With the `withdrawal` option, the sides that have lost half their mass."""
    balance = [0, 0]
    for ship in state.ships if state.table.options.withdrawal else []:
        kept = ship.fate == FIGHTING or ship.returns_on > 0
        balance[ship.side] += ship.sheet.design.mass * (1 if kept else -1)
    return [side for side in range(2) if state.table.options.withdrawal and balance[side] <= 0]


def one_side_gone(state: State) -> bool:
    """A ship that is due back before the last turn ends keeps its side in the battle (FT-END-1)."""
    present = 0
    for ship in state.ships:
        if ship.on_table() or 0 < ship.returns_on <= state.table.turns:
            present |= 1 << ship.side
    return present != 3


def last_turn_played(state: State) -> bool:
    return state.turn >= state.table.turns or one_side_gone(state) or len(withdrawing(state)) > 0


def outcome(state: State) -> Outcome:
    score = [0, 0]
    boxes = 0
    lost = 0
    for ship in state.ships:
        score[1 - ship.side] += points_lost(ship)
        boxes += ship.sheet.hull
        lost += ship.sheet.hull if ship.fate == DESTROYED else ship.hull_lost
    for group in state.groups:
        score[1 - group.side] += fighter_points_lost(state, group)
    winner = DRAW if score[0] == score[1] else int(score[1] > score[0])
    if len(withdrawing(state)) == 1:
        winner = 1 - withdrawing(state)[0]
    return Outcome(winner, state.turn, score, state.ship_turns, lost, boxes)


def log_end(state: State) -> None:
    awards: list[Award] = [
        {"ship": ship.index, "percent": percent_lost(ship), "points": points_lost(ship)}
        for ship in state.ships
        if percent_lost(ship) > 0
    ]
    result = outcome(state)
    state.log(
        {
            "kind": "end",
            "rule": "FT-END-4",
            "turn": state.turn,
            "winner": None if result.winner == DRAW else result.winner,
            "score": result.score,
            "awards": awards,
            "fighter_points": [fighter_points_lost(state, group) for group in state.groups],
            "withdrew": withdrawing(state),
        }
    )
