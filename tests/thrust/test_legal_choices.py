"""The list of choices and the referee agree: each allows an order just when the other does."""

import math
import random
from collections import Counter

import pytest
from support import continuum_play, craft_play
from support.cases import first_few
from support.tabletop import BLUE, FC, PDS, Battle, carrier, off, ship, system
from support.thrust_play import random_setup

from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Option, joined, tag_of
from firecon.thrust.combat.gunsight import needle_of
from firecon.thrust.editions import DECISIONS, phase_of
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE
from firecon.thrust.phases.plot import next_moves
from firecon.thrust.phases.simultaneous_fire import mount_of
from firecon.thrust.space.cinematic import Move
from firecon.thrust.space.moves import parse_any_move
from firecon.thrust.space.sighting import gunsight
from firecon.thrust.space.vector import VectorMove

SLACK = 1e-7


def listed(view):
    phase = phase_of(view)
    return {tag_of(unit): phase.choices(view, unit) for unit in phase.actors(view)}


def ship_reaches(view, choices, move):
    """Whether the move is listed, or one step on from a move that can be reached."""
    if move.text() in [each.text() for each in choices.moves]:
        return True
    if isinstance(move, VectorMove):
        shorter = VectorMove(move.burns if move.roll else move.burns[:-1])
    elif move.roll or move.back:
        shorter = Move(move.turn, move.change, False, move.back if move.roll else 0)
    else:
        return False
    steps = [each.text() for each in next_moves(view.table, choices.unit, shorter)]
    return move.text() in steps and ship_reaches(view, choices, shorter)


def move_is_listed(view, choices, text):
    if not isinstance(choices.unit, Marker):
        return ship_reaches(view, choices, parse_any_move(choices.unit, text))
    turn, _, distance = text.partition("fly ")
    turns = [move.text() for move in choices.moves]
    return (turn.strip() or "-") in turns and 0 <= float(distance) <= choices.reach


def place_in(table, area, unit, line):
    x, y = map(float, line.removeprefix(area.verb).split(","))
    if area.zone:
        return area.zone.holds(x, y) and not table.body_at(x, y)
    if area.in_sight and not table.is_clear(unit.x, unit.y, x, y):
        return False
    distance = math.hypot(x - unit.x, y - unit.y)
    bearing = math.degrees(math.atan2(x - unit.x, y - unit.y))
    offs = [abs((bearing - course * 30 + 180) % 360 - 180) for course in area.sectors]
    if area.strip:  # the point gives only a direction
        return distance == 0 or offs[0] <= 15 + SLACK
    inside = distance <= area.reach() + SLACK and (distance == 0 or min(offs or [0]) <= 30 + SLACK)
    area.take(distance)
    return inside and distance >= area.least - SLACK and (not area.table or area.table.holds(x, y))


def option_in(slot, line):
    options = {option.text: option for option in slot.options}
    if not slot.several:
        return options.get(line)
    verb, _, tags = line.rpartition(" ")
    parts = {tag: options.get(f"{verb} {tag}") for tag in tags.split(",")}
    option = all(parts.values()) and joined(list(parts.values()))
    return option if option and option.text == line else None


def can_build(view, order):
    phase, units, taken = phase_of(view), listed(view), {}
    lines = phase.split(view, order)
    for key, line in lines.items():
        tag, _, text = line.partition(" ")
        if tag not in units:
            return False
        choices, own = units[tag], taken.setdefault(tag, [])
        slot = next((slot for slot in choices.slots if slot.key == key), None)
        if text == "hold":
            legal = True
        elif slot is None:
            legal = key == tag and bool(choices.moves) and move_is_listed(view, choices, text)
        elif slot.area and line.startswith(slot.area.verb) and "," in line:
            legal = place_in(view.table, slot.area, choices.unit, line)
            if slot.area.strip:
                point = Option(line, claim=line.removeprefix(slot.area.verb))
                legal = legal and choices.allows(point, own)
                own.append(point)
        elif legal := (option := option_in(slot, line)) and choices.allows(option, own):
            legal = not lines.keys() & set(slot.bars)
            own.append(option)
        if not legal:
            return False
    options = [option for own in taken.values() for option in own]
    attacked = {tag_of(target) for option in options for target in option.targets}
    return all(attacked >= set(option.needs) for option in options)


def blind_instruction(rng, view, unit):
    """From the notation alone, with no thought for what is legal."""

    def tag(units):
        return tag_of(rng.choice(units or view.ships))

    def some(*texts):
        return rng.choice(texts)

    systems = unit.sheet.systems if unit in view.ships else view.ships[0].sheet.systems
    kinds = {"launch": "warhead", "defend": "defence", "fire": "gun"}
    likely = [s for s in systems if getattr(s, kinds.get(view.decision, "name"))]
    number = rng.choice(some(likely, likely, likely, systems) or systems).index + 1
    ships, groups, markers = view.ships, view.groups, view.markers
    spread = some(0, 3, 12, 30)
    point = ",".join(f"{at + rng.randint(-spread, spread)!r}" for at in (unit.x, unit.y))
    aim = some("", "", f" system {rng.randint(1, 12)}")
    if getattr(unit, "vector", False):
        steps = ["MD#", "MD#@5", "TP#", "TS9", "PP1", "PS1", "PR#"]
    else:
        steps = ["P#", "S#", "+#", "-#"]
    move = " ".join(rng.choices([*steps, "roll"], k=rng.randint(1, 3)))
    move = "".join(str(rng.randint(1, 3)) if each == "#" else each for each in move)
    texts = {
        "deploy": [f"at {point}", f"course {rng.randint(0, 14)}", f"velocity {rng.randint(0, 20)}"],
        "plot": [move, move, move, "shroud", "jump", f"ram {tag(ships)}", f"launch {tag(groups)}"],
        "fly": [
            f"fly to {point}",
            f"screen {tag(some(ships, groups))}",
            f"land on {tag(ships)}{some('', f' with {tag(groups)}')}",
        ],
        "launch": [f"launch {number} at {point}"],
        "steer": [f"{some('', 'P1 ', 'S2 ', 'P3 ')}fly {rng.randint(-1, 20)}"],
        "dash": [f"fly to {point}"],
        "declare": [
            f"attack {tag(some(ships, groups, markers))}{aim}",
            f"attack {tag(groups)},{tag(groups)}",
        ],
        "defend": [
            f"fire {number} at {tag(some(groups, markers))}{some('', f' covering {tag(ships)}')}"
        ],
        "fire": [f"fire {number} at {tag(ships)}{aim}"],
        "board": [f"board {tag(ships)}", f"board {tag(ships)} with {rng.randint(0, 4)}"],
        "boarders": [f"fight aboard {tag(ships)} with {rng.randint(0, 4)}"],
        "resist": [f"repel {who} with {rng.randint(1, 7)}" for who in ("wreckers", "others")],
        "repair": [f"repair {number} with {rng.randint(0, 4)}"],
        "scram": ["dump core", "abandon ship"],
    }
    if ships[0].sheet.continuum:
        texts["fly"] += [f"pursue {tag(ships)}", f"land on {tag(ships)} for good"]
        texts["shoot"] = texts["repel"] = [f"fire {number} at {tag(groups)}"]
        texts["robots"] = texts["dash"]
    return f"{tag_of(unit)} {rng.choice(texts.get(view.decision, ['hold']))}"


def accepts(game, side, order):
    try:
        game.check(side, order)
    except Refusal:
        return False
    return True


def aims_in_vain(view, order):
    """Such a needle still does its damage (CON-WPN-5), but the list offers only the plain shot."""
    if view.decision != "fire" or not view.ships[0].sheet.continuum or not order.shots:
        return False
    ship = view.ships[order.ship]
    for shot in order.shots:
        mount = mount_of(ship, shot.weapon)
        sight = gunsight(view.table, view.ships, view.boundaries, ship, view.ships[shot.target])
        if shot.system != NONE and needle_of(ship, mount) and not sight.may_name(mount):
            return True
    return False


def compare_blind_orders(game, side, rng, counts, tries=12):
    """An order grows by each blind instruction that the referee accepts."""
    view, phase, lines = game.view(side), phase_of(game.view(side)), []
    units = [*view.ships, *view.groups, *view.markers]
    unit = None
    for _ in range(tries):
        if not (lines and phase.one_at_a_time):
            unit = rng.choice(phase.actors(view) or units if rng.random() < 0.8 else units)
        more = [*lines, blind_instruction(rng, view, unit)]
        try:
            order = game.parse(side, "; ".join(more))
        except Refusal:
            continue
        accepted = accepts(game, side, order)
        if accepted and aims_in_vain(view, order):
            continue
        if len(phase.split(view, order)) == len(more):  # or else two fill one slot
            assert can_build(view, order) == accepted, more
            counts[view.decision, accepted] += 1
            lines = more if accepted else lines


def check_each_option(game, side):
    view = game.view(side)
    for tag, choices in listed(view).items():
        for option in (option for slot in choices.slots for option in slot.options):
            order = game.parse(side, option.text)
            assert accepts(game, side, order) == (not option.needs), option.text
        for move in choices.moves[::5] if view.decision == "plot" else []:
            game.check_text(side, f"{tag} {move.text()}")


def compare_in_play(setup_of, seeds):
    counts = Counter()
    for seed in seeds:
        rng, dice = random.Random(seed), SeededDice(seed)
        game = setup_of(seed).scenario.start(dice)
        names = "random", ("captain", "cadet")[seed % 2]
        captains = [make_captain("full-thrust", names[side], side, dice) for side in range(2)]
        while game.outcome() is None and game.view(0).turn <= 3:
            side = game.next_side()
            check_each_option(game, side)
            compare_blind_orders(game, side, rng, counts)
            order = captains[side].decide(game.view(side))
            assert can_build(game.view(side), order), game.format(order)
            game.submit(side, order)
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(24), range(24, 80)])
def test_the_list_and_the_referee_agree_in_random_play(seeds):
    counts = compare_in_play(random_setup, seeds)
    for decision in DECISIONS["fleet-book"].keys() - {"scram", "board", "big_guns"}:
        assert counts[decision, True] and counts[decision, False], decision


@pytest.mark.parametrize("seeds", first_few(1, [range(8), range(8, 40)]))
def test_the_list_and_the_referee_agree_in_continuum(seeds):
    counts = compare_in_play(continuum_play.random_setup, seeds)
    for decision in ("plot", "fire"):
        assert counts[decision, True] and counts[decision, False], decision


@pytest.mark.slow
def test_the_list_and_the_referee_agree_on_small_craft():
    counts = compare_in_play(craft_play.random_setup, range(8))
    for decision in ("fly", "declare", "shoot"):
        assert counts[decision, True] and counts[decision, False], decision


def agreed(game, text):
    """Whether Blue may give the order, by the list and by the referee alike."""
    order = game.parse(BLUE, text)
    assert can_build(game.view(BLUE), order) == accepts(game, BLUE, order)
    return accepts(game, BLUE, order)


def test_at_range_0_guns_of_any_arc_are_listed_but_not_for_one_order():
    guns = ship(system("beam", 3, "F"), system("beam", 3, "FS"), FC)
    game = Battle(guns, ship(at=off(0))).plot().game
    assert agreed(game, "B1 fire 1 at R1") and agreed(game, "B1 fire 2 at R1")
    assert not agreed(game, "B1 fire 1,2 at R1")


def test_launchers_are_listed_with_what_the_others_leave_in_their_magazine():
    """It holds one standard salvo, which reaches 24 mu, and one ER salvo, which reaches 36."""
    launchers = system("salvo_launcher", count=3), system("magazine", mass=5)
    game = Battle(ship(*launchers, FC, load={"er_salvoes": 1}), ship(at=off(90))).plot().game
    assert agreed(game, "B1 launch 3 at 100,136; B1 launch 2 at 100,124")
    assert not agreed(game, "B1 launch 2,3 at 100,125")
    assert not agreed(game, "B1 launch 1,2,3 at 100,110")


def test_a_dogfight_may_be_fought_against_any_of_the_groups_in_it():
    battle = Battle(carrier("standard"), carrier(*["standard"] * 3, at=off(30)))
    battle.plot("B1 launch fighters", "R1 launch fighters")
    game = battle.fly(*[f"{tag} fly to 100,110" for tag in ("B1a", "R1a", "R1b", "R1c")]).game
    assert agreed(game, "B1a attack R1c,R1a")
    assert not agreed(game, "B1a attack R1a,R1a")


def test_a_ship_in_a_blast_may_cover_one_friend_in_it_for_each_adfc():
    escort = ship(PDS, PDS, system("adfc"), at=off(18))
    blue = [escort, ship(at=off(18.5)), ship(at=off(19))]
    battle = Battle(blue, ship(system("amt"), FC), adfc_covers_amt=True).plot()
    game = battle.order("R1 launch 1 at 100,118").game
    assert agreed(game, "B1 fire 1 at M1; B1 fire 2 at M1 covering B2")
    assert not agreed(game, "B1 fire 1 at M1 covering B3; B1 fire 2 at M1 covering B2")


def test_a_group_may_screen_what_it_can_come_within_3_mu_of():
    blue = [carrier("standard"), ship(at=off(27)), ship(at=off(27.1))]
    game = Battle(blue, ship(at=off(90))).plot("B1 launch fighters").game
    assert agreed(game, "B1a screen B2")
    assert not agreed(game, "B1a screen B3")
