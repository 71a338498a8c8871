"""GAL-DSQ and GAL-BAY-3."""

from statistics import mean

import pytest
from support.hexboard import CYLON, Battle, gun, scenario, unit

from firecon.core.dice import SeededDice
from firecon.core.journal import side_only


def shot_at(fighters, squads, damage, *rolls, **options):
    """Who took each part of one attack: R for a Raider and S for a Squad."""
    raiders = unit("crow", 2114, fighters=fighters)
    keys = {"hit": damage, "squads": squads, "deploy": f"Cy1 squads {squads}"}
    battle = Battle(unit("hawk"), raiders, **keys, **options)
    battle.at(1, "fire").order("Co1 fire at Cy1", 1, *rolls)
    return battle, "".join("RS"[roll["squad"]] for roll in battle.last("hits_shared")["rolls"])


@pytest.mark.parametrize("live_column", [False, True])
def test_the_worked_example(live_column):
    battle, struck = shot_at(8, 2, 10, 3, 1, 4, 1, live_column=live_column)
    assert struck == "RSRS"
    assert (battle["Cy1"].fighters, battle["Cy1"].damage_points) == (5, 14)
    assert (battle.secrets("Cy1").ordinary, battle.secrets("Cy1").squads) == ([3] * 4, [2])
    needed = [roll["needs"] for roll in battle.last("hits_shared")["rolls"]]
    assert needed == ([1, 1, 2, 2] if live_column else [1, 1, 1, 1])


TABLE = ["A3221111", "-A432211", "--A43322", "---A4432", "----A543", "-----A54", "------A5"]
CELLS = [
    (squads, fighters, cell)
    for squads, row in enumerate([*TABLE, "-------A"], 1)
    for fighters, cell in enumerate(row, 1)
    if cell != "-"
]


@pytest.mark.parametrize(("squads", "fighters", "cell"), CELLS)
def test_every_cell_of_the_table(squads, fighters, cell):
    """GAL-DSQ-5, GAL-AMB-20."""
    if cell == "A":
        assert shot_at(fighters, squads, 1)[1] == "S"
    else:
        assert shot_at(fighters, squads, 1, int(cell))[1] == "S"
        assert shot_at(fighters, squads, 1, int(cell) + 1)[1] == "R"


def test_the_readings_differ():
    """GAL-DSQ-6, GAL-AMB-19. With the last Squad dead, the second reading rolls no more."""
    assert shot_at(8, 3, 12, 1, 2, 3, 2)[1] == "SSRS"
    assert shot_at(8, 3, 12, 1, 2, 3, live_column=True)[1] == "SSSR"


def test_one_kind_left_needs_no_roll_and_a_dash_is_automatic():
    assert shot_at(3, 2, 9, 6)[1] == "RSS"
    assert shot_at(3, 2, 9, 1, live_column=True)[1] == "SSR"


def test_the_d8_ignores_flight_size():
    """GAL-DSQ-7, GAL-AMB-21."""
    assert shot_at(4, 2, 9, 8, 2, 2, d8=True)[1] == "RSS"
    assert shot_at(3, 2, 1, 3, d8=True)[1] == "R"
    assert shot_at(8, 7, 1, 7, d8=True)[1] == "S"


def test_only_the_scenarios_squads_go_in_raider_flights():
    """GAL-DSQ-1, GAL-AMB-23."""
    cylons = [unit("crow", fighters=2), unit("ghost"), unit("crow")]
    battle = Battle(unit("hawk"), cylons, squads=3, deploy=None)
    for text in ("Cy1 squads 3", "Cy2 squads 3", "Cy3 squads 2", "Cy3 squads 4"):
        battle.refuses(text, "GAL-DSQ-1")
    battle.order("Cy1 squads 2; Cy3 squads 1")
    assert (battle["Cy1"].fighters, battle["Cy3"].fighters) == (2, 8)


def poised(aboard=0, squads=2, **keys):
    """The Raiders are dead ahead of the ship in its hex: bay 1's gun bears, and bay 2's not."""
    flights = [{"design": "hawk", "fighters": aboard}] if aboard else []
    ship, raiders = unit("carrier", aboard=flights), unit("crow", speed=16)
    battle = Battle(ship, raiders, squads=squads, deploy=f"Cy1 squads {squads}", **keys)
    return battle.at(2, "dive")


BARE = {"bays": [{"fighter": 1, "hull": 20}]}


@pytest.mark.parametrize(("die", "damage"), list(enumerate([0, 4, 4, 8, 8, 12], 1)))
def test_a_dive_passes_shields_and_armour(die, damage):
    """GAL-DSQ-2, GAL-DSQ-3, GAL-AMB-11 to 13, GAL-AMB-16."""
    battle = poised(ship=BARE).order("Cy1 dive 1 on Co1 bay 1", die, *[2] * damage)
    ship = battle["Co1"]
    assert (ship.bays[0][3], ship.shields[0], ship.armour) == (20 - damage, 10, 2)
    assert (battle["Cy1"].fighters, battle["Cy1"].damage_points) == (7, 21)
    assert battle.game.view(CYLON).score() == [3 + 3, 10 if damage else 0]
    assert battle.at(3).hex("Cy1") == 2114


def test_shields_can_stop_dives():
    battle = poised(ship=BARE, shields_stop_dives=True).order("Cy1 dive 1 on Co1 bay 1", 6, 2, 5)
    assert (battle["Co1"].shields[0], battle["Co1"].armour, battle["Co1"].bays[0][3]) == (0, 2, 18)


def test_the_bay_chart_rerolls_what_is_absent():
    """GAL-DSQ-4."""
    battle = poised().order("Cy1 dive 1 on Co1 bay 1", 4, 1, 1, 2, 3, 3, 4, 5, 6, 2, 5, 6, 4, 4)
    boxes = ["hull", "shuttle", "fighter", "hull", "cargo", "fighter", "fighter"]
    assert battle.boxes_hit() == ["gun", *(f"bay_{box}" for box in boxes)]
    assert battle["Co1"].bays == [[5, 0, 0, 0], [8, 1, 1, 2]]


def test_a_gutted_bay_loses_its_own_hull_and_no_more():
    """GAL-AMB-17, GAL-AMB-18: the gun astern counts as absent, and the main hull is safe."""
    ship = {"bays": [{"fighter": 1, "hull": 2, "guns": [gun("ph-3", "RA")]}]}
    battle = poised(ship=ship).order("Cy1 dive 1 on Co1 bay 1", 6, 1, 4)
    assert battle.boxes_hit() == ["bay_fighter", "bay_hull", "bay_hull", *["nothing"] * 9]
    assert battle["Co1"].boxes == battle["Co1"].design.boxes


def test_dives_that_are_refused():
    battle = poised().refuses("Cy1 dive 1 on Co1 bay 3", "GAL-DSQ-2")
    battle.refuses("Cy1 dive 2 on Co1 bay 1; Cy1 dive 1 on Co1 bay 2", "GAL-DSQ-1")
    battle.refuses("Cy1 dive 0 on Co1 bay 1", "GAL-DSQ-1")
    battle.order("Cy1 dive 1 on Co1 bay 1; Cy1 dive 1 on Co1 bay 2", 1, 1)
    assert [dive["bay"] for dive in battle.events("dive")] == [0, 1]


@pytest.mark.parametrize(
    ("target", "ship"), [(unit("carrier", speed=11), {}), (unit("carrier"), {"bays": []})]
)
def test_no_dive_on_a_ship_that_has_moved_off_or_has_no_bay(target, ship):
    """GAL-AMB-14, GAL-AMB-24."""
    battle = Battle(target, unit("crow", speed=8), squads=1, deploy="Cy1 squads 1", ship=ship)
    with pytest.raises(AssertionError, match="never asked"):
        battle.at(4, "dive")


def test_a_damaged_squad_dives_at_full_force_by_standing_order():
    """GAL-AMB-15."""
    keys = {"squads": 1, "deploy": "Cy1 squads 1", "ship": BARE}
    battle = Battle(unit("carrier"), unit("crow", speed=16), **keys).order("Cy1 dive on Co1")
    battle.at(1, "fire").order("Co1 fire 4 at Cy1", 1, 1)
    battle.at(2, "dive").order("", 2, 2, 2, 2, 2)
    assert (battle["Cy1"].damage_points, battle["Co1"].bays[0][3]) == (21, 16)


def test_a_chain_runs_until_it_draws_a_harmless_box():
    """GAL-BAY-3, GAL-AMB-25. Each Viper adds a point to a volley on the ship's own chart."""
    battle = poised(aboard=4).order("Cy1 dive 1 on Co1 bay 1", 2, 4, 3, 3, 2, 2, 6, 3, 4, 3, 3)
    assert battle.boxes_hit(0) == ["bay_fighter"] * 3 + ["bay_hull"] * 2 + ["bay_cargo"]
    assert battle.boxes_hit(1) == ["cargo", "f_hull"]
    assert (battle["Co2"].fighters, battle["Co1"].fighters_lost) == (2, 2)


def test_only_the_owner_hears_that_a_squad_died_aboard():
    ship = unit("carrier", aboard=[{"design": "crow", "fighters": 2}])
    keys = {"ours": {"death_squads": 2}, "deploy": "Co2 squads 2; Cy1 squads 1"}
    battle = Battle(ship, unit("crow", speed=16), squads=1, **keys).at(2, "dive")
    # A fighter hit; the secret draw; a chain draw of the shuttle; cargo and hull; the added hit.
    battle.order("Cy1 dive 1 on Co1 bay 1", 2, 4, 1, 8, 6, 2, 2, 3, 4)
    told = battle.last("lost_aboard")
    assert (told["unit"], told["lost"], told["squads"]) == (1, 1, 1)
    assert [told in battle.journal.seen_by(side_only(side)) for side in (0, 1)] == [True, False]


def test_the_owner_may_pick_the_chain():
    battle = poised(aboard=8, owner_picks_chain=True)
    battle.order("Cy1 dive 1 on Co1 bay 1", 2, 4, 2, 2, 6, 3, 4)
    assert battle.boxes_hit(0)[:2] == ["bay_fighter", "bay_shuttle"]
    assert battle["Co2"].fighters == 7


@pytest.mark.parametrize(("flights", "killed"), [(4, 9), (2, 2)])
def test_the_mean_loss_to_one_dive(flights, killed):
    """GAL-BAY-3: about 9 Vipers in a full Battlestar bay, and about 2 in a half-empty one."""
    pod = {"fighter": 32, "shuttle": 4, "cargo": 4, "hull": 10}
    pod["guns"] = [gun("ph-3") | {"count": 4}]
    boxes = dict.fromkeys(["f_hull", "a_hull", "cargo", "l_engine", "r_engine", "lab"], 99)
    ship = unit("carrier", aboard=[{"design": "hawk", "count": flights}])
    battle = scenario(ship, unit("crow", speed=16), squads=1, ship={"bays": [pod], "boxes": boxes})
    losses = []
    for seed in range(600):
        game = battle.start(SeededDice(seed))
        game.submit_text(CYLON, "Cy1 squads 1; Cy1 dive on Co1; Cy1 hold fire")
        game.submit_text(0, "Co1 hold fire; pace run")
        game.submit_text(CYLON, "pace run; wake in 3")
        losses.append(game.state.units[0].fighters_lost)
    assert mean(losses) == pytest.approx(killed, rel=0.25)
