"""The scenario format of the main Galactica game and the duel."""

from typing import Annotated

from pydantic import Field, model_validator

from firecon.core.goals import DEEDS, HARMS, Goal
from firecon.files.errors import Faults, quoted
from firecon.files.forms import Form, Whole, one_of, place
from firecon.files.galactica.goals import HexGoalForm, Names
from firecon.files.galactica.shared_scenario import (
    Craft,
    Hexes,
    HexGame,
    MapSize,
    Placed,
    Side,
    Tags,
    Turn,
    design_key,
    each_line,
    starting_hex,
)
from firecon.files.galactica.values import GalacticaRulesForm, Speed, galactica_rules
from firecon.files.setup import MOST_TURNS, MOST_UNITS, ScenarioHead
from firecon.galactica import starting_units as starting
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.designs import SHIP, Design
from firecon.galactica.hexes import DIRECTIONS, EDGES, HexMap
from firecon.galactica.scenario import DUEL, GAME, GalacticaScenario
from firecon.galactica.setup import NONE, Ambush, BattleSetup, Options
from firecon.galactica.unit import ABOARD, UNUSED, Unit, UnitSpec, new_unit


class CraftForm(Craft):
    """Fighters aboard a ship, and what any unit has."""

    fighters: Annotated[Whole, Field(ge=1, le=FULL_FLIGHT)] | None = None


class UnitForm(CraftForm, Placed):
    at: Hexes = Field(default=[])
    facing: Annotated[str, one_of(*DIRECTIONS)] = "A"
    speed: Speed | None = None
    aboard: list[CraftForm] = Field(default=[], max_length=MOST_UNITS)
    may_start_phased: bool = False
    ambush: Annotated[Whole, Field(ge=0, le=99)] | None = None
    top_speeds: list[Speed] = Field(default=[], max_length=MOST_TURNS)
    launches_from: Turn = 1

    @model_validator(mode="after")
    def _placed(self) -> "UnitForm":
        if bool(self.at) == (self.ambush is not None):
            raise ValueError("takes either `at` or `ambush`")
        return self


_OF_BAYS = ("bays_closed", "killed_aboard")


class GoalForm(HexGoalForm):
    what: Annotated[str, one_of(*HARMS, *DEEDS, *_OF_BAYS)]


class SideForm(Side):
    death_squads: Annotated[Whole, Field(ge=0, le=FULL_FLIGHT * MOST_UNITS)] = 0
    safe_edge: Annotated[str, one_of(*EDGES)] | None = None
    goals: list[GoalForm] = Field(default=[], max_length=20)
    units: list[UnitForm] = Field(min_length=1, max_length=MOST_UNITS)


class OptionsForm(Form):
    cylon_handicap: bool = Field(default=True, title="Ordinary Cylon pilots shoot worse")
    small_scale: bool = Field(default=False, title="Every fighter has its own counter")
    crippled_fighters: bool = Field(
        default=False, title="A lone fighter on its last point is crippled"
    )
    owner_picks_chain: bool = Field(
        default=False, title="Chain reactions take harmless boxes first"
    )
    live_column: bool = Field(
        default=False, title="Death Squads weaken with losses during an attack"
    )
    d8: bool = Field(default=False, title="Death Squads roll a d8 in place of their table")
    shields_stop_dives: bool = Field(default=False, title="Shields absorb a dive first")
    preplot: bool = Field(default=False, title="Phased craft write their moves ahead")


class ScenarioForm(ScenarioHead):
    game: Annotated[str, one_of(GAME, DUEL)]
    turns: Turn = 8
    map: tuple[MapSize, MapSize] = (42, 30)
    era: Annotated[str, one_of("classic", "armageddon")] = "armageddon"
    options: OptionsForm = Field(default_factory=OptionsForm)
    sides: list[SideForm] = Field(min_length=2, max_length=2)


class _UnitBuilder:
    """Turns the lines of a scenario into units. A fault in one is a ValueError."""

    def __init__(self, form: ScenarioForm, rules: GalacticaRulesForm) -> None:
        self.form = form
        self.values = rules.values.build()
        self.map = HexMap(*form.map)
        self.tags = Tags(form)
        self.units: list[Unit] = []
        self.ambushes: list[Ambush] = []
        self.options = Options(**dict(form.options))
        self.designs = rules.duel_designs() if form.game == DUEL else rules.designs(form.era)
        for alias in starting.DUEL_VIPERS if form.game == DUEL else ():
            self.designs.setdefault(alias, self.designs["viper"])

    def design(self, name: str) -> Design:
        return self.designs[design_key(name, {key: d.name for key, d in self.designs.items()})]

    def add(self, side: int, craft: CraftForm, fighters: int) -> Unit:
        design = self.design(craft.design)
        whole = craft if isinstance(craft, UnitForm) else None
        qse = craft.qse or design.qse
        phased = whole is not None and (whole.may_start_phased or whole.ambush is not None)
        starting.check_extras(design, qse, craft.dark_centurions, phased)
        spec = UnitSpec(
            number=len(self.units),
            side=side,
            name=craft.name or design.name,
            design=design,
            points=starting.points(design, self.values, qse, craft.dark_centurions),
            qse=qse,
            may_start_phased=whole is not None and whole.may_start_phased,
            dark_centurions=craft.dark_centurions,
            handicap=starting.handicap(design, self.values, self.options, craft.dark_centurions),
            top_speeds=whole.top_speeds if whole else [],
            launches_from=whole.launches_from if whole else 1,
        )
        self.units.append(new_unit(len(self.units), self.tags.next(side), spec, fighters))
        return self.units[-1]

    def counters(self, craft: CraftForm) -> list[int]:
        return starting.counters(self.design(craft.design), self.options, craft.fighters)

    def place(self, side: int, line: UnitForm) -> None:
        design = self.design(line.design)
        speed = starting.starting_speed(design, line.speed)
        if line.ambush is not None:
            starting.check_ambush(design, bool(line.aboard), line.may_start_phased)
            slots = [self.add(side, line, 0) for _ in range(sum(self.counters(line)) * line.count)]
            for unit in slots:
                unit.place, unit.speed = UNUSED, speed
            self.ambushes.append(Ambush([unit.index for unit in slots], line.ambush))
            return
        for number in line.hexes():
            for fighters in self.counters(line):
                unit = self.add(side, line, fighters)
                unit.q, unit.r = starting_hex(self.map, number)
                unit.facing, unit.speed = DIRECTIONS.index(line.facing), speed
                self.embark(unit, line.aboard)

    def embark(self, ship: Unit, crafts: list[CraftForm]) -> None:
        flights = [(craft, n) for craft in crafts for n in self.counters(craft) * craft.count]
        bays = starting.share_bays(ship, [fighters for _, fighters in flights])
        if len(bays) < len(flights):
            raise ValueError(f"has no room aboard for {quoted(flights[len(bays)][0].design)}")
        for (craft, fighters), bay in zip(flights, bays, strict=True):
            flight = self.add(ship.side, craft, fighters)
            flight.place, flight.carrier, flight.bay = ABOARD, ship.index, bay

    def goal(self, side: int, form: GoalForm) -> Goal:
        owner = form.owner(side)
        secret = {n for ambush in self.ambushes if len(ambush.units) > 1 for n in ambush.units}
        own = [unit for unit in self.units if unit.side == owner]
        names = {u.index: (u.spec.name, u.design.name, u.design.key, u.tag) for u in own}
        ships = {unit.index for unit in own if unit.kind == SHIP}
        if form.what in _OF_BAYS:
            return self.goal_of_bays(side, form, {n: names[n] for n in sorted(ships)})
        if form.what == "safe" and not self.form.sides[side].safe_edge:
            raise ValueError(f"needs {self.form.sides[side].name} to have a `safe_edge`")
        goal = form.on_map(side, names, ships, self.form.turns, self.map)
        if secret.intersection(goal.units):
            raise ValueError("counts fighters in ambush, whose flights are secret; name others")
        return goal

    def goal_of_bays(self, side: int, form: GoalForm, names: Names) -> Goal:
        units = form.units(names, "ship")
        bays = sum(len(self.units[index].bays) for index in units)
        name = names[units[0]][0] if len(units) == 1 else " or ".join(form.of) or "enemy ships"
        if not bays:
            raise ValueError(f"{quoted(name)} has no bays")
        if form.what == "killed_aboard":
            killed = "a fighter" if form.count == 1 else f"{form.count} fighters"
            text = f"{killed} killed aboard {name}"
        elif form.count > bays:
            raise ValueError(f"has count {form.count}, and {bays} is the most that can be met")
        else:
            text = f"{'a bay' if form.count == 1 else f'{form.count} bays'} of {name} closed"
        return Goal(side, form.what, units, form.count, text, form.points)


def _build(form: ScenarioForm, rules: GalacticaRulesForm, source: str) -> GalacticaScenario:
    builder = _UnitBuilder(form, rules)
    each_line(form, "units", builder.place, source)
    setup = BattleSetup(
        map=builder.map,
        turns=form.turns,
        era=form.era,
        options=builder.options,
        values=builder.values,
        squads=[side.death_squads for side in form.sides],
        ambushes=builder.ambushes,
        safe_edges=[EDGES.index(side.safe_edge) if side.safe_edge else NONE for side in form.sides],
        goals=each_line(form, "goals", builder.goal, source),
        defender=form.defender(),
    )
    faults = Faults()  # secret set-ups that no order could satisfy
    for side, squads in enumerate(setup.squads):
        if squads > (raiders := starting.most_squads(builder.units, side)):
            where = place("sides", side, "death_squads")
            faults.append(f"{where}: is {squads}, and the side has {raiders} Raiders")
    for ambush in starting.impossible_ambushes(setup, builder.units):
        faults.append(f"ambush: no hex is {ambush.distance} or more from every enemy ship")
    faults.raise_if_any(source)
    on = [name for name, on in form.options if on]
    sides, briefings = form.side_names(), [side.briefing for side in form.sides]
    return GalacticaScenario(form.game, form.name, sides, setup, builder.units, on, briefings)


MAIN_GAME = HexGame(ScenarioForm, GalacticaRulesForm, galactica_rules, _build)
