"""Plays a refereed battle again through the companion, measuring as a player with a tape would."""

import math
import random
import re
from itertools import groupby

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal
from firecon.core.table_dice import TableDice
from firecon.files.scenarios import scenario_from
from firecon.thrust import orders
from firecon.thrust.combat.power import attack_pool, with_dice
from firecon.thrust.companion.measuring import all_but
from firecon.thrust.companion.phases import turn_of
from firecon.thrust.editions import decisions_of
from firecon.thrust.model.groups import ON_GROUPS, ON_SHIP
from firecon.thrust.phases.power import split_of
from firecon.thrust.phases.threats import dice_of, threat_of
from firecon.thrust.space.arcs import A, arcs_toward
from firecon.thrust.space.sighting import ranges_of
from support.companion_tape import Tape, note_place, unit_of
from support.continuum_play import RULES, odd_design

MIRRORED = {"F": "F", "A": "A", "FS": "FP", "FP": "FS", "AS": "AP", "AP": "AS"}
SETTLED_ON_THE_TABLE = (
    "boundary",
    "home",
    "mine_tied",
)  # dice for a target on a line, or for a tie


def refereed(setup, seed, captain):
    """The finished game; its orders and events as they came; and the dice that a table rolls."""
    journal = Journal()
    dice = TableDice([], SeededDice(seed), journal)
    game = setup.scenario.start(dice, journal)
    captains = [make_captain("full-thrust", captain, n, SeededDice(seed)) for n in range(2)]
    story = list(journal.events)
    while (side := game.next_side()) >= 0:
        order = captains[side].decide(game.view(side))
        if isinstance(order, orders.Defend):  # the companion rolls these ship by ship
            order.assignments.sort(key=lambda each: (each.ship, each.weapon))
        if isinstance(order, orders.Repair):
            order.jobs.sort(key=lambda job: job.ship)
        story.append({"kind": game.decision + " order", "side": side, "order": order})
        story[-1] |= {"text": game.format(order), "view": game.view(side), "rule": ""}
        told = len(journal.events)
        game.submit(side, order)
        story += journal.events[told:]
    rolls = zip(dice.faces, dice.events, strict=True)
    told = [(face, journal.events[number]) for face, number in rolls]
    return game, story, [roll for roll in told if roll[1]["kind"] not in SETTLED_ON_THE_TABLE]


def listed(ranges):
    return [{"unit": tag, "range": far} for tag, far in ranges.items()]


class Replay:
    def __init__(self, setup, faces):
        seats = [Seat(side=side, name=f"Player {side}", units=[]) for side in range(2)]
        self.companion = Companion.start(setup, seats, own_dice=True)
        self.faces = list(faces)
        self.asked = []
        self.ships = [ship.tag for ship in setup.scenario.ships]
        self.groups = [group.tag for group in setup.scenario.groups]
        self.sides = {u.tag: u.side for u in setup.scenario.ships + setup.scenario.groups}
        self.at = {ship.tag: (ship.x, ship.y) for ship in setup.scenario.ships}
        self.turn = 0
        self.shots = []
        self.defended = set()
        self.phases = ["set_up", *(phase.name for phase in turn_of(self.play())), "over"]
        self.in_strip = False

    def play(self):
        return self.companion.game().play

    def act(self, side, do, **keys):
        self.companion.act(self.sides.get(side, side), {"do": do, **keys})
        while waiting := self.companion.saved.waiting:
            self.asked.append(waiting.wanted)
            labels = waiting.wanted["labels"] or [""] * waiting.wanted["count"]
            first = self.faces[0][1]["kind"]
            faces = [self.throw(first, label) for label in labels]
            self.companion.act(0, {"do": "dice", "faces": faces})

    def throw(self, first, label):
        """The referee's next die, or if the label names a weapon, that weapon's next."""
        pooled = first in ("shot", "defence") and label
        for place, (_, event) in enumerate(self.faces):
            if not pooled or (
                event["kind"] == first and re.search(rf"#{event['system'] + 1}\b", label)
            ):
                return self.faces.pop(place)[0]
        raise AssertionError("the referee rolled no such die")

    def now(self):
        play = self.companion.saved.state["play"]
        return math.inf if play["phase"] == "over" else play["battle"]["turn"], play["phase"]

    def reach(self, phase):
        """Whether the companion stops there this turn."""
        while (now := self.now()) and (now[0], self.phases.index(now[1])) < (
            self.turn,
            self.phases.index(phase),
        ):
            self.measure_listed()
            if now[1] == "attacks":
                self.measure()
            for side in range(2) if now[1] == "defence" else ():
                for each in self.view(side)["choices"]["defence"]:
                    if (now[0], each["ship"]) not in self.defended:
                        self.act(side, "defend", ship=each["ship"], shots=[])
            if now[1] == "orders":
                self.act(1, "done")
            if self.now() == now:
                self.act(0, "next")
        return now == (self.turn, phase)

    def view(self, side=0):
        return self.companion.view(side)["play"]

    def around(self, point):
        view = self.view()
        tags = [ship["tag"] for ship in view["ships"] if ship["fate"] in ("fighting", "hulk")]
        tags += [group["tag"] for group in view["groups"] if group["place"] == "flying"]
        tags += [marker["tag"] for marker in view["markers"]]
        return {tag: math.dist(point, self.at[tag]) for tag in tags}

    def measure(self):
        view = self.view()
        flying = [group for group in view["groups"] if group["place"] == "flying"]
        for group in flying:
            enemies = [
                other["tag"]
                for other in flying
                if other["side"] != group["side"]
                and math.dist(self.at[group["tag"]], self.at[other["tag"]]) <= 1 + 1e-9
            ]
            if enemies != group["contacts"]:
                self.act(0, "contact", group=group["tag"], enemies=enemies)
        for marker in view["markers"]:
            if marker["flight"] == "bursts":
                tags = all_but(self.play(), marker["tag"], True)
                near = listed(self.tape.ranges(marker["tag"], tags, 10))
                self.act(0, "burst", marker=marker["tag"], near=near)

    def hear(self, item, rest):
        kind = item["kind"]
        if kind.endswith(" order"):
            getattr(self, kind.replace(" ", "_"), lambda **_: None)(**item)
            return
        ship = None if item.get("ship") is None else self.ships[item["ship"]]
        unit = unit_of(item, self.ships, self.groups)
        if kind == "turn":
            self.turn = item["turn"]
            self.reach("orders")
            self.tape = Tape(rest, self.at, self.ships, self.groups)
        elif kind in ("deploy", "return"):
            drift = {"drift": item["course"]} if self.view()["ships"][item["ship"]]["drift"] else {}
            self.act(
                0, "set_ship", ship=ship, course=item["course"], velocity=item["velocity"], **drift
            )
        elif kind == "dogfight" and item["free_round"]:
            runner = self.groups[item["targets"][0]]
            self.act(runner, "break_away", group=runner, enemies=[unit])
        elif kind == "craft" and item["does"] in ("pursues", "grounded") and self.later:
            group, to = self.groups[self.later.group], self.ships[self.later.ship]
            if item["does"] == "pursues":
                self.act(group, "pursue", group=group, ship=to)
            else:
                self.act(group, "land", group=group, ship=to, for_good=True)
            self.later = None
        elif kind == "recovery":
            joining = None if item["joining"] is None else self.groups[item["joining"]]
            self.act(unit, "land", group=unit, ship=ship, joining=joining)
        elif kind == "absorbed":
            self.act(unit, "land", group=unit, ship=ship)
        elif kind == "fly" and self.flight and self.flight.group == item["group"]:
            ward = item["ward_ship"] is not None and self.ships[item["ward_ship"]]
            ward = ward or (item["ward_group"] is not None and self.groups[item["ward_group"]])
            self.act(unit, "screen", group=unit, ward=ward or None)
            self.flight = None
        elif kind == "launch" and "group" not in item:
            self.reach("launch")
            target = self.ships[item["target"]] if "target" in item else None
            far = math.dist(self.at[ship], self.at.get(target, (item["x"], item["y"])))
            aim = {"range": far, "target": target, "fused": "fused" in item}
            self.act(ship, "launch", ship=ship, system=item["system"], **aim)
        elif kind == "fate" and item["cause"] == "edge":
            self.reach("move")
            self.act(0, "leave", ship=ship, safe=item["fate"] == "safe")
        elif kind == "jump":
            self.reach("move")
            near = self.around((item["x"], item["y"])).items()
            self.act(ship, "jump", ship=ship, near=[tag for tag, far in near if far <= 6 + 1e-9])
        elif kind == "ram":
            self.reach("move")
            self.act(ship, "ram", ship=ship)
        elif kind == "home" and item["rule"] == "FT-SM-2":
            self.reach("attacks")
            target = self.ships[item["target"]]
            self.act(0, "seek", marker=unit, target=target, range=item["distance"])
        elif kind == "strip":
            self.in_strip = self.reach("fire")
            aimed = [self.ships[s.target] for s in self.aims if s.weapon == item["system"]]
            near = listed(self.tape.swept(item) | self.tape.ranges(ship, aimed))
            self.act(ship, "strip", ship=ship, system=item["system"], near=near)
        elif kind == "attack" and not self.in_strip:
            self.fire(ship, item)
        elif kind == "end":
            self.reach("over")
        note_place(self.at, item, unit)

    flight = later = None

    def plot_order(self, side, text, order, view, **_):
        for ship in view.friends():  # the usual split depends on how near the enemy is
            split = ship.sheet.powered and split_of(view.ships, ship, order)
            if split and ship.in_control() and not ship.jumping:
                pools = {"defence": split.defence, "repair": ship.sheet.node and split.repair}
                for pool, power in pools.items():
                    if power is not False and f"{ship.tag} power {pool}" not in text:
                        text += f"; {ship.tag} power {pool} {power}"
        lines = sorted(
            line for line in text.split("; ") if line != "pass" and "targets" not in line
        )
        for tag, own in groupby(lines, lambda line: line.split()[0]):
            self.act(side, "order", ship=tag, text="; ".join(own))

    def fly_order(self, order, **_):
        self.reach("fighters")
        self.flight = order if order.action in (orders.MOVE, orders.SCREEN) else None
        if order.action in (orders.PURSUE, orders.CRAM):
            self.later = order

    def dash_order(self, kind, side, order, **_):
        self.reach("attacks" if kind == "dash order" else "fighters")
        for hop in order.hops:
            self.act(side, "dash", group=self.groups[hop.group])

    robots_order = dash_order

    def declare_order(self, side, order, **_):
        self.reach("attacks")
        self.measure()
        # A screen is engaged before its ward is attacked.
        strikes = sorted(order.strikes, key=self.past_screens)
        for strike in strikes:
            tags = {ON_SHIP: self.ships, ON_GROUPS: self.groups}.get(strike.attack)
            targets = [tags[n] if tags else f"M{n}" for n in strike.targets]
            group = self.groups[strike.group]
            far = math.dist(self.at[group], self.at[targets[0]])
            self.act(
                side,
                "attack",
                group=group,
                targets=targets,
                range=far,
                system=None if strike.system < 0 else strike.system,
            )
        for dive in order.dives:
            marker, target = f"M{dive.marker}", self.ships[dive.target]
            far = math.dist(self.at[marker], self.at[target])
            aim = None if dive.system < 0 else dive.system
            self.act(side, "seek", marker=marker, target=target, range=far, system=aim)

    def past_screens(self, strike):
        groups = self.view()["groups"]
        if strike.attack != ON_GROUPS:
            return 2
        return any(group["ward"] == self.groups[strike.targets[0]] for group in groups)

    def choose(self, side, text):
        lines = [line for line in text.split("; ") if line != "pass"]
        for tag in dict.fromkeys(line.split()[0] for line in lines):
            own = [line for line in lines if line.split()[0] == tag]
            self.act(side, "choose", unit=tag, texts=own)

    def listed_order(self, kind, side, text, **_):
        assert self.reach(kind.split()[0])
        self.measure_listed()
        self.choose(side, re.sub(r"at \S+,[^;\s]+", "at 0.0,0.0", text))

    big_guns_order = emp_order = release_order = scramble_order = listed_order
    board_order = boarders_order = resist_order = listed_order
    dogfight_order = repel_order = shoot_order = evade_order = listed_order

    def measure_listed(self):
        for asked in self.view()["choices"]["measure"]:
            near = self.tape.answer(asked, self.play())
            self.act(0, "measure", key=asked["key"], near=listed(near))

    def defend_order(self, side, order, view, **_):
        assert self.reach("defence") or not order.assignments
        phase = decisions_of(view.ships)["defend"]
        found = phase.threats(view.table, view.ships, view.markers, view.groups)
        for index, assignments in groupby(order.assignments, lambda each: each.ship):
            shots = [
                {
                    "system": each.weapon,
                    "threat": f"M{each.marker}" if each.group < 0 else self.groups[each.group],
                    "covering": None if each.covering < 0 else self.ships[each.covering],
                    "far": dice_of(view.ships, each, threat_of(found, each)) == 1,
                    "split": each.split,
                }
                for each in assignments
            ]
            self.act(side, "defend", ship=self.ships[index], shots=shots)
            self.defended.add((self.turn, self.ships[index]))

    def fire_order(self, order, view, **_):
        self.firer, self.aims, self.in_strip = view.ships[order.ship], order.shots, False
        strips = [mount.index for mount in self.firer.sheet.mounts if mount.gun.rule.strip]
        self.shots = [shot for shot in order.shots if shot.weapon not in strips]
        if self.firer.sheet.powered:
            ranges = ranges_of(view.ships, self.firer, self.shots)
            pool = attack_pool(view.reserves, self.firer)
            self.shots = with_dice(self.firer, pool, self.shots, ranges)

    def fire(self, ship, attack):
        assert self.reach("fire")
        weapons = [
            {
                "system": shot.weapon,
                "aim": None if shot.system < 0 else shot.system,
                "load": shot.load,
            }
            for shot in self.shots
            if shot.target == attack["target"]
        ]
        target = self.ships[attack["target"]]
        arc = MIRRORED[attack["arc"]] if self.firer.rolled else attack["arc"]
        far = math.dist(self.at[ship], self.at[target])
        x, y = self.at[target]
        astern = arcs_toward(self.firer.course, x - self.firer.x, y - self.firer.y) == A
        aim = {"range": far, "arc": arc, "astern": astern}
        self.act(ship, "fire", ship=ship, target=target, weapons=weapons, **aim)

    def repair_order(self, side, text, **_):
        assert self.reach("repair")
        choices = self.view(side)["choices"]
        listing = [each["unit"] for each in choices["decide"]]
        for tag in sorted(
            listing + [each["ship"] for each in choices["repair"]], key=self.ships.index
        ):
            lines = [line for line in text.split("; ") if line.startswith(f"{tag} ")]
            if tag in listing:
                self.act(side, "choose", unit=tag, texts=lines)
                self.act(side, "repair", ship=tag)
                continue
            words = [line.split() for line in lines]
            jobs = [{"system": int(each[2]) - 1, "parties": int(each[4])} for each in words]
            self.act(side, "repair", ship=tag, jobs=jobs)

    def scram_order(self, side, order, **_):
        assert self.reach("cores")
        for do, ships in (("dump", order.dump), ("abandon", order.abandon)):
            for index in ships:
                self.act(side, do, ship=self.ships[index])


def sheets(saved):
    """All that a save holds of its ships and groups, less their places and the turn's marks."""
    loose = ("x", "y", "fired", "drift_x", "drift_y", "targets", "in_reach")
    found = [{key: unit[key] for key in unit if key not in loose} for unit in saved["ships"]]
    for ship in found:
        if ship["fate"] in ("fled", "safe"):  # the companion clears these as a ship leaves
            del ship["shrouded"], ship["jumping"]
    return found + [
        {key: unit[key] for key in unit if key not in loose} for unit in saved["groups"]
    ]


def swap_out(designs, *kinds):
    """For a system that does nothing, so that the others keep their numbers."""
    for system in (system for design in designs.values() for system in design["systems"]):
        if system["kind"] in kinds:
            system["kind"] = "ortillery"


def odd_fleets(seed, *kinds):
    """Continuum ships that start close on an empty table. Each side has one for each kind."""
    rng = random.Random(seed)
    designs, sides = {}, []
    for name in ("Blue", "Red"):
        units = []
        for kind in kinds:
            designs[key := f"{name} {len(units)}"] = odd_design(rng, RULES.systems[kind])
            at = [100 + rng.uniform(-7, 7) for _ in "xy"]
            units.append({"design": key, "at": at, "course": rng.randint(1, 12), "velocity": 2})
        sides.append({"name": name, "units": units})
    swap_out(designs, "reflex_field")  # which the companion refuses
    keys = {"edition": "continuum", "table": [200, 200], "turns": 4}
    return scenario_from(keys | {"sides": sides, "designs": designs}, "odd fleets")


def replay(setup, seed, captain):
    """The referee's game, and the companion's."""
    game, story, faces = refereed(setup, seed, captain)
    table = Replay(setup, faces)
    for place, item in enumerate(story):
        table.hear(item, story[place + 1 :] if item["kind"] == "turn" else [])
    return game, table
