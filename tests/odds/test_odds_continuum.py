"""Continuum's weapons against an enumeration of the rules' text, and the book's examples."""

import json
from dataclasses import replace

import pytest
from support.armour import attack_on
from support.cases import first_few
from support.continuum_oracle import WEAPONS, Ship, hull_lost
from support.tabletop import FC, system

import firecon
from firecon.core.dice import ScriptedDice
from firecon.files.errors import InputError
from firecon.files.forms import fill
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.files.weapon_names import read_name, thrust_names, thrust_weapon
from firecon.lab.odds_questions import Question
from firecon.lab.odds_thrust import thrust_odds
from firecon.odds.chances import capped
from firecon.thrust.combat.defences import defences_of, volley
from firecon.thrust.combat.thresholds import emp_test_fails_on
from firecon.thrust.design.weapons import BY_ROLL, Gun

RULES = standard_rules("continuum")
TARGETS = [
    Ship(),
    Ship(screen=1, armour=(2, 1), velocity=5),
    Ship(screen=2, armour=(3,), velocity=24, mass=101),
    Ship(screen=3, armour=(1, 2), velocity=40),
    Ship(screen=1, advanced=True, armour=(1, 1, 2), mass=50),
    Ship(screen=2, advanced=True, stealth=1),
    Ship(screen=3, advanced=True, armour=(2,)),
    Ship(stealth=2, armour=(2, 2), modifier=1),
    Ship(holofield=True, armour=(2, 1)),
    Ship(holofield=True, stealth=1, modifier=-1),
    Ship(cloaked=True, screen=2, stealth=1, armour=(1, 1)),
]
RANGES = [0, 4, 6, 6.5, 8, 10, 10.5, 12, 13, 16, 18, 20, 24, 25, 30, 36, 37, 45, 48, 60, 61]


def design(*systems, **keys):
    keys = {"name": "Mark", "mass": 200, "hull": 20, "thrust": 0, "systems": list(systems)} | keys
    return fill(ShipForm, {"edition": "continuum"} | keys, "test").build()


def ask(*weapons, **keys):
    return thrust_odds(Question(weapons, **keys), RULES)


def asked_of(ship, names, distance, **keys):
    """Two levels are the ship's own generators. Three can only be stated, at every range."""
    kind = "advanced_screen" if ship.advanced else "screen"
    systems = [system(kind)] * ship.screen + [system("holofield")] * ship.holofield
    frame = {"hull": ship.hull, "mass": ship.mass, "stealth": ship.stealth}
    keys |= {kind: 3} if ship.screen == 3 else {}
    keys |= {"velocity": ship.velocity, "cloaked": ship.cloaked, "modifier": ship.modifier}
    target = design(*systems, armour=list(ship.armour[::-1]), **frame)
    return ask(*names, range=distance, target=target, **keys)


def assert_as_enumerated(name, distance, ship):
    odds, effect = asked_of(ship, [name], distance), WEAPONS[name].effect
    found = capped(getattr(odds, effect), ship.hull) if effect else odds.hull
    expected = hull_lost([name], distance, replace(ship, armour=()) if effect else ship)
    assert found == pytest.approx(expected, abs=1e-12), (distance, ship)
    assert not effect or odds.mean == 0


def test_the_enumeration_has_every_gun():
    arms = {name: thrust_weapon(read_name(name), RULES).arm for name in thrust_names(RULES)}
    assert {name for name, arm in arms.items() if isinstance(arm, Gun)} == WEAPONS.keys()


@pytest.mark.parametrize("ship", first_few(4, TARGETS), ids=range(len(TARGETS)))
def test_each_weapon_at_one_range(ship):
    for number, (name, weapon) in enumerate(WEAPONS.items(), TARGETS.index(ship)):
        near = [each for each in RANGES if each <= weapon.band * len(weapon.dice)]
        assert_as_enumerated(name, near[number % len(near)], ship)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in WEAPONS if "flak" not in name])
def test_each_weapon_over_its_ranges(name):
    reach = WEAPONS[name].band * len(WEAPONS[name].dice)
    distances = [each for each in RANGES if each <= reach] + [reach + 0.25]
    for number, ship in enumerate(TARGETS):
        for distance in distances[number % 4 :: 4]:
            assert_as_enumerated(name, distance, ship)


@pytest.mark.parametrize("ship", TARGETS[1:5] + TARGETS[7:9], ids=range(6))
def test_a_mixed_broadside(ship):
    names = "k_gun-2 graser-2 beam-2 high_intensity_graser-1 pulse_torpedo plasma_cannon-1 "
    names += "heavy_graser-1 fusion_array:flare gravitic-1 needle_beam-1"
    ship = replace(ship, hull=24)
    expected = hull_lost(names.split(), 8, ship)
    assert asked_of(ship, names.split(), 8).hull == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("ship", [TARGETS[5], TARGETS[9], TARGETS[10]], ids=range(3))
def test_a_curve_steps_wherever_the_dice_change(ship):
    names = ["beam-2", "long_pulse_torpedo", "short_pulse_torpedo", "short_spinal_beam"]
    curve = asked_of(ship, names, 0, curve=True).curve
    for start, step in zip([0, *(step.to for step in curve)], curve, strict=False):
        assert asked_of(ship, names, start + 0.01).mean == pytest.approx(step.mean)
    assert asked_of(ship, names, curve[-1].to + 0.01).mean == 0


def gun(name):
    return thrust_weapon(read_name(name), RULES).arm


@pytest.mark.parametrize(
    ("name", "distance", "defences", "armour", "dice", "struck", "hull"),
    [
        ("gatling", 9, ["screen"] * 2, [9], [2, 3, 3, 4, 6, 6, 4, 6, 3], [2], 3),  # 9
        ("beam-3", 9, ["screen"], [9, 9], [4, 5, 6, 6, 6, 4], [3, 2], 3),  # 10
        ("k_gun-5", 3, [], [9, 9], [2, 5], [1, 1], 8),  # 11
        ("heavy_graser-2", 9, ["screen"], [9], [4, 6, 4, 3], [4], 3),  # 12, as one mount's dice
        ("plasma_cannon-2", 10, ["screen"], [3], [5, 6, 4], [3], 4),  # 13
        ("graser-1", 9, [], [6], [6, 5, 5, 1, 3], [3], 3),  # 14
        ("k_gun-4", 3, ["advanced_screen"] * 2, [], [2, 2], [], 8),  # 16
        ("k_gun-4", 3, ["advanced_screen"] * 2, [], [2, 3], [], 4),
        ("k_gun-2", 3, ["advanced_screen"] * 2, [], [2, 1], [], 2),
        ("beam-3", 10, ["holofield"], [], [4, 5, 6, 4], [], 2),  # 19
    ],
)
def test_the_books_rolls(name, distance, defences, armour, dice, struck, hull):
    arm, scripted = gun(name), ScriptedDice(dice)
    shot = volley(arm, distance, defences_of(design(*map(system, defences)), RULES))
    roll, attack = shot.mechanic.roll(scripted, shot.dice), attack_on(armour)
    scripted.finish()
    if arm.halve == BY_ROLL:
        attack.take(shot.mechanic, roll, arm.armour)
    else:
        attack.take_halves(shot.mechanic, roll, 0, arm.halve, arm.rule.rerolls_penetrate)
    assert [was - left for was, left in zip(armour, attack.layers, strict=True)] == struck
    assert attack.hull == hull


def test_the_books_figures():
    assert ask("plasma_cannon-1").mean == pytest.approx(2)  # 13
    assert [*map(emp_test_fails_on, (1, 2, 3, 7))] == [6, 5, 4, 4]  # 15
    assert ask("fusion_array:flare", range=20).mean == pytest.approx(3 / 6 * 4 * 0.8)  # 17
    assert ask("fusion_array:torpedo", range=20).mean == pytest.approx(4 / 6 * 3 * 0.8)
    assert [ask("beam-3", stealth=n, curve=True).curve[-1].to for n in (1, 2)] == [30, 24]  # 18
    assert "within 5 mu" in str(ask("salvo", stealth=1).notes)
    assert "within 3 mu" in str(ask("salvo", stealth=1, ecm=2).notes)
    assert ask("pulse_torpedo", range=10, holofield=True).mean == pytest.approx(2 / 6 * 3.5)  # 19


def test_effects():
    # At screen 2 and beyond, a 5 or a 6 is one hit. At 3 there is no re-roll.
    emp = ask("emp-2", advanced_screen=3)
    assert emp.emp_knockout == pytest.approx(4 / 9 / 6 + 1 / 9 * (1 - (4 / 6) ** 2))
    assert ask("boarding_torpedo_launcher", range=7).boarders == pytest.approx([1 / 3, 0, 2 / 3])
    assert ask("emp-1", dust=True).as_json()["emp_mean"] == pytest.approx(0.4)
    assert ask("needle_beam-2", range=7).knockout == pytest.approx(11 / 36)
    assert ask("needle_beam-2", range=7, holofield=True).knockout == 0


def test_ordnance():
    plate = design(armour=40)
    assert ask("salvo", target=plate).as_json()["hull_mean"] == pytest.approx(3.5 * 1.5)
    assert ask("heavy_missile", target=plate).as_json()["hull_mean"] == pytest.approx(5)
    assert ask("salvo", screen=2).mean == pytest.approx(3.5 * 3.5)
    assert ask("salvo", advanced_screen=2).mean == pytest.approx(3.5 * 10 / 6)
    assert ask("amt", screen=1).mean == pytest.approx(3 * 2.5)
    assert ask("plasma_bolt_launcher-2", screen=3).mean == pytest.approx(2)
    for guard, dice in (("pds", 1), ("ads", 2), ("grapeshot", 4), ("phaser-1", 1)):
        assert ask("heavy_missile", defence=[guard]).mean == pytest.approx(10.5 * (4 / 6) ** dice)
    assert ask("salvo", "heavy_missile", cloaked=True).mean == 0


@pytest.mark.parametrize(
    ("kind", "like", "ship"),
    [
        ("standard", "beam-1", Ship(screen=3, armour=(2, 1))),
        ("attack", "beam-1", Ship(screen=1, armour=(2, 1), modifier=1)),
        ("interceptor", "beam-1", Ship(armour=(1,), modifier=-2)),
        ("graser", "graser-1", Ship(screen=1, armour=(3, 2))),
        ("plasma", "plasma_cannon-1", Ship(screen=2, armour=(3,))),
        ("mkp", "mkp", Ship(screen=2, advanced=True, armour=(1, 2))),
    ],
)
def test_fighters_roll_as_guns_do(kind, like, ship):
    found = asked_of(replace(ship, modifier=0), [f"{kind}_fighters-2"], 0).hull
    assert found == pytest.approx(hull_lost([like] * 2, 0, ship), abs=1e-12)


def test_fighters_meet_screens_and_point_defence():
    assert ask("torpedo_fighters-1", screen=2).mean == pytest.approx(15 / 6)
    assert ask("torpedo_fighters-1", advanced_screen=2).mean == pytest.approx(9 / 6)
    assert ask("cannon_fighters-1", screen=2).mean == pytest.approx(4 / 6)
    assert ask("cannon_fighters-1", advanced_screen=2).mean == pytest.approx(2 / 6)
    assert ask("heavy_fighters-1", pds=1).mean == pytest.approx(0.8 * 4 / 6)
    assert ask("light_fighters-1", pds=1).mean == pytest.approx(0.8 * 2 / 6)
    assert ask("light_fighters", defence=["scattergun"]).mean == pytest.approx(0.8 * (8 - 4.5))


def test_area_screens_count_from_outside_their_circle():
    target = design(system("screen", count=3), system("area_screen"))
    assert ask("beam-1", range=6, target=target).mean == pytest.approx(2.8 / 6)
    assert ask("beam-1", range=7, target=target).mean == pytest.approx(2 / 6)
    assert ask("pds", target=design(system("stealth_field"))).mean == 0
    assert ask("pds", range=5, target=design(stealth=1)).mean == pytest.approx(1 / 6)


def test_a_ship_fires_what_bears_and_names_what_is_not_counted():
    ship = design(
        system("turret", arcs="F FS AS"),
        system("k_gun", 3, "F", turret=1),
        system("short_spinal_beam"),
        system("nova_cannon"),
        FC,
        unknown=[{"name": "Doom ray", "count": 2}],
    )
    target = design(system("reflex_field"), unknown=[{"name": "Ablative foam"}])
    for bearing, fired in (("10", 2), ("20", 1), ("AS", 1), ("FP", 0)):
        assert len(ask(ship=ship, bearing=bearing).weapons) == fired
    assert len(ask(ship=replace(ship, beta_arcs=True), bearing="-20").weapons) == 0
    odds = thrust_odds(Question(ship=ship, target=target), standard_rules())
    assert odds.edition == "continuum"
    for words in ("2 × Doom ray", "Nova cannon", "Ablative foam", "Reflex field", "Continuum"):
        assert words in " ".join(odds.notes)


def test_editions():
    assert firecon.exact_odds("graser-1").as_json()["edition"] == "fleet-book"
    assert firecon.exact_odds("graser-1", edition="Continuum").mean == pytest.approx(1.6)
    assert firecon.exact_odds("phaser-1").unit == "hexes"
    assert firecon.exact_odds("phaser-1", target=design()).mean == pytest.approx(1.6)
    converted = firecon.exact_odds(ship="NAC/Furious", target=design(), advanced_screen=2)
    assert "converted" in converted.notes[0] and json.dumps(converted.as_json())
    assert "taken to be 12" in str(ask("gravitic-1").notes)


@pytest.mark.parametrize(
    ("weapon", "keys", "words"),
    [
        ("gravitic-1", {}, "--edition continuum"),
        ("beam-1", {"stealth": 1}, "only the Continuum edition has stealth"),
        ("beam-1", {"screen": 3}, "from 0 to 2"),
        ("beam-1", {"edition": "third"}, '"third" is not known'),
        ("beam-1", {"edition": "continuum", "cloaked": True, "velocity": 25}, "velocity 24"),
        ("beam-1", {"edition": "continuum", "mass": 0}, "the mass should be"),
    ],
)
def test_refusals(weapon, keys, words):
    with pytest.raises(InputError, match=words):
        firecon.exact_odds(weapon, **keys)
