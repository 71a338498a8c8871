"""GAL-WPN, GAL-SHD, GAL-DAC and GAL-CIV."""

import pytest
from support.hexboard import Battle, gun, unit

from firecon.galactica.charts import BOXES, CHARTS

TABLES = {
    "ph-1": "0:987654 1:875444 2:765443 3:654443 4:554432 5:544332 6-8:433210 9-15:321000"
    " 16-25:210000 26-50:110000 51-75:100000",
    "ph-2": "0:666555 1:554443 2:544433 3:444333 4-8:321100 9-15:211000 16-30:110000 31-50:100000",
    "ph-3": "0:444443 1:444433 2:444321 3:321000 4-8:110000 9-15:100000",
    "pulsar": "0:000000 1:555550 2:444440 3-4:444400 5-15:333300 16-22:222000 23-30:220000",
}


@pytest.mark.parametrize("kind", TABLES)
def test_the_weapon_tables(kind):
    """GAL-WPN-2, GAL-WPN-3."""
    rows = []
    for band in TABLES[kind].split():
        ranges, faces = band.split(":")
        ends = [int(end) for end in ranges.split("-")]
        rows += [[int(face) for face in faces]] * (ends[-1] - ends[0] + 1)
    assert CHARTS[kind].rows == rows


def test_a_weapon_fires_once_a_turn_in_its_arc_and_eight_impulses_apart():
    """GAL-WPN-1."""
    battle = Battle(unit("carrier"), unit("carrier", 2110)).at(1, "fire")
    battle.refuses("Co1 fire 6 at Cy1", "GAL-WPN-1").refuses("Co1 fire 2,2 at Cy1", "GAL-WPN-1")
    battle.order("Co1 fire 1,3 at Cy1", 4, 2).at(30, "fire")
    assert battle["Cy1"].shields[3] == 6 - 3 - 2
    battle.refuses("Co1 fire 3 at Cy1", "GAL-WPN-1").order("Co1 fire 4 at Cy1", 6)
    battle.at(33, "fire").order("Co1 fire 3 at Cy1", 6)
    battle.at(37, "fire").refuses("Co1 fire 4 at Cy1", "GAL-WPN-1")
    battle.at(38, "fire").order("Co1 fire 4 at Cy1", 6)


def test_fire_at_fighters_is_totalled_then_halved_and_pulsars_take_no_part():
    """GAL-WPN-3, GAL-WPN-4."""
    battle = Battle(unit("carrier"), [unit("crow", 2114), unit("carrier")]).at(1, "fire")
    battle.refuses("Co1 fire 1 at Cy1", "GAL-WPN-1").refuses("Co1 fire 1 at Cy2", "GAL-WPN-1")
    battle.order("Co1 fire 2 at Cy1; Co1 fire 3,4 at Cy1", 2, 1, 5)
    assert battle["Cy1"].damage_points == 24 - (7 + 5 + 3 + 1) // 2


def struck(damage, *rolls, energy="", aboard=(), **keys):
    """Hit the Carrier from dead ahead."""
    ship = unit("carrier", aboard=list(aboard))
    battle = Battle(ship, unit("hawk", 2114, "D"), hit=damage, **keys).order(f"Co1 energy {energy}")
    return battle.at(1, "fire").order("Cy1 fire at Co1", 1, *rolls)


def layers(battle):
    volley = battle.last("volley")
    return [volley["reinforcement"], volley["shield_boxes"], volley["armour"], len(volley["hits"])]


def test_a_volley_goes_from_the_outside_in():
    """GAL-SHD-2."""
    assert layers(struck(18, 3, 4, energy="general 2 reinforce 1 by 3")) == [5, 10, 2, 1]
    assert layers(struck(3, 3, 4, energy="general 2 no shields")) == [0, 0, 2, 1]
    assert layers(struck(3, energy="reinforce 2 by 3")) == [0, 3, 0, 0]
    battle = struck(3, energy="general 2 reinforce 1 by 3")
    assert (battle.secrets("Co1").general, battle.secrets("Co1").specific[0]) == (0, 2)


def test_fire_on_one_facing_is_one_volley_and_facings_go_in_order():
    cylons = [unit("hawk", 2116), unit("hawk", 2114, "D", count=2)]
    battle = Battle(unit("carrier"), cylons, hit=2).at(1, "fire")
    battle.order("Cy1 fire at Co1; Cy2 fire at Co1; Cy3 fire at Co1", 1, 1, 1)
    assert [(v["shield"], v["damage"]) for v in battle.events("volley")] == [(0, 4), (3, 2)]


def test_the_classic_era_has_no_shields_and_no_armed_civilians():
    """GAL-SHD-1, GAL-CIV-1, GAL-AMB-8."""
    classic = {"keys": {"era": "classic"}}
    assert layers(struck(3, 3, 4, **classic)) == [0, 0, 2, 1]
    battle = Battle(unit("carrier"), unit("civilian"), **classic)
    battle.refuses("Co1 energy general 1", "GAL-SHD-1")
    assert (len(battle["Co1"].ready), battle["Cy1"].ready, battle["Cy1"].shields) == (6, [], [])


def test_armageddon_civilians_have_shields_and_guns():
    battle = Battle(unit("forge_ship"), unit("civilian"))
    assert min(battle["Co1"].shields) > max(battle["Cy1"].shields) > 0
    for tag in ("Co1", "Cy1"):
        assert "Ph-3" in [weapon.name for weapon in battle[tag].design.guns]


def inside(totals, **keys):
    rolls = [die for total in totals for die in (total // 2, total - total // 2)]
    return struck(12 + len(totals), *rolls, **keys)


# GAL-DAC-1, with a gun for Phaser, Torp and AnyWeapon, on a ship with one box of every kind.
ROWS = {
    2: "bridge flag sensor dam_con a_hull l_engine trans tractor lab f_hull r_engine",
    3: "drone gun impulse l_engine r_engine a_hull dam_con c_engine lab battery",
    4: "gun trans r_engine impulse f_hull a_hull l_engine apr lab probe c_engine",
    5: "r_engine a_hull cargo battery gun l_engine impulse tractor probe gun",
    6: "f_hull impulse lab l_engine sensor tractor r_engine gun trans battery gun",
    7: "cargo f_hull battery c_engine apr lab gun l_engine r_engine probe a_hull gun",
    8: "a_hull apr r_engine scanner tractor lab l_engine gun trans battery gun",
    9: "l_engine f_hull cargo battery lab drone r_engine impulse tractor probe gun gun",
    10: "gun tractor l_engine impulse a_hull f_hull r_engine apr lab trans probe c_engine",
    11: "gun gun impulse r_engine l_engine f_hull tractor dam_con c_engine lab battery",
    12: "aux emer scanner probe f_hull r_engine trans tractor lab a_hull l_engine",
}


@pytest.mark.parametrize("total", ROWS)
def test_each_row_runs_to_excess_and_then_the_ship_dies(total):
    ship = {"boxes": dict.fromkeys(BOXES, 1), "bays": [], "size": 4}
    ship["guns"] = [gun("pulsar"), gun("ph-1")]
    expected = [*ROWS[total].split(), "excess", "nothing"]
    battle = inside([total] * len(expected), ship=ship)
    assert battle.boxes_hit() == expected
    assert battle.game.outcome().score == [0, 100]


def test_a_starred_cell_scores_once_a_volley():
    assert inside([5, 5, 9, 9]).boxes_hit() == ["r_engine", "a_hull", "l_engine", "f_hull"]


def test_a_phaser_hit_needs_a_phaser_that_bears():
    """GAL-DAC-2."""
    assert inside([4], ship={"guns": [gun("ph-1", "RA")], "bays": []}).boxes_hit() == ["r_engine"]
    assert inside([4, 11]).last("volley")["condition"]["guns_lost"] == [0, 3]


def test_bay_boxes_go_after_the_main_hulls_and_harmless_ones_first():
    assert inside([7] * 3 + [8] * 4).boxes_hit()[2::4] == ["bay_cargo", "bay_hull"]
    ship = {"boxes": {"l_engine": 9}, "bays": [{"fighter": 2, "shuttle": 1, "hull": 1}]}
    aboard = [{"design": "hawk", "fighters": 1}]
    battle = struck(15, *[3, 4] * 3, 4, 4, ship=ship, aboard=aboard)
    assert battle.boxes_hit(0) == ["bay_shuttle", "bay_fighter", "bay_fighter"]
    assert (battle.boxes_hit(1), battle["Co2"].fighters) == (["bay_hull"], 0)


def test_a_ship_with_no_control_box_cannot_turn():
    inside([2]).at(32, "move").refuses("Co1 move left", "GAL-MOV-2")


def test_craft_aboard_die_with_their_ship():
    ship = {"boxes": {"apr": 9}, "guns": [], "bays": [{"fighter": 8, "hull": 1}]}
    battle = inside([9], ship=ship, aboard=[{"design": "hawk"}])
    assert battle.game.outcome().score == [0, 100 + 8 * 4]
