"""docs/rules/sources.md names real rules and tests. Tests that only it calls for are here too."""

import re
from pathlib import Path

import pytest
from support import hexboard
from support.hexboard import COLONIAL, CYLON, unit
from support.tabletop import FC, Battle, off, ship, system

from firecon.core.journal import side_only
from firecon.files.thrust.catalogue import catalogue

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/rules/sources.md").read_text(encoding="utf-8")
RULE = r"(?:FT|GAL)-[A-Z]+-\d+"
TEST = r"`(test_\w+)`"


def read(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def test_every_id_is_a_rule_of_the_manual():
    manual = read("docs/rules/full-thrust*.md", "docs/rules/galactica*.md")
    runs = re.findall(r"((?:FT|GAL)-[A-Z]+)-(\d+(?:, \d+)*)", manual)  # as in GAL-AMB-2, 3, 4
    known = {f"{chapter}-{number}" for chapter, run in runs for number in run.split(", ")}
    assert set(re.findall(RULE, PAGE)) - known == set()


def test_every_test_exists():
    known = re.findall(r"^def (test_\w+)", read("tests/**/test_*.py"), re.MULTILINE)
    assert set(re.findall(TEST, PAGE)) - set(known) == set()


def test_every_rule_has_an_id_and_a_test():
    tables = re.findall(r"^\| Rule \| Id \| Test \|\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    assert len(tables) == 3
    for row in "".join(tables).splitlines():
        _, _, ids, tests, _ = row.split("|")
        assert re.search(RULE, ids) and re.search(TEST, tests), row


def test_every_unsc_design_has_three_rows():
    assert {design.build().rows for design in catalogue() if design.faction == "UNSC"} == {3}


def shrouded(weapon):
    target = ship(system("vapour_shroud"), at=off(18))
    return Battle(ship(weapon, FC), target).plot(red="R1 shroud")


def test_a_shroud_screens_a_grasers_first_dice_but_not_its_rerolls():
    """The 4 misses and the 6 is one hit. The re-rolled 4 is another."""
    battle = shrouded(system("graser", 2, "F")).order("B1 fire 1 at R1", 4, 6, 4, 2, 3)
    assert battle["R1"].hull_lost == 2 + 3


def test_a_shroud_discards_an_amts_fives_and_sixes():
    assert shrouded(system("amt")).order("B1 launch 1 at 100,118", 4, 5, 6)["R1"].hull_lost == 4


def test_a_flight_may_be_all_squads_and_dive_whole():
    cylons = [unit("crow", speed=16), unit("crow", 1010)]
    battle = hexboard.Battle(unit("carrier"), cylons, squads=8, deploy="Cy1 squads 8")
    battle.at(2, "dive").order("Cy1 dive 8 on Co1 bay 1", *[1] * 8)
    assert [dive["damage_points"] for dive in battle.events("dive")] == list(range(21, -1, -3))
    assert [flight.tag for flight in battle.game.view(CYLON).friends()] == ["Cy2"]


@pytest.mark.parametrize("squads", [0, 1, 8])
def test_a_squad_shoots_as_any_raider(squads):
    deploy = f"Cy1 squads {squads}" if squads else ""
    battle = hexboard.Battle(unit("hawk", 2114), unit("crow"), squads=squads, deploy=deploy)
    battle.at(1, "fire").order("Cy1 fire at Co1", 4)
    assert battle.last("fire")["damage"] == hexboard.LONE[4 + 1] + 7


def test_the_new_craft_outclass_the_old():
    colonial = [unit(name) for name in ("starhound", "azure", "scarlet")]
    battle = hexboard.Battle(colonial, [unit("raider"), unit("dark_raider")])
    starhound, azure, scarlet, raider, dark = (craft.design for craft in battle.game.state.units)
    assert (azure.damage_points, azure.gun_modifier) == (starhound.damage_points, 0)
    for new, old in ((azure, starhound), (scarlet, azure), (dark, raider), (dark, starhound)):
        assert new.top_speed > old.top_speed
    for new, old in ((scarlet, azure), (dark, raider), (dark, starhound)):
        assert new.damage_points > old.damage_points
        assert new.gun_modifier < old.gun_modifier  # low rolls are good


def test_only_ordinary_cylon_pilots_are_handicapped():
    cylons = [unit("raider"), unit("raider", dark_centurions=True), unit("dark_raider")]
    battle = hexboard.Battle(unit("starhound"), cylons)
    assert [bool(battle[f"Cy{n}"].spec.handicap) for n in (1, 2, 3)] == [True, False, False]


def test_the_enemy_sees_a_switch_and_then_only_the_phased_craft_sees():
    battle = hexboard.Battle(unit("hawk"), unit("ghost", 2117)).at(1, "cloak").order("Cy1 switch")
    assert "switch" in [event["kind"] for event in battle.journal.seen_by(side_only(COLONIAL))]
    battle.at(2)
    seen = [[enemy.tag for enemy in battle.game.view(side).enemies()] for side in (COLONIAL, CYLON)]
    assert seen == [[], ["Co1"]]


def test_an_escort_cannot_follow_a_phased_friend():
    """It flies the same course wherever the friend goes, unless it can see that."""

    def course(turn, qse):
        cylons = [unit("ghost", 2115, speed=16), unit("crow", 2120, speed=16)]
        battle = hexboard.Battle(unit("hawk", 1010), cylons)
        battle.order(f"Cy2 escort Cy1; Cy1 go to {turn}; Cy1 stay {qse}").at(20)
        return battle.hex("Cy2")

    assert course("3510", "normal") != course("0710", "normal")
    assert course("3510", "phased") == course("0710", "phased")
