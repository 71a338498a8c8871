"""Continuum's fighters, gunboats and magazines, priced from the rules' own tables."""

import pytest
from support.tabletop import system

from firecon.files.errors import InputError
from firecon.files.thrust.craft_names import fighters_named
from firecon.files.thrust.exporting import fleet_keys
from firecon.files.thrust.fleet_reading import fleets_in
from firecon.files.thrust.rules import load_rules, standard_rules
from firecon.thrust.design.choices import fighter_choices, fighter_type_choices, mod_choices
from firecon.thrust.design.loadout import boarding_torpedoes
from firecon.thrust.design.sheet import lay_out

RULES = standard_rules()
HANGAR = system("hangar")
RACK = system("gunboat_rack")


def design(*systems, edition="continuum", **loadout):
    keys = {"name": "Nest", "edition": edition, "mass": 100, "thrust": 2, "hull": 30, "ftl": True}
    return keys | {"systems": list(systems), "loadout": loadout}


def loaded(*systems, **keys):
    return fleets_in(design(*systems, **keys), "test", RULES, None)[0].ships[0]


def bill(*systems, **keys):
    ship = loaded(*systems, **keys)
    return ship.loadout.bill(ship.design.build(), RULES)


def group(written, **keys):
    ship = loaded(HANGAR, fighters=written, **keys)
    return ship.loadout.groups(ship.design.build(), RULES)[0]


def test_con_cpv_1_a_carrier_with_fighters_and_gunboats():
    systems = system("fire_control"), system("tube_hangar", count=3), system("catapult_tube"), RACK
    load = {
        "fighters": ["standard", "heavy attack", "long-range interceptor"],
        "gunboats": [{"boats": ["4 beam", "gatling", "Gatling"], "mods": ["heavy"]}],
    }
    assert loaded(*systems, **load).points(RULES) == (430, 451)
    found = bill(*systems, **load)
    assert [(line.item, line.npv, line.cpv, line.working) for line in found.lines] == [
        ("Standard fighters", 18, 48, "18; CPV + 30 a group"),
        ("Heavy attack fighters", 42, 72, "24 + 18; CPV + 30 a group"),
        ("Long-range interceptors", 24, 66, "18 + 6; CPV + 42 a group"),
        ("Gunboats: 4 beam, 2 gatling (heavy)", 78, 78, "4 × 9 + 2 × 15 + 12"),
    ]
    assert (found.problems, found.cpv - found.gunboats) == ([], 373 - 187)


@pytest.mark.parametrize(
    ("written", "key", "npv", "cpv", "fighters", "move", "endurance"),
    [
        ("multiRole", "multi_role", 30, 60, 6, 24, 6),
        ("heavy", "heavy_standard", 36, 66, 6, 24, 6),
        ("Fast Heavy attack fighters", "heavy_fast_attack", 48, 78, 6, 36, 6),
        ("robot longRange plasma", "long_range_robot_plasma", 42, 84, 6, 24, 9),
        ("light FTL interceptors", "ftl_light_interceptor", 24, 54, 8, 24, 4),
        ("4 × ace MKP", "ace_mkp", 36, 66, 4, 24, 6),
        ("robot assault shuttles", "robot_assault", 0, 30, 6, 24, 6),
    ],
)
def test_con_ftr_1_types_and_modifications(written, key, npv, cpv, fighters, move, endurance):
    kind = group(written)
    assert (kind.key, kind.cost, kind.cpv_cost) == (key, npv, cpv)
    assert (kind.number, kind.move, kind.endurance) == (fighters, move, endurance)


def test_con_ftr_1_cannon_ignore_screens_and_do_not_re_roll():
    die = group("cannon attack").against["ship"]
    assert [die.mean(screen) for screen in range(3)] == [1, 1, 1]  # 0, 0, 1, 1, 2, 2


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_every_offered_choice_is_legal_and_its_name_and_key_read_back(edition):
    rules = RULES.of(edition)
    for kind in fighter_type_choices("", ["kravak"], rules):
        for mod in mod_choices(rules.fighter_mods):
            written = f"{mod.key}_{kind.key}"
            found = bill(HANGAR, fighters=written, edition=edition)
            assert (found.npv, found.problems == []) == (
                kind.cost + mod.cost,
                mod.key not in kind.excludes,
            )
            made = group(found.lines[0].item, edition=edition)
            assert (made.base, made.mods) == (kind.key, [mod.key])


def test_one_menu_has_every_fleet_book_group_but_only_continuums_types():
    menu = fighter_choices("kravak", ["kravak"], RULES)
    assert (len(menu), next(iter(menu))) == (4 * 2**3, "standard")
    assert (menu["heavy"], menu["fast_interceptor"]) == (
        "Kra'Vak heavy fighters",
        "Fast interceptors",
    )
    assert len(fighter_choices("", [], RULES.of("continuum"))) == 14


def test_house_rules_add_a_modification_but_no_group_that_cannot_be_played(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(
        'fighter_mods.very_fast = { name = "very fast", cost = 12, move = 48, excludes = "fast" }\n'
        'fighters.swarm = { like = "standard", size = 8 }\n'
    )
    rules = load_rules([house])

    def read(fighters):
        keys = design(HANGAR, edition="fleet-book", fighters=fighters)
        ship = fleets_in(keys, "test", rules, None)[0].ships[0]
        return ship.loadout.groups(ship.design.build(), rules)[0]

    kind = read("very fast attack")
    assert (kind.name, kind.cost, kind.move) == ("Very fast attack fighters", 36, 48)
    for fighters, fault in [("fast very fast", "cannot be both"), ("swarm", "`size` of 6")]:
        with pytest.raises(InputError, match=fault):
            read(fighters)


@pytest.mark.parametrize(
    ("house_rule", "costs"),
    [
        ("fighter_mods.heavy.cost = 20", [18 + 20, 24 + 20, 18 + 20]),
        ("fighters.heavy.cost = 38", [38, 24 + 20, 30]),
        ("fighters.heavy.cost = 31\nfighter_mods.heavy.cost = 20", [31, 24 + 20, 18 + 20]),
    ],
)
def test_one_house_rule_reprices_heavy_fighters(tmp_path, house_rule, costs):
    house = tmp_path / "house.toml"
    house.write_text(house_rule)
    rules = load_rules([house])
    groups = [("heavy", ""), ("heavy attack", ""), ("heavy", "Kra'Vak")]
    assert [fighters_named(name, rules, faction).cost for name, faction in groups] == costs


def test_con_gun_3_an_ftl_squadron_needs_no_rack():
    squadron = {"boats": ["pointDefense", "K-gun", "mkp"], "mods": "FTL", "ecm": 3}
    found = bill(gunboats=[squadron])
    assert (found.npv, found.problems) == (9 + 12 + 15 + 6 + 3 * 3, [])


def test_con_ftr_2_a_rack_holds_robots_unless_told_otherwise():
    found = bill(HANGAR, system("fighter_rack"))
    assert ([line.npv for line in found.lines], found.problems) == ([18, 12], [])


@pytest.mark.parametrize(
    ("fitted", "load", "fault"),
    [
        (HANGAR, {"fighters": "heavy light attack"}, "cannot be heavy"),
        (HANGAR, {"fighters": "cannon torpedo"}, "cannot be cannon-armed"),
        (HANGAR, {"fighters": "ace turkey"}, "both ace and turkey"),
        (system("fighter_rack"), {"fighters": "attack"}, "only robot"),
        (HANGAR, {"gunboats": [{"boats": ["beam"]}]}, "needs a gunboat rack"),
        (RACK, {"gunboats": [{"boats": ["7 beam"]}]}, "up to 6 boats"),
        (RACK, {"gunboats": [{"boats": "beam", "mods": ["screened", "heavy"]}]}, "both heavy"),
    ],
)
def test_an_illegal_load_out_is_priced_with_its_fault(fitted, load, fault):
    found = bill(fitted, **load)
    assert found.npv > 0 and [fault in problem for problem in found.problems] == [True]


@pytest.mark.parametrize(
    ("load", "message"),
    [
        ({"fighters": "fast intercepter"}, 'did you mean "interceptor"'),
        ({"fighters": "attack torpedo"}, "one type"),
        ({"fighters": "7 standard"}, "1 to 6 fighters"),
        ({"fighters": "?"}, "not a type"),
        ({"gunboats": [{"boats": ["gattling"]}]}, 'did you mean "gatling"'),
        ({"gunboats": [{"boats": []}]}, "at least 1"),
        ({"gunboats": [{"boats": ["beam"], "ecm": 4}]}, "limit of 3"),
        ({"gunboats": [{"boats": ["beam"]}], "edition": "fleet-book"}, "only Continuum"),
        ({"fighters": "robot attack", "edition": "fleet-book"}, "not a type"),
    ],
)
def test_what_cannot_be_read(load, message):
    with pytest.raises(InputError, match=message):
        loaded(HANGAR, **load)


def test_a_fleets_line_changes_the_gunboats_and_is_written_back():
    line = {"design": "Nest", "gunboats": [{"boats": ["2 rocket"], "ecm": 1}]}
    nest = design(RACK, gunboats=[{"boats": ["beam"]}])
    keys = {"name": "Wing", "edition": "continuum", "designs": {"Nest": nest}, "ships": [line]}
    [fleet] = fleets_in(keys, "test", RULES, None)
    [again] = fleets_in(fleet_keys(fleet), "test", RULES, None)
    assert fleet.total(RULES) == again.total(RULES) == loaded(RACK).points(RULES)[0] + 27


def test_each_kind_of_magazine_is_stocked_and_feeds_its_own_launchers():
    kinds = ["boarding_torpedo_magazine", "magazine_er", "magazine_two_stage", "magazine"]
    launchers = [
        system("salvo_launcher", magazine=3),
        system("boarding_torpedo_launcher", arcs="FP F FS", magazine=2),
    ]
    magazines = [system(kind, mass=12) for kind in kinds] + [system(kinds[0], mass=2)]
    ship = loaded(*launchers, *magazines, er_salvoes=2)
    built = ship.design.build()
    assert ship.loadout.salvoes(built, RULES) == [0, 4, 3, 0, 3, 2]
    assert boarding_torpedoes(built, RULES) == [12, 2]
    assert [each.magazine for each in lay_out(built, RULES, {})[:7]] == [2, 1, 0, 0, 1, 2, 1]
