"""Galactica's `admiral` searches from its view alone, and its work is counted."""

import json
import re

import pytest
from support import galactica_play
from support.scenarios import open_table

from firecon.captains.galactica.admiral import GalacticaAdmiral
from firecon.captains.galactica.captain import GalacticaCaptain
from firecon.captains.galactica.doctrine import SETTINGS, Doctrine
from firecon.captains.galactica.random_orders import RandomGalacticaCaptain
from firecon.captains.match import play
from firecon.core.dice import SeededDice
from firecon.files.scenarios import find_scenario
from firecon.galactica.from_view import game_from_view
from firecon.galactica.unit import ON_MAP, UNSEEN

SCENARIOS = ["patrol", "death-squad-run", "convoy", "armageddon", "line-of-battle", "fighter-duel"]
COLONIAL, CYLON = 0, 1
SLIGHT = 1000  # unit-impulses


def start(name, seed=1):
    return find_scenario(open_table(name)).scenario.start(SeededDice(seed))


def advice(game, side, seed=1, budget=SLIGHT):
    admiral = GalacticaAdmiral(SeededDice(seed), budget)
    return game.format(admiral.decide(game.view(side))), admiral.reason, admiral.save()


def decisions(game, captains):
    """Each view that a side is asked with, before its captain answers."""
    while (side := game.next_side()) >= 0:
        view = game.view(side)
        yield view
        game.submit(side, captains[side].decide(view))


SECRETS = {
    "armageddon": [
        ("Cy8 start at 3010 facing F fighters 5", "Cy1 energy speed 6 general 5; Cy1 hold fire"),
        (
            "Cy9 start at 2028 facing A fighters 2; Cy12 start at 4020 facing E fighters 3",
            "Cy1 energy speed 6 arm 1,2 no shields; Cy9 speed 3; Cy2 pursue Co1",
        ),
    ],
    "death-squad-run": [
        ("Cy1 squads 5", "Cy1 dive on Co1 bay 2"),
        ("Cy2 squads 1; Cy4 squads 4", "Cy3 hold fire"),
    ],
}


@pytest.mark.parametrize("name", SECRETS)
def test_neither_the_enemys_secrets_nor_the_real_dice_change_its_orders(name):
    answers = []
    for seed, (deployment, energy) in enumerate(SECRETS[name]):
        game = start(name, seed)
        game.submit_text(CYLON, deployment)
        heard = [advice(game, COLONIAL)] if game.owes(COLONIAL) else []
        if heard:
            game.submit_text(COLONIAL, "pass")
        game.submit_text(CYLON, f"{energy}; pace run")
        heard.append(advice(game, COLONIAL))
        game.submit_text(COLONIAL, "pace run; wake in 4")
        answers.append([*heard, advice(game, COLONIAL, budget=10 * SLIGHT)])
    assert answers[0] == answers[1]


def test_thinking_leaves_the_real_game_as_it_was():
    game = start("armageddon")
    for view in decisions(game, [GalacticaCaptain(SeededDice(side)) for side in (0, 1)]):
        if view.board.now() in (-32, 0, 70):
            before = game.save()
            advice(game, view.side)
            assert game.save() == before


@pytest.mark.slow
def test_one_position_does_not_always_get_one_plan():
    game = start("death-squad-run")
    plans = (advice(game, CYLON, seed, 15 * SLIGHT)[2]["notes"]["doctrine"] for seed in range(5))
    first = tuple(next(plans))
    assert any(tuple(plan) != first for plan in plans)


class Forgetful:
    """A new admiral for every order, as at the table."""

    def __init__(self, dice):
        self.saved = json.dumps(GalacticaAdmiral(dice).save())

    def decide(self, view):
        admiral = GalacticaAdmiral(SeededDice("replaced"), SLIGHT)
        admiral.recall(json.loads(self.saved))
        order = admiral.decide(view)
        self.saved = json.dumps(admiral.save())
        return order


def test_a_seed_repeats_its_game_even_if_it_is_saved_between_orders():
    games = []
    for admiral in (GalacticaAdmiral(SeededDice(2), SLIGHT), Forgetful(SeededDice(2))):
        games.append([])
        play(start("convoy"), [GalacticaCaptain(SeededDice(1)), admiral], games[-1])
    assert games[0] == games[1]


def test_it_says_why_with_figures_and_effort_buys_more_rehearsals():
    rehearsals = []
    for effort in (1, 4):
        admiral = GalacticaAdmiral(SeededDice(1), 30 * SLIGHT)
        admiral.effort = effort
        admiral.decide(start("death-squad-run").view(CYLON))
        won, played = re.fullmatch(
            r"[A-Z].*: this won (\d+) of (\d+) .*\.", admiral.reason
        ).groups()
        assert int(won) <= int(played)
        rehearsals.append(int(played))
    assert rehearsals[1] > rehearsals[0]


@pytest.mark.parametrize("name", SCENARIOS)
def test_its_orders_are_legal_throughout(name):
    game = start(name)
    admirals = [GalacticaAdmiral(SeededDice(side), SLIGHT // 10) for side in (0, 1)]
    while (side := game.next_side()) >= 0:
        text = game.format(admirals[side].decide(game.view(side)))
        assert game.format(game.check_text(side, text)) == text
        game.submit_text(side, text)


@pytest.mark.parametrize("name", SCENARIOS)
def test_any_doctrine_gives_legal_orders(name):
    dice = SeededDice(name)
    for seed in range(2):
        game = galactica_play.with_random_options(name, seed).scenario.start(dice)
        drawn = [[t.values[dice.roll(len(t.values)) - 1] for t in SETTINGS] for _ in (0, 1)]
        captains = [GalacticaCaptain(dice, Doctrine(*values)) for values in drawn]
        assert play(game, captains, None).turns >= 1


def test_a_fresh_admiral_can_suggest_an_order_at_every_kind_of_decision():
    answered = set()
    for name in ("convoy", "armageddon"):
        game = start(name)
        for view in decisions(game, [RandomGalacticaCaptain(SeededDice(side)) for side in (0, 1)]):
            if view.decision not in answered:
                answered.add(view.decision)
                text, reason, _ = advice(game, view.side)
                game.check_text(view.side, text)
                assert reason
    assert answered >= {"deploy", "energy", "brief", "plot", "move", "cloak", "launch", "fire"}


@pytest.mark.parametrize("name", ["convoy", "armageddon", "fighter-duel"])
def test_a_rehearsal_fits_the_view(name):
    game = start(name)
    dice = SeededDice(1)
    for view in decisions(game, [GalacticaCaptain(SeededDice(side)) for side in (0, 1)]):
        twin = game_from_view(view, dice)
        ours, theirs = twin.view(view.side), twin.view(1 - view.side)
        assert (ours.decision, ours.board.now()) == (view.decision, view.board.now())
        assert ours.secrets == view.secrets
        assert ours.score() == view.score()
        for known, guessed in zip(view.board.units, ours.board.units, strict=True):
            assert guessed.place == known.place
            assert guessed is known or known.hidden or known.place == UNSEEN
        # Hidden or not, the enemy has as many fighters as it really has, and no more Squads.
        real = game.view(1 - view.side)
        assert fighters(theirs) == fighters(real)
        for index, secrets in theirs.secrets.items():
            unit = theirs.board.units[index]
            assert unit.place != ON_MAP or view.board.setup.map.holds(unit.q, unit.r)
            assert len(secrets.ordinary + secrets.squads) == unit.fighters
            assert sum(secrets.ordinary + secrets.squads) == unit.damage_points
        dived = sum(theirs.board.units[index].dives for index in theirs.secrets)
        assert squads(theirs) + dived <= view.board.setup.squads[1 - view.side]


def fighters(view):
    return sum(view.board.units[index].fighters for index in view.secrets)


def squads(view):
    return sum(len(secrets.squads) for secrets in view.secrets.values())


def test_each_rehearsal_hides_all_the_squads_afresh():
    game = start("death-squad-run")
    game.submit_text(CYLON, "Cy1 squads 5")
    guesses = [
        game_from_view(game.view(COLONIAL), SeededDice(seed)).view(CYLON) for seed in range(8)
    ]
    assert {squads(guess) for guess in guesses} == {5}
    assert len({tuple(len(d.squads) for d in guess.secrets.values()) for guess in guesses}) > 4
