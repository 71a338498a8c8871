"""What the referee keeps for speed agrees with the board that it is kept from."""

import copy

import pytest
from support.galactica_play import with_random_options

from firecon.captains.galactica.captain import GalacticaCaptain
from firecon.captains.match import start_without_events
from firecon.galactica.designs import SHIP
from firecon.galactica.goals import progress_now
from firecon.galactica.unit import ABOARD, ON_MAP


@pytest.mark.parametrize("name", ["armageddon", "convoy", "death-squad-run"])
def test_the_roster_keeps_in_step_with_the_board(name):
    scenario = with_random_options(name, 3).scenario
    game, captains = start_without_events(scenario, ["captain", "random"], 3)
    state, roster = game.state, game.state.roster
    while (side := game.next_side()) >= 0 and state.board.turn <= 3:
        game.submit(side, captains[side].decide(game.view(side)))
        on_map = [unit for unit in state.units if unit.place == ON_MAP]
        assert list(roster.on_map) == on_map
        assert list(roster.aboard) == [unit for unit in state.units if unit.place == ABOARD]
        assert list(roster.with_qse) == [unit.index for unit in on_map if unit.spec.qse]
        assert roster.changed or state.board.progress == progress_now(state)
        assert game.view(side).secrets == {
            unit.index: state.secrets[unit.index] for unit in state.units if unit.side == side
        }
        for unit in on_map:
            enemies = [other for other in on_map if other.side != unit.side]
            assert list(roster.enemies(unit)) == enemies
            ships, fighters = roster.extents(1 - unit.side)
            for enemy in enemies:
                extent = ships if enemy.kind == SHIP else fighters
                assert enemy.hidden or extent.least_range(unit) <= unit.range_to(enemy)


@pytest.mark.parametrize("name", ["armageddon", "death-squad-run", "search-for-starbuck"])
def test_a_captain_orders_as_one_that_has_kept_nothing(name):
    game, captains = start_without_events(with_random_options(name, 2).scenario, ["captain"] * 2, 2)
    while (side := game.next_side()) >= 0 and game.state.board.turn <= 4:
        view = game.view(side)
        fresh = GalacticaCaptain(captains[side].dice.copy())
        order = captains[side].decide(view)
        assert game.format(order) == game.format(fresh.decide(view))
        game.submit(side, order)


def test_a_copy_and_a_save_each_have_their_own_trails():
    scenario = with_random_options("armageddon", 1).scenario
    game, captains = start_without_events(scenario, ["captain"] * 2, 1)

    def play_until(done):
        while not done():
            side = game.next_side()
            game.submit(side, captains[side].decide(game.view(side)))

    play_until(lambda: game.state.trails)
    then = copy.deepcopy(game.state.trails)
    twins = [game.copy(), scenario.resume(game.save())]
    play_until(lambda: game.state.trails != then)
    assert [twin.state.trails for twin in twins] == [then, then]
