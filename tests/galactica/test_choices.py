"""The list of choices and the referee's checks agree, both ways, in random play."""

import itertools
import random
from collections import Counter

import pytest
from support.cases import slow_if
from support.hexboard import scenario, unit
from support.random_play import setup_for
from support.scenarios import is_large

from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.refusal import Refusal
from firecon.files.scenarios import built_in_scenarios, find_scenario
from firecon.galactica.bays import claims
from firecon.galactica.checks import check_orders
from firecon.galactica.choices import Choices
from firecon.galactica.deployment import own_ambushes
from firecon.galactica.energy_limits import EnergyLimits
from firecon.galactica.gunnery import guns_named
from firecon.galactica.manoeuvres import AHEAD, course
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import DIRECT, STANDING, Allocate, Allocation, Instruction, Orders
from firecon.galactica.rescue import hiding_hexes
from firecon.galactica.setup import NONE
from firecon.galactica.unit import changed

GAMES = ("galactica", "galactica-duel")
BUILT_IN = [name for name in built_in_scenarios() if find_scenario(name).scenario.game in GAMES]
ENTRIES = (
    "speed",
    "shields",
    "fire_control",
    "capacitor",
    "armed",
    "general",
    "specific",
    "repair",
)


def accepted(view, instructions):
    try:
        check_orders(view, Orders(instructions, hide_at=min(hiding_hexes(view), default=NONE)))
    except Refusal:
        return False
    return True


def allocation_is_listed(limits, wanted):
    """Whether the limits lead to it from the empty allocation."""
    now = limits.allocation
    for entry in ENTRIES:
        value = getattr(wanted, entry)
        if entry == "armed":
            for gun in value:
                if gun in now.armed or not limits.can_arm(gun):
                    return False
                now.armed.append(gun)
        elif isinstance(value, list):
            for shield, points in enumerate(value):
                if points > limits.most_on(entry, shield):
                    return False
                getattr(now, entry)[shield] = points
        elif limits.allows(entry, value) if type(value) is bool else value <= limits.most(entry):
            setattr(now, entry, value)
        else:
            return False
    return True


def matches(choice, order):
    values = zip(order.values, choice.values, strict=False)
    return choice.target == order.target and all(v == NONE or v in span for v, span in values)


def is_listed(legal, order, given):
    own, verb = legal.board.units[order.unit], order.verb
    if own not in legal.units:
        return False
    if verb in STANDING:
        named = order.target != own.index and order.target in legal.targets(verb)
        taken = named and verb in legal.standing_verbs(own)
        return taken and matches(legal.standing(verb, order.target), order)
    choices = list(legal.direct(own, verb, given))
    if verb == "energy" and choices:
        return allocation_is_listed(EnergyLimits(legal.view, own), order.allocation)
    if verb == "move" and choices and len(order.values) == len(choices[0].values):
        steps = zip(order.values, course(own, order.values), strict=True)
        return order.values[0] in choices[0].values[0] and all(m in step for m, step in steps)
    return verb != "move" and any(matches(choice, order) for choice in choices)


def can_be_built(view, instructions):
    legal, given = Choices(view), {}
    for order in instructions:
        steps = [order]
        if order.verb == "fire":
            guns = guns_named(view.board.units[order.unit], order)
            steps = [Instruction(order.unit, "fire", order.target, [gun]) for gun in guns]
        for step in steps:
            if not is_listed(legal, step, given.get(step.unit, [])):
                return False
            if step.verb not in STANDING:
                given.setdefault(step.unit, []).append(step)
    claimed = [c for n, lines in given.items() for c in (str(n), *claims(view.board, lines[0]))]
    return len(claimed) == len(set(claimed)) and is_complete(view, instructions)


def is_complete(view, instructions):
    if view.decision != "deploy":
        return True
    squads = sum(order.value(0) for order in instructions if order.verb == "squads")
    placed = {order.unit: order.value(2, 1) for order in instructions if order.verb == "start at"}
    ambushes = [ambush.units for ambush in own_ambushes(view)]
    all_placed = all(sum(placed.get(n, 0) for n in units) == len(units) for units in ambushes)
    return all_placed and squads == view.board.setup.squads[view.side]


def blind_allocation(chance):
    allocation = Allocation(chance.randrange(chance.choice([4, 32])))
    allocation.shields, allocation.fire_control = chance.random() < 0.5, chance.random() < 0.5
    allocation.capacitor, allocation.general = chance.choices([0, 0, 0, 1, 2, 5], k=2)
    allocation.armed = chance.choices(range(3), k=chance.randrange(3))
    for points in (allocation.specific, allocation.repair):
        points[chance.randrange(6)] = chance.choice([0, 0, 0, 1, 3])
    return allocation


def blind(view, chance, like=None):
    """An instruction that can be written, made with no thought of the rules or the list.

    With one that it is `like`, it keeps the unit, the verb and mostly the target.
    """
    units = view.board.units
    own = chance.choice([u for u in units if u.side == view.side or chance.random() < 0.05])
    now = [verb for verb in DIRECT if view.decision in DIRECT[verb]]
    verb = chance.choice(now if now and chance.random() < 0.8 else [*STANDING, *DIRECT])
    own, verb = (units[like.unit], like.verb) if like else (own, verb)
    if verb == "energy":
        return Allocate(own.index, blind_allocation(chance))
    spans = {
        "n": range(chance.choice([3, 9, 33])),
        "hex": range(101, 4500),
        "nth": range(3),
        "nths": range(len(own.ready) + 1),
        "facing": range(6),
        "edge": range(4),
        "only": range(2),
        "moves": range(chance.choice([1, 11])),
    }
    form = FORMS[verb]
    slots = form.values * chance.choice([1, 1, 2, 3, 4]) if form.listed else form.values
    named = "unit" in form.required or ("unit" in form.slots and chance.random() < 0.5)
    target = chance.choice(units).index if named else NONE
    target = like.target if like and chance.random() < 0.7 else target
    return Instruction(own.index, verb, target, [chance.choice(spans[slot]) for slot in slots])


def extremes(legal, own):
    """Each direct choice, with every value at each of its ends."""
    for verb in set(legal.direct_verbs(own)) - {"energy", "move"}:
        for choice in legal.direct(own, verb, []):
            for values in itertools.product(*({span[0], span[-1]} for span in choice.values)):
                yield Instruction(own.index, verb, choice.target, list(values))
    for choice in legal.direct(own, "move", []):
        for at, step in enumerate(choice.values):
            for move in step:
                moves = [move if n == at else AHEAD for n in range(len(choice.values))]
                yield Instruction(own.index, "move", NONE, moves)


def beyond(line):
    """The same instruction with each value one higher. Manoeuvres are words, not amounts."""
    for n, value in enumerate(line.values if line.verb != "move" else []):
        yield Instruction(line.unit, line.verb, line.target, changed(line.values, n, value + 1))


def compare_in_play(battle, seed, names, decisions):
    """Counts the verbs of the captains' instructions, and of the blind ones that were accepted."""
    game, chance = battle.start(SeededDice(seed)), random.Random(seed)
    captains = [make_captain(battle.game, names[n], n, SeededDice(seed)) for n in (0, 1)]
    given, guessed = Counter(), Counter()
    for _ in range(decisions):
        if (side := game.next_side()) < 0:
            break
        view = game.view(side)
        order = captains[side].decide(view)
        lines = order.instructions
        assert can_be_built(view, lines)
        given.update(line.verb for line in lines)
        legal = Choices(view)
        for own in legal.units if view.decision != "deploy" else []:
            for line in extremes(legal, own):
                assert accepted(view, [line])
                assert all(accepted(view, [b]) == can_be_built(view, [b]) for b in beyond(line))
        for _ in range(40 if view.decision in ("deploy", "energy") else 2 + 4 * len(lines[:4])):
            guess = blind(view, chance, chance.choice([None, chance.choice(lines or [None])]))
            others = [line for line in lines if line.unit != guess.unit or chance.random() < 0.3]
            trial = [*(others if view.decision != "energy" else []), guess]
            taken = accepted(view, trial)
            assert taken == can_be_built(view, trial), game.format(Orders(trial))
            guessed[guess.verb] += taken
        game.submit(side, Orders(lines, 0, order.wake, order.hide_at))
    return given, +guessed


def melee(seed):
    """Everything begins in one hex, so that every kind of instruction soon has its chance."""
    chance = random.Random(seed)
    aboard = [{"design": "hawk", "fighters": chance.randint(2, 4), "count": 2}]
    colonial = [unit("carrier", aboard=aboard), unit("hawk", speed=2, fighters=2, count=2)]
    colonial.append(unit("ghost", speed=chance.randrange(20), fighters=1, may_start_phased=True))
    cylon = [unit("crow", speed=16, count=3), unit("ghost", ambush=2, fighters=3, speed=9)]
    cylon.append(unit("carrier", aboard=[{"design": "crow", "fighters": 4, "count": 2}]))
    options = {name: chance.random() < 0.5 for name in ("preplot", "crippled_fighters")}
    ship = {"top_speed": 1}
    return scenario(colonial, cylon, hit=1, squads=chance.randint(3, 9), ship=ship, **options)


@pytest.mark.parametrize("name", slow_if(is_large, BUILT_IN))
@pytest.mark.parametrize("seed", [0, 1])
def test_an_order_is_accepted_exactly_when_the_list_can_build_it(name, seed):
    names = ("random", "captain") if seed else ("captain", "random")
    given, guessed = compare_in_play(setup_for(name, seed).scenario, seed, names, 25)
    assert given and guessed


@pytest.mark.slow
def test_the_same_holds_for_every_verb_and_random_gives_them_all():
    """A blind dive is seldom legal, so it plays until every verb has had its turn."""
    given, guessed = Counter(), Counter()
    for seed in range(60):
        more = compare_in_play(melee(seed), seed, ("random", "random"), 100)
        given, guessed = given + more[0], guessed + more[1]
        if set(given) == set(guessed) == {*STANDING, *DIRECT}:
            break
    assert set(given) == set(guessed) == {*STANDING, *DIRECT}
