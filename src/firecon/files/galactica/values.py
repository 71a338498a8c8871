"""The TOML that Galactica's house values are written in."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from firecon.files.disk import DATA, read_toml
from firecon.files.errors import InputError, suggestion
from firecon.files.forms import FileForm, Form, Name, Real, Whole, as_lookup, fill, one_of
from firecon.files.house_rules import GALACTICA, HouseRules, merged
from firecon.galactica import charts, designs
from firecon.galactica.designs import Design, Gun, Values
from firecon.galactica.hexes import ARCS

HOUSE = "Firecon house values"


def _in_halves(cost: float) -> float:
    if cost * 2 != int(cost * 2):
        raise ValueError("should be a whole or a half number")
    return cost


Small = Annotated[Whole, Field(ge=0, le=200)]
Some = Annotated[Whole, Field(ge=1, le=200)]
Points = Annotated[Whole, Field(ge=0, le=100_000)]
Speed = Annotated[Whole, Field(ge=0, le=charts.TOP_SPEED)]
Modifier = Annotated[Whole, Field(ge=-9, le=9)]
Arc = Annotated[str, BeforeValidator(str), one_of(*ARCS)]
Phaser = Annotated[str, one_of("ph-1", "ph-2", "ph-3")]


def _damages(row: object) -> object:
    """A row may be pasted as text, and a dash is no damage."""
    cells = re.findall(r"[^\s,;|]+", row) if isinstance(row, str) else row
    if not isinstance(cells, list):
        return cells
    if len(cells) != charts.FULL_FLIGHT:
        raise ValueError(f"has {len(cells)} numbers, and needs one for each of 1 to 8 fighters")
    return [0 if cell in ("-", "\u2013", "\u2014") else cell for cell in cells]


def _unbroken(table: dict[int, list[int]]) -> dict[int, list[int]]:
    for roll in range(min(table), max(table)):
        if roll not in table:
            raise ValueError(f"has no row for a roll of {roll}")
    return dict(sorted(table.items()))


def _by_roll(table: object) -> object:
    """Rows with no rolls count from 0. Six are refused, since they may mean 1 to 6."""
    if not isinstance(table, list):
        return table
    if len(table) == 6:
        raise ValueError("needs its roll before each row, as in 1 = [3, 5, 7, 9, 10, 12, 14, 16]")
    return {str(roll): row for roll, row in enumerate(table)}


FlightTable = Annotated[
    dict[Annotated[Whole, Field(ge=0, le=29)], Annotated[list[Small], BeforeValidator(_damages)]],
    Field(min_length=1),
    BeforeValidator(_by_roll),
    AfterValidator(_unbroken),
]


class Entry(Form):
    origin: Name = HOUSE


class ValuesForm(Entry):
    flight_table: FlightTable
    handicap: Modifier
    turbo_speed: Speed
    ammunition: Some = 2
    qse_points: Points
    squad_points: Points
    dark_centurion_points: Points

    def build(self) -> Values:
        table = self.flight_table
        rows = [table[max(roll, min(table))] for roll in range(max(table) + 1)]
        return Values(**dict(self) | {"flight_table": rows})


class FighterEntry(Entry):
    name: Name
    points: Points
    turbos: Small = 0
    qse: bool = False
    handicapped: bool = False

    def shared(self, key: str, *own: str) -> dict[str, Any]:
        """The keys that a `Design` takes as they are."""
        keys = {field: value for field, value in self if field not in own}
        return {**keys, "key": key, "turn_modes": charts.turn_modes("fighter")}


class FighterForm(FighterEntry):
    speed: Speed
    dogfight: Small
    damage_points: Some
    gun_modifier: Modifier = 0
    death_squads: bool = False

    def build(self, key: str) -> Design:
        return Design(
            **self.shared(key, "speed"),
            kind=designs.FLIGHT,
            top_speed=self.speed,
            guns=designs.flight_guns(),
        )


class DuellistForm(FighterEntry):
    engine: Small
    hull: Some
    shield: Small = 0
    guns: Phaser
    arc: Arc = "ahead"

    def build(self, key: str) -> Design:
        boxes = [0] * len(charts.BOXES)
        boxes[charts.C_ENGINE], boxes[charts.F_HULL] = self.engine, self.hull
        return Design(
            **self.shared(key, "engine", "hull", "shield", "guns", "arc"),
            kind=designs.DUELLIST,
            top_speed=charts.TOP_SPEED,
            guns=designs.duellist_guns(charts.CHARTS[self.guns], self.arc),
            boxes=boxes,
            shields=[self.shield],
        )


class GunForm(Form):
    kind: Annotated[str, one_of(*charts.CHARTS)]
    arc: Arc = "360"
    count: Annotated[Whole, Field(ge=1, le=20)] = 1

    def build(self, bay: int) -> list[Gun]:
        chart = charts.CHARTS[self.kind]
        kind = designs.PULSAR if self.kind == "pulsar" else designs.PHASER
        return [Gun(chart.name, kind, chart, ARCS[self.arc], self.arc, bay)] * self.count


class BayForm(Form):
    count: Annotated[Whole, Field(ge=1, le=8)] = 1
    fighter: Some
    shuttle: Small = 0
    cargo: Small = 0
    hull: Some
    guns: list[GunForm] = Field(default=[], max_length=10)


class ShipForm(Entry):
    name: Name
    points: Points
    civilian: bool = False
    size: Annotated[Whole, Field(ge=2, le=4)]
    turn_class: Annotated[str, one_of("D", "E", "F")]
    move_cost: Annotated[Real, Field(gt=0, le=20), AfterValidator(_in_halves)]
    top_speed: Speed
    shields: list[Small] = Field(min_length=6, max_length=6)
    armour: Small = 0
    boxes: dict[Annotated[str, one_of(*charts.BOXES)], Small]
    guns: list[GunForm] = Field(default=[], max_length=20)
    bays: list[BayForm] = Field(default=[], max_length=8)

    spellings: ClassVar[Mapping[str, str]] = {"armor": "armour"}

    @model_validator(mode="after")
    def _within_the_limit(self) -> "ShipForm":
        if len(self.build("").guns) > 500:
            raise ValueError("has more than the limit of 500 weapons")
        return self

    def build(self, key: str) -> Design:
        bays = [bay for bay in self.bays for _ in range(bay.count)]
        guns = [gun for form in self.guns for gun in form.build(designs.MAIN_HULL)]
        for number, bay in enumerate(bays):
            guns += [gun for form in bay.guns for gun in form.build(number)]
        return Design(
            key=key,
            name=self.name,
            origin=self.origin,
            kind=designs.SHIP,
            points=self.points,
            top_speed=self.top_speed,
            turn_modes=charts.turn_modes(self.turn_class),
            guns=guns,
            boxes=[self.boxes.get(box, 0) for box in charts.BOXES],
            shields=self.shields,
            armour=self.armour,
            bays=[[bay.fighter, bay.shuttle, bay.cargo, bay.hull] for bay in bays],
            size=self.size,
            move_cost=int(self.move_cost * 2),
            civilian=self.civilian,
        )


class GalacticaRulesForm(FileForm):
    file_kind = "rules"
    name: Name
    values: ValuesForm
    fighters: dict[str, FighterForm]
    duellists: dict[str, DuellistForm]
    ships: dict[str, ShipForm]

    def designs(self, era: str = "armageddon") -> dict[str, Design]:
        fighters = {key: craft.build(key) for key, craft in self.fighters.items()}
        return fighters | {key: ship.build(key).in_era(era) for key, ship in self.ships.items()}

    def duel_designs(self) -> dict[str, Design]:
        return {key: craft.build(key) for key, craft in self.duellists.items()}


_DESIGN_TABLES = ("fighters", "duellists", "ships")


@functools.cache
def house_values(game: str) -> dict[str, Any]:
    return read_toml(DATA / "rules" / f"{game}.toml")


def _design_keys(rules: HouseRules, table: str, known: Mapping[str, Any]) -> dict[str, Any]:
    """A file's designs by key. The file may give an existing design by its name instead."""
    keys = {as_lookup(design.name): key for key, design in known.items()}
    entries: dict[str, Any] = {}
    for written, entry in rules.data[table].items():
        key = written if written in known else keys.get(as_lookup(written), written)
        if key in entries:
            raise InputError(rules.source, f"{table}.{key}: is given twice")
        if key not in known and isinstance(entry, dict) and "name" not in entry:
            cause = f"is a new design, which needs a `name`{suggestion(key, known)}"
            raise InputError(rules.source, f"{table}.{key}: {cause}")
        entries[key] = entry
    return entries


def _credited(rules: HouseRules, beneath: GalacticaRulesForm) -> dict[str, Any]:
    """The file's data, with its name as the origin of each design or table that it touches."""

    def credit(entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        # Respelled before the merge, or `armor` would clash with the `armour` beneath it.
        spellings = {a: b for a, b in ShipForm.spellings.items() if b not in entry}
        return {"origin": rules.name()} | {spellings.get(k, k): v for k, v in entry.items()}

    data = dict(rules.data)
    data.pop("quick", None)  # the quick game's values may share the file
    for key in data.keys() & ValuesForm.model_fields.keys():
        raise InputError(rules.source, f"{key}: belongs under [values]")
    if isinstance(data.get("values"), dict) and "flight_table" in data["values"]:
        data["values"] = credit(data["values"])
    for table in _DESIGN_TABLES:
        if isinstance(data.get(table), dict):
            entries = _design_keys(rules, table, getattr(beneath, table))
            data[table] = {key: credit(entry) for key, entry in entries.items()}
    return data


def galactica_rules(house_rules: Sequence[HouseRules] = ()) -> GalacticaRulesForm:
    data = house_values("galactica")
    form = fill(GalacticaRulesForm, data, HOUSE)
    for rules in house_rules:
        rules.require_game(GALACTICA)
        changes = _credited(rules, form)
        if isinstance(changes.get("values"), dict) and "flight_table" in changes["values"]:
            # A new table keeps none of the old one's rows.
            data = merged(data, {"values": {"flight_table": None}})
        data = merged(data, changes)
        form = fill(GalacticaRulesForm, data, rules.source)
    return form
