"""Galactica's ships and flights between battles."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firecon.core.dice import Dice
from firecon.core.game import order_lines
from firecon.files.errors import Faults
from firecon.files.forms import as_lookup, fill, place
from firecon.files.galactica.damage import DamageForm
from firecon.files.galactica.scenario import CraftForm, ScenarioForm, UnitBuilder, UnitForm
from firecon.files.galactica.starting_orders import named_in
from firecon.files.galactica.values import GalacticaRulesForm
from firecon.files.rosters import Counted, RosterUnit
from firecon.files.setup import Setup
from firecon.files.words import plural
from firecon.galactica import starting_units as starting
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.designs import BAY_HULL, FLIGHT, SHIP
from firecon.galactica.scenario import GalacticaScenario
from firecon.galactica.scoring import crippled
from firecon.galactica.starting_damage import week_of_repairs, week_of_replacements
from firecon.galactica.state import State
from firecon.galactica.survivors import damage_of, share_fighters, squads_left
from firecon.galactica.unit import DESTROYED, less

_OWN = {"design", "fighters", "fighters_lost", "qse", "dark_centurions", "damage"}
_PLACING = {"facing", "speed", "may_start_phased", "ambush", "top_speeds", "launches_from"}
_CORNER = [101]  # for a side that has only ambushers
_Line = dict[str, Any]


class GalacticaForces:
    """A unit's keys are those of its line, less where it starts and its orders."""

    def __init__(self, setup: Setup, folder: Path | None = None) -> None:
        assert isinstance(setup.scenario, GalacticaScenario)
        self._scenario = setup.scenario
        self._form = fill(ScenarioForm, setup.document["scenario"], "")
        rules = fill(GalacticaRulesForm, setup.document["rules"], "")
        self._design = UnitBuilder(self._form, rules).design

    def _unit(self, name: str, craft: CraftForm) -> RosterUnit:
        design = self._design(craft.design)
        keys = craft.model_dump(mode="json", include=_OWN, exclude_defaults=True)
        full = (craft.fighters or FULL_FLIGHT) * (design.kind == FLIGHT)
        boxes = craft.damage.within(design).build(design).total() if craft.damage else 0
        words = [f"{plural(boxes, 'box', 'boxes')} lost"] * bool(boxes)
        words += [f"{craft.fighters_lost} of {full} fighters lost"] * bool(craft.fighters_lost)
        return RosterUnit(
            name=name,
            designs=[design.name, design.key],
            keys=keys,
            fighters=full - craft.fighters_lost,
            damage=", ".join(words),
            lost=0 < full == craft.fighters_lost,
        )

    def _with(self, unit: RosterUnit, **changes: Any) -> RosterUnit:
        return self._unit(unit.name, CraftForm(**unit.keys | changes))

    def _each(self, side: int) -> list[tuple[UnitForm, int, CraftForm, str]]:
        """For each unit: its line, its or its ship's number in that line, its keys, its name."""
        found: list[tuple[UnitForm, int, CraftForm, str]] = []
        for line in self._form.sides[side].units:
            for nth in range(line.count):
                crafts = [(line, nth), *((c, n) for c in line.aboard for n in range(c.count))]
                for craft, n in crafts:
                    name = craft.name_of(n, self._design(craft.design).name)
                    found.append((line, nth, craft, name))
        return found

    def listed(self, side: int) -> list[RosterUnit]:
        return [self._unit(name, craft) for _, _, craft, name in self._each(side)]

    def counted(self, side: int) -> list[Counted]:
        ambushes = self._scenario.setup.ambushes
        return [
            Counted(
                tag=unit.tag,
                names=[unit.spec.name, unit.design.name, unit.design.key],
                is_ship=unit.kind == SHIP,
                secret=any(unit.index in a.units and len(a.units) > 1 for a in ambushes),
                crippled=unit.kind != FLIGHT and crippled(unit),
                bays=len(unit.bays),
                bays_closed=sum(bay[BAY_HULL] == 0 for bay in unit.bays),
            )
            for unit in self._scenario.units
            if unit.side == side
        ]

    def left(self, side: int, state: State) -> list[RosterUnit]:
        listed, flights = self.listed(side), []
        if not state.board.is_set_up():
            return listed
        for unit in (unit for unit in listed if unit.fighters):
            craft = CraftForm(**unit.keys)
            design = self._design(craft.design)
            qse, full = craft.qse or design.qse, craft.fighters or FULL_FLIGHT
            flights.append((unit.name, design.key, qse, craft.dark_centurions, full))
        fighters = zip(flights, share_fighters(state.units, side, flights), strict=True)
        ships = (unit for unit in state.units if unit.side == side and unit.kind != FLIGHT)
        after = []
        for unit in listed:
            if unit.fighters:
                flight, count = next(fighters)
                after.append(self._with(unit, fighters_lost=flight[-1] - count))
            elif (ship := next(ships)).place == DESTROYED:
                after.append(unit.model_copy(update={"lost": True}))
            else:
                after.append(self._with(unit, damage=DamageForm.of(damage_of(ship))))
        return after

    def squads(self, side: int, state: State) -> int:
        return squads_left(state, side)

    def _line(self, unit: RosterUnit, orders: str) -> _Line:
        craft = CraftForm(**unit.keys)
        line = unit.keys | {"name": unit.name, "orders": orders}
        if craft.damage:  # the era may have changed its design
            damage = craft.damage.within(self._design(craft.design))
            line["damage"] = damage.model_dump(exclude_defaults=True)
        return line

    def _has_room(self, ship: _Line, flight: _Line) -> bool:
        design = self._design(ship["design"])
        if not design.bays:
            return False
        lost = DamageForm(**ship.get("damage", {})).build(design).bays
        room = [less(bay, lost[n]) for n, bay in enumerate(design.bays)]
        counters = [
            fighters
            for craft in (CraftForm(**line) for line in [*ship["aboard"], flight])
            for fighters in starting.counters(
                self._design(craft.design),
                self._scenario.setup.options,
                craft.fighters,
                craft.fighters_lost,
            )
        ]
        return len(starting.share_bays(room, counters)) == len(counters)

    def _place(self, line: _Line, where: UnitForm, nth: int) -> _Line:
        design = self._design(line["design"])
        keys = line | where.model_dump(include=_PLACING | {"arrives"}) | {"aboard": []}
        keys["at"] = where.hexes()[nth : nth + 1]
        keys["speed"] = where.speed and min(where.speed, design.top_speed)
        keys["may_start_phased"] &= bool(line.get("qse") or design.qse)
        return keys

    def _side(
        self, side: int, named: Sequence[RosterUnit | None], others: Sequence[RosterUnit]
    ) -> list[_Line]:
        lines: list[_Line] = []
        unplaced: list[tuple[_Line, _Line | None]] = []  # each with the ship that it should be in
        carrier = None
        for (where, nth, craft, _), unit in zip(self._each(side), named, strict=True):
            line = self._line(unit, craft.orders) if unit else None
            if craft is where:
                carrier = line and self._place(line, where, nth)
                lines += [carrier] if carrier else []
            elif line:
                unplaced.append((line, carrier))
        for unit in sorted(others, key=lambda unit: unit.fighters > 0):
            unplaced.append((self._line(unit, "launch and rearm" * bool(unit.fighters)), None))
        return self._find_places(side, lines, unplaced)

    def _find_places(
        self, side: int, lines: list[_Line], unplaced: list[tuple[_Line, _Line | None]]
    ) -> list[_Line]:
        """A flight goes aboard if there is room. The rest start with the side's first unit."""
        first = min(self._form.sides[side].units, key=lambda line: (not line.at, line.arrives))
        start = {"at": first.at[:1] or _CORNER, "facing": first.facing, "arrives": first.arrives}
        for line, own in sorted(unplaced, key=lambda pair: pair[1] is None):
            flies = self._design(line["design"]).kind == FLIGHT
            ships = ([own] if own else []) + lines if flies else []
            if ship := next((ship for ship in ships if self._has_room(ship, line)), None):
                ship["aboard"].append(line)
            else:
                lines.append(line | start | {"aboard": []})
        return lines

    def _orders(self, text: str, names: list[str]) -> str:
        """Replace tags, which have changed, by names. Drop orders about a unit that is gone."""
        tags = {unit.tag.lower(): unit.spec.name for unit in self._scenario.units}
        kept = []
        for line in order_lines(text):
            before, name, after = named_in(line)
            name = tags.get(name, name)
            if not name or names.count(as_lookup(name)) == 1:
                kept.append(before + name + after)
        return "; ".join(kept)

    def field(
        self,
        keys: dict[str, Any],
        named: Sequence[Sequence[RosterUnit | None]],
        others: Sequence[Sequence[RosterUnit]],
    ) -> None:
        options, names, every = self._scenario.setup.options, [], []
        for number, side in enumerate(keys["sides"]):
            side["units"] = self._side(number, named[number], others[number])
            lines = [line for ship in side["units"] for line in (ship, *ship["aboard"])]
            raiders = 0
            for line in lines:
                design = self._design(line["design"])
                lost = line.get("fighters_lost", 0)
                counters = starting.counters(design, options, line.get("fighters"), lost)
                in_ambush = line.get("ambush") is not None
                names += [as_lookup(line["name"])] * (sum(counters) if in_ambush else len(counters))
                raiders += sum(counters) * (design.death_squads and not in_ambush)
            side["death_squads"] = min(side["death_squads"], raiders)
            every += lines
        for line in every:
            line["orders"] = self._orders(line["orders"], names)

    def read(self, lines: list[dict[str, Any]]) -> list[RosterUnit]:
        units, faults = [], Faults()
        for number, line in enumerate(lines):
            with faults.of(place(number)):
                craft = fill(CraftForm, line, "")
                design = self._design(craft.design)
                units += [
                    self._unit(craft.name_of(n, design.name), craft) for n in range(craft.count)
                ]
        faults.raise_if_any()
        return units

    def refitted(self, unit: RosterUnit, model: RosterUnit) -> RosterUnit:
        if bool(unit.fighters) != bool(model.fighters):
            raise ValueError(f"cannot make {unit.name} a {model.designs[0]}")
        return self._with(unit, design=model.keys["design"])

    def week(self, unit: RosterUnit, dice: Dice) -> tuple[RosterUnit, str]:
        craft = CraftForm(**unit.keys)
        if craft.damage:
            design = self._design(craft.design)
            before = craft.damage.within(design).build(design)
            damage, (first, second) = week_of_repairs(before, dice)
            mended = plural(before.total() - damage.total(), "box", "boxes")
            words = f"rolls {first} and {second}, and repairs {mended}"
            return self._with(unit, damage=DamageForm.of(damage)), f"{words} (GAL-CAMP-2)"
        lost = week_of_replacements(craft.fighters_lost)
        words = f"gains {plural(craft.fighters_lost - lost, 'fighter')} (GAL-CAMP-2)"
        return self._with(unit, fighters_lost=lost), words * (lost < craft.fighters_lost)
