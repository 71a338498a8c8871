"""Saved ships and fleets on the command line and in Python, and battles of two fleets."""

import json
from contextlib import closing
from pathlib import Path

import pytest

import firecon
from firecon.files.home import home
from firecon.files.stored_library import store_path
from firecon.web.library import Library
from firecon.web.store import Store

SAMPLE = Path(__file__).parents[1] / "data/format-1/library.json"
PICKET = json.loads(SAMPLE.read_text())["entries"][0]["keys"]
PICKET_NPV = 30 + 2 * 9 + 2 * 6 + 3 * 2 + 4  # mass, hull, drive, beam and fire control


@pytest.fixture
def saved(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("library", "restore", SAMPLE).status == 0


def save(kind="design", **changes):
    with closing(Store(store_path())) as store:
        return Library(store).add(kind, PICKET | changes)


def files_at_home():
    return {path: path.read_bytes() for path in home().iterdir()}


def test_with_no_library_nothing_is_made(run):
    assert run("ships", "furious").status == 0
    assert "is not in the library" in run("check", "Library/Picket").err
    assert run("library", "--json").json == []
    assert not home().exists()


def test_a_saved_ship_is_read_by_any_of_its_names_and_nothing_is_written(run, saved):
    before = files_at_home()
    for name in ("Library/Picket", " library / PICKET", "picket", "library:00000000000000a1"):
        assert run("check", name, "--json").json[0]["npv"] == PICKET_NPV
    assert len(run("check", "Home Guard", "--json").json) == 2
    assert firecon.load_ship("Library/Home Guard/Sentry").mass == 20
    assert firecon.exact_odds(ship="Picket", range=6).mean == pytest.approx(1.6)
    assert run("sheet", "Library/Home Guard", "-o", "pack.svg").status == 0
    assert run("convert", "Picket", "-o", "picket.toml").status == 0
    assert 'did you mean "Picket"' in run("check", "Pickett").err
    assert "ion_cannon" in run("check", "Ion boat").err
    assert files_at_home() == before


def test_what_a_running_server_saved_is_read(run):
    with closing(Store(store_path())) as store:
        Library(store).add("design", PICKET)
        with store.transaction() as db:
            db.execute("DELETE FROM libraries")  # not yet committed
            assert run("check", "Picket").status == 0


def test_the_catalogue_outranks_it_and_two_of_a_name_are_listed(run, saved):
    save(name="Furious")
    twin = save(hull=10)
    assert (firecon.price("Furious").npv, firecon.price("Library/Furious").npv) == (219, PICKET_NPV)
    refusal = run("check", "Picket").err
    assert f"library:{twin.id}" in refusal
    assert "library:00000000000000a1" in refusal


def test_a_damaged_store_spoils_only_what_names_it(run):
    home().mkdir()
    store_path().write_text("Not a database. " * 100)
    assert (run("check", "Furious").status, run("ships").status) == (0, 0)
    assert "cannot be read" in run("check", "Library/Picket").err


def test_lists_show_them_with_their_editions(run, saved):
    save(name="Newer", edition="continuum")
    listed = {ship["name"]: ship["edition"] for ship in run("ships", "library", "--json").json}
    assert listed == {
        "Library/Newer": "continuum",
        "Library/Picket": "fleet-book",
        "Library/Home Guard/Sentry": "fleet-book",
    }
    assert "cannot be read" in run("ships", "ion boat").out
    assert "Library/Home Guard " in run("ships").out


def test_an_export_restores_elsewhere_once(run, saved, monkeypatch, tmp_path):
    listed = run("library", "--json").json
    assert run("library", "export", "all.json", "--json").json["entries"] == 3
    monkeypatch.setenv("FIRECON_HOME", str(tmp_path / "other"))
    assert run("library", "export", "all.json").status == 2
    added = [run("library", "restore", "all.json", "--json").json["added"] for _ in range(2)]
    assert added == [["Picket", "Home Guard", "Ion boat"], []]
    assert run("library", "--json").json == listed


def test_a_record_keeps_the_designs_that_its_scenario_named(run, saved):
    Path("raid.toml").write_text(
        'turns = 2\n[[sides]]\nname = "A"\nfleet = "Library/Home Guard"\n'
        '[[sides]]\nname = "B"\nunits = [{ design = "Library/Picket" }]\n'
    )
    assert run("battle", "raid.toml", "--record", "raid.json").status == 0
    store_path().unlink()
    assert run("replay", "raid.json", "--verify").status == 0


def test_two_fleets_take_the_place_of_a_scenario(run, saved):
    Path("red.toml").write_text('name = "Red"\nlimit = 100\nships = [{design="Picket", count=2}]')
    fleets = ("--fleets", "Home Guard", "red.toml")
    fought = run("battle", *fleets, "--json")
    assert list(fought.json["score"]) == ["Home Guard", "Red"]
    assert f"Red is {2 * PICKET_NPV} NPV, over its limit of 100." in fought.err
    study = run("simulate", *fleets, "-n", 2, "--jobs", 1, "--rules", "fusion-lance").out
    assert "Fleet Book edition. House rules: Fusion" in study
    swept = run("balance", *fleets, "--sweep", "turns=1,2", "-n", 8, "--jobs", 1, "--json").json
    assert swept["answers"][0]["scenario"] == "Home Guard v Red"
    assert list(firecon.simulate(("Picket", "Picket"), 1).wins) == ["Picket", "Picket 2"]
    assert "not both" in run("battle", "patrol", *fleets).err
    assert run("battle", *fleets, "--record", "red.toml").status == 2


def test_the_editions_cannot_meet_and_inert_systems_are_named(run, saved):
    save(name="Newer", edition="continuum")
    save(name="Odd", unknown=[{"name": "Zap ray", "mass": 2, "cost": 6}])
    assert "Newer is of the Continuum edition" in run("battle", "--fleets", "Odd", "Newer").err
    fought = run("battle", "--fleets", "Picket", "Odd")
    assert fought.status == 0
    assert "Odd has parts that do nothing in battle: Zap ray." in fought.out
