"""The quick game's rules, with scripted dice."""

import pytest

from firecon.core.dice import ScriptedDice
from firecon.core.game import DRAW
from firecon.core.journal import Journal
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.files.scenarios import scenario_from


def unit(design, at="0505", **keys):
    return {"design": design, "at": at, **keys}


class Table:
    """Co1, Co2... against Cy1, Cy2..., with a far civilian each so that no kill ends the game."""

    def __init__(self, colonial, cylon, spares=True, first=None, second=None, **keys):
        sides = [
            {"name": "Colonial", "units": colonial + [unit("civilian", "1601")] * spares},
            {"name": "Cylon", "units": cylon + [unit("civilian", "1612")] * spares},
        ]
        sides[0] |= first or {}
        sides[1] |= second or {}
        setup = scenario_from({"game": "galactica-quick", "sides": sides, **keys}, "test")
        self.dice = ScriptedDice()
        self.game = setup.scenario.start(self.dice, Journal())

    def order(self, text, *rolls):
        self.dice.add(*rolls)
        self.game.submit_text(self.game.next_side(), text)
        self.dice.finish()
        return self

    def refuses(self, text, rule):
        before = self.game.save(), len(self.game.journal.events)
        with pytest.raises(Refusal) as refusal:
            self.order(text)
        assert refusal.value.rule == rule
        assert refusal.value.unit.startswith(text.split(";")[-1].split()[0] + " ")
        assert (self.game.save(), len(self.game.journal.events)) == before

    def __getitem__(self, tag):
        return next(unit for unit in self.game.view(0).units if unit.counter.tag == tag)

    def waiting(self):
        return self.game.view(0).turn, self.game.next_side(), self.game.decision


def test_qck_1_each_side_moves_and_then_attacks():
    table = Table([unit("viper")], [unit("raider")], turns=2)
    seen = []
    while table.game.next_side() >= 0:
        seen.append(table.waiting())
        table.order("pass")
    assert seen == [(t, s, d) for t in (1, 2) for s in (0, 1) for d in ("move", "attack")]


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (unit("viper"), 4),
        (unit("raider"), 3),
        (unit("dark_raider"), 4),
        (unit("raider", dark_centurions=True), 3),
        (unit("battlestar"), 2),
        (unit("civilian"), 1),
    ],
)
def test_qck_1_a_unit_moves_up_to_its_allowance(keys, move):
    table = Table([keys], [unit("raider", "0506")])
    table.refuses(f"Co1 move {506 + move}", "GAL-QCK-1")
    table.refuses(f"Co1 move 0504; Co1 move {504 + move}", "GAL-QCK-1")
    assert table.order(f"Co1 move {505 + move}")["Co1"].hex() == 505 + move


@pytest.mark.parametrize("text", ["Co1 move 0100", "Co1 move 0001", "Cy1 move 0102"])
def test_qck_1_moves_are_on_the_map_and_by_the_owner(text):
    Table([unit("viper", "0101")], [unit("raider", "0101")]).refuses(text, "GAL-QCK-1")


TARGETS = {"viper": 1, "raider": 1, "basestar": 10, "civilian": 3}
ROWS = {
    "viper": [5, 4, 6, 4],
    "raider": [6, 5, 6, 5],
    "battlestar": [5, 4, 4, 3],
    "civilian": [6, 5, None, None],
}


@pytest.mark.parametrize("column", range(4))
@pytest.mark.parametrize("attacker", ROWS)
def test_qck_1_the_table(attacker, column):
    target, hits = list(TARGETS.items())[column]
    needs = ROWS[attacker][column]
    for miss in (0, 1):
        table = Table([unit(attacker)], [unit(target), unit("raider")]).order("pass")
        if needs is None:
            table.refuses("Co1 attack Cy1", "GAL-QCK-1")
        else:
            assert table.order("Co1 attack Cy1", needs - miss)["Cy1"].left == hits - 1 + miss


@pytest.mark.parametrize(("design", "reach"), [("viper", 1), ("battlestar", 3)])
def test_qck_1_range(design, reach):
    table = Table([unit(design)], [unit("raider", [505 + reach, 506 + reach])]).order("pass")
    table.refuses("Co1 attack Cy2", "GAL-QCK-1")
    table.order("Co1 attack Cy1", 1)


def test_qck_1_a_later_attack_is_chosen_on_the_result_of_an_earlier_one():
    table = Table([unit("battlestar")], [unit("raider", count=3)]).order("pass")
    table.order("Co1 attack Cy1", 4)
    table.refuses("Co1 attack Cy1", "GAL-QCK-1")
    table.refuses("Co1 attack Cy2; Co1 attack Cy2; Co1 attack Cy3", "GAL-QCK-1")
    table.order("Co1 attack Cy2", 3).order("Co1 attack Cy2", 4)
    assert table.waiting() == (1, 1, "move")
    table.refuses("Cy1 move 0506", "GAL-QCK-1")


def test_qck_1_a_blow_at_a_target_just_destroyed_is_not_spent():
    table = Table([unit("viper", count=3)], [unit("raider", count=2)]).order("pass")
    table.order("Co1 attack Cy1; Co2 attack Cy1; Co3 ram Cy1", 6)
    table.order("Co2 attack Cy2; done", 1)
    assert (table["Co3"].left, table.waiting()) == (1, (1, 1, "move"))


@pytest.mark.parametrize(
    ("target", "die", "left"),
    [("raider", 4, 1), ("raider", 5, 0), ("viper", 5, 0), ("basestar", 2, 10), ("basestar", 3, 8)],
)
def test_qck_2_a_rammer_dies_hit_or_miss(target, die, left):
    table = Table([unit("viper")], [unit(target)]).order("pass").order("Co1 ram Cy1", die)
    assert (table["Co1"].left, table["Cy1"].left) == (0, left)


def test_qck_2_only_a_fighter_rams_in_its_own_hex_and_instead_of_attacking():
    table = Table([unit("viper"), unit("battlestar")], [unit("raider", ["0505", "0506"])])
    table.refuses("Co1 ram Cy1", "GAL-QCK-1")
    table.order("pass")
    for text in ("Co2 ram Cy1", "Co1 ram Cy2", "Co1 ram Co2", "Co1 attack Cy1; Co1 ram Cy1"):
        table.refuses(text, "GAL-QCK-2")
    table.order("Co1 attack Cy1", 1).refuses("Co1 ram Cy1", "GAL-QCK-2")


@pytest.mark.parametrize(
    "keys",
    [unit("azure"), unit("scarlet"), unit("dark_raider"), unit("raider", dark_centurions=True)],
)
def test_qck_3_these_attack_and_defend_as_vipers(keys):
    for die in (3, 4):
        table = Table([keys], [unit("raider")]).order("pass").order("Co1 attack Cy1", die)
        assert table["Cy1"].left == (die < 4)
    for die in (4, 5):
        table = Table([unit("viper")], [keys]).order("pass").order("Co1 attack Cy1", die)
        assert table["Cy1"].left == (die < 5)


@pytest.mark.parametrize(
    ("keys", "option", "needs"),
    [
        (unit("scarlet"), True, 3),
        (unit("azure"), True, 4),
        (unit("raider", plus_one=True), False, 3),
        (unit("scarlet", plus_one=True), True, 3),
    ],
)
def test_qck_3_a_marked_craft_attacks_as_a_viper_with_one_added(keys, option, needs):
    for die in (needs - 1, needs):
        table = Table([keys], [unit("raider")], options={"scarlet_bonus": option})
        assert table.order("pass").order("Co1 attack Cy1", die)["Cy1"].left == (die < needs)


def test_amb_10_the_mark_helps_neither_a_ram_nor_a_defence():
    table = Table([unit("viper", plus_one=True), unit("viper")], [unit("raider", plus_one=True)])
    assert table.order("pass").order("Co1 ram Cy1", 4)["Cy1"].left == 1
    assert table.order("Co2 attack Cy1", 4)["Cy1"].left == 0


@pytest.mark.parametrize("place", range(3))
def test_qck_4_a_switch_comes_at_any_point_of_the_move(place):
    steps = ["Co1 move 0507", "Co1 move 0509"]
    steps.insert(place, "Co1 switch")
    table = Table([unit("dark_raider")], [unit("raider")]).order("; ".join(steps))
    assert (table["Co1"].phased, table["Co1"].hex()) == (True, 509)


def test_qck_4_a_switch_needs_a_generator_and_comes_once_in_the_movement_phase():
    table = Table([unit("scarlet", qse=True), unit("scarlet")], [unit("raider")])
    table.refuses("Co2 switch", "GAL-QCK-4")
    table.refuses("Co1 switch; Co1 move 0506; Co1 switch", "GAL-QCK-4")
    table.order("pass").refuses("Co1 switch", "GAL-QCK-4")


@pytest.mark.parametrize("verb", ["attack", "ram"])
def test_qck_4_blows_stay_within_one_space(verb):
    table = Table(
        [unit("scarlet", qse=True), unit("viper")],
        [unit("dark_raider", phased=True), unit("raider")],
    ).order("Co1 switch")
    table.refuses(f"Co1 {verb} Cy2", "GAL-QCK-4")
    table.refuses(f"Co2 {verb} Cy1", "GAL-QCK-4")
    assert table.order(f"Co1 {verb} Cy1", 5)["Cy1"].left == 0


def test_qck_4_a_craft_that_switches_off_strikes_at_once_and_is_then_a_target():
    table = Table([unit("scarlet", qse=True, phased=True)], [unit("raider")])
    table.order("Co1 switch").order("Co1 attack Cy1", 1).order("pass")
    assert table.order("Cy1 attack Co1", 6)["Co1"].left == 0


def test_qck_5_a_goal_ends_the_game_at_once():
    goals = {"goals": [{"of": "civilian", "count": 2}]}
    table = Table([unit("viper", count=5)], [unit("civilian", count=3)], False, goals)
    table.order("pass").order("Co1 ram Cy1; Co2 ram Cy1; Co3 ram Cy2", 3, 3, 3)
    assert table.game.outcome() is None
    table.order("Co4 ram Cy2; Co5 attack Cy3", 3)
    assert table.game.outcome().winner == 0


@pytest.mark.parametrize(("first", "winner"), [({"wins_by_default": True}, 0), ({}, DRAW)])
def test_qck_5_time_runs_out(first, winner):
    table = Table([unit("viper", "0101")], [unit("raider")], first=first)
    for _ in range(24):
        table.order("pass")
    assert (table.game.outcome().winner, table.game.outcome().turns) == (winner, 12)


@pytest.mark.parametrize(("raiders", "winner"), [(1, DRAW), (2, 1)])
def test_qck_5_a_side_that_is_wiped_out_does_not_win_by_default(raiders, winner):
    table = Table(
        [unit("viper")], [unit("raider", count=raiders)], False, {"wins_by_default": True}
    )
    assert table.order("pass").order("Co1 ram Cy1", 5).game.outcome().winner == winner


def test_a_ram_that_meets_a_goal_of_each_side_is_a_draw():
    goals = [{"goals": [{"of": design}]} for design in ("raider", "viper")]
    table = Table([unit("viper")], [unit("raider")], True, *goals)
    assert table.order("pass").order("Co1 ram Cy1", 5).game.outcome().winner == DRAW


@pytest.mark.parametrize(
    "text", ["pass", "Co1 move 0507; Co1 switch", "Co1 attack Cy1; Co2 ram Cy1; done"]
)
def test_orders_round_trip(text):
    game = Table([unit("viper")], [unit("raider")]).game
    assert game.format(game.parse(0, text.upper().replace(";", "\n"))) == text


@pytest.mark.parametrize("text", ["Co9 switch", "Co1", "Co1 move far", "Co1 ram", "Co1 ram X"])
def test_malformed_orders(text):
    with pytest.raises(MalformedOrder):
        Table([unit("viper")], [unit("raider")]).order(text)


@pytest.mark.parametrize(
    ("enemy", "phased", "winner"), [("0507", 0, 0), ("0506", 0, 1), ("0506", 1, 0)]
)
def test_vic_2_an_area_is_held_unless_an_enemy_in_normal_space_is_in_it(enemy, phased, winner):
    goals = [{"what": "held", "of": "viper", "at": "0505", "radius": 1, "turns": 2}]
    cylon = [unit("dark_raider", enemy, phased=bool(phased))]
    sides = {"first": {"goals": goals}, "second": {"wins_by_default": True}}
    table = Table([unit("viper")], cylon, turns=3, **sides)
    while table.game.next_side() >= 0:
        table.order("pass")
    assert (table.game.outcome().winner, table.game.outcome().turns) == (winner, 2 + winner)


def test_vic_2_a_goal_with_points_scores_and_does_not_end_the_game():
    goals = [{"what": "crippled", "of": "raider", "points": 7}]
    table = Table([unit("viper")], [unit("raider")], first={"goals": goals})
    table.order("pass").order("Co1 attack Cy1", 6)
    assert (table.game.score(), table.game.outcome()) == ([2 + 7, 0], None)
