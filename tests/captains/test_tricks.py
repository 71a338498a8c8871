"""Each trick does what it is named for, and `captain` comes to grips with them."""

import pytest
from support import thrust_play

from firecon.captains.match import play, start_without_events
from firecon.files.scenarios import scenario_from
from firecon.thrust.space.arcs import A

TRICKS = ["sitter", "kiter", "flanker", "raider"]


def duel(ours, theirs, movement="cinematic", turns=12):
    sides = [
        {"name": "Blue", "units": [{"design": ours, "at": [100, 80], "course": 12, "velocity": 6}]},
        {
            "name": "Red",
            "units": [{"design": theirs, "at": [100, 125], "course": 6, "velocity": 0}],
        },
    ]
    keys = {"table": [200, 200], "turns": turns, "movement": movement, "sides": sides}
    return scenario_from(keys, "duel").scenario


def positions(trick, turns):
    game, captains = start_without_events(duel("NAC/Victoria", "Bulk Carrier"), [trick, "cadet"], 1)
    return watch(game, captains[0], turns)


def watch(game, captain, turns):
    """Both ships as each turn ends, against a freighter that stays put, with nobody firing."""
    seen = []
    while len(seen) < turns:
        side = game.next_side()
        view = game.view(side)
        if (view.decision, side) == ("plot", 0):
            seen.append(view.ships)
            game.submit(side, captain.decide(view))
        else:
            game.submit_text(side, "pass")
    return seen[1:]


def test_the_sitter_halts():
    assert [ours.velocity for ours, _ in positions("sitter", 6)] == [2, 0, 0, 0, 0]


def test_the_kiter_settles_in_the_last_band_of_its_class_3_beams():
    assert all(24 < ours.range_to(theirs) <= 36 for ours, theirs in positions("kiter", 10)[4:])


def test_the_flanker_gets_astern():
    ends = positions("flanker", 12)
    assert any(theirs.arcs_to(ours.x - theirs.x, ours.y - theirs.y) & A for ours, theirs in ends)


def test_the_raider_closes_until_it_has_scored_and_then_draws_off():
    def range_after_four_moves(boxes_taken):
        scenario = duel("NAC/Victoria", "Bulk Carrier")
        game, captains = start_without_events(scenario, ["raider", "cadet"], 1)
        saved = game.save()
        saved["ships"][1]["hull_lost"] = boxes_taken
        ours, theirs = watch(scenario.resume(saved), captains[0], 5)[-1]
        return ours.range_to(theirs)

    assert range_after_four_moves(0) < 30 < range_after_four_moves(1)


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize("seed", range(4))
def test_tricks_give_legal_orders_for_any_fleet(trick, seed):
    scenario = thrust_play.random_setup(seed).scenario
    assert play(*start_without_events(scenario, [trick, "captain"], seed), None).turns > 0


def test_two_captains_who_fear_each_others_salvoes_still_fight():
    standoff = duel("FSE/Suffren", "FSE/Suffren", "vector")
    ends = [play(*start_without_events(standoff, ["captain"] * 2, seed), None) for seed in range(8)]
    assert sum(end.boxes_lost > 0 for end in ends) >= 6


@pytest.mark.parametrize("name", [*TRICKS, "random", "cadet", "captain"])
def test_every_player_can_wait_for_an_enemy_who_is_away(name):
    fleet = [{"design": design} for design in ("NAC/Inflexible", "FSE/Suffren", "Phalon/Huulth")]
    runaway = {"design": "FSE/Suffren", "at": [2, 24], "course": 9, "velocity": 30}
    sides = [{"name": "Blue", "units": fleet}, {"name": "Red", "units": [runaway]}]
    keys = {"turns": 8, "options": {"return_to_table": True, "ramming": True}, "sides": sides}
    scenario = scenario_from(keys, "away").scenario
    ends = [play(*start_without_events(scenario, [name, name], seed), None) for seed in range(6)]
    assert max(end.turns for end in ends) >= 6
