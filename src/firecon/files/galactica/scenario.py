"""Building the main Galactica game, or the duel, from a scenario's keys."""

from firecon.files.errors import InputError, quoted
from firecon.files.forms import place
from firecon.files.galactica.scenario_forms import CraftForm, GoalForm, ScenarioForm, UnitForm
from firecon.files.galactica.shared_scenario import (
    HexGame,
    Tags,
    design_key,
    each_line,
    enemies_called,
    starting_hex,
)
from firecon.files.galactica.values import GalacticaRulesForm, galactica_rules
from firecon.galactica.board import Board
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.deployment import clear_of_the_enemy
from firecon.galactica.designs import BAY_FIGHTER, FLIGHT, SHIP, Design
from firecon.galactica.hexes import DIRECTIONS, EDGES, HexMap, axial
from firecon.galactica.scenario import DUEL, GalacticaScenario
from firecon.galactica.setup import NONE, Ambush, BattleSetup, Goal, Options
from firecon.galactica.unit import ABOARD, UNUSED, Unit, UnitSpec, new_unit

_GOAL_WORDS = {
    "destroyed": "{ships} destroyed",
    "crippled": "{ships} crippled",
    "lost": "{ships} destroyed or driven off the map",
    "not_safe": "{ships} not safe at the end",
    "bays_closed": "{bays} of {name} closed",
    "killed_aboard": "{count} fighters killed aboard {name}",
}


class _UnitBuilder:
    """Turns the lines of a scenario into units. A fault in one is a ValueError."""

    def __init__(self, form: ScenarioForm, rules: GalacticaRulesForm) -> None:
        self.form = form
        self.values = rules.values.build()
        self.map = HexMap(*form.map)
        self.tags = Tags(form)
        self.units: list[Unit] = []
        self.ambushes: list[Ambush] = []
        self.designs: dict[str, Design]
        if form.game == DUEL:
            self.designs = {key: craft.build(key) for key, craft in rules.duellists.items()}
            # GAL-FSD-2
            for alias in ("azure", "starhound", "azure viper", "starhound viper"):
                self.designs.setdefault(alias, self.designs["viper"])
        else:
            classic = form.era == "classic"
            self.designs = {key: craft.build(key) for key, craft in rules.fighters.items()}
            self.designs |= {key: ship.build(key, classic) for key, ship in rules.ships.items()}

    def design(self, name: str) -> Design:
        return self.designs[design_key(name, {key: d.name for key, d in self.designs.items()})]

    def add(self, side: int, craft: CraftForm, fighters: int) -> Unit:
        design = self.design(craft.design)
        whole = craft if isinstance(craft, UnitForm) else None
        qse = craft.qse or design.qse
        phased = whole is not None and (whole.may_start_phased or whole.ambush is not None)
        if design.kind == SHIP and (qse or craft.dark_centurions):
            raise ValueError("only fighters take `qse` or `dark_centurions`")
        if phased and not qse:
            raise ValueError("needs a QSE to start phased")
        values = self.values
        freed = design.handicapped and craft.dark_centurions  # GAL-FTR-4
        hampered = design.handicapped and not freed and self.form.options.cylon_handicap
        spec = UnitSpec(
            number=len(self.units),
            side=side,
            name=craft.name or design.name,
            design=design,
            points=design.points + qse * values.qse_points + freed * values.dark_centurion_points,
            qse=qse,
            may_start_phased=whole is not None and whole.may_start_phased,
            dark_centurions=craft.dark_centurions,
            handicap=values.handicap if hampered else 0,
            top_speeds=whole.top_speeds if whole else [],
            launches_from=whole.launches_from if whole else 1,
        )
        self.units.append(new_unit(len(self.units), self.tags.next(side), spec, fighters))
        return self.units[-1]

    def counters(self, craft: CraftForm) -> list[int]:
        """The fighters in each counter that one of `count` makes (GAL-FTR-6)."""
        if self.design(craft.design).kind != FLIGHT:
            if craft.fighters:
                raise ValueError("only a flight takes `fighters`")
            return [0]
        fighters = craft.fighters or FULL_FLIGHT
        return [1] * fighters if self.form.options.small_scale else [fighters]

    def place(self, side: int, line: UnitForm) -> None:
        design = self.design(line.design)
        speed = (
            min(design.top_speed, 6 if design.kind == SHIP else 16)
            if line.speed is None
            else line.speed
        )
        if speed > design.top_speed:
            raise ValueError(f"has speed {speed}, and its top speed is {design.top_speed}")
        if line.ambush is not None:
            if design.kind != FLIGHT or line.aboard or line.may_start_phased:
                raise ValueError("only a flight can wait in ambush")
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
        """Share the flights evenly among the bays."""
        room = [bay[BAY_FIGHTER] for bay in ship.bays]
        for craft in crafts:
            for fighters in self.counters(craft) * craft.count:
                if not 0 < fighters <= max(room, default=0):
                    raise ValueError(f"has no room aboard for {quoted(craft.design)}")
                flight = self.add(ship.side, craft, fighters)
                flight.place, flight.carrier, flight.bay = ABOARD, ship.index, room.index(max(room))
                room[flight.bay] -= fighters

    def goal(self, side: int, form: GoalForm) -> Goal:
        names = {
            ship.index: (ship.spec.name, ship.design.name, ship.design.key)
            for ship in self.units
            if ship.side != side and ship.kind == SHIP
        }
        ships = [self.units[index] for index in enemies_called(form.of, names, "ship")]
        bays = sum(len(ship.bays) for ship in ships)
        if form.what in ("bays_closed", "killed_aboard") and not bays:
            raise ValueError(f"{quoted(form.of)} has no bays")
        most = {"bays_closed": bays, "killed_aboard": form.count}.get(form.what, len(ships))
        if form.count > most:
            raise ValueError(f"has count {form.count}, and {most} is the most that can be met")
        name = ships[0].spec.name if len(ships) == 1 else ships[0].design.name
        some = name if len(ships) == 1 else f"{form.count} of the {len(ships)} {name} ships"
        closed = "a bay" if form.count == 1 else f"{form.count} bays"
        text = _GOAL_WORDS[form.what].format(ships=some, bays=closed, count=form.count, name=name)
        return Goal(side, form.what, [ship.index for ship in ships], form.count, text)


def _impossible(setup: BattleSetup, units: list[Unit]) -> list[str]:
    """Secret set-ups that no order could satisfy."""
    faults = []
    for side, squads in enumerate(setup.squads):
        raiders = sum(u.fighters for u in units if u.side == side and u.design.death_squads)
        if squads > raiders:
            where = place("sides", side, "death_squads")
            faults.append(f"{where}: is {squads}, and the side has {raiders} Raiders")
    board = Board(setup, units, 0, 0)
    rows = range(1, setup.map.rows + 1)
    hexes = [axial(c * 100 + row) for c in range(1, setup.map.columns + 1) for row in rows]
    by_distance = sorted(setup.ambushes, key=lambda ambush: ambush.distance)
    farthest = {units[ambush.units[0]].side: ambush for ambush in by_distance}
    for ambush in farthest.values():
        if not any(clear_of_the_enemy(board, ambush, q, r) for q, r in hexes):
            faults.append(f"ambush: no hex is {ambush.distance} or more from every enemy ship")
    return faults


def _build(form: ScenarioForm, rules: GalacticaRulesForm, source: str) -> GalacticaScenario:
    builder = _UnitBuilder(form, rules)
    each_line(form, "units", builder.place, source)
    setup = BattleSetup(
        map=builder.map,
        turns=form.turns,
        era=form.era,
        options=Options(**dict(form.options)),
        values=builder.values,
        squads=[side.death_squads for side in form.sides],
        ambushes=builder.ambushes,
        safe_edges=[EDGES.index(side.safe_edge) if side.safe_edge else NONE for side in form.sides],
        goals=each_line(form, "goals", builder.goal, source),
        defender=form.defender(),
    )
    if faults := _impossible(setup, builder.units):
        raise InputError(source, *faults)
    on = [name for name, on in form.options if on]
    return GalacticaScenario(form.game, form.name, form.side_names(), setup, builder.units, on)


MAIN_GAME = HexGame(ScenarioForm, GalacticaRulesForm, galactica_rules, _build)
