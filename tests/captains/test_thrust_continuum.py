"""How `captain` and `admiral` handle Continuum's ships and systems."""

import math

import pytest
from support.tabletop import FC, Battle, carrier, off, ship, system

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.fighters.moves import next_flight
from firecon.captains.thrust.repairs import plan_scram
from firecon.captains.thrust.search.admiral import Admiral
from firecon.captains.thrust.weights import weights_for
from firecon.core.dice import SeededDice
from firecon.files.scenarios import scenario_from
from firecon.thrust.design.rules import POWER_CORE
from firecon.thrust.model.fit import LOST
from firecon.thrust.space.arcs import COS, SIN
from firecon.thrust.space.moves import Arrival

CONTINUUM = {"edition": "continuum"}
BEAMS = system("beam", 2, ["FP", "F", "FS"], 6)


def opening(blue, red, **keys):
    return Battle(blue, red, **CONTINUUM, **keys).game


def ordered(game, captain=None):
    """Blue's next order."""
    captain = captain or ThrustCaptain(SeededDice(1))
    return captain.decide(game.view(0))


@pytest.mark.parametrize("degrees", [-20, 0, 20])
def test_con_arc_2_a_ship_with_beta_arcs_aims_its_spinal_mount_along_the_centre_line(degrees):
    spear = ship(system("long_spinal_plasma"), FC, thrust=4, hull=20, beta_arcs=True)
    x, y = off(30, degrees)
    game = opening(spear, ship(at=(x, y)))
    end = Arrival(game.view(0).ships[0], ordered(game).moves[0])
    bearing = math.degrees(math.atan2(x - end.x, y - end.y))
    assert abs((bearing - end.course * 30 + 180) % 360 - 180) <= 15  # CON-SPN-1


@pytest.mark.parametrize(("friend_at", "cloaks"), [((102, 100), False), ((190, 10), True)])
def test_it_cloaks_only_if_the_fire_would_not_just_go_to_a_friend(friend_at, cloaks):
    blue = [ship(system("cloaking_device"), system("beam", 1), FC), ship(at=friend_at)]
    game = opening(blue, ship(BEAMS, FC, at=off(10), course=6))
    assert ("cloak" in game.format(ordered(game))) == cloaks


@pytest.mark.parametrize(
    ("turns", "velocity", "dumps"), [(3, 0, True), (4, 0, False), (3, 60, False)]
)
def test_a_cripple_dumps_its_core_if_the_end_is_near_and_its_hulk_stays(turns, velocity, dumps):
    blue = ship(hull=12, velocity=velocity)
    view = opening(blue, ship(at=off(50)), turns=turns, core_systems=True).view(0)
    cripple = view.ships[0]
    cripple.hull_lost = 6
    cripple.fit = cripple.fit.without(
        [s for s in cripple.sheet.systems if s.role is POWER_CORE], LOST
    )
    assert plan_scram(view, weights_for(view)).dump == [0] * dumps


def test_a_group_that_has_spent_its_torpedoes_still_goes_to_pin_a_striker():
    blue, red = carrier("torpedo"), carrier("attack", at=off(12), course=6)
    battle = Battle(blue, red, **CONTINUUM).plot("B1 launch B1a", "R1 launch R1a")
    view = battle.skip_to("fly").order("R1a fly to 100,108").game.view(0)
    view.groups[0].armed = False
    order = next_flight(view, [], weights_for(view))
    assert (order.x, order.y) == (100, 108)


def test_small_ships_deploy_behind_large_ones():
    designs = {
        name: ship(BEAMS, FC, thrust=4, hull=n)[0] for name, n in [("Big", 40), ("Small", 3)]
    }
    units = [{"design": name} for name in designs]
    sides = [{"name": name, "units": units} for name in ("Blue", "Red")]
    keys = {"engagement": "standard", "designs": designs, "sides": sides, **CONTINUUM}
    big, small = ordered(
        scenario_from(keys, "test").scenario.start(SeededDice(1))
    ).stations.values()
    ahead = (big.x - small.x) * SIN[big.course] + (big.y - small.y) * COS[big.course]
    assert ahead > 2


@pytest.mark.parametrize("kind", ["reflex_field", "nova_cannon"])
def test_the_admiral_plots_legally_with_a_system_that_limits_a_ships_orders(kind):
    blue = ship(system(kind), system("beam", 1), FC, thrust=4, velocity=4, hull=20)
    game = opening([blue, ship(BEAMS, FC)], ship(BEAMS, BEAMS, FC, at=off(14), course=6))
    order = ordered(game, Admiral(SeededDice(1), 100))
    assert game.format(game.check_text(0, game.format(order))) == game.format(order)
