"""Building the quick game from a scenario's keys."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firecon.core.tags import tag_prefixes
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup, fill, place
from firecon.files.house_rules import HouseRules, named_by_scenario
from firecon.files.quick_forms import GoalForm, ScenarioForm, UnitForm
from firecon.files.quick_values import QuickRulesForm, TableForm, quick_rules
from firecon.files.setup import MOST_UNITS, Setup
from firecon.galactica.hexes import HexMap, axial
from firecon.galactica.quick.events import UnitCard
from firecon.galactica.quick.scenario import QuickScenario
from firecon.galactica.quick.theatre import NOBODY, Goal, Ramming, Theatre
from firecon.galactica.quick.unit import CANNOT


class _Muster:
    """Turns the lines of a scenario into cards. A fault in one is a ValueError."""

    def __init__(self, form: ScenarioForm, table: TableForm) -> None:
        self.form = form
        self.table = table
        self.map = HexMap(*form.map)
        self.prefixes = tag_prefixes([side.name for side in form.sides])
        self.cards: list[UnitCard] = []
        self.keys: list[str] = []  # of each card's design
        self.counts = [0, 0]

    def design_key(self, name: str) -> str:
        for key, design in self.table.designs.items():
            if as_lookup(name) in (as_lookup(key), as_lookup(design.name)):
                return key
        raise ValueError(f"{quoted(name)} is not a design{suggestion(name, self.table.designs)}")

    def card(self, side: int, line: UnitForm, key: str, number: int) -> UnitCard:
        """GAL-QCK-3 changes the row that a craft attacks on and its column, but not its move."""
        design = self.table.designs[key]
        types = self.table.types
        own = types[design.type]
        qse = line.qse or design.qse
        scarlet = key == "scarlet" and self.form.options.scarlet_bonus  # GAL-AMB-10
        marked = line.plus_one or design.plus_one or scarlet
        if not own.fighter and (qse or marked or line.dark_centurions):
            raise ValueError("only fighters take `qse`, `plus_one` or `dark_centurions`")
        if line.phased and not qse:
            raise ValueError("needs a QSE to start phased")
        column = "viper" if line.dark_centurions and design.type == "raider" else design.type
        row = "viper" if marked else column
        return {
            "tag": f"{self.prefixes[side]}{self.counts[side]}",
            "name": line.name or design.name,
            "side": side,
            "design": design.name,
            "fighter": own.fighter,
            "attacks_as": row,
            "defends_as": column,
            "move": own.move if design.move is None else design.move,
            "range": types[row].range,
            "attacks": types[row].attacks,
            "hits": types[column].hits,
            "needs": {name: roll for name, roll in types[row].needs.items() if roll != CANNOT},
            "bonus": int(marked),
            "points": types[column].points,
            "qse": qse,
            "dark_centurions": line.dark_centurions,
            "hex": number,
            "phased": line.phased,
        }

    def post(self, side: int, line: UnitForm) -> None:
        key = self.design_key(line.design)
        if self.counts[side] + line.count > MOST_UNITS:
            raise ValueError(f"takes its side over the limit of {MOST_UNITS} units")
        for number in line.at if len(line.at) > 1 else line.at * line.count:
            if not self.map.holds(*axial(number)):
                raise ValueError(f"starts at {number:04}, off the map")
            self.counts[side] += 1
            self.cards.append(self.card(side, line, key, number))
            self.keys.append(key)

    def goal(self, side: int, form: GoalForm) -> Goal:
        names = {
            index: (card["name"], card["design"], self.keys[index])
            for index, card in enumerate(self.cards)
            if card["side"] != side
        }
        units = [n for n, known in names.items() if as_lookup(form.of) in map(as_lookup, known)]
        if not units:
            hint = suggestion(form.of, [name for known in names.values() for name in known[:2]])
            raise ValueError(f"{quoted(form.of)} is not an enemy unit{hint}")
        if form.count > len(units):
            raise ValueError(f"count is {form.count}, and the enemy has {len(units)}")
        card = self.cards[units[0]]
        share = "all" if form.count == len(units) else f"{form.count} of the"
        kind = "fighters" if card["fighter"] else "ships"
        some = card["name"] if len(units) == 1 else f"{share} {len(units)} {card['design']} {kind}"
        return Goal(side, units, form.count, f"{some} destroyed")


def _build(
    form: ScenarioForm, rules: QuickRulesForm, source: str, paths: Sequence[Path] = ()
) -> Setup:
    muster = _Muster(form, rules.quick)
    faults: list[str] = []
    goals: list[Goal] = []
    for side, keys in enumerate(form.sides):
        for number, line in enumerate(keys.units):
            try:
                muster.post(side, line)
            except ValueError as error:
                faults.append(f"{place('sides', side, 'units', number)}: {error}")
    for side, keys in enumerate([] if faults else form.sides):
        for number, goal in enumerate(keys.goals):
            try:
                goals.append(muster.goal(side, goal))
            except ValueError as error:
                faults.append(f"{place('sides', side, 'goals', number)}: {error}")
    if faults:
        raise InputError(source, *faults)
    defender = next((n for n, side in enumerate(form.sides) if side.wins_by_default), NOBODY)
    theatre = Theatre(muster.map, form.turns, Ramming(**dict(rules.quick.ramming)), goals, defender)
    sides = [side.name for side in form.sides]
    options = [name for name, on in form.options if on]
    scenario = QuickScenario(form.name, sides, theatre, muster.cards, options, rules.name)
    document = {"scenario": form.as_stored(), "rules": rules.model_dump(mode="json")}
    return Setup(scenario, form.description, document, tuple(paths))


def read_quick(
    data: dict[str, Any], source: str, folder: Path | None, house_rules: Sequence[HouseRules]
) -> Setup:
    form = fill(ScenarioForm, data, source)
    house_rules = [*named_by_scenario(form.rules, source, folder), *house_rules]
    paths = [rules.path for rules in house_rules if rules.path]
    return _build(form, quick_rules(house_rules), source, paths)


def rebuild_quick(document: dict[str, Any], source: str) -> Setup:
    rules = fill(QuickRulesForm, document.get("rules"), source)
    return _build(fill(ScenarioForm, document.get("scenario"), source), rules, source)
