"""Full Thrust ships between battles."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from firecon.core.dice import Dice
from firecon.files.rosters import Counted, RosterUnit
from firecon.files.setup import Setup
from firecon.files.thrust.exporting import fleet_keys
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.files.thrust.survivors import starting_fleets, surviving_ships
from firecon.files.words import plural
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.sheet import Sheet, System
from firecon.thrust.model.fit import undamaged
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.naval_base import REPAIRED_ON, Week, week_at_base
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.scoring import is_crippled
from firecon.thrust.secrets.cloaks import can_vanish

_PLACING = ("course", "velocity", "arrives", "by", "base", "radius", "cloaked")


def _torpedoes(count: int) -> str:
    return plural(count, "boarding torpedo", "boarding torpedoes")


def damage_in_brief(ship: FleetShip, rules: Rules) -> str:
    condition, hull = ship.condition(rules), ship.design.build().hull
    parts = {
        f"{condition.hull_lost} of {hull} hull lost": condition.hull_lost,
        f"{(boxes := sum(condition.armour_lost))} armour lost": boxes,
        f"{plural(out := len({*condition.lost, *condition.wrecked}), 'system')} out": out,
        f"{plural(spent := len(condition.spent), 'one-shot')} spent": spent,
        f"{plural(fired := sum(condition.salvoes_spent), 'salvo', 'salvoes')} spent": fired,
        f"{plural(fighters := sum(condition.fighters_lost), 'fighter')} lost": fighters,
        f"{plural(boats := len(condition.boats_lost), 'gunboat')} lost": boats,
        f"{_torpedoes(torpedoes := sum(condition.torpedoes_spent))} spent": torpedoes,
        f"{condition.biomass_spent} biomass spent": condition.biomass_spent,
    }
    return ", ".join(words for words, count in parts.items() if count)


def _week_in_words(week: Week, systems: list[System]) -> str:
    boxes = [f"{n} {what}" for what, n in (("hull", week.hull), ("armour", week.armour)) if n]
    parts = [f"rolls {week.die} and regains {' and '.join(boxes)}"] if week.die else []
    for index, die in week.rolls:
        outcome = "repaired" if die >= REPAIRED_ON else "still out"
        parts.append(f"{systems[index].name} {outcome} on a {die}")
    stores = [plural(week.one_shots, "one-shot")] * bool(week.one_shots)
    stores += [plural(week.salvoes, "salvo", "salvoes")] * bool(week.salvoes)
    stores += [plural(week.fighters, "fighter")] * bool(week.fighters)
    stores += [plural(week.boats, "gunboat")] * bool(week.boats)
    stores += [_torpedoes(week.torpedoes)] * bool(week.torpedoes)
    rules = ["FT-CAMP-2"] * bool(parts) + ["FT-CAMP-3"] * bool(stores)
    parts += [f"takes on {', '.join(stores)}"] * bool(stores)
    return f"{'; '.join(parts)} ({', '.join(rules)})" if parts else ""


class ThrustForces:
    """A unit's keys are those of a fleet of one."""

    def __init__(self, setup: Setup, folder: Path | None = None) -> None:
        assert isinstance(setup.scenario, ThrustScenario)
        self._setup, self._scenario, self._folder = setup, setup.scenario, folder
        self._rules = setup.scenario.rules

    def _unit(self, ship: FleetShip, stays: bool = False) -> RosterUnit:
        design = ship.design.build()
        return RosterUnit(
            name=ship.name,
            designs=[design.name, design.full_name()],
            keys=fleet_keys(Fleet(ship.name, [ship])),
            damage=damage_in_brief(ship, self._rules),
            stays=stays,
        )

    def _ship(self, unit: RosterUnit) -> FleetShip:
        return fleet_from(unit.keys, unit.name, self._rules).ships[0]

    @cached_property
    def _fleets(self) -> list[Fleet]:
        return starting_fleets(self._setup)

    @cached_property
    def _listed(self) -> list[list[RosterUnit]]:
        bases = iter(ship.base for ship in self._scenario.ships)
        return [[self._unit(ship, next(bases)) for ship in fleet.ships] for fleet in self._fleets]

    def listed(self, side: int) -> list[RosterUnit]:
        return self._listed[side]

    def counted(self, side: int) -> list[Counted]:
        return [
            Counted(
                tag=ship.tag,
                names=[ship.name, ship.sheet.design.name, ship.sheet.design.full_name()],
                crippled=is_crippled(ship),
            )
            for ship in self._scenario.ships
            if ship.side == side
        ]

    def left(self, side: int, state: State) -> list[RosterUnit]:
        ships = surviving_ships(
            self._fleets[side], self._rules, side, state.true_ships(), state.groups, state.turn
        )
        return [
            self._unit(ship, unit.stays) if ship else unit.model_copy(update={"lost": True})
            for unit, ship in zip(self.listed(side), ships, strict=True)
        ]

    def squads(self, side: int, state: State) -> int:
        return 0

    def _places(self, side: int, lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """For each ship, since a line's `at` is only its first ship's."""
        each = [line for line in lines for _ in range(line["count"] or len(line["names"]) or 1)]
        ships = [ship for ship in self._scenario.ships if ship.side == side]
        return [
            {key: line[key] for key in _PLACING if key in line}
            | {"at": line["at"] and [ship.x, ship.y]}
            for line, ship in zip(each, ships, strict=True)
        ]

    def _can_vanish(self, unit: RosterUnit) -> bool:
        """An earlier battle or a refit may have cost it its cloak."""
        listed = self._ship(unit)
        fit = undamaged(Sheet(listed.design.build(), self._rules))
        ship = Ship(0, 0, "", unit.name, fit, list(fit.sheet.design.armour))
        listed.condition(self._rules).mark(ship)
        return can_vanish(ship)

    def field(
        self,
        keys: dict[str, Any],
        named: Sequence[Sequence[RosterUnit | None]],
        others: Sequence[Sequence[RosterUnit]],
    ) -> None:
        designs: list[dict[str, Any]] = []
        for number, side in enumerate(keys["sides"]):
            placed = list(zip(named[number], self._places(number, side["units"]), strict=True))
            side["units"] = []
            for unit, place in placed + [(unit, {}) for unit in others[number]]:
                if unit is not None:
                    (design,) = unit.keys["designs"].values()
                    designs += [design] * (design not in designs)
                    line = {"design": f"design {designs.index(design) + 1}", "name": unit.name}
                    if "cloaked" in place and not self._can_vanish(unit):
                        del place["cloaked"]
                    side["units"].append(unit.keys["ships"][0] | line | place)
        keys["designs"] = {f"design {n}": design for n, design in enumerate(designs, 1)}

    def read(self, lines: list[dict[str, Any]]) -> list[RosterUnit]:
        keys = {"name": "Reinforcements", "ships": lines}
        return list(map(self._unit, fleet_from(keys, "", self._rules, self._folder).ships))

    def refitted(self, unit: RosterUnit, model: RosterUnit) -> RosterUnit:
        old, new = self._ship(unit), self._ship(model)
        return self._unit(old.rebuilt(new.design, new.loadout, self._rules), unit.stays)

    def week(self, unit: RosterUnit, dice: Dice) -> tuple[RosterUnit, str]:
        ship = self._ship(unit)
        systems = ship.fresh(self._rules).systems
        week = week_at_base(ship.condition(self._rules), systems, dice)
        after = self._unit(ship.in_condition(week.condition, self._rules), unit.stays)
        return after, _week_in_words(week, systems)
