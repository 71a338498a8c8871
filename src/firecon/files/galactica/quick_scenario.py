"""Building the quick game from a scenario's keys."""

from firecon.files.galactica.quick_forms import GoalForm, ScenarioForm, UnitForm
from firecon.files.galactica.quick_values import QuickRulesForm, TableForm, quick_rules
from firecon.files.galactica.shared_scenario import (
    HexGame,
    Tags,
    design_key,
    each_line,
    enemies_called,
    starting_hex,
)
from firecon.galactica.hexes import HexMap
from firecon.galactica.quick.events import UnitCard
from firecon.galactica.quick.scenario import QuickScenario
from firecon.galactica.quick.setup import Goal, QuickSetup, Ramming
from firecon.galactica.quick.unit import CANNOT


class _UnitBuilder:
    """Turns the lines of a scenario into cards. A fault in one is a ValueError."""

    def __init__(self, form: ScenarioForm, table: TableForm) -> None:
        self.form = form
        self.table = table
        self.map = HexMap(*form.map)
        self.tags = Tags(form)
        self.cards: list[UnitCard] = []
        self.keys: list[str] = []  # of each card's design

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
            "tag": self.tags.next(side),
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

    def place(self, side: int, line: UnitForm) -> None:
        key = design_key(line.design, {key: d.name for key, d in self.table.designs.items()})
        for number in line.hexes():
            starting_hex(self.map, number)
            self.cards.append(self.card(side, line, key, number))
            self.keys.append(key)

    def goal(self, side: int, form: GoalForm) -> Goal:
        names = {
            index: (card["name"], card["design"], self.keys[index])
            for index, card in enumerate(self.cards)
            if card["side"] != side
        }
        units = enemies_called(form.of, names, "unit")
        if form.count > len(units):
            raise ValueError(f"count is {form.count}, and the enemy has {len(units)}")
        card = self.cards[units[0]]
        share = "all" if form.count == len(units) else f"{form.count} of the"
        kind = "fighters" if card["fighter"] else "ships"
        some = card["name"] if len(units) == 1 else f"{share} {len(units)} {card['design']} {kind}"
        return Goal(side, units, form.count, f"{some} destroyed")


def _build(form: ScenarioForm, rules: QuickRulesForm, source: str) -> QuickScenario:
    builder = _UnitBuilder(form, rules.quick)
    each_line(form, "units", builder.place, source)
    goals = each_line(form, "goals", builder.goal, source)
    ramming = Ramming(**dict(rules.quick.ramming))
    setup = QuickSetup(builder.map, form.turns, ramming, goals, form.defender())
    on = [name for name, on in form.options if on]
    return QuickScenario(form.name, form.side_names(), setup, builder.cards, on, rules.name)


QUICK_GAME = HexGame(ScenarioForm, QuickRulesForm, quick_rules, _build)
