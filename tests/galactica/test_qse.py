"""GAL-QSE."""

from support.hexboard import COLONIAL, CYLON, Battle, unit


def lurking(enemy=None, at=2117, speed=0, **keys):
    ambush = unit("ghost", ambush=0, fighters=2, speed=speed)
    deploy = f"Cy1 start at {at} facing A fighters 2; " + keys.pop("deploy", "")
    return Battle(enemy or unit("hawk", facing="D"), ambush, deploy=deploy, **keys)


def seen(battle):
    return [enemy.tag for enemy in battle.game.view(COLONIAL).enemies()]


def test_the_five_impulse_pop_in():
    """GAL-QSE-1, GAL-QSE-2, GAL-AMB-1 to 4."""
    battle = lurking().at(1, "cloak")
    assert seen(battle) == []
    battle.order("Cy1 switch")
    assert (battle.now, seen(battle), battle["Cy1"].phased) == (1, ["Cy1"], True)
    assert battle.order().now == 2  # nobody is asked to fire
    battle.at(2, "cloak").refuses("Cy1 switch", "GAL-QSE-2")
    battle.at(2, "fire").order("Cy1 fire at Co1", 6)
    battle.at(3, "cloak").refuses("Cy1 switch", "GAL-QSE-2")
    battle.at(4, "cloak").order("Cy1 switch").at(4, "fire").order("Co1 fire at Cy1", 6)
    assert (battle.now, seen(battle), battle["Cy1"].phased) == (5, [], True)
    assert battle["Cy1"].damage_points < 10
    for impulse in (5, 6):
        battle.at(impulse, "cloak").refuses("Cy1 switch", "GAL-QSE-2")
    assert seen(battle.at(7, "cloak").order("Cy1 switch")) == ["Cy1"]


def test_pop_in_does_the_same_by_standing_order():
    battle = lurking().order("Cy1 pop in").at(2, "fire").order("Cy1 fire at Co1", 6).at(5)
    assert [(event["on"]) for event in battle.events("switch")] == [False, True]
    assert seen(battle) == []


def test_a_craft_switching_on_may_fire_and_the_lag_crosses_turns():
    battle = Battle(unit("hawk"), unit("ghost", 2117)).at(32, "cloak").order("Cy1 switch")
    battle.at(32, "fire").order("Cy1 fire at Co1", 6).order("Cy1 stay normal").at(35)
    assert seen(battle) == []
    assert seen(battle.at(36)) == ["Cy1"]


def test_no_fire_crosses_between_the_spaces():
    """GAL-QSE-3."""
    cylons = [unit("ghost", 2114, "D", may_start_phased=True), unit("crow", 2114, "D")]
    battle = Battle(unit("hawk"), cylons, deploy="Cy1 start phased").at(1, "fire")
    battle.refuses("Co1 fire at Cy1", "GAL-QSE-3").refuses("Cy1 fire at Co1", "GAL-QSE-3")
    battle.refuses("Co1 stay phased", "GAL-QSE-1")


def apollo_meets(at, **keys):
    apollo = unit("ghost", facing="D", fighters=1, may_start_phased=True)
    return lurking(apollo, at, deploy="Co1 start phased", **keys)


def test_phased_enemies_meet_within_three_hexes():
    """GAL-QSE-3, GAL-AMB-5."""
    assert apollo_meets(2119).at(2).events("sighting") == []
    battle = apollo_meets(2118, hit=5).at(1, "fire").order("Co1 fire at Cy1", 1)
    assert (battle["Cy1"].fighters, seen(battle)) == (1, [])


def test_a_kill_in_a_sighting_stays_on_the_score():
    battle = apollo_meets(2118, hit=5, speed=16).at(1, "fire").order("Co1 fire at Cy1", 1)
    battle.at(2, "plot").order("Cy1 move snap-d").at(3)
    assert battle.game.view(COLONIAL).board.sightings == []
    assert battle.game.view(COLONIAL).score() == battle.game.view(CYLON).score() == [9, 0]


def test_switching_off_shows_the_plot():
    """GAL-QSE-4, GAL-AMB-6. The craft has passed through its enemy."""
    battle = lurking(speed=16).at(1, "plot").refuses("Cy1 move left", "GAL-MOV-1")
    battle.at(6, "plot").order("Cy1 move right").order("Cy1 switch")
    shown = battle.last("reveal")
    assert (shown["trail"], shown["facing"], shown["speed"]) == ([2116, 2115, 2214], 1, 16)


def test_preplot_writes_eight_impulses_and_switching_off_cancels_the_rest():
    battle = lurking(speed=16, preplot=True).at(1, "plot").refuses("Cy1 move ahead", "GAL-QSE-4")
    battle.refuses("Cy1 move left left ahead ahead", "GAL-MOV-2")
    battle.order("Cy1 move ahead right ahead left").at(2, "plot")
    battle.refuses("Cy1 move left", "GAL-MOV-1").at(4, "cloak").order("Cy1 switch").at(9)
    assert (battle.hex("Cy1"), battle["Cy1"].facing) == (2414, 1)


def test_the_generator_is_off_aboard_and_bars_landing():
    """GAL-QSE-5."""
    cylons = [unit("carrier", aboard=[{"design": "ghost"}]), unit("ghost"), unit("crow")]
    battle = Battle(unit("hawk", 1010), cylons).at(1, "cloak").refuses("Cy2 switch", "GAL-BAY-1")
    battle.order("Cy3 switch").refuses("Cy3 land on Cy1 bay 2", "GAL-BAY-2")
    battle.at(2, "land").refuses("Cy3 land on Cy1 bay 2", "GAL-BAY-2")


def test_an_ambush_is_placed_whole_and_far_enough_away():
    """GAL-SCN-4."""
    battle = Battle(unit("carrier"), unit("ghost", ambush=8, fighters=5), deploy=None)
    battle.refuses("Cy1 start at 2108 facing D fighters 5", "GAL-SCN-4")
    battle.refuses("Cy1 start at 2107 facing D fighters 4", "GAL-SCN-4")
    battle.refuses("Cy1 start at 5007 facing D fighters 5", "GAL-SCN-4")
    battle.order("Cy1 start at 2107 facing D fighters 4; Cy2 start at 2123 facing A")
    assert [flight.fighters for flight in battle.game.view(CYLON).friends()] == [4, 1]
