"""The attack phase: attacks and rams, each scored at once (GAL-QCK-1 to 3)."""

from firecon.core.mechanics import D6
from firecon.galactica.quick.goals import judge_goals
from firecon.galactica.quick.orders import RAM, Orders
from firecon.galactica.quick.state import State
from firecon.galactica.quick.targets import attack_needs, ram_hits, ram_needs
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.victory import decided


def _wound(state: State, index: int, hits: int, by: int, rule: str) -> None:
    if hits == 0:
        return
    unit = state.edit(index)
    unit.left -= hits
    if unit.left == 0 and state.logging:
        points = unit.counter.points
        state.log({"kind": "destroyed", "rule": rule, "unit": index, "by": by, "points": points})


def _attack(state: State, unit: Unit, target: Unit) -> None:
    state.edit(unit.index).attacks_made += 1
    die = state.dice.roll(6)
    needs = unit.counter.roll_needed(target.counter)
    hits = int(die + unit.counter.bonus >= needs)
    if state.logging:
        state.log(
            {
                "kind": "attack",
                "rule": "GAL-QCK-1",
                "unit": unit.index,
                "target": target.index,
                "range": unit.range_to(target),
                "die": die,
                "bonus": unit.counter.bonus,
                "needs": needs,
                "hits": hits,
                "left": target.left - hits,
            }
        )
    state.tally.add(unit.side, "Attacks", hits)
    least = attack_needs(unit, target)
    state.tally.damage[unit.side].add_die(hits, [int(face >= least) for face in D6])
    _wound(state, target.index, hits, unit.index, "GAL-QCK-1")


def _ram(state: State, unit: Unit, target: Unit) -> None:
    die = state.dice.roll(6)
    needs = ram_needs(state.setup, target)
    hits = ram_hits(state.setup, target) if die >= needs else 0
    if state.logging:
        state.log(
            {
                "kind": "ram",
                "rule": "GAL-QCK-2",
                "unit": unit.index,
                "target": target.index,
                "die": die,
                "needs": needs,
                "hits": hits,
                "left": target.left - hits,
            }
        )
    state.tally.add(unit.side, "Rams", hits)
    scores = [ram_hits(state.setup, target) if face >= needs else 0 for face in D6]
    state.tally.damage[unit.side].add_die(hits, scores)
    _wound(state, target.index, hits, unit.index, "GAL-QCK-2")
    _wound(state, unit.index, unit.left, unit.index, "GAL-QCK-2")


def fight(state: State, orders: Orders) -> None:
    """Make the attacks and rams in order. One whose target is already destroyed is not spent."""
    for order in orders.instructions:
        unit = state.units[order.unit]
        target = state.units[order.target]
        if target.left == 0:
            continue
        if order.verb == RAM:
            _ram(state, unit, target)
        else:
            _attack(state, unit, target)
        judge_goals(state, False)
        if decided(state):
            return


def rearm(state: State) -> None:
    for index in range(len(state.units)):
        if state.units[index].attacks_made > 0:
            state.edit(index).attacks_made = 0
