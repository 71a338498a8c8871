"""Full Thrust's house rules. Expected values are from the rules, or worked by hand."""

import copy
import random
import tomllib
from pathlib import Path

import pytest
from support.cases import first_few
from support.scenarios import open_table

import firecon
from firecon.files.disk import DATA, read_toml
from firecon.files.errors import InputError
from firecon.files.house_rules import example_rules, house_rules_from
from firecon.files.scenarios import rebuild_scenario, scenario_from
from firecon.files.thrust.rules import standard_form, standard_rules, thrust_form
from firecon.thrust.design.weapons import Gun

SAMPLE = Path(__file__).parents[1] / "data/format-1/house-rules.toml"
BUILT_IN = read_toml(DATA / "rules/full-thrust.toml")

IONIAN = """
name = "Ionian"
mass = 20
thrust = 4
ftl = true
hull = 6
systems = [{ kind = "ion_cannon", arcs = "FP F FS" }, { kind = "fire_control" }]
"""
DUEL = """
rules = "club"
[[sides]]
name = "A"
units = [{ design = "ionian.toml", at = [30, 20], course = 12, velocity = 0 }]
[[sides]]
name = "B"
units = [{ design = "Light Freighter", at = [30, 28], course = 12, velocity = 0 }]
"""


def house(text, source="club.toml"):
    return house_rules_from(tomllib.loads(text), source)


def rules_of(*texts):
    return thrust_form([house(text) for text in texts]).build(standard_rules)


def fire_of(rules, kind, setting="standard"):
    return rules.systems[kind].settings[setting].fire


def problems_of(text):
    with pytest.raises(InputError) as caught:
        rules_of(text)
    assert caught.value.source == "club.toml"
    return caught.value.problems


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club.toml").write_text(SAMPLE.read_text(), encoding="utf-8-sig", newline="\r\n")
    Path("ionian.toml").write_text(IONIAN)
    Path("duel.toml").write_text(DUEL)


def test_a_new_weapon_is_priced(run, club):
    # Mass 20, hull 6 × 2, drive 4 × 2, FTL 2 × 3, cannon 4 × 2.5, fire control 4.
    assert run("check", "ionian.toml", "--rules", "club.toml", "--json").json[0]["npv"] == 60
    design = firecon.load_ship("ionian.toml", rules="club.toml")
    assert firecon.price(design, rules=["club.toml"]).npv == 60
    assert run("check", "ionian.toml").status == 2
    with pytest.raises(InputError, match="give `rules` that define ion_cannon"):
        firecon.price(design)


def test_a_new_weapon_rolls_as_written():
    gun = Gun(fire_of(rules_of(SAMPLE.read_text()), "ion_cannon"), 1)
    means = [gun.mean(10, 0), gun.mean(10, 2), gun.mean(20, 0), gun.mean(21, 0)]
    assert means == pytest.approx([3, 2, 1, 0])


def test_a_captain_fires_it_and_the_record_needs_no_file(run, club):
    fought = run("battle", "duel.toml", "--seed", 1, "--record", "duel.json")
    assert "Ion cannon" in fought.out
    Path("club.toml").unlink()
    assert run("replay", "duel.json", "--verify", "--json").json["verified"]


def test_workers_get_the_rules(run, club):
    one, two = (
        run("simulate", "duel.toml", "-n", 8, "--seed", 1, "--jobs", jobs, "--json").json
        for jobs in (1, 2)
    )
    assert one["checksum"] == two["checksum"]


@pytest.mark.parametrize("scenario", [["duel.toml"], ["graser-trial", "--rules", "club.toml"]])
def test_an_output_never_replaces_the_rules(run, club, scenario):
    before = Path("club.toml").read_bytes()
    assert run("battle", *scenario, "--record", "club.toml").status == 2
    assert Path("club.toml").read_bytes() == before


def test_an_upload_reads_no_path_but_may_name_an_example(club):
    data = read_toml(Path(open_table("graser-trial")))
    for name in ("club.toml", str(Path("club.toml").resolve()), "../full-thrust"):
        with pytest.raises(InputError, match="is not a file beside the scenario"):
            scenario_from(data | {"rules": name}, "upload")
    setup = scenario_from(data | {"rules": "Alternate Graser"}, "upload")
    assert setup.document["rules"]["systems"]["graser"]["cost"] == 3


def test_a_scenario_may_hold_designs_with_the_new_weapon():
    data = tomllib.loads(DUEL) | {"rules": [], "designs": {"ionian.toml": tomllib.loads(IONIAN)}}
    setup = scenario_from(data, "upload", rules=[house(SAMPLE.read_text())])
    assert rebuild_scenario("full-thrust", setup.document, "record").document == setup.document


def test_the_example_refits_catalogue_ships(run):
    # Luna has one graser of mass 9, which falls from 4 points a mass to 3 (FT-GRA-2).
    refitted = run("ships", "UNSC/Luna", "--rules", "alternate-graser", "--json").json
    luna = next(ship for ship in refitted if ship["name"] == "UNSC/Luna")
    assert luna["npv"] == firecon.price("UNSC/Luna").npv - 9
    assert 'did you mean "alternate-graser"' in run("ships", "--rules", "alternate-grazer").err


def test_the_manual_shows_the_refit_as_shipped():
    manual = (Path(__file__).parents[2] / "docs/house-rules.md").read_text()
    assert example_rules()["alternate-graser"].read_text().split("\n\n", 1)[1] in manual


def test_the_built_in_file_is_a_rules_file():
    assert thrust_form([house_rules_from(BUILT_IN, "copy")]) == standard_form()


def test_a_change_reaches_variants_and_settings_that_do_not_give_the_key():
    rules = rules_of("systems.graser = { cost = 5, fire.band = 15 }\nsystems.pulser.fire.band = 20")
    assert fire_of(rules, "alternate_graser").band == 15
    assert rules.systems["alternate_graser"].cost == 3
    assert [fire_of(rules, "pulser", key).band for key in "mlc"] == [20, 36, 12]


def test_a_refit_takes_changes_to_the_variant_and_later_files():
    refit = 'systems.graser.like = "alternate_graser"\nsystems.alternate_graser.cost = 2'
    rules = rules_of(refit, "systems.graser.fire.band = 9")
    graser = fire_of(rules, "graser")
    assert (rules.systems["graser"].cost, graser.rerolls, graser.band) == (2, [], 9)


def test_a_refit_keeps_nothing_of_the_old_entry():
    rules = rules_of('systems.beam.like = "graser"')
    assert (rules.systems["beam"].defence, fire_of(rules, "beam").band) == (None, 18)


def test_like_chains_in_any_order():
    rules = rules_of('[systems]\nbig_gun.like = "b"\nb = { like = "K-Gun", cost = 7 }')
    assert (rules.systems["big_gun"].name, rules.systems["big_gun"].cost) == ("Big gun", 7)


def test_one_way_of_hitting_or_sizing_replaces_another():
    rules = rules_of("""
        systems.beam = { fire.needs = 4, defence = false }
        systems.pulse_torpedo.fire.hits = [0, 0, 0, 1, 1, 1]
        systems.screen.mass = 4
        systems.graser.mounts = [{ 2 = 7 }]
    """)
    assert (fire_of(rules, "beam").hits, rules.systems["beam"].defence) == ([], None)
    assert fire_of(rules, "pulse_torpedo").needs == []
    assert rules.systems["screen"].sizing.percent == []
    assert rules.systems["graser"].sizing.mounts == [{2: 7}]


def test_a_setting_can_be_removed_or_shed_its_systems_fire():
    rules = rules_of("""
        [systems.pulser.settings]
        c = false
        l = { fire = false, warhead = { threat = "bolt", flight = "bursts", reach = 20 } }
    """)
    settings = rules.systems["pulser"].settings
    assert (list(settings), settings["l"].fire, settings["l"].warhead.reach) == (
        ["m", "l"],
        None,
        20,
    )


def test_keys_and_words_may_be_in_any_case_and_spacing():
    text = '[Systems."Pulse Torpedo".FIRE]\nArmor = "Plain"\nDamage = "D6"\nRe-rolls = 6'
    tidy = '[systems.pulse_torpedo.fire]\narmour = "plain"\nrerolls = [6]'
    assert thrust_form([house(text)]) == thrust_form([house(tidy)])


def test_options_rank_named_files_then_the_scenario_then_given_files(tmp_path):
    (tmp_path / "a.toml").write_text("[options]\nramming = true\nwithdrawal = true")
    data = read_toml(Path(open_table("graser-trial")))
    data |= {"rules": "a", "options": {"withdrawal": False, "aft_fire": False}}
    setup = scenario_from(data, "s", tmp_path, [house("options.aft_fire = true")])
    for built in (setup, rebuild_scenario("full-thrust", setup.document, "record")):
        options = built.scenario.table.options
        assert (options.ramming, options.withdrawal, options.aft_fire) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("systems.grazer.cost = 3", 'grazer: is not among the systems; did you mean "graser"'),
        ("fighters.heavey.move = 3", 'did you mean "heavy"'),
        ("system.graser.cost = 3", 'did you mean "systems"'),
        ("options.raming = true", 'did you mean "ramming"'),
        ("prices.drive.advnced = 1", 'did you mean "advanced"'),
        ('Systems.Graser.Fire.Dice = "clas"', 'Systems.Graser.Fire.Dice: "clas" is not known; did'),
        ("systems.graser.fire.bnd = 3", 'graser.fire: "bnd" is not a key here; did you mean "band'),
        ('systems.graser.cost = "1 + 1"', "systems.graser.cost: should be a number"),
        ('systems.x.like = "beem"', 'did you mean "beam"'),
        ('systems.x.like = "x"', "circle: x → x"),
        ("systems.graser.fire.rerolls = [1, 2, 3, 4, 5, 6]", "would never end"),
        ("fighters.standard.against.ship.rerolls = [1, 2, 3, 4, 5, 6]", "would never end"),
        ("systems.mkp.fire = { dice = 100, rerolls = [1, 2, 3, 4, 5] }", "averages 600 dice"),
        ("systems.graser.fire.hits = [99, 99, 99, 99, 99, 99]", "the limit is 500"),
        ("systems.graser.fire.hits = [1, 2]", "should hold six numbers"),
        ("systems.graser.fire.damage = 0", "damage: should be 1 or more"),
        ("systems.graser.fire.dice = [0]", "should give a die"),
        ("systems.needle_beam.fire.dice = [0, 1]", "a die in every band"),
        ("systems.pulser.fire.hits = [0, 0, 0, 0, 0, 0]", "should score on at least one face"),
        ("systems.mkp.fire = { hits = [1, 1, 1, 1, 1, 1], needs = 4 }", "either `hits` or `needs`"),
        ("systems.pulse_torpedo.fire.dice = 2", "has 5 bands, but `dice` has 1"),
        ("systems.adfc = { mass = 1, percent = 5 }", "not mass and percent"),
        ("systems.adfc.mass = 0", "takes one of `mass`"),
        ("systems.mkp.mass = 3", "sized by `mounts`"),
        ("systems.amt.mass = 3", "sized by `mounts`"),
        ("systems.mkp.mounts = [{}]", "should hold at least 1"),
        ('systems.mine.needs = "minelayr"', 'did you mean "minelayer"'),
        ('systems.salvo_launcher.needs = ""', 'needs = "magazine"'),
        ("systems.salvo_rack.warhead.homing = 0", "could never reach a ship"),
        ('systems.amt.warhead.effect = "emp"', 'flight = "guided"'),
        ('systems.mkp = { role = "hold", one_use = false }', 'is only for role = "weapon"'),
        ("systems.mkp.fire = false", "needs `fire`, `warhead` or `defence`"),
        ("systems.magazine.mass = 4", "is a magazine"),
        ("systems.screen.percent = [5, 10, 15]", "no class above 2"),
        ('systems.bridge.like = "adfc"', "every ship has"),
        ("prices.hull = 2", "prices.hull: should be a table"),
        ("fighters.standard = false", "fighters.standard: should be a table"),
        ('fighters.fast.cannot_attack = "fighter"', "dogfight"),
        ("values.handicap = 2", "looks like rules for Galactica, and this is Full Thrust"),
        ("fighters.viper.speed = 9", "looks like rules for Galactica"),
    ],
)
def test_a_mistake_is_told_once(text, message):
    (problem,) = problems_of(text)
    assert message in problem


def test_every_problem_is_told_at_once():
    problems = problems_of("""
        Options.Ramming = 3
        systems.grazer.cost = 3
        systems.Beam.Cost = -1
        systems."K gun".Needs = "nothing"
    """)
    places = {problem.split(":")[0] for problem in problems}
    assert places == {
        "Options.Ramming",
        "systems.grazer",
        "systems.Beam.Cost",
        "systems.K gun.Needs",
    }


def test_an_empty_file_is_not_taken_for_the_standard_rules(run, tmp_path):
    (tmp_path / "empty.toml").touch()
    assert "holds no rules" in run("ships", "--rules", tmp_path / "empty.toml").err


def test_a_chain_has_a_limit():
    links = "".join(f'systems.k{n + 1}.like = "k{n}"\n' for n in range(30))
    assert "limit of 20" in problems_of(links + 'systems.k0.like = "beam"')[0]


@pytest.mark.parametrize("scenario", ["fighter-duel", "quick-battle"])
def test_galactica_refuses_full_thrust_rules(run, scenario):
    result = run("battle", scenario, "--rules", "fusion-lance")
    assert result.status == 2
    assert "looks like rules for Full Thrust, and this is Galactica" in result.err


def test_a_record_with_damaged_rules_is_refused():
    document = copy.deepcopy(firecon.load_scenario("graser-trial").document)
    del document["rules"]["fighters"]["standard"]
    with pytest.raises(InputError, match=r"fighters\.standard: is missing"):
        rebuild_scenario("full-thrust", document, "record")


def leaves(table, steps=()):
    for key, value in table.items():
        yield (*steps, key), value
        if isinstance(value, dict):
            yield from leaves(value, (*steps, key))


LEAVES = list(leaves(BUILT_IN))
ODD_VALUES = [0, 1, 2, 0.1, 20, 100, 1000, True, False, "class", [], [0, 2], [1, 2, 3, 4, 5], {}]
ODD_VALUES += [[[1] * 6, [0] * 6], [[0, 0, 0, 0, 0, 60]], "seeks", "guided", "bursts"]
PLAYED = {
    "beam": {"class": 1},
    "graser": {"class": 1, "arcs": "all"},
    "k_gun": {"class": 1},
    "pulser": {"arcs": "all"},
    "plasma_bolt_launcher": {"class": 2},
    "screen": {"class": 1},
    "magazine": {"mass": 6},
    **{kind: {"arcs": "F"} for kind in ("pulse_torpedo", "needle_beam", "submunition", "mkp")},
    **{kind: {} for kind in ("amt", "pds", "salvo_rack", "salvo_launcher", "heavy_missile")},
    **{kind: {} for kind in ("scattergun", "adfc", "hangar", "vapour_shroud")},
    "fire_control": {"count": 3},
}


def mutant(chance):
    """A few keys of one entry's tables, each given an odd value or another entry's."""
    entry = chance.choice([*(("systems", kind) for kind in PLAYED), ("fighters", "standard")])
    tables = [entry, *(s for s, v in LEAVES if s[:2] == entry and isinstance(v, dict))]
    data = {}
    for _ in range(chance.randint(1, 3)):
        steps = chance.choice(tables)
        kin = [(s[-1], v) for s, v in LEAVES if (s[0], s[2:-1]) == (steps[0], steps[2:]) and s[2:]]
        key, value = chance.choice(kin)
        table = data
        for step in steps:
            if not isinstance(table.get(step), dict):
                table[step] = {}
            table = table[step]
        table[key] = copy.deepcopy(chance.choice(ODD_VALUES) if chance.random() < 0.5 else value)
    return data


def play_mutant(seed):
    """Whether it was accepted. Anything but an InputError from the reader is a failure."""
    systems = [{"kind": kind, **keys} for kind, keys in PLAYED.items()]
    data = {
        "turns": 3,
        "designs": {"Ark": {"mass": 300, "thrust": 2, "hull": 90, "armour": 4, "systems": systems}},
        "sides": [
            {"name": name, "units": [{"design": "Ark", "at": at, "course": course, "velocity": 2}]}
            for name, at, course in (("A", [36, 14], 12), ("B", [36, 32], 6))
        ],
    }
    try:
        rules = house_rules_from(mutant(random.Random(seed)), "mutant")
        setup = scenario_from(data, "arks", rules=[rules])
    except InputError:
        return False
    rebuilt = rebuild_scenario("full-thrust", setup.document, "record")
    firecon.fight(rebuilt, seed, ("random", "captain"))
    return True


@pytest.mark.parametrize("count", first_few(1, [20, 100]))
def test_mutated_rules_are_refused_or_play(count):
    assert sum(map(play_mutant, range(count))) > count / 10
