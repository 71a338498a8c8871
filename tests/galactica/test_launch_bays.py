"""GAL-BAY-1 and GAL-BAY-2."""

from support.hexboard import Battle, unit

FAR = unit("crow", 505)


def carrier(*sizes, design="hawk", **keys):
    return unit("carrier", aboard=[{"design": design, "fighters": n} for n in sizes], **keys)


def test_a_bay_launches_one_flight_then_waits_and_so_do_its_guns():
    battle = Battle(carrier(4, 4, 4), unit("crow", 2116)).at(1, "launch")
    battle.refuses("Co2 launch; Co4 launch", "GAL-BAY-1")
    battle.refuses("Co2 launch speed 19", "GAL-BAY-1").order("Co2 launch facing D speed 0")
    assert (battle.hex("Co2"), battle["Co2"].facing, battle["Co2"].speed) == (2115, 3, 0)
    battle.at(8, "launch").refuses("Co4 launch", "GAL-BAY-1")
    battle.at(8, "fire").refuses("Co2 fire at Cy1", "GAL-WPN-1")
    battle.at(9, "land").order().order("Co4 launch").at(9, "fire").order("Co2 fire at Cy1", 6)


def test_what_a_landing_needs():
    flights = [unit("hawk", speed=0), unit("hawk", 2110, speed=1), unit("hawk", speed=1, count=2)]
    battle = Battle([carrier(1, speed=1), *flights], FAR).at(1, "land")
    for text in ("Co3 land on Co1 bay 2", "Co4 land on Co1 bay 2", "Co5 land on Co1 bay 1"):
        battle.refuses(text, "GAL-BAY-2")
    battle.refuses("Co5 land on Co1 bay 2; Co6 land on Co1 bay 2", "GAL-BAY-1")
    assert battle.order("Co5 land on Co1 bay 2")["Co5"].bay == 1


def test_a_flight_just_launched_cannot_land():
    battle = Battle([carrier(4), unit("hawk")], FAR).at(1, "launch").order("Co2 launch speed 0")
    battle.at(8, "land").refuses("Co2 land on Co1 bay 2", "GAL-BAY-2")
    battle.at(9, "land").order("Co2 land on Co1 bay 2")


def test_a_turn_aboard_repairs_a_flight():
    battle = Battle([carrier(1), unit("hawk")], unit("hawk", 2114, "D"), hit=4)
    battle.order("Co3 speed 19").at(1, "fire").order("Cy1 fire at Co3", 1)
    battle.order("Co3 return to Co1; Co3 launch when ready")
    while not battle.events("land"):
        battle.order()
    landed = battle["Co3"].bay_time
    assert (battle.at(landed + 31)["Co3"].damage_points, battle["Co3"].turbos) == (20, 0)
    assert (battle.at(landed + 32)["Co3"].damage_points, battle["Co3"].turbos) == (21, 1)
    assert battle.at(landed + 33)["Co3"].bay_time == landed + 32


def test_a_bay_with_no_hull_is_closed():
    keys = {"squads": 1, "deploy": "Cy1 squads 1"}
    goal = {"goals": [{"what": "bays_closed", "of": "Carrier", "count": 2}]}
    battle = Battle(carrier(4, 4), unit("crow", speed=16), theirs=goal, **keys).at(2, "dive")
    battle.order("Cy1 dive 1 on Co1 bay 1", 2, 2, 5, 3, 6).at(2, "launch")
    battle.refuses("Co2 launch", "GAL-BAY-1").order("Co3 launch")


def test_flights_split_and_merge_aboard_with_their_squads():
    """GAL-FTR-1."""
    ship = carrier(5, 5, design="crow")
    ship["aboard"].append({"design": "crow", "fighters": 1, "dark_centurions": True})
    battle = Battle(unit("hawk", 505), ship, squads=2, deploy="Cy2 squads 2").at(1, "launch")
    battle.refuses("Cy2 regroup 4 to Cy3", "GAL-FTR-1").refuses("Cy4 regroup 1 to Cy3", "GAL-FTR-1")
    battle.refuses("Cy2 regroup 3 squads 3", "GAL-DSQ-1").refuses("Cy2 regroup 5", "GAL-BAY-2")
    battle.order("Cy2 regroup 2 squads 1").at(2, "launch").order("Cy5 regroup 2 to Cy3")
    assert [battle[tag].fighters for tag in ("Cy2", "Cy3", "Cy5")] == [3, 7, 0]
    assert [len(battle.secrets(tag).squads) for tag in ("Cy2", "Cy3")] == [1, 1]
    told = [(event["unit"], event["squads"]) for event in battle.events("squads")]
    assert told == [(2, 2), (2, 1), (5, 1), (5, 0), (3, 1)]
    assert battle.game.view(0).score() == [0, 0]
