"""A ship's condition: in a fleet file, after a battle, and on every path that a fleet takes."""

import json
import re
import tomllib
from types import SimpleNamespace

import pytest
from support import craft_play
from support.cases import first_few
from support.tabletop import FC, PDS, system
from support.thrust_play import random_setup

from firecon.battles.battle import Battle
from firecon.files.errors import InputError
from firecon.files.records import write_record
from firecon.files.scenarios import find_scenario, scenario_from
from firecon.files.survivors import Aftermath, survivors
from firecon.files.thrust.exporting import as_toml, fleet_keys
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import DESTROYED, FLED, HULK

RULES = standard_rules()
MAGAZINE = [system("salvo_launcher"), system("magazine", mass=9)]
SYSTEMS = [system("amt", count=2), PDS, FC, system("hangar", count=2), *MAGAZINE]
DESIGNS = {"Tub": {"mass": 200, "hull": 40, "thrust": 4, "armour": [4, 3], "systems": SYSTEMS}}
DAMAGE = {
    "hull_lost": 9,
    "layers_lost": [2, 1],
    "systems_lost": ["pds", "drive"],
    "systems_spent": ["2"],
    "salvoes_spent": [2],
    "er_salvoes_spent": [1],
    "fighters_lost": [6, 2],
}


def surviving_fleet(setup, side, ships, groups, turn):
    state = SimpleNamespace(true_ships=lambda: ships, groups=groups, turn=turn)
    return Aftermath(setup, state).fleet(side)


def fleet(**damage):
    line = {"design": "Tub", "name": "Dent", "er_salvoes": 1} | damage
    return {"name": "Blue", "designs": DESIGNS, "ships": [line]}


def against_itself(keys):
    return scenario_from({"sides": [{"name": name, "fleet": keys} for name in "AB"]}, "test")


def test_a_fleets_damage_is_on_its_ship_when_the_battle_starts():
    scenario = against_itself(fleet(**DAMAGE)).scenario
    ship = scenario.ships[0]
    assert (ship.hull_lost, ship.armour, ship.fit.thrust) == (9, [2, 2], 2)
    assert ship.fit.status[:4] == [0, 3, 1, 0]  # working, spent, lost, working
    assert ship.salvoes == [1, 0]  # 9 mass held three and an ER salvo
    assert [(g.tag, g.hangar, g.fighters) for g in scenario.groups if g.side == 0] == [
        ("A1a", 5, 4)
    ]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"systems_spent": "pds"}, "PDS is not a one-shot"),
        ({"fighters_lost": 7}, "fighters_lost is 7 for hangar 1, which has 6"),
        ({"salvoes_spent": [0, 1]}, "a figure for magazine 2, of 1"),
        ({"layers_lost": [5]}, "is 5 for layer 1, which has 4"),
        ({"layers_lost": 1, "armour_lost": 1}, "not both"),
    ],
)
def test_damage_that_the_ship_cannot_have_is_refused(damage, words):
    with pytest.raises(InputError, match=rf"ships\[1]: .*{words}"):
        fleet_from(fleet(**damage), "", RULES)


@pytest.mark.parametrize("seed", first_few(3, range(12)))
def test_survivors_start_the_next_battle_as_they_ended_the_last(seed):
    battle = Battle(random_setup(seed), seed, ["random", "random"])
    record, ended = battle.finish(), battle.game.state
    for side in (0, 1):
        left = survivors(record, side)
        lost = [s for s in ended.ships if s.side == side and s.fate in (HULK, DESTROYED)]
        assert len(left.ships) <= sum(s.side == side for s in ended.ships) - len(lost)
        if not left.ships:
            continue
        again = against_itself(tomllib.loads(as_toml([left])[0])).scenario

        def marks(ship):
            out = [ship.fit.status_of(s) for s in ship.sheet.systems if not s.core]
            return ship.name, ship.hull_lost, ship.armour, ship.salvoes, ship.fit.thrust, out

        before = iter(marks(s) for s in ended.ships if s.side == side and s not in lost)
        assert all(marks(ship) in before for ship in again.ships if ship.side == 0)
        alive = sum(g.fighters for g in ended.groups if g.side == side)
        assert sum(g.fighters for g in again.groups if g.side == 0) <= alive


@pytest.mark.parametrize("seed", range(3))
def test_only_the_gunboats_that_are_left_start_the_next_battle(seed):
    setup = craft_play.random_setup(seed)
    groups = [group.copy() for group in setup.scenario.groups]
    first, *others = [group for group in groups if group.side == 0 and group.kind.boats]
    first.place, first.lost_boats = FLYING, [0, 4]
    left = surviving_fleet(setup, 0, setup.scenario.ships, groups, 3)
    assert fleet_keys(left)["ships"][0]["boats_lost"] == [1, 5]
    again = against_itself(tomllib.loads(as_toml([left])[0]))
    boats = [g.kind.boats for g in again.scenario.groups if g.side == 0 and g.kind.boats]
    assert boats == [[first.kind.boats[n] for n in (1, 2, 3, 5)], *(g.kind.boats for g in others)]
    groups = [group.copy() for group in again.scenario.groups]
    next(group for group in groups if group.kind.boats).lost_boats = [0]
    left = surviving_fleet(again, 0, again.scenario.ships, groups, 3)
    assert fleet_keys(left)["ships"][0]["boats_lost"] == [1, 2, 5]


def test_spent_mines_boarding_torpedoes_and_biomass_stay_spent():
    stores = [system("minelayer"), system("mine", count=2), FC]
    stores += [system("boarding_torpedo_magazine", mass=3)]
    design = {"edition": "continuum", "mass": 200, "hull": 40, "thrust": 2, "systems": stores}
    spent = {"systems_spent": ["mine"], "torpedoes_spent": [2]}
    for keys, damage in (
        ({"designs": {"Tub": design}, "ships": [{"design": "Tub"} | spent]}, spent),
        ({"ships": [{"design": "Var'Arr'Sha", "biomass_spent": 5}]}, {"biomass_spent": 5}),
    ):
        setup = against_itself({"name": "Blue"} | keys)
        left = surviving_fleet(setup, 0, setup.scenario.ships, setup.scenario.groups, 1)
        assert left.ships[0].damage.damage_keys() == damage


def test_a_hulk_is_lost_and_its_fighters_fill_another_ships_hangars():
    keys = fleet(fighters_lost=[6, 2])
    keys["ships"] += [{"design": "Tub", "name": n, "fighters": "heavy"} for n in ("Hulk", "Adrift")]
    setup = against_itself(keys)
    ships = [ship.copy() for ship in setup.scenario.ships]
    groups = [group.copy() for group in setup.scenario.groups]
    ships[1].fate, ships[2].fate, ships[2].abandoned = HULK, FLED, True
    groups[1].place = groups[2].place = FLYING
    groups[1].fighters, groups[2].fighters = 3, 5
    (line,) = fleet_keys(surviving_fleet(setup, 0, ships, groups, 3))["ships"]
    # Six of the eight heavy fighters fit in the empty hangar, and none among the standard ones.
    assert (line["name"], line["fighters"]) == ("Dent", ["heavy", "standard"])
    assert line["fighters_lost"] == [0, 2]


def test_damage_goes_through_files_editions_the_library_and_sheets(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = fleet_keys(fleet_from(fleet(**DAMAGE), "", RULES))
    (tmp_path / "l.json").write_text(
        json.dumps(
            {"firecon": "library", "format": 1, "entries": [{"kind": "fleet", "keys": keys}]}
        )
    )
    assert run("library", "restore", "l.json").status == 0
    assert run("check", "Library/Blue/Tub").status == 0  # the design alone has no damage
    assert run("convert", "Library/Blue", "-o", "c.toml", "--edition", "continuum").status == 0
    assert run("convert", "c.toml", "-o", "b.toml", "--edition", "fleet-book").status == 0
    for name in ("c.toml", "b.toml"):
        assert DAMAGE.items() <= tomllib.loads((tmp_path / name).read_text())["ships"][0].items()
        assert run("sheet", name, "-o", "s.svg").status == 0
        words = " ".join(re.sub("<.*?>", " ", (tmp_path / "s.svg").read_text()).split())
        assert "Starting damage: 9 hull boxes; 3 armour boxes" in words
    for name in ("x.json", "x.txt"):
        assert "spent stores of 1 ship are dropped" in run("convert", "b.toml", "-o", name).out
    run("battle", "--fleets", "b.toml", "Library/Blue", "--record", "r.json", "-q")
    sides = json.loads((tmp_path / "r.json").read_text())["setup"]["scenario"]["sides"]
    assert [side["units"][0]["fighters_lost"] for side in sides] == [[6, 2], [6, 2]]


def test_convert_writes_a_sides_survivors(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    far = {
        "turns": 1,
        "table": [500, 500],
        "sides": [{"name": n, "fleet": fleet(hull_lost=4)} for n in "AB"],
    }
    battle = Battle(scenario_from(far, "Far"), 1)
    write_record(tmp_path / "open.json", battle.record())
    write_record(tmp_path / "r.json", battle.finish())
    assert run("convert", "r.json", "--side", " b", "-o", "b.toml").status == 0
    written = tomllib.loads((tmp_path / "b.toml").read_text())
    assert (written["name"], written["ships"][0]["name"]) == ("B", "Dent")
    assert written["ships"][0]["hull_lost"] == 4
    assert "with --side" in run("convert", "r.json", "-o", "b.toml").err
    assert "not a side" in run("convert", "r.json", "--side", "C", "-o", "b.toml").err
    assert "not over" in run("convert", "open.json", "--side", "A", "-o", "b.toml").err


@pytest.mark.parametrize(("name", "seed"), [("death-squad-run", 1), ("armageddon", 1)])
def test_galactica_carries_boxes_fighters_and_squads(name, seed, run, tmp_path):
    battle = Battle(find_scenario(name), seed)
    record, ended = battle.finish(), battle.game.state
    again = Aftermath.of(record).next_setup().scenario

    def marks(units):
        return [
            (u.spec.name, u.boxes, u.bays, u.armour) for u in units if u.kind == 0 and u.place != 5
        ]

    assert marks(again.units) == marks(ended.units)
    assert any(unit.spec.damage for unit in again.units)
    fighters = sum(unit.fighters for unit in again.units) + sum(
        len(a.units) for a in again.setup.ambushes
    )
    assert fighters == sum(unit.fighters for unit in ended.units)
    assert sum(again.setup.squads) == sum(len(secrets.squads) for secrets in ended.secrets)
    assert Battle(Aftermath.of(record).next_setup(), 1).game.score() == [0, 0]
    write_record(tmp_path / "r.json", record)
    run("convert", str(tmp_path / "r.json"), "--side", "colonial", "-o", str(tmp_path / "c.toml"))
    text = (tmp_path / "c.toml").read_text()
    assert "fighters_lost" in text and "raider" not in text and "briefing" not in text
