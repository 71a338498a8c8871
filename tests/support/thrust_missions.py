"""Random terrain, goals and arrivals for a Full Thrust battle, and a check of them from its events.

The check shares no code with the referee: it has its own geometry, and its own count of the goals.
"""

import math

from firecon.core.goals import DEEDS, HARMS
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.sheet import Sheet

EDGES = ["south", "north", "west", "east"]
SOLID = ("asteroid", "planet", "base")
SLACK = 1e-6
BASE = {
    "mass": 200,
    "thrust": 0,
    "hull": 30,
    "armour": [5],
    "systems": [
        {"kind": "beam", "class": 2, "arcs": "all", "count": 2},
        {"kind": "fire_control", "count": 2},
        {"kind": "salvo_rack", "arcs": "AS A AP"},
        {"kind": "pds", "count": 2},
        {"kind": "hangar"},
    ],
}


def _damage(rng, design):
    built = design.build()
    systems = Sheet(built, standard_rules()).systems
    hits = [system.index + 1 for system in systems if not system.core and system.kind != "drive"]
    hits += ["drive"] * min(2, built.thrust)
    out = rng.sample(hits, min(len(hits), rng.randint(0, 3)))
    return {
        "hull_lost": rng.randrange(built.hull),
        "armour_lost": rng.randint(0, sum(built.armour)),
        "systems_lost": out[:2],
        "systems_wrecked": out[2:],
    }


def _goal(rng, keys, side, near):
    what = rng.choice(HARMS + DEEDS)
    owner = keys["sides"][side if what in DEEDS else 1 - side]
    units = owner["units"]
    if what in ("safe", "not_safe"):
        if keys["options"]["floating_table"]:
            return _goal(rng, keys, side, near)
        owner.setdefault("safe_edge", rng.choice(EDGES))
    named = rng.sample(units, rng.randint(1, len(units)))
    if what == "crippled" and not (named := [unit for unit in named if "hull_lost" not in unit]):
        return _goal(rng, keys, side, near)
    goal = {"what": what, "of": [unit["name"] for unit in named]}
    goal |= {"count": rng.randint(1, len(named)), "points": rng.choice([0, 40, 300])}
    if what in ("reached", "held"):
        goal |= {"at": near(), "radius": rng.choice([5.5, 8, 12])}  # wider than any body
    if what in ("held", "held_out"):
        goal["turns"] = rng.randint(2, keys["turns"])
    return goal


def add_mission(rng, keys, design_of):
    """To a scenario's keys, whose units each have an `at` near the middle of a square table."""
    size = keys["table"][0]

    def near():
        return [size / 2 + rng.randint(-6, 6) * rng.choice([1, 2.5]) for _ in "xy"]

    def clear(at, radius):
        return all(math.dist(at, unit["at"]) >= radius for unit in units if "at" in unit)

    units = [unit for side in keys["sides"] for unit in side["units"]]
    for side in keys["sides"]:
        side["briefing"] = f"For {side['name']} alone."
        if rng.random() < 0.4:
            # No body is so large that it fills the zone.
            corners = [[size / 2 - 14, size / 2 - 14], [size / 2 + 14, size / 2 + 14]]
            side["deploy"] = {"zone": corners, "velocity": [0, 14]}
        for number, unit in enumerate(side["units"]):
            design = design_of(unit["design"])
            unit["name"] = f"Unit {number}"
            unit["velocity"] = rng.choice([unit["velocity"]] * 4 + [7, 14])
            if rng.random() < 0.25:
                unit |= _damage(rng, design)
            if rng.random() < 0.25:
                unit["arrives"] = rng.randint(1, 3)
                unit["by"] = "ftl" if design.ftl and rng.random() < 0.6 else rng.choice(EDGES)
            elif "deploy" in side and rng.random() < 0.8:
                del unit["at"]
    keys["designs"]["Base"] = BASE
    bases = []
    for side in keys["sides"]:
        at, radius = near(), rng.choice([0, 1, 3])
        if rng.random() < 0.3 and clear(at, max(radius, 3 * len(bases))):
            bases.append({"design": "Base", "name": "Base", "base": True, "radius": radius})
            bases[-1]["at"] = at
            units.append(bases[-1])
            side["units"].append(bases[-1])
    keys["terrain"] = []
    for _ in range(rng.randint(0, 9)):
        kind = rng.choice(["asteroid"] * 4 + ["planet", "dust_cloud", "dust_cloud", "meteors"])
        piece = {"kind": kind, "at": near(), "radius": rng.choice([0.5, 1, 2.5, 4, 5])}
        if rng.random() < 0.35:
            piece |= {"course": rng.randint(1, 12), "velocity": rng.choice([1, 2.5, 6])}
        if kind not in SOLID or clear(piece["at"], piece["radius"]):
            keys["terrain"].append(piece)
    for number, side in enumerate(keys["sides"]):
        side["goals"] = [_goal(rng, keys, number, near) for _ in range(rng.randint(0, 2))]
    if rng.random() < 0.4:
        rng.choice(keys["sides"])["wins_by_default"] = True
    for side in keys["sides"]:
        if rng.random() < 0.25:
            _add_ambush(rng, keys, side)


def _add_ambush(rng, keys, side):
    """Ships that start cloaked, or arrive so."""
    middle, edition = keys["table"][0] / 2, keys.get("edition", "fleet-book")
    side["deploy"] = {"zone": [[middle - 14] * 2, [middle + 14] * 2], "velocity": [0, 14]}
    kind = rng.choice(["cloak", "cloaking_field"]) if edition == "continuum" else "cloak"
    systems = [*BASE["systems"], {"kind": kind}]
    design = BASE | {"edition": edition, "thrust": 4, "systems": systems}
    keys["designs"][f"{side['name']} lurker"] = design
    for number in range(rng.randint(1, 2)):
        arrives = rng.choice([None, None, 1, 2, 3])
        unit = {"design": f"{side['name']} lurker", "name": f"Lurker {number}", "arrives": arrives}
        turns = rng.randint(1, min(4, keys["turns"] + 1 - (arrives or 1)))
        side["units"].append(unit | {"cloaked": turns, "velocity": rng.choice([0, 2, 9])})


def without_ambush(keys):
    for side in keys["sides"]:
        side["units"] = [unit for unit in side["units"] if "cloaked" not in unit]
    return keys


def gap(point, start, end):
    """From a point to a line between two others."""
    point, start, end = (complex(*each) for each in (point, start, end))
    share = 0 if start == end else min(1, max(0, ((point - start) / (end - start)).real))
    return abs(start + (end - start) * share - point)


class Witness:
    """Follows the events of a battle with a mission. A method takes the event of its name."""

    def __init__(self, start):
        self.cards, self.mission, self.turns = start["ships"], start["mission"], start["turns"]
        self.terrain = [dict(piece) for piece in self.mission["terrain"]]
        self.size = start["width"], start["height"]
        self.at = [(card["x"], card["y"]) for card in self.cards]
        self.fates = ["due" if "arrives" in card else "fighting" for card in self.cards]
        self.back = set()  # ships that will return in time
        self.cloaked = set()
        self.groups, self.markers = {}, {}
        self.counted = [0] * len(self.mission["goals"])
        self.told = self.counted.copy()
        self.now = 0
        self.owed = set()  # the collision rolls and dust rolls that must follow

    def crossed(self, kinds, start, end):
        return [
            number
            for number, piece in enumerate(self.terrain)
            if piece["kind"] in kinds
            and gap((piece["x"], piece["y"]), start, end) < piece["radius"] - SLACK
        ]

    def sees(self, start, end):
        for number in self.crossed(SOLID, start, end):
            piece = self.terrain[number]
            nearer = min(math.dist((piece["x"], piece["y"]), each) for each in (start, end))
            assert piece["kind"] == "base" and nearer < piece["radius"], "FT-AST-1"

    def deploy(self, event):
        zone = next(zone for zone in self.mission["zones"] if event["ship"] in zone["ships"])
        west, south, east, north = zone["corners"]
        assert west - SLACK <= event["x"] <= east + SLACK, "FT-SET-2"
        assert south - SLACK <= event["y"] <= north + SLACK, "FT-SET-2"
        assert zone["velocities"][0] <= event["velocity"] <= zone["velocities"][1], "FT-SET-2"
        self.at[event["ship"]] = event["x"], event["y"]

    def arrival(self, event):
        card = self.cards[event["ship"]]
        by_ftl = bool(event["scatter"]) or event["rule"] == "CON-FTL-1"
        assert (self.now, by_ftl) == (card["arrives"], card["by_ftl"])
        self.return_(event)

    def return_(self, event):
        self.at[event["ship"]] = event["x"], event["y"]
        self.fates[event["ship"]] = "fighting"
        self.back.discard(event["ship"])

    def away(self, event):
        if event["turn"] and event["turn"] <= self.turns:
            self.back.add(event["ship"])

    def cloak(self, event):
        if event["vanishes"]:
            self.cloaked.add(event["ship"])

    def enter_cloaked(self, event):
        assert self.now == self.cards[event["ship"]].get("arrives", 1), "FT-CLK-2"
        self.cloaked.add(event["ship"])

    def appear(self, event):
        self.fates[event["ship"]] = event["fate"]
        if event["cause"] not in ("end", "forfeit"):
            self.cloaked.discard(event["ship"])

    def drift(self, event):
        for piece, place in zip(self.terrain, event["places"], strict=True):
            angle = math.radians(piece["course"] * 30)
            piece["x"] += piece["velocity"] * math.sin(angle)
            piece["y"] += piece["velocity"] * math.cos(angle)
            assert math.dist((piece["x"], piece["y"]), place) < SLACK, "FT-AST-1"

    def move(self, event):
        ship, (start, bend, end) = event["ship"], event["track"]
        assert math.dist(start, self.at[ship]) < SLACK
        self.at[ship] = tuple(end)
        legs = [(start, end)] if self.cards[ship]["vector"] else [(start, bend), (bend, end)]
        for leg in [] if "base" in self.cards[ship] else legs:
            fixed = [n for n in self.crossed(SOLID, *leg) if not self.terrain[n]["velocity"]]
            self.owed |= {(ship, number) for number in fixed}

    def collision(self, event):
        ship = event["ship"]
        self.at[ship] = event["x"], event["y"]
        self.owed.discard((ship, event["terrain"]))
        if not event["dodged"]:
            self.owed = {owed for owed in self.owed if owed[0] != ship}

    def fate(self, event):
        ship = event["ship"]
        self.fates[ship] = event["fate"]
        if event["cause"] == "captured":  # even while it is away (CON-BRD-3)
            self.back.discard(ship)
        if event["fate"] == "safe":
            (x, y), (width, height) = self.at[ship], self.size
            beyond = {"west": x < 0, "east": x > width, "south": y < 0, "north": y > height}
            assert beyond[self.mission["safe_edges"][self.cards[ship]["side"]]], "FT-GOAL-2"

    def attack(self, event):
        line = self.at[event["ship"]], self.at[event["target"]]
        self.sees(*line)
        if self.crossed(["dust_cloud"], *line):
            self.owed.add((event["ship"], "dust"))

    def dust(self, event):
        self.owed.discard((event["ship"], "dust"))

    def shot(self, event):
        if event["rule"].startswith("CON-SPN"):  # a strip needs no lock
            self.dust(event)

    def launch(self, event):
        self.markers[event["marker"]] = event["x"], event["y"]
        end = self.at[event["target"]] if "target" in event else self.markers[event["marker"]]
        self.sees(event.get("origin", self.at[event["ship"]]), end)

    def missile_move(self, event):
        self.markers[event["marker"]] = event["track"][-1]

    def home(self, event):
        if event["rule"] != "CON-RKT-1":  # rockets that hit travel with their target
            self.sees(self.markers[event["marker"]], self.at[event["target"]])

    def defence(self, event):
        if event["covering"] is not None:
            self.sees(self.at[event["ship"]], self.at[event["covering"]])

    def take_off(self, event):
        self.groups[event["group"]] = event["x"], event["y"]

    def fly(self, event):
        self.groups[event["group"]] = event["track"][-1]

    def strafe(self, event):
        self.sees(self.groups[event["group"]], self.at[event["target"]])

    def goal(self, event):
        self.told[event["goal"]] = event["progress"]

    def turn(self, event):
        if self.now:
            self.judge()
            goals = zip(self.mission["goals"], self.told, strict=True)
            for goal, progress in goals:
                won = progress >= goal["needed"] and goal["what"] != "protected"
                assert goal["points"] or not won, "the battle goes on after it is won"
        self.now = event["turn"]

    def end(self, event):
        self.judge()
        goals = zip(self.mission["goals"], event.get("met", []), strict=True)
        met = [goal for goal, is_met in goals if is_met]
        for side in range(2):
            cards = self.cards
            points = sum(a["points"] for a in event["awards"] if cards[a["ship"]]["side"] != side)
            points += sum(goal["points"] for goal in met if goal["side"] == side)
            assert 0 <= event["score"][side] - points <= sum(event["fighter_points"])
        winners = {goal["side"] for goal in met if not goal["points"]}
        if winners and not event["withdrew"]:
            assert event["winner"] == (None if len(winners) == 2 else min(winners))
        assert (event["grade"] == "") == (event["winner"] is None)

    def judge(self):
        """As a turn ends."""
        assert not self.owed, "FT-AST-2, FT-TER-1"
        fates = ["due" if n in self.back else fate for n, fate in enumerate(self.fates)]
        for number, goal in enumerate(self.mission["goals"]):
            what, region = goal["what"], goal["region"]
            inside = [
                n
                for n, fate in enumerate(fates)
                if region
                and fate == "fighting"
                and n not in self.cloaked
                and math.dist(self.at[n], (region["x"], region["y"])) <= region["radius"] + 1e-9
            ]
            wanted = {
                "destroyed": ["destroyed"],
                "crippled": ["destroyed", "hulk"],  # at the least
                "lost": ["destroyed", "hulk", "fled"],
                "not_safe": ["destroyed", "hulk", "fled"],
                "safe": ["safe"],
                "protected": ["fighting", "due", "safe"],
                "held_out": ["fighting", "due"],
            }.get(what, [])
            count = sum(fates[n] in wanted or n in inside for n in goal["ships"])
            before, told = self.counted[number], self.told[number]
            if goal["timed"]:
                # The card does not say how many ships it takes: from one to all.
                contested = any(self.cards[n]["side"] != goal["side"] for n in inside)
                least = before + (count == len(goal["ships"]) and not contested)
                most = before + (count > 0 and not contested)
                assert min(least, goal["needed"]) <= told <= min(most, goal["needed"]), goal
            elif what == "crippled":
                assert count <= told <= len(goal["ships"]), goal
            else:
                assert told == (max(before, count) if what == "reached" else count), goal
            self.counted[number] = told


def check_mission(events):
    if "mission" in events[0]:
        witness = Witness(events[0])
        for event in events[1:]:
            name = "return_" if event["kind"] == "return" else event["kind"]
            getattr(witness, name, lambda event: None)(event)
